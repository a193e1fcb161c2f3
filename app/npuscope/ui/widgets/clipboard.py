"""Copies text from a capture, so that a spreadsheet takes no part of it for a formula."""

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLabel, QMenu, QTextBrowser, QTreeWidget

from npuscope.output.csv import pasteable
from npuscope.ui.translation import tr


def copy_cell(text: str) -> None:
    QGuiApplication.clipboard().setText(pasteable(text))


def copy_lines(text: str) -> None:
    QGuiApplication.clipboard().setText(_pasteable_lines(text))


class Tree(QTreeWidget):
    """It copies the whole row, where Qt would copy one cell as it is."""

    def copy_row(self) -> None:
        if item := self.currentItem():
            cells = (pasteable(item.text(at)) for at in range(self.columnCount()))
            QGuiApplication.clipboard().setText("\t".join(cells))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_row()
        else:
            super().keyPressEvent(event)


class SelectableLabel(QLabel):
    """Plain text that wraps. Without a selection, it copies all of it."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Copy"), self._copy)
        menu.popup(event.globalPos())

    def _copy(self) -> None:
        # In a selection, Qt gives line breaks as paragraph separators.
        copy_lines("\n".join((self.selectedText() or self.text()).splitlines()))


class TextPage(QTextBrowser):
    """Its links are its owner's to follow. It copies plain text, without the theme's colours."""

    def __init__(self) -> None:
        super().__init__()
        self.setOpenLinks(False)

    def createMimeDataFromSelection(self) -> QMimeData:
        data = super().createMimeDataFromSelection()
        for kind in data.formats():
            data.data(kind)  # Qt makes the formats on first use, and would put them back
        for kind in set(data.formats()) - {"text/plain"}:
            data.removeFormat(kind)
        data.setText(_pasteable_lines(data.text()))
        return data


def _pasteable_lines(text: str) -> str:
    return "\n".join("\t".join(map(pasteable, line.split("\t"))) for line in text.split("\n"))
