import math
from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from npuscope.model.timeline import CounterItems, RowItems
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline import raster
from tests.support.traces import EPOCH_NS


@st.composite
def rows_and_views(draw):
    """Slices that do not overlap, and a view near them, both on one scale."""
    scale_ns = draw(st.sampled_from([3, 50, 10**9]))
    lengths_ns = st.integers(0, 1) | st.integers(0, scale_ns)
    slices, at_ns = [], EPOCH_NS
    for gap_ns, length_ns in draw(st.lists(st.tuples(lengths_ns, lengths_ns), max_size=40)):
        slices.append((at_ns + gap_ns, at_ns + gap_ns + length_ns))
        at_ns += gap_ns + length_ns
    start_ns = draw(st.integers(EPOCH_NS - 2 * scale_ns, at_ns + scale_ns))
    return slices, Span(start_ns, start_ns + draw(st.just(10) | st.integers(10, 30 * scale_ns)))


def as_items(slices):
    start_ns, end_ns = np.array(slices, np.int64).reshape(-1, 2).T
    ids = np.arange(len(slices))
    return RowItems(start_ns, end_ns, ids, ids, np.ones_like(ids), end_ns - start_ns)


def position(time_ns, view, width_px):
    return Fraction((time_ns - view.start_ns) * width_px, view.length_ns)


def slow_line(slices, view, width_px):
    line = [0] * width_px
    for number, (start_ns, end_ns) in enumerate(slices, 1):
        left, right = position(start_ns, view, width_px), position(end_ns, view, width_px)
        for x in range(width_px):
            starts_here = x <= left < x + 1 or left == width_px == x + 1
            if starts_here or left < x < right:
                line[x] = number
    return line


@settings(max_examples=200)
@given(rows_and_views(), st.sampled_from([1, 7, 64]))
def test_pixels_are_those_of_painting_each_slice_in_turn(row_and_view, width_px):
    row, view = row_and_view
    strip = raster.Strip(as_items(row), np.arange(len(row)) + 1, 0)
    line = strip.line(raster.PixelGrid(view, width_px), np.arange(len(row) + 1), np.zeros(width_px))
    assert line.tolist() == slow_line(row, view, width_px)
    boxes = raster.Boxes([strip], view, width_px)
    for left_px, box_px, shade in zip(boxes.left_px, boxes.width_px, boxes.shade, strict=True):
        # The last pixel also takes what begins exactly where the view ends.
        assert (line[:-1][left_px : left_px + box_px] == shade).all()


@given(rows_and_views())
def test_busy_time_is_the_sum_over_the_slices(row_and_view):
    row, view = row_and_view
    times_ns = raster.PixelGrid(view, 7).first_ns
    slow = [sum(max(min(end, at) - start, 0) for start, end in row) for at in times_ns.tolist()]
    assert raster.busy_before(as_items(row), times_ns).tolist() == slow


@given(rows_and_views(), st.data())
def test_a_counter_column_spans_every_value_that_holds_in_it(row_and_view, data):
    (row, view), width_px = row_and_view, 32
    times = [start_ns for start_ns, _ in row]
    values = np.array([data.draw(st.just(1) | st.floats(-5, 5)) for _ in times], float)
    items = CounterItems(np.array(times, np.int64), values, values, values)
    columns = raster.counter_columns(raster.changes(items), raster.PixelGrid(view, width_px))
    low, high = np.broadcast_to(columns, (2, width_px))
    pixels = np.array([math.floor(position(time, view, width_px)) for time in times])
    pixels[np.array(times) == view.end_ns] = width_px - 1
    for x in range(width_px):
        held = [*values[pixels < x][-1:], *values[pixels == x]] or [np.nan]
        np.testing.assert_equal((low[x], high[x]), (min(held), max(held)))


def test_activity_keeps_a_lone_bin_and_is_empty_outside_the_capture():
    bins = np.zeros(1000)
    bins[503] = 1
    columns = raster.activity_columns(bins, Span(0, 1000), Span(-1000, 2000), 30)
    assert np.flatnonzero(columns).tolist() == [15]
