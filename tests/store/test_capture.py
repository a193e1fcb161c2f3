import random
from itertools import pairwise

import numpy as np
import pytest

from npuscope.model.timeline import Role, Window, first_slice_id
from npuscope.model.units import decimal
from npuscope.store import series
from npuscope.store.build import levels
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline.raster import PixelGrid, Strip
from npuscope.ui.timeline.row_cache import resolution_of
from tests.support.traces import (
    EPOCH_NS,
    all_slices,
    complete,
    flow,
    named,
    slice_named,
    write_trace,
)

PIXELS = 16


@pytest.fixture
def tiny_tiles(monkeypatch):
    """Many tiles and levels from few slices."""
    monkeypatch.setattr(series, "TILE_ITEMS", 16)
    monkeypatch.setattr(levels, "WINDOW_BUCKETS", 2 * PIXELS)
    monkeypatch.setattr(levels, "MAX_ITEMS", 4 * PIXELS)


def bursts(rng, slices=1500):
    """Disjoint slices whose sizes and gaps span six orders of magnitude."""
    spans, now, scale = [], EPOCH_NS, 1
    for _ in range(slices):
        if rng.random() < 0.01:
            scale = 10 ** rng.randrange(6)
        spans.append((now + rng.randrange(4 * scale), rng.randrange(4 * scale)))
        now = sum(spans[-1]) + 1
    return spans


def windows(rng, times):
    for _ in range(60):
        resolution_ns = int(2 ** rng.uniform(0, 24))
        start_ns = rng.choice(times) - rng.randrange(PIXELS * resolution_ns)
        yield Window(start_ns, start_ns + PIXELS * resolution_ns, resolution_ns)


@pytest.mark.parametrize("seed", range(6))
def test_every_level_agrees_with_the_raw_slices(seed, tmp_path, open_capture, tiny_tiles):
    rng = random.Random(seed)
    spans = bursts(rng)
    events = [complete(f"op{n % 7}", *span) for n, span in enumerate(spans)]
    capture = open_capture(write_trace(tmp_path / "t.json", rng.sample(events, len(events))))
    start, duration = np.array(spans).T
    end = start + duration

    for window in windows(rng, start.tolist()):
        items = capture.row_items(0, 0, window)
        assert len(items.start_ns) <= 4 * PIXELS + 2
        covered = set()
        for at, (item_start, item_end) in enumerate(zip(items.start_ns, items.end_ns, strict=True)):
            inside = np.flatnonzero((start >= item_start) & (end <= item_end))
            covered.update(inside.tolist())
            assert (start[inside[0]], end[inside[-1]]) == (item_start, item_end)
            assert (items.count[at], items.busy_ns[at]) == (len(inside), duration[inside].sum())
            assert (start[inside[1:]] - end[inside[:-1]] < window.resolution_ns).all()
            longest = capture.slice(int(items.slice_id[at]))
            assert longest.duration_ns == duration[inside].max()
            assert item_start <= longest.start_ns <= item_end
            assert capture.strings([items.name_id[at]]) == [longest.name]
        assert covered >= set(np.flatnonzero((end >= window.start_ns) & (start <= window.end_ns)))


@pytest.mark.parametrize("seed", range(6))
def test_the_drawn_pixels_agree_with_the_raw_slices(seed, tmp_path, open_capture, tiny_tiles):
    rng = random.Random(seed)
    spans = bursts(rng)
    capture = open_capture(write_trace(tmp_path / "t.json", [complete("a", *s) for s in spans]))
    start, duration = np.array(spans).T
    end = start + duration
    gaps = np.append(0, end), np.append(start, 2 * EPOCH_NS)
    real, merged, idle = set(spans), 0, 0

    for window in windows(rng, start.tolist()):
        pixel_ns, view = window.resolution_ns, Span(window.start_ns, window.end_ns)
        items = capture.row_items(
            0, 0, Window(view.start_ns, view.end_ns, resolution_of(view, PIXELS))
        )
        merged += (items.count > 1).any()
        strip = Strip(items, np.arange(len(items.count)) + 1, pixel_ns)
        line = strip.line(
            PixelGrid(view, PIXELS), np.arange(len(items.count) + 1), np.zeros(PIXELS)
        )
        for x, item in enumerate(line.astype(int).tolist()):
            left = view.start_ns + x * pixel_ns
            right = left + pixel_ns
            if ((start < right) & ((end > left) | (start >= left))).any():
                assert item, "a busy pixel is empty"
            if ((gaps[0] < left) & (gaps[1] > right) & (gaps[1] - gaps[0] > 2 * pixel_ns)).any():
                idle += 1
                assert not item, "an idle stretch is filled"
            if item:
                hovered = capture.slice(int(items.slice_id[item - 1]))
                for one in (hovered, capture.slice_at(0, 0, left, 2 * pixel_ns)):
                    assert (one.start_ns, one.duration_ns) in real
                    assert one.start_ns <= right + pixel_ns
                    assert one.end_ns >= left - 2 * pixel_ns
    assert merged
    assert idle


