"""Finds the innermost host operator around a launch or an allocation."""

import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, group_order, run_starts
from npuscope.model.timeline import Role
from npuscope.readers.chrome.gpu_events import OPERATOR_CATEGORIES
from npuscope.readers.collector import Collector
from npuscope.readers.meaning.steps import PROFILER_STEP


class Operators:
    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._of_thread = {
            lane.thread: lane_id
            for lane_id, lane in collector.lanes.items()
            if lane.role is Role.OPERATOR
        }
        self._categories = collector.string_ids(OPERATOR_CATEGORIES)
        # Old traces give steps the category of operators.
        self._steps = np.flatnonzero(
            [one.startswith(PROFILER_STEP.prefix) for one in collector.strings()]
        )

    def around(
        self, lane: Array, start_ns: Ints, end_ns: Ints, among: Ints | None = None
    ) -> tuple[Ints, Ints]:
        """The ref (or NONE) and name (or 0) of the operator, on the thread of each lane.

        With `among`, only operators of those names count, and none that wraps another of them.
        """
        ref, name = np.full(len(lane), NONE), np.zeros(len(lane), np.int64)
        order = group_order(lane)
        for rows in np.split(order, run_starts(lane[order])[1:]) if len(order) else ():
            lane_id = self._of_thread.get(self._collector.lanes[int(lane[rows[0]])].thread)
            if lane_id is None:
                continue
            ops = self._collector.slices.read(lane_id)
            ops = ops[
                np.isin(ops["category"], self._categories) & ~np.isin(ops["name"], self._steps)
            ]
            if among is not None:
                ops = ops[np.isin(ops["name"], among)]
            ops = ops[np.lexsort((ops["ref"], -ops["duration_ns"], ops["start_ns"]))]
            if among is not None and len(ops):
                ends_ns = ops["start_ns"] + ops["duration_ns"]
                ops = ops[np.append(ends_ns[1:] > ends_ns[:-1], True)]
            found = innermost(
                ops["start_ns"], ops["start_ns"] + ops["duration_ns"], start_ns[rows], end_ns[rows]
            )
            inside = found != NONE
            ref[rows[inside]] = ops["ref"][found[inside]]
            name[rows[inside]] = ops["name"][found[inside]]
        return ref, name


def innermost(start_ns: Ints, end_ns: Ints, from_ns: Ints, to_ns: Ints) -> Ints:
    """The last of the intervals, sorted by start, that holds each span; or NONE."""
    outer = np.arange(len(start_ns)) - 1
    _climb(outer, outer, end_ns, end_ns + 1)  # to the last earlier interval that ends later
    found = np.searchsorted(start_ns, from_ns, "right") - 1
    _climb(found, outer, end_ns, to_ns)
    return np.where(found < 0, NONE, found)


def _climb(at: Ints, outer: Ints, end_ns: Ints, wanted_ns: Ints) -> None:
    """Move each place outwards until its interval lasts long enough, or it is -1."""
    moving = np.flatnonzero(at >= 0)
    while len(moving := moving[end_ns[at[moving]] < wanted_ns[moving]]):
        at[moving] = outer[at[moving]]
        moving = moving[at[moving] >= 0]
