"""The slices that mark steps. Of the kinds that a capture has, the first in `MARKS` is used."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from npuscope.model.timeline import Phase, Role, Step
from npuscope.readers.collector import Collector

_SGLANG_PHASES = {"EXTEND": Phase.PREFILL, "DECODE": Phase.DECODE, "MIXED": Phase.MIXED}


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
    Mark("step[", r"(?P<mode>[A-Z_]+)( bs=(?P<size>\d{1,9}))?", _sglang),
    Mark("Iteration ", r"(?P<name>\d+)$", on_device=True),
)
_PREFIXES = tuple(mark.prefix for mark in MARKS)


def find_steps(collector: Collector) -> None:
    """Sets `collector.steps`, unless the reader has. Serving marks inside give them a phase."""
    found = _marked(collector)
    steps = collector.steps or next(filter(None, found.values()), [])
    inner = next((own for mark, own in found.items() if own and mark.batch), [])
    starts_ns = [one.start_ns for one in inner]
    collector.steps = []
    for step in sorted(steps, key=lambda one: one.start_ns):
        inside = inner[bisect_left(starts_ns, step.start_ns) : bisect_right(starts_ns, step.end_ns)]
        if len(inside) == 1 and step.phase is None:
            step = replace(step, phase=inside[0].phase, batch_size=inside[0].batch_size)
        collector.steps.append(step)


def longest_model(models: list[list[Step]]) -> list[Step]:
    """Each model of a graph-mode run counts its own iterations. These are the run's steps."""
    return max(models, key=lambda own: sum(one.end_ns - one.start_ns for one in own))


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
    for lane_id, lane in collector.lanes.items() if matches else ():
        if lane.role not in (Role.OPERATOR, Role.MARKER, Role.OTHER):
            continue
        is_step_trace = lane.thread is None and lane.role is Role.MARKER
        records = collector.slices.read(lane_id)
        found = records[is_mark[records["name"]]][["name", "start_ns", "duration_ns"]]
        for name_id, start_ns, duration_ns in found.tolist():
            mark, match = matches[name_id]
            # A GPU repeats the host's marks, and any program may call a loop "Iteration 1".
            if is_step_trace if mark.on_device else lane.device is None:
                phase, size = mark.batch(match) if mark.batch else (None, None)
                name = match.groupdict().get("name", "")
                step = Step(name, start_ns, start_ns + duration_ns, not mark.on_device, phase, size)
                by_lane[mark].setdefault(lane_id, []).append(step)
    return {mark: _joined(mark, list(lanes.values())) for mark, lanes in by_lane.items()}


def _joined(mark: Mark, lanes: list[list[Step]]) -> list[Step]:
    """In time order. Of marks that nest or share a name, the first and outermost stands."""
    if mark.on_device and lanes:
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
