"""macOS hands a double-clicked file over as an event, not as an argument."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent

from npuscope.ui.shell.opener import Opener


class FileEvents(QObject):
    """A filter for the application."""

    def __init__(self, opener: Opener) -> None:
        super().__init__(opener)
        self._opener = opener

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._opener.open_paths([Path(event.file())])
            return True
        return False
