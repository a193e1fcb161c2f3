import shutil
import threading

import psutil
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QPushButton

from npuscope.store import cache, loader
from npuscope.ui.shell.receipt import ReceiptDialog
from tests.support.pages import unfolded_text
from tests.support.systems import IS_WINDOWS
from tests.support.traces import EPOCH_NS, complete, slice_named, write_trace
from tests.support.windows import action, drop, point_of, settle, write_capture

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def opened(qtbot, window, tmp_path):
    drop(window, write_capture(tmp_path / "first"))
    settle(qtbot, window)
    assert window.state.capture is not None, window.failure.label.text()
    return window


@pytest.fixture
def stalled_import(monkeypatch):
    """Makes the next import a real worker process that stays busy until it is cancelled."""
    began = threading.Event()
    run_apart = loader.run_apart

    def run(function, order, progress):
        def report(*_):
            progress.__class__.report(progress, "Reading", 0.25)
            stopped = threading.Event()
            with progress.stopping(stopped.set):
                began.set()
                stopped.wait()

        monkeypatch.setattr(progress, "report", report)
        run_apart(function, order, progress)

    monkeypatch.setattr(loader, "APART_BYTES", 0)
    monkeypatch.setattr(loader, "run_apart", run)
    return began


def test_drop_zoom_and_click_a_kernel_to_find_its_row_and_details(qtbot, opened):
    timeline, state = opened.panels.timeline, opened.state
    kernel = slice_named(state.capture, "MatMul_1")
    whole_ns = state.view_ns[1] - state.view_ns[0]
    at = QPointF(point_of(timeline, kernel))
    turn = (QPoint(), QPoint(0, 360), Qt.MouseButton.NoButton, Qt.KeyboardModifier.ControlModifier)
    canvas = timeline.canvas
    wheel = QWheelEvent(at, canvas.mapToGlobal(at), *turn, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(canvas, wheel)
    qtbot.waitUntil(lambda: state.view_ns[1] - state.view_ns[0] < whole_ns * 0.8)
    settle(qtbot, opened)

    qtbot.mouseClick(canvas, LEFT, pos=point_of(timeline, kernel))
    qtbot.waitUntil(lambda: state.selection.slice == kernel)
    settle(qtbot, opened)
    table = opened.panels.panel("kernels").table
    qtbot.waitUntil(lambda: "MatMul" in [cell.data() for cell in table.selectedIndexes()])
    assert {cell.row() for cell in table.selectedIndexes()} == {0}  # the costliest group
    lines = unfolded_text(qtbot, opened.panels.panel("details").view).splitlines()
    assert lines[0] == "MatMul_1"
    assert f"Absolute start\t{EPOCH_NS + 40_000} ns" in lines
    assert "Duration\t30 µs" in lines
    assert "Batch Id\t77" in lines


def test_title_and_status_say_what_is_open_until_it_is_closed(opened):
    assert opened.windowTitle().startswith("rank0_ascend_pt · Rank 0")
    assert "5 slices · 3 kernels" in opened.status.text()
    assert not opened.scope.synthetic.isVisible()
    assert not opened.welcome.isVisible()
    action(opened, "Close").trigger()
    assert (opened.state.capture, opened.windowTitle(), opened.status.text()) == (
        None,
        "npuscope",
        "",
    )
    assert opened.welcome.isVisible()


def test_a_drop_anywhere_is_a_copy_and_never_a_move(qtbot, opened, tmp_path):
    space = opened.panels
    targets = [
        space.timeline.canvas,
        space.panel("details"),
        opened.scope.search.findChild(QLineEdit),
    ]
    for rank, target in enumerate(targets, 1):
        at = target.mapTo(opened, target.rect().center())
        assert drop(opened, write_capture(tmp_path, rank), at=at) == Qt.DropAction.CopyAction
        settle(qtbot, opened)
        assert opened.state.capture.identity.rank == rank


def test_a_link_is_not_opened(window):
    drop(window, QUrl("mailto:nobody"))
    assert not window.opener.busy


@pytest.mark.parametrize("content", [b"", b"\x89PNG not a capture", None])
def test_bad_input_gives_one_message_and_what_was_open_stays(qtbot, opened, tmp_path, content):
    capture, bad = opened.state.capture, tmp_path / "bad.json"
    if content is not None:
        bad.write_bytes(content)
    drop(opened, bad)
    settle(qtbot, opened)
    assert opened.failure.isVisible()
    assert "bad.json" in opened.failure.label.text()
    assert QApplication.activeModalWidget() is None
    assert not opened.progress.isVisible()
    assert opened.state.capture is capture
    assert slice_named(capture, "forward").duration_ns == 100_000
    assert len(action(opened, "Open Recent").menu().actions()) == 3  # one path, a line, Clear
    qtbot.mouseClick(opened.failure.dismiss, LEFT)
    assert not opened.failure.isVisible()


def test_one_bad_path_is_reported_while_the_other_opens(qtbot, window, tmp_path):
    drop(window, tmp_path / "gone.db", write_capture(tmp_path))
    settle(qtbot, window)
    assert window.state.capture.identity.rank == 0
    assert window.failure.isVisible()
    assert "gone.db" in window.failure.label.text()


def test_cancel_keeps_what_was_open_and_leaves_no_index(qtbot, opened, stalled_import, tmp_path):
    capture = opened.state.capture
    drop(opened, write_capture(tmp_path, 1))
    qtbot.waitUntil(lambda: opened.progress.bar.value() == 250, timeout=30_000)
    assert opened.progress.isVisible()
    opened.state.select_kernel(2)
    qtbot.waitUntil(lambda: "Add_2" in opened.panels.panel("details").view.toPlainText())

    qtbot.mouseClick(opened.progress.cancel, LEFT)
    assert not opened.progress.isVisible()
    qtbot.waitUntil(lambda: list(cache.cache_folder().iterdir()) == [capture.folder])
    assert opened.state.capture is capture
    assert not opened.failure.isVisible()


def test_closing_leaves_no_worker_thread_or_draft(qtbot, window, stalled_import, tmp_path):
    threads, children = set(threading.enumerate()), set(psutil.Process().children())
    drop(window, write_capture(tmp_path))
    qtbot.waitUntil(stalled_import.is_set, timeout=30_000)
    assert window.welcome.progress.isVisible()
    assert set(psutil.Process().children()) > children
    window.close()
    assert set(threading.enumerate()) <= threads
    assert set(psutil.Process().children()) <= children
    assert not list(cache.cache_folder().iterdir())


def test_several_ranks_open_the_first_and_offer_the_rest(qtbot, window, tmp_path):
    folders = {rank: write_capture(tmp_path, rank) for rank in (10, 2, 3)}
    drop(window, *folders.values())
    settle(qtbot, window)
    ranks = window.scope.ranks
    assert ranks.isVisible()
    assert [ranks.itemText(index).split()[1] for index in range(3)] == ["2", "3", "10"]
    assert window.state.capture.identity.rank == 2
    qtbot.keyClick(ranks, Qt.Key.Key_Down)
    settle(qtbot, window)
    assert window.state.capture.identity.rank == 3

    shutil.rmtree(folders[10])
    cache.clear()  # or its index would still open
    qtbot.keyClick(ranks, Qt.Key.Key_Down)
    settle(qtbot, window)
    assert window.failure.isVisible()
    assert (window.state.capture.identity.rank, ranks.currentIndex()) == (3, 1)


def test_recent_captures_open_from_the_menu_and_the_empty_page(qtbot, opened, new_window, tmp_path):
    first = opened.state.capture.source.path
    drop(opened, write_capture(tmp_path / "R&D", 1))
    settle(qtbot, opened)
    entries = action(opened, "Open Recent").menu().actions()
    assert "R&&D" in entries[0].text()
    entries[1].trigger()
    settle(qtbot, opened)
    assert opened.state.capture.source.path == first

    later = new_window()
    (button,) = (one for one in later.welcome.findChildren(QPushButton) if "R&&D" in one.text())
    qtbot.mouseClick(button, LEFT)
    settle(qtbot, later)
    assert later.state.capture.identity.rank == 1
    action(later, "Clear List").trigger()
    assert not action(new_window(), "Open Recent").isEnabled()


@pytest.mark.parametrize(
    ("entry", "inside"),
    [("Open Folder…", ""), ("Open File…", "ASCEND_PROFILER_OUTPUT/trace_view.json")],
)
def test_the_file_menu_opens_what_is_chosen(qtbot, window, tmp_path, entry, inside):
    action(window, entry).trigger()
    dialog = window.findChild(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(write_capture(tmp_path) / inside))
    dialog.accept()
    settle(qtbot, window)
    assert window.state.capture.summary.slices == 5


def test_warnings_show_a_banner_that_opens_the_receipt(qtbot, window, tmp_path):
    trace = write_trace(tmp_path / "cut.json", [complete("a", n * 10, 5) for n in range(9)])
    trace.write_bytes(trace.read_bytes()[:-20])
    drop(window, trace)
    settle(qtbot, window)
    warning = str(window.state.capture.receipt.warnings[0])
    assert window.warnings.isVisible()
    assert warning.replace(f"{tmp_path}/", "") in window.warnings.remarks.text()
    assert str(tmp_path) not in window.warnings.remarks.text()
    qtbot.mouseClick(window.warnings.more, LEFT)
    dialog = window.findChild(ReceiptDialog)
    assert warning in dialog.view.toPlainText()
    assert str(trace) in dialog.view.toPlainText()
    action(window, "Close").trigger()
    assert not dialog.isVisible()


def test_the_demo_is_marked_synthetic_and_is_not_a_recent_file(qtbot, window):
    action(window, "Open Demo").trigger()
    settle(qtbot, window)
    assert window.scope.synthetic.isVisible()
    assert "(synthetic)" in window.windowTitle()
    assert not action(window, "Open Recent").isEnabled()
    assert window.minimumSizeHint().width() <= 1366
    assert window.minimumSizeHint().height() <= 700


def test_markup_in_names_stays_text(qtbot, window, tmp_path):
    name = "<b>x &amp; <img src=y>[*]"
    stem = "x &amp; y" if IS_WINDOWS else name  # it forbids <, > and * in a file's name
    trace = write_trace(tmp_path / f"{stem}.json", [complete(name, 0, 50, args={name: name})])
    drop(window, trace, tmp_path / "<h1>gone")
    settle(qtbot, window)
    window.state.select_slice(slice_named(window.state.capture, name).id)
    settle(qtbot, window)
    assert window.panels.panel("details").view.toPlainText().count(name) == 3
    assert window.windowHandle().title().startswith(stem)
    marked = [label for label in window.findChildren(QLabel) if "<h1>" in label.text()]
    assert {label.textFormat() for label in marked} == {Qt.TextFormat.PlainText}
