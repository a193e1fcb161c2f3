"""The slices and strings of an index. The build reads them back before the rest is written."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, run_starts, stable_order
from npuscope.model.timeline import (
    MAX_TIME_NS,
    POSITION_BITS,
    TRACK_SHIFT,
    Role,
    RowItems,
    Track,
    Window,
    first_slice_id,
    split_slice_id,
)
from npuscope.store import manifest as names
from npuscope.store.blocks import BlockReader, decode_strings
from npuscope.store.enclosing import HostSlices, thread_numbers
from npuscope.store.series import StoredSeries


class StoredSlices:
    def __init__(self, blocks: BlockReader, tracks: list[Track]) -> None:
        self._blocks = blocks
        self.tracks = tracks

    def strings(self, ids: Iterable[int]) -> list[str]:
        """The text of name and category ids."""
        texts: list[str] = []
        number, block = -1, []
        for string_id in ids:
            if string_id // names.STRINGS_PER_BLOCK != number:
                number = int(string_id) // names.STRINGS_PER_BLOCK
                block = self._blocks.cached(
                    names.STRINGS, number, decode_strings, lambda got: 120 * len(got)
                )
            texts.append(block[string_id % names.STRINGS_PER_BLOCK])
        return texts

    def row_items(self, track_id: int, depth: int, window: Window) -> RowItems:
        """At most about 8,000 items for each 2,048 pixels, however many slices there are."""
        low_ns, high_ns = clamped(window.start_ns), clamped(window.end_ns)
        found = self._row(track_id, depth).between(low_ns, high_ns, window.resolution_ns)
        columns, first = found.columns, found.first_position
        if len(columns[0]) and columns[0][0] + columns[1][0] < low_ns:
            columns, first = [column[1:] for column in columns], first + 1
        start_ns, length_ns, name_id = columns[:3]
        base = first_slice_id(track_id, depth)
        if found.level:
            slice_id, count, busy_ns = columns[3] + base, columns[4], columns[5]
        else:
            slice_id = np.arange(base + first, base + first + len(start_ns))
            count, busy_ns = np.ones(len(start_ns), np.int64), length_ns
        return RowItems(start_ns, start_ns + length_ns, name_id, slice_id, count, busy_ns)

    def row_columns(self, track_id: int, depth: int) -> list[Ints]:
        """A whole row, for analyses: start, duration, name id, category id."""
        return self._row(track_id, depth).whole()[:4]

    def slice_columns(self, slice_ids: Ints) -> list[Ints]:
        """Start, duration, name id and category id of many slices, in the order asked."""
        taken = [np.empty(len(slice_ids), np.int64) for _ in range(4)]
        order = stable_order(slice_ids >> POSITION_BITS)
        firsts = run_starts(slice_ids[order] >> POSITION_BITS)
        for rows in np.split(order, firsts[1:]) if len(order) else ():
            track_id, depth, _ = split_slice_id(int(slice_ids[rows[0]]))
            positions = slice_ids[rows] - first_slice_id(track_id, depth)
            for into, column in zip(
                taken, self._row(track_id, depth).take(positions), strict=False
            ):
                into[rows] = column
        return taken

    def host_slices(self, slice_ids: Ints) -> HostSlices:
        """Any id may be NONE."""
        known = np.flatnonzero(slice_ids != NONE)
        start_ns, end_ns, name_id = (np.zeros(len(slice_ids), np.int64) for _ in range(3))
        start_ns[known], duration_ns, name_id[known] = self.slice_columns(slice_ids[known])[:3]
        end_ns[known] = start_ns[known] + duration_ns
        thread = self._threads[slice_ids >> TRACK_SHIFT]
        return HostSlices(slice_ids, start_ns, end_ns, name_id, thread)

    def activities(self, role: Role) -> Array:
        """The `Activity` of each name id, on tracks of this role."""
        return self._blocks.columns(names.activities_name(role))[0]

    @cached_property
    def _threads(self) -> Ints:
        return np.append(thread_numbers(self.tracks), NONE)

    def _row(self, track_id: int, depth: int) -> StoredSeries:
        return StoredSeries(self._blocks, names.row_name(track_id, depth))


def clamped(time_ns: int) -> int:
    return max(-MAX_TIME_NS, min(time_ns, MAX_TIME_NS))
