import shutil

import pytest
from PySide6.QtCore import QPoint, Qt

from npuscope.model.progress import Progress
from npuscope.model.workspace import Marker
from npuscope.run.summaries import summarize
from npuscope.ui.ranks.offsets import OffsetsDialog
from tests.support.clusters import run_at, write_cluster
from tests.support.traces import EPOCH_NS
from tests.support.windows import action, drop, save_as, settle, write_capture

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def folder(tmp_path):
    return write_cluster(tmp_path / "run", 3, late=2, offsets_ns={1: 5_000_000})


def page(qtbot, window, name):
    settle(qtbot, window)
    window.panels.bring(name)
    built = window.panels.panel(name).build()
    settle(qtbot, window)
    return built


def click(qtbot, window, widget, at=None):
    qtbot.mouseClick(widget, LEFT, pos=at or widget.rect().center())
    settle(qtbot, window)


def press_k(qtbot, window, stack):
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    stack.panel.canvas.setFocus()
    qtbot.keyClick(stack.panel.canvas, Qt.Key.Key_K)
    settle(qtbot, window)


def test_from_the_late_rank_to_aligned_timelines_that_come_back(qtbot, new_window, folder):
    window = new_window()
    drop(window, folder)
    ranks = page(qtbot, window, "ranks")
    assert ranks.late.model().index(0, 0).data() == "Rank 2"
    click(qtbot, window, ranks.align)
    assert window.panels.arrangement().page == "all"
    every = page(qtbot, window, "all")
    assert window.state.cluster.offsets_ns == {"Rank 1": -5_000_000}
    assert every.stack.state.workspace.tracks.pinned[0][0] == "Rank 2"
    assert window.state.capture.identity.rank == 2
    assert window.state.selection.slice.name.startswith("hcom_allReduce")
    assert "Rank 1 -5 ms" in every.status.toolTip() + every.status.text()
    window.close()

    again = new_window()
    drop(again, folder)
    assert len(page(qtbot, again, "all").stack.state.workspace.tracks.pinned) == 3
    assert again.state.cluster.offsets_ns == {"Rank 1": -5_000_000}


def test_offsets_by_hand_by_collective_and_undone(qtbot, window, folder):
    drop(window, folder)
    every = page(qtbot, window, "all")
    cluster = window.state.cluster
    others = every.stack.panel.colour_by.box.geometry()
    assert others.top() < every.edit.geometry().center().y() < others.bottom()  # one row
    click(qtbot, window, every.edit)
    field = every.findChild(OffsetsDialog).fields["Rank 2"]
    qtbot.waitUntil(field.isActiveWindow)
    field.selectAll()
    qtbot.keyClicks(field, "1.5x")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    settle(qtbot, window)
    assert [part.offset_ns for part in every.stack.capture.parts] == [0, 0, 1500]
    every.stack.state.select_slice(cluster.summaries[0].collectives[0].slice_id)
    settle(qtbot, window)
    click(qtbot, window, every.pin)
    assert len(every.stack.state.workspace.tracks.pinned) == 3
    click(qtbot, window, every.align)
    assert cluster.offsets_ns == {"Rank 1": -5_000_000}
    click(qtbot, window, every.undo)
    assert cluster.offsets_ns == {"Rank 2": 1500}


def test_a_cell_opens_that_step_of_that_rank(qtbot, window, folder):
    drop(window, folder)
    ranks = page(qtbot, window, "ranks")
    ranks.views.setCurrentWidget(ranks.steps)
    click(qtbot, window, ranks.heat, ranks.heat.cell(1, 2).center())
    step = window.state.cluster.summaries[1].steps[2]
    assert (window.state.capture.identity.rank, window.panels.page_name()) == (1, "timeline")
    assert window.state.view_ns == (step.start_ns, step.end_ns)
    assert window.state.scope == step.step
    assert window.panels.headline.sentence.text().startswith(f"Step {step.step} took")


def test_a_summary_opens_without_a_timeline_and_gives_way_to_a_capture(qtbot, window, folder):
    summarize(run_at(folder), folder.with_name("summary"), None, Progress())
    drop(window, folder.with_name("summary"))
    settle(qtbot, window)
    assert (window.panels.page_name(), window.state.capture) == ("ranks", None)
    assert page(qtbot, window, "ranks").heat.grid.values.shape == (3, 3)
    drop(window, folder / "rank0_ascend_pt")
    settle(qtbot, window)
    assert (window.panels.page_name(), window.state.cluster) == ("timeline", None)
    qtbot.waitUntil(lambda: not window.panels.panel("kernels").visibleRegion().isEmpty())


def test_a_row_of_a_comparison_opens_both_timelines(qtbot, window, tmp_path):
    drop(window, write_cluster(tmp_path / "a", 1))
    compare = page(qtbot, window, "compare")
    compare.after.open_path(write_cluster(tmp_path / "b", 1, late=0, offsets_ns={0: 10**12}))
    window.steps.choose(None)
    settle(qtbot, window)
    row = [compare.table.model().index(0, at).data() for at in range(4)]
    assert row == ["MatMul", "+60 µs", "59.2%", "slower"]
    assert compare.wall.table.table.values("delta_ns") == [0, 60_000, 0, -60_000]
    click(qtbot, window, compare.table.viewport(), QPoint(10, 5))
    stack = compare.stack
    assert [path[0] for path in stack.state.workspace.tracks.pinned] == ["Before", "After"]
    assert [part.offset_ns for part in stack.capture.parts] == [0, -(10**12)]
    assert stack.isVisible()
    press_k(qtbot, window, stack)
    assert stack.state.workspace.markers == window.state.workspace.markers == ()


