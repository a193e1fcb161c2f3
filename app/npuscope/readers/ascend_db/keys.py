"""Grouping by integer keys, and the refs that name slices."""

import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, no_ints, run_starts
from npuscope.readers.ascend_db.database import NOT_SET

# A ref is (chunk, position in it, mirror), so it fits whatever the table's rowids are.
_POSITION_BITS = 16
MIRROR = 1
_DENSE_SPAN = 1 << 18


def chunk_refs(chunk_number: int, count: int) -> Ints:
    return (np.arange(count) + (chunk_number << _POSITION_BITS)) << 1


def split_ref(ref: int) -> tuple[int, int]:
    """(chunk number, position in the chunk)."""
    return divmod(ref >> 1, 1 << _POSITION_BITS)


def or_none(ids: Ints) -> Ints:
    """With every spelling of "none" as NONE."""
    return np.where((ids == NOT_SET) | (ids < 0), NONE, ids)


def optional(value: int) -> int | None:
    return None if value < 0 or value == NOT_SET else value


def factorize(values: Ints) -> tuple[Ints, Ints]:
    """(distinct, codes) as `np.unique` gives them, but with no sort for ids that lie close."""
    if not len(values):
        return no_ints(), no_ints()
    low = int(values.min())
    span = int(values.max()) - low
    if not span:
        return values[:1], np.zeros(len(values), np.int64)
    if span > _DENSE_SPAN:
        starts = run_starts(values)  # a thread's rows mostly stand together
        distinct = np.sort(values[starts])
        distinct = distinct[run_starts(distinct)]
        codes = np.searchsorted(distinct, values[starts])
        return distinct, codes.repeat(np.diff(starts, append=len(values)))
    offsets = values - low
    present = np.zeros(span + 1, np.bool_)
    present[offsets] = True
    distinct = np.flatnonzero(present)
    code_of = np.empty(span + 1, np.int64)
    code_of[distinct] = np.arange(len(distinct))
    return distinct + low, code_of.take(offsets)


def group(first: Ints, *others: Ints) -> tuple[Ints, Ints]:
    """(one row of each distinct tuple, each row's index among those)."""
    distinct, codes = factorize(first)
    for column in others:
        values, more = factorize(column)
        if len(distinct) == 1:
            distinct, codes = values, more
        elif len(values) > 1:
            distinct, codes = factorize(codes * len(values) + more)
    examples = np.empty(len(distinct), np.int64)
    examples[codes] = np.arange(len(codes))
    return examples, codes


def occurrences(values: Ints) -> Ints:
    """For each value, how many equal ones stand before it."""
    order = np.argsort(values, kind="stable")
    starts = run_starts(values[order])
    counts = np.empty(len(values), np.int64)
    counts[order] = np.arange(len(values)) - starts.repeat(np.diff(starts, append=len(values)))
    return counts


def taken(values: Array, rows: Ints) -> Ints:
    """`values[rows]`, with NONE where the row is NONE."""
    if not len(values):
        return np.full(len(rows), NONE)
    return np.where(rows == NONE, NONE, values[rows].astype(np.int64, copy=False))
