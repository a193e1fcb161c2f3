"""Finds the slices around other slices on their host thread, for many at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.timeline import (
    MAX_DEPTH,
    POSITION_BITS,
    TRACK_SHIFT,
    Role,
    RowItems,
    Track,
    Window,
)


class Rows(Protocol):
    @property
    def tracks(self) -> Sequence[Track]: ...

    def row_items(self, track_id: int, depth: int, window: Window) -> RowItems: ...


@dataclass(frozen=True, slots=True)
class HostSlices:
    """Columns. Where a slice is missing, its id and its thread are NONE."""

    id: Ints
    start_ns: Ints
    end_ns: Ints
    name_id: Ints
    thread: Ints  # a number that all tracks of one host thread share

    def __getitem__(self, at: Ints) -> "HostSlices":
        return HostSlices(*(getattr(self, name)[at] for name in self.__slots__))


def thread_numbers(tracks: Sequence[Track]) -> Ints:
    numbers: dict[object, int] = {}
    keys = (track.thread or track.id for track in tracks)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)


def enclosing(
    rows: Rows, inner: HostSlices, role: Role, is_wanted: Flags | None = None, meaning: str = ""
) -> Iterator[tuple[Ints, HostSlices]]:
    """Row by row from the outermost: which lie in a slice of that role, and those slices.

    `is_wanted` flags the name ids to look for. With `meaning`, only such tracks count.
    """
    if is_wanted is not None and not is_wanted.any():
        return
    threads = thread_numbers(rows.tracks)
    used = set(np.flatnonzero(np.bincount(inner.thread[inner.thread != NONE])).tolist())
    for track in rows.tracks:
        if track.role is not role or threads[track.id] not in used:
            continue
        if meaning and track.meaning != meaning:
            continue
        own = np.flatnonzero(inner.thread == threads[track.id])
        is_here = inner.id[own] >> TRACK_SHIFT == track.id
        deepest = np.where(is_here, inner.id[own] >> POSITION_BITS & MAX_DEPTH - 1, track.rows)
        own_start_ns, own_end_ns = inner.start_ns[own], inner.end_ns[own]
        for depth in range(int(deepest.max())):
            if not (is_deeper := deepest > depth).all():
                own, deepest = own[is_deeper], deepest[is_deeper]
                own_start_ns, own_end_ns = own_start_ns[is_deeper], own_end_ns[is_deeper]
            at, start_ns, end_ns = own, own_start_ns, own_end_ns
            row = rows.row_items(track.id, depth, Window(int(start_ns.min()), int(end_ns.max())))
            if len(row.start_ns) and (is_wanted is None or is_wanted[row.name_id].any()):
                found = np.searchsorted(row.start_ns, start_ns, "right") - 1
                holds = (found >= 0) & (row.end_ns[found] >= end_ns)
                if is_wanted is not None:
                    holds &= is_wanted[row.name_id[found]]
                at, found = at[holds], found[holds]
                spans_ns = row.start_ns[found], row.end_ns[found]
                ids, name_id = row.slice_id[found], row.name_id[found]
                yield at, HostSlices(ids, *spans_ns, name_id, inner.thread[at])
