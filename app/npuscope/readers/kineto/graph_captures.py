"""A trace of graph capture, whose launches run nothing: each adds a node to a graph."""

from pathlib import Path

import numpy as np

from npuscope.model.arrays import NONE, Array, Ints
from npuscope.model.progress import Progress
from npuscope.model.receipt import Receipt
from npuscope.model.timeline import Activity
from npuscope.readers.chrome.gpu_events import GpuActivity
from npuscope.readers.chrome.launches import event_at
from npuscope.readers.chrome.stream import blocks
from npuscope.readers.chrome.trace import TraceImport
from npuscope.readers.collector import Collector, Points
from npuscope.readers.kineto.kernels import add_kernels
from npuscope.readers.kineto.lost_kernels import call_times_ns
from npuscope.readers.kineto.operators import Operators
from npuscope.readers.meaning import graph_captures as words
from npuscope.readers.meaning.flows import FlowKind

_LONGEST_MARK_BYTES = 32


def captured_sizes(path: Path, progress: Progress) -> set[int]:
    """The batch sizes of its graphs, as far as they can be told without parsing it."""
    if named := words.SIZE_IN_FILE_NAME.search(path.name):
        return {int(named[1])}
    sizes, tail = set[int](), b""
    with path.open("rb") as file:
        for block in blocks(file, Receipt()):
            progress.check()
            text = tail + block
            sizes.update(map(int, words.SIZE_IN_CAPTURE_MARK.findall(text)))
            tail = text[-_LONGEST_MARK_BYTES:]
    return sizes


def add_nodes_as_kernels(
    trace: TraceImport, purpose: Array, operators: Operators, collector: Collector
) -> None:
    """The captured launches stand in for kernels, so that they get what kernels get."""
    table = trace.activities
    rows, graph = _captured_launches(table, purpose, collector)
    if not len(rows):
        return
    nodes = {key: column[rows] for key, column in table.items()}
    nodes["activity"][:], nodes["call"] = GpuActivity.KERNEL, np.arange(len(rows))
    trace.activities = nodes
    add_kernels(trace, purpose[rows], operators, collector)
    refs, columns = collector.kernels.pop()
    collector.add_kernels(refs, {**columns, "graph": graph})
    collector.add_flows(FlowKind.GPU_LAUNCH, Points(refs), Points(refs))


def _captured_launches(
    table: dict[str, Array], purpose: Array, collector: Collector
) -> tuple[Ints, Ints]:
    """Their rows, and the number of the graph of each. A capture that never ends has none."""
    start_ns = table["start_ns"]
    rows = np.flatnonzero(purpose == Activity.LAUNCH)
    # A runtime call and the driver call inside it are one launch.
    outer = event_at(table, rows, table["thread"][rows], start_ns[rows] - 1)
    rows = rows[(outer == NONE) | (table["end_ns"][outer] < table["end_ns"][rows])]
    begins_ns = call_times_ns(table, words.BEGINS_CAPTURE, collector)
    ends_ns = call_times_ns(table, words.ENDS_CAPTURE, collector)
    if not len(begins_ns):
        return rows[:0], rows[:0]
    graph = np.searchsorted(begins_ns, start_ns[rows], "right")
    end = np.searchsorted(ends_ns, start_ns[rows])
    inside = (graph > 0) & (end < len(ends_ns))
    inside &= end == np.searchsorted(ends_ns, begins_ns[graph - 1], "right")
    return rows[inside], graph[inside]
