"""A grid of values as colours, with named rows and columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from npuscope.model.arrays import Floats
from npuscope.model.text import printable
from npuscope.ui.colours import Theme
from npuscope.ui.widgets.labels import plain_tooltip

_Align = Qt.AlignmentFlag
_LOW, _HIGH = np.array([255, 244, 214]), np.array([217, 95, 14])  # differ in lightness alone too
_CELL_PX = 110, 34  # at most
_LABEL_PX = 120


@dataclass(frozen=True, slots=True)
class HeatGrid:
    rows: Sequence[str]
    columns: Sequence[str]
    values: Floats  # NaN is blank
    text: Callable[[float], str]


class HeatMap(QWidget):
    picked = Signal(int, int)  # row, column

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(200, 90)
        self.show_grid(None)

    def show_grid(self, grid: HeatGrid | None, otherwise: str = "") -> None:
        self.grid = grid if grid is not None and np.isfinite(grid.values).any() else None
        self._otherwise = otherwise
        if self.grid is not None:
            values = self.grid.values
            self._range = float(np.nanmin(values)), float(np.nanmax(values))
            # Never stretched over less than a tenth, so that noise does not look like a fault.
            reach = max(self._range[1] - self._range[0], self._range[1] / 10) or 1
            share = np.nan_to_num((values - self._range[0]) / reach)[..., None]
            pixels = np.dstack([_LOW + (_HIGH - _LOW) * share, 255 * np.isfinite(values)])
            data, (height, width) = pixels.astype(np.uint8).tobytes(), values.shape
            self._image = QImage(data, width, height, QImage.Format.Format_RGBA8888).copy()
        self.update()

    def cell(self, row: int, column: int) -> QRect:
        assert self.grid is not None
        plot, (rows, columns) = self._plot(), self.grid.values.shape
        left, right = (plot.x() + plot.width() * at // columns for at in (column, column + 1))
        top, bottom = (plot.y() + plot.height() * at // rows for at in (row, row + 1))
        return QRect(left, top, right - left, bottom - top)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, grid, metrics = Theme.of(self.palette()), self.grid, self.fontMetrics()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.background)
            painter.setPen(theme.faint_text)
            if grid is None:
                flags = _Align.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(8, 0, -8, 0), flags, self._otherwise)
                return
            plot, line_px, first = self._plot(), metrics.height(), self.cell(0, 0)
            painter.drawImage(plot, self._image)
            scale = self.tr("Lowest: {0}. Highest: {1}.").format(*map(grid.text, self._range))
            painter.drawText(plot.x(), plot.bottom() + line_px, scale)
            painter.setPen(theme.text)
            for row in range(0, len(grid.rows), -(-len(grid.rows) * line_px // plot.height())):
                y_px = self.cell(row, 0).center().y() - line_px // 2
                area = QRect(0, y_px, plot.x() - 5, line_px)
                painter.drawText(area, _Align.AlignRight, printable(grid.rows[row]))
            room_px = min(max(map(metrics.horizontalAdvance, grid.columns)) + 8, _LABEL_PX)
            for at in range(0, len(grid.columns), -(-len(grid.columns) * room_px // plot.width())):
                area = QRect(self.cell(0, at).center().x() - room_px // 2, 2, room_px, line_px)
                painter.drawText(area, _Align.AlignCenter, printable(grid.columns[at]))
            widest_px = max(metrics.horizontalAdvance(grid.text(end)) for end in self._range)
            if first.height() >= line_px and first.width() >= widest_px + 4:
                painter.setPen(QColor("#15181d"))
                for row, at in np.argwhere(np.isfinite(grid.values)).tolist():
                    text = grid.text(grid.values[row, at])
                    painter.drawText(self.cell(row, at), _Align.AlignCenter, text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            text = ""
            if (grid := self.grid) and (at := self._cell_at(event.pos())):
                text = f"{grid.rows[at[0]]} · {grid.columns[at[1]]}\n{grid.text(grid.values[at])}"
            QToolTip.showText(event.globalPos(), text and plain_tooltip(text), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if at := self._cell_at(event.position().toPoint()):
            self.picked.emit(*at)

    def _plot(self) -> QRect:
        assert self.grid is not None
        metrics, (rows, columns) = self.fontMetrics(), self.grid.values.shape
        left_px = min(metrics.horizontalAdvance(max(self.grid.rows, key=len)) + 14, _LABEL_PX)
        width_px = min(self.width() - left_px - 4, columns * _CELL_PX[0])
        height_px = min(self.height() - 2 * metrics.height() - 10, rows * _CELL_PX[1])
        return QRect(left_px, metrics.height() + 4, max(width_px, 1), max(height_px, 1))

    def _cell_at(self, point: QPoint) -> tuple[int, int] | None:
        if self.grid is None or not (plot := self._plot()).contains(point):
            return None
        rows, columns = self.grid.values.shape
        row = (point.y() - plot.y()) * rows // plot.height()
        column = (point.x() - plot.x()) * columns // plot.width()
        return (row, column) if np.isfinite(self.grid.values[row, column]) else None
