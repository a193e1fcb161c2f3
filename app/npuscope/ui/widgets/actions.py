"""Commands as actions, and buttons for them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton, QWidget


def new_action(parent: QObject, text: str, run: Callable[[], object], *keys: str) -> QAction:
    """Once it is in a menu, its keys work in the whole window."""
    action = QAction(text, parent)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.triggered.connect(lambda: run())  # without the argument that Qt would pass
    return action


def add_action(widget: QWidget, text: str, run: Callable[[], object], *keys: str) -> QAction:
    """Its keys work while the focus is inside the widget, or for a menu in the whole window."""
    action = new_action(widget, text, run, *keys)
    if not isinstance(widget, QMenu):
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    widget.addAction(action)
    return action


def action_button(action: QAction, label: str = "") -> QToolButton:
    """A flat button. Without a label of its own, it shows the action's text."""
    action.setIconText(label)
    button = QToolButton(autoRaise=True)
    button.setDefaultAction(action)
    button.setAccessibleName(action.text())
    return button
