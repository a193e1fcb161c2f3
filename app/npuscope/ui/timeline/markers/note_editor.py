"""The box in which a marker's note is typed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget


class NoteEditor(QLineEdit):
    """Enter, or a click elsewhere, keeps the text; Esc drops it."""

    def __init__(self, parent: QWidget, note: str, keep: Callable[[str], None]) -> None:
        super().__init__(note, parent)
        self._keep: Callable[[str], None] | None = keep
        self._owner = parent
        self.setPlaceholderText(self.tr("Note"))
        self.setAccessibleName(self.tr("Note"))
        self.selectAll()

    def drop(self) -> None:
        self._keep = None
        if self.hasFocus():
            self._owner.setFocus()
        self.hide()
        self.deleteLater()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:  # Enter and Esc are the timeline's too
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        elif event.key() == Qt.Key.Key_Escape:
            self.drop()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish()

    def _finish(self) -> None:
        if (keep := self._keep) is not None:
            self.drop()
            keep(self.text().strip())
