"""Turns what readers know of a slice (its ref, or a lane and a time) into slice ids."""

from itertools import pairwise

import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, group_order, narrowed, positions_in, run_starts
from npuscope.readers.collector import NEXT, Points


class Anchors:
    """Each track binds its own points as it is written, so no map of all slices is needed."""

    def __init__(self, groups: list[Points]) -> None:
        """It empties `groups` as it goes, so that no point is held twice."""
        self._bounds = np.cumsum([0, *(len(points.ref) for points in groups)])
        ref = np.empty(self._bounds[-1], np.int64)
        lane = np.full(len(ref), NONE, np.int32)
        self._time_ns = np.zeros(len(ref), np.int64)
        for first, stop in reversed(list(pairwise(self._bounds.tolist()))):
            points = groups.pop()
            ref[first:stop] = points.ref
            if points.lane is not None and points.time_ns is not None:
                lane[first:stop] = np.where(points.ref < 0, points.lane, NONE)
                self._time_ns[first:stop] = points.time_ns
        self._is_forward = ref == NEXT

        timed = np.flatnonzero(lane != NONE)
        timed = narrowed(timed[group_order(lane[timed])])
        firsts = run_starts(lane[timed])
        self._of_lane = dict(
            zip(lane[timed[firsts]].tolist(), np.split(timed, firsts[1:]), strict=False)
        )
        del lane

        by_ref = narrowed(np.flatnonzero(ref >= 0))
        ref = ref[by_ref]
        order = np.argsort(ref, kind="stable")
        self._by_ref, self._sorted_refs = by_ref[order], ref[order]
        del by_ref, ref, order
        self._slice_id = np.full(len(self._time_ns), NONE, np.int64)

    def bind(
        self,
        lane: int,
        start_ns: Ints,
        duration_ns: Ints,
        ref: Ints,
        slice_id: Ints,
        rows: list[Ints],
    ) -> None:
        """Offer one track's slices, in time order; `rows` are the indexes of each depth."""
        self._bind_refs(start_ns, ref, slice_id)
        points = self._of_lane.get(lane)
        if points is None:
            return
        time_ns = self._time_ns[points]
        found = enclosing(start_ns, duration_ns, rows, time_ns)
        forward = self._is_forward[points]
        following = np.searchsorted(start_ns, time_ns[forward])
        found[forward] = np.where(following < len(start_ns), following, NONE)
        self._slice_id[points] = np.where(found != NONE, slice_id[found], NONE)

    def result(self, group: int) -> tuple[Ints, Ints]:
        """Slice ids (NONE where nothing was there) and times of one group of points."""
        part = slice(self._bounds[group], self._bounds[group + 1])
        return self._slice_id[part], self._time_ns[part]

    def _bind_refs(self, start_ns: Ints, ref: Ints, slice_id: Ints) -> None:
        first, last = self._sorted_refs.searchsorted((ref.min(), ref.max() + 1))
        if first == last:
            return
        wanted = self._sorted_refs[first:last]
        if len(ref) < len(wanted):
            # Search for the track's own refs, or many small tracks would be quadratic.
            lows = positions_in(wanted, ref)
            slices = np.flatnonzero(lows != NONE)
            lows = lows[slices]
            counts = np.searchsorted(wanted, ref[slices], "right") - lows
            slices = np.repeat(slices, counts)
            hits = np.arange(len(slices)) + np.repeat(lows - np.cumsum(counts) + counts, counts)
        else:
            order = np.argsort(ref, kind="stable")
            at = positions_in(ref[order], wanted)
            hits = np.flatnonzero(at != NONE)
            slices = order[at[hits]]
        points = self._by_ref[first + hits]
        self._slice_id[points] = slice_id[slices]
        self._time_ns[points] = start_ns[slices]


def enclosing(start_ns: Ints, duration_ns: Ints, rows: list[Ints], time_ns: Ints) -> Array:
    """The innermost slice around each time: the last to start of those that have not ended."""

    def holds(candidate: Ints, at_ns: Ints) -> Array:
        return np.asarray(
            (candidate != NONE) & (at_ns - start_ns[candidate] <= duration_ns[candidate])
        )

    found = np.searchsorted(start_ns, time_ns, "right") - 1
    missed = np.flatnonzero(~holds(found, time_ns))
    best = np.full(len(missed), NONE, np.int64)
    for row in rows if len(missed) else ():
        before = np.searchsorted(row, found[missed], "right") - 1
        candidate = np.where(before >= 0, row[before], NONE)
        best = np.where(holds(candidate, time_ns[missed]), np.maximum(best, candidate), best)
    found[missed] = best
    return found
