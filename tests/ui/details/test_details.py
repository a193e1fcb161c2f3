import shutil
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from npuscope.model.timeline import ARGUMENTS, CALL_STACK, PMU, SHAPES, Section
from npuscope.ui.details.content import merged
from npuscope.ui.details.panel import DetailsPanel
from npuscope.ui.state import SharedState
from tests.support.faults import write_gpu
from tests.support.model_runs import ModelRun
from tests.support.pages import click_text, unfolded_text
from tests.support.samples import sample
from tests.support.traces import EPOCH_NS, complete, slice_named, write_trace
from tests.support.windows import settle, write_capture


@pytest.fixture
def state(tmp_path, open_capture):
    state = SharedState()
    state.set_capture(open_capture(write_capture(tmp_path)))
    return state


@pytest.fixture
def panel(qtbot, state):
    panel = DetailsPanel(state)
    qtbot.addWidget(panel)
    panel.resize(400, 600)
    panel.show()
    return panel


@pytest.fixture
def lines_of(qtbot, state, panel):
    def select(name):
        state.select_slice(slice_named(state.capture, name).id)
        settle(qtbot, state)
        settle(qtbot, panel)
        return unfolded_text(qtbot, panel.view).splitlines()

    return select


def test_a_host_slice_has_exact_times_and_self_time(lines_of):
    assert lines_of("forward") == [
        "forward",
        "Duration\t100 µs",
        "Self time\t70 µs",
        "Start\t0.000 ms",
        "Track\tPython › Thread 1",
        "▾ Slice",
        "Category\tcpu_op",
        "Exact duration\t100 µs",
        "Exact self time\t70 µs",
        "Exact start\t0 ns",
        f"Absolute start\t{EPOCH_NS} ns",
    ]


def test_what_matters_comes_first_and_folds_are_remembered(qtbot, state, panel):
    def lines_of_kernel(row):
        state.select_kernel(row)
        settle(qtbot, state)
        settle(qtbot, panel)
        return panel.view.toPlainText().splitlines()

    lines = lines_of_kernel(1)
    assert lines[:4] == ["MatMul_1", "Duration\t30 µs", "Role\tCompute", "Op type\tMatMul"]
    titles = [line for line in lines if line[0] in "▸▾"]
    assert titles == ["▾ Shapes", "▸ Kernel", "▸ PMU", "▸ Arguments", "▸ Slice"]
    panel.view.copy_all()
    assert "Exact duration\t30.003 µs" in QApplication.clipboard().text().splitlines()
    click_text(qtbot, panel.view, "▸ Kernel")
    assert not panel.view.textCursor().hasSelection()
    assert {"▾ Kernel", "Stream\t5", "▸ Arguments"} <= set(lines_of_kernel(0))


def test_ratios_and_sizes_are_short_on_screen_and_in_a_copy(
    tmp_path, open_capture, state, panel, lines_of
):
    name = "void at::native::" + "long" * 40 + "<float>(int)"
    args = {"ratio": 0.06534745336654807, "bytes": 10_782_243_840, "Addr": 20617629794304}
    events = [complete(name, 0, 5, args=args)]
    state.set_capture(open_capture(write_trace(tmp_path / "values.json", events)))
    panel.resize(300, 600)
    lines = lines_of(name)
    assert lines[0] == "long" * 40
    assert panel.view.horizontalScrollBar().maximum() == 0
    panel.view.copy_all()
    for shown in (lines, QApplication.clipboard().text().splitlines()):
        assert {"ratio\t0.06535", "bytes\t10.04 GiB", "Addr\t20617629794304"} <= set(shown)
        assert f"Full name\t{name}" in shown


def test_a_kernel_has_each_tensor_and_says_nothing_twice(lines_of):
    lines = lines_of("MatMul_1")
    assert "Input 0\t[8, 16]  FLOAT16  ND" in lines
    assert "Input 1\t[16, 3]  INT8  FRACTAL_NZ" in lines
    assert lines.count("aic_mac_ratio\t0.625") == 1
    assert [line.lower() for line in lines].count("task id\t1") == 1
    assert not [line for line in lines if line.startswith(("Output", "Slice", "Model id"))]


def test_merging_keeps_what_differs_and_every_frame():
    quick = [Section("Kernel", (("Task id", "1"),)), Section(PMU, (("mac_time", "2 µs"),))]
    stack = Section(CALL_STACK, (("0", "f.py(1)"), ("1", "f.py(1)")))
    arguments = Section(ARGUMENTS, (("Name", "a"), ("taskId", "1"), ("Task Id", "2")))
    assert merged(
        "a", quick, [arguments, stack, Section(PMU, (("mac_time", "2.0"), ("b", "3")))]
    ) == [
        quick[0],
        Section(PMU, (("mac_time", "2 µs"), ("b", "3"))),
        Section(ARGUMENTS, (("Task Id", "2"),)),
        stack,
    ]


