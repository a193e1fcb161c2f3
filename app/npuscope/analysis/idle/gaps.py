"""Finds the gaps, and gives each its cause."""

from dataclasses import dataclass, replace

import numpy as np

from npuscope.analysis.host import HostTime, host_time
from npuscope.analysis.idle.activities import ANY_THREAD, Holdups, find_activities
from npuscope.analysis.idle.causes import Cause
from npuscope.analysis.idle.launches import Launches, launches_of
from npuscope.analysis.remember import remembered
from npuscope.analysis.steps.breakdown import step_breakdown
from npuscope.analysis.steps.model import StepRow
from npuscope.analysis.steps.scope import clipped, walls_of
from npuscope.model.arrays import NONE, Flags, Ints, no_ints
from npuscope.model.columns import Texts
from npuscope.model.kernels import FIRST_KERNELS, WORK_ROLES
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.store.capture import Capture

DRAIN_NS = 20_000
"""A synchronisation that returns this much before the device falls idle has still drained it."""
RESTART_NS = 1_000_000
"""A host that needs longer than this after a synchronisation is slow in itself."""
_EARLIER_WORK_NS = 1_000_000


@dataclass(frozen=True, slots=True)
class Gaps:
    """Columns, with the longest gap first."""

    start_ns: Ints
    duration_ns: Ints
    device: Ints
    cause: Ints  # `Cause.code`
    cause_ns: Ints  # how much of the gap that cause covers
    next_row: Ints  # of the kernel table; for the gap after the last kernel, that kernel
    step: Texts  # that of this kernel
    between_steps: Flags
    is_edge: Flags  # before the first kernel or after the last, inside a step
    is_last: Flags
    launches: Launches
    activities: list[Holdups]

    def __len__(self) -> int:
        return len(self.start_ns)


@remembered
def host_time_in_gaps(capture: Capture, progress: Progress) -> HostTime:
    """Its stretches are those of `find_gaps`."""
    return _host_time(capture, progress, find_gaps(capture, progress))


def gaps_in_step(capture: Capture, progress: Progress, step: Scope) -> tuple[Gaps, HostTime]:
    """The clipped gaps, and what the host did in them."""
    gaps = clipped_gaps(capture, progress, step)
    if step is None:
        return gaps, host_time_in_gaps(capture, progress)
    return gaps, _host_time(capture, progress, gaps)


def clipped_gaps(capture: Capture, progress: Progress, step: Scope) -> Gaps:
    """Those of `find_gaps`, clipped to the step's wall time: the others have no duration."""
    gaps = find_gaps(capture, progress)
    if step is None:
        return gaps
    walls = walls_of(capture, progress, step)
    start_ns, duration_ns = clipped(walls, gaps.device, gaps.start_ns, gaps.duration_ns)
    return replace(gaps, start_ns=start_ns, duration_ns=duration_ns)


def behind_earlier_work(gaps: Gaps) -> Flags:
    """The gaps in which the device probably still ran what was launched before the recording."""
    is_first = (gaps.cause == Cause.DEVICE.code) & (gaps.next_row < FIRST_KERNELS)
    return np.asarray(is_first & (gaps.duration_ns >= _EARLIER_WORK_NS))


def earlier_work_ns(capture: Capture, progress: Progress, step: StepRow) -> int:
    """How much of the step's idle time lies in those gaps."""
    from_ns = step.wall_start_ns
    first_rows = np.arange(min(FIRST_KERNELS, len(capture.kernels)))
    first_ns = capture.kernels.numbers("start_ns", first_rows)
    if from_ns is None or not (first_ns - from_ns >= _EARLIER_WORK_NS).any():
        return 0  # spares most captures the search for gaps
    gaps, device = find_gaps(capture, progress), NONE if step.device is None else step.device
    at, walls = behind_earlier_work(gaps), {device: (from_ns, from_ns + step.duration_ns)}
    return int(clipped(walls, gaps.device[at], gaps.start_ns[at], gaps.duration_ns[at])[1].sum())


def _host_time(capture: Capture, progress: Progress, gaps: Gaps) -> HostTime:
    at = np.flatnonzero(gaps.duration_ns)
    from_ns = gaps.start_ns[at] + capture.summary.skew_ns
    spans, thread = (from_ns, from_ns + gaps.duration_ns[at]), gaps.launches.asking_thread[at]
    found = host_time(capture, progress, spans, thread)
    return replace(found, span=at[found.span])


def concerns(activity: Holdups, launches: Launches, device: Ints) -> Flags:
    """Which gaps an activity can have held up."""
    if activity.on_device:
        return np.asarray((device == activity.place) | (activity.place == NONE))
    if activity.place == ANY_THREAD:
        return np.asarray(launches.asking_thread != NONE)
    place = activity.place
    return np.asarray((launches.asking_thread == place) | (launches.launching_thread == place))


