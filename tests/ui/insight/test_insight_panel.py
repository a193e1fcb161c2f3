import pytest
from PySide6.QtCore import Qt

import npuscope
from npuscope.analysis.kernels.insight import BINS, group_insight
from npuscope.analysis.kernels.operators import roll_up
from npuscope.model.progress import Progress
from tests.support.traces import EPOCH_NS, complete, flow, named, write_trace
from tests.support.windows import drop, settle, write_capture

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
    found = group_insight(open_capture(trace), "type", None, Progress())
    assert (found.median_ns, found.rows[: found.outliers].tolist()) == (1000, [3])
    for number in range(BINS):
        low_ns, high_ns = found.edges_ns[number : number + 2]
        expected = sorted((ns for ns in DURATIONS_NS if low_ns <= ns < high_ns), reverse=True)
        assert found.duration_ns[found.in_bin(number)].tolist() == expected
    with_pmu = group_insight(open_capture(write_capture(tmp_path)), "shape", 1, Progress())
    assert with_pmu.ratios == {"aic_mac": 0.625}


def test_bars_and_branches_lead_to_their_kernels(qtbot, window, trace):
    drop(window, trace)
    settle(qtbot, window)
    window.panels.bring("insight")
    panel = window.panels.panel("insight").build()
    qtbot.waitUntil(lambda: panel.roll_up.tree.topLevelItemCount() == 2)
    settle(qtbot, window)
    assert panel.table.model().index(0, 2).data() == "outlier"
    assert "no pipe ratios" in panel.pipes.heading
    qtbot.mouseClick(
        panel.histogram, LEFT, pos=panel.histogram.to_pixels(0, 0, 1, 1).center().toPoint()
    )
    settle(qtbot, window)
    assert (panel.table.model().rowCount(), window.state.selection.kernel_row) == (5, 1)
    first = panel.roll_up.tree.visualItemRect(panel.roll_up.tree.topLevelItem(0)).center()
    qtbot.mouseClick(panel.roll_up.tree.viewport(), LEFT, pos=first)
    settle(qtbot, window)
    assert window.state.selection.kernel_row == 3
