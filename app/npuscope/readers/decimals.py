"""Decimal µs text to integer ns. Through float64, an epoch time moves by up to 125 ns."""

from decimal import ROUND_HALF_UP, Context, DecimalException

import numpy as np

from npuscope.model.arrays import Array, Flags, Ints, no_ints
from npuscope.model.timeline import MAX_TIME_NS

_PAD = b"0" * 16
_ZEROS = np.uint64(0x3030303030303030)
# The first character is the lowest byte: masks for the last and the first n characters.
_LAST = np.array([(1 << 64) - (1 << 8 * (8 - n)) for n in range(9)], np.uint64)
_FIRST = np.array([(1 << 8 * n) - 1 for n in range(9)], np.uint64)
_EXACT = Context(prec=80, rounding=ROUND_HALF_UP)


def micros_to_ns(joined: bytes, count: int) -> tuple[Ints, Flags]:
    """Convert `count` comma-joined texts, and say which were numbers in range.

    Quotes and blanks are ignored, and half a ns rounds away from zero. A text may not hold a
    comma: that raises ValueError.
    """
    if not count:
        return no_ints(), np.empty(0, bool)
    text = b"".join((_PAD, joined.translate(None, b'" \t\r\n'), b",", _PAD))
    chars = np.frombuffer(text, np.uint8)
    ends = np.flatnonzero(chars == ord(","))
    if len(ends) != count:
        raise ValueError("a number holds a comma")
    starts = np.append(len(_PAD), ends[:-1] + 1)

    unusual = np.zeros(count, bool)
    point = np.flatnonzero(chars == ord("."))
    if len(point) != count or not ((starts <= point) & (point < ends)).all():
        dots, owners, point = point, np.searchsorted(ends, point), ends.copy()
        point[owners] = dots
        unusual[owners[1:][owners[1:] == owners[:-1]]] = True
    if text.translate(None, b"0123456789.,"):
        other = (chars - np.uint8(ord("0")) > 9) & (chars != ord(".")) & (chars != ord(","))
        unusual[np.searchsorted(ends, np.flatnonzero(other))] = True
    whole_digits = point - starts
    unusual |= (whole_digits > 16) | (whole_digits == 0)

    words = np.ndarray((len(text) - 7,), "<u8", text, strides=(1,))
    micros = _number(words[point - 8], _LAST[np.minimum(whole_digits, 8)])
    if whole_digits.max() > 8:
        micros += _number(words[point - 16], _LAST[np.clip(whole_digits - 8, 0, 8)]) * 10**8
    fraction = _number(words[point + 1], _FIRST[np.clip(ends - point - 1, 0, 8)])
    unsigned_ns = micros * 1000 + (fraction + 50_000) // 100_000
    valid = unsigned_ns <= MAX_TIME_NS
    time_ns = np.where(valid, unsigned_ns, 0).astype(np.int64)

    for at in np.flatnonzero(unusual).tolist():
        exact_ns = _one(text[starts[at] : ends[at]])
        time_ns[at], valid[at] = exact_ns or 0, exact_ns is not None
    return time_ns, valid


def _number(words: Array, keep: Array) -> Array:
    """Eight ASCII digits in each word, added up pairwise."""
    value = (words ^ _ZEROS) & keep
    value = (value * 10 + (value >> 8)) & 0x00FF00FF00FF00FF
    value = (value * 100 + (value >> 16)) & 0x0000FFFF0000FFFF
    total: Array = (value * 10_000 + (value >> 32)) & 0xFFFFFFFF
    return total


def _one(text: bytes) -> int | None:
    """Signs, exponents and anything else."""
    try:
        exact_ns = _EXACT.create_decimal(text.decode("ascii")).scaleb(3, _EXACT)
        if exact_ns.is_finite() and exact_ns.copy_abs() <= MAX_TIME_NS:
            return int(exact_ns.to_integral_value(context=_EXACT))
    except (DecimalException, UnicodeDecodeError):
        pass
    return None
