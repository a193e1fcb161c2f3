"""The flows at stretches of slices, at a bounded cost however many there are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import Ints
from npuscope.model.progress import Progress
from npuscope.model.timeline import Flow, Window
from npuscope.store import manifest as names
from npuscope.store.blocks import BlockReader
from npuscope.store.series import StoredSeries

_SAMPLED_TILES = 128  # in each direction


@dataclass(frozen=True, slots=True)
class FlowSample:
    ends: Ints  # a row for each flow: source id, target id, source ns, target ns
    is_thinned: bool


class Flows:
    def __init__(self, blocks: BlockReader, kinds: Sequence[str]) -> None:
        self._blocks = blocks
        self._kinds = list(kinds)

    def first_leaving(self, ids: range, kinds: Sequence[str], limit: int) -> list[Flow]:
        """The first flows of these kinds that leave these slices."""
        series = StoredSeries(self._blocks, names.FLOWS_OUT)
        flows: list[Flow] = []
        for number in series.tiles_between(ids[0], ids[-1]):
            found = self._chosen(series, number, ids, kinds)[: limit - len(flows)]
            flows += [Flow(self._kinds[kind], *ends) for *ends, kind in found.tolist()]
            if len(flows) == limit:
                break
        return flows

    def sample(
        self, kind: str, rows: Sequence[range], window: Window, limit: int, progress: Progress
    ) -> FlowSample:
        """The flows of a kind with an end at these slices.

        If they are over the limit, at most half as many are chosen, evenly over the window.
        """
        parts, is_thinned = [np.empty((0, 5), np.int64)], False
        # The fifth column is the time of the end at these slices.
        for name, order in ((names.FLOWS_OUT, [0, 1, 2, 3, 2]), (names.FLOWS_IN, [1, 0, 3, 2, 2])):
            series = StoredSeries(self._blocks, name)
            tiles = [series.tiles_between(ids[0], ids[-1]) for ids in rows]
            stride = sum(len(numbers) - 1 for numbers in tiles) // _SAMPLED_TILES + 1
            for ids, numbers in zip(rows, tiles, strict=True):
                read = sorted({*numbers[::stride], numbers[-1]})
                is_thinned |= len(read) < len(numbers)
                for number in read:
                    progress.check()
                    found = self._chosen(series, number, ids, (kind,))
                    is_thinned |= len(found) > limit
                    # Tiles are cut down as they come, so that the last sort stays small.
                    kept = limit if len(found) <= limit else max(2 * limit // len(read), 1)
                    parts.append(_spread(found, kept)[:, order])
        ends = np.concatenate(parts)
        ends = ends[np.lexsort(ends[:, :4].T)]
        # A flow with both ends at these slices was found twice.
        ends = ends[np.append(True, (ends[1:, :4] != ends[:-1, :4]).any(axis=1))[: len(ends)]]
        is_thinned |= len(ends) > limit
        if is_thinned and len(ends):
            since_ns = ends[:, 4].clip(window.start_ns, window.end_ns)
            since_ns -= since_ns.min()
            bins = since_ns // (since_ns.max() // (limit // 2) + 1)
            ends = ends[np.unique(bins, return_index=True)[1]]
        return FlowSample(ends[:, :4], is_thinned)

    def _chosen(self, series: StoredSeries, number: int, ids: range, kinds: Sequence[str]) -> Ints:
        tile = series.tile(number)
        first, end = tile[0].searchsorted([ids.start, ids.stop])
        is_wanted = np.array([kind in kinds for kind in self._kinds], bool)
        at = first + np.flatnonzero(is_wanted[tile[4][first:end]])
        return np.column_stack([column[at] for column in tile])


def _spread(rows: Ints, limit: int) -> Ints:
    return rows if len(rows) <= limit else rows[np.arange(limit) * len(rows) // limit]
