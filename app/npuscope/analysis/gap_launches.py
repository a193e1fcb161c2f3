"""The launch chains of many kernels at once, as columns. `chain.py` follows one."""

from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Ints
from npuscope.model.progress import Progress
from npuscope.model.timeline import POSITION_BITS, FlowKind, split_slice_id
from npuscope.store.capture import Capture


@dataclass(frozen=True, slots=True)
class Calls:
    """One hop of each chain. Where it was not recorded, id and thread are NONE."""

    id: Ints
    thread: Ints
    start_ns: Ints
    end_ns: Ints


@dataclass(frozen=True, slots=True)
class Launches:
    operator: Calls
    enqueue: Calls
    dequeue: Calls
    launch: Calls


def thread_codes(capture: Capture) -> list[int]:
    """For each track, the id of the first track of its host thread."""
    first: dict[str | int, int] = {}
    return [first.setdefault(track.thread or track.id, track.id) for track in capture.tracks]


def launches_of(capture: Capture, rows: Ints, progress: Progress) -> Launches:
    def calls(ids: Ints) -> Calls:
        progress.check()
        return _calls(capture, ids)

    operator = calls(capture.kernels.numbers("operator_id", rows))
    launch = calls(capture.kernels.numbers("launch_id", rows))
    enqueue_id, dequeue_id = np.full((2, len(rows)), NONE)
    if FlowKind.QUEUE in capture.summary.flows_by_kind:
        sources, targets, source_ns, target_ns = capture.flow_columns(FlowKind.QUEUE)
        progress.check()
        flow = _latest(_threads(capture, targets), target_ns, launch.thread, launch.start_ns)
        # Without CANN's calls, the task is known only if the operator enqueued just one.
        threads = _threads(capture, sources)
        asking = np.where(launch.id == NONE, operator.thread, NONE)
        last = _latest(threads, source_ns, asking, operator.end_ns - 1)
        earlier = _latest(threads, source_ns, asking, source_ns[last] - 1)
        is_alone = (earlier == NONE) | (source_ns[earlier] < operator.start_ns)
        flow = np.where(
            (last != NONE) & (source_ns[last] >= operator.start_ns) & is_alone, last, flow
        )
        dequeue = calls(np.where(flow != NONE, targets[flow], NONE))
        is_queued = (flow != NONE) & ((launch.id == NONE) | (launch.end_ns <= dequeue.end_ns))
        enqueue_id = np.where(is_queued, sources[flow], NONE)
        dequeue_id = np.where(is_queued, dequeue.id, NONE)
    return Launches(operator, calls(enqueue_id), calls(dequeue_id), launch)


def _calls(capture: Capture, ids: Ints) -> Calls:
    known = np.flatnonzero(ids != NONE)
    start_ns, duration_ns = np.zeros((2, len(ids)), np.int64)
    thread = np.full(len(ids), NONE)
    start_ns[known], duration_ns[known] = capture.slice_columns(ids[known])[:2]
    thread[known] = _threads(capture, ids[known])
    return Calls(ids, thread, start_ns, start_ns + duration_ns)


def _threads(capture: Capture, ids: Ints) -> Ints:
    rows, inverse = np.unique(ids >> POSITION_BITS, return_inverse=True)
    codes = thread_codes(capture)
    by_row = [codes[split_slice_id(row << POSITION_BITS)[0]] for row in rows.tolist()]
    return np.array(by_row, np.int64)[inverse]


def _latest(thread: Ints, time_ns: Ints, asked_thread: Ints, asked_ns: Ints) -> Ints:
    """The index of the last event on each asked thread up to each asked time, or NONE."""
    found = np.full(len(asked_ns), NONE)
    for code in np.flatnonzero(np.bincount(thread)).tolist():
        if len(asked := np.flatnonzero(asked_thread == code)):
            own = np.flatnonzero(thread == code)
            own = own[np.argsort(time_ns[own], kind="stable")]
            at = np.searchsorted(time_ns[own], asked_ns[asked], "right")
            found[asked] = np.append(NONE, own)[at]
    return found
