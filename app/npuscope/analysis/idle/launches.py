"""When the host handed kernels over: `analysis.chain`, for many kernels at once."""

from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.timeline import TRACK_SHIFT, FlowKind
from npuscope.store.capture import Capture


@dataclass(frozen=True, slots=True)
class Calls:
    """Host slices. Where one is missing, its thread is NONE."""

    start_ns: Ints
    end_ns: Ints
    thread: Ints


@dataclass(frozen=True, slots=True)
class Launches:
    asked_ns: Ints  # the framework was done with it; without `is_timed`, its operator began
    launched_ns: Ints  # the device had it
    is_timed: Flags
    asking_thread: Ints  # NONE if nothing on the host is linked to it
    launching_thread: Ints


def thread_numbers(capture: Capture) -> Ints:
    """For each track, a number that all tracks of its host thread share."""
    numbers: dict[object, int] = {}
    keys = (track.thread or track.id for track in capture.tracks)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)


def launches_of(capture: Capture, rows: Ints) -> Launches:
    operator, launch = (
        _calls(capture, capture.kernels.numbers(key, rows)) for key in ("operator_id", "launch_id")
    )
    enqueue_ids, dequeue_ids = capture.flow_columns(FlowKind.QUEUE)[:2]
    enqueues, dequeues = (
        _calls(capture, np.append(ids, NONE)) for ids in (enqueue_ids, dequeue_ids)
    )
    has_launch = launch.thread != NONE
    around_launch = _last_begun(dequeues, launch.thread, launch.start_ns)
    around_launch[dequeues.end_ns[around_launch] < launch.start_ns] = NONE
    in_operator = _last_begun(enqueues, operator.thread, operator.end_ns - 1)
    in_operator[enqueues.start_ns[in_operator] < operator.start_ns] = NONE
    queued = np.where(has_launch, around_launch, in_operator)
    is_queued = queued != NONE

    launched_ns = np.select(
        [has_launch, is_queued], [launch.end_ns, dequeues.end_ns[queued]], operator.start_ns
    )
    asked_ns = np.where(is_queued, np.minimum(enqueues.end_ns[queued], launched_ns), launched_ns)
    asking = np.where(is_queued, enqueues.thread[queued], launch.thread)
    return Launches(
        asked_ns,
        launched_ns,
        has_launch | is_queued,
        np.where(asking != NONE, asking, operator.thread),
        np.where(is_queued, dequeues.thread[queued], launch.thread),
    )


def _calls(capture: Capture, slice_ids: Ints) -> Calls:
    known = slice_ids != NONE
    start_ns, end_ns, thread = np.full((3, len(slice_ids)), NONE)
    start_ns[known], duration_ns = capture.slice_columns(slice_ids[known])[:2]
    end_ns[known] = start_ns[known] + duration_ns
    thread[known] = thread_numbers(capture)[slice_ids[known] >> TRACK_SHIFT]
    return Calls(start_ns, end_ns, thread)


def _last_begun(calls: Calls, thread: Ints, time_ns: Ints) -> Ints:
    """For each thread and time, the last of the calls to begin there by then, or NONE."""
    found = np.full(len(thread), NONE)
    for number in np.unique(calls.thread[calls.thread != NONE]).tolist():
        own = np.flatnonzero(calls.thread == number)
        own = own[np.argsort(calls.start_ns[own], kind="stable")]
        asking = thread == number
        begun = np.searchsorted(calls.start_ns[own], time_ns[asking], "right")
        found[asking] = np.append(NONE, own)[begun]
    return found
