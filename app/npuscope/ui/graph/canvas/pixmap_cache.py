"""The last picture of the diagram, kept so that panning draws only what comes into view."""

import time
from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion

from npuscope.ui.graph.canvas.camera import Camera

_SLOW_S = 0.02
_MOST_STRETCH = 3


class PixmapCache:
    def __init__(self, draw: Callable[[QPainter, QRectF], None]) -> None:
        self._draw = draw
        self._pixmap = QPixmap()
        self._camera: Camera | None = None
        self._is_slow = False

    def forget(self) -> None:
        self._camera = None

    def paint(
        self, painter: QPainter, camera: Camera, size: QSize, background: QColor, is_zooming: bool
    ) -> None:
        """While zooming, a picture that was slow to draw is stretched to the new zoom."""
        ratio = painter.device().devicePixelRatioF()
        if self._pixmap.size() != size * ratio or self._pixmap.devicePixelRatio() != ratio:
            self._pixmap = QPixmap(size * ratio)
            self._pixmap.setDevicePixelRatio(ratio)
            self.forget()
        old = self._camera
        if old and old.zoom == camera.zoom:
            across = round((camera.x_px - old.x_px) * ratio)
            down = round((camera.y_px - old.y_px) * ratio)
            whole = self._pixmap.rect()
            self._pixmap.scroll(across, down, whole)
            exposed = QRegion(whole).subtracted(QRegion(whole.translated(across, down)))
            for strip in exposed:  # type: ignore[attr-defined]
                self._fill(strip, camera, background)
        elif old and is_zooming and self._is_slow and _can_stretch(old, camera):
            screen = QRectF(0, 0, size.width(), size.height())
            painter.fillRect(screen, background)
            stretched = camera.transform.mapRect(old.area_in(screen))
            painter.drawPixmap(stretched, self._pixmap, QRectF(self._pixmap.rect()))
            return
        else:
            began_s = time.perf_counter()
            self._fill(self._pixmap.rect(), camera, background)
            self._is_slow = time.perf_counter() - began_s > _SLOW_S
        self._camera = camera
        painter.drawPixmap(0, 0, self._pixmap)

    def _fill(self, pixels: QRect, camera: Camera, background: QColor) -> None:
        ratio = self._pixmap.devicePixelRatio()
        with QPainter(self._pixmap) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            painter.setClipRect(pixels)
            painter.fillRect(pixels, background)
            strip = painter.worldTransform().mapRect(QRectF(pixels))
            painter.setWorldTransform(camera.transform)
            self._draw(painter, camera.area_in(strip))


def _can_stretch(old: Camera, new: Camera) -> bool:
    return 1 / _MOST_STRETCH < new.zoom / old.zoom < _MOST_STRETCH
