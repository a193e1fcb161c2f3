"""Works out the overlap lanes of each device from its kernels. See docs/definitions.md."""

import math
from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.derived_lanes import OVERLAP_LANES
from npuscope.model.intervals import Spans, outside, union
from npuscope.model.kernels import COMMUNICATION_ROLES, COMPUTE_ROLES
from npuscope.model.timeline import MAX_TIME_NS, Role
from npuscope.readers.collector import Collector, LaneInfo
from npuscope.store.build.kernel_rows import KernelRows


@dataclass(frozen=True, slots=True)
class Stretches:
    """The slices of one lane: disjoint, sorted and of one name, so they need no spool."""

    start_ns: Ints
    duration_ns: Ints
    name_id: int
    category_id: int


def add_overlap_lanes(kernels: KernelRows, collector: Collector) -> dict[int, Stretches]:
    """Declares the lanes that are not empty, and returns their slices by lane."""
    start_ns, end_ns, devices = kernels.start_ns, kernels.end_ns, kernels.device
    computes = kernels.has_role(*COMPUTE_ROLES)
    communicates = kernels.has_role(*COMMUNICATION_ROLES)
    usable = (start_ns >= -MAX_TIME_NS) & (start_ns <= end_ns) & (end_ns <= MAX_TIME_NS)
    usable &= computes | communicates
    found = {}
    for device in np.unique(devices[usable]).tolist():
        rows = np.flatnonzero(usable & (devices == device))
        spans = _overlap(start_ns[rows], end_ns[rows], computes[rows], communicates[rows])
        on = None if device == NONE else device
        group, order = _place(collector, on)
        for place, (meaning, (name, _)) in enumerate(OVERLAP_LANES.items()):
            first_ns, last_ns = spans[place]
            if (kept := last_ns > first_ns).any():
                lane = collector.lane_id((Role.OVERLAP, device, meaning))
                collector.lanes[lane] = LaneInfo(
                    (group,), name, Role.OVERLAP, (*order, place), on, mirror=True, meaning=meaning
                )
                ids = collector.string_ids((name, "overlap")).tolist()
                found[lane] = Stretches(first_ns[kept], (last_ns - first_ns)[kept], *ids)
    return found


def _overlap(start_ns: Ints, end_ns: Ints, computes: Flags, communicates: Flags) -> list[Spans]:
    """In the order of `OVERLAP_LANES`. Some of the spans may be empty."""
    computing = union(start_ns[computes], end_ns[computes])
    communication = union(start_ns[communicates], end_ns[communicates])
    works = end_ns > start_ns
    busy_start_ns, busy_end_ns = union(start_ns[works], end_ns[works])
    free = np.append(start_ns[0], busy_end_ns), np.append(busy_start_ns, end_ns.max())
    return [computing, communication, outside(communication, computing)[1], free]


def _place(collector: Collector, device: int | None) -> tuple[str, tuple[float, ...]]:
    """The name and order of the group, which follows the device's streams and collectives."""
    working = [
        lane for lane in collector.lanes.values() if lane.role in (Role.STREAM, Role.COLLECTIVE)
    ]
    own = [lane for lane in working if lane.device == device] or working
    kind = "GPU" if collector.identity.is_gpu else "NPU"
    order = max((lane.order for lane in own), default=())
    return "Overlap" if device is None else f"Overlap ({kind} {device})", (*order, math.inf)
