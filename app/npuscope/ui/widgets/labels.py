"""Keeps text from a capture as text: Qt guesses that `<b>x</b>` is markup unless told."""

import html
import re

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from npuscope.ui.theme import BADGE_STYLE

_TOOLTIP_CHARACTERS = 2000


class ElidedLabel(QLabel):
    """One line of plain text that gives way, rather than widen the window."""

    def __init__(self, elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self._elide = elide

    def set_line(self, text: str) -> None:
        self.setText(" ".join(text.split()))
        self.setToolTip(plain_tooltip(text) if text else "")

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(2, 0)  # rounding would cost the last letters

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), self._elide, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


def plain_label(text: str = "", wraps: bool = False) -> QLabel:
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)


def badge(text: str, colour: str) -> QLabel:
    label = plain_label(text)
    label.setStyleSheet(BADGE_STYLE.format(colour))
    return label


def plain_tooltip(text: str) -> str:
    """Markup that shows the text letter for letter; tooltips have no plain mode."""
    if len(text) > _TOOLTIP_CHARACTERS:
        text = text[:_TOOLTIP_CHARACTERS] + "…"
    wraps = max(map(len, text.splitlines()), default=0) > 90
    return f"<p style='white-space:{'pre-wrap' if wraps else 'pre'}'>{html.escape(text)}</p>"


def without_mnemonic(text: str) -> str:
    """A menu's text as it reads elsewhere. Chinese adds its mnemonic in brackets."""
    return re.sub(r"\(&[^&]\)|&(.)", lambda found: found[1] or "", text)


def plain_menu_text(text: str) -> str:
    """In menus, buttons and tabs, & marks a shortcut and a tab starts the key column."""
    return text.replace("&", "&&").replace("\t", " ")
