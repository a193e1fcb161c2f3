"""Limits stretches of time to a step's wall time, so that their sums agree with its parts."""

import numpy as np

from npuscope.analysis.steps.breakdown import StepMode, step_breakdown, step_of_kernels
from npuscope.model.arrays import NONE, Ints
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.scope import InferredStep
from npuscope.store.capture import Capture

Walls = dict[int, tuple[int, int]]
"""The start and end of one step's wall time, by device."""


def checked_step(capture: Capture, step: str | None) -> str | None:
    """The name of a step as a user gave it."""
    known = (*capture.kernels.texts("step").values, *(one.name for one in capture.steps))
    if step is not None and str(step) not in known:
        listed = ", ".join([*dict.fromkeys(filter(None, known))][:20]) or "none"
        raise InputError(f"The capture has no step {step!r}. Its steps: {listed}.")
    return None if step is None else str(step)


def walls_of(capture: Capture, progress: Progress, step: str | InferredStep) -> Walls:
    name, mode = (
        (step, StepMode.MARKED) if isinstance(step, str) else (step.name, StepMode.INFERRED)
    )
    return {
        NONE if row.device is None else row.device: (start_ns, start_ns + row.duration_ns)
        for row in step_breakdown(capture, progress, mode)
        if row.step == name and (start_ns := row.wall_start_ns) is not None
    }


def inferred_steps(capture: Capture, progress: Progress) -> dict[str | None, InferredStep]:
    """By name. Each runs from its first kernel to its last, on whichever devices."""
    steps = step_breakdown(capture, progress, StepMode.INFERRED)
    if not steps or not steps[0].inferred:
        return {}
    index = step_of_kernels(capture, progress, StepMode.INFERRED)
    rows = np.flatnonzero(index != NONE)
    numbers = np.array([int(one.step or 0) for one in steps])[index[rows]]
    names, firsts, counts = np.unique(numbers, return_index=True, return_counts=True)
    bounds = np.column_stack((names, rows[firsts], rows[firsts + counts - 1] + 1)).tolist()
    return {str(name): InferredStep(str(name), range(first, end)) for name, first, end in bounds}


def clipped(walls: Walls, device: Ints, start_ns: Ints, duration_ns: Ints) -> tuple[Ints, Ints]:
    """The new starts and durations. What lies outside has no duration."""
    from_ns, to_ns = start_ns.copy(), start_ns.copy()
    for number, wall_ns in walls.items():
        own = device == number
        from_ns[own] = np.clip(start_ns[own], *wall_ns)
        to_ns[own] = np.clip(start_ns[own] + duration_ns[own], *wall_ns)
    return from_ns, to_ns - from_ns
