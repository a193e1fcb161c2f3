"""Reads the traces of a run, then joins its kernel table to them."""

from pathlib import Path

from npuscope.model.errors import InputError
from npuscope.model.receipt import Source
from npuscope.readers import kineto
from npuscope.readers.chrome.ascend import AscendLanes, is_ascend
from npuscope.readers.chrome.lookup import TraceLookup
from npuscope.readers.chrome.trace import TraceImport
from npuscope.readers.collector import Collector, Kept, Lookup
from npuscope.readers.job import renumber, replica_in
from npuscope.readers.meaning.steps import find_steps
from npuscope.readers.sheets.kernel_header import is_kernel_table
from npuscope.readers.sheets.kernels import read_kernel_table
from npuscope.readers.text import notes
from npuscope.readers.text.device_slices import DeviceSlices, add_trace_kernels
from npuscope.readers.text.exported_kernels import add_exported_kernels
from npuscope.readers.text.sheet_kernels import add_as_slices, join_to_trace, take_inference_steps
from npuscope.workers import Pool


def read(source: Source, collector: Collector, pool: Pool) -> None:
    tables = [path for path in source.files if is_kernel_table(path)]
    traces = [path for path in source.files if path not in tables]
    share = _size_bytes(traces) / max(_size_bytes(traces + tables), 1)

    trace = TraceImport(collector, source.labels)
    trace.read(traces, pool, share)
    is_kineto = kineto.is_kineto(trace) and not trace.processes.declared
    if is_kineto:
        kineto.interpret(trace, collector, source.is_graph_capture)
        if source.labels:  # a merged trace has the header of its first rank
            collector.identity.rank = source.rank
        elif replica_in(source.path.name):
            renumber(source.rank, collector.identity)
    else:
        _describe_lanes(trace, collector)
    find_steps(collector)
    if trace.processes.declared:
        add_exported_kernels(trace.processes.exported_kernels, collector)
        collector.receipt.note(
            "This is an exported range. For PMU values, allocations and the vendor's figures, "
            "open the original capture"
        )
    elif not is_kineto and not source.is_graph_capture:
        _add_ascend_kernels(tables, trace, collector, pool, share)
    elif tables:
        collector.receipt.warn("The kernel table was left out: the trace is not from an NPU")
    notes.note_framework(trace, source, collector, ascend=not is_kineto)
    if not collector.kernels and (is_kineto or not is_ascend(trace.processes)):
        notes.note_no_kernels(collector, is_kineto)


def _add_ascend_kernels(
    tables: list[Path], trace: TraceImport, collector: Collector, pool: Pool, share: float
) -> None:
    slices = DeviceSlices.of(collector, trace.models)
    sheet = None
    try:
        if tables:
            sheet = read_kernel_table(
                tables,
                pool,
                collector.receipt,
                lambda fraction: collector.report(share + (1 - share) * fraction),
            )
    except InputError as error:
        if not collector.eras:
            raise
        collector.receipt.warn(f"The kernel table was left out: {error}")

    if sheet is None or not len(sheet.columns["name"]):
        add_trace_kernels(slices, collector)
        return
    notes.note_kernel_table(sheet, collector)
    if not collector.steps:
        take_inference_steps(sheet)
    if len(slices.records):
        join_to_trace(sheet, slices, collector)
    else:
        add_as_slices(sheet, collector, trace.event_count)
        collector.receipt.note(
            "The timeline shows only the rows of the kernel table. For operators and "
            "launches, open the folder that also holds trace_view.json or the profile database"
        )


def open_lookup(source: Source, folder: Path, kept: Kept) -> Lookup:
    return TraceLookup(source.files, kept)


def _describe_lanes(trace: TraceImport, collector: Collector) -> None:
    ascend = None
    if is_ascend(trace.processes):
        ascend = AscendLanes(trace.processes, collector.identity.device)
        if collector.identity.device is None:
            collector.identity.device = ascend.only_device
    for lane_id, key in trace.lane_keys.items():
        lane = trace.processes.declared_lane(key) or (ascend.lane(key) if ascend else None)
        collector.lanes[lane_id] = lane or trace.processes.generic_lane(key)


def _size_bytes(paths: list[Path]) -> int:
    return sum(path.stat().st_size for path in paths)
