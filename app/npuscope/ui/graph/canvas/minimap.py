"""The whole diagram in a corner, with the part that is on screen marked."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap, QTransform

from npuscope.model.arrays import Flags
from npuscope.ui.graph.canvas.coarse import CoarsePainter
from npuscope.ui.graph.canvas.colours import DiagramColours
from npuscope.ui.graph.canvas.scene import GraphScene, grown
from npuscope.ui.theme import translucent

_LARGEST = QSizeF(180, 220)
_NARROWEST_PX = 56  # a long thin graph is stretched, or there would be nothing to click
_PADDING_PX = 5
_INSET_PX = 10
_LEAST_MARK_PX = 5


class Minimap:
    def __init__(
        self, scene: GraphScene, colours: DiagramColours, is_selected: Flags, view_size: QSize
    ) -> None:
        self._scene, self._colours, self._is_selected = scene, colours, is_selected
        room = _LARGEST.boundedTo(QSizeF(view_size) * 0.28)
        size = scene.bounds.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        size = QSizeF(size.expandedTo(QSizeF(_NARROWEST_PX, _NARROWEST_PX)).toSize())
        corner = QPointF(view_size.width() - size.width(), view_size.height() - size.height())
        self.rect = QRectF(corner - QPointF(_INSET_PX, _INSET_PX), size)
        self._inner = grown(self.rect, -_PADDING_PX)
        self._shrink = QTransform.fromScale(
            self._inner.width() / scene.bounds.width(), self._inner.height() / scene.bounds.height()
        )
        self._pixmap: QPixmap | None = None

    def point_at(self, at_px: QPointF) -> QPointF:
        inner, bounds = self._inner, self._scene.bounds
        across = min(max((at_px.x() - inner.left()) / inner.width(), 0), 1)
        down = min(max((at_px.y() - inner.top()) / inner.height(), 0), 1)
        return QPointF(across * bounds.width(), down * bounds.height())

    def paint(self, painter: QPainter, area: QRectF) -> None:
        theme, ratio = self._colours.theme, painter.device().devicePixelRatioF()
        if self._pixmap is None or self._pixmap.devicePixelRatio() != ratio:
            self._pixmap = self._picture(ratio)
        painter.drawPixmap(self.rect.topLeft(), self._pixmap)
        painter.setPen(theme.border)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(grown(self.rect, 0.5))
        mark = self._shrink.mapRect(area).translated(self._inner.topLeft())
        centre = mark.center()
        mark.setSize(mark.size().expandedTo(QSizeF(_LEAST_MARK_PX, _LEAST_MARK_PX)))
        mark.moveCenter(centre)
        painter.setPen(QPen(theme.accent, 1.5))
        painter.setBrush(translucent(theme.accent, 0.14))
        painter.drawRect(mark.intersected(self.rect))

    def _picture(self, ratio: float) -> QPixmap:
        pixmap = QPixmap((self.rect.size() * ratio).toSize())
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(self._colours.theme.background)
        with QPainter(pixmap) as painter:
            painter.translate(_PADDING_PX, _PADDING_PX)
            painter.setWorldTransform(self._shrink, True)
            coarse = CoarsePainter(painter, self._scene, self._colours)
            coarse.draw_all(self._scene.bounds, with_links=False)
            coarse.rings(np.flatnonzero(self._is_selected), self._colours.theme.accent, [1, 2])
        return pixmap
