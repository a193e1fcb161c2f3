"""Allocations and the vendor's overlap. Their lanes repeat what is counted elsewhere."""

from dataclasses import replace

import numpy as np

from npuscope.model.arrays import NONE, Ints
from npuscope.model.side_tables import ALLOCATIONS
from npuscope.model.timeline import MAX_TIME_NS, Role
from npuscope.readers import lanes
from npuscope.readers.ascend_db import counters, keys
from npuscope.readers.ascend_db.scan import Columns, Scan, chosen
from npuscope.readers.collector import LaneInfo

TABLES = ("OP_MEMORY", "OVERLAP_ANALYSIS")

# The columns of OP_MEMORY, and their names in the allocations table.
_ALLOCATION_COLUMNS = {
    "name": "name",
    "deviceId": "device",
    "size": "size_bytes",
    "allocationTime": "start_ns",
    "releaseTime": "end_ns",
    "activeReleaseTime": "active_end_ns",
    "duration": "duration_ns",
    "activeDuration": "active_duration_ns",
    "streamPtr": "stream_pointer",
    **{
        f"{moment}Total{total}": f"{end}_{total.lower()}_bytes"
        for moment, end in (("allocation", "start"), ("release", "end"))
        for total in ("Allocated", "Reserved", "Active")
    },
}


def read(scan: Scan) -> None:
    _read_overlap(scan)
    # As ranges, the allocations that are alive together would stack thousands of rows deep.
    for batch in scan.batches("OP_MEMORY", list(_ALLOCATION_COLUMNS)):
        table = {key: batch[name] for name, key in _ALLOCATION_COLUMNS.items()}
        names, devices = scan.text_column(batch["name"]), keys.or_none(batch["deviceId"])
        scan.collector.add_table(ALLOCATIONS, {**table, "name": names, "device": devices})
        allocated = batch["allocationTime"] != NONE
        time_ns = np.where(allocated, batch["allocationTime"], batch["releaseTime"])
        kind = scan.collector.string_ids(("release", "allocate"))[allocated.astype(np.int64)]
        _add_marks(scan, "OP_MEMORY", "MEMORY_RECORD", batch, time_ns, batch["name"], kind)
    kinds = scan.db.enum("ENUM_MEMORY")
    columns = ("operatorName", "deviceId", "type", "timestampNs")
    for batch in scan.batches("NPU_OP_MEM", columns):
        if kinds:
            kind = scan.labels(batch["type"], lambda one: kinds.get(one, ""))
        else:
            kind = scan.names(batch["type"], blank="")
        time_ns, name = batch["timestampNs"], batch["operatorName"]
        _add_marks(scan, "NPU_OP_MEM", "NPU_OP_MEM", batch, time_ns, name, kind)


def _add_marks(
    scan: Scan, table: str, beside: str, batch: Columns, time_ns: Ints, name: Ints, kind: Ints
) -> None:
    """An instant for each row, in a lane beside the counters of another table."""

    def lane_for(device: int) -> LaneInfo:
        lane = counters.lane_in(beside, keys.optional(device), "Allocations")
        return replace(lane, role=Role.OTHER, order=(*lane.order, 1), mirror=True)

    timed = (time_ns >= 0) & (time_ns <= MAX_TIME_NS)
    if not timed.all():
        scan.collector.receipt.warn(
            "Allocations with no time have no mark in the timeline", int((~timed).sum()), table
        )
    marks = chosen(
        batch | {"startNs": time_ns, "endNs": time_ns, "name": name, "kind": kind}, timed
    )
    lane = scan.lanes(lane_for, marks["deviceId"])
    scan.add_slices(marks, lane, scan.names(marks["name"]), marks["kind"], bounding=False)


def _read_overlap(scan: Scan) -> None:
    def lane_for(device_id: int, kind: int) -> LaneInfo:
        device = keys.optional(device_id)
        return LaneInfo(
            (lanes.device_group(lanes.VENDOR_OVERLAP, device),),
            _overlap_name(kind),
            Role.OVERLAP,
            (*lanes.device_order(device, lanes.OVERLAP), kind),
            device,
            mirror=True,
        )

    for batch in scan.events("OVERLAP_ANALYSIS", ("deviceId", "type")):
        name = scan.labels(batch["type"], _overlap_name)
        lane = scan.lanes(lane_for, batch["deviceId"], batch["type"])
        scan.add_slices(batch, lane, name, "overlap", bounding=False)


def _overlap_name(kind: int) -> str:
    names = lanes.VENDOR_OVERLAP_LANES
    return names[kind] if 0 <= kind < len(names) else f"Type {kind}"
