"""Decimal µs text to integer ns. Through float64, an epoch time moves by up to 125 ns."""

from decimal import ROUND_HALF_UP, Context, DecimalException

import numpy as np

from npuscope.model.arrays import Array, Flags, Ints, no_ints
from npuscope.model.timeline import MAX_TIME_NS
from npuscope.readers.spans import BLOCK_BYTES, FIRST_BYTES, MARGIN, Spans, blocks_at, words_at

_IGNORED = b'" \t\r\n'
_FIRST_BITS = np.array([(1 << n) - 1 for n in range(BLOCK_BYTES + 1)], np.uint32)
_ZEROS = np.uint64(0x3030303030303030)
_LAST_BYTES = ~FIRST_BYTES[::-1]
_EXACT = Context(prec=80, rounding=ROUND_HALF_UP)


def micros_to_ns(joined: bytes, count: int) -> tuple[Ints, Flags]:
    """Convert `count` comma-joined texts, and say which were numbers in range.

    Quotes and blanks are ignored, and half a ns rounds away from zero. A text may not hold a
    comma: that raises ValueError.
    """
    if not count:
        return no_ints(), np.empty(0, bool)
    text = b"".join((MARGIN, joined.translate(None, _IGNORED), b",", MARGIN))
    stop = np.flatnonzero(np.frombuffer(text, np.uint8) == ord(","))
    if len(stop) != count:
        raise ValueError("a number holds a comma")
    return spans_to_ns(Spans(text, np.append(len(MARGIN), stop[:-1] + 1), stop))


def spans_to_ns(spans: Spans) -> tuple[Ints, Flags]:
    """The same, for texts where they stand. Bare digits with at most one point are fast."""
    text, start, sizes = spans.text, spans.start, spans.stop - spans.start
    digits = blocks_at(text, start, BLOCK_BYTES)
    digits -= ord("0")
    # For each text, one bit for each character that is no digit.
    others = np.packbits(digits > 9, bitorder="little")
    others = others.view("<u4") & _FIRST_BITS.take(sizes, mode="clip")
    whole_digits = np.minimum(np.bitwise_count(~others & (others - 1)), sizes)
    point = start + whole_digits
    unusual = (sizes > BLOCK_BYTES) | (whole_digits > 16) | (whole_digits == 0)
    unusual |= np.bitwise_count(others) > (np.frombuffer(text, np.uint8).take(point) == ord("."))

    micros = _number(words_at(text, point - 8), _LAST_BYTES.take(whole_digits, mode="clip"))
    if whole_digits.max(initial=0) > 8:
        keep = _LAST_BYTES.take(whole_digits - 8, mode="clip")
        micros += _number(words_at(text, point - 16), keep) * 10**8
    keep = FIRST_BYTES.take(sizes - whole_digits - 1, mode="clip")
    fraction = _number(words_at(text, point + 1), keep)
    unsigned_ns = micros * 1000 + (fraction + 50_000) // 100_000
    valid = unsigned_ns <= MAX_TIME_NS
    time_ns = np.where(valid, unsigned_ns, 0).astype(np.int64)

    for at in np.flatnonzero(unusual).tolist():
        exact_ns = _one(text[start[at] : spans.stop[at]].translate(None, _IGNORED))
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
