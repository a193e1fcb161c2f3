"""The checks on idle time. Each sums the gaps of its causes, as the list of gaps does."""

from dataclasses import replace

import numpy as np

from npuscope.analysis.findings import advice
from npuscope.analysis.findings.finding import Evidence, Phrase
from npuscope.analysis.findings.work import CannotCheck, Measure, Work, heaviest
from npuscope.analysis.idle.causes import Cause
from npuscope.analysis.idle.explanation import explain
from npuscope.analysis.idle.gaps import behind_earlier_work
from npuscope.model.arrays import Flags
from npuscope.model.intervals import covered_between, union
from npuscope.model.timeline import Role
from npuscope.model.translation import translatable
from npuscope.model.units import short_duration

_FEW_PER_STEP = 3
_JIT_SHARE = 0.25
_MOSTLY = 0.7
_PAUSE_NS = 1_000_000
"""No single launch takes this long."""
_DISPATCH_NS = 50_000
"""A device goes from one kernel to the next in less than this."""

_ONE_GAP, _GAPS = translatable("1 gap"), translatable("{count:,} gaps of up to {top}")
_IDLE = translatable("The device was idle for {total}, in {gaps}.")
_IDLE_WHILE = translatable(
    "The device was idle for {total}, in {gaps}. The host's longest operator in that time was "
    "{name}, with {time}."
)
_IDLE_IN_PYTHON = translatable(
    "The device was idle for {total}, in {gaps}. For {time} of that, the host was outside any "
    "operator."
)
_IDLE_AFTER_SHORT_WAITS = translatable(
    "The device was idle for {total} after a synchronisation, while the host prepared the next "
    "launch. The synchronising calls themselves took only {blocked}."
)
_WORK_AFTER_WAITS = translatable("Host work after a synchronisation")
_NO_LAUNCHES = translatable(
    "No kernel is linked to the host call that launched it. Profile the CPU too, and open the "
    "trace or the database."
)
_NO_CALLS = translatable("The capture has no CANN or CUDA calls.")


def host_bound(work: Work) -> Measure:
    chosen, gaps, capture = _with_cause(work, Cause.LATE, Cause.QUEUE), work.gaps, work.capture
    idle_ns = gaps.duration_ns * chosen
    is_serving = any(step.phase for step in capture.steps)
    if _in_jit_launches_ns(work, chosen) > _JIT_SHARE * idle_ns.sum():
        next_step = advice.NPU_JIT
    elif is_serving and 2 * idle_ns[gaps.between_steps | gaps.is_edge].sum() > idle_ns.sum():
        next_step = advice.SCHEDULER
    elif (in_pauses := _share_of_pauses(work, chosen)) > _MOSTLY:
        next_step = advice.ONE_PAUSE if chosen.sum() == 1 else advice.LONG_PAUSES
    elif in_pauses > 1 - _MOSTLY:
        next_step = advice.PAUSES_AND_LAUNCHES
    else:
        next_step = advice.GPU_LAUNCHES if capture.is_gpu else advice.NPU_LAUNCHES
    return _measure(work, chosen, next_step, names_operator=True)


def data_loading(work: Work) -> Measure:
    return _measure(work, _with_cause(work, Cause.DATA_LOADING), advice.DATA_LOADING)


def python_gc(work: Work) -> Measure:
    return _measure(work, _with_cause(work, Cause.GC), advice.GC)


def copies(work: Work) -> Measure:
    return _measure(work, _with_cause(work, Cause.COPY), advice.COPY)


