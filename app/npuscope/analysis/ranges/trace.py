"""Writes a range of a capture as a Chrome trace. See docs/timeline.md."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import numpy as np

from npuscope.analysis.ranges.json_lines import digits, lines
from npuscope.analysis.ranges.rows import chosen_tracks, row_slices
from npuscope.model.arrays import NONE, Flags, Ints, look_up, no_ints, positions_in
from npuscope.model.columns import ColumnGroup, Unit
from npuscope.model.errors import InputError
from npuscope.model.files import FileKind, OutputFile
from npuscope.model.kernels import STORED_COLUMNS
from npuscope.model.progress import Progress
from npuscope.model.timeline import (
    ARGUMENTS,
    CALL_STACK,
    POSITION_BITS,
    TRACK_SHIFT,
    Role,
    Track,
    Window,
)
from npuscope.model.trace_marks import KERNELS_MARK, SYNTHETIC_MARK, TRACK_MARK
from npuscope.store.build.anchors import enclosing
from npuscope.store.build.rows import time_order
from npuscope.store.profile_files import is_profilers
from npuscope.store.timeline_data import TimelineData

MAX_SLICES_WITH_ARGUMENTS = 2000
"""Each slice's arguments are fetched from the source, which takes some ms."""
_OPENING = b'{"displayTimeUnit":"ns","traceEvents":[\n'
_BATCH = 8192
_KERNEL_BATCH = 500
_DECLARED = ("groups", "name", "role", "device", "thread", "mirror", "unit", "meaning")


@dataclass(slots=True)
class TraceContents:
    slices: int = 0
    samples: int = 0
    flows: int = 0
    cut_flows: int = 0  # not written: one end is outside
    moved_flow_ends: int = 0  # read back on another slice that is open at that time
    has_arguments: bool = True
    source_problem: str = ""  # why arguments could not be read


def write_range(
    capture: TimelineData,
    start_ns: int,
    end_ns: int,
    track_ids: Collection[int] | None,
    output: OutputFile,
    progress: Progress,
) -> TraceContents:
    """Slices are written whole, with their own times."""
    kind = FileKind("a trace", (".json",), is_profilers=_is_profilers)
    with output.drafted(kind) as draft, draft.open("wb") as file:
        return _Writer(capture, file, progress).write(start_ns, end_ns, track_ids)


def _is_profilers(path: Path) -> bool:
    return is_profilers(path, lambda head: head.startswith(_OPENING))


