"""Columns of cells as numbers, however a spreadsheet has spelled them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any, TypeVar

import msgspec
import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Floats, Ints
from npuscope.readers.decimals import micros_to_ns, spans_to_ns
from npuscope.readers.sheets.plain import PlainCells, holds, joined_runs

Number = TypeVar("Number", int, float)

_MISSING = frozenset(("", "N/A", "n/a", "#N/A", "NA", "nan", "NaN", "None", "null"))
_NUMBER = re.compile(r"[-+]?(\d++\.?\d*+|\.\d++)([eE][-+]?\d{1,3})?", re.ASCII)
_GROUPED = {
    ".": re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"-?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
_DECORATION = re.compile(r"""^=|[\s"'\u2019]""")  # ="12", '12, 1 234 and 1'234
_LAST_MARK = re.compile(r"[.,](?=\d+$)")
_MAX_INTEGER = (1 << 63) - 1
_FLOATS = msgspec.json.Decoder(list[float | None])
_BARE_FLOATS = msgspec.json.Decoder(list[float])
_INTEGERS = msgspec.json.Decoder(list[int])


def is_missing(cell: str) -> bool:
    return cell.strip() in _MISSING


def not_missing(cells: Sequence[str], among: Flags) -> list[int]:
    """Of the chosen rows, those in which something is written."""
    if isinstance(cells, PlainCells):
        among = among & cells.given
    return [row for row in np.flatnonzero(among).tolist() if not is_missing(cells[row])]


def decimal_marks(columns: Sequence[Sequence[str]], delimiter: str) -> list[str]:
    """For each column of numbers "." or ",", or "" where either can only be the decimal mark.

    It is decided by column because a spreadsheet leaves as text what it does not take for a
    number, such as the start times with their trailing tab.
    """
    marks = [_decimal_mark(cells) for cells in columns]
    commas_are_decimal = "," in marks or (delimiter != "," and marks.count(".") < 2)
    return [mark or ("" if commas_are_decimal else ".") for mark in marks]


def _decimal_mark(cells: Iterable[str]) -> str:
    """`12,5` settles it, and so does `1.234.567`; `1,234` does not."""
    votes = {".": 0, ",": 0}
    for cell in set(cells):
        fits = [mark for mark in votes if _plain(cell, mark, strict=True)]
        if len(fits) == 1:
            votes[fits[0]] += 1
    return "" if votes["."] == votes[","] else max(votes, key=votes.__getitem__)


def stray_marks(cells: Sequence[str], mark: str) -> list[int]:
    """The rows such as `2,780` in a column with the mark ".", if nothing shows that it groups.

    A spreadsheet groups a whole column alike: `2,780.5` beside `88.1`, or `2,780` beside `88`.
    """
    other = "." if mark == "," else ","
    if not mark or not holds(cells, other):
        return []
    texts = [_DECORATION.sub("", cell) for cell in cells]
    rows = [row for row, text in enumerate(texts) if _GROUPED[mark].fullmatch(text)]
    if any(mark in texts[row] or texts[row].count(other) > 1 for row in rows):
        return []
    has_fractions = any(mark in text for text in texts)
    return rows if has_fractions or not any(text.strip("0").isdigit() for text in texts) else []


def marks_in_use(cells: Sequence[str], mark: str) -> set[str]:
    """A start time with a trailing tab does not count: a spreadsheet leaves it as text."""
    return {mark or found[0] for cell in cells if (found := _LAST_MARK.search(cell))}


def like_thousands(cells: Sequence[str], marks: Iterable[str]) -> list[int]:
    """The rows that would mean thousands under one of these decimal marks."""
    patterns = [_GROUPED[mark] for mark in marks]
    return [row for row, cell in enumerate(cells) if any(one.fullmatch(cell) for one in patterns)]


def _plain(cell: str, mark: str, strict: bool = False) -> str:
    """The number as a program would write it, or "" if it is none."""
    text = _DECORATION.sub("", unicodedata.normalize("NFKC", cell)).replace("\u2212", "-")
    other = "." if mark == "," else ","
    for grouped, pattern in _GROUPED.items():
        unmistakable = not strict and text.count(",") + text.count(".") > 1
        if (grouped == mark or unmistakable) and pattern.fullmatch(text):
            text = text.replace("." if grouped == "," else ",", "")
            break
    else:
        if strict and other in text:
            return ""
    text = text.replace(",", ".")
    return text if _NUMBER.fullmatch(text) else ""


