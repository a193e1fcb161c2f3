"""Writes each lane of a collector as a track: rows, tiles and levels."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, group_order, is_sorted
from npuscope.model.errors import InputError
from npuscope.model.intervals import covered_before, union
from npuscope.model.progress import Progress
from npuscope.model.text import natural_key
from npuscope.model.timeline import MAX_DEPTH, Role, Track, first_slice_id
from npuscope.readers.collector import READING_SHARE, Collector, LaneInfo
from npuscope.readers.meaning.activities import ROLES_WITH_ACTIVITIES, activities_of
from npuscope.store import manifest as names
from npuscope.store.blocks import BlockWriter, pack
from npuscope.store.build.anchors import Anchors
from npuscope.store.build.levels import counter_levels, slice_levels
from npuscope.store.build.overlap import Stretches
from npuscope.store.build.rows import depths, time_order
from npuscope.store.build.small_tracks import fit_end_to_end, small_tracks
from npuscope.store.series import TILE_ITEMS, write_only_tile, write_series

_TRACKS_SHARE = 0.15
_ITEMS_BESIDE = 3_000_000
"""Memory holds as many items as the largest track has, and this many more."""
_LARGE = 200_000
"""The rows of a track with more items are written side by side."""
_TINY_ITEMS = 5000
_TOGETHER = 32
"""So many tracks of at most one tile are put into rows at once."""
_FIELDS = ("start_ns", "duration_ns", "name", "category", "ref")


class TrackWriter:
    def __init__(
        self,
        collector: Collector,
        out: BlockWriter,
        anchors: Anchors,
        focus_ns: tuple[int, int],
        overlap: dict[int, Stretches],
    ) -> None:
        self._collector = collector
        self._out = out
        self._anchors = anchors
        self._overlap = overlap
        count = len(collector.strings())
        self._is_name = {role: np.zeros(count, np.bool_) for role in ROLES_WITH_ACTIVITIES}
        self._focus_ns = focus_ns

    def write_all(self, threads: int, progress: Progress) -> list[Track]:
        counts = self._collector.slices.counts() | self._collector.samples.counts()
        counts |= {lane: len(found.start_ns) for lane, found in self._overlap.items()}
        lanes = _display_order({lane: self._collector.lanes[lane] for lane in counts})
        tracks = [
            _track(track_id, self._collector.lanes[lane], counts[lane])
            for track_id, lane in enumerate(lanes)
        ]

        def write(batch: list[Track]) -> list[Track]:
            progress.check()
            own, first = [lanes[track.id] for track in batch], batch[0]
            if first.role is Role.COUNTER:
                return list(map(self._write_counter, batch, own))
            if own[0] in self._overlap:
                return [self._write_stretches(first, self._overlap[own[0]])]
            if len(batch) > 1:
                return self._write_together(batch, own)
            return [self._write_slices(first, own[0], rows.map if first.count > _LARGE else map)]

        batches, slices, counters = [], list[Track](), list[Track]()
        for track in sorted(tracks, key=lambda track: -track.count):
            if track.count > TILE_ITEMS or lanes[track.id] in self._overlap:
                batches.append([track])
            else:
                (counters if track.role is Role.COUNTER else slices).append(track)
        for alike in (slices, counters):
            batches += [alike[at : at + _TOGETHER] for at in range(0, len(alike), _TOGETHER)]

        done, total = 0, sum(counts.values())
        # Threads are enough: numpy and SQLite release the interpreter lock.
        with ThreadPoolExecutor(threads) as rows, ThreadPoolExecutor(threads) as pool:
            for track in _within_memory(pool, threads, write, batches):
                tracks[track.id] = track
                done += track.count
                progress.report("Indexing", READING_SHARE + _TRACKS_SHARE * done / total)
        self._write_activities()
        return tracks

    def _write_activities(self) -> None:
        strings = self._collector.strings()
        for role, is_name in self._is_name.items():
            used, activity = np.flatnonzero(is_name), np.zeros(len(strings), np.int64)
            activity[used] = activities_of(role, [strings[one] for one in used.tolist()])
            self._out.put(names.activities_name(role), 0, pack([activity]))

    def _write_slices(
        self, track: Track, lane: int, each: Callable[..., Iterable[None]] = map
    ) -> Track:
        columns = self._collector.slices.columns(lane, _FIELDS)
        if track.role in self._is_name:
            self._is_name[track.role][columns[2]] = True
        _reorder(columns, time_order(*columns[:2]))
        self._out.put(names.ACTIVITY, track.id, _activity(self._focus_ns, *columns[:2]))

        depth = depths(*columns[:2])
        sizes = np.bincount(depth)
        if len(sizes) > MAX_DEPTH:
            raise InputError(
                f"More than {MAX_DEPTH:,} slices are open at once on the track {track.name!r}, "
                "which is the limit. Check that the trace ends the slices that it begins."
            )
        by_row = group_order(depth)
        del depth
        parts = [slice(*ends) for ends in pairwise([0, *np.cumsum(sizes).tolist()])]
        self._bind(track, lane, columns, [by_row[part] for part in parts])
        _reorder(columns, by_row)
        del by_row
        rows = ([column[part] for column in columns] for part in parts)
        list(each(partial(_write_row, self._out, track.id), range(len(parts)), rows))
        return replace(track, rows=len(parts))

    def _write_together(self, tracks: list[Track], lanes: list[int]) -> list[Track]:
        parts = list(map(self._collector.slices.read, lanes))
        records = np.frombuffer(b"".join([part.tobytes() for part in parts]), parts[0].dtype)
        columns = [records[field] for field in _FIELDS]
        if not fit_end_to_end(len(tracks), *columns[:2]):
            return list(map(self._write_slices, tracks, lanes))
        edges_ns, widths_ns = _bins(self._focus_ns)
        found = small_tracks([one.id for one in tracks], list(map(len, parts)), columns, edges_ns)
        written = []
        for track, lane, one in zip(tracks, lanes, found, strict=True):
            start_ns, duration_ns, name_id, _, ref = one.columns
            if track.role in self._is_name:
                self._is_name[track.role][name_id] = True
            self._out.put(names.ACTIVITY, track.id, _shares(one.covered_ns, widths_ns))
            self._anchors.bind(lane, start_ns, duration_ns, ref, one.slice_id, one.rows)
            for number, tile in enumerate(one.tiles):
                write_only_tile(self._out, names.row_name(track.id, number), *tile)
            written.append(replace(track, rows=len(one.rows)) if len(one.rows) > 1 else track)
        return written

    def _write_stretches(self, track: Track, found: Stretches) -> Track:
        row = [found.start_ns, found.duration_ns]
        self._out.put(names.ACTIVITY, track.id, _activity(self._focus_ns, *row))
        row += [np.full(track.count, n, np.int32) for n in (found.name_id, found.category_id, NONE)]
        _write_row(self._out, track.id, 0, row)
        return track

    def _bind(self, track: Track, lane: int, columns: list[Array], rows: list[Ints]) -> None:
        start_ns, duration_ns, _, _, ref = columns
        slice_id = np.empty(len(ref), np.int64)
        for number, members in enumerate(rows):
            first_id = first_slice_id(track.id, number)
            slice_id[members] = np.arange(first_id, first_id + len(members))
        self._anchors.bind(lane, start_ns, duration_ns, ref, slice_id, rows)

    def _write_counter(self, track: Track, lane: int) -> Track:
        columns = self._collector.samples.columns(lane, ("time_ns", "value"))
        if not is_sorted(columns[0]):
            _reorder(columns, np.argsort(columns[0], kind="stable"))
        time_ns, value = columns
        levels = chain([(0, columns)], counter_levels(time_ns, value))
        write_series(self._out, names.row_name(track.id, 0), levels)
        return replace(track, value_range=(float(value.min()), float(value.max())))


def write_late_track(
    out: BlockWriter,
    track_id: int,
    lane: LaneInfo,
    rows: list[list[Ints]],
    focus_ns: tuple[int, int],
) -> Track:
    """Of derived slices that are in rows already: start, duration, name id and category id."""
    out.put(names.ACTIVITY, track_id, _activity(focus_ns, *rows[0][:2]))
    for number, row in enumerate(rows):
        _write_row(out, track_id, number, [*row, np.full(len(row[0]), NONE)])
    return replace(_track(track_id, lane, sum(len(row[0]) for row in rows)), rows=len(rows))


def _write_row(out: BlockWriter, track_id: int, number: int, row: list[Array]) -> None:
    write_series(out, names.row_name(track_id, number), chain([(0, row)], slice_levels(*row[:3])))


def _activity(focus_ns: tuple[int, int], start_ns: Ints, duration_ns: Ints) -> bytes:
    edges_ns, widths_ns = _bins(focus_ns)
    busy = union(start_ns, start_ns + np.maximum(duration_ns, 1))
    return _shares(covered_before(*busy, edges_ns), widths_ns)


def _shares(covered_ns: Ints, widths_ns: Ints) -> bytes:
    share: Array = (covered_ns[1:] - covered_ns[:-1]) / widths_ns
    return bytes(np.ceil(share * 255).astype(np.uint8).data)


def _bins(focus_ns: tuple[int, int]) -> tuple[Ints, Ints]:
    """The edges and the widths of the bins of activity."""
    span_ns, bins = max(focus_ns[1] - focus_ns[0], 1), names.ACTIVITY_BINS
    steps = np.arange(bins + 1)
    edges_ns = focus_ns[0] + span_ns // bins * steps + span_ns % bins * steps // bins
    return edges_ns, np.maximum(np.diff(edges_ns), 1)


def _within_memory(
    pool: ThreadPoolExecutor,
    threads: int,
    write: Callable[[list[Track]], list[Track]],
    batches: list[list[Track]],
) -> Iterator[Track]:
    """Starts each batch, largest first, as soon as a thread is free and there is room for it."""
    room = _ITEMS_BESIDE + (batches[0][0].count if batches else 0)
    running: dict[Future[list[Track]], int] = {}
    for batch in batches:
        # Tiny tracks are all interpreter work, for which threads would only queue.
        items = batch[0].count if batch[0].count > _TINY_ITEMS else room // 2 + 1
        while len(running) == threads or sum(running.values()) + items > room:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                del running[future]
                yield from future.result()
        running[pool.submit(write, batch)] = items
    for future in running:
        yield from future.result()


def _reorder(columns: list[Array], order: Ints) -> None:
    """One column at a time, so that memory holds only one of them twice."""
    if not is_sorted(order):
        for number in range(len(columns)):
            columns[number] = columns[number].take(order)


def _track(track_id: int, lane: LaneInfo, count: int) -> Track:
    return Track(
        track_id,
        lane.groups,
        lane.name,
        lane.role,
        rows=1,
        count=count,
        device=lane.device,
        thread=lane.thread,
        mirror=lane.mirror,
        unit=lane.unit,
        meaning=lane.meaning,
    )


def _display_order(lanes: dict[int, LaneInfo]) -> list[int]:
    """As the lanes ask, except that a group stays together where its first lane is."""

    def sort_key(lane_id: int) -> tuple[object, ...]:
        lane = lanes[lane_id]
        return lane.order, [natural_key(name) for name in (*lane.groups, lane.name)], lane_id

    group_places: dict[tuple[str, ...], int] = {}
    places = {}
    for place, lane_id in enumerate(sorted(lanes, key=sort_key)):
        groups = lanes[lane_id].groups
        outer = [group_places.setdefault(groups[: n + 1], place) for n in range(len(groups))]
        places[lane_id] = [*outer, place]
    return sorted(lanes, key=places.__getitem__)
