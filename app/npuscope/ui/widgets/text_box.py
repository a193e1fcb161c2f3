"""A line edit for places where Esc and Enter are also commands of the window."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class TextBox(QLineEdit):
    """Its own keys come ahead of any shortcut. All other shortcuts still work."""

    def __init__(self, parent: QWidget, hint: str, keys: Mapping[Qt.Key, Callable[[], None]]):
        self._keys = {int(key): run for key, run in keys.items()}
        super().__init__(parent, placeholderText=hint)
        self.setAccessibleName(hint)

    def begin_typing(self) -> None:
        self.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.selectAll()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and (run := self._keys.get(event.key())):
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                run()
            return True
        return super().event(event)
