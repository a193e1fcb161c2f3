"""Makes the keys of a few commands, such as Quit, work in every dialog and popup too."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QWidget


class GlobalKeys(QObject):
    def __init__(self, window: QWidget, actions: Sequence[QAction]) -> None:
        super().__init__(window)
        self._actions = actions
        for action in actions:
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._add_to_modal_dialog)

    def _add_to_modal_dialog(self) -> None:
        """It blocks all keys but its own. It is cancelled, as its subject may be going away."""
        dialog = QApplication.activeModalWidget()
        for action in self._actions:
            if dialog is not None and action not in dialog.actions():
                dialog.addAction(action)
                action.triggered.connect(dialog.close)
