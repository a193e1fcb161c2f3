"""Text from a capture, made fit to show and to sort."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_DIGITS = re.compile(r"[0-9]+")
# C0 and C1 controls, line separators, the marks that reverse text, and lone surrogates.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with each control character spelled as its escape."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def width_of(text: str) -> int:
    """In the cells of a terminal."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def natural_key(text: str) -> str:
    """Puts `Stream 2` before `Stream 10`."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(24), text)


def first_lines(problems: Sequence[str], most: int = 3) -> str:
    left = len(problems) - most
    return "\n".join([*problems[:most], *([f"… (+{left})"] if left > 0 else [])])


def first_names(names: Iterable[object], shown: int = 4) -> str:
    """Such as "a, b, c, d and 2 more"."""
    every = sorted(map(str, names))
    more = len(every) - shown
    return ", ".join(every[:shown]) + (f" and {more} more" if more > 0 else "")
