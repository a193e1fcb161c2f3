"""Changing what kernels count as, in the window."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QDesktopServices
from PySide6.QtWidgets import QApplication, QMenu

from npuscope.analysis.ranges.totals import range_figures
from npuscope.cli.window import prepared_window
from npuscope.graph.timing.steps import rows_of_step
from npuscope.model.progress import Progress
from npuscope.model.workspace import Marker
from npuscope.run.rules import load_rules, own_rules_file, rule_text
from npuscope.ui.shell.receipt import ReceiptDialog
from npuscope.ui.state import TimeRange
from tests.support.clusters import write_cluster
from tests.support.pages import unfolded_text
from tests.support.traces import EPOCH_NS, slice_named
from tests.support.windows import action, drop, point_of, settle, write_capture


@pytest.fixture
def kernels(qtbot, window, tmp_path):
    drop(window, write_capture(tmp_path))
    settle(qtbot, window)
    window.panels.bring("kernels")
    window.panels.panel("kernels").controls.group_box.setCurrentText("No grouping")
    settle(qtbot, window)
    return window.panels.panel("kernels")


@pytest.fixture
def rules(tmp_path):
    file = tmp_path / "team.toml"
    file.write_text('[[kernel]]\nname = "MatMul*"\nrole = "collective"\n')
    return file


def roles(window):
    return window.state.capture.kernels.texts("role").tolist()


def treat(qtbot, window, view, point, role, title="Treat as…"):
    """Returns what was ticked."""
    port = view.viewport()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, port.mapToGlobal(point))
    QApplication.sendEvent(port, event)
    (menu,) = (one for one in window.findChildren(QMenu) if one.isVisible())
    (choices,) = (one for one in menu.findChildren(QMenu) if one.title() == title)
    left = Qt.MouseButton.LeftButton
    qtbot.mouseClick(menu, left, pos=menu.actionGeometry(choices.menuAction()).center())
    qtbot.waitUntil(choices.isVisible)
    ticked = [one.text() for one in choices.actions() if one.isChecked()]
    (chosen,) = (one for one in choices.actions() if one.text() == role)
    qtbot.mouseClick(choices, left, pos=choices.actionGeometry(chosen).center())
    settle(qtbot, window)
    return ticked


def cell(kernels, row):
    return kernels.table.visualRect(kernels.table.items.index(row, 0)).center()


def test_a_row_is_treated_as_a_copy_and_back(qtbot, window, kernels):
    assert "role" not in kernels.table.table.keys
    assert treat(qtbot, window, kernels.table, cell(kernels, 1), "Copy (not counted)") == [
        "Compute"
    ]
    assert roles(window) == ["compute", "copy", "compute"]
    assert (kernels.result.total_ns, kernels.result.uncounted) == (25_001, 1)
    at = kernels.table.table.keys.index("role")
    assert kernels.table.items.index(1, at).data() == "Copy (not counted)"
    capture = window.state.capture
    assert rows_of_step(capture, None).tolist() == [0, 2]
    figures = range_figures(capture, EPOCH_NS, EPOCH_NS + 100_000, None, Progress())
    assert (sorted(figures.names), figures.uncounted) == (
        ["Add_2", "Cast_0", "aten::mm", "forward"],
        1,
    )

    kernels.controls.kinds.actions()[-1].trigger()
    settle(qtbot, window)
    assert kernels.table.table.values("name") == ["MatMul_1"]
    treat(qtbot, window, kernels.table, cell(kernels, 0), "Its built-in role")
    assert (roles(window), load_rules([])) == (["compute"] * 3, ())


def test_the_place_is_kept(qtbot, window, kernels):
    state = window.state
    state.select_kernel(1)
    window.scope.search.box.setText("Mat")
    qtbot.waitUntil(lambda: len(kernels.table.table) == 1)
    settle(qtbot, window)
    track_id = state.selection.slice.track_id
    marker = Marker(EPOCH_NS + 5, EPOCH_NS + 5, "here")
    state.load_workspace(replace(state.workspace, markers=(marker,)))
    state.set_range(TimeRange(EPOCH_NS, EPOCH_NS + 50_000, frozenset([track_id])))
    state.zoom_requested.emit(EPOCH_NS + 1000, EPOCH_NS + 9000)
    settle(qtbot, window)
    view_ns, search = state.view_ns, window.scope.search.box
    treat(qtbot, window, kernels.table, cell(kernels, 0), "Collective", "Treat every MatMul as…")
    assert list(map(rule_text, load_rules([]))) == ["type = MatMul: collective"]
    assert (state.view_ns, state.workspace.markers) == (view_ns, (marker,))
    assert (state.selection.slice.name, state.selection.kernel_row) == ("MatMul_1", 1)
    assert search.text() == "Mat"
    assert state.range.track_ids == {state.selection.slice.track_id}
    assert kernels.result.table.values("kind") == ["communication"]


def test_a_saved_workspace_is_found_under_other_rules(qtbot, window, kernels, rules):
    state, marker = window.state, Marker(EPOCH_NS + 5, EPOCH_NS + 5, "here")
    state.load_workspace(replace(state.workspace, markers=(marker,)))
    path = state.capture.source.path
    action(window, "Close").trigger()
    drop(window, path, rules)
    settle(qtbot, window)
    assert (roles(window)[1], state.workspace.markers) == ("collective", (marker,))


def test_a_group_of_one_op_type(qtbot, window, kernels):
    kernels.controls.group_box.setCurrentText("By op type")
    settle(qtbot, window)
    treat(qtbot, window, kernels.table, cell(kernels, 0), "Carrier (not counted)")
    assert list(map(rule_text, load_rules([]))) == ["type = MatMul: carrier"]
    assert kernels.table.table.values("type") == ["Cast", "Add"]


def test_a_kernel_on_the_timeline(qtbot, window, kernels):
    timeline = window.panels.timeline
    timeline.expand_all.trigger()
    settle(qtbot, window)
    point = point_of(timeline, slice_named(window.state.capture, "Cast_0"))
    treat(qtbot, window, timeline.view, point, "Send or receive")
    assert roles(window) == ["p2p", "compute", "compute"]


def test_a_dropped_file_applies_until_it_is_unloaded(qtbot, window, kernels, rules):
    drop(window, rules)
    settle(qtbot, window)
    assert roles(window)[1] == "collective"
    fields = [one for part in ReceiptDialog._sections(window.state.capture) for one in part.fields]
    assert ("•", "name = MatMul*: collective") in fields
    with qtbot.waitSignal(window.opener.failed) as said:
        treat(qtbot, window, kernels.table, cell(kernels, 1), "Copy (not counted)")
    assert "Another rule decides" in said.args[0]
    action(window, "Unload Rules").trigger()
    settle(qtbot, window)
    assert roles(window)[1] == "copy"


def test_a_broken_file_leaves_the_capture_open(qtbot, window, kernels, rules):
    capture = window.state.capture
    rules.write_text("[[kernel]\n")
    with qtbot.waitSignal(window.opener.failed) as said:
        drop(window, rules)
    assert f"The rules in {rules} are wrong" in said.args[0]
    assert (window.state.capture, list(window.state.rule_files)) == (capture, [])


def test_all_ranks_follow_and_the_chosen_one_stays(qtbot, window, tmp_path, rules):
    drop(window, write_cluster(tmp_path / "run", 2, steps=1))
    settle(qtbot, window)
    window.opener.open_rank(1)
    window.state.cluster.set_offsets({"Rank 1": 7})
    settle(qtbot, window)
    before = window.state.cluster.summaries
    drop(window, rules)
    settle(qtbot, window)
    cluster = window.state.cluster
    assert (window.state.capture.identity.rank, cluster.offsets_ns) == (1, {"Rank 1": 7})
    for old, new in zip(before, cluster.summaries, strict=True):
        assert (old.steps[0].computing_ns > 0, new.steps[0].computing_ns) == (True, 0)


def test_the_window_takes_rules_at_start(qtbot, tmp_path, rules):
    with prepared_window([write_capture(tmp_path)], False, [rules]) as window:
        settle(qtbot, window)
        assert (roles(window)[1], window.state.rule_files) == ("collective", [rules])


def test_my_rules_open_in_an_editor(window, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    action(window, "Edit My Rules").trigger()
    assert [url.toLocalFile() for url in opened] == [own_rules_file().as_posix()]
    assert ("[[kernel]]" in own_rules_file().read_text("utf-8"), load_rules([])) == (True, ())


def test_the_details_of_a_replayed_kernel(qtbot, window):
    drop(window, Path(__file__).parents[1] / "cases" / "workloads" / "aclgraph_captured.db")
    settle(qtbot, window)
    window.state.select_kernel(4)
    settle(qtbot, window)
    text = unfolded_text(qtbot, window.panels.panel("details").view)
    assert re.search(r"Role\s+Compute\s", text)
    assert re.search(r"Replay\s+2\s", text)
    assert "Captured from" in text
