"""Steps, from the `ProfilerStep#<n>` slices that PyTorch records on the host."""

import numpy as np

from npuscope.model.timeline import Role, Step
from npuscope.readers.collector import Collector

STEP_PREFIX = "ProfilerStep#"


def steps_from_slices(collector: Collector) -> list[Step]:
    strings = collector.strings()
    is_step = np.fromiter((text.startswith(STEP_PREFIX) for text in strings), bool, len(strings))
    steps: dict[str, Step] = {}
    for lane_id, lane in collector.lanes.items() if is_step.any() else ():
        if lane.role in (Role.OPERATOR, Role.MARKER, Role.OTHER) and lane.device is None:
            records = collector.slices.read(lane_id)
            found = records[is_step[records["name"]]][["name", "start_ns", "duration_ns"]]
            for name_id, start_ns, duration_ns in found.tolist():
                name = strings[name_id].removeprefix(STEP_PREFIX)
                steps.setdefault(name, Step(name, start_ns, start_ns + duration_ns))
    return list(steps.values())
