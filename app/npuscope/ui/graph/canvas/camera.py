"""Which part of a layout is on screen."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

_KEPT_PX = 80  # of the diagram, that cannot be pushed out of view


@dataclass(frozen=True, slots=True)
class Camera:
    zoom: float = 1
    x_px: float = 0  # where the layout's origin is on screen
    y_px: float = 0

    @classmethod
    def aligned(cls, point: QPointF, at_px: QPointF, zoom: float) -> "Camera":
        return cls(zoom, at_px.x() - point.x() * zoom, at_px.y() - point.y() * zoom)

    @property
    def transform(self) -> QTransform:
        return QTransform(self.zoom, 0, 0, self.zoom, self.x_px, self.y_px)

    def point_at(self, at_px: QPointF) -> QPointF:
        return QPointF((at_px.x() - self.x_px) / self.zoom, (at_px.y() - self.y_px) / self.zoom)

    def area_in(self, rect_px: QRectF) -> QRectF:
        return QRectF(self.point_at(rect_px.topLeft()), self.point_at(rect_px.bottomRight()))

    def kept_on(self, bounds: QRectF, size_px: QSizeF) -> "Camera":
        def kept(at_px: float, length: float, room_px: float) -> float:
            length_px = length * self.zoom
            kept_px = min(_KEPT_PX, length_px, room_px)
            return min(max(at_px, kept_px - length_px), room_px - kept_px)

        return Camera(
            self.zoom,
            kept(self.x_px, bounds.width(), size_px.width()),
            kept(self.y_px, bounds.height(), size_px.height()),
        )

    def snapped(self, pixel_ratio: float) -> "Camera":
        """On whole device pixels, so that a picture can be shifted instead of drawn again."""
        x_px, y_px = (round(at * pixel_ratio) / pixel_ratio for at in (self.x_px, self.y_px))
        return Camera(self.zoom, x_px, y_px)
