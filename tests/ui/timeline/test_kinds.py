import numpy as np
import pytest
from PySide6.QtCore import QPoint, QSize

from npuscope.model.timeline import Meaning, Purpose, Role
from npuscope.store.combined import CapturePart, CombinedCapture
from npuscope.store.loader import find_sources
from npuscope.ui.state import Selection
from npuscope.ui.theme import (
    CALM_SHADES,
    COMPUTING_SHADE,
    IDLE_SHADE,
    PEER_WAIT_SHADE,
    SHADES,
    WAIT_SHADE,
)
from npuscope.ui.timeline.tree import Tree
from tests.support.clusters import write_cluster
from tests.support.samples import sample
from tests.support.traces import EPOCH_NS, complete, flow, named, slice_named, write_trace
from tests.ui.timeline.test_panel import MS, Driver, Key

HOST = [*named(1, "Python"), *named(2, "CANN")]
DEVICE = named(3, "Ascend Hardware", {7: "Stream 7"})


def op(name, start_ns, duration_ns, tid=1):
    return complete(name, EPOCH_NS + start_ns, duration_ns, tid=tid, cat="cpu_op")


def task(name, start_ns, duration_ns, kind="AI_CORE"):
    return complete(name, EPOCH_NS + start_ns, duration_ns, 3, 7, args={"Task Type": kind})


@pytest.fixture
def show(qtbot, tmp_path, open_capture):
    return lambda *events: Driver(
        qtbot, open_capture(write_trace(tmp_path / "t.json", [*HOST, *DEVICE, *events]))
    )


def colours_at(ui, point):
    return set(ui.pixels()[point.y(), point.x() : point.x() + 12].tolist())


@pytest.mark.parametrize("first", ["ProfilerStep#1", "aten::add"])
def test_threads_are_named_by_what_they_do(show, first):
    ui = show(
        op("Dequeue@aclnnAdd", 0, MS, tid=1),
        op("autograd::engine::evaluate_function: AddBackward0", 0, MS, tid=2),
        *(op("aten::mul", 10 * n + 1, 5, tid=2) for n in range(9)),
        op(first, 0, MS, tid=3),
        op("enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", 0, MS, tid=4),
        op("something", 0, MS, tid=5),
    )
    assert [(lane.name, lane.note) for lane in ui.model.tree.scrolling if lane.track] == [
        ("Main", "Thread 3"),
        ("Autograd", "Thread 2"),
        ("Task queue", "Thread 1"),
        ("Data loader", "Thread 4"),
        ("Thread 5", ""),
    ]


def test_work_is_solid_and_waits_are_hatched(show):
    ui = show(
        op("aten::item", 0, 5 * MS),
        complete("AscendCL@aclrtSynchronizeStream", EPOCH_NS + 9, 5 * MS - 20, pid=2),
        op("aten::add", 5 * MS, 5 * MS),
        task("Add", 0, 5 * MS),
        task("EVENT_WAIT", 5 * MS, 5 * MS, "EVENT_WAIT"),
    )
    fills, edges = ui.model.theme.fills, ui.model.theme.edges
    assert colours_at(ui, ui.point("Add")) == {fills[COMPUTING_SHADE]}
    assert colours_at(ui, ui.point("aten::add")) < set(fills[CALM_SHADES])
    for name in ("EVENT_WAIT", "aten::item"):
        hatched = {fills[WAIT_SHADE], edges[WAIT_SHADE]}
        assert colours_at(ui, ui.point(name)) == hatched


def test_a_device_that_is_hardly_idle_does_not_look_idle(show):
    ui = show(*(task("Add", n * 1000, 998) for n in range(10_000)))
    ui.key(Key.Key_E)
    tree, theme, pixels = ui.model.tree, ui.model.theme, ui.pixels()[:, ui.model.header_px + 1 : -1]
    (free,) = (one for one in ui.capture.tracks if one.meaning == Meaning.FREE)
    faintest = theme.faded[-SHADES:][IDLE_SHADE]
    assert set(pixels[ui.model.y_of(tree.row_top_px(free.id, 0)) + 3].tolist()) == {faintest}
    y_px = ui.model.y_of(tree.lane_of(free.id).parent.top_px) + 2
    assert (pixels[y_px : y_px + tree.row_px - 1] == theme.fills[COMPUTING_SHADE]).all()


