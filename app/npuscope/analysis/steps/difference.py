"""What one step did that a typical step did not, on the device and on the host."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.host import host_time
from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.kernels.groups import group_kernels
from npuscope.analysis.steps.breakdown import StepMode, step_breakdown, step_of_kernels
from npuscope.analysis.steps.model import StepRow
from npuscope.analysis.steps.outliers import typical_step
from npuscope.model.progress import Progress
from npuscope.store.capture import Capture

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


def step_difference(
    capture: Capture, progress: Progress, index: int, mode: StepMode = StepMode.MARKED
) -> StepDifference:
    """`index` is into `step_breakdown`."""
    steps = step_breakdown(capture, progress, mode)
    own, typical = steps[index], typical_step(steps, steps[index])
    parts_ns = tuple(a - b for a, b in zip(own.parts_ns, typical.parts_ns, strict=True))
    if own.vendor:
        return StepDifference(typical, parts_ns, [], [])
    step, kernels = step_of_kernels(capture, progress, mode), Kernels(capture.kernels)

    def on_device(row: StepRow) -> Counter[str]:
        groups = group_kernels(kernels, np.flatnonzero(step == steps.index(row)), "type").table
        return Counter(dict(groups.select("type", "total_ns").tuples()))

    def on_host(row: StepRow) -> Counter[str]:
        from_ns = np.array([row.wall_start_ns])
        return Counter(
            dict(host_time(capture, progress, (from_ns, from_ns + row.duration_ns)).totals())
        )

    least_ns = max(_LEAST_SHARE * sum(parts_ns), 1)
    device, host = (
        [one for one in (totals(own) - totals(typical)).most_common(_NAMED) if one[1] >= least_ns]
        for totals in (on_device, on_host)
    )
    return StepDifference(typical, parts_ns, device, host)
