import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from npuscope.model.timeline import Step
from npuscope.model.workspace import Workspace
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline.navigation.steps import StepList
from tests.support.traces import EPOCH_NS, complete, named, write_trace
from tests.ui.timeline.test_panel import EVENTS, LEFT, MS, Driver, Key, Modifier

STEPS = [
    *named(1, "Host"),
    *(complete(f"ProfilerStep#{n}", EPOCH_NS + n * MS, MS - 7, cat="cpu_op") for n in range(3)),
    complete("child", EPOCH_NS + MS + 1001, 400_002, cat="cpu_op"),
    complete("other", EPOCH_NS + 2 * MS + 13, 100_000, tid=2, cat="cpu_op"),
]


@pytest.fixture
def show(qtbot, tmp_path, open_capture):
    yield lambda events: Driver(qtbot, open_capture(write_trace(tmp_path / "t.json", events)))
    QToolTip.hideText()


def step_ns(number):
    return EPOCH_NS + number * MS, EPOCH_NS + (number + 1) * MS - 7


def test_keys_go_from_step_to_step_and_stop_at_the_ends(show):
    ui = show(STEPS)
    for number in (0, 1, 2, 2):
        ui.key(Key.Key_N)
        assert ui.state.view_ns == step_ns(number)
    for number in (1, 0, 0):
        ui.key(Key.Key_N, Modifier.ShiftModifier)
        assert ui.state.view_ns == step_ns(number)


def test_keys_go_on_from_the_chosen_step_and_choose_the_next(show):
    ui = show(STEPS)
    ui.state.set_step("1")
    ui.zoom(MS - 20_000, 2 * MS + 20_000)
    ui.key(Key.Key_N)
    assert (ui.state.scope, ui.state.view_ns) == ("2", step_ns(2))


def test_the_range_and_the_scroll_position_come_back(show, qtbot):
    ui = show(EVENTS)
    ui.key(Key.Key_E)
    ui.drag(ui.point("<b>x</b>"), QPoint(90, 0))
    ui.key(Key.Key_PageDown)
    qtbot.waitUntil(lambda: ui.state.workspace.scroll is not None)
    again = show(EVENTS)
    again.state.load_workspace(ui.state.workspace)
    assert again.model.scroll_px == ui.model.scroll_px > 0
    assert again.state.range == ui.state.range and len(again.state.range.track_ids) == 1


def test_a_step_in_the_band_has_a_tooltip_and_a_click_zooms_to_it(show):
    ui = show(STEPS)
    point = QPoint(ui.model.plot.center().x(), ui.model.step_band.center().y())
    assert ui.tip_at(point) == "Step 1: 999.993 µs"
    ui.click(point)
    assert ui.state.view_ns == step_ns(1)


def test_thousands_of_steps_are_drawn_as_a_few_runs_that_leave_none_out():
    steps = [Step(str(n), n * MS, (n + 1) * MS) for n in range(2400)]
    cells = list(StepList(steps).cells(Span(0, 2400 * MS), 800, 7))
    assert 4 < len(cells) < 12
    assert [last.end_ns for _, last in cells] == [
        *(first.start_ns for first, _ in cells[1:]),
        2400 * MS,
    ]


def test_history_takes_each_jump_and_a_continuous_zoom_as_one(show):
    ui = show(EVENTS)
    views = [ui.state.view_ns]
    for end_ns in (5 * MS, 4 * MS):
        ui.zoom(MS, end_ns)
        views.append(ui.state.view_ns)
    for _ in range(3):
        ui.wheel(ui.model.plot.center(), QPoint(0, 120), Modifier.ControlModifier)
    views.append(ui.state.view_ns)
    for view in (*views[-2::-1], views[0]):
        ui.key(Key.Key_Backspace)
        assert ui.state.view_ns == view
    for view in (*views[1:], views[-1]):
        ui.key(Key.Key_Backspace, Modifier.ShiftModifier)
        assert ui.state.view_ns == view


