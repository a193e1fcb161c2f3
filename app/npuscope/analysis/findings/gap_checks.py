"""The checks that look at idle time before the next kernel had been launched."""

import numpy as np

from npuscope.analysis.findings import advice
from npuscope.analysis.findings.finding import Evidence, Phrase
from npuscope.analysis.findings.work import CannotCheck, Measure, Work, heaviest
from npuscope.analysis.idle.causes import Cause
from npuscope.analysis.idle.gaps import Gaps, find_gaps
from npuscope.model.arrays import NONE, Flags
from npuscope.model.timeline import Role
from npuscope.model.translation import translatable
from npuscope.model.units import short_duration

_FREQUENT_PER_STEP = 3

_IDLE = translatable(
    "Gaps: {count:,}. The device was idle for {total}, {top} of it in the longest."
)
_GAP = translatable("{time} idle before {name}")
_NO_LAUNCHES = translatable(
    "No kernel is linked to the host call that launched it. Profile the CPU too, and open the "
    "trace or the database."
)
_NO_CALLS = translatable("The capture has no CANN or CUDA calls.")


def host_bound(work: Work) -> Measure:
    gaps = _linked_gaps(work)
    next_step = advice.GPU_LAUNCH if work.capture.is_gpu else advice.NPU_LAUNCH
    return _measure(work, gaps, ~_after_frequent_synchronisation(work, gaps), next_step)


def synchronisation(work: Work) -> Measure:
    gaps, capture = _linked_gaps(work), work.capture
    if not any(track.role is Role.RUNTIME for track in capture.tracks):
        raise CannotCheck(_NO_CALLS)
    next_step = advice.GPU_SYNCHRONISATION if capture.is_gpu else advice.NPU_SYNCHRONISATION
    return _measure(work, gaps, _after_frequent_synchronisation(work, gaps), next_step)


def _linked_gaps(work: Work) -> Gaps:
    if {"launch_id", "operator_id"} <= work.capture.kernels.empty_keys:
        raise CannotCheck(_NO_LAUNCHES)
    return find_gaps(work.capture, work.progress)


def _after_frequent_synchronisation(work: Work, gaps: Gaps) -> Flags:
    """A loop may well synchronise once a step: what follows is then the host's own delay."""
    after: Flags = gaps.cause == Cause.SYNCHRONISATION.code
    after &= after.sum() >= _FREQUENT_PER_STEP * max(len(work.capture.steps), 1)
    return after


def _measure(work: Work, gaps: Gaps, chosen: Flags, next_step: str) -> Measure:
    launches = gaps.launches
    idle_ns = (launches.launched_ns - gaps.start_ns).clip(0, gaps.duration_ns)
    idle_ns *= chosen & (launches.asking_thread != NONE)

    def evidence(index: int) -> Evidence:
        row, start_ns = int(gaps.next_row[index]), int(gaps.start_ns[index])
        (name,) = work.capture.kernels.texts("name", np.array([row])).tolist()
        text = Phrase(_GAP, {"time": short_duration(int(idle_ns[index])), "name": name})
        return Evidence(text, start_ns, start_ns + int(gaps.duration_ns[index]), row)

    count, total_ns = int(np.count_nonzero(idle_ns)), int(idle_ns.sum())
    top = short_duration(int(idle_ns.max(initial=0)))
    return Measure(
        total_ns,
        Phrase(_IDLE, {"count": count, "total": short_duration(total_ns), "top": top}),
        lambda: tuple(map(evidence, heaviest(idle_ns))),
        next_step,
    )
