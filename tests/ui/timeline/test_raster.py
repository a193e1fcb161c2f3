import math
import random
from fractions import Fraction

import numpy as np
import pytest

from npuscope.model.timeline import CounterItems, RowItems
from npuscope.ui.timeline import raster
from npuscope.ui.timeline.axis import Span
from tests.support.traces import EPOCH_NS


def random_row(rng, scale_ns):
    slices, at_ns = [], EPOCH_NS
    for _ in range(rng.choice([0, 1, 40])):
        start_ns = at_ns + rng.choice([0, 1, rng.randrange(scale_ns)])
        at_ns = start_ns + rng.choice([0, 1, rng.randrange(scale_ns)])
        slices.append((start_ns, at_ns))
    return slices


def as_items(slices):
    start_ns, end_ns = np.array(slices, np.int64).reshape(-1, 2).T
    ids = np.arange(len(slices))
    return RowItems(start_ns, end_ns, ids, ids, np.ones_like(ids), end_ns - start_ns)


def random_view(rng, scale_ns):
    start_ns = EPOCH_NS + rng.randrange(-2 * scale_ns, 8 * scale_ns)
    return Span(start_ns, start_ns + rng.randrange(10, rng.choice([11, 30 * scale_ns])))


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


@pytest.mark.parametrize("seed", range(120))
def test_pixels_are_those_of_painting_each_slice_in_turn(seed):
    rng = random.Random(seed)
    scale_ns, width_px = rng.choice([3, 50, 10**9]), rng.choice([1, 7, 64])
    row, view = random_row(rng, scale_ns), random_view(rng, scale_ns)
    strip = raster.Strip.of(as_items(row), np.arange(len(row)) + 1, 0)
    line = strip.line(
        raster.PixelGrid.of(view, width_px), np.arange(len(row) + 1), np.zeros(width_px)
    )
    assert line.tolist() == slow_line(row, view, width_px)
    boxes = raster.boxes([strip], view, width_px)
    for left_px, box_px, shade in zip(boxes.left_px, boxes.width_px, boxes.shade, strict=True):
        # The last pixel also takes what begins exactly where the view ends.
        assert (line[:-1][left_px : left_px + box_px] == shade).all()


@pytest.mark.parametrize("seed", range(30))
def test_a_counter_column_spans_every_value_that_holds_in_it(seed):
    rng = random.Random(seed)
    scale_ns, width_px = rng.choice([3, 10**6]), 32
    times = [start_ns for start_ns, _ in random_row(rng, scale_ns)]
    values = np.array([rng.choice([1, 1, rng.uniform(-5, 5)]) for _ in times], float)
    view = random_view(rng, scale_ns)
    items = CounterItems(np.array(times, np.int64), values, values, values)
    columns = raster.counter_columns(raster.changes(items), raster.PixelGrid.of(view, width_px))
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
