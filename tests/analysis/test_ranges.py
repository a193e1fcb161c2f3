import json
import random
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest

from npuscope.analysis.ranges import totals as ranges
from npuscope.analysis.ranges import trace as range_trace
from npuscope.analysis.ranges.json_lines import digits, lines
from npuscope.analysis.ranges.totals import range_figures
from npuscope.analysis.ranges.trace import write_range
from npuscope.model.errors import Cancelled, InputError
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.model.timeline import Role, Window
from npuscope.model.units import decimal
from tests.support.traces import (
    EPOCH_NS,
    all_slices,
    complete,
    flow,
    named,
    slice_named,
    write_trace,
)
from tests.support.windows import write_capture

NAMES = ["a", "<b>x</b>", '=1+"1"', "算子\n"]


def random_trace(path, rng):
    events = [*named(1, "CANN"), *named(2, "Ascend Hardware")]
    for _ in range(120):
        start_ns, duration_ns = rng.randrange(400), rng.choice([0, 1, 5, 20, 60, 200])
        place = {"pid": rng.choice([1, 1, 2]), "tid": rng.randrange(2)}
        events.append(complete(rng.choice(NAMES), EPOCH_NS + start_ns, duration_ns, **place))
    return write_trace(path, events)


def inside(slices, low, high, track_ids):
    return [
        one
        for one in slices
        if track_ids is None or one.track_id in track_ids
        if (one.start_ns < high and one.end_ns > low) or low <= one.start_ns == one.end_ns <= high
    ]


def slow_figures(capture, slices, low, high):
    def covered(one):
        return range(max(one.start_ns, low), min(one.end_ns, high))

    def encloses(outer, one):
        is_above = (outer.track_id, outer.depth + 1) == (one.track_id, one.depth)
        holds = outer.start_ns <= one.start_ns and one.end_ns <= outer.end_ns
        return is_above and holds and not capture.tracks[one.track_id].role.on_device

    def path(one):
        return (*(name for up in slices if encloses(up, one) for name in path(up)), one.name)

    rows, flame = {}, defaultdict(lambda: np.zeros(3, int))
    own = {
        one: len(covered(one)) - sum(len(covered(low)) for low in slices if encloses(one, low))
        for one in slices
    }
    for name in {one.name for one in slices}:
        same = [one for one in slices if one.name == name]
        lengths = [len(covered(one)) for one in same]
        wall = len({time for one in same for time in covered(one)})
        rows[name] = (len(same), sum(lengths), sum(map(own.get, same)), wall, max(lengths))
    for one in filter(covered, slices):
        flame[path(one)] += (1, len(covered(one)), own[one])
    return rows, {key: tuple(value) for key, value in flame.items()}


