from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from npuscope.ui.findings.panel import FindingsPanel
from npuscope.ui.graph.footer import GraphFooter
from npuscope.ui.shell.panel_area import PanelArea
from npuscope.ui.state import SharedState
from tests.support.faults import write_gpu, write_npu
from tests.support.pages import click_text
from tests.support.windows import drop, settle


def shown_panel(qtbot, capture):
    state = SharedState()
    state.set_capture(capture)
    panel = FindingsPanel(state)
    state.setParent(panel)
    qtbot.addWidget(panel)
    panel.resize(300, 700)
    panel.show()
    settle(qtbot, panel)
    return panel, state


def test_a_card_has_its_figures_and_leads_to_its_evidence(qtbot, tmp_path, open_capture):
    panel, state = shown_panel(qtbot, open_capture(write_npu(tmp_path / "t.json", "ai_cpu")))
    text = panel.page.toPlainText()
    assert "Kernels on the AI CPU\n5 ms\n\nIn the whole capture · 12% of the time" in text
    assert "Reported from" not in text
    click_text(qtbot, panel.page, "Evidence and rule")
    assert "5 × <b>Index</b>" in panel.page.toPlainText()
    assert "Reported from 2%" in panel.page.toPlainText()
    for link in ("Show the kernel", "5 ms in 5"):
        state.clear_selection()
        with qtbot.waitSignal(state.zoom_requested) as zoom:
            click_text(qtbot, panel.page, link)
        settle(qtbot, panel)
        chosen = state.selection.slice
        assert chosen.name == "<b>Index</b>"
        assert zoom.args[0] < chosen.start_ns < chosen.end_ns < zoom.args[1]
    with qtbot.waitSignal(state.panel_requested) as requested:
        click_text(qtbot, panel.page, "All kernels")
    assert requested.args == ["kernels"]
    assert panel.page.horizontalScrollBar().maximum() == 0


def test_the_keyboard_unfolds_and_folds_again(qtbot, tmp_path, open_capture):
    panel, _ = shown_panel(qtbot, open_capture(write_npu(tmp_path / "t.json", "ai_cpu")))
    for _ in range(3):
        qtbot.keyClick(panel.page, Qt.Key.Key_Tab)
    for is_unfolded in (True, False):
        qtbot.keyClick(panel.page, Qt.Key.Key_Return)
        assert ("Reported from 2%" in panel.page.toPlainText()) == is_unfolded


def test_a_healthy_capture_lists_what_was_and_was_not_checked(qtbot, tmp_path, open_capture):
    panel, state = shown_panel(qtbot, open_capture(write_npu(tmp_path / "t.json", "late")))
    state.set_capture(open_capture(write_gpu(tmp_path / "gpu.json")))
    assert (panel.cover.text(), panel.page.toPlainText()) == ("Measuring…", "")
    settle(qtbot, panel)
    assert "Nothing stands out" in panel.page.toPlainText()
    assert "Data loading" not in panel.page.toPlainText()
    click_text(qtbot, panel.page, "could not be made (2)")
    assert "no samples of the core's frequency" in panel.page.toPlainText()
    click_text(qtbot, panel.page, "found nothing")
    assert "Data loading · 0.0%" in panel.page.toPlainText()


def test_a_capture_without_kernels_says_so(qtbot, tmp_path, open_capture):
    path = tmp_path / "host.json"
    path.write_text('[{"ph": "X", "name": "a", "pid": 1, "tid": 1, "ts": 1, "dur": 2}]')
    panel, _ = shown_panel(qtbot, open_capture(path))
    assert "The capture has no kernels that took time." in panel.page.toPlainText()
    assert not panel.export_action.isEnabled()


def test_findings_are_copied_and_exported(qtbot, qapp, tmp_path, open_capture):
    panel, state = shown_panel(qtbot, open_capture(write_npu(tmp_path / "t.json", "ai_cpu")))
    with qtbot.waitSignal(state.message):
        qtbot.keyClick(panel.page, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert "Kernels on the AI CPU\t5000" in qapp.clipboard().text()
    panel.export_action.trigger()
    dialog = panel.findChild(QFileDialog)
    with qtbot.waitSignal(state.message):
        dialog.fileSelected.emit(str(tmp_path / "findings.csv"))
    dialog.reject()
    assert "ai_cpu,Kernels on the AI CPU" in (tmp_path / "findings.csv").read_text("utf-8")


def test_no_ge_dump_is_suggested_for_a_gpu(qtbot, tmp_path, window):
    drop(window, str(write_gpu(tmp_path / "gpu.json")))
    qtbot.waitUntil(lambda: window.findChild(PanelArea) is not None)
    settle(qtbot, window)
    window.findChild(PanelArea).bring("graph")
    qtbot.waitUntil(lambda: window.findChild(GraphFooter) is not None)
    settle(qtbot, window)
    footer = window.findChild(GraphFooter)
    assert footer.status.text() == "Execution order, not data flow · Double-click to unfold"
    assert not footer.about.isVisible()
