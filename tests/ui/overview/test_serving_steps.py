"""Serving steps show their phase and batch size."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from npuscope.cli.main import main
from npuscope.ui.shell.step_chooser import StepChooser
from tests.support.host_runs import Run
from tests.support.kernel_sheets import kernel, write_kernels
from tests.support.windows import drop, settle

CASE = Path(__file__).parents[2] / "cases" / "workloads" / "serving_step_marks.json"


def test_the_window_gives_phase_and_batch(qtbot, window):
    drop(window, CASE)
    settle(qtbot, window)
    window.panels.bring("overview")
    settle(qtbot, window)
    overview = window.panels.panel("overview").build()
    steps = window.findChild(StepChooser).findChild(QComboBox)
    assert " (prefill, batch 1)" in steps.itemText(1)
    assert "(decode)" in overview.status.text()


def test_layers_are_not_passed_off_as_inferred_steps(qtbot, window, tmp_path):
    names = ["MatMul_1", "Add_2", "Norm_3", "Gelu_4"] * 12
    write_kernels(tmp_path, [kernel(name, at * 100, 50) for at, name in enumerate(names)])
    drop(window, tmp_path / "kernel_details.csv")
    settle(qtbot, window)
    window.panels.bring("overview")
    overview = window.panels.panel("overview").build()
    settle(qtbot, window)
    qtbot.keyClick(overview.mode, Qt.Key.Key_End)
    settle(qtbot, window)
    assert overview.mode.currentText() == "Marked steps"
    assert "layers" in overview.detail.text()


def test_the_report_gives_phase_and_batch(tmp_path):
    assert main(["report", str(CASE), "-o", str(tmp_path / "report.html")]) == 0
    assert "(prefill, batch 1)" in (tmp_path / "report.html").read_text("utf-8")


def test_without_a_range_the_selection_tab_sums_up_the_chosen_step(qtbot, window, tmp_path):
    run = Run()
    for step, name in enumerate(("first", "second")):
        run.mark(step, step * 1000, step * 1000 + 1000)
        run.add(name, step * 1000 + 100, step * 1000 + 400)
        run.kernel(step * 1000 + 500, step * 1000 + 510, step * 1000 + 900)
    drop(window, run.write(tmp_path))
    settle(qtbot, window)
    window.panels.bring("range")
    panel = window.panels.panel("range").build()
    for step, names in (("1", {"second"}), ("0", {"first"})):
        window.state.set_step(step)
        settle(qtbot, window)
        assert {"first", "second"} & set(panel.table.table.values("name")) == names
    window.state.set_step(None)
    assert panel.cover.isVisible()
    assert panel.cover.text().startswith("Drag across")
