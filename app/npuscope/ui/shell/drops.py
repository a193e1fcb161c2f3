"""Takes files dropped anywhere on a window."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget


class DropTarget(QObject):
    """Filters the native window, which sees a drag before a text field or view can take it."""

    dropped = Signal(list)  # of Path
    hovering = Signal(bool)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Show and isinstance(watched, QWidget):
            watched.windowHandle().installEventFilter(self)
        elif kind == QEvent.Type.DragLeave:
            self.hovering.emit(False)
        elif isinstance(event, QDropEvent):  # entering and moving are kinds of it
            urls = event.mimeData().urls()
            if paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
                # Never the proposed action: after a move, a file manager deletes the original.
                event.setDropAction(Qt.DropAction.CopyAction)
                event.accept()
                self.hovering.emit(kind != QEvent.Type.Drop)
                if kind == QEvent.Type.Drop:
                    self.dropped.emit(paths)
                return True
        return False