def test_two_folders_of_ranks_stay_on_the_same_rank(qtbot, window, tmp_path):
    drop(window, write_cluster(tmp_path / "a", 3))
    compare = page(qtbot, window, "compare")

    def names():
        settle(qtbot, window)
        return [one.run.currentText().replace("\\", "/") for one in (compare.before, compare.after)]

    assert names() == ["Rank 0", "Rank 1"]
    compare.after.open_path(write_cluster(tmp_path / "b", 3, late=1))
    assert names() == ["Rank 0 · a/rank0_ascend_pt", "Rank 0 · b/rank0_ascend_pt"]
    qtbot.keyClick(compare.before.run, Qt.Key.Key_Down)
    assert names() == ["Rank 1 · a/rank1_ascend_pt", "Rank 1 · b/rank1_ascend_pt"]
    assert compare.wall.table.table.values("delta_ns")[1] == 60_000
    qtbot.keyClick(compare.same_rank, Qt.Key.Key_Space)
    qtbot.keyClick(compare.after.run, Qt.Key.Key_Down)
    assert names() == ["Rank 1 · a/rank1_ascend_pt", "Rank 2 · b/rank2_ascend_pt"]
    qtbot.keyClick(compare.by, Qt.Key.Key_End)
    settle(qtbot, window)
    assert "aten::mm" in compare.table.table.values("host_operator")


def test_a_folder_of_punctual_ranks_starts_on_the_ranks(qtbot, window, tmp_path):
    drop(window, write_cluster(tmp_path / "run", 2))
    settle(qtbot, window)
    assert window.panels.page_name() == "ranks"
    ranks = page(qtbot, window, "ranks")
    assert ranks.lists.currentWidget() is ranks.shared


@pytest.mark.parametrize("open_before", [None, "", "rank1_ascend_pt"])
def test_a_workspace_of_ranks_reopens_them_with_every_marker(
    qtbot, new_window, folder, monkeypatch, tmp_path, open_before
):
    window, markers = new_window(), [Marker(EPOCH_NS + n, EPOCH_NS + n, str(n)) for n in (0, 1)]
    drop(window, folder)
    for rank, marker in enumerate(markers):
        settle(qtbot, window)
        window.opener.open_rank(rank)
        settle(qtbot, window)
        window.state.edit_workspace(window, markers=(marker,))
    press_k(qtbot, window, page(qtbot, window, "all").stack)
    (of_all,) = window.state.cluster.workspace.markers
    action(window, "Save Workspace As…").trigger()
    save_as(qtbot, window, tmp_path / "sent.npuscope")
    window.close()
    (moved := tmp_path / "moved").mkdir()
    for path in (folder, tmp_path / "sent.npuscope"):
        path.rename(moved / path.name)

    monkeypatch.setenv("NPUSCOPE_CONFIG", str(tmp_path / "receiver"))
    again = new_window()
    if open_before is not None:
        drop(again, moved / "run" / open_before)
        settle(qtbot, again)
        if again.state.cluster:
            page(qtbot, again, "all")
    drop(again, moved / "sent.npuscope")
    settle(qtbot, again)
    assert (len(again.state.cluster.ranks), again.panels.arrangement().page) == (3, "all")
    assert page(qtbot, again, "all").stack.state.workspace.markers == (of_all,)
    assert (again.state.capture.identity.rank, again.state.workspace.markers) == (1, (markers[1],))
    again.opener.open_rank(0)
    settle(qtbot, again)
    assert again.state.workspace.markers == (markers[0],)


def test_the_chosen_rank_comes_back_unless_it_has_gone(qtbot, new_window, folder):
    def reopened():
        window = new_window()
        drop(window, folder)
        settle(qtbot, window)
        assert not window.failure.isVisible()
        return window

    first = reopened()
    qtbot.keyClick(first.scope.ranks, Qt.Key.Key_End)
    settle(qtbot, first)
    first.close()
    second = reopened()
    assert (second.state.capture.identity.rank, second.scope.ranks.currentIndex()) == (2, 2)
    second.close()
    shutil.rmtree(folder / "rank2_ascend_pt")
    assert reopened().state.capture.identity.rank == 0


def test_the_bar_on_top_counts_the_ranks_that_have_only_summaries(qtbot, window, folder):
    summarize(run_at(folder), folder.with_name("summary"), None, Progress())
    drop(window, folder / "rank0_ascend_pt", folder.with_name("summary"))
    settle(qtbot, window)
    assert window.scope.loaded.text().endswith(" ranks loaded, 2 only as summaries")


def test_files_read_counts_the_warnings_of_the_banner(qtbot, window, tmp_path):
    folder = write_capture(tmp_path)
    trace = next(folder.rglob("trace_view.json"))
    trace.write_bytes(trace.read_bytes()[:-40])
    drop(window, folder)
    settle(qtbot, window)
    assert window.warnings.remarks.text().startswith("2 warnings: ")
    assert window.scope.receipt.text() == "Files read · 2 warnings"
