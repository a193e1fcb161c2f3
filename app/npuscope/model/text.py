"""Text from a capture, made fit to show and to sort."""

import re

_DIGITS = re.compile(r"[0-9]+")
# C0 and C1 controls, line separators, the marks that reverse text, and lone surrogates.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with each control character spelled as its escape."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def natural_key(text: str) -> str:
    """Puts `Stream 2` before `Stream 10`."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(24), text)
