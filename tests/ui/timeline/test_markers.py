import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QToolTip

from npuscope.model.workspace import Marker, Workspace
from npuscope.ui.state import TimeRange
from npuscope.ui.timeline.markers.dialog import MarkerList
from tests.support.traces import EPOCH_NS, write_trace
from tests.ui.timeline.test_panel import EVENTS, MS, Driver, Key, Modifier

POINT = Marker(EPOCH_NS + MS, EPOCH_NS + MS, "<b>x</b>")
RANGE = Marker(EPOCH_NS + 4 * MS, EPOCH_NS + 5 * MS, "=1+1")


@pytest.fixture
def ui(qtbot, tmp_path, open_capture):
    yield Driver(qtbot, open_capture(write_trace(tmp_path / "t.json", EVENTS)))
    QToolTip.hideText()


def flag(ui, marker):
    return QPoint(int(ui.model.x_of(marker.start_ns)) + 4, ui.model.flag_band.center().y())


def note(ui, text, end=Key.Key_Return):
    QTest.keyClicks(QApplication.focusWidget(), text)
    ui.key(end)


def choose(ui, point, text):
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, ui.canvas.mapToGlobal(point))
    QApplication.sendEvent(ui.canvas, event)
    (menu,) = (one for one in ui.panel.findChildren(QMenu) if one.isVisible())
    (action,) = (one for one in menu.actions() if one.text() == text)
    menu.setActiveAction(action)
    QTest.keyClick(menu, Key.Key_Return)


def test_k_marks_the_pointer_the_slice_or_the_range_and_takes_a_note(ui):
    QTest.mouseMove(ui.canvas, QPoint(int(ui.model.x_of(POINT.start_ns)), ui.point("<b>x</b>").y()))
    ui.key(Key.Key_K)
    note(ui, "<b>x</b>")
    ui.click(ui.point("<b>x</b>"))
    ui.key(Key.Key_K)
    note(ui, "dropped", Key.Key_Escape)
    assert ui.state.selection.slice is not None
    ui.state.set_range(TimeRange(RANGE.start_ns, RANGE.end_ns))
    ui.key(Key.Key_K)
    note(ui, "=1+1")
    assert ui.state.workspace.markers == (POINT, Marker(EPOCH_NS + MS, EPOCH_NS + 3 * MS), RANGE)


def test_a_loaded_flag_shows_its_note_as_text_and_a_click_edits_it(ui):
    ui.state.load_workspace(Workspace(markers=(RANGE, POINT)))
    assert ui.tip_at(flag(ui, POINT)) == "<b>x</b>\n1 ms"
    ui.click(flag(ui, POINT))
    note(ui, "wasd k")
    assert [one.note for one in ui.state.workspace.markers] == ["wasd k", "=1+1"]


def test_the_context_menu_adds_and_removes(ui):
    top_px = ui.model.top_px
    choose(ui, ui.point("instant"), "Add Marker Here")
    (marker,) = ui.state.workspace.markers
    assert marker == Marker(EPOCH_NS + 8 * MS, EPOCH_NS + 8 * MS)
    choose(ui, flag(ui, marker), "Remove Marker")
    assert (ui.state.workspace.markers, ui.model.top_px) == ((), top_px)


def test_the_list_jumps_edits_and_removes(ui, qtbot):
    ui.state.load_workspace(Workspace(markers=(POINT, RANGE)))
    ui.key(Key.Key_K, Modifier.ShiftModifier)
    qtbot.waitUntil(ui.panel.findChild(MarkerList).rows.hasFocus)
    ui.key(Key.Key_Down)
    assert ui.state.view_ns == (RANGE.start_ns - MS // 10, RANGE.end_ns + MS // 10)
    ui.key(Key.Key_F2)
    assert isinstance(QApplication.focusWidget(), QLineEdit)
    note(ui, "slow")
    qtbot.waitUntil(lambda: ui.state.workspace.markers[1].note == "slow")
    ui.key(Key.Key_Delete)
    assert ui.state.workspace.markers == (POINT,)
