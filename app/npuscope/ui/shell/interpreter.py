"""Keeps Python's own housekeeping from stalling the window."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication

from npuscope.ui.jobs import delay
from npuscope.ui.state import SharedState

_SWITCH_S = 0.0005
"""After each call into Qt, the GUI thread may wait this long for a busy job to let it go on."""
_THRESHOLDS = (5_000, 3, 2**31 - 1)
"""The oldest generation is never collected unasked: with a large graph, that takes a second."""
_AFTER_CHANGE_MS = 2_000


@contextmanager
def tuned_interpreter(state: SharedState) -> Iterator[None]:
    switch_s, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_SWITCH_S)
    gc.set_threshold(*_THRESHOLDS)
    gc.freeze()  # the modules and the window, which stay to the end
    _Sweeper(state)
    try:
        yield
    finally:
        gc.unfreeze()
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(switch_s)


class _Sweeper(QObject):
    """Collects everything while the user is in another program, and when something has closed."""

    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._state = state
        self._open_ids: set[int] = set()  # not the objects, which must be free to go
        self._soon = delay(self, _AFTER_CHANGE_MS, gc.collect)
        state.graph_changed.connect(self._note_change)
        state.capture_changed.connect(self._note_change)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._note_absence)

    def _note_change(self) -> None:
        before = self._open_ids
        self._open_ids = {id(one) for one in (self._state.capture, self._state.graph) if one}
        if before - self._open_ids:
            self._soon.start()

    def _note_absence(self, state: Qt.ApplicationState) -> None:
        if state is not Qt.ApplicationState.ApplicationActive and gc.get_count()[2]:
            gc.collect()
