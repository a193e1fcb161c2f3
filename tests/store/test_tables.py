from contextlib import closing

import numpy as np

from npuscope.model import side_tables
from npuscope.model.arrays import NONE
from npuscope.model.columns import Texts
from npuscope.store.blocks import BlockReader, BlockWriter
from npuscope.store.side_tables.blocks import ROWS_PER_BLOCK, StoredTables, write_tables


def test_parts_come_back_joined_with_every_column(tmp_path):
    count = ROWS_PER_BLOCK + 5
    start_ns = np.random.default_rng(0).integers(NONE, 1 << 62, count)
    parts = [
        {"name": Texts.repeat("a", count), "start_ns": start_ns},
        {"name": Texts.of(["b", "a"]), "size_bytes": np.array([7, 8])},
        {"size_bytes": np.array([9])},
    ]
    with closing(BlockWriter(tmp_path / "index")) as out:
        counts = write_tables({side_tables.ALLOCATIONS: parts}, out)
        out.finish()
    with closing(BlockReader(tmp_path / "index")) as blocks:
        stored = StoredTables(blocks, counts)
        table = stored.whole(side_tables.ALLOCATIONS)
        assert list(table) == list(side_tables.COLUMNS[side_tables.ALLOCATIONS])
        assert table["name"].tolist() == ["a"] * count + ["b", "a", ""]
        assert table["start_ns"].tolist() == [*start_ns.tolist(), NONE, NONE, NONE]
        assert table["size_bytes"].tolist() == [NONE] * count + [7, 8, 9]
        row = stored.row(side_tables.ALLOCATIONS, count)
        assert (row["name"].tolist(), row["size_bytes"].tolist()) == (["b"], [7])
        assert stored.whole(side_tables.VENDOR_STEPS) is None
