"""Splits a track into rows of disjoint slices. No format stores a usable depth."""

from heapq import heappop, heappush

import numpy as np

from npuscope.model.arrays import Array, Ints, group_order, is_sorted


def time_order(start_ns: Ints, duration_ns: Ints) -> Ints:
    """By start, the longer first, then as given: parents come before their children."""
    order = np.argsort(start_ns, kind="stable")
    starts = start_ns[order]
    ties = starts[1:] == starts[:-1]
    if ties.any():
        tied = np.flatnonzero(np.append(ties, False) | np.append(False, ties))
        order[tied] = order[tied][np.lexsort((-duration_ns[order[tied]], starts[tied]))]
    return order


def depths(start_ns: Ints, duration_ns: Ints) -> Array:
    """The lowest free row for each slice, taken in `time_order`.

    Where slices nest, that is the number still open, which needs no loop. Only the busy
    stretches in which some slices cross are packed one by one.
    """
    end_ns = start_ns + np.maximum(duration_ns, 1)  # an instant needs a place of its own too
    if (start_ns[1:] >= end_ns[:-1]).all():
        return np.zeros(len(start_ns), np.int32)
    closed = np.searchsorted(np.sort(end_ns), start_ns, "right")
    depth = (np.arange(len(start_ns)) - closed).astype(np.int32)
    del closed

    by_row = group_order(depth)
    same_row = depth[by_row[1:]] == depth[by_row[:-1]]
    clashes = by_row[1:][same_row & (start_ns[by_row[1:]] < end_ns[by_row[:-1]])]
    if len(clashes):
        stretch = np.cumsum(depth == 0)
        crossed = np.zeros(stretch[-1] + 1, bool)
        crossed[stretch[clashes]] = True
        redo = np.flatnonzero(crossed[stretch])
        depth[redo] = _pack(start_ns[redo], end_ns[redo])
    return depth


def _pack(start_ns: Ints, end_ns: Ints) -> Array:
    assert is_sorted(start_ns)
    rows = np.empty(len(start_ns), np.int32)
    busy: list[tuple[int, int]] = []  # (end, row)
    free: list[int] = []
    batch = 1 << 16
    for at in range(0, len(start_ns), batch):
        packed = []
        starts, ends = start_ns[at : at + batch].tolist(), end_ns[at : at + batch].tolist()
        for start, end in zip(starts, ends, strict=True):
            while busy and busy[0][0] <= start:
                heappush(free, heappop(busy)[1])
            row = heappop(free) if free else len(busy)
            heappush(busy, (end, row))
            packed.append(row)
        rows[at : at + batch] = packed
    return rows
