"""One collective's duration as a bar: waiting, transfer and the rest."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from npuscope.ui.theme import COMMUNICATION, translucent

_HEIGHT_PX = 10
_FAINT = 0.3


class CollectiveBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.parts_ns = (0, 0, 0)
        self.setFixedHeight(_HEIGHT_PX)

    def show_parts(self, wait_ns: int, transfer_ns: int, rest_ns: int) -> None:
        self.parts_ns = wait_ns, transfer_ns, rest_ns
        self.setVisible(wait_ns + transfer_ns > 0)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = QColor(COMMUNICATION)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), translucent(colour, _FAINT))
            left_px = 0.0
            brushes = QBrush(colour, Qt.BrushStyle.BDiagPattern), QBrush(colour)
            for part_ns, brush in zip(self.parts_ns, brushes, strict=False):
                width_px = self.width() * part_ns / max(sum(self.parts_ns), 1)
                painter.fillRect(QRectF(left_px, 0, width_px, self.height()), brush)
                left_px += width_px
