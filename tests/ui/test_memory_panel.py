import json

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog

from npuscope.ui.memory.panel import MemoryPanel
from tests.support.memory import write_memory
from tests.support.traces import complete, write_trace
from tests.support.windows import action, drop, settle, write_capture

LEFT = Qt.MouseButton.LeftButton
BLOCKS = [
    ("small", 100, 10_000, 900_000, 0),
    ("<b>big</b>", 9000, 300_000, 300_100, 0),
    ("late", 500, 600_000, 800_000, 0),
    ("other", 70, 20_000, None, 1),
]


def opened(qtbot, window, path):
    with qtbot.waitSignal(window.state.capture_changed, timeout=60_000):
        drop(window, path)
    window.panels.bring("memory")
    qtbot.waitUntil(lambda: window.findChild(MemoryPanel) is not None, timeout=60_000)
    qtbot.waitUntil(window.findChild(MemoryPanel).isVisible)
    settle(qtbot, window)
    return window.findChild(MemoryPanel)


def listed(panel):
    model = panel.table.model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def test_the_mouse_leads_from_the_peak_to_its_operator(qtbot, window, tmp_path):
    panel = opened(qtbot, window, write_memory(tmp_path / "t.json", BLOCKS))
    qtbot.mouseClick(panel.chart, LEFT, pos=QPoint(int(panel.chart.x_of(700_000)), 30))
    settle(qtbot, window)
    assert listed(panel) == ["late", "small"]
    assert panel.sums.text() == "Alive: 2, with 600 B · From before the capture: 4.883 KiB"

    qtbot.mouseClick(panel.to_peak, LEFT)
    qtbot.waitUntil(lambda: 290_000 < window.state.view_ns[0] < 300_000)
    assert listed(panel) == ["<b>big</b>", "small"]
    cell = panel.table.visualRect(panel.table.model().index(0, 0))
    qtbot.mouseClick(panel.table.viewport(), LEFT, pos=cell.center())
    settle(qtbot, window)
    assert window.state.selection.slice.name == "<b>big</b>"
    assert window.panels.page_name() == "memory"
    qtbot.mouseDClick(panel.table.viewport(), LEFT, pos=cell.center())
    settle(qtbot, window)
    assert window.panels.page_name() == "timeline"
    window.panels.bring("memory")

    qtbot.mouseClick(panel.follow, LEFT, pos=QPoint(8, panel.follow.height() // 2))
    qtbot.waitUntil(lambda: panel.chart.span_ns == window.state.view_ns)
    qtbot.keyClick(panel.devices, Qt.Key.Key_Down)
    assert listed(panel) == ["other"]

    opened(qtbot, window, write_capture(tmp_path))
    assert panel.cover.isVisible()
    assert "profile_memory=True" in panel.cover.text()


def test_a_group_lists_its_allocations(qtbot, window, tmp_path):
    blocks = [("a", 400, 1000, None, 0), ("b", 500, 2000, None, 0), ("a", 300, 3000, None, 0)]
    panel = opened(qtbot, window, write_memory(tmp_path / "t.json", blocks))
    assert panel.groups.table.tuples() == [("a", 700, 2, 7 / 12), ("b", 500, 1, 5 / 12)]
    qtbot.mouseClick(panel.groups.viewport(), LEFT, pos=QPoint(8, 5))
    assert panel.table.table.values("size_bytes") == [400, 300]
    cell = panel.table.visualRect(panel.table.model().index(1, 0))
    qtbot.mouseClick(panel.table.viewport(), LEFT, pos=cell.center())
    settle(qtbot, window)
    assert window.state.selection.slice.start_ns == 2998

    qtbot.keyClick(panel.by, Qt.Key.Key_Down)
    settle(qtbot, window)
    assert (len(panel.groups.table), listed(panel)) == (0, ["b", "a", "a"])
    assert "with_stack=True" in panel.groups.placeholder


def test_the_file_menu_exports_a_report(qtbot, window, tmp_path):
    assert not action(window, "Export Report…").isEnabled()
    opened(qtbot, window, write_memory(tmp_path / "t.json", BLOCKS))
    action(window, "Export Report…").trigger()
    dialog = window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "r.html"))
    dialog.close()
    settle(qtbot, window)
    assert "Device 1" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_it_follows_the_step_and_the_peak_leads_to_its_own(qtbot, window, tmp_path):
    path = write_memory(tmp_path / "t.json", BLOCKS[:3])
    trace = json.loads(path.read_text("utf-8"))
    trace["traceEvents"] += [
        complete(f"ProfilerStep#{step}", start_ns, 500_000, cat="user_annotation")
        for step, start_ns in ((1, 0), (2, 500_000))
    ]
    panel = opened(qtbot, window, write_trace(path, trace))
    window.steps.choose("2")
    settle(qtbot, window)
    assert (panel.chart.span_ns, listed(panel)) == ((500_000, 1_000_000), ["late", "small"])
    qtbot.mouseClick(panel.to_peak, LEFT)
    assert (window.state.scope, listed(panel)) == ("1", ["<b>big</b>", "small"])
    assert window.panels.page_name() == "memory"


def test_allocations_without_a_stack_have_a_named_group(qtbot, window, tmp_path):
    blocks = [("a", 400, 1000, None, 0), ("b", 500, 2000, None, 0)]
    calls = [("model.py(7): forward", 900, 1100)]
    panel = opened(qtbot, window, write_memory(tmp_path / "t.json", blocks, calls=calls))
    qtbot.keyClick(panel.by, Qt.Key.Key_Down)
    settle(qtbot, window)
    assert panel.groups.table.values("python_line") == ["(no Python stack)", "model.py(7): forward"]


def test_zoom_to_peak_zooms_the_curve_and_a_second_press_zooms_out(qtbot, window, tmp_path):
    panel = opened(qtbot, window, write_memory(tmp_path / "t.json", BLOCKS))
    whole_ns = panel.chart.span_ns
    qtbot.mouseClick(panel.to_peak, LEFT)
    settle(qtbot, window)
    start_ns, end_ns = panel.chart.span_ns
    assert 290_000 < start_ns < 300_000 < end_ns < 310_000
    qtbot.mouseClick(panel.to_peak, LEFT)
    settle(qtbot, window)
    assert panel.chart.span_ns == whole_ns


def test_show_in_timeline_goes_to_the_chosen_owner_or_else_to_the_instant(qtbot, window, tmp_path):
    blocks = [("early", 900, 10_000, None, 0), ("late", 100, 800_000, 900_000, 0)]
    panel = opened(qtbot, window, write_memory(tmp_path / "t.json", blocks))
    qtbot.mouseClick(panel.to_timeline, LEFT)
    qtbot.waitUntil(lambda: 700_000 < window.state.view_ns[0] < 800_000)
    window.panels.bring("memory")
    qtbot.mouseClick(panel.table.viewport(), LEFT, pos=QPoint(8, 5))
    qtbot.mouseClick(panel.to_timeline, LEFT)
    qtbot.waitUntil(lambda: window.state.view_ns[0] < 10_000 < window.state.view_ns[1] < 20_000)
    settle(qtbot, window)
    assert (window.panels.page_name(), window.state.selection.slice.name) == ("timeline", "early")
