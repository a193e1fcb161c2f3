"""Draws a flame graph from the top down. Boxes under a pixel wide are not drawn."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from npuscope.analysis.ranges.totals import RangeFigures
from npuscope.model.arrays import NONE, Array
from npuscope.model.text import printable
from npuscope.model.units import exact_duration, short_duration
from npuscope.ui.colours import Theme, shades_of
from npuscope.ui.widgets.labels import plain_tooltip

_LABEL_PX = 24
_LABEL_CHARACTERS = 300


class FlameGraph(QWidget):
    """The top bar stands for everything, and is box NONE."""

    moved = Signal(int)  # the height of the box that the keys zoomed to

    def __init__(self) -> None:
        super().__init__()
        self._figures: RangeFigures | None = None
        self.zoomed = NONE
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(self.tr("Flame graph"))

    @property
    def _row_px(self) -> int:
        return self.fontMetrics().height() + 3

    def show_figures(self, figures: RangeFigures | None, tints: Array | None) -> None:
        self._figures, self.zoomed, levels = None, NONE, 0
        if figures is not None and tints is not None and len(figures.flame.level):
            self._figures, self._tints = figures, tints
            levels = int(figures.flame.level[-1]) + 1
            self._firsts = np.searchsorted(figures.flame.level, np.arange(levels + 1))
            self._whole_ns = int(figures.flame.total_ns[: self._firsts[1]].sum())
            self._row_of_name = np.zeros(len(tints), np.int32)
            self._row_of_name[figures.name_id] = np.arange(len(figures.name_id))
        self.setMinimumHeight((levels + 1) * self._row_px)
        self.update()

    def boxes(self, level: int) -> list[tuple[int, QRect]]:
        """Those drawn on a level; level -1 is the top bar."""
        if self._figures is None or level >= len(self._firsts) - 1:
            return []
        top_px, height_px = (level + 1) * self._row_px, self._row_px - 1
        if level < 0:
            return [(NONE, QRect(0, top_px, self.width(), height_px))]
        flame, part = self._figures.flame, slice(self._firsts[level], self._firsts[level + 1])
        from_ns, span_ns = 0, self._whole_ns
        if self.zoomed != NONE:
            from_ns, span_ns = int(flame.left_ns[self.zoomed]), int(flame.total_ns[self.zoomed])
        left_ns = flame.left_ns[part] - from_ns
        left, right = (
            np.clip(edge_ns, 0, span_ns) / span_ns * self.width()
            for edge_ns in (left_ns, left_ns + flame.total_ns[part])
        )
        shown = np.flatnonzero(right - left >= 1)
        found = np.column_stack((shown + part.start, np.rint(left[shown]), np.rint(right[shown])))
        return [
            (box, QRect(x_px, top_px, max(end_px - x_px - 1, 1), height_px))
            for box, x_px, end_px in found.astype(np.int64).tolist()
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, area, metrics = Theme.of(self.palette()), event.rect(), self.fontMetrics()
        with QPainter(self) as painter:
            painter.fillRect(area, theme.background)
            if (figures := self._figures) is None:
                return
            for level in range(area.top() // self._row_px - 1, area.bottom() // self._row_px):
                for box, place in self.boxes(level):
                    fill = theme.border
                    if box != NONE:
                        shade = shades_of(self._tints[figures.flame.name_id[box]])
                        fill = QColor(int(theme.fills[shade]))
                    painter.fillRect(place, fill)
                    if place.width() >= _LABEL_PX:
                        room = place.adjusted(3, 0, -2, 0)
                        name = printable(self._name(box)[:_LABEL_CHARACTERS])
                        text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room.width())
                        painter.setPen(theme.text if box == NONE else theme.label)
                        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        box = self._box_at(event.position().toPoint())
        if box is not None and event.button() == Qt.MouseButton.LeftButton:
            self.zoomed = box
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._figures is None:
            return super().keyPressEvent(event)
        flame, box = self._figures.flame, self.zoomed
        parent = NONE if box == NONE else int(flame.parent[box])
        match event.key():
            case Qt.Key.Key_Escape:
                box = NONE
            case Qt.Key.Key_Up:
                box = parent
            case Qt.Key.Key_Down:
                box = int(next(iter(np.flatnonzero(flame.parent == box)), box))
            case Qt.Key.Key_Left | Qt.Key.Key_Right if box != NONE:
                beside = box + (1 if event.key() == Qt.Key.Key_Right else -1)
                if 0 <= beside < len(flame.parent) and flame.parent[beside] == parent:
                    box = beside
            case _:
                return super().keyPressEvent(event)
        self.zoomed = box
        self.moved.emit(0 if box == NONE else (int(flame.level[box]) + 1) * self._row_px)
        return self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            box = self._box_at(event.pos())
            tip = "" if box is None else plain_tooltip(self._describe(box))
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().event(event)

    def _box_at(self, point: QPoint) -> int | None:
        boxes = self.boxes(point.y() // self._row_px - 1)
        return next((box for box, at in boxes if at.left() <= point.x() <= at.right() + 1), None)

    def _name(self, box: int) -> str:
        assert self._figures is not None
        if box == NONE:
            return self.tr("All: {0}").format(short_duration(self._whole_ns))
        return self._figures.names[int(self._row_of_name[self._figures.flame.name_id[box]])]

    def _describe(self, box: int) -> str:
        assert self._figures is not None
        if box == NONE:
            return self.tr("Click a box to zoom to it, and this bar to zoom out.")
        flame = self._figures.flame
        figures = self.tr("Count: {0:,}\nSummed: {1} ({2:.1%} of all)\nSelf: {3}").format(
            int(flame.count[box]),
            exact_duration(int(flame.total_ns[box])),
            flame.total_ns[box] / self._whole_ns,
            exact_duration(int(flame.self_ns[box])),
        )
        return f"{self._name(box)[:_LABEL_CHARACTERS]}\n{figures}"
