"""The kernel table of a GPU trace, and the flows from operators to their kernels."""

import numpy as np

from npuscope.model.arrays import NONE, Array, look_up
from npuscope.model.columns import ColumnData, Texts
from npuscope.readers.chrome.gpu_events import GpuActivity
from npuscope.readers.collector import Collector, Points
from npuscope.readers.kineto.operators import Operators
from npuscope.readers.meaning.flows import FlowKind


def add_kernels(table: dict[str, Array], operators: Operators, collector: Collector) -> None:
    """`table` is `Trace.activities`."""
    rows = np.flatnonzero(table["activity"] == GpuActivity.KERNEL)
    if not len(rows):
        return
    ref, name, start_ns = (table[key][rows] for key in ("ref", "name", "start_ns"))
    launched = table["call"][rows] != NONE
    call = table["call"][rows[launched]]
    operator_ref, operator_name = np.full(len(rows), NONE), np.zeros(len(rows), np.int64)
    operator_ref[launched], operator_name[launched] = operators.around(
        table["lane"][call], table["start_ns"][call], table["end_ns"][call]
    )
    known = operator_ref != NONE
    collector.add_flows(FlowKind.GPU_OPERATOR, Points(operator_ref[known]), Points(ref[known]))

    strings = collector.strings()
    devices = {key: one.device for key, one in collector.lanes.items() if one.device is not None}
    of_lane = look_up(
        np.array(list(devices), np.int64),
        np.array(list(devices.values()), np.int64),
        table["lane"][rows],
    )
    columns: dict[str, ColumnData] = {
        "name": Texts(name, strings),
        "type": Texts(np.where(known, operator_name, name), strings),
        "operator": Texts(operator_name, strings),
        "start_ns": start_ns,
        "duration_ns": table["end_ns"][rows] - start_ns,
        "device": np.where(table["device"][rows] == NONE, of_lane, table["device"][rows]),
        "stream": table["stream"][rows],
        "block_count": table["block_count"][rows],
    }
    collector.add_kernels(ref, columns)