def test_the_activity_lane_stacks_the_shares_of_a_pixel(show):
    ui = show(*(task("Add", n * 400, 100) for n in range(10_000)))
    activity, model = ui.model.tree.scrolling[1], ui.model
    point = QPoint(model.plot.center().x(), model.y_of(activity.top_px) + 2)
    column = ui.pixels()[point.y() : point.y() + model.tree.row_px - 1, point.x()]
    computing = column == model.theme.fills[COMPUTING_SHADE]
    assert computing.mean() == pytest.approx(0.25, abs=0.06) and computing[-1]
    assert (column[~computing] == model.theme.fills[IDLE_SHADE]).all()
    assert [line.split()[0] for line in ui.tip_at(point).splitlines()] == ["Computing", "Idle"]


def test_a_parent_of_many_launches_draws_no_wedge(show):
    events = [op("parent", 0, 10 * MS)]
    for n in range(20):
        launch, kernel = op(f"aten::op{n}", n * 1000 + 1, 500), task(f"k{n}", MS + n * 1000, 500)
        events += [launch, kernel, *flow("async_npu", n, launch, kernel)]
    ui = show(*events)
    ui.click(ui.point("parent"))
    assert 1 <= len(ui.panel.flows.layer.selected) <= 2


def test_evidence_far_from_its_kernel_is_unfolded_and_the_kernel_stays_in_view(show):
    ui = show(task("Add", 0, MS), *(op(f"deep {n}", n, MS - 2 * n) for n in range(60)))
    kernel, evidence = (slice_named(ui.capture, name) for name in ("Add", "deep 50"))
    ui.state._set_selection(Selection(kernel, evidence=(evidence,)))
    assert ui.model.tree.row_top_px(evidence.track_id, evidence.depth) is not None
    assert ui.point("Add") is not None


def test_each_rank_among_several_starts_as_one_activity_lane(tmp_path, open_capture):
    write_cluster(tmp_path, 8)
    captures = [open_capture(source.path) for source in find_sources(tmp_path)]
    parts = [CapturePart(one, (f"rank {n}",)) for n, one in enumerate(captures)]
    tree = Tree(CombinedCapture(parts).tracks, 10)
    assert [(lane.name, lane.shows_activity) for lane in tree.scrolling] == [
        (f"rank {n}", True) for n in range(8)
    ]


def test_a_real_wait_is_labelled_with_its_peer_on_the_first_screen(qtbot, open_capture):
    ui = Driver(qtbot, open_capture(sample("ascend/db/level2/rank0_ascend_pt")))
    ui.panel.resize(950, 330)
    ui.settle()
    lanes = [lane for lane, _ in ui.model.lanes()]
    assert {"Activity", "Compute", "Collectives", "Main"} <= {lane.name for lane in lanes}
    tracks = ui.capture.tracks
    assert [one.purpose for one in tracks if one.role is Role.OPERATOR] == [
        Purpose.MAIN,
        Purpose.TASK_QUEUE,
        Purpose.AUTOGRAD,
    ]
    (stream,) = (one for one in tracks if one.name == "Stream 4")
    ui.model.reveal_row(stream.id, 0)
    ui.view.refresh()
    ui.settle()
    row = ui.model.cache.rows[stream.id, 0]
    start_ns, end_ns, name_id, shade = row.strip.notable
    longest = np.argmax(end_ns - start_ns)
    assert row.names[name_id[longest]] == "Waits 80.13 ms for rank 4 · hcom_allReduce__865_0_1"
    assert shade[longest] == PEER_WAIT_SHADE
    middle = ui.model.box((stream.id, 0), int(start_ns[longest]), int(end_ns[longest])).center()
    assert ui.tip_at(middle.toPoint()).splitlines()[:2] == [row.names[name_id[longest]], "AI_CORE"]


def test_a_narrow_timeline_leaves_most_of_its_width_to_the_plot(show):
    ui = show(task("Add", 0, MS))
    for width_px, header_px in ((1000, 230), (500, 140)):
        ui.model.resize(QSize(width_px, 300), 1.0)
        assert ui.model.header_px == header_px
