"""All panels show the run that was opened, and no export replaces a file of it."""

import shutil

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import npuscope
from tests.support.clusters import write_cluster
from tests.support.windows import drop, save_as, settle, write_capture


def shown(qtbot, window, name):
    window.panels.bring(name)
    panel = window.panels.panel(name).build()
    settle(qtbot, window)
    return panel


def totals_ns(compare):
    (row,) = (one for one in compare.table.table.records() if one["type"] == "MatMul")
    return row["before_ns"], row["after_ns"]


def test_overwritten_files_change_no_panel_and_can_be_compared_with(qtbot, window, tmp_path):
    folder = write_cluster(tmp_path / "run", 1, steps=1)
    drop(window, folder)
    settle(qtbot, window)
    old_ns = int(window.state.capture.kernels.numbers("duration_ns")[0])
    write_cluster(folder, 1, steps=1, late=0)
    npuscope.open(folder).close()  # this indexes the new run

    compare = shown(qtbot, window, "compare")
    assert totals_ns(compare) == (old_ns, old_ns)
    compare.after.open_path(folder)
    settle(qtbot, window)
    assert totals_ns(compare) == (old_ns, old_ns + 60_000)
    sql = shown(qtbot, window, "sql")
    sql.editor.setPlainText("SELECT duration_ns FROM kernel WHERE name = 'MatMul'")
    sql.run_action.trigger()
    settle(qtbot, window)
    assert sql.results.table.tuples() == [(old_ns,)]


def test_compare_sets_the_run_before_against_the_newest(qtbot, window, tmp_path):
    (tmp_path / "runs").mkdir()
    for stamp, late in (("20260101000000", None), ("20260102000000", 0)):
        made = write_cluster(tmp_path / stamp, 1, late=late) / "rank0_ascend_pt"
        folder = shutil.move(made, tmp_path / "runs" / f"host_1_{stamp}_ascend_pt")
        (folder / "profiler_info_0.json").write_text('{"rank_id": 0}')
    drop(window, tmp_path / "runs")
    settle(qtbot, window)
    window.steps.choose(None)
    compare = shown(qtbot, window, "compare")
    before_ns, after_ns = totals_ns(compare)
    assert after_ns - before_ns == 60_000
    assert compare.before.run.currentText().endswith(" · 2026-01-01 00:00:00")
    assert compare.after.run.currentText().endswith(" · 2026-01-02 00:00:00")
    qtbot.keyClick(compare.before.run, Qt.Key.Key_Up)
    settle(qtbot, window)
    assert totals_ns(compare) == (after_ns, after_ns)


def test_an_export_does_not_replace_the_sheet_of_another_rank(qtbot, window, tmp_path):
    sheets = [next(write_capture(tmp_path, rank).rglob("*.csv")) for rank in (0, 1)]
    before = sheets[1].read_bytes()
    drop(window, tmp_path)
    settle(qtbot, window)
    window.panels.panel("kernels").table.export_action.trigger()
    with qtbot.waitSignal(window.state.failed) as refusal:
        save_as(qtbot, window, sheets[1])
    assert "is an input" in refusal.args[0]
    assert window.failure.isVisible()
    assert sheets[1].read_bytes() == before


def test_copied_details_hold_no_formula(qtbot, window, tmp_path):
    drop(window, write_capture(tmp_path, operator="=1+1"))
    settle(qtbot, window)
    window.state.select_slice(
        window.state.capture.slice_at(0, 1, window.state.view_ns[0] + 2000).id
    )
    settle(qtbot, window)
    view = window.panels.panel("details").view
    view.selectAll()
    for copy in (view.copy, view.copy_all):
        QApplication.clipboard().clear()
        copy()
        cells = QApplication.clipboard().text().replace("\n", "\t").split("\t")
        assert "'=1+1" in cells
        assert "=1+1" not in cells
