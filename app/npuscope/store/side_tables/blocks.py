"""Side tables in the index: blocks of rows, so that one row costs one block."""

from collections.abc import Mapping, Sequence

import msgspec
import numpy as np

from npuscope.model import side_tables
from npuscope.model.arrays import Array
from npuscope.model.columns import ColumnData, Texts
from npuscope.model.side_tables import SideTable
from npuscope.store.blocks import BlockReader, BlockWriter, pack_tiles, unpack

ROWS_PER_BLOCK = 16384

_decode_texts = msgspec.json.Decoder(dict[str, list[str]]).decode


def write_tables(parts: Mapping[str, Sequence[SideTable]], out: BlockWriter) -> dict[str, int]:
    """Returns the number of rows in each."""
    counts = {}
    for name, pieces in parts.items():
        table = side_tables.joined(name, pieces)
        counts[name] = side_tables.row_count(table)
        texts = {key: data.values for key, data in table.items() if isinstance(data, Texts)}
        out.put(f"table texts/{name}", 0, msgspec.json.encode(texts))
        arrays = [data.codes if isinstance(data, Texts) else data for data in table.values()]
        out.put_all(f"table/{name}", pack_tiles(arrays, ROWS_PER_BLOCK))
    return counts


class StoredTables:
    def __init__(self, blocks: BlockReader, row_counts: Mapping[str, int]) -> None:
        self._blocks = blocks
        self._row_counts = row_counts

    def whole(self, name: str) -> SideTable | None:
        if name not in self._row_counts:
            return None
        count = self._row_counts[name]
        arrays = [np.empty(count, np.int64) for _ in side_tables.COLUMNS[name]]
        for number, at in enumerate(range(0, count, ROWS_PER_BLOCK)):
            block = unpack(self._blocks.get(f"table/{name}", number))
            for array, part in zip(arrays, block, strict=True):
                array[at : at + len(part)] = part
        return self._table(name, arrays)

    def row(self, name: str, row: int) -> SideTable:
        number, at = divmod(row, ROWS_PER_BLOCK)
        block = self._blocks.columns(f"table/{name}", number)
        return self._table(name, [array[at : at + 1] for array in block])

    def _table(self, name: str, arrays: Sequence[Array]) -> dict[str, ColumnData]:
        texts = self._blocks.cached(
            f"table texts/{name}", 0, _decode_texts, lambda got: 120 * sum(map(len, got.values()))
        )
        return {
            key: Texts(array, texts[key]) if key in texts else array
            for key, array in zip(side_tables.COLUMNS[name], arrays, strict=True)
        }
