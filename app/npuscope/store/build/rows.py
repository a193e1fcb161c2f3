"""Splits a track into rows of disjoint slices. No format stores a usable depth."""

from heapq import heappop, heappush

import numpy as np

from npuscope.model.arrays import Array, Flags, Ints, group_order, is_sorted

_CHAIN_PASSES = 32
_PASS_ITEMS = 256  # the fixed cost of a pass, in items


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
    stretches in which some slices cross are packed row by row.
    """
    end_ns = start_ns + np.maximum(duration_ns, 1)  # an instant needs a place of its own too
    if (start_ns[1:] >= end_ns[:-1]).all():
        return np.zeros(len(start_ns), np.int32)
    depth = np.arange(len(start_ns), dtype=np.int32)
    depth -= np.searchsorted(np.sort(end_ns, kind="stable"), start_ns, "right")

    by_row = group_order(depth)
    same_row = np.diff(depth.take(by_row)) == 0
    clashes = by_row[1:][same_row & (start_ns.take(by_row[1:]) < end_ns.take(by_row[:-1]))]
    del by_row, same_row
    if len(clashes):
        opens = np.flatnonzero(depth == 0)
        crossed = np.zeros(len(opens), bool)
        crossed[np.searchsorted(opens, clashes, "right") - 1] = True
        redo = np.repeat(crossed, np.diff(opens, append=len(depth)))
        start_ns, end_ns = start_ns[redo], end_ns[redo]
        depth[redo] = _pack_by_chains(start_ns, end_ns)
    return depth


def _pack_by_chains(start_ns: Ints, end_ns: Ints) -> Array:
    """The rows of `_pack`, sooner: the top row is a chain, each slice the first to fit after
    the last. Taking it away leaves the same problem for the next row."""
    rows = np.empty(len(start_ns), np.int32)
    left = np.arange(len(start_ns), dtype=np.int32)
    following = np.searchsorted(start_ns, end_ns).astype(np.int32)
    row, allowance = 0, _CHAIN_PASSES * len(left)
    while len(left):
        allowance -= len(left) + _PASS_ITEMS
        if allowance < 0:  # so many rows that a pass for each would be quadratic
            rows[left] = row + _pack(start_ns[left], end_ns[left])
            break
        stays = _off_chain(following)
        rows[left[~stays]] = row
        place = np.zeros(len(left) + 1, np.int32)
        np.cumsum(stays, dtype=np.int32, out=place[1:])
        left, following = left[stays], place.take(following[stays])
        row += 1
    return rows


def _off_chain(following: Array) -> Flags:
    marks = bytearray(b"\1") * len(following)
    after, at, stop = following.data, 0, len(following)
    while at < stop:
        marks[at] = 0
        at = after[at]
    return np.frombuffer(marks, np.bool_)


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
