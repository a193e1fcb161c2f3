"""How long each step took by the clock on the wall, and what the device did meanwhile."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from npuscope.analysis.steps.model import StepRow
from npuscope.model.arrays import NONE, Ints
from npuscope.model.intervals import covered_between, union
from npuscope.model.kernels import COMPUTE_ROLES, WORK_ROLES, KernelRole
from npuscope.model.timeline import Step
from npuscope.store.kernel_table import KernelTable


def with_wall_times(
    steps: list[StepRow], marks: Mapping[str | None, Step], kernels: KernelTable
) -> list[StepRow]:
    """Of one device. No two wall times overlap."""
    spans_ns = np.array([_span_ns(row, marks.get(row.step)) for row in steps], np.int64)
    order = np.argsort(spans_ns[:, 0], kind="stable")
    from_ns, to_ns = spans_ns[order].T
    to_ns = np.maximum.accumulate(to_ns)
    from_ns[1:] = np.maximum(from_ns[1:], to_ns[:-1])

    start_ns = kernels.numbers("start_ns")
    end_ns = start_ns + kernels.durations_ns()
    on_device = kernels.numbers("device") == (NONE if steps[0].device is None else steps[0].device)
    # The step before the first was launched before the recording, and may still be running.
    first_ns = min(row.start_ns for row in steps)
    is_earlier = on_device & kernels.has_role(*WORK_ROLES) & (start_ns < first_ns)
    is_earlier &= (kernels.numbers("launch_id") == NONE) & (kernels.numbers("operator_id") == NONE)
    from_ns[0] = min(end_ns[is_earlier].max(initial=from_ns[0]), max(first_ns, from_ns[0]))

    def busy_ns(*roles: KernelRole) -> Ints:
        chosen = on_device & kernels.has_role(*roles)
        return covered_between(*union(start_ns[chosen], end_ns[chosen]), from_ns, to_ns)

    computing_ns, working_ns = busy_ns(*COMPUTE_ROLES), busy_ns(*WORK_ROLES)
    figures = {
        "wall_start_ns": from_ns.tolist(),
        "wall_ns": (to_ns - from_ns).tolist(),
        "wall_computing_ns": computing_ns.tolist(),
        "wall_exposed_ns": (working_ns - computing_ns).tolist(),
        "idle_ns": (to_ns - from_ns - working_ns).tolist(),
        "p2p_ns": (busy_ns(*COMPUTE_ROLES, KernelRole.P2P) - computing_ns).tolist(),
        "between_ns": [*(from_ns[1:] - to_ns[:-1]).tolist(), None],
    }
    return [
        replace(row, **{key: values[at] for key, values in figures.items()})
        for row, at in zip(steps, np.argsort(order).tolist(), strict=True)
    ]


def _span_ns(row: StepRow, mark: Step | None) -> tuple[int, int]:
    if mark is None or not mark.on_host:
        return row.start_ns, row.end_ns
    return mark.start_ns, max(mark.end_ns, row.end_ns)
