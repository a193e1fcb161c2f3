import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from npuscope.model.timeline import Role, Track
from npuscope.model.workspace import TrackChoices, Workspace
from npuscope.ui.timeline.tree import Tree
from tests.support.traces import EPOCH_NS, complete, named, slice_named, write_trace
from tests.ui.timeline.test_panel import MS, Driver, Key, Modifier

CTRL, SHIFT = Modifier.ControlModifier, Modifier.ShiftModifier
NAMES = ["<b>x</b> & y", *(f"worker {n}" for n in range(1, 40))]
EVENTS = [
    *named(1, "Host"),
    *(
        {"ph": "M", "name": "thread_name", "pid": 1, "tid": n + 1, "args": {"name": name}}
        for n, name in enumerate(NAMES)
    ),
    *(complete(f"job {n}", EPOCH_NS + n * MS, MS, tid=n + 1) for n in range(40)),
    *(
        {"ph": "C", "name": "load", "pid": 1, "ts": EPOCH_NS // 1000 + n, "args": {"value": n}}
        for n in (1, 9000)
    ),
]


class TrackDriver(Driver):
    def lane(self, number):
        return self.model.tree.lane_of(slice_named(self.capture, f"job {number}").track_id)

    def header(self, lane):
        return QPoint(90, self.model.y_of(lane.top_px) + 8)

    @property
    def choices(self):
        return self.state.workspace.tracks

    @property
    def order(self):
        return [lane for lane in self.model.tree.scrolling if lane.track and not lane.is_counter]

    def select(self, number):
        self.state.select_slice(slice_named(self.capture, f"job {number}").id)
        self.settle()


@pytest.fixture
def ui(qtbot, tmp_path, open_capture):
    return TrackDriver(qtbot, open_capture(write_trace(tmp_path / "t.json", EVENTS)))


def test_a_pinned_track_stays_as_it_is_while_the_rest_scrolls_behind_it(ui):
    ui.click(ui.point("job 3"))
    ui.key(Key.Key_P)
    assert ui.choices.pinned == (ui.lane(3).path,)
    ui.key(Key.Key_Escape)
    pane, point = ui.model.pane(pinned=True), ui.point("job 3")
    before = ui.pixels()[pane.top() : pane.bottom() + 1]
    for scroll_px in (7, 33, 50, 300):
        ui.view.scroll_to(scroll_px)
        ui.settle()
        assert np.array_equal(ui.pixels()[pane.top() : pane.bottom() + 1], before)
        for n in range(40):
            if at := ui.point(f"job {n}"):
                assert ui.model.lane_at(at.y()) == (ui.lane(n), 0)
    ui.click(point)
    assert ui.state.selection.slice.name == "job 3"
    ui.key(Key.Key_P)
    assert (ui.choices.pinned, ui.model.tree.pinned_px) == ((), 0)


def test_the_pin_button_shows_on_hover_and_the_menu_pins_too(ui):
    lane, before = ui.lane(2), ui.pixels()
    QTest.mouseMove(ui.canvas, ui.header(lane))
    assert not np.array_equal(ui.pixels(), before)
    ui.click(ui.view.headers.pin_box(lane).center())
    at = ui.header(ui.lane(5))
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, ui.canvas.mapToGlobal(at))
    QApplication.sendEvent(ui.canvas, event)
    menu = QApplication.activePopupWidget()
    menu.setActiveAction(next(one for one in menu.actions() if one.text().startswith("Pin or")))
    QTest.keyClick(menu, Key.Key_Return)
    assert ui.model.tree.pinned == [lane, ui.lane(5)]


def test_more_pins_than_fit_scroll_on_their_own(ui):
    ui.panel.tracks.pin([ui.lane(n).path for n in range(35)])
    assert ui.model.pane(pinned=False).height() > 100
    assert ui.point("job 34") is None
    ui.select(34)
    assert ui.model.pane(pinned=True).contains(ui.point("job 34"))
    ui.wheel(ui.point("job 34"), QPoint(0, 12000))
    assert ui.model.lanes()[0][0] is ui.lane(0)


def test_hidden_tracks_are_counted_and_come_back(ui):
    button = ui.panel.tracks.hidden_button
    ui.click(ui.point("job 0"))
    for _ in range(3):
        ui.key(Key.Key_H)
    assert (button.isVisible(), button.text(), ui.point("job 1")) == (True, "3 hidden", None)
    ui.select(1)
    assert ui.point("job 1") is not None
    assert ui.choices.hidden == (ui.lane(0).path, ui.lane(2).path)
    button.menu().aboutToShow.emit()
    entry = button.menu().actions()[-1]
    assert "<b>x</b> && y" in entry.text()
    entry.trigger()
    assert button.text() == "1 hidden"
    ui.key(Key.Key_H, SHIFT)
    assert (button.isVisible(), len(ui.order)) == (False, 40)


