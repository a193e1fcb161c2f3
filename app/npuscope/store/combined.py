"""Several captures as one timeline: each under its own groups, with its clock moved."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Floats, Ints, no_ints
from npuscope.model.columns import ColumnData, ColumnGroup, Texts, Unit
from npuscope.model.kernels import STORED_COLUMNS
from npuscope.model.progress import Progress
from npuscope.model.receipt import Identity, Summary
from npuscope.model.timeline import (
    MAX_TIME_NS,
    CounterItems,
    Flow,
    RowItems,
    Section,
    Slice,
    Window,
    first_slice_id,
    split_slice_id,
)
from npuscope.store.blocks import CACHED_BYTES
from npuscope.store.capture import Capture
from npuscope.store.flows import FlowSample


@dataclass(frozen=True, slots=True)
class CapturePart:
    capture: Capture
    groups: tuple[str, ...]
    offset_ns: int = 0  # added to its times


@dataclass(frozen=True, slots=True)
class _Placed:
    """A part, and what is added to its track, string and slice ids."""

    capture: Capture
    offset_ns: int
    tracks: int
    strings: int

    @property
    def ids(self) -> int:
        return first_slice_id(self.tracks, 0)

    def window(self, window: Window) -> Window:
        start_ns, end_ns = (
            max(-MAX_TIME_NS, at - self.offset_ns) for at in (window.start_ns, window.end_ns)
        )
        return Window(start_ns, end_ns, window.resolution_ns)

    def slice(self, one: Slice | None) -> Slice | None:
        if one is None:
            return None
        track_id, start_ns = one.track_id + self.tracks, one.start_ns + self.offset_ns
        return replace(one, id=one.id + self.ids, track_id=track_id, start_ns=start_ns)

    def flow(self, one: Flow) -> Flow:
        times_ns = one.source_ns + self.offset_ns, one.target_ns + self.offset_ns
        return Flow(one.kind, one.source_id + self.ids, one.target_id + self.ids, *times_ns)

    def columns(self, columns: Sequence[Ints]) -> list[Ints]:
        start_ns, duration_ns, name, category = columns
        ids = name + self.strings, category + self.strings
        return [start_ns + self.offset_ns, duration_ns, *ids]

    def flow_ends(self) -> Ints:
        """What is added to the two ids and the two times of a flow."""
        return np.array([self.ids, self.ids, self.offset_ns, self.offset_ns])


class CombinedCapture:
    """The `TimelineData` of several captures. Its parts stay their owner's to close."""

    def __init__(self, parts: Sequence[CapturePart]) -> None:
        self.parts = parts
        captures = [part.capture for part in parts]
        self._tracks = [0, *accumulate(len(one.tracks) for one in captures)]
        self._strings = [0, *accumulate(one.string_count for one in captures)]
        self.placed = [
            _Placed(part.capture, part.offset_ns, *starts)
            for part, *starts in zip(parts, self._tracks, self._strings, strict=False)
        ]
        self.source = captures[0].source
        self.identity = Identity(synthetic=any(one.identity.synthetic for one in captures))
        self.tracks = [
            replace(
                track,
                id=track.id + self._tracks[at],
                groups=(*part.groups, *track.groups),
                thread=track.thread and f"{at}/{track.thread}",
                part_groups=len(part.groups),
            )
            for at, part in enumerate(parts)
            for track in part.capture.tracks
        ]
        shift_ns = parts[0].offset_ns
        self.steps = [
            replace(one, start_ns=one.start_ns + shift_ns, end_ns=one.end_ns + shift_ns)
            for one in captures[0].steps
        ]
        self.tints = np.concatenate([one.tints for one in captures])
        self.string_count, self.summary = self._strings[-1], _summary(parts)
        self.kernels, self.flows = _Kernels(self.placed), _Flows(self)
        for capture in captures:
            capture.limit_cache(4 * CACHED_BYTES // max(len(parts), 4))

    def id_of(self, part: int, slice_id: int) -> int:
        return slice_id + self.placed[part].ids

    def origin_of(self, slice_id: int) -> tuple[int, int]:
        """The part, and the slice's id there."""
        part = self.part_of(split_slice_id(slice_id)[0])
        return part, slice_id - self.placed[part].ids

    def part_of(self, track_id: int) -> int:
        return min(max(bisect_right(self._tracks, track_id), 1), len(self.placed)) - 1

    def counterparts(self, track_id: int) -> list[int]:
        """In each part, the track of that role with the same name, or else the same rank by size:
        thread and stream numbers can differ."""
        mine = self.tracks[track_id]
        peers = [
            sorted(
                (t for t in self.tracks[first:end] if t.role is mine.role), key=lambda t: -t.count
            )
            for first, end in pairwise(self._tracks)
        ]
        place, found = peers[self.part_of(track_id)].index(mine), []
        for tracks in peers:
            named = [one for one in tracks if one.name == mine.name]
            placed = tracks[place : place + 1]
            found += [one for one in placed if one in named] or named[:1] or placed
        return [one.id for one in found]

    def strings(self, ids: Iterable[int]) -> list[str]:
        places = ((self.placed[bisect_right(self._strings, one) - 1], one) for one in ids)
        return [at.capture.strings([one - at.strings])[0] for at, one in places]

    def row_items(self, track_id: int, depth: int, window: Window) -> RowItems:
        at = self._at(track_id)
        items = at.capture.row_items(track_id - at.tracks, depth, at.window(window))
        times_ns = items.start_ns + at.offset_ns, items.end_ns + at.offset_ns
        ids = items.name_id + at.strings, items.slice_id + at.ids
        return RowItems(*times_ns, *ids, items.count, items.busy_ns)

    def row_columns(self, track_id: int, depth: int) -> list[Ints]:
        at = self._at(track_id)
        return at.columns(at.capture.row_columns(track_id - at.tracks, depth))

    def slices_named(self, track_id: int, depth: int, is_wanted: Flags) -> tuple[Ints, Array]:
        at = self._at(track_id)
        found = at.capture.slices_named(track_id - at.tracks, depth, is_wanted[at.strings :])
        return found[0] + at.offset_ns, found[1]

    def counter_items(self, track_id: int, window: Window) -> CounterItems:
        at = self._at(track_id)
        items = at.capture.counter_items(track_id - at.tracks, at.window(window))
        return replace(items, time_ns=items.time_ns + at.offset_ns)

    def activity(self, track_id: int) -> Floats:
        at, whole = self._at(track_id), self.summary
        bins, own = at.capture.activity(track_id - at.tracks), at.capture.summary
        first_ns = own.focus_start_ns + at.offset_ns - whole.focus_start_ns
        own_ns = first_ns + np.linspace(0, own.focus_end_ns - own.focus_start_ns, len(bins) + 1)
        edges_ns = np.linspace(0, max(whole.focus_end_ns - whole.focus_start_ns, 1), len(bins) + 1)
        busy_ns = np.append(0, np.cumsum(bins * np.diff(own_ns)))
        shares: Floats = np.diff(np.interp(edges_ns, own_ns, busy_ns)) / edges_ns[1]
        return shares

    def slice(self, slice_id: int) -> Slice | None:
        at = self._at(split_slice_id(slice_id)[0])
        return at.slice(at.capture.slice(slice_id - at.ids))

    def slice_columns(self, slice_ids: Ints) -> list[Ints]:
        taken = np.empty((4, len(slice_ids)), np.int64)
        part = np.searchsorted([at.ids for at in self.placed], slice_ids, "right") - 1
        for number in np.unique(part).tolist():
            at, own = self.placed[number], part == number
            taken[:, own] = at.columns(at.capture.slice_columns(slice_ids[own] - at.ids))
        return list(taken)

    def slice_at(self, track_id: int, depth: int, time_ns: int, reach_ns: int = 0) -> Slice | None:
        at = self._at(track_id)
        place = track_id - at.tracks, depth, time_ns - at.offset_ns
        return at.slice(at.capture.slice_at(*place, reach_ns))

    def ids_starting(self, track_id: int, depth: int, first_ns: int, last_ns: int) -> range:
        at = self._at(track_id)
        times_ns = first_ns - at.offset_ns, last_ns - at.offset_ns
        return _moved(at.capture.ids_starting(track_id - at.tracks, depth, *times_ns), at.ids)

    def sections(self, slice_id: int) -> list[Section]:
        part, own_id = self.origin_of(slice_id)
        return self.parts[part].capture.sections(own_id)

    def call_stack(self, slice_id: int) -> list[str]:
        part, own_id = self.origin_of(slice_id)
        return self.parts[part].capture.call_stack(own_id)

    def flows_of(self, slice_id: int) -> list[Flow]:
        at = self._at(split_slice_id(slice_id)[0])
        return [at.flow(one) for one in at.capture.flows_of(slice_id - at.ids)]

    def queue_ids(self, slice_id: int) -> list[int]:
        at = self._at(split_slice_id(slice_id)[0])
        return [one + at.ids for one in at.capture.queue_ids(slice_id - at.ids)]

    def flow_columns(self, kind: str) -> list[Ints]:
        each = (
            np.column_stack(at.capture.flow_columns(kind)) + at.flow_ends() for at in self.placed
        )
        return list(np.concatenate(list(each)).T)

    def _at(self, track_id: int) -> _Placed:
        return self.placed[self.part_of(track_id)]


class _Flows:
    def __init__(self, whole: CombinedCapture) -> None:
        self._whole = whole

    def first_leaving(self, ids: range, kinds: Sequence[str], limit: int) -> list[Flow]:
        at = self._whole.placed[self._whole.origin_of(ids[0])[0]]
        return list(
            map(at.flow, at.capture.flows.first_leaving(_moved(ids, -at.ids), kinds, limit))
        )

    def sample(
        self, kind: str, rows: Sequence[range], window: Window, limit: int, progress: Progress
    ) -> FlowSample:
        by_part: dict[int, list[range]] = {}
        for ids in rows:
            by_part.setdefault(self._whole.origin_of(ids[0])[0], []).append(ids)
        ends, is_thinned = [no_ints().reshape(0, 4)], False
        for part, own in by_part.items():
            at, share = self._whole.placed[part], max(limit // len(by_part), 2)
            own_rows = [_moved(ids, -at.ids) for ids in own]
            found = at.capture.flows.sample(kind, own_rows, at.window(window), share, progress)
            ends.append(found.ends + at.flow_ends())
            is_thinned |= found.is_thinned
        return FlowSample(np.concatenate(ends), is_thinned)


class _Kernels:
    """The standard columns, part after part: enough to colour and to export a timeline."""

    def __init__(self, placed: Sequence[_Placed]) -> None:
        self._placed = [at for at in placed if len(at.capture.kernels)]
        self.empty_keys = frozenset.intersection(*(at.capture.kernels.empty_keys for at in placed))

    def __len__(self) -> int:
        return sum(len(at.capture.kernels) for at in self._placed)

    def column(self, key: str, rows: Ints) -> ColumnData:
        is_text = STORED_COLUMNS[key].unit is Unit.TEXT
        return (self.texts(key) if is_text else self.numbers(key))[rows]

    def texts(self, key: str) -> Texts:
        parts = [at.capture.kernels.texts(key) for at in self._placed]
        values = sorted({text for part in parts for text in part.values})
        places = {text: place for place, text in enumerate(values)}
        each = [np.array([places[text] for text in part.values])[part.codes] for part in parts]
        return Texts(np.concatenate([no_ints(), *each]), values)

    def numbers(self, key: str) -> Array:
        parts = [no_ints()]
        for at in self._placed:
            own = at.capture.kernels.numbers(key)
            if STORED_COLUMNS[key].group is ColumnGroup.LINKS:
                own = np.where(own == NONE, NONE, own + at.ids)
            parts.append(own + at.offset_ns * (STORED_COLUMNS[key].unit is Unit.TIME))
        return np.concatenate(parts)

    def row_of_slice(self, slice_id: int) -> int | None:
        """A kernel's row is its own part's to tell."""
        return None


def _moved(ids: range, by: int) -> range:
    return range(ids.start + by, ids.stop + by)


def _summary(parts: Sequence[CapturePart]) -> Summary:
    def times_ns(field: str) -> list[int]:
        return [getattr(part.capture.summary, field) + part.offset_ns for part in parts]

    each = [part.capture.summary for part in parts]
    return Summary(
        sum(one.slices for one in each),
        sum(one.kernels for one in each),
        dict(sum((Counter(one.flows_by_kind) for one in each), Counter())),
        sum(one.counter_samples for one in each),
        min(times_ns("start_ns")),
        max(times_ns("end_ns")),
        min(times_ns("focus_start_ns")),
        max(times_ns("focus_end_ns")),
        {kind: role for one in each for kind, role in one.flow_roles.items()},
    )