@remembered
def find_gaps(capture: Capture, progress: Progress) -> Gaps:
    kernels = capture.kernels
    stretches = _idle_stretches(capture, progress)
    start_ns, end_ns, before, after = stretches[
        :, np.lexsort((stretches[0], stretches[0] - stretches[1]))
    ]
    is_edge, is_last = (before == NONE) | (after == NONE), after == NONE
    before, after = np.where(before == NONE, after, before), np.where(is_last, before, after)
    progress.check()
    launches, device = launches_of(capture, after), kernels.numbers("device", after)
    # After the last kernel, the host has handed nothing over.
    launches.asked_ns[is_last] = launches.launched_ns[is_last] = end_ns[is_last]
    activities = find_activities(capture, progress) if len(after) else []
    duration_ns, step = end_ns - start_ns, kernels.texts("step", after)
    cause, cause_ns = _causes(
        start_ns, duration_ns, device, launches, activities, capture.summary.skew_ns
    )
    between = step.codes != kernels.numbers("step", before)
    places = (after, step, between, is_edge, is_last)
    return Gaps(start_ns, duration_ns, device, cause, cause_ns, *places, launches, activities)


def _idle_stretches(capture: Capture, progress: Progress) -> Ints:
    """Each gap's start and end, and the rows of the kernels before and after it or NONE."""
    kernels, parts = capture.kernels, [no_ints().reshape(4, 0)]
    start_ns, device = kernels.numbers("start_ns"), kernels.numbers("device")
    end_ns = start_ns + kernels.durations_ns()
    works, steps = kernels.has_role(*WORK_ROLES), step_breakdown(capture, progress)
    for number in np.unique(device[works]).tolist():
        rows = np.flatnonzero(works & (device == number))
        edges_ns = [int(start_ns[rows[0]])]
        for one in steps:
            if one.wall_start_ns is not None and one.device == (None if number == NONE else number):
                edges_ns += one.wall_start_ns, one.wall_start_ns + one.duration_ns
        from_ns = np.append(min(edges_ns), np.maximum.accumulate(end_ns[rows]))
        to_ns = np.append(start_ns[rows], max(edges_ns))
        every = np.stack([from_ns, to_ns, np.append(NONE, rows), np.append(rows, NONE)])
        parts.append(every[:, to_ns > from_ns])
    return np.concatenate(parts, axis=1)


def _causes(
    start_ns: Ints,
    duration_ns: Ints,
    device: Ints,
    launches: Launches,
    activities: list[Holdups],
    skew_ns: int,
) -> tuple[Ints, Ints]:
    end_ns, is_linked = start_ns + duration_ns, launches.asking_thread != NONE
    asked_ns, launched_ns = (
        np.where(is_linked, time_ns.clip(start_ns, end_ns), start_ns)
        for time_ns in (launches.asked_ns, launches.launched_ns)
    )
    is_blurred = (duration_ns <= skew_ns) & (abs(launches.launched_ns - start_ns) <= skew_ns)
    phases_ns = {
        Cause.LATE: (asked_ns - start_ns) * ~is_blurred,
        Cause.QUEUE: (launched_ns - asked_ns) * ~is_blurred,
        Cause.DEVICE: (end_ns - launched_ns) * (launches.is_timed & ~is_blurred),
    }
    phases_ns[Cause.UNKNOWN] = duration_ns - sum(phases_ns.values())
    cause, cause_ns = np.zeros((2, len(start_ns)), np.int64)
    for one in filter(phases_ns.__contains__, Cause):
        is_longer = (phase_ns := phases_ns.pop(one)) > cause_ns
        cause[is_longer], cause_ns[is_longer] = one.code, phase_ns[is_longer]

    # The first in `Cause` wins: a copy also synchronises, but says more.
    is_held = np.zeros(len(start_ns), bool)
    for activity in sorted(activities, key=lambda one: one.cause.code):
        at = np.flatnonzero(concerns(activity, launches, device))
        # The thread that launches does not need Python's lock.
        until_ns = asked_ns if activity.cause is Cause.GC else launched_ns
        to_ns = (end_ns if activity.on_device else until_ns)[at]
        held_ns, code = _held_ns(activity, start_ns[at], to_ns), activity.cause.code
        is_better = ~is_held[at] | ((cause[at] == code) & (held_ns > cause_ns[at]))
        explains = is_better & (2 * held_ns >= duration_ns[at])
        at = at[explains]
        is_held[at], cause[at], cause_ns[at] = True, code, held_ns[explains]
    return cause, cause_ns


def _held_ns(activity: Holdups, from_ns: Ints, to_ns: Ints) -> Ints:
    covered_ns = activity.covered_ns(from_ns, to_ns)
    if activity.cause is not Cause.SYNCHRONISATION:
        return covered_ns
    # One that drained the device leaves it nothing to do until the host has caught up.
    returned_ns = activity.open_until(from_ns)
    drained = returned_ns >= from_ns - DRAIN_NS
    restart_ns = np.clip(returned_ns + RESTART_NS, from_ns, to_ns) - from_ns
    return np.asarray(np.maximum(covered_ns, restart_ns * drained))
