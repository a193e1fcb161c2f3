"""Decides the cause of each gap."""

from collections.abc import Sequence

import numpy as np

from npuscope.analysis.gap_activities import Activity
from npuscope.analysis.gap_causes import Cause
from npuscope.analysis.gap_launches import Launches
from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.progress import Progress

RESTART_NS = 1_000_000  # a host that needs longer after a synchronisation is slow in itself
_SKEWED_SHARE = 0.1  # fewer early kernels than this are no sign of an offset between the clocks
_WEAKEST_FIRST = (Cause.SYNCHRONISATION, Cause.COPY, Cause.COMPILATION, Cause.GC)


def clock_skew_ns(end_ns: Ints, device: Ints, chains: Launches) -> Ints:
    """What to add to each gap's times so that no kernel starts before its launch."""
    is_launched = chains.launch.id != NONE
    is_linked = is_launched | (chains.operator.id != NONE)
    asked_ns = np.where(is_launched, chains.launch.start_ns, chains.operator.start_ns)
    skew_ns = np.where(is_linked, np.maximum(asked_ns - end_ns, 0), 0)
    for number in np.unique(device[skew_ns > 0]).tolist():
        on = is_linked & (device == number)
        early_ns = skew_ns[on & (skew_ns > 0)]
        if len(early_ns) > max(1, _SKEWED_SHARE * on.sum()):
            skew_ns[on] = np.maximum(skew_ns[on], np.sort(early_ns)[(len(early_ns) - 1) // 2])
    return skew_ns


def causes(
    gap_ns: tuple[Ints, Ints],
    skew_ns: Ints,
    device: Ints,
    chains: Launches,
    activities: Sequence[Activity],
    progress: Progress,
) -> tuple[Ints, Ints, Ints]:
    """Each gap's cause code, and the span to blame on the host's clock."""
    start_ns, end_ns = gap_ns[0] + skew_ns, gap_ns[1] + skew_ns
    cause, from_ns, to_ns = _longest_wait(start_ns, end_ns, chains)
    on_host = (cause == Cause.LATE_LAUNCH.code) | (cause == Cause.TASK_QUEUE.code)
    is_late = cause == Cause.LATE_LAUNCH.code
    is_unknown = cause == Cause.UNKNOWN.code
    may_compile = on_host | (is_unknown & (chains.operator.id != NONE))
    ranked = sorted(activities, key=lambda one: _WEAKEST_FIRST.index(one.cause))
    blamed = np.zeros(len(cause), bool)
    for one in ranked:
        progress.check()
        if one.device is not None:
            at = np.flatnonzero(~on_host & (device == one.device))
            at = at[_fills(one, gap_ns[0][at], gap_ns[1][at])]
        else:
            if one.thread is not None:
                at = np.flatnonzero(on_host & uses_thread(chains, one.thread))
            else:
                at = np.flatnonzero(is_late if one.cause is Cause.GC else may_compile)
            chosen = _fills(one, from_ns[at], to_ns[at])
            if one.thread is not None:
                chosen |= ~blamed[at] & _drained(one, start_ns[at], to_ns[at])
            at = at[chosen]
        cause[at], blamed[at] = one.cause.code, True
    return cause, from_ns, to_ns


def uses_thread(chains: Launches, thread: int) -> Flags:
    used: Flags = (chains.operator.thread == thread) | (chains.launch.thread == thread)
    used |= (chains.enqueue.thread == thread) | (chains.dequeue.thread == thread)
    return used


def _longest_wait(start_ns: Ints, end_ns: Ints, chains: Launches) -> tuple[Ints, Ints, Ints]:
    """Cuts each gap where its kernel was issued and launched, and takes the longest part."""
    has_launch, is_queued = chains.launch.id != NONE, chains.enqueue.id != NONE
    is_known = has_launch | is_queued
    launched_ns = np.where(has_launch, chains.launch.end_ns, chains.dequeue.end_ns)
    issued_ns = np.select(
        [is_queued, has_launch, chains.operator.id != NONE],
        [chains.enqueue.start_ns, launched_ns, chains.operator.start_ns],
        start_ns,
    ).clip(start_ns, end_ns)
    launched_ns = np.where(is_known, launched_ns, issued_ns).clip(issued_ns, end_ns)
    edges_ns = np.stack([start_ns, issued_ns, launched_ns, end_ns])
    part, each = np.diff(edges_ns, axis=0).argmax(axis=0), np.arange(len(start_ns))
    cause = np.array([Cause.LATE_LAUNCH.code, Cause.TASK_QUEUE.code, Cause.DEVICE_WAIT.code])[part]
    cause[~is_known & (part > 0)] = Cause.UNKNOWN.code
    return cause, edges_ns[part, each], edges_ns[part + 1, each]


def _fills(one: Activity, from_ns: Ints, to_ns: Ints) -> Flags:
    fills: Flags = 2 * one.covered_ns(from_ns, to_ns) >= to_ns - from_ns
    return fills


def _drained(one: Activity, start_ns: Ints, to_ns: Ints) -> Flags:
    """The host was blocked as the device fell idle, and went on promptly afterwards."""
    held = one.begun_before(start_ns)
    freed_ns = one.end_ns[held]
    drained: Flags = (held != NONE) & (freed_ns >= start_ns) & (to_ns - freed_ns <= RESTART_NS)
    return drained
