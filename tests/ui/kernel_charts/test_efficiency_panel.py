from PySide6.QtCore import Qt

from npuscope.ui.efficiency.peak_dialog import PeakDialog
from tests.support.windows import drop, settle
from tests.support.work_runs import MATMUL, write_npu_kernels

LEFT = Qt.MouseButton.LeftButton
KERNELS = (
    MATMUL | {"us": 100},
    MATMUL | {"us": 900, "type": "MatMulV3"},
    MATMUL | {"us": 120, "step": 2},
)


def shown(qtbot, window, path):
    drop(window, path)
    settle(qtbot, window)
    window.state.set_step(None)
    window.panels.bring("efficiency")
    panel = window.panels.panel("efficiency").build()
    settle(qtbot, window)
    return panel


def test_points_rows_and_the_selection_follow_each_other_and_the_step(qtbot, window, tmp_path):
    panel = shown(qtbot, window, write_npu_kernels(tmp_path, *KERNELS))
    table, at = panel.table, panel.table.table.keys.index("verdict")
    window.resize(900, 600)
    settle(qtbot, window)
    verdicts = (table.items.index(row, at).data() or "" for row in range(2))
    assert 0 < max(map(table.fontMetrics().horizontalAdvance, verdicts)) < table.columnWidth(at)
    slow, fast = panel.chart.roofline.points
    assert slow.radius_px > fast.radius_px
    assert "MatMulV2" in panel.chart.tooltip_at(panel.chart.centre_of(fast))
    qtbot.mouseClick(panel.chart, LEFT, pos=panel.chart.centre_of(fast).toPoint())
    settle(qtbot, window)
    assert (window.state.selection.kernel_row, panel.table.selected_spans()) == (2, [(1, 1)])
    window.state.select_kernel(1)
    settle(qtbot, window)
    assert (panel.chart.marked, panel.table.selected_spans()) == (0, [(0, 0)])
    window.state.set_step("2")
    settle(qtbot, window)
    assert (panel.table.table.values("total_ns"), panel.chart.marked) == ([120_000], None)
    window.panels.bring("insight")
    assert not panel.isVisible()


def test_peaks_are_set_checked_and_remembered(qtbot, new_window, tmp_path):
    path, window = write_npu_kernels(tmp_path, *KERNELS), new_window()
    panel = shown(qtbot, window, path)
    assert "20 cores at 1650 MHz" in panel.peaks.text()
    qtbot.mouseClick(panel.set_peaks, LEFT)
    dialog = panel.findChild(PeakDialog)
    qtbot.keyClicks(dialog.bandwidth, "0")
    assert not dialog.ok.isEnabled()
    qtbot.keyClicks(dialog.bandwidth, "800")
    qtbot.mouseClick(dialog.ok, LEFT)
    settle(qtbot, window)
    assert len(panel.chart.roofline.roofs[0].corners) == 3
    window.close()
    assert "memory 800 GB/s (set by you)" in shown(qtbot, new_window(), path).peaks.text()
