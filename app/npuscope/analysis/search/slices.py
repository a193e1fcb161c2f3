"""The slices whose names hold a text or match a regular expression, in time order."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.search.names import match_regex, match_substring
from npuscope.model.arrays import Array, Flags, Ints, no_ints
from npuscope.model.progress import Progress
from npuscope.model.timeline import Role, Window, first_slice_id
from npuscope.store.manifest import STRINGS_PER_BLOCK
from npuscope.store.timeline_data import TimelineData

OVERVIEW_BINS = 4096

Place = tuple[int, int]
"""A slice's start in ns and its id. Hits are ordered by this."""


@dataclass(frozen=True, slots=True)
class _RowHits:
    first_id: int  # of the row, not of its hits
    start_ns: Ints
    position: Array

    def count_before(self, place: Place) -> int:
        low, high = self.start_ns.searchsorted((place[0], place[0] + 1)).tolist()
        tied_ids = self.position[low:high].astype(np.int64) + self.first_id
        return int(low + tied_ids.searchsorted(place[1]))

    def place(self, at: int) -> Place:
        return int(self.start_ns[at]), self.first_id + int(self.position[at])


@dataclass(frozen=True, slots=True)
class Hits:
    """They stay apart by row: sorting millions into one list would take longer than the search."""

    count: int
    is_match: Flags  # by name id
    on_host: Flags  # whether one starts in each of equal bins over the capture's focus
    on_device: Flags
    _rows: dict[int, _RowHits]

    def number_of(self, place: Place) -> int | None:
        """Counted from 1; None if that slice is no hit."""
        before = self._count_before(place)
        return before + 1 if self._count_before((place[0], place[1] + 1)) > before else None

    def after(self, place: Place) -> Place:
        """The first hit follows the last. There must be one."""
        rows, beyond = self._rows.values(), (place[0], place[1] + 1)
        later = [r.place(at) for r in rows if (at := r.count_before(beyond)) < len(r.position)]
        return min(later or [row.place(0) for row in rows])

    def before(self, place: Place) -> Place:
        rows = self._rows.values()
        earlier = [row.place(at - 1) for row in rows if (at := row.count_before(place))]
        return max(earlier or [row.place(-1) for row in rows])

    def starts_in(self, track_id: int, depth: int, window: Window) -> Ints:
        """Where hits start in a row; of those within one step of the resolution, maybe just one."""
        if (row := self._rows.get(first_slice_id(track_id, depth))) is None:
            return no_ints()
        low_ns = max(window.start_ns, int(row.start_ns[0]))
        high_ns = min(window.end_ns, int(row.start_ns[-1])) + 1
        if low_ns >= high_ns:
            return no_ints()
        start_ns = row.start_ns[slice(*row.start_ns.searchsorted((low_ns, high_ns)))]
        step_ns = max(window.resolution_ns, 1)
        steps = -((low_ns - high_ns) // step_ns)
        if len(start_ns) <= steps:
            return start_ns
        firsts = start_ns.searchsorted(low_ns + step_ns * np.arange(steps + 1))
        return start_ns[firsts[:-1][firsts[1:] > firsts[:-1]]]

    def _count_before(self, place: Place) -> int:
        return sum(row.count_before(place) for row in self._rows.values())


def search(capture: TimelineData, text: str, is_regex: bool, progress: Progress) -> Hits:
    """Case is ignored. Raises `InputError` for a regex that is invalid or takes too long."""
    blocks = _string_blocks(capture, progress)
    is_match = match_regex(blocks, text, progress) if is_regex else match_substring(blocks, text)
    first_ns, last_ns = capture.summary.focus_start_ns, capture.summary.focus_end_ns
    edges_ns = np.array(
        [first_ns + (last_ns - first_ns) * n // OVERVIEW_BINS for n in range(1, OVERVIEW_BINS)]
    )
    rows: dict[int, _RowHits] = {}
    marked = np.zeros((2, OVERVIEW_BINS), bool)
    for track in capture.tracks if is_match.any() else ():
        for depth in range(0 if track.role is Role.COUNTER else track.rows):
            progress.check()
            start_ns, position = capture.slices_named(track.id, depth, is_match)
            if len(position):
                first_id = first_slice_id(track.id, depth)
                rows[first_id] = _RowHits(first_id, start_ns, position)
                counts = np.diff(start_ns.searchsorted(edges_ns), prepend=0, append=len(start_ns))
                marked[int(track.role.on_device or track.is_computed)] |= counts > 0
    count = sum(len(row.position) for row in rows.values())
    return Hits(count, is_match, marked[0], marked[1], rows)


def _string_blocks(capture: TimelineData, progress: Progress) -> Iterator[list[str]]:
    for first in range(0, capture.string_count, STRINGS_PER_BLOCK):
        progress.check()
        yield capture.strings(range(first, min(first + STRINGS_PER_BLOCK, capture.string_count)))
