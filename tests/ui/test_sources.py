import os
import shutil

from PySide6.QtCore import Qt

from npuscope.store.cache import cache_folder
from npuscope.ui.shell.receipt import ReceiptDialog
from tests.support.exports import write_both
from tests.support.windows import drop, settle, write_capture

GRAPH = 'graph { name: "g" op { name: "MatMul_1" type: "MatMul" } }'


def dropped(qtbot, window, path):
    assert drop(window, path)
    settle(qtbot, window)
    return window.scope


def choose_next(qtbot, window, chooser):
    qtbot.keyClick(chooser, Qt.Key.Key_Down)
    settle(qtbot, window)


def test_a_dropped_archive_opens_under_its_own_path(qtbot, qapp, window, tmp_path):
    output = write_capture(tmp_path / "in") / "ASCEND_PROFILER_OUTPUT"
    (output / "communication.json").write_text("{}")
    (tmp_path / "in" / "ge_proto_00001_graph_0_Build.txt").write_text(GRAPH)
    archive = shutil.make_archive(str(tmp_path / "sent"), "zip", tmp_path / "in")
    bar = dropped(qtbot, window, archive)
    assert window.state.graph.model.root.name == "g"
    qtbot.mouseClick(bar.receipt, Qt.MouseButton.LeftButton)
    window.findChild(ReceiptDialog).view.copy_all()
    text = qapp.clipboard().text()
    for name in ("trace_view.json", "communication.json"):
        assert str(archive / output.relative_to(tmp_path / "in") / name) in text
    assert str(cache_folder()) not in text


def test_the_bar_switches_to_text_and_keeps_it_for_the_next_rank(qtbot, window, tmp_path):
    for rank in (0, 1):
        write_both(tmp_path / "in", rank)
    bar = dropped(qtbot, window, tmp_path / "in")
    assert bar.exports.isVisible()
    assert (bar.exports.currentText(), window.state.capture.summary.kernels) == ("Database", 1)
    choose_next(qtbot, window, bar.exports)
    choose_next(qtbot, window, bar.ranks)
    capture = window.state.capture
    assert (bar.exports.currentText(), capture.summary.kernels) == ("Text files", 3)
    assert capture.identity.rank == 1


def test_the_bar_shows_that_text_stood_in(qtbot, window, tmp_path):
    bar = dropped(qtbot, window, write_both(tmp_path, broken=True))
    assert bar.exports.currentText() == "Text files"
    assert "because the database cannot be" in window.warnings.remarks.text()


def test_runs_are_told_apart_and_a_siblings_problem_is_not_theirs(qtbot, window, tmp_path):
    for day in (1, 2):
        write_capture(tmp_path / "in").rename(tmp_path / f"in/h_7_2026010{day}120000_ascend_pt")
    (tmp_path / "in" / "raw_ascend_pt" / "FRAMEWORK").mkdir(parents=True)
    bar = dropped(qtbot, window, tmp_path / "in")
    assert [bar.ranks.itemText(at) for at in range(2)] == [
        f"Rank 0 · Host h · 2026-01-0{day} 12:00:00" for day in (2, 1)
    ]
    said = window.warnings.remarks.text()
    assert said.startswith(f"Warning: in{os.sep}raw_ascend_pt holds raw data")
    assert not window.state.capture.receipt.warnings


def test_a_broken_profile_beside_a_graph_is_reported(qtbot, window, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "ge_proto_00001_graph_0_Build.txt").write_text(GRAPH)
    dropped(qtbot, window, folder)
    assert window.state.graph
    assert not window.failure.isVisible()
    (folder / "trace_view.json").touch()
    dropped(qtbot, window, folder)
    assert "trace_view.json is empty" in window.failure.label.text()