def test_the_view_is_kept_in_the_workspace_and_restored_from_it(show, qtbot):
    ui = show(EVENTS)
    ui.zoom(MS, 2 * MS)
    qtbot.waitUntil(lambda: ui.state.workspace.view_ns == (EPOCH_NS + MS, EPOCH_NS + 2 * MS))
    ui.state.load_workspace(Workspace(view_ns=(EPOCH_NS + 3, EPOCH_NS + 999)))
    assert ui.state.view_ns == (EPOCH_NS + 3, EPOCH_NS + 999)


def test_alt_drag_zooms_to_the_stretch(show):
    ui = show(EVENTS)
    at = ui.model.plot.center()
    wanted = ui.model.time_at(at.x() - 100), ui.model.time_at(at.x())
    ui.drag(at, QPoint(-100, 5), LEFT, Modifier.AltModifier)
    assert ui.state.view_ns == wanted
    assert ui.state.range is None


def test_measuring_snaps_to_edges_and_escape_ends_it(show):
    ui, said = show(STEPS), []
    ui.state.message.connect(said.append)
    start = QPoint(int(ui.model.x_of(EPOCH_NS + MS + 401_003)) + 3, ui.point("child").y())
    end = QPoint(int(ui.model.x_of(EPOCH_NS + 2 * MS + 13)) - 3, ui.point("other").y())
    before = ui.pixels()
    ui.key(Key.Key_T)
    ui.drag(start, end - start)
    assert said[-1] == "Measured: 599,010 ns"
    assert ui.state.range is None
    assert (ui.pixels() != before).any()
    ui.key(Key.Key_Escape)
    ui.click(ui.point("child"))
    assert ui.state.selection.slice.name == "child"


def test_slices_are_reached_by_keyboard_alone(show):
    ui, alt, plain = show(STEPS), Modifier.AltModifier, Modifier.NoModifier
    for key, modifier, name in (
        (Key.Key_Period, plain, "ProfilerStep#1"),
        (Key.Key_Down, alt, "child"),
        (Key.Key_Up, alt, "ProfilerStep#1"),
        (Key.Key_Comma, plain, "ProfilerStep#0"),
        (Key.Key_Comma, plain, "ProfilerStep#0"),
        (Key.Key_Down, alt, "other"),
        (Key.Key_Up, alt, "child"),
    ):
        ui.key(key, modifier)
        assert ui.state.selection.slice.name == name


def test_quick_keys_all_count(show):
    ui = show(STEPS)
    ui.click(ui.point("ProfilerStep#0"))
    QTest.keyClicks(ui.view, "..")
    ui.settle()
    assert ui.state.selection.slice.name == "ProfilerStep#2"


def test_a_pinch_zooms_at_the_fingers(show):
    ui = show(EVENTS)
    at = QPointF(ui.model.header_px + 100, 200)
    held_ns, places = ui.model.time_at(at.x()), (at, at, ui.canvas.mapToGlobal(at))
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(ui.canvas, QNativeGestureEvent(kind, device, 2, *places, 1, QPointF()))
    assert ui.length_ns == 5 * MS
    assert abs(ui.model.time_at(at.x()) - held_ns) <= 1


def test_a_swipe_keeps_to_its_first_direction(show):
    ui, at, phases = show(EVENTS), QPointF(500, 200), Qt.ScrollPhase
    ui.key(Key.Key_E)
    ui.zoom(MS, 2 * MS)
    view_ns = ui.state.view_ns
    for phase, move in ((phases.ScrollBegin, QPoint(1, -20)), (phases.ScrollUpdate, QPoint(9, -2))):
        rest = Qt.MouseButton.NoButton, Modifier.NoModifier, phase, False
        QApplication.sendEvent(ui.canvas, QWheelEvent(at, at, move, move, *rest))
    assert (ui.model.scroll_px, ui.state.view_ns) == (22, view_ns)
