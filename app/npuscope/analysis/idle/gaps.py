"""Finds the gaps, and gives each its cause."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from npuscope.analysis.idle.activities import ANY_THREAD, Holdups, find_activities
from npuscope.analysis.idle.causes import Cause
from npuscope.analysis.idle.launches import Launches, launches_of
from npuscope.model.arrays import NONE, Flags, Ints, no_ints
from npuscope.model.columns import Texts
from npuscope.model.kernels import WORK_ROLES
from npuscope.model.progress import Progress
from npuscope.store.capture import Capture

SKEW_NS = 20_000
"""Host and device clocks can disagree by this much."""
RESTART_NS = 1_000_000
"""A host that needs longer than this after a synchronisation is slow in itself."""


@dataclass(frozen=True, slots=True)
class Gaps:
    """Columns, with the longest gap first."""

    start_ns: Ints
    duration_ns: Ints
    device: Ints
    cause: Ints  # `Cause.code`
    cause_ns: Ints  # how much of the gap that cause covers
    next_row: Ints  # of the kernel table
    step: Texts  # that of the next kernel
    between_steps: Flags
    launches: Launches
    activities: list[Holdups]

    def __len__(self) -> int:
        return len(self.start_ns)


_remembered: WeakKeyDictionary[Capture, Gaps] = WeakKeyDictionary()


def find_gaps(capture: Capture, progress: Progress) -> Gaps:
    if capture not in _remembered:
        _remembered[capture] = _find(capture, progress)
    return _remembered[capture]


def concerns(activity: Holdups, launches: Launches, device: Ints) -> Flags:
    """Which gaps an activity can have held up."""
    if activity.on_device:
        return np.asarray((device == activity.place) | (activity.place == NONE))
    if activity.place == ANY_THREAD:
        return np.asarray(launches.asking_thread != NONE)
    place = activity.place
    return np.asarray((launches.asking_thread == place) | (launches.launching_thread == place))


def _find(capture: Capture, progress: Progress) -> Gaps:
    kernels = capture.kernels
    start_ns, before, after = _idle_stretches(capture)
    duration_ns = kernels.numbers("start_ns", after) - start_ns
    order = np.lexsort((start_ns, -duration_ns))
    start_ns, duration_ns, before, after = (
        one[order] for one in (start_ns, duration_ns, before, after)
    )
    progress.check()
    launches, device = launches_of(capture, after), kernels.numbers("device", after)
    activities = find_activities(capture, progress) if len(after) else []
    cause, cause_ns = _causes(start_ns, duration_ns, device, launches, activities)
    step = kernels.texts("step", after) if len(after) else Texts.of(())
    between = step.codes != kernels.numbers("step", before)
    return Gaps(
        start_ns, duration_ns, device, cause, cause_ns, after, step, between, launches, activities
    )


def _idle_stretches(capture: Capture) -> tuple[Ints, Ints, Ints]:
    """Each gap's start, and the rows of the kernels that start before and after it."""
    kernels, parts = capture.kernels, [no_ints().reshape(3, 0)]
    if len(kernels):
        start_ns, device = kernels.numbers("start_ns"), kernels.numbers("device")
        end_ns = start_ns + np.maximum(kernels.numbers("duration_ns"), 0)
        works = kernels.has_role(*WORK_ROLES)
        for number in np.unique(device).tolist():
            rows = np.flatnonzero(works & (device == number))
            reach_ns = np.maximum.accumulate(end_ns[rows])[:-1]
            at = np.flatnonzero(start_ns[rows[1:]] > reach_ns)
            parts.append(np.stack([reach_ns[at], rows[at], rows[at + 1]]))
    gap_ns, before, after = np.concatenate(parts, axis=1)
    return gap_ns, before, after


def _causes(
    start_ns: Ints, duration_ns: Ints, device: Ints, launches: Launches, activities: list[Holdups]
) -> tuple[Ints, Ints]:
    end_ns, is_linked = start_ns + duration_ns, launches.asking_thread != NONE
    asked_ns, launched_ns = (
        np.where(is_linked, time_ns.clip(start_ns, end_ns), start_ns)
        for time_ns in (launches.asked_ns, launches.launched_ns)
    )
    is_blurred = (duration_ns <= SKEW_NS) & (abs(launches.launched_ns - start_ns) <= SKEW_NS)
    phase_ns = np.zeros((len(Cause), len(start_ns)), np.int64)
    phase_ns[Cause.LATE.code] = asked_ns - start_ns
    phase_ns[Cause.QUEUE.code] = launched_ns - asked_ns
    phase_ns[Cause.DEVICE.code] = (end_ns - launched_ns) * launches.is_timed
    phase_ns[:, is_blurred] = 0
    phase_ns[Cause.UNKNOWN.code] = duration_ns - phase_ns.sum(axis=0)

    held_ns = np.zeros_like(phase_ns)
    for activity in activities:
        at = np.flatnonzero(concerns(activity, launches, device))
        # The thread that launches does not need Python's lock.
        until_ns = asked_ns if activity.cause is Cause.GC else launched_ns
        from_ns, to_ns = start_ns[at], (end_ns if activity.on_device else until_ns)[at]
        covered_ns = activity.covered_ns(from_ns, to_ns)
        if activity.cause is Cause.SYNCHRONISATION:
            # One that drained the device leaves it nothing to do until the host has caught up.
            returned_ns = activity.open_until(from_ns)
            drained = returned_ns >= from_ns - SKEW_NS
            restart_ns = np.clip(returned_ns + RESTART_NS, from_ns, to_ns) - from_ns
            covered_ns = np.maximum(covered_ns, restart_ns * drained)
        row = held_ns[activity.cause.code]
        row[at] = np.maximum(row[at], covered_ns)
    # The first in `Cause` wins: a copy also synchronises, but says more.
    explains = 2 * held_ns >= duration_ns
    is_held = explains.any(axis=0)
    cause = np.where(is_held, explains.argmax(axis=0), phase_ns.argmax(axis=0))
    return cause, np.where(is_held, held_ns, phase_ns)[cause, np.arange(len(cause))]
