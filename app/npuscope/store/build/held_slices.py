"""The slices of an index under construction, whose rows many steps go through from end to end."""

import numpy as np

from npuscope.model.arrays import Array, Ints, narrowed
from npuscope.model.timeline import Track
from npuscope.store import manifest as names
from npuscope.store.blocks import CACHED_BYTES, BlockReader
from npuscope.store.series import TILE_ITEMS, StoredSeries, Stretch
from npuscope.store.slices import StoredSlices

HELD_BYTES = CACHED_BYTES
_SLICE_BYTES = 16  # as a rule, once narrowed


class HeldSlices(StoredSlices):
    """Keeps each row whole while there is room. A cache of tiles would drop each before its reuse.

    It has no coarser levels.
    """

    def __init__(self, blocks: BlockReader, tracks: list[Track]) -> None:
        super().__init__(blocks, tracks)
        blocks.limit_bytes = CACHED_BYTES // 4
        self._held: dict[tuple[int, int], _HeldRow] = {}
        self._free_bytes = HELD_BYTES

    def _row(self, track_id: int, depth: int) -> StoredSeries:
        if (key := (track_id, depth)) not in self._held:
            stored = super()._row(track_id, depth)
            if stored.tile_count * TILE_ITEMS * _SLICE_BYTES > self._free_bytes:
                return stored
            self._held[key] = _HeldRow(self._blocks, names.row_name(track_id, depth))
            self._free_bytes -= sum(column.nbytes for column in self._held[key].columns)
        return self._held[key]


class _HeldRow(StoredSeries):
    def __init__(self, blocks: BlockReader, name: str) -> None:
        super().__init__(blocks, name)
        start_ns, *others = super().whole()[:4]
        self.columns: list[Array] = [start_ns, *map(narrowed, others)]

    def between(self, low: int, high: int, resolution_ns: int = 0) -> Stretch:
        begin = max(int(self.columns[0].searchsorted(low)) - 1, 0)
        end = int(self.columns[0].searchsorted(high, "right"))
        drawn = (column[begin:end] for column in self.columns[:3])  # `row_items` has no category
        return Stretch(0, begin, [column.astype(np.int64, copy=False) for column in drawn])

    def whole(self) -> list[Array]:
        return [column.astype(np.int64) for column in self.columns]

    def take(self, positions: Ints) -> list[Array]:
        return [column.take(positions).astype(np.int64, copy=False) for column in self.columns]