@pytest.mark.parametrize("seed", range(4))
def test_counter_levels_keep_extremes_and_last_values(seed, tmp_path, open_capture, tiny_tiles):
    rng = random.Random(seed)
    time = np.array([start for start, _ in bursts(rng)])
    value = np.array([rng.uniform(-5, 5) for _ in time])
    events = [
        {"ph": "C", "name": "load", "pid": 1, "ts": decimal(ns), "args": {"value": sample}}
        for ns, sample in zip(time.tolist(), value.tolist(), strict=True)
    ]
    capture = open_capture(write_trace(tmp_path / "t.json", rng.sample(events, len(events))))
    assert capture.tracks[0].value_range == (value.min(), value.max())

    for window in windows(rng, time.tolist()):
        items = capture.counter_items(0, window)
        assert len(items.time_ns) <= 4 * PIXELS + 2
        assert items.time_ns[0] <= max(window.start_ns, time[0])
        firsts = np.searchsorted(time, items.time_ns)
        for at, (first, stop) in enumerate(pairwise(firsts)):
            part = value[first:stop]
            assert (items.low[at], items.high[at], items.last[at]) == (
                min(part),
                max(part),
                part[-1],
            )
            assert time[stop - 1] - time[first] <= window.resolution_ns


def test_the_slice_at_a_time_is_the_nearest_within_reach(tmp_path, open_capture, tiny_tiles):
    rng = random.Random(1)
    spans = bursts(rng, 200)
    capture = open_capture(write_trace(tmp_path / "t.json", [complete("a", *s) for s in spans]))
    for start_ns, _ in spans:
        time_ns, reach_ns = start_ns + rng.randint(-9, 9), rng.randrange(4)
        apart_ns = min(max(start - time_ns, time_ns - start - length, 0) for start, length in spans)
        found = capture.slice_at(0, 0, time_ns, reach_ns)
        if apart_ns > reach_ns:
            assert found is None
        else:
            assert max(found.start_ns - time_ns, time_ns - found.end_ns, 0) == apart_ns


def test_many_slices_are_fetched_like_one(tmp_path, open_capture, tiny_tiles):
    rng = random.Random(2)
    events = [
        complete(f"n{n}", rng.randrange(9000), rng.randrange(200), tid=n % 3) for n in range(300)
    ]
    capture = open_capture(write_trace(tmp_path / "t.json", events))
    chosen = rng.choices(all_slices(capture), k=100)
    start, duration, name, _ = capture.slice_columns(np.array([one.id for one in chosen]))
    assert list(zip(start, duration, capture.strings(name), strict=True)) == [
        (one.start_ns, one.duration_ns, one.name) for one in chosen
    ]
    for missing in (-1, first_slice_id(0, 0) + 10**6, first_slice_id(0, 999), first_slice_id(9, 0)):
        assert capture.slice(missing) is None


def test_self_time_leaves_out_direct_children(tmp_path, open_capture):
    spans = {"step": (0, 100), "a": (0, 30), "inner": (5, 10), "b": (60, 40), "next": (100, 9)}
    events = [complete(name, *span) for name, span in spans.items()]
    capture = open_capture(write_trace(tmp_path / "t.json", events))
    self_ns = {one.name: capture.self_ns(one) for one in all_slices(capture)}
    assert self_ns == {"step": 30, "a": 20, "inner": 10, "b": 40, "next": 9}


def test_flows_are_found_from_both_ends(tmp_path, open_capture):
    op, call, kernel = (
        complete(name, 10 * n, 5, tid=n) for n, name in enumerate(("op", "call", "k"))
    )
    events = [op, call, kernel, *flow("x", 1, op, call), *flow("y", 1, call, kernel)]
    capture = open_capture(write_trace(tmp_path / "t.json", events))
    ids = [slice_named(capture, name).id for name in ("op", "call", "k")]
    found = [(f.kind, f.source_id, f.target_id, f.target_ns) for f in capture.flows_of(ids[1])]
    assert found == [("x", ids[0], ids[1], 10), ("y", ids[1], ids[2], 20)]
    assert [column.tolist() for column in capture.flow_columns("y")] == [
        [ids[1]],
        [ids[2]],
        [10],
        [20],
    ]


def test_tracks_sort_naturally_and_show_their_activity(tmp_path, open_capture):
    events = [
        *named(5, "Ascend Hardware", {10: "Stream 10", 2: "Stream 2"}),
        *named(9, "CANN"),
        complete("late", 5120, 5120, pid=5, tid=10),
        complete("early", 0, 5, pid=5, tid=2),
        complete("call", 0, 5, pid=9),
    ]
    capture = open_capture(write_trace(tmp_path / "t.json", events))
    assert [(track.name, track.role) for track in capture.tracks] == [
        ("Thread 1", Role.RUNTIME),
        ("Stream 2", Role.STREAM),
        ("Stream 10", Role.STREAM),
    ]
    assert capture.activity(2).tolist() == [0] * 512 + [1] * 512
