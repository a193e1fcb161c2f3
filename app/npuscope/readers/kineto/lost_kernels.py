"""Warns of launches whose kernels the profiler did not record."""

import re

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints
from npuscope.model.timeline import Activity
from npuscope.readers.chrome.gpu_events import GpuActivity
from npuscope.readers.chrome.launches import event_at
from npuscope.readers.collector import Collector
from npuscope.readers.meaning.graph_captures import BEGINS_CAPTURE, ENDS_CAPTURE
from npuscope.readers.meaning.steps import marked_spans_ns

_WAITS_FOR_DEVICE = re.compile(r"(Device|Ctx)Synchronize")


def warn_of_lost_kernels(table: dict[str, Array], purpose: Array, collector: Collector) -> None:
    """`table` is `TraceImport.activities`, and `purpose` the `Activity` of each of its calls."""
    is_task = np.isin(table["activity"], (GpuActivity.KERNEL, GpuActivity.COPY))
    tasks = np.flatnonzero(is_task & (table["call"] != NONE))
    if not len(tasks):
        return
    answered = np.unique(table["call"][tasks])
    launches = (purpose == Activity.LAUNCH) | _replays_with_work(table, purpose, tasks, collector)
    correlation, start_ns = table["correlation"], table["start_ns"]
    rows = np.flatnonzero(
        launches & (correlation > 0) & ~np.isin(correlation, correlation[is_task])
    )
    if not len(rows := np.setdiff1d(rows, answered)):
        return
    # A runtime call and the driver call inside it are one launch.
    rows = rows[event_at(table, answered, table["thread"][rows], start_ns[rows] + 1) == NONE]
    outer = event_at(table, rows, table["thread"][answered], start_ns[answered] + 1)
    rows = np.setdiff1d(rows, outer)
    outer = event_at(table, rows, table["thread"][rows], start_ns[rows] - 1)
    rows = rows[(outer == NONE) | (table["end_ns"][outer] < table["end_ns"][rows])]

    due_ns = _pending_from_ns(table, tasks, int(start_ns[launches].max()))
    if len(np.unique(table["device"][tasks])) == 1:
        due_ns = int(call_times_ns(table, _WAITS_FOR_DEVICE, collector).max(initial=due_ns))
    lost = (start_ns[rows] < due_ns) & ~_in_capture(table, start_ns[rows], collector)
    if lost.any():
        collector.receipt.warn(
            "The kernels of some launches were not recorded, so their time counts as idle, and a "
            "step that lost all of them is not listed. "
            "Record again with a warm-up step (schedule(warmup=1)) and fewer active steps",
            int(lost.sum()),
        )


def _replays_with_work(
    table: dict[str, Array], purpose: Array, tasks: Ints, collector: Collector
) -> Flags:
    """A piece of a model may be an empty graph, but not all replays of a capture or a step are."""
    is_replay: Flags = purpose == Activity.REPLAY
    calls = table["call"][tasks]
    answered, sizes = np.unique(calls[is_replay[calls]], return_counts=True)
    silent = np.setdiff1d(np.flatnonzero(is_replay), answered)
    # An empty graph would be replayed as often as the only other one.
    if not len(answered) or (len(set(sizes)) == 1 and 2 * len(silent) <= len(answered)):
        return is_replay
    has_work = np.zeros(len(purpose), np.bool_)
    has_work[answered] = True
    answered_ns, silent_ns = table["start_ns"][answered], table["start_ns"][silent]
    for start_ns, end_ns in marked_spans_ns(collector) if len(silent) else ():
        if not ((start_ns <= answered_ns) & (answered_ns <= end_ns)).any():
            has_work[silent[(start_ns <= silent_ns) & (silent_ns <= end_ns)]] = True
    return has_work


def _pending_from_ns(table: dict[str, Array], tasks: Ints, last_launch_ns: int) -> int:
    """Later launches may still have been queued, on a stream that was busy to the end."""
    tasks = tasks[np.argsort(-table["end_ns"][tasks], kind="stable")]
    last = tasks[np.unique(table["lane"][tasks], return_index=True)[1]]
    busy = last[table["end_ns"][last] >= min(last_launch_ns, table["end_ns"][tasks[0]])]
    return int(table["start_ns"][table["call"][busy]].min())


def _in_capture(table: dict[str, Array], time_ns: Ints, collector: Collector) -> Flags:
    """While a graph is captured, a launch only adds a node. Any thread may take part."""
    begins_ns = call_times_ns(table, BEGINS_CAPTURE, collector)
    ends_ns = call_times_ns(table, ENDS_CAPTURE, collector)
    begun_by_end = np.searchsorted(begins_ns, ends_ns, "right")
    open_at_start = (np.arange(1, len(ends_ns) + 1) - begun_by_end).max(initial=0)
    begun = open_at_start + np.searchsorted(begins_ns, time_ns, "right")
    is_open: Flags = begun > np.searchsorted(ends_ns, time_ns)
    return is_open


def call_times_ns(table: dict[str, Array], name: re.Pattern[str], collector: Collector) -> Ints:
    calls, strings = np.flatnonzero(table["activity"] == GpuActivity.CALL), collector.strings()
    ids = [one for one in np.unique(table["name"][calls]).tolist() if name.search(strings[one])]
    return np.sort(table["start_ns"][calls[np.isin(table["name"][calls], ids)]])
