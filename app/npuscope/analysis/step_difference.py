"""What one step did that a typical step did not, on the device and on the host."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.host import host_time
from npuscope.analysis.idle.causes import TITLES, Cause
from npuscope.analysis.idle.gaps import find_gaps
from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.kernels.groups import group_kernels
from npuscope.analysis.steps.breakdown import StepMode, step_breakdown, step_of_kernels
from npuscope.analysis.steps.model import StepRow
from npuscope.analysis.steps.outliers import typical_step
from npuscope.analysis.steps.scope import clipped
from npuscope.model.arrays import NONE
from npuscope.model.progress import Progress
from npuscope.model.text import printable
from npuscope.model.translation import say, translatable
from npuscope.model.units import short_change
from npuscope.store.capture import Capture

PART_PHRASES = (
    translatable("{0} computing"),
    translatable("{0} exposed communication"),
    translatable("{0} idle"),
)
"""In the order of `StepRow.parts_ns`."""
_AGAINST = translatable("{step} against the median: {change}")
_ON_HOST, _ON_DEVICE = translatable("On the host: {0}"), translatable("On the device: {0}")
_IDLE = translatable("Cause of idle time: {0}")
_HOLDUPS = (Cause.COMPILATION, Cause.GC, Cause.DATA_LOADING, Cause.QUEUE)
"""Causes of idle time that the host's operators may hide: they then only seem to wait longer."""
_OUTSIDE = translatable("outside any operator")
_NAME_CHARACTERS = 64
_NAMED = 3
_LEAST_SHARE = 0.1
"""Of the difference in wall time. A smaller change explains nothing."""

Changes = list[tuple[str, int]]
"""A name, and how many ns more it took; the largest first."""


@dataclass(frozen=True, slots=True)
class StepDifference:
    typical: StepRow
    parts_ns: tuple[int, ...]  # how much more of each of `StepRow.parts_ns`
    device: Changes  # by op type
    host: Changes  # by operator; "" is the time outside any
    idle: Changes  # by `Cause`

    def in_words(self, step: str, translate: Callable[[str], str] = str) -> str:
        """`step` is what to call the step."""
        text = translate(_AGAINST).format(step=step, change=short_change(sum(self.parts_ns)))
        parts = sorted(zip(self.parts_ns, PART_PHRASES, strict=True), key=lambda one: -abs(one[0]))
        if phrases := [translate(phrase).format(short_change(ns)) for ns, phrase in parts if ns]:
            text += f" ({', '.join(phrases)})"
        idle = [(translate(TITLES[cause]), ns) for cause, ns in self.idle]
        for template, changes in ((_IDLE, idle), (_ON_HOST, self.host), (_ON_DEVICE, self.device)):
            if named := [
                f"{short_change(ns)} {printable(name[:_NAME_CHARACTERS]) or translate(_OUTSIDE)}"
                for name, ns in changes
            ]:
                text += ". " + translate(template).format(", ".join(named))
        return text


def outliers_in_words(
    capture: Capture, progress: Progress, mode: StepMode = StepMode.MARKED
) -> list[str]:
    """A sentence for each of the few longest."""
    steps = step_breakdown(capture, progress, mode)
    several = len({row.device for row in steps}) > 1
    return [
        step_difference(capture, progress, at, mode).in_words(
            say("Step {0}", printable(steps[at].step or ""))
            + say(" of device {0}", steps[at].device) * several,
            say,
        )
        + "."
        for at in worst_outliers(steps)[:_NAMED]
    ]


def worst_outliers(steps: Sequence[StepRow]) -> list[int]:
    """Their indices, the longest first."""
    found = (at for at, row in enumerate(steps) if row.is_outlier)
    return sorted(found, key=lambda at: -steps[at].duration_ns)


def step_difference(
    capture: Capture, progress: Progress, index: int, mode: StepMode = StepMode.MARKED
) -> StepDifference:
    """`index` is into `step_breakdown`."""
    steps = step_breakdown(capture, progress, mode)
    own, typical = steps[index], typical_step(steps, steps[index])
    parts_ns = tuple(a - b for a, b in zip(own.parts_ns, typical.parts_ns, strict=True))
    if own.vendor:
        return StepDifference(typical, parts_ns, [], [], [])
    step, kernels = step_of_kernels(capture, progress, mode), Kernels(capture.kernels)

    def on_device(row: StepRow) -> Counter[str]:
        groups = group_kernels(kernels, np.flatnonzero(step == steps.index(row)), "type").table
        return Counter(dict(groups.select("type", "total_ns").tuples()))

    def on_host(row: StepRow) -> Counter[str]:
        from_ns = np.array([row.wall_start_ns])
        return Counter(
            dict(host_time(capture, progress, (from_ns, from_ns + row.duration_ns)).totals())
        )

    def idle_by_cause(row: StepRow) -> Counter[str]:
        if parts_ns[2] < least_ns or row.wall_start_ns is None:
            return Counter()
        gaps = find_gaps(capture, progress)
        wall_ns = row.wall_start_ns, row.wall_start_ns + row.duration_ns
        walls = {NONE if row.device is None else row.device: wall_ns}
        inside_ns = clipped(walls, gaps.device, gaps.start_ns, gaps.duration_ns)[1]
        return Counter({one: int(inside_ns[gaps.cause == one.code].sum()) for one in _HOLDUPS})

    least_ns = max(_LEAST_SHARE * abs(sum(parts_ns)), 1)
    device, host, idle = (
        [one for one in (totals(own) - totals(typical)).most_common(_NAMED) if one[1] >= least_ns]
        for totals in (on_device, on_host, idle_by_cause)
    )
    return StepDifference(typical, parts_ns, device, host, idle)
