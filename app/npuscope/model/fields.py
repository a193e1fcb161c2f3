"""The fields of a `Section` as people read them: with links, and without needless digits."""

import re
from dataclasses import dataclass

from npuscope.model.arrays import Key
from npuscope.model.units import short_size

_NUMBER = re.compile(r"-?\d{1,30}(\.\d{1,30})?([eE][+-]?\d{1,2})?")
_FRACTION = re.compile(r"(?<![\w.])(\d+\.\d+)([eE][+-]?\d{1,2})?(?![\w.])")
_WORD = re.compile(r"[A-Z]?[a-zµ]+|[A-Z]+(?![a-z])")
_IDENTIFIERS = frozenset(("id", "name", "version", "addr", "address", "pointer", "ptr", "offset"))
_TIMES = frozenset(
    ("time", "timestamp", "ts", "start", "end", "dur", "duration", "ms", "us", "µs", "ns")
)
_SIZE_UNIT = re.compile(r" ?\((bytes?|[KMG]?B)(/s)?\)$", re.IGNORECASE)
_UNIT_BYTES = {"kb": 1 << 10, "mb": 1 << 20, "gb": 1 << 30}
_IN_BYTES = re.compile(
    r"(.*[ _])?bytes|shared memory|total (allocated|reserved)|(.*memory|weight|workspace)_size",
    re.IGNORECASE,
)
_KEPT_DIGITS = 5
_CLOCK_FROM = 1e9
"""A larger number with decimals is taken for a time, whatever its label."""


@dataclass(frozen=True, slots=True)
class Link:
    name: str
    target: object  # a slice's id, or a graph node. None: it is what is on show


class LinkedText(str):
    """Text of which some parts are links."""

    parts: tuple[str | Link, ...]

    def __new__(cls, *parts: str | Link) -> "LinkedText":
        text = super().__new__(cls, "".join(p if isinstance(p, str) else p.name for p in parts))
        text.parts = parts
        return text


class OwnLabel(str):
    """A label that npuscope words, which the window translates. The capture's own are plain."""


def own_labels(labels: dict[Key, str]) -> dict[Key, str]:
    return {key: OwnLabel(label) for key, label in labels.items()}


def readable(label: str, text: str) -> tuple[str, str]:
    """Rounds ratios, and gives sizes a unit that fits. Ids, addresses and times stay exact."""
    words = {word.lower() for word in _WORD.findall(label)}
    is_number = bool(_NUMBER.fullmatch(text))
    if isinstance(text, LinkedText) or words & _IDENTIFIERS:
        return label, text
    if is_number and (unit := _SIZE_UNIT.search(label)):
        if not unit[2]:
            size_bytes = float(text) * _UNIT_BYTES.get(unit[1].lower(), 1)
            return label[: unit.start()], short_size(size_bytes)
        if unit[1].lower() not in _UNIT_BYTES:
            return label[: unit.start()], f"{float(text) / 1e9:.4g} GB/s"
    if is_number and _IN_BYTES.fullmatch(label):
        return label, short_size(float(text))
    if is_number or text.startswith(("[", "{")):
        text = _FRACTION.sub(_without_noise if words & _TIMES else _rounded, text)
    return label, text


def _rounded(number: re.Match[str]) -> str:
    value = float(number[0])
    if len(number[1].replace(".", "").lstrip("0")) <= _KEPT_DIGITS:
        return number[0]
    if value >= _CLOCK_FROM:
        return _without_noise(number)
    if value >= 1000:
        return f"{value:.1f}"
    return f"{value:.7g}" if 0.9999 < value < 1 else f"{value:.4g}"  # 0.99999 is not 1


def _without_noise(number: re.Match[str]) -> str:
    """A float's printing error, as in `0.30000000000000004`, is no part of a time."""
    value = float(number[0])
    clean = repr(float(f"{value:.15g}"))
    return clean if number[0] == repr(value) and len(number[0]) - len(clean) >= 4 else number[0]
