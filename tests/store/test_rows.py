import random
from itertools import count

import numpy as np
import pytest

from npuscope.store import blocks
from npuscope.store.blocks import pack, unpack
from npuscope.store.build import rows
from npuscope.store.build.rows import depths, time_order


def lowest_free_rows(spans):
    row_ends, rows = {}, []
    for start, duration in spans:
        rows.append(next(row for row in count() if row_ends.get(row, start) <= start))
        row_ends[rows[-1]] = start + max(duration, 1)
    return rows


def nested(rng, start, end):
    while start < end and rng.random() < 0.8:
        start = rng.randint(start, end - 1)
        stop = rng.randint(start + 1, end)
        yield start, stop - start
        yield from nested(rng, start, stop)
        start = stop


def laid_out(spans):
    start, duration = np.array(spans, np.int64).T
    order = time_order(start, duration)
    return [spans[at] for at in order], depths(start[order], duration[order]).tolist()


@pytest.mark.parametrize("seed", range(40))
def test_nested_slices_get_their_nesting_depth(seed):
    rng = random.Random(seed)
    spans = [(0, 40), *nested(rng, 50, 62)]
    rng.shuffle(spans)
    ordered, rows = laid_out(spans)
    assert ordered == sorted(spans, key=lambda span: (span[0], -span[1]))
    assert rows == lowest_free_rows(ordered)


@pytest.mark.parametrize("seed", range(60))
def test_crossing_slices_never_share_a_row_and_waste_none(seed):
    rng = random.Random(seed)
    ordered, rows = laid_out([(rng.randrange(300), rng.choice([0, 3, 9, 30])) for _ in range(50)])
    for row in set(rows):
        members = [span for span, at in zip(ordered, rows, strict=True) if at == row]
        assert lowest_free_rows(members) == [0] * len(members)
    assert set(rows) == set(lowest_free_rows(ordered))


@pytest.mark.parametrize(
    "values",
    [[7, 7], [0, 255], [0, 256], [-(2**62) + 1, 2**62 - 1], [1.0, 3.0], [0.5, 1e300], [np.nan, 1]],
)
def test_columns_come_back_from_a_block_unchanged(values):
    (column,) = unpack(pack([np.array(values)]))
    np.testing.assert_array_equal(column, np.array(values), strict=True)


@pytest.mark.parametrize("passes", [0, 2, 1000])
@pytest.mark.parametrize("seed", range(20))
def test_peeling_gives_the_lowest_free_rows_wherever_it_stops(seed, passes, monkeypatch):
    monkeypatch.setattr(rows, "_PEEL_PASSES", passes)
    monkeypatch.setattr(rows, "_PASS_ITEMS", 0)
    rng = random.Random(seed)
    spans = sorted((rng.randrange(300), rng.choice([1, 3, 9, 30, 200])) for _ in range(80))
    start, duration = np.array(spans).T
    assert rows._peel(start, start + duration).tolist() == lowest_free_rows(spans)


@pytest.mark.parametrize("seed", range(30))
def test_tiles_packed_together_are_those_packed_one_by_one(seed, monkeypatch):
    monkeypatch.setattr(blocks, "_BATCH_ITEMS", 20)
    rng = np.random.default_rng(seed)
    length, tile = int(rng.integers(70)), int(rng.choice([1, 4, 7]))
    spreads = np.repeat(2 ** rng.choice([0, 7, 8, 9, 16, 17, 32, 33, 62], length), tile)[:length]
    wide = rng.integers(spreads) - rng.choice([0, 100, 2**61])
    odd = rng.choice([0.0, 0.5, np.nan, np.inf, 2.0**53], length, p=[0.9, *[0.025] * 4])
    columns = [wide, wide.astype(np.int32) >> 1, wide % 1000 + odd]
    assert list(blocks.pack_tiles(columns, tile)) == [
        pack([column[at : at + tile] for column in columns]) for at in range(0, length or 1, tile)
    ]
