import random
import threading

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QHelpEvent, QImage, QPalette, QTextDocumentFragment, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollBar, QToolTip

from npuscope.model.units import decimal
from npuscope.ui.jobs import is_settled
from npuscope.ui.state import SharedState
from npuscope.ui.theme import theme_of
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline.canvas import Canvas
from npuscope.ui.timeline.held_keys import HeldKeys
from npuscope.ui.timeline.panel import TimelinePanel
from tests.support.traces import EPOCH_NS, complete, named, slice_named, write_trace
from tests.support.windows import point_of

LEFT, Key, Modifier = Qt.MouseButton.LeftButton, Qt.Key, Qt.KeyboardModifier
MS = 10**6
EVENTS = [
    *named(1, "Host"),
    complete("outer", EPOCH_NS, 10 * MS),
    complete("<b>x</b>", EPOCH_NS + MS, 2 * MS),
    complete("tiny", EPOCH_NS + 6 * MS, 3),
    complete("instant", EPOCH_NS + 8 * MS, 0),
    *(complete(f"deep {n}", EPOCH_NS + n, 9 * MS - 2 * n, tid=2) for n in range(60)),
]


class Driver:
    def __init__(self, qtbot, capture):
        self.qtbot, self.capture, self.state = qtbot, capture, SharedState()
        self.panel = TimelinePanel(self.state)
        self.canvas, self.view = self.panel.canvas, self.panel.findChild(Canvas)
        self.model = self.view.model
        qtbot.addWidget(self.panel)
        self.panel.resize(1000, 400)
        with qtbot.waitActive(self.panel):
            self.panel.show()
            self.panel.activateWindow()
        self.panel.setFocus()
        self.state.set_capture(capture)
        self.settle()

    @property
    def length_ns(self):
        return self.state.view_ns[1] - self.state.view_ns[0]

    def settle(self):
        self.qtbot.waitUntil(lambda: is_settled(self.panel) and is_settled(self.state))

    def point(self, name):
        return point_of(self.panel, slice_named(self.capture, name))

    def zoom(self, start_ns, end_ns):
        self.state.zoom_requested.emit(EPOCH_NS + start_ns, EPOCH_NS + end_ns)
        self.settle()

    def click(self, point):
        QTest.mouseClick(self.canvas, LEFT, pos=point)
        self.settle()

    def key(self, key, modifier=Modifier.NoModifier):
        QTest.keyClick(QApplication.focusWidget(), key, modifier)
        self.settle()

    def drag(self, start, by, button=LEFT, modifier=Modifier.NoModifier):
        QTest.mousePress(self.canvas, button, modifier, start)
        QTest.mouseMove(self.canvas, start + by)
        QTest.mouseRelease(self.canvas, button, modifier, start + by)
        self.settle()

    def wheel(self, point, turn, modifier=Modifier.NoModifier):
        at, rest = QPointF(point), (Qt.ScrollPhase.NoScrollPhase, False)
        event = QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, modifier, *rest)
        QApplication.sendEvent(self.canvas, event)

    def tip_at(self, point):
        QTest.mouseMove(self.canvas, point)
        QApplication.processEvents()
        self.settle()
        return QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()

    def pixels(self):
        image = self.canvas.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
        return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


class EventSpy(QObject):
    def __init__(self, watched):
        super().__init__()
        self.kinds = []
        watched.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.kinds.append(event.type())
        return False


@pytest.fixture
def show(qtbot, tmp_path, open_capture):
    yield lambda events: Driver(qtbot, open_capture(write_trace(tmp_path / "t.json", events)))
    QToolTip.hideText()


@pytest.fixture
def ui(show):
    return show(EVENTS)


def test_a_click_selects_a_slice_narrower_than_a_pixel_and_outlines_it(ui):
    point, before = ui.point("tiny"), ui.pixels()
    ui.click(point + QPoint(2, 0))
    assert ui.state.selection.slice.name == "tiny"
    assert ui.state.view_ns == (EPOCH_NS, EPOCH_NS + 10 * MS)
    around = point.y(), slice(point.x() - 5, point.x() + 5)
    assert ui.model.theme.text.rgb() in ui.pixels()[around]
    assert ui.model.theme.text.rgb() not in before[around]


def test_a_click_on_nothing_or_escape_clears(ui):
    for clear in (
        lambda: ui.click(ui.point("tiny") + QPoint(30, 0)),
        lambda: ui.key(Key.Key_Escape),
    ):
        ui.click(ui.point("instant"))
        assert ui.state.selection.slice.name == "instant"
        clear()
        assert ui.state.selection.slice is None


def test_the_tooltip_shows_markup_as_text(ui):
    assert ui.tip_at(ui.point("<b>x</b>")) == "<b>x</b>\n2 ms"


def test_the_tooltip_stays_while_the_pointer_rests(ui):
    point = ui.point("outer")
    ui.tip_at(point)
    resting = QHelpEvent(QEvent.Type.ToolTip, point, ui.canvas.mapToGlobal(point))
    spy = EventSpy(ui.view.scene())
    QApplication.sendEvent(ui.canvas, resting)
    assert QEvent.Type.GraphicsSceneHelp not in spy.kinds  # it would hide the tooltip after a delay
    assert QToolTip.isVisible()


