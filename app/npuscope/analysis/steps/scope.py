"""Limits stretches of time to a step's wall time, so that their sums agree with its parts."""

import numpy as np

from npuscope.analysis.steps.breakdown import step_breakdown
from npuscope.model.arrays import NONE, Ints
from npuscope.model.progress import Progress
from npuscope.store.capture import Capture

Walls = dict[int, tuple[int, int]]
"""The start and end of one step's wall time, by device."""


def walls_of(capture: Capture, progress: Progress, step: str) -> Walls:
    return {
        NONE if row.device is None else row.device: (start_ns, start_ns + row.duration_ns)
        for row in step_breakdown(capture, progress)
        if row.step == step and (start_ns := row.wall_start_ns) is not None
    }


def clipped(walls: Walls, device: Ints, start_ns: Ints, duration_ns: Ints) -> tuple[Ints, Ints]:
    """The new starts and durations. What lies outside has no duration."""
    from_ns, to_ns = start_ns.copy(), start_ns.copy()
    for number, wall_ns in walls.items():
        own = device == number
        from_ns[own] = np.clip(start_ns[own], *wall_ns)
        to_ns[own] = np.clip(start_ns[own] + duration_ns[own], *wall_ns)
    return from_ns, to_ns - from_ns
