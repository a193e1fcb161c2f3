from itertools import count

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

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


@st.composite
def nested(draw, start, end):
    spans = []
    while start < end and draw(st.integers(0, 4)):
        start = draw(st.integers(start, end - 1))
        stop = draw(st.integers(start + 1, end))
        spans += [(start, stop - start), *draw(nested(start, stop))]
        start = stop
    return spans


def crossing(durations):
    span = st.tuples(st.integers(0, 299), st.sampled_from(durations))
    return st.integers(1, 80).flatmap(lambda size: st.lists(span, min_size=size, max_size=size))


def laid_out(spans):
    start, duration = np.array(spans, np.int64).T
    order = time_order(start, duration)
    return [spans[at] for at in order], depths(start[order], duration[order]).tolist()


@given(nested(50, 62).flatmap(lambda spans: st.permutations([(0, 40), *spans])))
def test_nested_slices_get_their_nesting_depth(spans):
    ordered, rows = laid_out(spans)
    assert ordered == sorted(spans, key=lambda span: (span[0], -span[1]))
    assert rows == lowest_free_rows(ordered)


@given(crossing([0, 3, 9, 30]))
def test_crossing_slices_never_share_a_row_and_waste_none(spans):
    ordered, rows = laid_out(spans)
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
@given(spans=crossing([1, 3, 9, 30, 200]).map(sorted))
def test_chains_give_the_lowest_free_rows_wherever_they_stop(spans, passes, monkeypatch):
    monkeypatch.setattr(rows, "_CHAIN_PASSES", passes)
    monkeypatch.setattr(rows, "_PASS_ITEMS", 0)
    start, duration = np.array(spans).T
    assert rows._pack_by_chains(start, start + duration).tolist() == lowest_free_rows(spans)


@given(
    items=st.lists(
        st.tuples(
            st.sampled_from([0, 7, 8, 9, 16, 17, 32, 33, 62]).flatmap(
                lambda bits: st.integers(0, 2**bits - 1)
            ),
            st.sampled_from([0.0] * 12 + [0.5, np.nan, np.inf, 2.0**53]),
        ),
        max_size=70,
    ),
    offset=st.sampled_from([0, 100, 2**61]),
    tile=st.sampled_from([1, 4, 7]),
)
@example(items=[(n**9, 0.5 * (n == 30)) for n in range(70)], offset=100, tile=7)
def test_tiles_packed_together_are_those_packed_one_by_one(items, offset, tile, monkeypatch):
    monkeypatch.setattr(blocks, "_BATCH_ITEMS", 20)
    length = len(items)
    wide = np.array([number - offset for number, _ in items], np.int64)
    odd = np.array([fraction for _, fraction in items])
    columns = [wide, wide.astype(np.int32) >> 1, wide % 1000 + odd]
    assert list(blocks.pack_tiles(columns, tile)) == [
        pack([column[at : at + tile] for column in columns]) for at in range(0, length or 1, tile)
    ]
