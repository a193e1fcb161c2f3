"""The window shows a first stage at once, and swaps the whole in without moving anything."""

import threading

import pytest
from PySide6.QtCore import Qt

from npuscope.model.errors import InputError
from npuscope.model.workspace import Marker
from npuscope.run import opened
from npuscope.store import cache, loader
from npuscope.ui.jobs import is_settled
from npuscope.ui.state import TimeRange
from npuscope.ui.timeline.markers.note_editor import NoteEditor
from tests.support.traces import EPOCH_NS
from tests.support.windows import action, drop, point_of, settle, write_capture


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
    assert window.panels.headline.sentence.text().startswith("Waiting")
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
