"""What each host thread and device stream is for, judged by what runs on it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from npuscope.model.arrays import NONE, Flags
from npuscope.model.kernels import COMMUNICATION_ROLES, COMPUTE_ROLES, KernelRole
from npuscope.model.timeline import TRACK_SHIFT, Activity, Purpose, Role, Track
from npuscope.store.build.kernel_rows import KernelRows
from npuscope.store.slices import StoredSlices

_OUTER_ROWS = 4  # deeper ones say no more of a thread
_OF_THREADS = {
    Activity.AUTOGRAD: Purpose.AUTOGRAD,
    Activity.BACKWARD: Purpose.AUTOGRAD,
    Activity.QUEUE: Purpose.TASK_QUEUE,
    Activity.DATA_LOADING: Purpose.DATA_LOADER,
}
_OF_STREAMS = {
    Purpose.COMPUTE: COMPUTE_ROLES,
    Purpose.COMMUNICATION: COMMUNICATION_ROLES,
    Purpose.COPIES: (KernelRole.COPY,),
}


def with_purposes(slices: StoredSlices, kernels: KernelRows) -> list[Track]:
    """A stream goes by the kernels that take most of its time."""
    threads, purposes = _thread_purposes(slices), list(_OF_STREAMS)
    chosen = (kernels.has_role(*roles) for roles in _OF_STREAMS.values())
    times_ns = np.column_stack([_time_by_track(kernels, one, slices.tracks) for one in chosen])
    tracks = []
    for track, own_ns in zip(slices.tracks, times_ns.tolist(), strict=True):
        purpose = threads.get(track.thread or "")
        if track.role is Role.STREAM and max(own_ns) > 0:
            purpose = purposes[own_ns.index(max(own_ns))]
        tracks.append(replace(track, purpose=purpose, kernel_ns=sum(own_ns)))
    return tracks


def _time_by_track(kernels: KernelRows, chosen: Flags, tracks: Sequence[Track]) -> list[int]:
    slice_id, duration_ns = kernels.numbers("slice_id"), kernels.numbers("duration_ns")
    rows = np.flatnonzero(chosen & (slice_id != NONE) & (duration_ns > 0))
    sums_ns = np.bincount(slice_id[rows] >> TRACK_SHIFT, duration_ns[rows], len(tracks))
    return [int(one_ns) for one_ns in sums_ns.clip(max=2**60)]


def _thread_purposes(slices: StoredSlices) -> dict[str, Purpose]:
    """Main marks the steps, or else runs the most operators. Others go by their top slices."""
    top: dict[str, Counter[int]] = defaultdict(Counter)
    outer: dict[str, Counter[int]] = defaultdict(Counter)
    for track in slices.tracks:
        if track.role is Role.OPERATOR and track.thread:
            for depth in range(min(track.rows, _OUTER_ROWS)):
                activity = slices.activities(track.role)[slices.row_columns(track.id, depth)[2]]
                counts = Counter(dict(enumerate(np.bincount(activity).tolist())))
                outer[track.thread] += counts
                if depth == 0:
                    top[track.thread] += counts
    found = {}
    for thread, counts in top.items():
        usual = Activity(counts.most_common(1)[0][0])
        # A thread that runs operators only fills the queue.
        fills_queue = usual is Activity.QUEUE and outer[thread][Activity.FRAMEWORK] > 0
        if outer[thread][Activity.STEP]:
            found[thread] = Purpose.MAIN
        elif usual in _OF_THREADS and not fills_queue:
            found[thread] = _OF_THREADS[usual]
    operators = {one: outer[one][Activity.FRAMEWORK] for one in top if one not in found}
    if Purpose.MAIN not in found.values() and any(operators.values()):
        found[max(operators, key=operators.__getitem__)] = Purpose.MAIN
    return found