def test_ctrl_wheel_zooms_at_the_pointer_down_to_single_ns(ui):
    for _ in range(60):
        point = ui.point("tiny")
        ui.wheel(point, QPoint(0, 120), Modifier.ControlModifier)
        assert abs(ui.point("tiny").x() - point.x()) <= 1 + ui.model.plot.width() / ui.length_ns
    assert ui.length_ns == 10


def test_the_wheel_scrolls_and_pans_sideways(ui):
    ui.panel.expand_all.trigger()
    ui.zoom(MS, 2 * MS)
    before = ui.point("deep 9")
    ui.wheel(before, QPoint(0, -120))
    assert before.y() - ui.point("deep 9").y() == ui.panel.findChild(QScrollBar).value() > 0
    ui.wheel(before, QPoint(-120, 0))
    assert ui.state.view_ns[0] > EPOCH_NS + MS and ui.length_ns == MS


@pytest.mark.parametrize(
    "how", [(LEFT, Modifier.ShiftModifier), (Qt.MouseButton.MiddleButton, Modifier.NoModifier)]
)
def test_a_drag_carries_the_slices_along(ui, how):
    ui.zoom(5 * MS, 7 * MS)
    before = ui.point("tiny")
    ui.drag(before, QPoint(-100, 0), *how)
    assert abs(ui.point("tiny").x() - (before.x() - 100)) <= 1
    assert ui.state.selection.slice is None


def test_keys_zoom_pan_fit_and_reset(ui):
    ui.key(Key.Key_W)
    assert ui.length_ns < 10 * MS
    ui.zoom(MS, 2 * MS)
    for key, sign in ((Key.Key_D, 1), (Key.Key_A, -1), (Key.Key_Right, 1), (Key.Key_Left, -1)):
        before_ns = ui.state.view_ns[0]
        ui.key(key)
        assert (ui.state.view_ns[0] - before_ns) * sign > 0
    ui.key(Key.Key_F)
    assert ui.length_ns == 10 * MS
    ui.click(ui.point("<b>x</b>"))
    ui.key(Key.Key_F)
    assert ui.state.view_ns == (EPOCH_NS + 800_000, EPOCH_NS + 3_200_000)
    ui.key(Key.Key_0, Modifier.ControlModifier)
    assert ui.state.view_ns == (EPOCH_NS, EPOCH_NS + 10 * MS)


def test_a_held_key_zooms_until_it_is_released(ui, qtbot):
    QTest.keyPress(ui.view, Key.Key_W)
    qtbot.waitUntil(lambda: ui.length_ns < 5 * MS)
    QTest.keyRelease(ui.view, Key.Key_W)
    assert not ui.view.findChild(HeldKeys).findChild(QTimer).isActive()


def test_shortcuts_leave_other_widgets_their_letters(ui):
    edit = QLineEdit(ui.panel.window())
    edit.show()
    edit.setFocus()
    QTest.keyClicks(edit, "wasdfec")
    assert (edit.text(), ui.length_ns) == ("wasdfec", 10 * MS)


