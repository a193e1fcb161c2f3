"""When the host handed kernels over."""

from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.store.capture import Capture


@dataclass(frozen=True, slots=True)
class Launches:
    """Times are on the device's clock."""

    asked_ns: Ints  # the framework was done with it; without `is_timed`, its operator began
    launched_ns: Ints  # the device had it
    is_timed: Flags
    asking_thread: Ints  # NONE if nothing on the host is linked to it
    launching_thread: Ints


def launches_of(capture: Capture, rows: Ints) -> Launches:
    operator, enqueue, dequeue, launch = (
        capture.host_slices(capture.kernels.numbers(f"{part}_id", rows))
        for part in ("operator", "enqueue", "dequeue", "launch")
    )
    has_launch, is_queued = launch.id != NONE, enqueue.id != NONE
    launched_ns = np.select(
        [has_launch, is_queued], [launch.end_ns, dequeue.end_ns], operator.start_ns
    )
    asked_ns = np.where(is_queued, np.minimum(enqueue.end_ns, launched_ns), launched_ns)
    asking = np.where(is_queued, enqueue.thread, launch.thread)
    return Launches(
        asked_ns - capture.summary.skew_ns,
        launched_ns - capture.summary.skew_ns,
        has_launch | is_queued,
        np.where(asking != NONE, asking, operator.thread),
        np.where(is_queued, dequeue.thread, launch.thread),
    )
