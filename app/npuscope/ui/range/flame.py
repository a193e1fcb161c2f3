"""Draws a flame graph from the top down. Boxes under a pixel wide are not drawn."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from npuscope.analysis.ranges.totals import RangeFigures
from npuscope.model.arrays import NONE, Array
from npuscope.model.text import printable
from npuscope.model.units import exact_duration, short_duration
from npuscope.ui.theme import Theme, shades_of
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.chart import Chart

_LABEL_PX = 24
_LABEL_CHARACTERS = 300


class FlameGraph(Chart):
    """The top bar stands for everything, and is box NONE."""

    moved = Signal(int)  # the height of the box that the keys zoomed to

    def __init__(self) -> None:
        super().__init__()
        self._figures: RangeFigures | None = None
        self.zoomed = NONE
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Flame graph"))

    @property
    def row_px(self) -> int:
        return self.line_px + 3

    def show_figures(self, figures: RangeFigures | None, tints: Array | None) -> None:
        self._figures, self.zoomed, levels = None, NONE, 0
        if figures is not None and tints is not None and len(figures.flame.level):
            self._figures, self.shades = figures, shades_of(tints[figures.flame.name_id])
            levels = int(figures.flame.level[-1]) + 1
            self._firsts = np.searchsorted(figures.flame.level, np.arange(levels + 1))
            self._whole_ns = int(figures.flame.total_ns[: self._firsts[1]].sum())
            self._row_of_name = np.zeros(len(tints), np.int32)
            self._row_of_name[figures.name_id] = np.arange(len(figures.name_id))
        self.setMinimumHeight((levels + 1) * self.row_px)
        self.redraw()

    def boxes(self, level: int) -> list[tuple[int, QRect]]:
        """Those drawn on a level; level -1 is the top bar."""
        if self._figures is None or level >= len(self._firsts) - 1:
            return []
        top_px, height_px = (level + 1) * self.row_px, self.row_px - 1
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

    def draw(self, theme: Theme) -> None:
        if self._figures is not None:
            self.add(_Boxes(self, theme), in_pixels=True)

    def click_at(self, point: QPointF) -> None:
        if (box := self._box_at(point)) is not None:
            self.zoomed = box
            self.redraw()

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
        self.moved.emit(0 if box == NONE else (int(flame.level[box]) + 1) * self.row_px)
        return self.redraw()

    def _box_at(self, point: QPointF) -> int | None:
        boxes = self.boxes(int(point.y()) // self.row_px - 1)
        return next((box for box, at in boxes if at.left() <= point.x() <= at.right() + 1), None)

    def name(self, box: int) -> str:
        assert self._figures is not None
        if box == NONE:
            return tr("All: {0}").format(short_duration(self._whole_ns))
        row = int(self._row_of_name[self._figures.flame.name_id[box]])
        return self._figures.names[row][:_LABEL_CHARACTERS]

    def tooltip_at(self, point: QPointF) -> str:
        if self._figures is None or (box := self._box_at(point)) is None:
            return ""
        if box == NONE:
            return tr("Click a box to zoom to it, and this bar to zoom out.")
        flame = self._figures.flame
        figures = tr("Count: {0:,}\nSummed: {1} ({2:.1%} of all)\nSelf: {3}").format(
            int(flame.count[box]),
            exact_duration(int(flame.total_ns[box])),
            flame.total_ns[box] / self._whole_ns,
            exact_duration(int(flame.self_ns[box])),
        )
        return f"{self.name(box)}\n{figures}"


class _Boxes(pg.GraphicsObject):  # type: ignore[misc]
    """Paints only the levels in sight, as a deep graph has too many labels for an item each."""

    def __init__(self, graph: FlameGraph, theme: Theme) -> None:
        super().__init__()
        self._graph, self._theme, self._area = graph, theme, QRectF(graph.rect())
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, _: object) -> None:
        graph, theme, area = self._graph, self._theme, option.exposedRect.toAlignedRect()
        metrics, elide = painter.fontMetrics(), Qt.TextElideMode.ElideRight
        for level in range(area.top() // graph.row_px - 1, area.bottom() // graph.row_px):
            for box, place in graph.boxes(level):
                fill = theme.border if box == NONE else QColor(int(theme.fills[graph.shades[box]]))
                painter.fillRect(place, fill)
                if place.width() >= _LABEL_PX:
                    room = place.adjusted(3, 0, -2, 0)
                    text = metrics.elidedText(printable(graph.name(box)), elide, room.width())
                    painter.setPen(theme.text if box == NONE else theme.label)
                    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
