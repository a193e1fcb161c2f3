"""What the side tables add to the details of a slice."""

from typing import Any

import numpy as np

from npuscope.model import side_tables
from npuscope.model.arrays import NONE
from npuscope.model.columns import Texts
from npuscope.model.fields import own_labels
from npuscope.model.side_tables import SAME_START_NS, SideTable
from npuscope.model.timeline import ARGUMENTS, Role, Section, Slice
from npuscope.model.translation import translatable
from npuscope.model.units import exact_duration, short_size
from npuscope.readers.meaning.steps import PROFILER_STEP
from npuscope.store.side_tables.blocks import StoredTables

VENDOR = translatable("The vendor's figures")

_Row = dict[str, Any]
_Fields = list[tuple[str, str]]

_ALLOCATION_LABELS = own_labels(
    {
        "name": "Name",
        "size_bytes": "Size (bytes)",
        "start_ns": "Allocation time (ns)",
        "end_ns": "Release time (ns)",
        "active_end_ns": "Active release time (ns)",
        "duration_ns": "Held for",
        "active_duration_ns": "Active duration",
        "start_allocated_bytes": "Allocated at allocation (bytes)",
        "start_reserved_bytes": "Reserved at allocation (bytes)",
        "start_active_bytes": "Active at allocation (bytes)",
        "end_allocated_bytes": "Allocated at release (bytes)",
        "end_reserved_bytes": "Reserved at release (bytes)",
        "end_active_bytes": "Active at release (bytes)",
        "stream_pointer": "Stream pointer",
        "device": "Device id",
    }
)
_STEP_LABELS = own_labels(
    {
        "computing_ns": "Computing",
        "communication_ns": "Communication",
        "exposed_ns": "Not overlapped",
        "overlapped_ns": "Overlapped",
        "free_ns": "Free",
        "stage_ns": "Stage",
        "bubble_ns": "Bubble",
        "exposed_without_receive_ns": "Not overlapped, less receive",
        "preparing_ns": "Preparing",
    }
)
_COLLECTIVE_LABELS = own_labels(
    {
        "elapse_ns": "Elapse",
        "transit_ns": "Transit",
        "wait_ns": "Wait",
        "synchronization_ns": "Synchronization",
        "idle_ns": "Idle",
        "group": "Group hash",
    }
)


def allocation_sections(stored: StoredTables, row: int) -> list[Section]:
    (cells,) = _rows(stored.row(side_tables.ALLOCATIONS, row))
    return [Section(ARGUMENTS, tuple(_fields(cells, _ALLOCATION_LABELS)))]


def vendor_sections(stored: StoredTables, item: Slice, role: Role) -> list[Section]:
    """For a collective or a step that the vendor has figures for."""
    if role is Role.COLLECTIVE:
        fields = _collective(stored, item)
        return [Section(VENDOR, tuple(fields))] if fields else []
    if not item.name.startswith(PROFILER_STEP.prefix):
        return []
    rows = _rows(
        stored.whole(side_tables.VENDOR_STEPS), step=item.name.removeprefix(PROFILER_STEP.prefix)
    )
    return [
        Section(
            f"{VENDOR} (NPU {row['device']})" if len(rows) > 1 else VENDOR,
            tuple(_fields(row, _STEP_LABELS)),
        )
        for row in rows
    ]


def _collective(stored: StoredTables, item: Slice) -> _Fields:
    def distance_ns(row: _Row) -> int:
        return SAME_START_NS if row["start_ns"] == NONE else abs(row["start_ns"] - item.start_ns)

    named = _rows(stored.whole(side_tables.VENDOR_COLLECTIVES), name=item.name)
    row = min(named, key=distance_ns, default=None)
    if row is None or distance_ns(row) > SAME_START_NS:
        return []
    same = {key: row[key] for key in ("step", "name", "group")}
    links = [
        (one["link"], _moved(one)) for one in _rows(stored.whole(side_tables.VENDOR_LINKS), **same)
    ]
    pairs = {
        (f"Member {one['source']} to {one['target']} ({one['link']})", _moved(one)): None
        for one in _rows(stored.whole(side_tables.VENDOR_MATRIX), **same)
        if one["sample"] != "total"
    }
    return [*_fields(row, _COLLECTIVE_LABELS), *links, *pairs]


def _moved(row: _Row) -> str:
    size_bytes, transit_ns = row["size_bytes"], row["transit_ns"]
    text = "unknown size" if size_bytes == NONE else short_size(size_bytes)
    if transit_ns > 0:
        text += f" in {exact_duration(transit_ns)}"
        text += f", {size_bytes / transit_ns:.4g} GB/s" if size_bytes > 0 else ""
    return text


def _fields(row: _Row, labels: dict[str, str]) -> _Fields:
    def text(key: str) -> str:
        is_duration = key.endswith("_ns") and not labels[key].endswith("(ns)")
        return exact_duration(row[key]) if is_duration else str(row[key])

    return [(label, text(key)) for key, label in labels.items() if row[key] not in (NONE, "")]


def _rows(table: SideTable | None, **texts: str) -> list[_Row]:
    """Those whose text columns have these values."""
    if table is None:
        return []
    chosen = np.ones(side_tables.row_count(table), bool)
    for key, column in table.items():
        if key in texts and isinstance(column, Texts):
            known = texts[key] in column.values
            chosen &= column.codes == (column.values.index(texts[key]) if known else NONE)
    columns = [column[chosen].tolist() for column in table.values()]
    return [dict(zip(table, cells, strict=True)) for cells in zip(*columns, strict=True)]
