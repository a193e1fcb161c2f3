from PySide6.QtCore import Qt

from npuscope.ui.gaps.panel import GapsPanel
from npuscope.ui.shell.panel_area import PanelArea
from tests.support.faults import write_npu
from tests.support.host_runs import Run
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
    causes = {
        listed.index(row, panel.table.table.keys.index("cause")).data()
        for row in range(listed.rowCount())
    }
    assert causes == {panel.causes.model().index(1, 0).data()}
    assert state.view_ns[0] < state.range.start_ns < state.range.end_ns < state.view_ns[1]
    assert state.selection.slice.start_ns == state.range.end_ns
    assert state.view_ns[0] < state.selection.evidence[-1].start_ns
    assert not panel.visibleRegion().isEmpty()


def test_the_hosts_totals_follow_the_listed_gaps_and_every_column_fits(qtbot, tmp_path, window):
    run, loader = Run(), "enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__"
    run.mark(0, 0, 2000)
    run.add(loader, 10, 910)
    run.kernel(1005, 1000, 1100)
    run.add("aten::nonzero", 1200, 1500)
    run.kernel(1600, 1600, 2000)
    window.resize(1366, 768)
    drop(window, run.write(tmp_path))
    settle(qtbot, window)
    window.panels.bring("gaps")
    panel = window.panels.panel("gaps").build()
    settle(qtbot, window)
    assert panel.table.table.values("host_operator") == [loader, "aten::nonzero"]
    assert f"{loader} 900 µs" in panel.page.toPlainText()
    assert "clock skew 5 µs" in panel.status.toolTip() + panel.status.text()
    for view, table in ((1, panel.host), (0, panel.causes), (0, panel.table)):
        point = panel.sums.tabRect(view).center()
        qtbot.mouseClick(panel.sums, Qt.MouseButton.LeftButton, pos=point)
        qtbot.waitUntil(lambda t=table: t.isVisible() and t.horizontalScrollBar().maximum() == 0)
    assert panel.table.columnWidth(0) > panel.table.fontMetrics().horizontalAdvance("Launched late")
    point = panel.causes.visualRect(panel.causes.model().index(2, 0)).center()
    qtbot.mouseClick(panel.causes.viewport(), Qt.MouseButton.LeftButton, pos=point)
    settle(qtbot, window)
    assert panel.host.table.values("name")[0] == "aten::nonzero"
    assert sum(panel.host.table.values("duration_ns")) == 500_000


def test_a_gap_across_two_steps_is_shared_between_them(qtbot, tmp_path, window):
    run = Run()
    run.mark(0, 0, 1000)
    run.mark(1, 1000, 2000)
    run.kernel(5, 10, 700)
    run.add("aten::nonzero", 800, 1400)
    run.kernel(1490, 1500, 2000)
    drop(window, run.write(tmp_path))
    settle(qtbot, window)
    window.panels.bring("gaps")
    panel = window.panels.panel("gaps").build()
    for step, gaps_us, host_us in (
        ("0", [300, 10], 200),
        ("1", [500], 400),
        (None, [800, 10], 600),
    ):
        window.state.set_step(step)
        settle(qtbot, window)
        assert panel.table.table.values("duration_ns") == [us * 1000 for us in gaps_us]
        assert panel.status.text().startswith(f"Idle for {sum(gaps_us)} µs in ")
        assert panel.host.table.tuples()[0][:2] == ("aten::nonzero", host_us * 1000)
        assert ("of the gap lies in this step" in panel.page.toPlainText()) == (step is not None)


def test_a_jump_shows_the_kernel_though_its_evidence_lies_far_below(qtbot, tmp_path, window):
    run = Run()
    for depth in range(40):
        run.add(f"layer{depth}", depth, 3000 - depth)
    run.kernel(100, 110, 200)
    run.kernel(1600, 1610, 2000)
    window.resize(1366, 768)
    drop(window, run.write(tmp_path))
    settle(qtbot, window)
    window.panels.bring("gaps")
    panel, view = window.panels.panel("gaps").build(), window.panels.timeline.view
    window.panels.timeline.expand_all.trigger()
    settle(qtbot, window)
    qtbot.keyClick(view, Qt.Key.Key_End)
    point = panel.table.visualRect(panel.table.model().index(0, 0)).center()
    qtbot.mouseClick(panel.table.viewport(), Qt.MouseButton.LeftButton, pos=point)
    settle(qtbot, window)
    kernel, model = window.state.selection.slice, view.model
    assert kernel.name == "gemm"
    y_px = model.y_of(model.tree.row_top_px(kernel.track_id, kernel.depth))
    assert model.plot.contains(int(model.x_of(kernel.start_ns)), y_px)


def test_the_explanation_has_room_and_its_evidence_comes_first(qtbot, tmp_path, window):
    run = Run()
    run.kernel(5, 10, 100)
    run.add("enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__", 110, 990)
    run.kernel(995, 1000, 1100)
    window.resize(1366, 768)
    drop(window, run.write(tmp_path))
    settle(qtbot, window)
    window.panels.bring("gaps")
    panel = window.panels.panel("gaps").build()
    settle(qtbot, window)
    assert panel.page.width() >= 300 and panel.page.height() == panel.height()
    assert panel.page.toPlainText().splitlines()[1].startswith("Evidence")


def test_without_host_operators_a_gap_is_named_by_its_next_kernel(qtbot, tmp_path, window):
    run = Run()
    run.kernel(None, 0, 10)
    run.kernel(None, 50, 60, "softmax")
    drop(window, run.write(tmp_path))
    settle(qtbot, window)
    window.panels.bring("gaps")
    settle(qtbot, window)
    assert window.findChild(GapsPanel).table.model().index(0, 1).data() == "softmax"
