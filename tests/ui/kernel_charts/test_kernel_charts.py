import re
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QTreeWidgetItem

import npuscope
from npuscope.analysis.kernels.calls import call_order
from npuscope.analysis.kernels.distribution import BINS, group_distribution
from npuscope.analysis.kernels.operators import roll_up
from npuscope.model.progress import Progress
from npuscope.ui.widgets.clipboard import SelectableLabel, Tree
from tests.support.kernel_sheets import kernel, write_kernels
from tests.support.traces import EPOCH_NS, complete, flow, named, write_trace
from tests.support.windows import drop, save_as, settle, write_capture

LEFT = Qt.MouseButton.LeftButton
DURATIONS_NS = [1000, 1010, 990, 9000, 1005, 995]


@pytest.fixture
def trace(tmp_path):
    """All but the last kernel are launched from Python, and the last from nowhere."""
    events = [*named(1, "Python"), *named(2, "Ascend Hardware")]
    events.append(complete("main.py(1): run", EPOCH_NS, 10**6, cat="python_function"))
    for n, duration_ns in enumerate(DURATIONS_NS):
        at_ns = EPOCH_NS + 20_000 * (n + 1)
        kernel = complete("<b>mm</b>", at_ns + 500, duration_ns, 2, args={"Task Type": "AI_CORE"})
        inner = complete("aclnnMm", at_ns + 20, 10, cat="cpu_op")
        outer = [
            complete("aten::linear", at_ns, 100, cat="cpu_op"),
            complete("aten::mm", at_ns + 10, 50, cat="cpu_op"),
            complete(f"net.py({n % 2}): f", at_ns - 5, 200, cat="python_function"),
        ]
        events += [kernel, *([inner, *outer, *flow("async_npu", n, inner, kernel)] * (n < 5))]
    return write_trace(tmp_path / "t.json", events)


def outline(branch):
    return {one.name: (one.total_ns, outline(one)) for one in branch.ranked()}


def test_time_rolls_up_whole_by_outermost_operator_and_by_stack(trace, open_capture):
    with npuscope.open(trace) as profile:
        assert profile.operators() == [
            {"operator": "aten::linear", "count": 5, "total_ns": 13_005},
            {"operator": None, "count": 1, "total_ns": 995},
        ]
    tree = outline(roll_up(open_capture(trace), Progress(), by_stack=True))
    assert {name: total_ns for name, (total_ns, _) in tree.items()} == {
        "main.py(1): run": 13_005,
        "": 995,
    }
    assert tree["main.py(1): run"][1] == {
        f"net.py({n}): f": (ns, {"aten::linear": (ns, {"<b>mm</b>": (ns, {})})})
        for n, ns in ((1, 10_010), (0, 2995))
    }


def test_a_group_has_its_bins_outliers_and_pipes(trace, tmp_path, open_capture):
    found = group_distribution(open_capture(trace), "type", None, Progress())
    assert (found.median_ns, found.rows[: found.outliers].tolist()) == (1000, [3])
    for number in range(BINS):
        low_ns, high_ns = found.edges_ns[number : number + 2]
        expected = sorted((ns for ns in DURATIONS_NS if low_ns <= ns < high_ns), reverse=True)
        assert found.duration_ns[found.in_bin(number)].tolist() == expected
    with_pmu = group_distribution(open_capture(write_capture(tmp_path)), "shape", 1, Progress())
    assert with_pmu.ratios == {"aic_mac": 0.625}


def test_bars_and_branches_lead_to_their_kernels(qtbot, window, trace):
    drop(window, trace)
    settle(qtbot, window)
    window.panels.bring("insight")
    panel = window.panels.panel("insight").build()
    settle(qtbot, window)
    assert panel.table.model().index(0, 2).data() == "outlier"
    assert "no pipe ratios" in panel.pipes.heading
    qtbot.mouseClick(
        panel.histogram, LEFT, pos=panel.histogram.to_pixels(0, 0, 1, 1).center().toPoint()
    )
    settle(qtbot, window)
    assert (panel.table.model().rowCount(), window.state.selection.kernel_row) == (5, 1)
    qtbot.mouseClick(panel.tabs, LEFT, pos=panel.tabs.tabRect(1).center())
    qtbot.waitUntil(lambda: panel.roll_up.tree.topLevelItemCount() == 2)
    first = panel.roll_up.tree.visualItemRect(panel.roll_up.tree.topLevelItem(0)).center()
    qtbot.mouseClick(panel.roll_up.tree.viewport(), LEFT, pos=first)
    settle(qtbot, window)
    assert window.state.selection.kernel_row == 3


