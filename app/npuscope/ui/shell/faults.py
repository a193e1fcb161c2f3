"""Shows an unexpected error, and keeps the window and the user's notes."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox

from npuscope.model.faults import log_fault
from npuscope.model.text import printable
from npuscope.ui.shell.main_window import MainWindow
from npuscope.ui.translation import tr
from npuscope.ui.widgets.dialogs import message_box

_SHOWN_CHARACTERS = 300


@contextmanager
def reporting_faults(window: MainWindow) -> Iterator[None]:
    reporter, before = _Reporter(window), (sys.excepthook, threading.excepthook)
    sys.excepthook = lambda _kind, error, _trace: reporter.raised.emit(error)
    threading.excepthook = lambda arguments: reporter.raised.emit(arguments.exc_value)
    try:
        yield
    finally:
        sys.excepthook, threading.excepthook = before


class _Reporter(QObject):
    raised = Signal(object)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._seen: set[str] = set()
        # Queued: it may come from any thread, or from the middle of painting.
        self.raised.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def _report(self, error: BaseException) -> None:
        if (cause := printable(repr(error)[:_SHOWN_CHARACTERS])) in self._seen:
            return  # one in painting would come with every frame
        self._seen.add(cause)
        place = tr("The details are in {0}").format(log) if (log := log_fault(error)) else ""
        if self._window.findChild(QMessageBox, "fault") is None:
            calm = tr("npuscope met a fault of its own. You can go on working.")
            text = "\n\n".join(filter(None, (calm, cause, place)))
            box = message_box(self._window, tr("Unexpected Error"), text)
            box.setObjectName("fault")
            box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            box.setModal(False)
            box.show()
        self._window.opener.autosave.save()
