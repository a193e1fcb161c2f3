"""Coarser levels of a row or a counter, so that the cost of a window follows its pixels.

They replace grouping every slice of the window by pixel. A level is made only where the one
before it would put more than MAX_ITEMS into a window, anywhere along the row: a single dense
burst gets its levels, and a sparse row gets none.
"""

from collections.abc import Callable, Iterator

import numpy as np

from npuscope.model.arrays import Array, Floats, Ints, run_starts

WINDOW_BUCKETS = 4096
"""A window of 2,048 pixels spans fewer buckets than this at the level chosen for it."""
MAX_ITEMS = 2 * WINDOW_BUCKETS

Levels = Iterator[tuple[int, list[Array]]]


def slice_levels(start_ns: Ints, duration_ns: Ints, name_id: Array) -> Levels:
    """Columns: start, length, name and position of the longest slice, count, busy time."""
    if len(start_ns) <= MAX_ITEMS:
        return
    positions = np.arange(len(start_ns), dtype=np.int32)
    counts = np.ones(len(start_ns), np.int32)
    items: list[Array] = [start_ns, duration_ns, positions, counts, duration_ns]

    def merge(items: list[Array], level: int) -> list[Array]:
        start, length, position, count, busy = items
        wide = length >= 1 << level
        bucket = start >> level
        opens = np.ones(len(start), bool)
        opens[1:] = wide[1:] | wide[:-1] | (bucket[1:] != bucket[:-1])
        first = np.flatnonzero(opens)
        last = np.append(first[1:], len(start)) - 1
        longest = duration_ns[position]
        is_best = longest == np.repeat(np.maximum.reduceat(longest, first), last - first + 1)
        return [
            start[first],
            start[last] + length[last] - start[first],
            np.maximum.reduceat(np.where(is_best, position, -1), first),
            np.add.reduceat(count, first),
            np.add.reduceat(busy, first),
        ]

    for level, (start, length, position, count, busy) in _coarsen(items, merge):
        yield level, [start, length, name_id[position], position, count, busy]


def counter_levels(time_ns: Ints, value: Floats) -> Levels:
    """Columns: first time, then the lowest, highest and last value."""

    def merge(items: list[Array], level: int) -> list[Array]:
        time, low, high, last = items
        first = run_starts(time >> level)
        return [
            time[first],
            np.minimum.reduceat(low, first),
            np.maximum.reduceat(high, first),
            last[np.append(first[1:], len(time)) - 1],
        ]

    return _coarsen([time_ns, value, value, value], merge)


def _coarsen(items: list[Array], merge: Callable[[list[Array], int], list[Array]]) -> Levels:
    level = 0
    while len(items[0]) > MAX_ITEMS:
        times = items[0]
        tightest_ns = int((times[MAX_ITEMS:] - times[:-MAX_ITEMS]).min())
        level = max(level + 1, (tightest_ns // WINDOW_BUCKETS).bit_length())
        items = merge(items, level)
        if len(items[0]) < len(times):
            yield level, items
