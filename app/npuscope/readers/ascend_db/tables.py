"""The side tables that a profile database holds."""

from npuscope.model.columns import ColumnData
from npuscope.model.side_tables import ALLOCATIONS
from npuscope.readers.ascend_db.keys import or_none
from npuscope.readers.ascend_db.scan import Columns, Scan

ALLOCATION_COLUMNS = {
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
"""The columns of OP_MEMORY, and their names in the table."""


def add_allocations(scan: Scan, batch: Columns) -> None:
    columns: dict[str, ColumnData] = {key: batch[name] for name, key in ALLOCATION_COLUMNS.items()}
    columns["name"] = scan.text_column(batch["name"])
    columns["device"] = or_none(batch["deviceId"])
    scan.collector.add_table(ALLOCATIONS, columns)
