import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QImage, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QToolTip

from npuscope.ui.state import TimeRange
from tests.support.samples import sample
from tests.support.traces import EPOCH_NS, all_slices, complete, named, slice_named, write_trace
from tests.support.windows import action, drop, point_of, settle

LEFT, MS = Qt.MouseButton.LeftButton, 10**6
EVENTS = [
    {"ph": "M", "name": "npuscope_synthetic", "pid": 1},
    *named(1, "CANN"),
    *named(2, "Ascend Hardware"),
    complete("outer", EPOCH_NS, 10 * MS),
    complete("<b>x</b>", EPOCH_NS + MS, 4 * MS),
    *(complete(f"k{n}", EPOCH_NS + 3 * n * MS, 3 * MS, pid=2, cat="AI_CORE") for n in range(3)),
]


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.state = qtbot, window, window.state
        self.timeline = window.panels.timeline
        self.canvas = self.timeline.canvas

    def point(self, name):
        return point_of(self.timeline, slice_named(self.state.capture, name))

    def drag(self, start, end):
        QTest.mousePress(self.canvas, LEFT, pos=start)
        QTest.mouseMove(self.canvas, end)
        QTest.mouseRelease(self.canvas, LEFT, pos=end)
        settle(self.qtbot, self.window)

    def press(self, key):
        self.timeline.setFocus()
        QTest.keyClick(self.timeline.view, key)
        settle(self.qtbot, self.window)

    def range_of(self, name):
        self.drag(self.point(name), self.point(name))
        self.press(Qt.Key.Key_M)
        panel = self.window.panels.panel("range").build()
        self.qtbot.waitUntil(lambda: panel.table.model().rowCount() > 0)
        return panel

    def save(self, text, path):
        action(self.window, text).trigger()
        (dialog,) = (one for one in self.window.findChildren(QFileDialog) if one.isVisible())
        dialog.fileSelected.emit(str(path))
        dialog.reject()
        settle(self.qtbot, self.window)


@pytest.fixture
def driver(qtbot, window, tmp_path):
    drop(window, write_trace(tmp_path / "in" / "t.json", EVENTS))
    qtbot.waitUntil(lambda: window.state.capture is not None)
    settle(qtbot, window)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    return Driver(qtbot, window)


def test_drag_move_an_edge_fit_and_clear(driver):
    state, model = driver.state, driver.timeline.view.model
    start, end = driver.point("k2"), driver.point("k1")
    driver.drag(start, end)
    assert state.range == TimeRange(model.time_at(end.x()), model.time_at(start.x()), {1})
    assert not driver.window.panels.panel("range").visibleRegion().isEmpty()
    driver.drag(end, driver.point("<b>x</b>"))
    moved_ns = model.time_at(driver.point("<b>x</b>").x())
    assert state.range == TimeRange(moved_ns, model.time_at(start.x()), {1})
    driver.drag(driver.point("outer"), driver.point("k0"))
    assert state.range.track_ids == {0, 1}
    driver.press(Qt.Key.Key_F)
    assert state.range.start_ns - MS < state.view_ns[0] < state.range.start_ns
    driver.press(Qt.Key.Key_Escape)
    assert state.range is None


def test_figures_lead_to_a_slice_and_kernels_follow(driver, qtbot):
    table = driver.range_of("k1").table
    assert driver.state.range == TimeRange(EPOCH_NS + 3 * MS, EPOCH_NS + 6 * MS)
    model = table.model()
    rows = [[model.index(row, at).data() for at in range(5)] for row in range(model.rowCount())]
    assert sorted(rows) == [
        ["<b>x</b>", "1", "2 ms", "2 ms", "2 ms"],
        ["k1", "1", "3 ms", "3 ms", "3 ms"],
        ["outer", "1", "3 ms", "1 ms", "3 ms"],
    ]
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(model.index(2, 0)).center())
    qtbot.waitUntil(lambda: driver.state.selection.slice.name == "<b>x</b>")
    kernels = driver.window.panels.panel("kernels")
    kernels.controls.in_range.trigger()
    qtbot.waitUntil(lambda: kernels.result.kernel_count == 1)
    driver.press(Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: kernels.result.kernel_count == 3)


def test_the_flame_graph_zooms_and_keeps_names_as_text(driver):
    flame = driver.range_of("outer").flame
    ((box, place),) = flame.boxes(1)
    at = place.center()
    QApplication.sendEvent(flame, QHelpEvent(QEvent.Type.ToolTip, at, flame.mapToGlobal(at)))
    tip = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()
    assert tip.startswith("<b>x</b>\n")
    QTest.mouseClick(flame, LEFT, pos=at)
    assert flame.boxes(1)[0][1].width() == flame.width() - 1
    QTest.keyClick(flame, Qt.Key.Key_Up)
    assert place.width() < flame.boxes(1)[0][1].width() < flame.width() / 2
    QTest.mouseClick(flame, LEFT, pos=QPoint(5, 5))
    assert flame.boxes(1) == [(box, place)]


def test_exports(driver, tmp_path, open_capture):
    messages = []
    driver.state.message.connect(messages.append)
    driver.range_of("k2")
    driver.save("Export Range as Trace…", tmp_path / "r.json")
    assert [one.name for one in all_slices(open_capture(tmp_path / "r.json"))] == ["outer", "k2"]
    assert "2 slices" in messages[-1]
    driver.save("Export Picture…", tmp_path / "p.png")
    image = QImage(str(tmp_path / "p.png"))
    assert image.text("Comment") == "synthetic"
    assert image.height() > driver.canvas.height()
    driver.state.failed.connect(messages.append)
    driver.save("Export Picture…", tmp_path / "missing" / "p.png")
    assert "cannot be written" in messages[-1]


def test_the_task_that_waits_in_a_collective_is_listed_as_a_wait(qtbot, window):
    drop(window, sample("ascend/db/level2/rank0_ascend_pt"))
    settle(qtbot, window)
    window.panels.bring("range")
    panel = window.panels.panel("range").build()
    settle(qtbot, window)
    names = panel.table.table.values("name")
    assert "Waits for collectives (AI_CORE)" in names and "AI_CORE" not in names
