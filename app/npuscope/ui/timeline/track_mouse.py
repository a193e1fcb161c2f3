"""The mouse on the track headers: the pin button, dragging a header, and a counter's edge."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from npuscope.ui.timeline.canvas import GRIP_PX, Drag
from npuscope.ui.timeline.tracks import Tracks
from npuscope.ui.timeline.tree import PAD_PX, TimelineLane
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr

_WHEEL_ROWS = 2 / 120


class TrackMouse(Feature):
    def __init__(self, panel: TimelineWidget, tracks: Tracks) -> None:
        super().__init__(panel)
        self._tracks, self._headers = tracks, self._view.headers
        self._on_release: Callable[[], None] | None = None
        self._view.tools.insert(0, self._press)
        self._view.drag_ended.connect(self._release)
        panel.canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseMove and isinstance(event, QMouseEvent):
            return not event.buttons() and self._hover(event.position().toPoint())
        if kind == QEvent.Type.Wheel and isinstance(event, QWheelEvent):
            return self._scroll_pinned(event)
        if kind == QEvent.Type.Leave:
            self._set_hovered(None)
        return False

    def _hover(self, point: QPoint) -> bool:
        """Whether the pointer is on something of ours."""
        lane, viewport = self._header_at(point), self._view.viewport()
        self._set_hovered(lane)
        if lane is not None and self._is_on_pin(lane, point):
            viewport.setCursor(Qt.CursorShape.PointingHandCursor)
            tip = tr("Unpin (P)") if lane.is_pinned else tr("Pin to the top (P)")
            QToolTip.showText(
                viewport.mapToGlobal(point), tip, viewport, self._headers.pin_box(lane)
            )
            return True
        if self._counter_edge_at(point):
            viewport.setCursor(Qt.CursorShape.SplitVCursor)
            self._view.pointer.leave()
            return True
        return False

    def _set_hovered(self, lane: TimelineLane | None) -> None:
        if lane is not self._headers.hovered:
            self._headers.hovered = lane
            self._headers.update()

    def _scroll_pinned(self, event: QWheelEvent) -> bool:
        tree, turn = self._model.tree, event.angleDelta()
        is_over = self._model.pane(pinned=True).contains(event.position().toPoint())
        if not is_over or event.modifiers() or abs(turn.x()) > abs(turn.y()):
            return False
        if tree.pinned_share == (0, 1):
            return False
        tree.scroll_pinned(-(event.pixelDelta().y() or round(turn.y() * _WHEEL_ROWS * tree.row_px)))
        self._view.refresh()
        return True

    def _header_at(self, point: QPoint) -> TimelineLane | None:
        is_inside = point.x() < self._model.header_px - GRIP_PX  # the rest resizes the headers
        return self._model.lane_at(point.y())[0] if is_inside else None

    def _is_on_pin(self, lane: TimelineLane, point: QPoint) -> bool:
        return lane.track is not None and self._headers.pin_box(lane).contains(point)

    def _counter_edge_at(self, point: QPoint) -> TimelineLane | None:
        lane, _ = self._model.lane_at(point.y() - PAD_PX)
        if lane is None or not lane.is_counter:
            return None
        return lane if point.y() >= self._model.y_of(lane.bottom_px) - PAD_PX - 1 else None

    def _press(self, event: QMouseEvent) -> Drag | None:
        point, self._on_release = event.position().toPoint(), None
        if event.button() != Qt.MouseButton.LeftButton or event.modifiers():
            return None
        lane = self._header_at(point)
        if lane is not None and self._is_on_pin(lane, point):
            # The second press of a double click would pin whatever has moved under the pointer.
            if event.type() != QEvent.Type.MouseButtonDblClick:
                self._on_release = partial(self._tracks.toggle_pin, lane)
            return lambda _: None
        if counter := self._counter_edge_at(point):
            rows, row_px = counter.counter_rows, self._model.tree.row_px
            return lambda moved: self._tracks.resize(counter, rows + round(moved.y() / row_px))
        if lane is None:
            return None
        self._tracks.choose(lane)
        self._on_release = partial(self._tracks.fold, lane)
        return self._header_drag(lane, point)

    def _header_drag(self, lane: TimelineLane, pressed_at: QPoint) -> Drag:
        model, is_moving = self._model, False
        siblings = [one for one in model.tree.siblings(lane) if one.is_shown]

        def drag(moved: QPoint) -> None:
            nonlocal is_moving
            is_moving |= moved.manhattanLength() >= QApplication.startDragDistance()
            if not is_moving:
                return
            self._view.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            y_px, pane = pressed_at.y() + moved.y(), model.pane(lane.is_pinned)
            inside_px = min(max(y_px, pane.top()), pane.bottom())
            if not lane.is_pinned:
                self._view.scroll_to(model.scroll_px + y_px - inside_px)
            above = (one for one in reversed(siblings) if model.y_of(one.top_px) <= inside_px)
            onto = next(above, siblings[0])
            self._on_release = None if onto is lane else partial(self._tracks.move, lane, onto)
            self._headers.drop_px = self._end_px(onto) if onto.top_px > lane.top_px else onto.top_px
            self._headers.update()

        return drag

    def _end_px(self, lane: TimelineLane) -> int:
        """Of a lane with all that is shown under it."""
        shown = [one for one in lane.children if one.is_shown and not one.is_pinned]
        return self._end_px(max(shown, key=lambda one: one.top_px)) if shown else lane.bottom_px

    def _release(self) -> None:
        run, self._on_release = self._on_release, None
        if self._headers.drop_px is not None:
            self._headers.drop_px = None
            self._headers.update()
        if run is not None:
            run()