def test_the_overview_window_can_be_dragged_and_resized(ui):
    ui.zoom(0, 2 * MS)
    plot = ui.model.plot
    ui.drag(QPoint(plot.x() + plot.width() // 10, 10), QPoint(plot.width() // 2, 0))
    assert ui.state.view_ns[0] - EPOCH_NS == pytest.approx(5 * MS, rel=0.01)
    assert ui.length_ns == 2 * MS
    ui.drag(QPoint(plot.x() + plot.width() * 7 // 10, 10), QPoint(plot.width() // 10, 0))
    assert ui.length_ns == pytest.approx(3 * MS, rel=0.01)


def test_headers_fold_and_their_column_resizes(ui):
    assert ui.point("deep 9") is None
    ui.click(ui.point("deep 1") + QPoint(0, ui.model.tree.row_px))
    assert ui.point("deep 9") is not None
    ui.click(QPoint(40, ui.model.top_px + 8))
    assert ui.point("outer") is None
    assert ui.model.theme.activity.rgb() in ui.pixels()[ui.model.top_px + 15, ui.model.header_px :]
    before_px = ui.model.header_px
    ui.drag(QPoint(before_px - 1, 200), QPoint(60, 0))
    assert ui.model.plot.x() == before_px + 60


@pytest.mark.parametrize("name", ["deep 59", "tiny", "instant"])
def test_a_selection_made_elsewhere_is_revealed(ui, name):
    ui.panel.collapse_all.trigger()
    ui.zoom(9_500_000, 10 * MS)
    one = slice_named(ui.capture, name)
    ui.state.select_slice(one.id, origin="table")
    ui.settle()
    point = point_of(ui.panel, one)
    assert not 0 < one.duration_ns * ui.model.plot.width() / ui.length_ns < 4
    ui.key(Key.Key_Escape)
    ui.click(point)
    assert ui.state.selection.slice == one


def test_a_label_stays_in_view_when_its_slice_begins_far_to_the_left(ui):
    ui.zoom(5 * MS, 5 * MS + 100)
    line = ui.pixels()[ui.point("outer").y(), ui.model.header_px :]
    assert len(set(line[:40].tolist())) > 1
    assert len(set(line[100:].tolist())) == 1


def test_colours_follow_the_palette(ui):
    palette = QPalette(QColor("#303030"))
    ui.panel.setPalette(palette)
    point = ui.point("outer")
    assert ui.pixels()[point.y(), point.x()] in theme_of(palette).fills


def test_a_moving_view_gets_answers_and_says_when_it_is_stale(ui, qtbot, monkeypatch):
    gate, row_items = threading.Event(), ui.capture.row_items
    monkeypatch.setattr(ui.capture, "row_items", lambda *args: gate.wait(5) and row_items(*args))
    ui.model.cache.rows.clear()
    for start_ns in range(EPOCH_NS, EPOCH_NS + 9 * MS, MS):
        ui.state.zoom_requested.emit(start_ns, start_ns + 1000)
    ui.pixels()
    assert ui.panel.view.plot.was_stale
    answers = []
    ui.model.cache.rows_arrived.connect(lambda: answers.append(ui.model.cache.rows[0, 0].span))
    gate.set()
    ui.settle()
    assert [(span.start_ns - EPOCH_NS + 750) // MS for span in answers] == [0, 8]
    ui.pixels()
    assert not ui.panel.view.plot.was_stale


def test_a_jump_fetches_the_view_first_and_its_margins_without_another_frame(ui):
    cache, view, answers = ui.model.cache, Span(EPOCH_NS + MS, EPOCH_NS + MS + 10_000), []
    cache.rows_arrived.connect(lambda: answers.append(cache.rows[0, 0].span))
    ui.state.zoom_requested.emit(view.start_ns, view.end_ns)
    ui.settle()
    (first,) = answers
    assert first.holds(view) and first.length_ns < 1.5 * view.length_ns
    assert cache.rows[0, 0].span.holds(Span.around(view.start_ns, view.end_ns, 0.5))


def test_every_level_of_detail_agrees_with_the_slices(show):
    rng, slices, at_ns = random.Random(1), [], 0
    for _ in range(20_000):
        start_ns = at_ns + (rng.randrange(400_000) if rng.random() < 0.001 else rng.randrange(40))
        at_ns = start_ns + 1 + rng.randrange(40)
        slices.append((start_ns, at_ns))
    ui = show([complete("op", EPOCH_NS + start, end - start) for start, end in slices])
    starts, ends = np.array(slices).T
    plot, y_px = ui.model.plot, ui.model.y_of(ui.model.tree.row_top_px(0, 0))
    assert "slices here" in ui.tip_at(QPoint(plot.x() + 1, y_px + 4))
    for divisor in (1, 3, 20, 300):
        start_ns = rng.randrange(at_ns - at_ns // divisor + 1)
        ui.zoom(start_ns, start_ns + at_ns // divisor)
        line = ui.pixels()[y_px, plot.x() :]
        filled = np.isin(line, [*ui.model.theme.faded, *ui.model.theme.edges])
        edges = start_ns + np.arange(plot.width() + 1) * ui.length_ns / plot.width()
        busy = ends.searchsorted(edges[:-1], "right") < starts.searchsorted(edges[1:])
        assert filled[busy].all()
        wrong = filled & ~busy
        assert not (wrong[1:] & wrong[:-1]).any()


def test_a_counter_is_a_step_plot_that_can_outlast_the_slices(show):
    samples = [
        {"ph": "C", "name": "load", "pid": 2, "ts": decimal(EPOCH_NS + at), "args": {"v": value}}
        for at, value in ((0, 25), (10 * MS, 100), (20 * MS, 100))
    ]
    ui = show([complete("op", EPOCH_NS, MS), *samples])
    ui.panel.expand_all.trigger()
    ui.key(Key.Key_F)
    assert ui.length_ns == 20 * MS
    pixels, plot = ui.pixels()[ui.model.top_px :], ui.model.plot
    low_x, high_x = plot.x() + plot.width() // 3, plot.x() + plot.width() * 2 // 3
    (low_y,), (high_y,) = (
        np.flatnonzero(pixels[:, x] == ui.model.theme.accent.rgb()) for x in (low_x, high_x)
    )
    assert low_y - high_y == pytest.approx(0.75 * 2 * ui.model.tree.row_px, abs=2)
    assert ui.tip_at(QPoint(low_x, plot.y() + int(low_y))).endswith("\n25")


def test_closing_the_capture_leaves_an_inert_panel(ui):
    point = ui.point("outer")
    ui.state.set_capture(None)
    ui.click(point)
    ui.key(Key.Key_W)
    assert len(np.unique(ui.pixels())) == 1
    assert not any(action.isEnabled() for action in ui.panel.actions())
