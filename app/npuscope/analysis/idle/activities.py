"""The slices that can hold a device up: the loader, collections, compilations and so on."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.idle.causes import Cause
from npuscope.model.arrays import NONE, Ints
from npuscope.model.intervals import covered_between, union
from npuscope.model.progress import Progress
from npuscope.model.timeline import Activity, Role
from npuscope.store.capture import Capture
from npuscope.store.enclosing import thread_numbers

_CAUSES = {
    Activity.GC: Cause.GC,
    Activity.COMPILATION: Cause.COMPILATION,
    Activity.SYNCHRONISATION: Cause.SYNCHRONISATION,
    Activity.DATA_LOADING: Cause.DATA_LOADING,
    Activity.COPY: Cause.COPY,
}
_BY_ROLE = {
    Role.RUNTIME: _CAUSES,
    Role.OPERATOR: _CAUSES,
    Role.GC: _CAUSES,
    Role.PYTHON: {Activity.DATA_LOADING: Cause.DATA_LOADING},
    Role.STREAM: {Activity.COPY: Cause.COPY},
}
ANY_THREAD = NONE


@dataclass(frozen=True, slots=True)
class Holdups:
    """The slices of one cause on one host thread or one device, by start."""

    cause: Cause
    on_device: bool
    place: int  # the device, or the thread
    start_ns: Ints
    end_ns: Ints
    slice_id: Ints

    def covered_ns(self, from_ns: Ints, to_ns: Ints) -> Ints:
        busy = union(self.start_ns, self.end_ns)
        return covered_between(*busy, from_ns, to_ns)

    def open_until(self, time_ns: Ints) -> Ints:
        """The latest end among those begun by each time; the lowest integer if there is none."""
        reach_ns = np.append(np.iinfo(np.int64).min, np.maximum.accumulate(self.end_ns))
        return reach_ns[np.searchsorted(self.start_ns, time_ns, "right")]


def find_activities(capture: Capture, progress: Progress) -> list[Holdups]:
    """Times are on the device's clock."""
    threads = thread_numbers(capture.tracks)
    parts: defaultdict[tuple[Cause, bool, int], list[Ints]] = defaultdict(list)
    for track in capture.tracks:
        wanted = _BY_ROLE.get(track.role, {})
        if track.mirror or not wanted:
            continue
        progress.check()
        ids = capture.ids_doing(track, *wanted)
        start_ns, duration_ns, name_id, _ = capture.slice_columns(ids)
        start_ns -= capture.summary.skew_ns * (not track.role.on_device)
        columns = np.stack([start_ns, start_ns + duration_ns, ids])
        activity = capture.activities(track.role)[name_id]
        for one, cause in wanted.items():
            place = ANY_THREAD if cause is Cause.GC else int(threads[track.id])
            if track.role.on_device:
                place = NONE if track.device is None else track.device
            if (is_own := activity == one).any():
                parts[cause, track.role.on_device, place].append(columns[:, is_own])
    activities = []
    for key, pieces in parts.items():
        columns = np.concatenate(pieces, axis=1)
        activities.append(Holdups(*key, *columns[:, np.argsort(columns[0], kind="stable")]))
    return activities
