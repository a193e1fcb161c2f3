"""A generated capture, for trying npuscope without an NPU. It is marked synthetic."""

import json
from pathlib import Path

from npuscope.demo.communication import write_communication
from npuscope.demo.graph import COMPUTE_GRAPH, EXECUTE_GRAPH, write_demo_graphs
from npuscope.demo.kernel_details import write_kernel_details
from npuscope.demo.trace import TraceWriter
from npuscope.demo.training import Simulation
from npuscope.model import held_files
from npuscope.model.progress import Progress
from npuscope.model.translation import translatable
from npuscope.store import cache

_VERSION = 9  # raise it whenever the generated files change
_NAME = "synthetic_demo_ascend_pt"
_STAGE = translatable("Generating the demo")
_OUTPUT = Path("ASCEND_PROFILER_OUTPUT")
_TRACE, _KERNELS = _OUTPUT / "trace_view.json", _OUTPUT / "kernel_details.csv"
_BLOCKS, _RECORDS = _OUTPUT / "operator_memory.csv", _OUTPUT / "memory_record.csv"
_COMMUNICATION = _OUTPUT / "communication.json"
_INFO = Path("profiler_info_0.json")
_FILES = (_TRACE, _KERNELS, _BLOCKS, _RECORDS, _COMMUNICATION, _INFO, COMPUTE_GRAPH, EXECUTE_GRAPH)


def demo_capture(progress: Progress) -> Path:
    """The capture's folder in the cache, written on first use."""
    folder = cache.demo_folder(_VERSION) / _NAME
    if _is_whole(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with held_files.scratch_folder(folder.parent) as scratch:
            draft = scratch / _NAME
            _write(draft, progress)
            if not _is_whole(folder):
                _put_in_place(draft, folder)
    except OSError as error:
        if not _is_whole(folder):  # otherwise another window has just written the same
            raise cache.unwritable(error) from error
    return folder


def _put_in_place(draft: Path, folder: Path) -> None:
    if held_files.remove(folder):
        held_files.rename(draft, folder)
        return
    for name in _FILES:  # Windows has kept those that another window has open
        if not (folder / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            held_files.rename(draft / name, folder / name)


def _is_whole(folder: Path) -> bool:
    try:
        return all((folder / name).stat().st_size for name in _FILES)
    except OSError:
        return False


def _write(folder: Path, progress: Progress) -> None:
    (folder / _OUTPUT).mkdir(parents=True)
    progress.report(_STAGE, 0)
    events = TraceWriter()
    simulation = Simulation(events)
    executions = simulation.run()
    progress.report(_STAGE, 0.5)
    events.write(folder / _TRACE)
    write_kernel_details(folder / _KERNELS, executions)
    simulation.allocator.write_blocks(folder / _BLOCKS)
    simulation.allocator.write_records(folder / _RECORDS)
    write_communication(folder / _COMMUNICATION, executions)
    write_demo_graphs(folder)
    settings = {"_profiler_level": "Level2", "_export_type": "text"}
    info = {"config": {"experimental_config": settings}, "rank_id": 0}
    (folder / _INFO).write_text(json.dumps(info), "utf-8")
    progress.report(_STAGE, 1)
