from PySide6.QtCore import Qt

from npuscope.ui.shell.panel_area import PanelArea
from tests.support.faults import write_npu
from tests.support.windows import drop, settle


def test_one_click_shows_a_gap_with_its_launch(qtbot, tmp_path, window):
    drop(window, str(write_npu(tmp_path / "t.json", "late")))
    qtbot.waitUntil(lambda: window.findChild(PanelArea) is not None)
    settle(qtbot, window)
    panels = window.findChild(PanelArea)
    panels.bring("gaps")
    panel = panels.panel("gaps").build()
    state = panel.state
    settle(qtbot, window)
    for table, row in ((panel.causes, 1), (panel.table, 0)):
        point = table.visualRect(table.model().index(row, 0)).center()
        qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=point)
        settle(qtbot, window)
    listed = panel.table.model()
    causes = {listed.index(row, 1).data() for row in range(listed.rowCount())}
    assert causes == {panel.causes.model().index(1, 0).data()}
    assert state.view_ns[0] < state.range.start_ns < state.range.end_ns < state.view_ns[1]
    assert state.selection.slice.start_ns == state.range.end_ns
    assert state.view_ns[0] < state.selection.evidence[-1].start_ns
    assert not panel.visibleRegion().isEmpty()
