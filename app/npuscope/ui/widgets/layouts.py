"""Rows, columns and splitters from their parts: `column(row(combo, (label, 1)), (table, 1))`."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QSplitter, QVBoxLayout, QWidget

from npuscope.ui.theme import FLUSH, Margins

Box = TypeVar("Box", bound=QBoxLayout)
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A part, alone or with its stretch factor. None is empty room that stretches."""


def row(*items: Item, margins: Margins = FLUSH, spacing_px: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margins, spacing_px)


def column(*items: Item, margins: Margins = FLUSH, spacing_px: int = 3) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margins, spacing_px)


def splitter(*parts: tuple[QWidget | QLayout, int], vertical: bool = False) -> QSplitter:
    """Each part comes with its share of the room, in percent."""
    made = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    made.setChildrenCollapsible(False)
    for part, _ in parts:
        made.addWidget(part if isinstance(part, QWidget) else holder(part))
    made.setSizes([100 * share for _, share in parts])  # too large, so Qt scales them all alike
    return made


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def _filled(box: Box, items: tuple[Item, ...], margins: Margins, spacing_px: int) -> Box:
    box.setContentsMargins(*margins)
    box.setSpacing(spacing_px)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, stretch)
        else:
            box.addLayout(part, stretch)
    return box
