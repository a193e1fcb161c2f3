"""The kernel table of a GPU trace, and the flows from operators to their kernels."""

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints, look_up
from npuscope.model.columns import ColumnData, Texts
from npuscope.model.kernels import WORK_KEYS
from npuscope.model.timeline import Activity, Role
from npuscope.readers.chrome.gpu_events import GpuActivity
from npuscope.readers.chrome.trace import TraceImport
from npuscope.readers.collector import Collector, Points
from npuscope.readers.kineto.operators import Operators
from npuscope.readers.meaning.activities import activities_of_ids
from npuscope.readers.meaning.flows import FlowKind
from npuscope.readers.meaning.work import WITH_ARGUMENTS, WITH_FLOPS


def call_purposes(table: dict[str, Array], collector: Collector) -> Array:
    """For each row of `TraceImport.activities`, the `Activity` of a call, or OTHER."""
    calls = np.flatnonzero(table["activity"] == GpuActivity.CALL)
    purpose = np.full(len(table["activity"]), Activity.OTHER, np.int8)
    purpose[calls] = activities_of_ids(Role.RUNTIME, table["name"][calls], collector.strings())
    return purpose


def add_kernels(
    trace: TraceImport, purpose: Array, operators: Operators, collector: Collector
) -> None:
    table = trace.activities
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

    replay = _replays(table, rows, purpose)
    is_replayed = replay != NONE
    # The operator around a replay says nothing about any one kernel of the graph.
    operator_ref[is_replayed] = NONE

    strings = collector.strings()
    devices = {key: one.device for key, one in collector.lanes.items() if one.device is not None}
    of_lane = look_up(
        np.array(list(devices), np.int64),
        np.array(list(devices.values()), np.int64),
        table["lane"][rows],
    )
    columns: dict[str, ColumnData] = {
        "name": Texts(name, strings),
        "type": Texts(np.where(operator_ref != NONE, operator_name, name), strings),
        "operator": Texts(operator_name, strings),
        "start_ns": start_ns,
        "duration_ns": table["end_ns"][rows] - start_ns,
        "device": np.where(table["device"][rows] == NONE, of_lane, table["device"][rows]),
        "stream": table["stream"][rows],
        "block_count": table["block_count"][rows],
    }
    columns["input_shapes"], columns["input_types"], _ = trace.inputs.of(operator_ref)
    columns |= _work(trace, table["call"][rows], operator_ref != NONE, operators, collector)
    if is_replayed.any():
        columns["replay"] = replay
        for key in ("graph", "graph_node"):
            columns[key] = np.where(is_replayed & (table[key][rows] > 0), table[key][rows], NONE)
    collector.add_kernels(ref, columns)


def _work(
    trace: TraceImport, call: Ints, has_operator: Flags, operators: Operators, collector: Collector
) -> dict[str, ColumnData]:
    """`WORK_COLUMNS`, for the kernels of these launch calls."""
    among = np.flatnonzero([one in WITH_FLOPS for one in collector.strings()])
    if not len(among) or not has_operator.any():
        return {}
    ref, name = np.full(len(call), NONE), np.zeros(len(call), np.int64)
    lane, start_ns, end_ns = (
        trace.activities[key][call[has_operator]] for key in ("lane", "start_ns", "end_ns")
    )
    ref[has_operator], name[has_operator] = operators.around(lane, start_ns, end_ns, among)
    operator = Texts(name, collector.strings())
    shapes, types, values = trace.inputs.of(ref)
    arguments = values.replaced(~operator.where(WITH_ARGUMENTS.__contains__), "")
    return dict(zip(WORK_KEYS, (operator, shapes, types, arguments, ref), strict=True))


def _replays(table: dict[str, Array], rows: Ints, purpose: Array) -> Ints:
    """For each kernel, a ref that those of one replay share, or NONE."""
    call = table["call"][rows]
    replay = np.where((call != NONE) & (purpose[call] == Activity.REPLAY), table["ref"][call], NONE)
    # A replay may have been called before the recording began. Its first kernel stands for it.
    uncalled = (call == NONE) & (table["graph"][rows] > 0) & (table["correlation"][rows] > 0)
    correlation = table["correlation"][rows[uncalled]]
    replay[uncalled] = look_up(correlation, table["ref"][rows[uncalled]], correlation)
    return replay