class _Writer:
    def __init__(self, capture: TimelineData, file: BinaryIO, progress: Progress) -> None:
        self._capture, self._file, self._progress = capture, file, progress
        self._written = TraceContents()
        self._pids: dict[tuple[str, ...], int] = {}
        self._pid_of = np.zeros(len(capture.tracks), np.int64)
        self._percent = 0
        self._events = 1  # the first has no comma before it

    def write(self, start_ns: int, end_ns: int, track_ids: Collection[int] | None) -> TraceContents:
        capture, written = self._capture, self._written
        # Opening the file computes the overlap lanes again, from its kernels.
        tracks = [one for one in chosen_tracks(capture, track_ids) if not one.is_computed]
        self._put(_OPENING)
        mark = SYNTHETIC_MARK if capture.identity.synthetic else "npuscope_range"
        self._put(_json({"ph": "M", "name": mark, "pid": 1, "tid": 0, "args": {}}))
        ids: dict[int, Ints] = {}
        for track in tracks:
            self._declare(track)
            if track.role is not Role.COUNTER:
                rows = []
                for depth in range(track.rows):
                    self._progress.check()
                    rows.append(row_slices(capture, track.id, depth, start_ns, end_ns).slice_id)
                ids[track.id] = np.concatenate(rows)
        total = sum(map(len, ids.values()))
        written.has_arguments = total <= MAX_SLICES_WITH_ARGUMENTS
        places = [no_ints()]
        for track in tracks:
            if track.role is Role.COUNTER:
                self._write_samples(track, Window(start_ns, end_ns))
                continue
            places.append(self._events + np.arange(len(ids[track.id])))
            for part in self._batches(len(ids[track.id]), 16 if written.has_arguments else _BATCH):
                self._write_slices(track, ids[track.id][part])
                self._report(0.7 * written.slices / total)
        self._write_kernels(np.concatenate([no_ints(), *ids.values()]), np.concatenate(places))
        kinds = capture.summary.flows_by_kind
        for number, kind in enumerate(kinds):
            self._report(0.7 + 0.3 * number / len(kinds))
            self._write_flows(kind, ids)
        self._put(b"\n]}\n")
        self._progress.check()
        return written

    def _put(self, text: bytes) -> None:
        self._events += text.count(b",\n")
        self._file.write(text)

    def _write_kernels(self, ids: Ints, places: Ints) -> None:
        kernels = self._capture.kernels
        place = look_up(ids, places, kernels.numbers("slice_id"))
        rows = np.flatnonzero(place != NONE)
        columns = [
            column
            for key, column in STORED_COLUMNS.items()
            if column.group is not ColumnGroup.LINKS and key not in kernels.empty_keys
        ]
        data = {one.key: kernels.column(one.key, rows) for one in columns}
        for part in self._batches(len(rows), _KERNEL_BATCH):
            some = np.arange(*part.indices(len(rows)))
            batch: dict[str, Any] = {"events": place[rows[part]].tolist(), "integers": {}}
            batch["texts"] = {"name": [""] * len(some)}  # required, though all be blank
            for one in columns:
                group = "texts" if one.unit is Unit.TEXT else "integers"
                batch[group][one.key] = data[one.key][some].tolist()
            args = {"rows": _json(batch).decode()}
            self._put(b",\n" + _json({"ph": "M", "name": KERNELS_MARK, "pid": 1, "args": args}))

    def _report(self, fraction: float) -> None:
        if int(100 * fraction) > self._percent:
            self._percent = int(100 * fraction)
            self._progress.report("Writing", fraction)

    def _batches(self, count: int, size: int = _BATCH) -> Iterator[slice]:
        for first in range(0, count, size):
            self._progress.check()
            yield slice(first, first + size)

    def _declare(self, track: Track) -> None:
        """A group is a process, and a track is a thread."""
        events: dict[str, object] = {}
        if track.groups not in self._pids:
            self._pids[track.groups] = len(self._pids) + 1
            events["process_name"] = {"name": " / ".join(track.groups)}
            events["process_sort_index"] = {"sort_index": track.id}
        if track.role is not Role.COUNTER:
            events["thread_name"] = {"name": track.name}
            events["thread_sort_index"] = {"sort_index": track.id}
        declared = {key: getattr(track, key) for key in _DECLARED} | {"order": [track.id]}
        events[TRACK_MARK] = {"track": _json(declared).decode()}
        self._pid_of[track.id] = pid = self._pids[track.groups]
        for name, args in events.items():
            event = {"ph": "M", "name": name, "pid": pid, "tid": track.id + 1, "args": args}
            self._put(b",\n" + _json(event))

    def _write_slices(self, track: Track, ids: Ints) -> None:
        capture = self._capture
        start_ns, duration_ns, name_id, category_id = capture.slice_columns(ids)
        pairs, kind = np.unique(name_id << 32 | category_id, return_inverse=True)
        names, categories = (capture.strings(one.tolist()) for one in divmod(pairs, 1 << 32))
        start = b',\n{"ph":"X","pid":%d,"tid":%d' % (self._pid_of[track.id], track.id + 1)
        kinds = [
            b'%b,"name":%b,"cat":%b' % (start, _json(name), _json(category))
            for name, category in zip(names, categories, strict=True)
        ]
        heads = np.array(kinds, object)[kind].tolist()
        if self._written.has_arguments:
            heads = [
                head + self._arguments(one) for head, one in zip(heads, ids.tolist(), strict=True)
            ]
        times = b',"ts":', digits(start_ns, 3), b',"dur":', digits(duration_ns, 3)
        self._put(lines(heads, *times, b"}"))
        self._written.slices += len(ids)

    def _arguments(self, slice_id: int) -> bytes:
        """What the details panel shows, as text."""
        try:
            sections = self._capture.sections(slice_id)
        except InputError as error:
            self._written.has_arguments, self._written.source_problem = False, str(error)
            return b""
        args: dict[str, str] = {}
        for section in sections:
            if section.title == CALL_STACK:
                args[CALL_STACK] = ";\n".join(text for _, text in section.fields)
            else:
                prefix = "" if section.title == ARGUMENTS else f"{section.title}: "
                args |= {prefix + label: text for label, text in section.fields}
        return b',"args":' + _json(args) if args else b""

    def _write_samples(self, track: Track, window: Window) -> None:
        items = self._capture.counter_items(track.id, window)
        head = b',\n{"ph":"C","pid":%d,"id":%d,"name":%b,"args":{"value":' % (
            self._pid_of[track.id],
            track.id + 1,
            _json(track.name),
        )
        for part in self._batches(len(items.time_ns)):
            values = msgspec.json.encode(items.last[part].tolist())[1:-1].split(b",")
            heads = [head + value for value in values]
            self._put(lines(heads, b'},"ts":', digits(items.time_ns[part], 3), b"}"))
        self._written.samples += len(items.time_ns)

    def _write_flows(self, kind: str, ids: dict[int, Ints]) -> None:
        columns = self._capture.flow_columns(kind)
        every = np.concatenate([no_ints(), *ids.values()])
        has_source, has_target = (positions_in(every, end) != NONE for end in columns[:2])
        self._written.cut_flows += int((has_source != has_target).sum())
        source, target, source_ns, target_ns = (one[has_source & has_target] for one in columns)
        number = self._written.flows + 1 + np.arange(len(source))
        self._written.flows += len(source)
        named = b'"name":%b,"cat":%b' % (_json(kind), _json(kind))
        for phase, end, time_ns in ((b"s", source, source_ns), (b"f", target, target_ns)):
            for track_id in np.unique(end >> TRACK_SHIFT).tolist():
                here = np.flatnonzero(end >> TRACK_SHIFT == track_id)
                is_early = self._check_ends(ids[track_id], end[here], time_ns[here])
                place = b'"pid":%d,"tid":%d' % (self._pid_of[track_id], track_id + 1)
                head = b',\n{"ph":"%b",%b,%b' % (phase, named, place)
                # Without "bp", a flow ends at the next slice to begin.
                for rows, binding in ((here[~is_early], b',"bp":"e"'), (here[is_early], b"")):
                    for part in self._batches(len(rows)):
                        some = rows[part]
                        rest = b',"id":', digits(number[some]), b',"ts":', digits(time_ns[some], 3)
                        self._put(lines([head + binding] * len(some), *rest, b"}"))

    def _check_ends(self, ids: Ints, end: Ints, time_ns: Ints) -> Flags:
        """Which ends come before their slice. Counts those that a reader will bind to another,
        since the format names only a track and a time."""
        start_ns, duration_ns = self._capture.slice_columns(ids)[:2]
        is_early: Flags = time_ns < start_ns[np.searchsorted(ids, end)]
        order = time_order(start_ns, duration_ns)
        _, firsts = np.unique(ids >> POSITION_BITS, return_index=True)
        rows = np.split(np.argsort(order), firsts[1:])
        start_ns = start_ns[order]
        found = enclosing(start_ns, duration_ns[order], rows, time_ns)
        found[is_early] = np.searchsorted(start_ns, time_ns[is_early])
        self._written.moved_flow_ends += int((ids[order[found]] != end).sum())
        return is_early


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
