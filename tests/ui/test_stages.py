"""The window shows a first stage at once, and swaps the whole in without moving anything."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from npuscope.model.errors import InputError
from npuscope.model.units import exact_duration
from npuscope.model.workspace import Marker
from npuscope.run import opened, summaries
from npuscope.store import cache, loader
from npuscope.ui import cluster_state
from npuscope.ui.jobs import is_settled
from npuscope.ui.shell.workspace.store import WorkspaceStore
from npuscope.ui.state import TimeRange
from npuscope.ui.timeline.markers.note_editor import NoteEditor
from tests.support.stages import write_database, write_folder
from tests.support.traces import EPOCH_NS
from tests.support.windows import action, drop, point_of, settle, write_capture

GRAPH = 'graph { name: "g" op { name: "MatMul" type: "MatMul" } }'


@pytest.fixture
def gate(monkeypatch):
    """The second stage begins once it is set."""
    event = threading.Event()

    def held(source, progress):
        with progress.stopping(event.set):
            assert event.wait(30)
        progress.check()
        return loader.open_source(source, progress)

    monkeypatch.setattr(loader, "STAGED_BYTES", 0)
    monkeypatch.setattr(opened, "open_source", held)
    return event


def show_first_stage(qtbot, window, folder):
    drop(window, folder)
    qtbot.waitUntil(lambda: window.state.is_partial and is_settled(window.panels))


def test_the_swap_leaves_all_in_its_place(qtbot, window, tmp_path, gate):
    folder, state, timeline = write_capture(tmp_path), window.state, window.panels.timeline
    show_first_stage(qtbot, window, folder)
    findings = window.panels.panel("findings")
    assert window.partial.isVisible()
    assert window.progress.isVisible()
    assert findings.notice.isVisible()
    assert findings.build().result is None
    assert window.panels.headline.sentence.text().startswith("Only the device's kernels")
    assert window.panels.headline.missing.isVisible()
    assert window.progress.label.text() == "Opening the rest of the capture…"
    assert "PMU" not in window.partial.label.text()
    room = window.panels.geometry(), window.panels.headline.geometry()
    assert not action(window, "Export Report…").isEnabled()

    kernel = state.capture.slice(int(state.capture.kernels.numbers("slice_id")[1]))
    qtbot.mouseClick(timeline.canvas, Qt.MouseButton.LeftButton, pos=point_of(timeline, kernel))
    qtbot.waitUntil(lambda: state.selection.kernel_row == 1)
    action(timeline, "Add Marker").trigger()
    qtbot.keyClicks(timeline.findChild(NoteEditor), "unfinished")
    times_ns = EPOCH_NS + 20_000, EPOCH_NS + 50_000
    state.set_range(TimeRange(*times_ns, frozenset([kernel.track_id])))
    grouping = window.panels.panel("kernels").controls.group_box
    grouping.setCurrentIndex(1)
    view_ns, markers = state.view_ns, (Marker(kernel.start_ns, kernel.end_ns, "unfinished"),)

    gate.set()
    settle(qtbot, window)
    assert not state.is_partial
    assert (state.view_ns, state.workspace.markers) == (view_ns, markers)
    assert (state.selection.kernel_row, state.selection.slice.name) == (1, "MatMul_1")
    assert state.range == TimeRange(*times_ns, frozenset([state.selection.slice.track_id]))
    assert grouping.currentIndex() == 1
    assert (window.panels.geometry(), window.panels.headline.geometry()) == room
    assert not window.partial.isVisible()
    state.clear_selection()  # the details give way to the findings
    settle(qtbot, window)
    assert not findings.notice.isVisible()
    assert findings.build().result is not None

    window.opener.close_capture()
    cache.clear()
    stages = []
    state.capture_changed.connect(lambda: stages.append(state.is_partial))
    drop(window, folder)
    settle(qtbot, window)
    assert stages == [False]  # the saved view needs the whole
    assert (state.view_ns, state.workspace.markers) == (view_ns, markers)


def test_the_first_stage_stays_if_the_rest_is_cancelled_or_fails(
    qtbot, window, tmp_path, gate, monkeypatch
):
    def fail(*_):
        raise InputError("The trace is broken.")

    show_first_stage(qtbot, window, write_capture(tmp_path))
    assert not window.partial.load.isVisible()
    qtbot.mouseClick(window.progress.cancel, Qt.MouseButton.LeftButton)
    with monkeypatch.context() as patch:
        patch.setattr(opened, "open_source", fail)
        qtbot.mouseClick(window.partial.load, Qt.MouseButton.LeftButton)
        settle(qtbot, window)
    assert window.failure.label.text() == "The trace is broken."
    assert window.state.is_partial
    qtbot.mouseClick(window.partial.load, Qt.MouseButton.LeftButton)
    settle(qtbot, window)
    assert not window.state.is_partial
    assert not window.failure.isVisible()


def test_closing_or_opening_another_drops_the_rest(qtbot, window, tmp_path, gate):
    show_first_stage(qtbot, window, write_capture(tmp_path))
    drop(window, write_capture(tmp_path, 1, "aten::add"))
    settle(qtbot, window)
    assert (window.state.capture.identity.rank, window.state.is_partial) == (1, False)
    gate.clear()
    show_first_stage(qtbot, window, write_capture(tmp_path, 2, "aten::mul"))
    assert not window.panels.panel("findings").build().isVisible()
    window.opener.close_capture()
    settle(qtbot, window)
    assert window.state.capture is None
    assert not window.partial.isVisible()


def test_tracks_and_the_table_stay_as_set_and_times_are_marked(qtbot, window, tmp_path, gate):
    state, timeline = window.state, window.panels.timeline
    model, table = timeline.view.model, window.panels.panel("kernels").table

    def marked():
        start = table.items.index(0, table.table.keys.index("start_ns")).data()
        return {text[0] == "≈" for text in (start, *dict(model.ticks(model.axis.view)).values())}

    def place():
        lanes = [
            [lane.path[-1] for lane in some] for some in (model.tree.pinned, model.tree.hidden)
        ]
        top = table.verticalScrollBar().value()
        return lanes, top, table.columnWidth(1), state.view_ns, timeline.tracks.filter_box.text()

    show_first_stage(qtbot, window, write_folder(tmp_path, 1))
    window.panels.panel("kernels").controls.group_box.setCurrentIndex(5)
    for row, command in ((0, "Pin or Unpin Track"), (1, "Hide Track")):
        state.select_kernel(row)
        qtbot.waitUntil(lambda row=row: state.selection.kernel_row == row)
        action(timeline, command).trigger()
    qtbot.waitUntil(lambda: is_settled(window.panels))
    qtbot.keyClicks(timeline.tracks.filter_box, "Stream")
    table.verticalScrollBar().setValue(12)
    table.setColumnWidth(1, 123)
    before, paths = place(), state.workspace.tracks.pinned
    assert before[:3] == ([["Stream 5"], ["Stream 6"]], 12, 123)
    assert marked() == {True}
    shift_ns = state.capture.summary.start_ns - EPOCH_NS

    gate.set()
    settle(qtbot, window)
    assert (place(), marked(), model.tree.filter) == (before, {False}, "Stream")
    assert state.workspace.tracks.pinned != paths  # the trace has told more of the tracks
    assert (state.selection.kernel_row, state.scope) == (1, None)
    assert exact_duration(shift_ns) in window.statusBar().currentMessage()


@pytest.mark.parametrize(("ranks", "has_graph"), [(2, False), (1, True)])
def test_an_untouched_window_ends_as_after_a_whole_open(
    qtbot, window, tmp_path, gate, monkeypatch, ranks, has_graph
):
    state, built, build = window.state, [], loader._build

    def written(name):
        for rank in range(ranks):
            write_folder(tmp_path / name, ranks + rank, rank=rank)
        if has_graph:
            (tmp_path / name / "ge_proto_00001_graph_0_Build.txt").write_text(GRAPH)
        return tmp_path / name

    def shown():
        settle(qtbot, window)
        summaries = state.cluster and [one.key for one in state.cluster.summaries]
        graph = state.graph and state.graph.is_foreign
        return window.panels.arrangement(), state.scope, state.view_ns, summaries, graph

    monkeypatch.setattr(loader, "_build", lambda *given: (built.append(given[0]), build(*given)))
    show_first_stage(qtbot, window, folder := written("run"))
    qtbot.waitUntil(lambda: not state.cluster or len(state.cluster.summaries) == 1)
    assert (window.panels.page_name(), state.graph) == ("timeline", None)
    assert state.capture.source not in built
    gate.set()
    staged = shown()
    assert built.count(state.capture.source) == 1
    assert staged[0].page == ("ranks" if ranks > 1 and not has_graph else "timeline")
    assert (staged[1] is not None, state.graph is not None) == (True, has_graph)

    monkeypatch.setattr(window.opener.autosave, "store", WorkspaceStore(None))
    window.opener.close_capture()
    drop(window, folder)
    assert shown() == staged


def test_another_rank_is_staged_too_and_keeps_the_page_and_the_step(
    qtbot, window, tmp_path, gate, monkeypatch
):
    state, asked, go_on = window.state, [], threading.Event()

    def held(rank, progress):
        asked.append(rank.who.rank)
        while not go_on.wait(0.01):
            progress.check()
        return summaries.summary_of(rank, progress)

    monkeypatch.setattr(cluster_state, "summary_apart", held)
    folders = [write_folder(tmp_path, rank, rank=rank) for rank in range(2)]
    show_first_stage(qtbot, window, folders[0].parent)
    qtbot.mouseClick(window.panels.page_list.buttons["kernels"], Qt.MouseButton.LeftButton)
    assert (asked, window.scope.loaded.text()) == ([1], "Loading ranks: 0 of 2")
    gate.set()
    qtbot.waitUntil(lambda: bool(window.steps.rows) and asked == [1, 0])
    assert (window.panels.page_name(), state.scope) == ("kernels", None)
    step = next(name for name in window.steps.rows if name != window.steps.typical.step)
    window.steps.choose(step)

    gate.clear()
    window.opener.open_rank(1)
    qtbot.waitUntil(lambda: state.is_partial)
    assert (state.capture.identity.rank, state.cluster.pending) == (1, 2)
    qtbot.mouseClick(window.progress.cancel, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: asked == [1, 0, 1])  # the cluster takes it back
    qtbot.mouseClick(window.partial.load, Qt.MouseButton.LeftButton)
    go_on.set()
    settle(qtbot, window)
    assert (window.panels.page_name(), state.scope, state.is_partial) == ("kernels", step, False)
    assert len(state.cluster.summaries) == 2
    assert window.scope.loaded.text().endswith("2 ranks loaded")


def test_a_first_stage_says_which_values_and_hits_may_follow(qtbot, window, tmp_path, gate):
    write_database(path := tmp_path / "ascend_pytorch_profiler_0.db", 1)
    show_first_stage(qtbot, window, path)
    assert "without PMU values" in window.partial.label.text()
    kernels = window.panels.panel("kernels")
    kernels.export_button.click()
    with qtbot.waitSignal(window.state.message, check_params_cb=lambda text: "provisional" in text):
        (dialog,) = window.findChildren(QFileDialog)
        dialog.fileSelected.emit(str(tmp_path / "kernels.csv"))
        dialog.reject()
    qtbot.keyClicks(window.scope.search.box, "absent")
    qtbot.waitUntil(lambda: window.scope.search.status.text() == "No hits so far")
    details = window.panels.panel("details").view
    window.state.select_kernel(int(window.state.capture.kernels.has_role("collective").argmax()))
    qtbot.waitUntil(lambda: "needs the rest of the capture" in details.toPlainText())
    gate.set()
    qtbot.waitUntil(lambda: window.scope.search.status.text() == "No hits")
    qtbot.waitUntil(lambda: "Waited for" in details.toPlainText())
