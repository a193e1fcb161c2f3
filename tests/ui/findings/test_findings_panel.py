from PySide6.QtCore import QPoint, Qt

from npuscope.ui.findings.panel import FindingsPanel
from npuscope.ui.graph.footer import GraphFooter
from npuscope.ui.shell.panel_area import PanelArea
from npuscope.ui.state import SharedState
from tests.support.faults import write_gpu, write_npu
from tests.support.windows import drop, settle


def shown_panel(qtbot, capture):
    state = SharedState()
    state.set_capture(capture)
    panel = FindingsPanel(state)
    state.setParent(panel)
    qtbot.addWidget(panel)
    panel.resize(1000, 230)
    panel.show()
    settle(qtbot, panel)
    return panel, state


def test_a_click_on_a_finding_or_its_evidence_shows_the_slice(qtbot, tmp_path, open_capture):
    panel, state = shown_panel(qtbot, open_capture(write_npu(tmp_path / "t.json", "ai_cpu")))
    assert "5 × <b>Index</b>" in panel.page.toPlainText()
    row = panel.list.visualRect(panel.list.model().index(0, 0)).center()
    link = panel.page.cursorRect(panel.page.document().find("5 ms in")).center() - QPoint(8, 0)
    for widget, point in ((panel.list, row), (panel.page, link)):
        state.clear_selection()
        with qtbot.waitSignal(state.zoom_requested) as zoom:
            qtbot.mouseClick(widget.viewport(), Qt.MouseButton.LeftButton, pos=point)
        settle(qtbot, panel)
        chosen = state.selection.slice
        assert chosen.name == "<b>Index</b>"
        assert zoom.args[0] < chosen.start_ns < chosen.end_ns < zoom.args[1]


def test_a_healthy_capture_lists_what_was_and_was_not_checked(qtbot, tmp_path, open_capture):
    panel, state = shown_panel(qtbot, open_capture(write_npu(tmp_path / "t.json", "late")))
    state.set_capture(open_capture(write_gpu(tmp_path / "gpu.json")))
    settle(qtbot, panel)
    assert not len(panel.list.table)
    qtbot.mouseClick(panel.others, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    titles = panel.list.table.values("title")
    assert all(title.endswith("(passed)") for title in titles[:-1])
    assert titles[-1] == "Frequency drops (not checked)"
    qtbot.keyClick(panel.list, Qt.Key.Key_End)
    assert "no samples of the core's frequency" in panel.page.toPlainText()


def test_a_copied_finding_has_its_figures(qtbot, qapp, tmp_path, open_capture):
    panel, state = shown_panel(qtbot, open_capture(write_npu(tmp_path / "t.json", "ai_cpu")))
    with qtbot.waitSignal(state.message):
        qtbot.keyClick(panel.list, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert "Kernels on the AI CPU\t5000" in qapp.clipboard().text()
    assert panel.list.exported.values("kind") == ["ai_cpu"]


def test_no_ge_dump_is_suggested_for_a_gpu(qtbot, tmp_path, window):
    drop(window, str(write_gpu(tmp_path / "gpu.json")))
    qtbot.waitUntil(lambda: window.findChild(PanelArea) is not None)
    settle(qtbot, window)
    window.findChild(PanelArea).bring("graph")
    qtbot.waitUntil(lambda: any(one.notice.isVisible() for one in window.findChildren(GraphFooter)))
    settle(qtbot, window)
    assert window.findChild(GraphFooter).notice.text() == "Execution order, not data flow"