@pytest.mark.parametrize("seed", range(4))
def test_figures_match_a_slow_count(tmp_path, open_capture, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(ranges, "_SORTED_AT_ONCE", rng.choice([7, 40, 1000]))
    capture = open_capture(random_trace(tmp_path / "t.json", rng))
    slices = all_slices(capture)
    for _ in range(12):
        low = EPOCH_NS + rng.randrange(-50, 650)
        high = low + rng.choice([0, 3, 50, 700])
        tracks = rng.choice([None, {0}, {1, 3}, set()])
        got = range_figures(capture, low, high, tracks, Progress())
        rows, boxes = slow_figures(capture, inside(slices, low, high, tracks), low, high)
        columns = got.count, got.summed_ns, got.self_ns, got.wall_ns, got.longest_ns
        assert dict(zip(got.names, zip(*columns, strict=True), strict=True)) == rows
        for name, slice_id in zip(got.names, got.longest_id.tolist(), strict=True):
            one = capture.slice(slice_id)
            assert (one.name, min(one.end_ns, high) - max(one.start_ns, low)) == (
                name,
                rows[name][4],
            )
        flame, paths, free_ns = got.flame, {-1: ()}, {-1: 0}
        for box, name in enumerate(capture.strings(flame.name_id.tolist())):
            parent = flame.parent[box]
            paths[box] = (*paths[parent], name)
            assert boxes.pop(paths[box]) == (
                flame.count[box],
                flame.total_ns[box],
                flame.self_ns[box],
            )
            assert (flame.left_ns[box], flame.level[box] + 1) == (free_ns[parent], len(paths[box]))
            free_ns[box] = free_ns[parent]
            free_ns[parent] += flame.total_ns[box]
        assert not boxes


def test_a_mirror_track_counts_only_on_its_own(tmp_path, open_capture):
    events = [complete("op", EPOCH_NS, 10, tid=tid) for tid in (1, 2)]
    capture = open_capture(write_trace(tmp_path / "t.json", events))
    capture.tracks = [capture.tracks[0], replace(capture.tracks[1], mirror=True)]
    for tracks, left_out in ((None, 1), ({1}, 0)):
        got = range_figures(capture, EPOCH_NS, EPOCH_NS + 10, tracks, Progress())
        assert (got.summed_ns.tolist(), got.mirror_tracks) == ([10], left_out)


def test_digits_are_exact():
    values = [0, 1, -1, 999, 1000, -1001, EPOCH_NS + 7, 2**62 - 1]
    text = lines([b" "] * len(values), digits(np.array(values), 3))
    assert text.decode().split() == [decimal(value) for value in values]


def described(capture, slices):
    def key(one):
        track = capture.tracks[one.track_id]
        return track.groups, track.name, track.role, one.name, one.start_ns, one.duration_ns

    return Counter(map(key, slices))


@pytest.mark.parametrize("seed", range(3))
def test_slices_read_back_equal(tmp_path, open_capture, monkeypatch, seed):
    monkeypatch.setattr(range_trace, "MAX_SLICES_WITH_ARGUMENTS", 3)
    capture = open_capture(random_trace(tmp_path / "t.json", random.Random(seed)))
    bounds = EPOCH_NS + 100, EPOCH_NS + 150, {0, 2, 3}
    written = write_range(capture, *bounds, OutputFile(tmp_path / "out.json"), Progress())
    back, wanted = open_capture(tmp_path / "out.json"), inside(all_slices(capture), *bounds)
    assert described(back, all_slices(back)) == described(capture, wanted)
    assert (written.slices, written.has_arguments) == (len(wanted), False)


def test_flows_counters_arguments_and_the_synthetic_mark_read_back(tmp_path, open_capture):
    call = complete("call", EPOCH_NS + 1, 9, cat="cpu_op", args={"n": 3, "Call stack": "f;\ng"})
    task, late = (complete(name, EPOCH_NS + at, 5, pid=2) for name, at in (("k", 20), ("z", 900)))
    samples = [
        {"ph": "C", "name": "mem", "pid": 2, "ts": decimal(EPOCH_NS + at), "args": {"KB": at / 7}}
        for at in (-9, -5, 30, 800)
    ]
    events = [*named(1, "CANN"), *named(2, "Ascend Hardware"), call, task, late, *samples]
    events += [*flow("go", 1, call, task), *flow("go", 2, call, late)]
    events.append({"ph": "M", "name": "npuscope_synthetic", "pid": 1})
    capture, out = open_capture(write_trace(tmp_path / "t.json", events)), tmp_path / "out.json"
    written = write_range(capture, EPOCH_NS, EPOCH_NS + 100, None, OutputFile(out), Progress())
    assert json.loads(out.read_text("utf-8"))["traceEvents"]
    back = open_capture(out)
    assert (written.flows, written.cut_flows, written.moved_flow_ends) == (1, 1, 0)
    assert back.identity.synthetic
    assert [(one.groups, one.name, one.unit) for one in back.tracks] == [
        (one.groups, one.name, one.unit) for one in capture.tracks
    ]
    first = slice_named(back, "call")
    assert (first.category, back.sections(first.id)) == ("cpu_op", capture.sections(first.id))
    assert back.flows_of(first.id) == capture.flows_of(slice_named(capture, "k").id)
    (counter,) = (one for one in back.tracks if one.role is Role.COUNTER)
    items = back.counter_items(counter.id, Window(0, 2 * EPOCH_NS))
    assert (items.time_ns - EPOCH_NS).tolist() == [-5, 30]
    assert items.last.tolist() == [-5 / 7, 30 / 7]


def test_cancelling_leaves_no_file_and_the_source_is_never_replaced(tmp_path, open_capture):
    source = random_trace(tmp_path / "in" / "t.json", random.Random(0))
    capture, progress = open_capture(source), Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        write_range(
            capture, 0, 2 * EPOCH_NS, None, OutputFile(source.with_name("out.json")), progress
        )
    with pytest.raises(Cancelled):
        range_figures(capture, 0, 2 * EPOCH_NS, None, progress)
    with pytest.raises(InputError, match="is an input"):
        write_range(
            capture, 0, 2 * EPOCH_NS, None, OutputFile(source, capture.source.all_files), Progress()
        )
    assert list(source.parent.iterdir()) == [source]


def test_kernels_read_back_with_their_columns_and_slices(tmp_path, open_capture):
    capture, out = open_capture(write_capture(tmp_path)), tmp_path / "out.json"
    write_range(capture, EPOCH_NS + 35_000, EPOCH_NS + 90_000, None, OutputFile(out), Progress())
    back = open_capture(out)
    for key in ("name", "type", "core", "start_ns", "duration_ns", "input_shapes", "task_id"):
        assert back.kernels.column(key).tolist() == capture.kernels.column(key).tolist()[1:]
    assert back.kernels.row_of_slice(slice_named(back, "Add_2").id) == 1

    out.write_text(out.read_text().replace('\\"events\\":[', '\\"events\\":[7,'))
    damaged = open_capture(out)
    assert not len(damaged.kernels)
    assert "exported kernel table" in str(damaged.receipt.warnings[0])
