"""Pinching and two-finger scrolling."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QNativeGestureEvent, QWheelEvent

from npuscope.ui.timeline.canvas import Canvas

_DECISIVE_PX = 6
_LEAST_ZOOM = 0.1


class Touchpad(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._travelled = QPoint()
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            is_taken = self._gesture(event)
        else:
            is_taken = isinstance(event, QWheelEvent) and self._swipe(event)
        if is_taken:
            event.accept()
        return is_taken

    def _gesture(self, event: QNativeGestureEvent) -> bool:
        canvas, kind = self._canvas, event.gestureType()
        if kind == Qt.NativeGestureType.ZoomNativeGesture:
            at = canvas.viewport().mapFromGlobal(event.globalPosition().toPoint())
            canvas.move_view(max(1 + event.value(), _LEAST_ZOOM), 0, at)
        elif kind == Qt.NativeGestureType.PanNativeGesture:
            canvas.move_view(1, -event.delta().x() / canvas.model.plot.width())
        else:
            return False
        return True

    def _swipe(self, event: QWheelEvent) -> bool:
        """Keeps to the direction in which it began, as fingers never move quite straight."""
        canvas, move = self._canvas, event.pixelDelta()
        if event.phase() == Qt.ScrollPhase.ScrollBegin:
            self._travelled = QPoint()
        if event.phase() == Qt.ScrollPhase.NoScrollPhase or event.modifiers() or move.isNull():
            return False
        if self._travelled.manhattanLength() < _DECISIVE_PX:
            self._travelled += move
        if abs(self._travelled.x()) > abs(self._travelled.y()):
            canvas.move_view(1, -move.x() / canvas.model.plot.width())
        else:
            canvas.scroll_to(canvas.model.scroll_px - move.y())
        return True
