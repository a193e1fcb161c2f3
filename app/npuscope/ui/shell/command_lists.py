"""The command palette and the sheet of keys: two views of the menus' commands."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from npuscope.ui.theme import DIALOG
from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import without_mnemonic
from npuscope.ui.widgets.layouts import column

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


@dataclass(frozen=True, slots=True)
class Command:
    menus: tuple[str, ...]  # the titles on the way to it
    action: QAction
    is_available: bool

    @property
    def text(self) -> str:
        return without_mnemonic(self.action.text())

    @property
    def keys(self) -> str:
        native = QKeySequence.SequenceFormat.NativeText
        return "   ".join(dict.fromkeys(key.toString(native) for key in self.action.shortcuts()))


class _CommandList(QDialog):
    """Typing narrows the list, while the arrow keys move in it."""

    def __init__(self, commands: Sequence[Command], parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._commands = commands
        self.words = QLineEdit(placeholderText=tr("Type to find a command"))
        self.rows = rows = QTreeWidget()
        rows.setRootIsDecorated(False)
        rows.setAlternatingRowColors(True)
        rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        rows.setHeaderLabels([tr("Command"), tr("Keys"), tr("Menu")])
        rows.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._items = [
            QTreeWidgetItem(rows, [one.text, one.keys, " › ".join(one.menus)]) for one in commands
        ]
        for item in self._items:
            item.setForeground(2, self.palette().placeholderText())
        self.setLayout(column(self.words, rows, margins=DIALOG, spacing_px=6))
        self.resize(680, int(parent.height() * 0.75))
        self.words.textChanged.connect(self._narrow)
        self._narrow("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self.rows.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _narrow(self, text: str) -> None:
        words = text.casefold().split()
        for item in self._items:
            line = " ".join(item.text(at) for at in range(3)).casefold()
            item.setHidden(not all(word in line for word in words))
        shown = [item for item in self._items if not item.isHidden()]
        if shown:  # a command's own name counts for more than its menu's
            start = " ".join(words)
            self.rows.setCurrentItem(min(shown, key=lambda i: start not in i.text(0).casefold()))


class CommandPalette(_CommandList):
    def __init__(self, commands: Sequence[Command], parent: QWidget) -> None:
        super().__init__([one for one in commands if one.is_available], parent)
        self.setWindowTitle(tr("Command Palette"))
        self.words.returnPressed.connect(self._run)
        self.rows.itemClicked.connect(self._run)

    def _run(self) -> None:
        item = self.rows.currentItem()
        if item is not None and not item.isHidden():
            action = self._commands[self.rows.indexOfTopLevelItem(item)].action
            self.accept()
            action.trigger()


class KeySheet(_CommandList):
    def __init__(self, commands: Sequence[Command], parent: QWidget) -> None:
        super().__init__([one for one in commands if one.keys], parent)
        self.setWindowTitle(tr("Keys"))
