"""Sorting text as people do."""

import re

_DIGITS = re.compile(r"[0-9]+")


def natural_key(text: str) -> str:
    """Puts `Stream 2` before `Stream 10`."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(24), text)
