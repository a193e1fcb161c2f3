"""Which slices lie in a range of time: the one rule for its figures and its export."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import Flags, Ints
from npuscope.model.timeline import Track, Window, first_slice_id
from npuscope.store.timeline_data import TimelineData

_WIDE_SHARE = 0.25


@dataclass(frozen=True, slots=True)
class RowSlices:
    """Of one row, in time order, and not clipped."""

    slice_id: Ints
    start_ns: Ints
    end_ns: Ints
    name_id: Ints

    def where(self, kept: Flags) -> "RowSlices":
        return RowSlices(*(getattr(self, field)[kept] for field in self.__slots__))


def chosen_tracks(capture: TimelineData, track_ids: Collection[int] | None) -> list[Track]:
    return [track for track in capture.tracks if track_ids is None or track.id in track_ids]


def in_range(start_ns: Ints, end_ns: Ints, low_ns: int, high_ns: int) -> Flags:
    """What only touches an edge is outside, unless it is an instant."""
    is_instant = (start_ns == end_ns) & (start_ns >= low_ns) & (start_ns <= high_ns)
    found: Flags = is_instant | ((start_ns < high_ns) & (end_ns > low_ns))
    return found


def row_slices(
    capture: TimelineData, track_id: int, depth: int, low_ns: int, high_ns: int
) -> RowSlices:
    summary = capture.summary
    if high_ns - low_ns > _WIDE_SHARE * (summary.focus_end_ns - summary.focus_start_ns):
        # Past the cache of tiles, which the timeline needs.
        start_ns, duration_ns, name_id, _ = capture.row_columns(track_id, depth)
        end_ns = start_ns + duration_ns
        slice_id = np.arange(len(start_ns)) + first_slice_id(track_id, depth)
    else:
        items = capture.row_items(track_id, depth, Window(low_ns, high_ns))
        slice_id, name_id = items.slice_id, items.name_id
        start_ns, end_ns = items.start_ns, items.end_ns
    row = RowSlices(slice_id, start_ns, end_ns, name_id)
    return row.where(in_range(start_ns, end_ns, low_ns, high_ns))
