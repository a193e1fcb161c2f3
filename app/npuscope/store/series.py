"""A series: columns sorted by the first, cut into tiles, at one or more levels of detail.

Level 0 holds every item. Level n above 0 has a resolution of 2^n ns. A small directory lists
the first key of every tile, so a range leads to its tiles without a scan.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from npuscope.model.arrays import Array, Flags, Ints, no_ints, run_starts
from npuscope.store.blocks import BlockReader, BlockWriter, pack, pack_item, pack_tiles, unpack

TILE_ITEMS = 2048
_DIRECTORY = -1


def write_series(
    out: BlockWriter, name: str, levels: Iterable[tuple[int, Sequence[Array]]]
) -> None:
    """Levels come finest first. Level 0 may be empty."""
    tile_levels: list[int] = []
    first_keys: list[int] = []
    for level, columns in levels:
        out.put_all(name, pack_tiles(columns, TILE_ITEMS), len(first_keys))
        keys = columns[0][::TILE_ITEMS].tolist() or [0]
        tile_levels += [level] * len(keys)
        first_keys += keys
    if len(first_keys) == 1:
        out.put(name, _DIRECTORY, pack_item(*tile_levels, *first_keys))
    else:
        out.put(name, _DIRECTORY, pack([np.array(tile_levels), np.array(first_keys)]))


def write_only_tile(out: BlockWriter, name: str, first_key: int, tile: bytes) -> None:
    """A series that is packed already."""
    out.put(name, 0, tile)
    out.put(name, _DIRECTORY, pack_item(0, first_key))


@dataclass(frozen=True, slots=True)
class _Level:
    level: int
    first_tile: int
    first_keys: Ints


def _levels(data: bytes) -> list[_Level]:
    tile_levels, first_keys = unpack(data)
    bounds = pairwise([*run_starts(tile_levels).tolist(), len(tile_levels)])
    return [_Level(int(tile_levels[at]), at, first_keys[at:stop]) for at, stop in bounds]


@dataclass(frozen=True, slots=True)
class Stretch:
    level: int
    first_position: int  # of its first item within the level
    columns: list[Array]


class StoredSeries:
    def __init__(self, blocks: BlockReader, name: str) -> None:
        self._blocks = blocks
        self._name = name
        self._levels = blocks.cached(
            name, _DIRECTORY, _levels, lambda got: 300 * len(got) + 16 * len(got[0].first_keys)
        )

    @property
    def tile_count(self) -> int:
        """Of level 0."""
        return len(self._levels[0].first_keys)

    def between(self, low: int, high: int, resolution_ns: int = 0) -> Stretch:
        """Items with keys from `low` to `high`, after the last one before `low` if there is one.

        They come from the coarsest level that is no coarser than the resolution.
        """
        level = self._levels[0]
        for coarser in self._levels[1:]:
            if 1 << coarser.level <= resolution_ns:
                level = coarser
        numbers = _tiles_between(level, low, high)
        tiles = [self.tile(level.first_tile + number) for number in numbers]
        end = int(tiles[-1][0].searchsorted(high, "right"))
        begin = max(int(tiles[0][0].searchsorted(low)) - 1, 0)
        tiles[-1] = [column[:end] for column in tiles[-1]]
        tiles[0] = [column[begin:] for column in tiles[0]]
        return Stretch(level.level, numbers[0] * TILE_ITEMS + begin, _joined(tiles))

    def whole(self) -> list[Array]:
        """All of level 0. It goes past the cache, which it would only flush."""
        return _joined([unpack(self._blocks.get(self._name, at)) for at in range(self.tile_count)])

    def where(self, column: int, is_wanted: Flags) -> tuple[Ints, Array]:
        """Key and position of the level-0 items whose value in that column is flagged."""
        keys, positions = [no_ints()], [np.empty(0, np.int32)]
        for number in range(self.tile_count):
            data = self._blocks.get(self._name, number)
            (at,) = is_wanted.take(unpack(data, column)[0]).nonzero()
            if len(at):
                keys.append(unpack(data, 0)[0].take(at))
                positions.append(at.astype(np.int32) + number * TILE_ITEMS)
        return np.concatenate(keys), np.concatenate(positions)

    def item(self, position: int) -> list[int] | None:
        number, at = divmod(position, TILE_ITEMS)
        if not 0 <= number < self.tile_count:
            return None
        tile = self.tile(number)
        return [int(column[at]) for column in tile] if at < len(tile[0]) else None

    def take(self, positions: Ints) -> list[Array]:
        """The level-0 items at these positions, in the order asked."""
        numbers, within = np.divmod(positions, TILE_ITEMS)
        taken = [np.empty(len(positions), column.dtype) for column in self.tile(0)]
        order = np.argsort(numbers, kind="stable")
        found, firsts = np.unique(numbers[order], return_index=True)
        for number, rows in zip(found.tolist(), np.split(order, firsts[1:]), strict=False):
            for into, column in zip(taken, self.tile(number), strict=True):
                into[rows] = column[within[rows]]
        return taken

    def tiles_between(self, low: int, high: int) -> range:
        """The level-0 tiles that may hold keys from `low` to `high`. Never empty."""
        return _tiles_between(self._levels[0], low, high)

    def count_below(self, key: int) -> int:
        """How many level-0 items have a lower key."""
        number = self.tiles_between(key, key)[0]
        return number * TILE_ITEMS + int(self.tile(number)[0].searchsorted(key))

    def tile(self, number: int) -> list[Array]:
        return self._blocks.columns(self._name, number)


def _tiles_between(level: _Level, low: int, high: int) -> range:
    first = max(int(level.first_keys.searchsorted(low)) - 1, 0)
    return range(first, max(int(level.first_keys.searchsorted(high, "right")), first + 1))


def _joined(tiles: list[list[Array]]) -> list[Array]:
    if len(tiles) == 1:
        return tiles[0]
    return [np.concatenate(parts) for parts in zip(*tiles, strict=True)]
