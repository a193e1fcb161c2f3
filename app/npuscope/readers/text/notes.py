"""What a capture lacks, and how to record it."""

from npuscope.model.columns import ColumnGroup, Texts
from npuscope.model.kernels import COMPUTE
from npuscope.model.receipt import Receipt, Source
from npuscope.model.timeline import Role
from npuscope.readers.chrome.arguments import SHAPES, STACKS
from npuscope.readers.chrome.trace import TraceImport
from npuscope.readers.collector import Collector
from npuscope.readers.sheets.kernels import KernelSheet


def note_kernel_table(sheet: KernelSheet, collector: Collector) -> None:
    kinds, types = sheet.columns["kind"], sheet.columns.get("type")
    if not isinstance(kinds, Texts) or not isinstance(types, Texts):
        return  # a column that was left out says nothing of the recording
    computes = kinds.where(COMPUTE.__eq__)
    if not computes.any():
        return
    has_pmu = any(column.group is ColumnGroup.PMU for column in sheet.extra_columns)
    note_level(collector.receipt, bool(types.where(bool)[computes].any()), has_pmu)


def note_level(receipt: Receipt, has_op_types: bool, has_pmu: bool) -> None:
    """For a capture with compute kernels, in text or in a database."""
    if not has_op_types:
        receipt.note(
            "Kernels have no op type, as at Level0. For types and shapes, record with "
            "profiler_level=Level1 or higher (msprof: --task-time=l1)."
        )
    elif not has_pmu:
        receipt.note(
            "Kernels have no PMU values of their own. Record with aic_metrics set "
            "(msprof: --aic-metrics, with --aic-mode=task-based)."
        )


def note_framework(trace: TraceImport, source: Source, collector: Collector, ascend: bool) -> None:
    """Of PyTorch's options, so only where it recorded operators."""
    if trace.recorded is None:
        return
    note = collector.receipt.note
    has_python_calls = any(lane.role is Role.PYTHON for lane in collector.lanes.values())
    if STACKS not in trace.recorded and not has_python_calls:
        note("Operators have no call stacks. Record with with_stack=True.")
    if SHAPES not in trace.recorded:
        note("Operators have no input shapes. Record with record_shapes=True.")
    if not trace.memory and not any("memory" in path.name for path in source.side_files):
        where = ", and open the folder that also holds memory_record.csv" if ascend else ""
        note(f"There are no memory records. Record with profile_memory=True{where}.")
    if not collector.steps:
        note("No steps are marked. Record with a schedule, and call the profiler's step().")


def note_no_kernels(collector: Collector, kineto: bool) -> None:
    collector.receipt.note(
        "There are no GPU kernels. Record with ProfilerActivity.CUDA among the activities."
        if kineto
        else "This is a plain Chrome trace with no kernels, so the kernel table and the launch "
        "graph are empty. For those, record with PyTorch's profiler or msprof."
    )
