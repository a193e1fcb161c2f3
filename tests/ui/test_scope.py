"""The tabs and the side pane follow the chosen step, whether it is marked or inferred."""

from PySide6.QtCore import Qt

from npuscope.ui.findings.panel import FindingsPanel
from npuscope.ui.state import NodeChoice
from npuscope.ui.widgets.panel import Panel
from tests.graph.test_link import op, write_dump
from tests.support.host_runs import Run
from tests.support.pages import click_text
from tests.support.windows import drop, settle


def shown(qtbot, window, name):
    window.panels.bring(name)
    settle(qtbot, window)
    panel = window.panels.panel(name)
    return panel.findChild(Panel) or panel


def five_steps(folder, marked):
    """Of 20 kernels of 100 µs. In the fourth, the host launches the eleventh 2 ms late."""
    run, at_us = Run(), 1000
    for step in range(1, 6):
        first_us = at_us
        for number in range(20):
            at_us += 2000 * ((step, number) == (4, 10))
            run.kernel(at_us - 1, at_us, at_us + 100, "abcdefghijklmnopqrst"[number])
            at_us += 100
        if marked:
            run.mark(step, first_us - 1, at_us - 1)
    return run.write(folder)


def pick_step(qtbot, window, steps, at):
    cell = steps.table.visualRect(steps.table.model().index(at, 0))
    qtbot.mouseClick(steps.table.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    settle(qtbot, window)


def test_findings_follow_the_step_and_keep_those_of_the_capture(qtbot, window, tmp_path):
    drop(window, five_steps(tmp_path, marked=True))
    settle(qtbot, window)
    page = window.findChild(FindingsPanel).page
    own, others = page.toPlainText().split("Over the whole capture")
    assert "Nothing stands out" in own
    assert "In step " in own
    assert "The device waits for the host\n2.001 ms\n\nIn all 5 steps · 17% of the time" in others
    click_text(qtbot, page, "All gaps")
    assert "Idle for 2.001 ms in the whole capture" in shown(qtbot, window, "gaps").status.text()
    pick_step(qtbot, window, shown(qtbot, window, "overview"), 3)
    assert "In step 4 · 50% of the time\nIn all 5 steps · 17% of the time" in page.toPlainText()
    assert "Over the whole capture" not in page.toPlainText()


def test_an_inferred_step_is_followed(qtbot, window, tmp_path):
    drop(window, five_steps(tmp_path, marked=False))
    settle(qtbot, window)
    steps = shown(qtbot, window, "overview")
    qtbot.keyClick(steps.mode, Qt.Key.Key_End)
    settle(qtbot, window)
    pick_step(qtbot, window, steps, 3)
    assert window.panels.headline.sentence.text().startswith("Inferred step 4 took 4 ms")
    assert "In inferred step 4 · 50%" in window.findChild(FindingsPanel).page.toPlainText()
    assert "Idle for 2 ms in inferred step 4" in shown(qtbot, window, "gaps").status.text()
    assert shown(qtbot, window, "range").status.text().startswith("Inferred step 4: 4 ms")
    kernels = shown(qtbot, window, "kernels")
    assert kernels.result.kernel_count == 20
    qtbot.keyClick(shown(qtbot, window, "overview").mode, Qt.Key.Key_Up)
    settle(qtbot, window)
    assert kernels.result.kernel_count == 100


def test_the_bar_on_top_names_an_inferred_step(qtbot, window, tmp_path):
    drop(window, five_steps(tmp_path, marked=True))
    settle(qtbot, window)
    steps, chooser = shown(qtbot, window, "overview"), window.scope.steps
    qtbot.keyClick(steps.mode, Qt.Key.Key_End)
    settle(qtbot, window)
    pick_step(qtbot, window, steps, 3)
    assert window.panels.headline.sentence.text().startswith("Inferred step 4 took")
    assert chooser.isVisible()
    assert (chooser.box.currentText() or chooser.box.placeholderText()) == "Inferred step 4"
    assert not (chooser.previous.isEnabled() or chooser.next.isEnabled())
    qtbot.keyClick(chooser.box, Qt.Key.Key_Down)
    assert (window.state.scope, chooser.box.currentText()) == (None, "All steps")


def test_the_idle_tab_keeps_earlier_work_apart(qtbot, window, tmp_path):
    run = Run()
    run.mark(0, 0, 15)
    run.kernel(10, 50_000, 51_000)
    run.kernel(12, 51_100, 52_000)
    drop(window, run.write(tmp_path))
    settle(qtbot, window)
    idle = shown(qtbot, window, "gaps")
    assert "Idle for 100 µs in step 0 · another 50 ms was probably work" in idle.status.text()
    assert idle.table.model().index(0, 0).data() == "Earlier work or a wait"
    assert "busy with work from before the recording" in idle.page.toPlainText()


def test_an_argument_that_names_the_operator_leads_to_it(qtbot, window, tmp_path):
    run = Run()
    run.add("aten::mm", 0, 20)
    run.kernel(10, 30, 40, caller="aten::mm")
    drop(window, run.write(tmp_path))
    settle(qtbot, window)
    state = window.findChild(FindingsPanel).state
    state.select_kernel(0)
    settle(qtbot, window)
    view = window.panels.panel("details").view
    click_text(qtbot, view, "Arguments")
    click_text(qtbot, view, "aten::mm", after="caller")
    settle(qtbot, window)
    assert state.selection.slice.name == "aten::mm"


def test_a_fused_node_leads_to_its_origin_in_an_earlier_stage(qtbot, window, tmp_path):
    folder = tmp_path / "dump"
    first = write_dump(folder, 1, "PreRunBegin", g=[op("conv"), op("norm")])
    write_dump(folder, 2, "Build", g=[op("both", originals=["conv", "norm"])])
    drop(window, folder)
    settle(qtbot, window)
    details = window.panels.panel("details")
    state = details._state
    model = state.graph.model
    state.select_nodes(NodeChoice(model, tuple(model.walk()), None, None, None))
    settle(qtbot, window)
    click_text(qtbot, details.view, "norm", after="Fused from")
    qtbot.waitUntil(lambda: state.graph.model is not model and state.selection.nodes is not None)
    settle(qtbot, window)
    assert state.graph.model.source.path == first
    assert [node.name for node in state.selection.nodes.nodes] == ["norm"]


def test_the_kernels_of_a_gpu_step_leave_the_width_to_their_names(qtbot, window, tmp_path):
    drop(window, five_steps(tmp_path, marked=True))
    settle(qtbot, window)
    kernels = shown(qtbot, window, "kernels")
    qtbot.keyClick(kernels.controls.group_box, Qt.Key.Key_End)
    settle(qtbot, window)
    assert kernels.table.table.keys[0] == "name"
    assert not {"step", "core", "input_types"} & set(kernels.table.table.keys)
    window.state.set_step(None)
    settle(qtbot, window)
    assert "step" in kernels.table.table.keys
