"""The allocator's curves and its allocations, from `[memory]` instants."""

import numpy as np

from npuscope.model.arrays import NONE, Array, Ints
from npuscope.model.columns import Texts
from npuscope.model.side_tables import ALLOCATIONS
from npuscope.model.timeline import Meaning, Role
from npuscope.readers import lanes
from npuscope.readers.collector import Collector, LaneInfo
from npuscope.readers.kineto.lanes import HOST_GROUP, gpu_group
from npuscope.readers.kineto.operators import Operators

_CPU = 0  # c10::DeviceType
_CURVES = (
    ("allocated_bytes", "Allocated", Meaning.ALLOCATED),
    ("reserved_bytes", "Reserved", Meaning.RESERVED),
)


def add_memory(table: dict[str, Array], operators: Operators, collector: Collector) -> None:
    """`table` is `TraceImport.memory`."""
    device = np.where((table["device_type"] == _CPU) | (table["device"] < 0), NONE, table["device"])
    for one in np.unique(device).tolist():
        for key, name, meaning in _CURVES:
            rows = np.flatnonzero((device == one) & (table[key] >= 0))
            if one == NONE and not table[key][rows].any():
                continue  # the CPU allocator reserves nothing
            lane_id = collector.add_lane(_curve_lane(one, name, meaning))
            collector.add_samples(
                np.full(len(rows), lane_id), table["start_ns"][rows], table[key][rows]
            )
    rows = np.flatnonzero((device != NONE) & (table["change_bytes"] != 0))
    placed = table["address"][rows] != NONE
    if placed.any():
        _add_allocations(table, rows[placed], operators, collector)
    if not placed.all():
        collector.receipt.note(
            "Memory events without an address are in the curves, and not among the allocations. "
            "Record with a later PyTorch.",
            int((~placed).sum()),
        )


def _curve_lane(device: int, name: str, meaning: str) -> LaneInfo:
    if device == NONE:
        return LaneInfo(
            (f"{HOST_GROUP} memory",), name, Role.COUNTER, (lanes.OTHER_HOST,), unit="B"
        )
    order = lanes.device_order(device, lanes.COUNTERS)
    groups = (gpu_group(device), "Memory")
    return LaneInfo(groups, name, Role.COUNTER, order, device, unit="B", meaning=meaning)


def _add_allocations(
    table: dict[str, Array], rows: Ints, operators: Operators, collector: Collector
) -> None:
    """A release ends the allocation just before it at its address."""
    change_bytes, block = table["change_bytes"][rows], table["address"][rows]
    order = np.lexsort((table["start_ns"][rows], block, table["device"][rows]))
    rows, block, change_bytes = rows[order], block[order], change_bytes[order]
    device, time_ns = table["device"][rows], table["start_ns"][rows]

    takes = change_bytes > 0
    same = (block[1:] == block[:-1]) & (device[1:] == device[:-1])
    released = np.append(same & takes[:-1] & ~takes[1:], False)
    name = np.zeros(len(rows), np.int64)
    name[takes] = operators.around(table["lane"][rows[takes]], time_ns[takes], time_ns[takes])[1]
    kept = np.flatnonzero(~np.roll(released, 1))
    kept = kept[np.argsort(time_ns[kept], kind="stable")]
    end_ns = np.where(takes, np.where(released, np.roll(time_ns, -1), NONE), time_ns)
    collector.add_table(
        ALLOCATIONS,
        {
            "name": Texts(name[kept], collector.strings()),
            "device": device[kept],
            "size_bytes": np.abs(change_bytes[kept]),
            "start_ns": np.where(takes, time_ns, NONE)[kept],
            "end_ns": end_ns[kept],
        },
    )
