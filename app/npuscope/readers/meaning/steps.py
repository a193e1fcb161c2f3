"""The slices that mark steps. Of the kinds that a capture has, the first in `MARKS` is used."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from npuscope.model.timeline import Phase, Role, Step
from npuscope.readers.collector import Collector

_SGLANG_PHASES = {
    "EXTEND": Phase.PREFILL,
    "DECODE": Phase.DECODE,
    "MIXED": Phase.MIXED,
    "SPLIT_PREFILL": Phase.PREFILL,
    # Speculative decoding
    "TARGET_VERIFY": Phase.DECODE,
    "DRAFT_EXTEND": Phase.DECODE,
    "DRAFT_EXTEND_V2": Phase.DECODE,
}


def _vllm(found: re.Match[str]) -> tuple[Phase | None, int | None]:
    prefills, decodes = int(found["context"]), int(found["generation"])
    phase = Phase.PREFILL if prefills else Phase.DECODE if decodes else None
    return Phase.MIXED if prefills and decodes else phase, prefills + decodes


def _sglang(found: re.Match[str]) -> tuple[Phase | None, int | None]:
    return _SGLANG_PHASES.get(found["mode"]), int(found["size"]) if found["size"] else None


@dataclass(frozen=True, slots=True)
class Mark:
    prefix: str  # of every such name, so that most names need no closer look
    pattern: str  # a group `name` names the step; without one, steps count from 1
    batch: Callable[[re.Match[str]], tuple[Phase | None, int | None]] | None = None
    on_device: bool = False


PROFILER_STEP = Mark("ProfilerStep#", r"(?P<name>.*)")
MARKS = (
    PROFILER_STEP,
    Mark(
        "execute_",
        r"(\d+_)?context_(?P<context>\d{1,9})(\(.*\))?_generation_(?P<generation>\d{1,9})",
        _vllm,
    ),
    Mark("step[", r"(?P<mode>[A-Z0-9_]+)( bs=(?P<size>\d{1,9}))?", _sglang),
    Mark("Iteration ", r"(?P<name>\d+)$", on_device=True),
)
_PREFIXES = tuple(mark.prefix for mark in MARKS)


def find_steps(collector: Collector) -> None:
    """Sets `collector.steps`, unless the reader has. Serving marks inside give them a phase.

    Where steps hold several serving marks each, those are the steps.
    """
    found = _marked(collector)
    steps = collector.steps or next(filter(None, found.values()), [])
    steps = sorted(steps, key=lambda one: one.start_ns)
    inner = next((own for mark, own in found.items() if own and mark.batch), [])
    starts_ns = [one.start_ns for one in inner]
    held = [
        inner[bisect_left(starts_ns, one.start_ns) : bisect_left(starts_ns, one.end_ns)]
        for one in steps
    ]
    counts = [len(inside) for inside in held if inside]
    if 2 * counts.count(1) < len(counts):
        collector.steps, collector.steps_are_inner = inner, True
        return
    collector.steps = [
        replace(step, phase=inside[0].phase, batch_size=inside[0].batch_size)
        if len(inside) == 1 and step.phase is None
        else step
        for step, inside in zip(steps, held, strict=True)
    ]


def longest_model(models: list[list[Step]]) -> list[Step]:
    """Each model of a graph-mode run counts its own iterations. These are the run's steps."""
    return max(models, key=lambda own: sum(one.end_ns - one.start_ns for one in own))


def marked_spans_ns(collector: Collector) -> list[tuple[int, int]]:
    """Those of the marks of every kind on the host."""
    marks = _marked(collector).values()
    return [(one.start_ns, one.end_ns) for own in marks for one in own if one.on_host]


def _marked(collector: Collector) -> dict[Mark, list[Step]]:
    strings = collector.strings()
    matches = {
        name_id: (mark, match)
        for name_id, text in enumerate(strings)
        if text.startswith(_PREFIXES)
        for mark in MARKS
        if (match := re.match(re.escape(mark.prefix) + mark.pattern, text))
    }
    is_mark = np.zeros(len(strings), np.bool_)
    is_mark[list(matches)] = True
    by_lane: dict[Mark, dict[int, list[Step]]] = {mark: {} for mark in MARKS}
    repeats: dict[Mark, dict[int, list[Step]]] = {mark: {} for mark in MARKS}
    for lane_id, lane in collector.lanes.items() if matches else ():
        if lane.role not in (Role.OPERATOR, Role.MARKER, Role.OTHER):
            continue
        is_step_trace = lane.thread is None and lane.role is Role.MARKER
        records = collector.slices.read(lane_id)
        found = records[is_mark[records["name"]]][["name", "start_ns", "duration_ns"]]
        for name_id, start_ns, duration_ns in found.tolist():
            mark, match = matches[name_id]
            if mark.on_device and not is_step_trace:  # any program may call a loop "Iteration 1"
                continue
            is_repeat = not mark.on_device and lane.device is not None
            phase, size = mark.batch(match) if mark.batch else (None, None)
            name, on_host = match.groupdict().get("name", ""), not (mark.on_device or is_repeat)
            step = Step(name, start_ns, start_ns + duration_ns, on_host, phase, size)
            (repeats if is_repeat else by_lane)[mark].setdefault(lane_id, []).append(step)
    # A GPU repeats the host's marks on each stream. They serve only if the host has none.
    used = by_lane if any(by_lane.values()) else repeats
    return {mark: _joined(list(lanes.values())) for mark, lanes in used.items()}


def _joined(lanes: list[list[Step]]) -> list[Step]:
    """In time order. Of marks that nest or share a name, the first and outermost stands."""
    if lanes and not lanes[0][0].on_host:
        lanes = [longest_model(lanes)]
    steps: dict[str, Step] = {}
    reach_ns = None
    for step in sorted((s for own in lanes for s in own), key=lambda s: (s.start_ns, -s.end_ns)):
        if step.name:
            steps.setdefault(step.name, step)
        elif reach_ns is None or step.end_ns > reach_ns:
            name, reach_ns = str(len(steps) + 1), step.end_ns
            steps[name] = replace(step, name=name)
    return list(steps.values())
