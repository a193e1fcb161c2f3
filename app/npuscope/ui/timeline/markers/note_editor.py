"""The box in which a marker's note is typed."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from npuscope.model.workspace import Marker
from npuscope.ui.translation import tr
from npuscope.ui.widgets.text_box import ENTER_KEYS, TextBox


class NoteEditor(TextBox):
    """Every keystroke changes the marker, so no way of leaving loses any. Esc undoes them all."""

    changed = Signal(Marker, Marker)  # before, after

    def __init__(self, parent: QWidget, marker: Marker, corner: QPoint, width_px: int) -> None:
        keys = {Qt.Key.Key_Escape: self._undo, **dict.fromkeys(ENTER_KEYS, self.finish)}
        super().__init__(parent, tr("Note"), keys)
        self._owner, self._marker, self._first_note = parent, marker, marker.note
        self.setText(marker.note)
        self.textEdited.connect(lambda text: self._set_note(text.strip()))
        self.setGeometry(corner.x(), corner.y(), width_px, self.sizeHint().height())
        self.show()
        self.begin_typing()

    def finish(self) -> None:
        if self.hasFocus():
            self._owner.setFocus()
        self.hide()
        self.deleteLater()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish()

    def _undo(self) -> None:
        self._set_note(self._first_note)
        self.finish()

    def _set_note(self, note: str) -> None:
        before, self._marker = self._marker, replace(self._marker, note=note)
        self.changed.emit(before, self._marker)