def test_the_filter_looks_into_folded_groups_and_gives_way_to_a_selection(ui):
    ui.key(Key.Key_C)
    folds = ui.choices.opened
    ui.key(Key.Key_L, CTRL)
    QTest.keyClicks(QApplication.focusWidget(), "WORKER 27")
    assert ui.order == [ui.lane(27)]
    ui.key(Key.Key_Escape)
    assert (ui.order, ui.choices.opened) == ([], folds)
    ui.key(Key.Key_L, CTRL)
    QTest.keyClicks(QApplication.focusWidget(), "worker 27")
    ui.key(Key.Key_Return)
    ui.key(Key.Key_P)
    assert ui.model.tree.pinned == [ui.lane(27)]
    ui.select(5)
    assert ui.point("job 5") is not None
    assert ui.panel.tracks.filter_box.text() == ""


def test_tracks_move_by_drag_and_by_keys(ui):
    a, b, c, d = ui.order[:4]
    ui.drag(ui.header(a), ui.header(c) - ui.header(a))
    assert ui.order[:4] == [b, c, a, d]
    ui.key(Key.Key_Down, CTRL)
    ui.key(Key.Key_Up, CTRL | SHIFT)
    assert ui.order[:4] == [b, c, d, a]


def test_a_counter_is_resized_by_its_edge_and_by_keys(ui):
    tree = ui.model.tree
    lane = next(tree.lane_of(one.id) for one in ui.capture.tracks if one.role is Role.COUNTER)
    ui.panel.tracks.pin([lane.path])
    ui.drag(QPoint(500, ui.model.y_of(lane.bottom_px) - 1), QPoint(0, 3 * tree.row_px))
    assert ui.choices.heights == ((lane.path, 5),)
    ui.key(Key.Key_Down, CTRL)
    ui.key(Key.Key_Up, SHIFT)
    assert lane.height_px == 4 * tree.row_px + 4


def test_a_loaded_workspace_brings_the_arrangement_back(ui):
    def layout():
        tree = ui.model.tree
        return [(lane.path, lane.height_px) for lane in tree.pinned + tree.scrolling]

    first = layout()
    ui.key(Key.Key_E)
    for number, key, modifier in (
        (1, Key.Key_P, Modifier.NoModifier),
        (2, Key.Key_H, Modifier.NoModifier),
        (4, Key.Key_Up, CTRL | SHIFT),
    ):
        ui.select(number)
        ui.key(key, modifier)
    saved, arranged = ui.state.workspace, layout()
    ui.state.load_workspace(Workspace())
    assert layout() == first != arranged
    ui.state.load_workspace(saved)
    assert (layout(), ui.state.workspace) == (arranged, saved)


def test_tracks_of_one_name_stay_apart_and_paths_of_another_capture_are_kept():
    tree = Tree([Track(n, ("Host",), "Thread", Role.OPERATOR, 1, 1) for n in range(3)], 10)
    elsewhere = ("Other", "Thread")
    tree.arrange(TrackChoices(hidden=(tree.lane_of(1).path, elsewhere), order=(elsewhere,)))
    assert [tree.row_top_px(n, 0) is None for n in range(3)] == [False, True, False]
    tree.uncover(1, 0)
    assert tree.choices.hidden == (elsewhere,)


def test_a_folded_group_sharpens_to_a_gap_far_finer_than_the_overview(
    qtbot, tmp_path, open_capture
):
    events = [*named(1, "Host"), complete("a", EPOCH_NS, MS), complete("b", EPOCH_NS + MS + 50, MS)]
    ui = Driver(qtbot, open_capture(write_trace(tmp_path / "t.json", events)))
    ui.key(Key.Key_C)
    ui.zoom(MS - 50, MS + 100)
    qtbot.waitUntil(lambda: bool(ui.model.activity))
    line = ui.pixels()[ui.model.top_px + 10]
    xs_px = [int(ui.model.x_of(EPOCH_NS + MS + ns)) for ns in (-2, 2, 48, 52)]
    assert (line[xs_px] == ui.model.theme.activity.rgb()).tolist() == [True, False, False, True]
