"""Keeps text from a capture as text: Qt guesses that `<b>x</b>` is markup unless told."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

_TOOLTIP_CHARACTERS = 2000


def plain_label(text: str = "") -> QLabel:
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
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
