"""A quiet, centred message in place of empty tables and charts."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QSizePolicy, QWidget

from npuscope.ui.theme import FLUSH
from npuscope.ui.widgets.layouts import holder


class Cover(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=24)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.hide()
        self.is_placed = False

    def over(self, content: QWidget | QLayout) -> QWidget:
        """Covered rather than hidden, the content keeps its size and the keyboard focus."""
        self.is_placed = True
        grid = QGridLayout()
        grid.setContentsMargins(*FLUSH)
        grid.addWidget(content if isinstance(content, QWidget) else holder(content), 0, 0)
        grid.addWidget(self, 0, 0)
        both = holder(grid)
        self.raise_()
        return both

    def say(self, text: str) -> None:
        """An empty text uncovers the content."""
        self.setText(text)
        self.setVisible(bool(text) and self.is_placed)

    def heightForWidth(self, _: int) -> int:
        return -1  # a long message must not make the panel taller
