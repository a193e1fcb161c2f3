"""The checks that look at idle time before the next kernel had been launched."""

from dataclasses import dataclass
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from npuscope.analysis.findings import advice
from npuscope.analysis.findings.finding import Evidence, Phrase
from npuscope.analysis.findings.work import CannotCheck, Measure, Work, heaviest
from npuscope.model.arrays import NONE, Flags, Ints, no_ints
from npuscope.model.timeline import Role
from npuscope.model.units import short_duration
from npuscope.model.words import QT_TRANSLATE_NOOP

_FREQUENT_PER_STEP = 3
_RESTART_NS = 1_000_000  # a host that needs longer after a synchronisation is slow in itself

_IDLE = QT_TRANSLATE_NOOP(
    "Findings", "Gaps: {count:,}. The device was idle for {total}, {top} of it in the longest."
)
_GAP = QT_TRANSLATE_NOOP("Findings", "{time} idle before {name}")
_NO_LAUNCHES = QT_TRANSLATE_NOOP(
    "Findings",
    "No kernel is linked to the host call that launched it. Profile the CPU too, and open the "
    "trace or the database.",
)
_NO_CALLS = QT_TRANSLATE_NOOP("Findings", "The capture has no CANN or CUDA calls.")


@dataclass(frozen=True, slots=True)
class _Waits:
    """For each kernel, how long its device had been idle when it was launched."""

    start_ns: Ints
    idle_ns: Ints
    after_sync: Flags


_remembered: WeakKeyDictionary[Work, _Waits] = WeakKeyDictionary()


def host_bound(work: Work) -> Measure:
    waits = _waits(work)
    next_step = advice.GPU_LAUNCH if work.capture.is_gpu else advice.NPU_LAUNCH
    return _measure(work, waits, ~waits.after_sync, next_step)


def synchronisation(work: Work) -> Measure:
    waits, capture = _waits(work), work.capture
    if not any(track.role is Role.RUNTIME for track in capture.tracks):
        raise CannotCheck(_NO_CALLS)
    next_step = advice.GPU_SYNCHRONISATION if capture.is_gpu else advice.NPU_SYNCHRONISATION
    return _measure(work, waits, waits.after_sync, next_step)


def _waits(work: Work) -> _Waits:
    if work in _remembered:
        return _remembered[work]
    kernels = work.capture.kernels
    call = kernels.numbers("launch_id")
    call = np.where(call == NONE, kernels.numbers("operator_id"), call)
    if (call == NONE).all():
        raise CannotCheck(_NO_LAUNCHES)
    start_ns = work.start_ns.copy()
    for on in work.devices.values():
        start_ns[np.flatnonzero(on)[1:]] = np.maximum.accumulate(work.end_ns[on])[:-1]
    rows = np.flatnonzero((start_ns < work.start_ns) & (call != NONE))
    launch_ns = start_ns.copy()
    launch_ns[rows] = np.minimum(work.capture.slice_columns(call[rows])[0], work.start_ns[rows])
    ends_ns = _synchronisation_ends(work)
    since_ns = np.maximum(start_ns, launch_ns - _RESTART_NS)
    after_sync = np.searchsorted(ends_ns, launch_ns, "right") > np.searchsorted(ends_ns, since_ns)
    idle_ns = np.maximum(launch_ns - start_ns, 0)
    # A loop may well synchronise once a step: what follows is then the host's own delay.
    least_count = _FREQUENT_PER_STEP * max(len(work.capture.steps), 1)
    after_sync &= np.count_nonzero(idle_ns[after_sync]) >= least_count
    waits = _remembered[work] = _Waits(start_ns, idle_ns, after_sync)
    return waits


def _synchronisation_ends(work: Work) -> Ints:
    capture, ends_ns = work.capture, [no_ints()]
    is_sync = cache(lambda name_id: "Synchronize" in capture.strings([name_id])[0])
    for track in capture.tracks:
        for depth in range(track.rows if track.role is Role.RUNTIME else 0):
            work.progress.check()
            start_ns, duration_ns, name_id, _ = capture.row_columns(track.id, depth)
            chosen = np.isin(name_id, list(filter(is_sync, np.unique(name_id).tolist())))
            ends_ns.append(start_ns[chosen] + duration_ns[chosen])
    return np.sort(np.concatenate(ends_ns))


def _measure(work: Work, waits: _Waits, chosen: Flags, next_step: str) -> Measure:
    idle_ns = np.where(chosen, waits.idle_ns, 0)

    def evidence(row: int) -> Evidence:
        (name,) = work.capture.kernels.texts("name", np.array([row])).tolist()
        text = Phrase(_GAP, {"time": short_duration(int(idle_ns[row])), "name": name})
        return Evidence(text, int(waits.start_ns[row]), int(work.start_ns[row]), row)

    count, total_ns = int(np.count_nonzero(idle_ns)), int(idle_ns.sum())
    top = short_duration(int(idle_ns.max(initial=0)))
    return Measure(
        total_ns,
        Phrase(_IDLE, {"count": count, "total": short_duration(total_ns), "top": top}),
        lambda: tuple(map(evidence, heaviest(idle_ns))),
        next_step,
    )
