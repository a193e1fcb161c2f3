"""Copies text from a capture, so that a spreadsheet takes no part of it for a formula."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTextBrowser

from npuscope.output.csv import pasteable


def copy_cell(text: str) -> None:
    QGuiApplication.clipboard().setText(pasteable(text))


def copy_lines(text: str) -> None:
    QGuiApplication.clipboard().setText(_pasteable_lines(text))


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