def test_the_tree_copies_and_exports_its_figures_and_no_formula(qtbot, window, trace, tmp_path):
    trace.write_text(re.sub(r"aten::\w+|aclnnMm", "=1+1", trace.read_text()))
    drop(window, trace)
    settle(qtbot, window)
    window.panels.bring("insight")
    panel = window.panels.panel("insight").build()
    panel.tabs.setCurrentIndex(1)
    tree = panel.roll_up.tree
    qtbot.waitUntil(lambda: tree.topLevelItemCount() == 2)
    qtbot.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(tree.topLevelItem(0)).center())
    qtbot.keyClick(tree, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text().splitlines() == [
        "Name\tTotal (µs)\tShare\tCount",
        "'=1+1\t13.005\t92.8928571429%\t5",
    ]
    tree.export_action.trigger()
    save_as(qtbot, window, tmp_path / "tree.csv")
    lines = (tmp_path / "tree.csv").read_text("utf-8-sig").splitlines()
    assert [line.split(",")[:3] for line in lines[1:]] == [
        ["1", "'=1+1", "13005"],
        ["2", "<b>mm</b>", "13005"],
        ["1", "", "995"],
        ["2", "<b>mm</b>", "995"],
    ]


def test_plain_trees_and_labels_copy_no_formula(qtbot):
    tree, label = Tree(columnCount=2), SelectableLabel()
    tree.setCurrentItem(QTreeWidgetItem(tree, ["=1", "+2"]))
    label.setText("a\n=1")
    label.setSelection(0, 4)
    for widget, copied in ((tree, "'=1\t'+2"), (label, "a\n'=1")):
        qtbot.addWidget(widget)
        qtbot.keyClick(widget, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
        assert QApplication.clipboard().text() == copied


def test_a_point_selects_its_call_and_the_charts_follow_table_and_step(qtbot, window, tmp_path):
    rows = [kernel(f"Add_{n % 2}", n * 10**5, 1000 * (n + 1), step=str(n // 4)) for n in range(8)]
    drop(window, write_kernels(tmp_path, rows))
    settle(qtbot, window)
    window.panels.bring("insight")
    panel = window.panels.panel("insight").build()
    window.state.set_step("1")
    settle(qtbot, window)
    assert panel.result[1].duration_ns.tolist() == [5000, 6000, 7000, 8000]
    qtbot.mouseClick(panel.calls, LEFT, pos=panel.calls.to_pixels(1, 6000).topLeft().toPoint())
    settle(qtbot, window)
    assert (window.state.selection.kernel_row, panel.table.selected_spans()) == (5, [(2, 2)])
    window.panels.panel("kernels").controls.group_box.setCurrentText("By name")
    settle(qtbot, window)
    assert panel.result[1].rows.tolist() == [5, 7]
    window.panels.panel("kernels").controls.group_box.setCurrentText("By module")
    settle(qtbot, window)
    assert (panel.result[0].label, panel.result[1].rows.tolist()) == ("(none)", [4, 5, 6, 7])
    assert roll_up(window.state.capture, Progress(), False, "0").total_ns == 10_000


def test_a_million_calls_are_thinned_and_keep_their_outliers():
    duration_ns = np.random.default_rng(0).integers(1000, 2000, 10**6)
    duration_ns[spikes := [7, 500_000, 999_999]] = 10**6
    rows = np.argsort(-duration_ns)
    capture = SimpleNamespace(kernels=SimpleNamespace(column=lambda _, rows: rows % 6))
    group = SimpleNamespace(rows=rows, duration_ns=duration_ns[rows], median_ns=1500)
    calls = call_order(capture, group, "stream")
    assert len(calls.drawn) < 15_000
    assert set(spikes) <= set(calls.drawn.tolist())
    assert (calls.is_log, calls.labels[calls.series[7]], calls.series.max()) == (True, "1", 4)


def test_column_choices_outlast_the_window(qtbot, new_window, tmp_path):
    def start():
        window = new_window()
        drop(window, write_capture(tmp_path))
        settle(qtbot, window)
        return window, window.panels.panel("kernels")

    window, kernels = start()
    kernels.chooser.hide_column("min_ns")
    window.close()
    window, kernels = start()
    assert kernels.table.table.keys[3:5] == ["share", "median_ns"]
    window.close()


def test_the_tree_draws_a_bar_for_each_share(qtbot, window, trace):
    drop(window, trace)
    settle(qtbot, window)
    window.panels.bring("insight")
    panel = window.panels.panel("insight").build()
    panel.tabs.setCurrentIndex(1)
    tree = panel.roll_up.tree
    qtbot.waitUntil(lambda: tree.topLevelItemCount() == 2)
    picture = tree.viewport().grab().toImage()
    cells = (tree.visualRect(tree.model().index(row, 2)) for row in (0, 1))
    most, least = (picture.pixelColor(one.left() + 40, one.center().y()) for one in cells)
    assert most.lightness() < least.lightness() - 30  # 93% reaches this far, and 7% does not
