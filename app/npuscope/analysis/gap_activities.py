"""What may hold a kernel up: collections, compilations, copies and synchronisations."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

from npuscope.analysis.gap_causes import Cause
from npuscope.analysis.gap_launches import thread_codes
from npuscope.model.arrays import NONE, Ints
from npuscope.model.intervals import covered_before, union
from npuscope.model.progress import Progress
from npuscope.model.timeline import Role, Track, first_slice_id
from npuscope.store.capture import Capture

# Compiled code, and aclopCompileAndExecute, run on every call and need not compile anything.
_COMPILES = re.compile(
    r"compile(?!d|r|AndExecute|_?opt)|(Binary|Module|Library)_?Load|Function Loading", re.IGNORECASE
)
_COPIES = re.compile("memcpy", re.IGNORECASE)
_SYNCHRONISES = re.compile("synchronize", re.IGNORECASE)
_READS_A_VALUE = "aten::_local_scalar_dense"


@dataclass(frozen=True, slots=True)
class Activity:
    """Slices of one cause in one place, by start."""

    cause: Cause
    thread: int | None  # None if it holds up every thread, or is on a device
    device: int | None  # None on the host; NONE if the device has no number
    id: Ints
    start_ns: Ints
    end_ns: Ints

    def covered_ns(self, from_ns: Ints, to_ns: Ints) -> Ints:
        spans = union(self.start_ns, self.end_ns)
        return covered_before(*spans, to_ns) - covered_before(*spans, from_ns)

    def begun_before(self, time_ns: Ints) -> Ints:
        """Of the slices that start before each time, the one that ends last, or NONE."""
        is_furthest = self.end_ns == np.maximum.accumulate(self.end_ns)
        furthest = np.maximum.accumulate(np.arange(len(self.id)) * is_furthest)
        return np.append(NONE, furthest)[np.searchsorted(self.start_ns, time_ns)]


def activities(capture: Capture, progress: Progress) -> list[Activity]:
    has_calls = any(track.role is Role.RUNTIME for track in capture.tracks)
    threads = thread_codes(capture)

    @cache
    def cause_of(role: Role, name_id: int) -> Cause | None:
        return _cause(role, capture.strings([name_id])[0], has_calls)

    parts: defaultdict[tuple[Cause, int | None, int | None], list[Ints]] = defaultdict(list)
    for track in capture.tracks:
        if track.role not in (Role.GC, Role.RUNTIME, Role.OPERATOR, Role.STREAM):
            continue
        for depth in range(track.rows):
            progress.check()
            start_ns, duration_ns, name_id, _ = capture.row_columns(track.id, depth)
            names: defaultdict[Cause, list[int]] = defaultdict(list)
            for one in np.flatnonzero(np.bincount(name_id)).tolist():
                if cause := cause_of(track.role, one):
                    names[cause].append(one)
            for cause, ids in names.items():
                at = np.flatnonzero(np.isin(name_id, ids))
                end_ns = start_ns[at] + duration_ns[at]
                parts[cause, *_place(cause, track, threads[track.id])].append(
                    np.stack([at + first_slice_id(track.id, depth), start_ns[at], end_ns])
                )
    joined = {key: np.concatenate(found, axis=1) for key, found in parts.items()}
    return [
        Activity(*key, *columns[:, np.argsort(columns[1], kind="stable")])
        for key, columns in joined.items()
    ]


def _place(cause: Cause, track: Track, thread: int) -> tuple[int | None, int | None]:
    if track.role.on_device:
        return None, NONE if track.device is None else track.device
    return None if cause in (Cause.GC, Cause.COMPILATION) else thread, None


def _cause(role: Role, name: str, has_calls: bool) -> Cause | None:
    if role is Role.GC:
        return Cause.GC
    if _COPIES.search(name):
        return Cause.COPY
    if role is Role.STREAM:
        return None
    if _COMPILES.search(name):
        return Cause.COMPILATION
    if role is Role.RUNTIME:
        return Cause.SYNCHRONISATION if _SYNCHRONISES.search(name) else None
    return Cause.SYNCHRONISATION if name == _READS_A_VALUE and not has_calls else None
