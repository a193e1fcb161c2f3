"""Count, summed, self and wall time by name in a range of time, all clipped to it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.ranges.flame import Flame, FlameBuilder
from npuscope.analysis.ranges.rows import RowSlices, chosen_tracks, row_slices
from npuscope.model.arrays import NONE, Array, Ints, group_order, no_ints, run_starts
from npuscope.model.columns import Column, Texts, Unit
from npuscope.model.kernels import WORK_ROLES
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.timeline import Role
from npuscope.store.capture import Capture

_SORTED_AT_ONCE = 500_000
_READING_SHARE = 0.6


_FIGURES = (
    Column(
        "count",
        "Count",
        Unit.COUNT,
        "Slices of this name that lie in the range, wholly or in part.",
    ),
    Column(
        "summed_ns",
        "Summed",
        Unit.DURATION,
        "The time that these slices spend in the range, added up. "
        "Where they overlap, it counts more than once.",
    ),
    Column(
        "self_ns",
        "Self",
        Unit.DURATION,
        "Summed time, less that of the slices nested directly in them. Device tasks do not nest.",
    ),
    Column(
        "wall_ns",
        "Wall",
        Unit.DURATION,
        "The time in the range during which at least one of them runs.",
    ),
    Column(
        "longest_ns",
        "Longest",
        Unit.DURATION,
        "The most time that one of them spends in the range. A click selects it.",
    ),
)


@dataclass(frozen=True, slots=True)
class RangeFigures:
    """One row for each name, the largest sum first."""

    names: list[str]
    name_id: Ints
    count: Ints
    summed_ns: Ints
    self_ns: Ints
    wall_ns: Ints
    longest_ns: Ints
    longest_id: Ints
    flame: Flame
    counted_tracks: int
    mirror_tracks: int  # left out
    uncounted: int  # the carriers and copies in the range, left out too

    def table(self) -> Table:
        names = Texts(np.arange(len(self.names)), self.names)
        figures = ((column, getattr(self, column.key)) for column in _FIGURES)
        return Table.of((Column("name", "Name", Unit.TEXT), names), *figures)


def range_figures(
    capture: Capture,
    start_ns: int,
    end_ns: int,
    track_ids: Collection[int] | None,
    progress: Progress,
) -> RangeFigures:
    """Tracks that repeat others are counted only when no other track is chosen."""
    chosen = [one for one in chosen_tracks(capture, track_ids) if one.role is not Role.COUNTER]
    tracks = [track for track in chosen if not track.mirror] or chosen
    tally, flame = _Tally(capture.string_count), FlameBuilder(capture.string_count)
    done, total = 0.0, sum(track.count for track in tracks)
    kernels, uncounted = capture.kernels, 0
    uncounted_ids = kernels.numbers("slice_id", np.flatnonzero(~kernels.has_role(*WORK_ROLES)))
    for track in tracks:
        above, above_box = None, no_ints()
        for depth in range(track.rows):
            progress.report("Summing", _READING_SHARE * done / total)
            done += track.count / track.rows
            row = row_slices(capture, track.id, depth, start_ns, end_ns)
            if (left_out := np.isin(row.slice_id, uncounted_ids)).any():
                row, uncounted = row.where(~left_out), uncounted + int(left_out.sum())
            from_ns, to_ns = np.maximum(row.start_ns, start_ns), np.minimum(row.end_ns, end_ns)
            tally.add(row, from_ns, to_ns)
            lasts = to_ns > from_ns
            row = row.where(lasts)
            length_ns, parent_box = (to_ns - from_ns)[lasts], np.full(len(row.name_id), NONE)
            if above is not None and len(above.name_id) and not track.role.on_device:
                parent = np.searchsorted(above.start_ns, row.start_ns, "right") - 1
                nested = (parent >= 0) & (above.end_ns[parent] >= row.end_ns)
                np.add.at(tally.nested_ns, above.name_id[parent[nested]], length_ns[nested])
                parent_box[nested] = above_box[parent[nested]]
            above, above_box = row, flame.add_row(parent_box, row.name_id, length_ns)
    wall_ns = tally.wall_ns(progress)
    ids = np.flatnonzero(tally.count)
    names = capture.strings(ids.tolist())  # by id, as they are stored
    order = np.argsort(-tally.summed_ns[ids], kind="stable")
    ids = ids[order]
    return RangeFigures(
        [names[at] for at in order.tolist()],
        ids,
        tally.count[ids],
        tally.summed_ns[ids],
        tally.summed_ns[ids] - tally.nested_ns[ids],
        wall_ns[ids],
        tally.longest_ns[ids],
        tally.longest_id[ids],
        flame.finish(progress),
        len(tracks),
        len(chosen) - len(tracks),
        uncounted,
    )


class _Tally:
    """Columns by name id."""

    def __init__(self, size: int) -> None:
        self.count, self.summed_ns, self.nested_ns = np.zeros((3, size), np.int64)
        self.longest_ns, self.longest_id = np.full((2, size), NONE)
        self._rows: list[tuple[Array, Ints, Ints]] = []

    def add(self, row: RowSlices, from_ns: Ints, to_ns: Ints) -> None:
        name_id, length_ns = row.name_id, to_ns - from_ns
        np.add.at(self.count, name_id, 1)
        np.add.at(self.summed_ns, name_id, length_ns)
        np.maximum.at(self.longest_ns, name_id, length_ns)
        longest = length_ns == self.longest_ns[name_id]
        self.longest_id[name_id[longest]] = row.slice_id[longest]
        self._rows.append((name_id.astype(np.int32), from_ns, to_ns))

    def wall_ns(self, progress: Progress) -> Ints:
        """A share of the names at a time, so that memory stays low and it can be cancelled."""
        wall_ns = np.zeros(len(self.count), np.int64)
        share_of = np.unique(np.cumsum(self.count) // _SORTED_AT_ONCE, return_inverse=True)[1]
        edges = [*run_starts(share_of).tolist(), len(share_of)] if self._rows else [0]
        for number in range(len(edges) - 1):
            progress.report("Summing", _READING_SHARE + (1 - _READING_SHARE) * number / len(edges))
            parts = []
            for row in self._rows:
                kept = np.flatnonzero((row[0] >= edges[number]) & (row[0] < edges[number + 1]))
                parts.append([column[kept] for column in row])
            name_id, from_ns, to_ns = map(np.concatenate, zip(*parts, strict=True))
            # Starts and ends, sorted apart, still cover the same time; and no pair holds another.
            from_ns, to_ns = (one[_by_name(name_id, one)] for one in (from_ns, to_ns))
            name_id = np.sort(name_id)
            follows = np.flatnonzero(name_id[1:] == name_id[:-1]) + 1
            from_ns[follows] = np.maximum(from_ns[follows], to_ns[follows - 1])
            np.add.at(wall_ns, name_id, to_ns - from_ns)
        return wall_ns


def _by_name(name_id: Array, time_ns: Ints) -> Ints:
    order = np.argsort(time_ns, kind="stable")
    return order[group_order(name_id[order])]
