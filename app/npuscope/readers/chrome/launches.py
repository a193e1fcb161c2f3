"""Links Kineto's device events to the runtime calls that launched them."""

from collections.abc import Collection

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints, look_up
from npuscope.readers.chrome.gpu_events import GpuActivity


def correlate(table: dict[str, Array]) -> Ints:
    """For each device event, the row of the call with its `correlation`; else NONE."""
    known, is_call = table["correlation"] > 0, table["activity"] == GpuActivity.CALL
    calls = np.flatnonzero(known & is_call)
    call = look_up(table["correlation"][calls], calls, table["correlation"])
    return np.where(known & ~is_call, call, NONE)


def link_by_flows(
    table: dict[str, Array], points: dict[str, Array], source: Ints, target: Ints
) -> Flags:
    """Which hops are launches. They fill `call` where `correlation` has not.

    Correlation comes first, because several events may start in the same whole µs.
    """
    is_call = table["activity"] == GpuActivity.CALL
    calls = np.flatnonzero(is_call)
    tasks = np.flatnonzero(~is_call & (table["activity"] != GpuActivity.ANNOTATION))
    call = event_at(table, calls, points["lane"][source], points["time_ns"][source])
    task = event_at(table, tasks, points["lane"][target], points["time_ns"][target])
    launches: Flags = (call != NONE) & (task != NONE)
    missing = np.flatnonzero(launches)
    missing = missing[table["call"][task[missing]] == NONE]
    table["call"][task[missing]] = call[missing]
    return launches


def follow_to_streams(table: dict[str, Array], lane: Array, filled: Collection[int]) -> Array:
    """A flow's point on a thread that held only device tasks moves to their lane."""
    tasks = np.flatnonzero(np.isin(table["activity"], (GpuActivity.KERNEL, GpuActivity.COPY)))
    threads, first = np.unique(table["thread"][tasks], return_index=True)
    empty = ~np.isin(threads, list(filled))
    moved = look_up(threads[empty], table["lane"][tasks[first[empty]]], lane)
    return np.where(moved == NONE, lane, moved).astype(lane.dtype)


def event_at(table: dict[str, Array], rows: Ints, thread: Array, time_ns: Ints) -> Ints:
    """Of these rows, the last to start on each thread by each time, if it holds it; or NONE."""
    if not len(rows):
        return np.full(len(thread), NONE)
    # Ranks in place of times let (thread, start) fit one sortable integer.
    starts_ns, scale = np.sort(table["start_ns"][rows]), np.int64(len(rows) + 1)
    ranks = np.searchsorted(starts_ns, table["start_ns"][rows], "right")
    keys = table["thread"][rows] * scale + ranks
    order = np.lexsort((table["end_ns"][rows], keys))
    wanted = thread * scale + np.searchsorted(starts_ns, time_ns, "right")
    found = rows[order[np.searchsorted(keys[order], wanted, "right") - 1]]
    holds = (table["start_ns"][found] <= time_ns) & (time_ns <= table["end_ns"][found])
    return np.where(holds & (table["thread"][found] == thread), found, NONE)
