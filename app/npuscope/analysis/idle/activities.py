"""The slices that can hold a device up: collections, compilations, copies and synchronisations."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.idle.causes import Cause
from npuscope.analysis.idle.launches import thread_numbers
from npuscope.model.arrays import NONE, Ints
from npuscope.model.intervals import covered_before, union
from npuscope.model.progress import Progress
from npuscope.model.timeline import Role, Track, first_slice_id
from npuscope.store.capture import Capture

_NAMES = {
    Role.RUNTIME: {
        # Not aclopCompileAndExecute, which is every launch of a compiled operator.
        Cause.COMPILATION: "opCompile(?!And)|BinaryLoad|ModuleLoad|LibraryLoad|nvrtc",
        Cause.SYNCHRONISATION: "Synchronize",
        Cause.COPY: "Memcpy|MemCopy",
    },
    Role.OPERATOR: {
        Cause.GC: "^Python GC",
        Cause.COMPILATION: r"\(dynamo_timed\)|^Lazy Function Loading|^Runtime Triggered Module",
    },
    Role.STREAM: {Cause.COPY: "^MEMCPY|^Memcpy [DHP]to[DHP]|^Memset"},
}
ANY_THREAD = NONE


@dataclass(frozen=True, slots=True)
class Activity:
    """The slices of one cause on one host thread or one device, by start."""

    cause: Cause
    on_device: bool
    place: int  # the device, or the thread
    start_ns: Ints
    end_ns: Ints
    slice_id: Ints

    def covered_ns(self, from_ns: Ints, to_ns: Ints) -> Ints:
        busy = union(self.start_ns, self.end_ns)
        return covered_before(*busy, to_ns) - covered_before(*busy, from_ns)

    def open_until(self, time_ns: Ints) -> Ints:
        """The latest end among those begun by each time; the lowest integer if there is none."""
        reach_ns = np.append(np.iinfo(np.int64).min, np.maximum.accumulate(self.end_ns))
        return reach_ns[np.searchsorted(self.start_ns, time_ns, "right")]


def find_activities(capture: Capture, progress: Progress) -> list[Activity]:
    threads = thread_numbers(capture)
    parts: defaultdict[tuple[Cause, bool, int], list[Ints]] = defaultdict(list)
    for track in capture.tracks:
        if track.mirror or not (track.role in _NAMES or track.role is Role.GC):
            continue
        for depth in range(track.rows):
            progress.check()
            start_ns, duration_ns, name_id, _ = capture.row_columns(track.id, depth)
            for cause, at in _positions(capture, track, name_id).items():
                place = ANY_THREAD if cause is Cause.GC else int(threads[track.id])
                if track.role.on_device:
                    place = NONE if track.device is None else track.device
                ids = at + first_slice_id(track.id, depth)
                columns = np.stack([start_ns[at], start_ns[at] + duration_ns[at], ids])
                parts[cause, track.role.on_device, place].append(columns)
    activities = []
    for key, pieces in parts.items():
        columns = np.concatenate(pieces, axis=1)
        activities.append(Activity(*key, *columns[:, np.argsort(columns[0], kind="stable")]))
    return activities


def _positions(capture: Capture, track: Track, name_id: Ints) -> dict[Cause, Ints]:
    if track.role is Role.GC:
        return {Cause.GC: np.arange(len(name_id))}
    used = np.flatnonzero(np.bincount(name_id))
    names, found = capture.strings(used.tolist()), {}
    for cause, pattern in _NAMES[track.role].items():
        search = re.compile(pattern).search
        if wanted := [one for one, name in zip(used, names, strict=True) if search(name)]:
            found[cause] = np.flatnonzero(np.isin(name_id, wanted))
    return found