def compilation(work: Work) -> Measure:
    chosen = _with_cause(work, Cause.COMPILATION)
    # One step cannot tell whether it recurs.
    steps = np.unique(work.gaps.step.codes[work.gaps.cause == Cause.COMPILATION.code])
    recurs = len(steps) > max(len(work.capture.steps) // 2, 1)
    next_step = advice.RECOMPILATION if recurs else advice.WARM_UP
    return _measure(
        work, chosen, advice.NPU_JIT if _in_jit_launches_ns(work, chosen) else next_step
    )


def synchronisation(work: Work) -> Measure:
    chosen, capture = _with_cause(work, Cause.SYNCHRONISATION), work.capture
    if not any(track.role is Role.RUNTIME for track in capture.tracks):
        raise CannotCheck(_NO_CALLS)
    next_step = advice.GPU_SYNCHRONISATION if capture.is_gpu else advice.NPU_SYNCHRONISATION
    is_rare = chosen.sum() < _FEW_PER_STEP * _steps(work)
    found = _measure(work, chosen, advice.STEP_SYNCHRONISATION if is_rare else next_step)
    calls = [one for one in work.gaps.activities if one.cause is Cause.SYNCHRONISATION]
    spans_ns = [np.array(union(one.start_ns, one.end_ns)) for one in calls]
    if work.walls is not None:
        walls_ns = np.array(list(work.walls.values()))
        spans_ns = [one_ns.clip(walls_ns.min(), walls_ns.max()) for one_ns in spans_ns]
    blocked_ns = sum(int(np.diff(one_ns, axis=0).sum()) for one_ns in spans_ns)
    if 2 * blocked_ns > found.at_stake_ns:
        return found
    values = {**found.summary.values, "blocked": short_duration(blocked_ns)}
    summary, title = Phrase(_IDLE_AFTER_SHORT_WAITS, values), Phrase(_WORK_AFTER_WAITS)
    return replace(found, title=title, summary=summary, next_step=advice.WORK_AFTER_WAITS)


def device_waits(work: Work) -> Measure:
    chosen, gaps = _with_cause(work, Cause.DEVICE), work.gaps
    idle_ns = gaps.duration_ns * chosen
    if idle_ns[behind_earlier_work(work.whole_gaps)].sum() > _MOSTLY * idle_ns.sum():
        raise CannotCheck(advice.EARLIER_WORK)
    is_long = idle_ns > _DISPATCH_NS
    are_long = 2 * idle_ns[is_long].sum() > idle_ns.sum()
    return _measure(work, chosen, advice.UNSEEN_WORK if are_long else advice.DISPATCH)


def unexplained(work: Work) -> Measure:
    return _measure(
        work,
        (work.gaps.cause == Cause.UNKNOWN.code) & (work.gaps.duration_ns > 0),
        advice.RECORD_THE_HOST,
    )


def _share_of_pauses(work: Work, chosen: Flags) -> float:
    """Of the long gaps, or else of the few longest for each step."""
    idle_ns = np.sort(work.gaps.duration_ns[chosen])[::-1]
    count = max(_FEW_PER_STEP * _steps(work), int((idle_ns >= _PAUSE_NS).sum()))
    return int(idle_ns[:count].sum()) / max(int(idle_ns.sum()), 1)


def _with_cause(work: Work, *causes: Cause) -> Flags:
    if {"launch_id", "operator_id"} <= work.capture.kernels.empty_keys:
        raise CannotCheck(_NO_LAUNCHES)
    return np.isin(work.gaps.cause, [cause.code for cause in causes]) & (work.gaps.duration_ns > 0)


def _steps(work: Work) -> int:
    return (max(len(work.capture.steps), 1) if work.step is None else 1) * len(work.devices)


def _in_jit_launches_ns(work: Work, chosen: Flags) -> int:
    from_ns = work.gaps.start_ns[chosen] + work.capture.summary.skew_ns
    to_ns = from_ns + work.gaps.duration_ns[chosen]
    return int(covered_between(*work.jit_launches, from_ns, to_ns).sum())


def _measure(work: Work, chosen: Flags, next_step: str, names_operator: bool = False) -> Measure:
    gaps, idle_ns = work.gaps, work.gaps.duration_ns * chosen

    def evidence(index: int) -> Evidence:
        told, start_ns = explain(work.capture, work.whole_gaps, index), int(gaps.start_ns[index])
        text = Phrase(told.template, told.values)
        end_ns, row = start_ns + int(idle_ns[index]), int(gaps.next_row[index])
        return Evidence(text, start_ns, end_ns, row, told.python_line, tuple(told.evidence))

    total_ns, template = int(idle_ns.sum()), _IDLE
    count, top = int(chosen.sum()), short_duration(int(idle_ns.max(initial=0)))
    values: dict[str, object] = {"total": short_duration(total_ns)}
    values["gaps"] = Phrase(_ONE_GAP if count == 1 else _GAPS, {"count": count, "top": top})
    if names_operator and total_ns:
        totals = work.host_in_gaps.within(chosen).totals()
        for name, ns in totals[:1]:
            template = _IDLE_WHILE if name else _IDLE_IN_PYTHON
            values |= {"name": name, "time": short_duration(ns)}
    return Measure(
        total_ns,
        Phrase(template, values),
        lambda: tuple(map(evidence, heaviest(idle_ns * (100 * idle_ns >= idle_ns.max(initial=0))))),
        next_step,
    )
