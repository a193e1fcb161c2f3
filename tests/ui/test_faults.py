import os
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from npuscope.model.workspace import Marker
from npuscope.ui.shell.faults import reporting_faults
from npuscope.ui.shell.file_events import FileEvents
from npuscope.ui.state import TimeRange
from tests.support.traces import EPOCH_NS
from tests.support.windows import drop, settle, write_capture


def test_the_window_and_the_notes_survive_a_fault(qtbot, new_window, tmp_path):
    window, folder, marker = new_window(), write_capture(tmp_path), Marker(EPOCH_NS, EPOCH_NS, "n")
    drop(window, folder)
    settle(qtbot, window)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    window.state.set_range(TimeRange(marker.start_ns, marker.end_ns))
    for key in ("k", marker.note):  # the note's editor stays open
        qtbot.keyClicks(QApplication.focusWidget(), key)
    with reporting_faults(window):
        for _ in range(2):
            QTimer.singleShot(0, lambda: {}["<b>x</b>"])
        qtbot.waitUntil(lambda: window.findChild(QMessageBox) is not None)
    (box,) = window.findChildren(QMessageBox)
    log = Path(os.environ["NPUSCOPE_CONFIG"], "errors.log")
    assert str(log) in box.text()
    assert log.read_text("utf-8").count("KeyError") == 1
    assert window.isVisible()
    qtbot.waitUntil(lambda: any(log.parent.rglob("*.npuscope")), timeout=900)
    second = new_window()
    drop(second, folder)
    settle(qtbot, second)
    assert second.state.workspace.markers == (marker,)


def test_a_file_open_event_opens_the_file(qtbot, qapp, window, tmp_path):
    events = FileEvents(window.opener)
    qapp.installEventFilter(events)
    qapp.sendEvent(qapp, QFileOpenEvent(QUrl.fromLocalFile(write_capture(tmp_path))))
    qapp.removeEventFilter(events)
    settle(qtbot, window)
    assert window.state.capture.summary.kernels == 3