def test_lists_of_shapes_from_the_source_are_shown_once_and_per_tensor():
    lists = Section(SHAPES, (("Input shapes", "2,3;"), ("Input types", "float;int;bool")))
    tensors = (("Input 0", "[2,3]  float"), ("Input 1", "[]  int"), ("Input 2", "bool"))
    for quick in ([], [Section(SHAPES, tensors)]):
        assert merged("a", quick, [lists]) == [Section(SHAPES, tensors)]


def test_a_slow_source_holds_up_neither_this_selection_nor_the_next(
    qtbot, state, panel, monkeypatch
):
    release, sections = threading.Event(), state.capture.sections
    monkeypatch.setattr(state.capture, "sections", lambda id_: release.wait(30) and sections(id_))
    for row, name in enumerate(["Cast_0", "MatMul_1"]):
        state.select_kernel(row)
        qtbot.waitUntil(lambda name=name: panel.view.toPlainText().startswith(name))
    assert "Batch Id" not in unfolded_text(qtbot, panel.view)
    release.set()
    settle(qtbot, panel)
    assert "Batch Id" in unfolded_text(qtbot, panel.view)
    assert "Cast_0" not in panel.view.toPlainText()


def test_a_source_that_has_gone_is_said_in_place(state, lines_of):
    shutil.rmtree(state.capture.source.path)
    lines = lines_of("MatMul_1")
    assert "Duration\t30 µs" in lines
    assert "has changed or gone" in lines[lines.index("▾ Details not available") + 1]


def test_the_button_on_top_clears_the_selection(qtbot, state, panel, lines_of):
    lines_of("forward")
    qtbot.mouseClick(panel.back_button, Qt.MouseButton.LeftButton)
    assert state.selection.slice is None
    assert panel.view.toPlainText() == ""
    assert "Click a slice" in panel.view.placeholderText()


def test_a_selection_is_copied_as_plain_text(qtbot, panel, lines_of):
    lines = lines_of("MatMul_1")
    for key in (Qt.Key.Key_A, Qt.Key.Key_C):
        qtbot.keyClick(panel.view, key, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text().splitlines() == lines
    assert not QApplication.clipboard().mimeData().hasHtml()
    QApplication.clipboard().clear()


def test_huge_values_are_cut_on_screen_with_a_word_and_copied_whole(panel):
    fields = (("long", "x" * 1_000_000), *((f"k{n}", "v") for n in range(2000)))
    panel.view.show_sections("name", [Section("All", fields)])
    shown = panel.view.toPlainText()
    assert len(shown) < 20_000
    assert "996,000 more characters" in shown
    assert "1,501 more" in shown
    panel.view.copy_all()
    assert QApplication.clipboard().text().splitlines()[3:] == ["\t".join(one) for one in fields]


def test_a_kernels_operator_is_a_link(qtbot, tmp_path, open_capture, state, panel):
    state.set_capture(open_capture(write_gpu(tmp_path / "gpu.json")))
    operator = state.capture.kernels.texts("operator").tolist()[0]
    state.select_kernel(0)
    settle(qtbot, state)
    settle(qtbot, panel)
    for text in ("▾ Launch chain", "▸ Kernel"):
        click_text(qtbot, panel.view, text)
    click_text(qtbot, panel.view, operator, after="Launching operator")
    settle(qtbot, state)
    assert (state.selection.slice.name, state.selection.kernel_row) == (operator, None)


def test_a_collective_names_the_rank_that_it_waited_for(open_capture, state, lines_of):
    state.set_capture(open_capture(sample("ascend/db/level2/rank0_ascend_pt")))
    lines = lines_of("hcom_allReduce__865_0_1")
    assert {"Waited for\trank 4", "Duration\t80.45 ms"} <= set(lines)


def test_the_chain_names_the_line_of_the_call(qtbot, state, panel, open_capture):
    state.set_capture(open_capture(next(sample("ascend/db/level2").rglob("ascend_pytorch*.db"))))
    names = state.capture.kernels.texts("type").tolist()
    state.select_kernel(names.index("Conv2D"))
    settle(qtbot, state)
    settle(qtbot, panel)
    (line,) = (one for one in panel.view.toPlainText().splitlines() if "alexnet.py" in one)
    assert "alexnet.py(48): forward" in line


def test_a_kernel_s_module_links_to_its_call(qtbot, tmp_path, open_capture, state, panel, lines_of):
    run = ModelRun()
    with run.module("Net_0"), run.module("Linear_0"):
        run.operator("aten::mm", 5)
    (tmp_path / "model").mkdir()
    state.set_capture(open_capture(run.write(tmp_path / "model")))
    assert {"Pass\tForward", "Module\tNet_0/Linear_0"} <= set(lines_of("gemm"))
    click_text(qtbot, panel.view, "Net_0/Linear_0")
    settle(qtbot, state)
    assert state.selection.slice.name == "nn.Module: Linear_0"
