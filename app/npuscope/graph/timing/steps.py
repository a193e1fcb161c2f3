"""What belongs to one step, on the device and on the host."""

import numpy as np

from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.steps.scope import checked_step
from npuscope.model.arrays import Ints
from npuscope.model.kernels import WORK_ROLES
from npuscope.model.timeline import MAX_TIME_NS
from npuscope.store.capture import Capture


def rows_of_step(capture: Capture, step: str | None) -> Ints:
    """Its rows of the kernel table, or those of all steps for None, less carriers and copies."""
    in_step = Kernels(capture.kernels).in_step(checked_step(capture, step))
    return np.flatnonzero(capture.kernels.has_role(*WORK_ROLES) & in_step)


def host_span_ns(capture: Capture, step: str | None, rows: Ints) -> tuple[int, int]:
    """A step that only the kernel table knows begins when the kernel before its first ends."""
    if step is None:
        return -MAX_TIME_NS, MAX_TIME_NS
    for one in capture.steps:
        if one.name == step and one.on_host:
            return one.start_ns, one.end_ns
    if not len(rows):
        return 0, 0
    bounds = np.array([max(rows[0] - 1, 0), rows[-1]])
    start_ns, duration_ns = (
        capture.kernels.numbers(key, bounds) for key in ("start_ns", "duration_ns")
    )
    before_ns, last_ns = (start_ns + duration_ns).tolist()
    return before_ns if rows[0] else -MAX_TIME_NS, last_ns
