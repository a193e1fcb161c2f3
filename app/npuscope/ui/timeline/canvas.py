"""The widget that shows the layers, and turns mouse and keys into moves of the view."""

from collections.abc import Callable
from typing import TypeVar

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from npuscope.model.right_of_way import right_of_way
from npuscope.ui.time_axis import MIN_SPAN_NS, Span
from npuscope.ui.timeline.canvas_model import OVERVIEW_PX, CanvasLayer, CanvasModel
from npuscope.ui.timeline.headers import HeaderLayer
from npuscope.ui.timeline.held_keys import HeldKeys
from npuscope.ui.timeline.margins import OverviewLayer, RulerLayer, WindowLayer, overview_window
from npuscope.ui.timeline.plot import HighlightLayer, PlotLayer
from npuscope.ui.timeline.pointer import Pointer
from npuscope.ui.timeline.row_cache import RowCache
from npuscope.ui.timeline.tree import TimelineLane

Layer = TypeVar("Layer", bound=CanvasLayer)
Drag = Callable[[QPoint], None]
"""Told how far the pointer is from where it was pressed."""
Tool = Callable[[QMouseEvent], Drag | None]
"""Is offered each press of a button, and takes it by returning a drag."""

_NOTCH = 120  # of a mouse wheel, in Qt's eighths of a degree
_NOTCH_ZOOM = 1.4
_NOTCH_ROWS = 4
GRIP_PX = 4
"""How near an edge the pointer must be to take hold of it."""
_PANNING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_Button = Qt.MouseButton
_Cursor = Qt.CursorShape


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    drag_ended = Signal()
    hovered = Signal(QPoint)
    ruler_clicked = Signal(QPoint)  # or a band under it
    changed = Signal()  # the view, the scroll position or the layout

    def __init__(self, parent: QWidget) -> None:
        self._is_built = False  # Qt sends events while the base class is still being set up
        super().__init__(parent, background=None)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # or each frame begins with a full copy
        self.model = model = CanvasModel(RowCache(self), self.palette(), self.font())
        self._layers: list[CanvasLayer] = []
        self.plot = self.add_layer(PlotLayer)
        self.add_layer(HighlightLayer)
        self.headers = self.add_layer(HeaderLayer)
        for kind in (RulerLayer, OverviewLayer, WindowLayer):
            self.add_layer(kind)
        self.pointer = Pointer(model, self.viewport())
        model.cache.rows_arrived.connect(self._take_rows)
        model.cache.overview_arrived.connect(self._take_overview)
        self.tools: list[Tool] = []
        self.plain_drag: Callable[[QPoint], Drag] | None = None
        """Is given a press in the plot that no tool took, once that can no longer be a click."""
        self.is_on_edge: Callable[[QPoint], bool] = lambda _: False
        """Whether a plain drag from here would move an edge."""
        self._keys = HeldKeys(self, self.move_view)
        self.pointer_at: QPoint | None = None
        self._pressed_at: QPoint | None = None
        self._drag: Drag | None = None
        self.setAcceptDrops(False)  # a dropped capture is for the window
        self.viewport().setAcceptDrops(False)
        self._is_built = True

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    def add_layer(self, kind: type[Layer]) -> Layer:
        """Over those before it."""
        layer = kind(self.model)
        self._layers.append(layer)
        self.addItem(layer)
        return layer

    def refresh(self) -> None:
        """Call after any change to the model."""
        model = self.model
        model.resize(self.size(), self.devicePixelRatioF())
        # The layers cover every pixel, so clearing the canvas first would only cost time.
        # At a scale such as 1.5 they can miss a row at the edge.
        is_covered = model.capture is not None and float(model.pixel_ratio).is_integer()
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, is_covered)
        self.viewport().setAutoFillBackground(not is_covered)
        for layer in self._layers:
            layer.refresh()
        self._follow_view()

    def fit_tracks(self) -> None:
        """The panels settle on their sizes only after a capture opens, so each resize fits anew."""
        model = self.model
        if model.scroll_px == 0 and model.selected is None:
            model.tree.fit(self.height() - model.top_px)
        self.refresh()

    def show_span(self, span: Span) -> None:
        self.model.axis.show(span)
        self._follow_view()

    def move_view(self, zoom: float, pan_share: float, at: QPoint | None = None) -> None:
        """Zooms at the pointer while that is over the plot, and otherwise at the middle."""
        model, at = self.model, at or self.pointer_at
        is_over = at is not None and model.header_px <= at.x() < self.width()
        model.axis.zoom(zoom, model.share_at(at.x()) if at is not None and is_over else 0.5)
        model.axis.pan(pan_share)
        self._follow_view()

    def scroll_to(self, scroll_px: int) -> None:
        if scroll_px != self.model.scroll_px:
            self.model.scroll_px = scroll_px
            self.refresh()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ShortcutOverride:
            if isinstance(event, QKeyEvent) and HeldKeys.takes(event):
                event.accept()  # so that it arrives as a press and a release, not as an action
                return True
        elif self._is_built and kind in (
            QEvent.Type.PaletteChange,
            QEvent.Type.FontChange,
            QEvent.Type.DevicePixelRatioChange,
        ):
            self.model.restyle(self.palette(), self.font())
            self.refresh()
        return bool(super().event(event))

    def viewportEvent(self, event: QEvent) -> bool:
        # The scene would answer this by hiding our tooltip, as its items have none.
        return event.type() == QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def paintEvent(self, event: QPaintEvent) -> None:
        with right_of_way():
            super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._is_built:
            self.fit_tracks()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        model = self.model
        scrolls: dict[int, int] = {
            Qt.Key.Key_Up: -model.tree.row_px,
            Qt.Key.Key_Down: model.tree.row_px,
            Qt.Key.Key_PageUp: -model.pane(pinned=False).height(),
            Qt.Key.Key_PageDown: model.pane(pinned=False).height(),
            Qt.Key.Key_Home: -model.tree.height_px,
            Qt.Key.Key_End: model.tree.height_px,
        }
        if HeldKeys.takes(event):
            self._keys.press(event)
        elif event.key() in scrolls:
            self.scroll_to(model.scroll_px + scrolls[event.key()])
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._keys.release(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._keys.release_all()
        super().focusOutEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer_at = None
        self.pointer.leave()

    def wheelEvent(self, event: QWheelEvent) -> None:
        model, turn = self.model, event.angleDelta()
        self.pointer_at = event.position().toPoint()
        move = event.pixelDelta()
        if move.isNull():
            move = turn * (_NOTCH_ROWS * model.tree.row_px / _NOTCH)
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.move_view(_NOTCH_ZOOM ** (turn.y() / _NOTCH), 0)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier or abs(move.x()) > abs(move.y()):
            self.move_view(1, -(move.x() or move.y()) / model.plot.width())
        else:
            self.scroll_to(model.scroll_px - move.y())
        event.accept()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, button = event.position().toPoint(), event.button()
        if self.model.capture is None or button not in (_Button.LeftButton, _Button.MiddleButton):
            event.ignore()
            return
        self.setFocus(Qt.FocusReason.MouseFocusReason)
        self._pressed_at, self._drag = point, None
        if drag := next(filter(None, (tool(event) for tool in self.tools)), None):
            self._drag = drag
        elif button == _Button.MiddleButton or event.modifiers() & _PANNING:
            self._drag = self._pan_drag()
        elif self._is_on_divider(point):
            self._drag = self._divider_drag()
        elif point.x() >= self.model.header_px and point.y() < self.model.top_px:
            self._drag = self._overview_drag(point) if point.y() < OVERVIEW_PX else self._pan_drag()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer_at = point = event.position().toPoint()
        if self._drag is None and self.plain_drag and (pressed_at := self._pressed_at) is not None:
            is_far = (point - pressed_at).manhattanLength() >= QApplication.startDragDistance()
            if is_far and event.buttons() and self.model.plot.contains(pressed_at):
                self.pointer.leave()
                self._drag = self.plain_drag(pressed_at)
        if self._drag is not None and self._pressed_at is not None:
            self._drag(point - self._pressed_at)
        else:
            self.viewport().setCursor(self._cursor_at(point))
            self.pointer.hover(point)
            self.hovered.emit(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point, pressed_at, drag = event.position().toPoint(), self._pressed_at, self._drag
        self._pressed_at = self._drag = None
        self.viewport().setCursor(self._cursor_at(point))
        if drag is not None:
            self.drag_ended.emit()
        if pressed_at is None:
            return
        if (point - pressed_at).manhattanLength() >= QApplication.startDragDistance():
            return
        if point.y() < self.model.top_px and event.button() == _Button.LeftButton:
            self.ruler_clicked.emit(point)
        if drag is not None or point.y() < self.model.top_px:
            return
        if lane := self._folding_lane_at(pressed_at):
            self.model.toggle(lane)
            self.refresh()
        elif pressed_at.x() >= self.model.header_px:
            self.pointer.pick(pressed_at)

    def _follow_view(self) -> None:
        self.pointer.leave()
        self.model.request_rows()
        for layer in self._layers:
            if layer.follows_view:
                # Not through the scene, which would pass it on only one round of events later.
                self.viewport().update(layer.area())
        self.changed.emit()

    def _take_rows(self) -> None:
        self.viewport().update(self.model.plot)

    def _take_overview(self) -> None:
        if overview := self.model.cache.overview:
            self.model.axis.whole = overview.whole
        self.refresh()

    def _is_on_divider(self, point: QPoint) -> bool:
        return point.y() >= OVERVIEW_PX and -GRIP_PX <= point.x() - self.model.header_px < 1

    def _folding_lane_at(self, point: QPoint) -> TimelineLane | None:
        lane, depth = self.model.lane_at(point.y())
        if lane is None or not lane.can_fold:
            return None
        in_header = point.x() < self.model.header_px
        return lane if in_header or (not lane.is_open and depth is None) else None

    def _overview_grip(self, point: QPoint) -> int:
        """-1 or 1 on the left or right edge of the overview's window, and otherwise 0."""
        window = overview_window(self.model)
        if window.width() < 4 * GRIP_PX:
            return 0
        on_left, on_right = (abs(point.x() - x) <= GRIP_PX for x in (window.left(), window.right()))
        return on_right - on_left

    def _cursor_at(self, point: QPoint) -> Qt.CursorShape:
        if self._is_on_divider(point):
            return _Cursor.SplitHCursor
        if point.x() >= self.model.header_px and point.y() < self.model.top_px:
            is_grip = point.y() < OVERVIEW_PX and self._overview_grip(point)
            return _Cursor.SizeHorCursor if is_grip else _Cursor.OpenHandCursor
        if self.is_on_edge(point):
            return _Cursor.SizeHorCursor
        return _Cursor.PointingHandCursor if self._folding_lane_at(point) else _Cursor.ArrowCursor

    def _pan_drag(self) -> Drag:
        model, done = self.model, QPoint()
        self.viewport().setCursor(_Cursor.ClosedHandCursor)

        def drag(moved: QPoint) -> None:
            nonlocal done
            step, done = moved - done, moved
            self.scroll_to(model.scroll_px - step.y())
            self.move_view(1, -step.x() / model.plot.width())

        return drag

    def _divider_drag(self) -> Drag:
        before_px = self.model.header_px

        def drag(moved: QPoint) -> None:
            self.model.wanted_header_px = before_px + moved.x()
            self.refresh()

        return drag

    def _overview_drag(self, point: QPoint) -> Drag:
        """Moves the window or one of its edges. A press beside the window brings it there."""
        model, grip = self.model, self._overview_grip(point)
        window, pressed_ns = overview_window(model), model.focus.time_at(model.share_at(point.x()))
        if not grip and not window.left() <= point.x() <= window.right():
            model.axis.pan(model.axis.view.share_of(pressed_ns) - 0.5)
            self.refresh()
        start_ns, end_ns = model.axis.view.start_ns, model.axis.view.end_ns

        def drag(moved: QPoint) -> None:
            shift_ns = moved.x() * model.focus.length_ns // model.plot.width()
            if grip < 0:
                self.show_span(Span(min(pressed_ns + shift_ns, end_ns - MIN_SPAN_NS), end_ns))
            elif grip > 0:
                self.show_span(Span(start_ns, max(pressed_ns + shift_ns, start_ns + MIN_SPAN_NS)))
            else:
                self.show_span(Span(start_ns + shift_ns, end_ns + shift_ns))

        return drag