def _joined(cells: Sequence[str], mark: str) -> str:
    """Comma-joined numbers with decimal points. Cells are rewritten one by one only if needed."""
    joined = "\n".join(cells)
    if joined.count("\n") == len(cells) - 1:
        if "," not in joined and not (mark == "," and "." in joined):
            return joined.replace("\n", ",")
        if mark != "." and "." not in joined and not re.search(r",\d*,", joined):
            return joined.replace(",", ".").replace("\n", ",")
    return ",".join(_plain(cell, mark) or ("N/A" if is_missing(cell) else "?") for cell in cells)


def micros(cells: Sequence[str], mark: str) -> tuple[Ints, Flags]:
    """Times in µs as exact ns, and which cells held one."""
    if isinstance(cells, PlainCells) and mark != ",":
        time_ns, given = np.zeros(len(cells), np.int64), cells.given
        time_ns[given], valid = spans_to_ns(cells.numbers())
        if valid.all():
            return time_ns, given
    cells = list(cells)
    time_ns, valid = micros_to_ns(_joined(cells, mark).encode(), len(cells))
    if again := not_missing(cells, ~valid):
        joined = ",".join(_plain(cells[row], mark) for row in again)
        time_ns[again], valid[again] = micros_to_ns(joined.encode(), len(again))
    return time_ns, valid


def reals(cells: Sequence[str], mark: str) -> Floats:
    """NaN where a cell holds no number."""
    if mark != "," and (found := _in_place(cells, _BARE_FLOATS, np.nan)) is not None:
        return found
    cells = list(cells)
    joined = _joined(cells, mark).replace("N/A", "null")
    try:
        values: Sequence[float | None] = _FLOATS.decode(f"[{joined}]")
    except msgspec.MsgspecError:
        values = ()
    if len(values) != len(cells):
        values = _each(cells, mark, float, np.nan)
    return np.array(values, np.float64)


def integers(cells: Sequence[str], mark: str) -> Ints:
    """NONE where a cell holds no whole number."""
    if (found := _in_place(cells, _INTEGERS, NONE)) is not None:
        return found
    cells = list(cells)
    joined = ",".join(cells).replace("N/A", str(NONE))
    try:
        if len(values := _INTEGERS.decode(f"[{joined}]")) == len(cells):
            return np.array(values, np.int64)
    except (msgspec.MsgspecError, OverflowError):
        pass
    return np.array(_each(cells, mark, _whole, NONE), np.int64)


def _in_place(
    cells: Sequence[str], decoder: msgspec.json.Decoder[Any], missing: float
) -> Array | None:
    """The numbers of a plain column, if all that it has are spelled as in JSON."""
    if not isinstance(cells, PlainCells):
        return None
    values = np.full(len(cells), missing, np.int64 if isinstance(missing, int) else np.float64)
    if (runs := joined_runs(cells.numbers())) is None:
        return None
    joined, lengths = runs
    try:
        if len(found := decoder.decode(b"[%s]" % joined)) != len(lengths):
            return None
        values[cells.given] = np.fromiter(found, values.dtype, len(found)).repeat(lengths)
    except (msgspec.MsgspecError, OverflowError):
        return None
    return values


def _whole(text: str) -> int:
    value = Decimal(text)
    return int(value) if abs(value) <= _MAX_INTEGER and value == int(value) else NONE


def _each(
    cells: Sequence[str], mark: str, convert: Callable[[str], Number], missing: Number
) -> list[Number]:
    known = {
        cell: convert(text) if (text := _plain(cell, mark)) else missing for cell in set(cells)
    }
    return [known[cell] for cell in cells]


def is_rounded_away(cell: str, mark: str) -> bool:
    """Whether the last digit of a time in µs is a second or more, as in `1.69512E+15`."""
    return int(Decimal(_plain(cell, mark) or "0").as_tuple().exponent) >= 6
