"""Selects a range of time and tracks by dragging, and shows it."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter

from npuscope.model.units import short_duration
from npuscope.ui.state import TimeRange
from npuscope.ui.theme import translucent
from npuscope.ui.timeline.canvas import GRIP_PX, Drag
from npuscope.ui.timeline.canvas_model import CanvasLayer
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr


class RangeLayer(CanvasLayer):
    shown: TimeRange | None = None

    def draw(self, painter: QPainter, area: QRect) -> None:
        model, chosen = self.model, self.shown
        if chosen is None:
            return
        left_px, right_px = round(model.x_of(chosen.start_ns)), round(model.x_of(chosen.end_ns))
        if right_px < area.left() or left_px > area.right():
            return
        wash, width_px = translucent(model.theme.accent, 0.2), max(right_px - left_px, 1)
        if chosen.track_ids is None:
            painter.fillRect(left_px, area.top(), width_px, area.height(), wash)
        else:
            for pane, lanes in model.panes():
                for lane, _ in lanes:
                    if not chosen.track_ids.isdisjoint(track.id for track in lane.covered_tracks):
                        box = QRect(left_px, model.y_of(lane.top_px), width_px, lane.height_px)
                        painter.fillRect(box & pane, wash)
        for x_px in (left_px, right_px):
            painter.fillRect(x_px, area.top(), 1, area.height(), model.theme.accent)
        text = short_duration(chosen.end_ns - chosen.start_ns)
        tag = QRect(0, 0, model.labels.width_px(text) + 10, model.tree.row_px)
        middle_px = (max(left_px, area.left()) + min(right_px, area.right())) // 2
        tag.moveTo(middle_px - tag.width() // 2, area.bottom() - tag.height())
        painter.fillRect(tag, model.theme.accent)
        painter.setPen(model.theme.background)
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)


class RangeSelection(Feature):
    """The shared range changes when a drag ends, so that panels do not work on every move."""

    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._layer = self._view.add_layer(RangeLayer)
        self._is_dragging = self._is_new = False
        self._view.plain_drag = self._begin
        self._view.is_on_edge = lambda point: self._far_edge_ns(point) is not None
        self._view.drag_ended.connect(self._finish)
        panel.add_action(tr("Range from Selection"), self._take_slice, "M")
        self._state.range_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._is_dragging = False
        self._show(self._state.range)

    def _show(self, chosen: TimeRange | None) -> None:
        self._layer.shown = chosen
        self._layer.setVisible(chosen is not None)
        self._layer.update()

    def _far_edge_ns(self, point: QPoint) -> int | None:
        """While the point is on one edge of the range, the other."""
        chosen, model = self._state.range, self._model
        if chosen is None or not model.plot.contains(point):
            return None
        distance_px, far_ns = min(
            (abs(model.x_of(chosen.start_ns) - point.x()), chosen.end_ns),
            (abs(model.x_of(chosen.end_ns) - point.x()), chosen.start_ns),
        )
        return far_ns if distance_px <= GRIP_PX else None

    def _begin(self, pressed: QPoint) -> Drag:
        model, far_ns = self._model, self._far_edge_ns(pressed)
        before = None if far_ns is None else self._state.range
        fixed_ns = model.time_at(pressed.x()) if far_ns is None else far_ns
        self._is_dragging, self._is_new = True, before is None

        def drag(moved: QPoint) -> None:
            if not self._is_dragging:
                return
            point = pressed + moved
            start_ns, end_ns = sorted((fixed_ns, model.time_in_view(point.x())))
            track_ids = before.track_ids if before else self._crossed(pressed.y(), point.y())
            self._show(TimeRange(start_ns, end_ns, track_ids))

        return drag

    def _crossed(self, from_px: int, to_px: int) -> frozenset[int] | None:
        """None, for all tracks, when the drag crosses no track."""
        plot = self._model.plot
        top_px, bottom_px = sorted((from_px, to_px))
        top_px, bottom_px = max(top_px, plot.top()), min(bottom_px, plot.bottom())
        heights = (*range(top_px, bottom_px, GRIP_PX), bottom_px)
        lanes = {self._model.lane_at(y_px)[0] for y_px in heights}
        return frozenset(one.id for lane in lanes if lane for one in lane.covered_tracks) or None

    def _finish(self) -> None:
        if not self._is_dragging:
            return
        chosen = self._layer.shown
        if chosen is not None and chosen.end_ns > chosen.start_ns:
            self._state.set_range(chosen)
            if self._is_new:
                self._state.clear_selection(self._panel)
                self._state.panel_requested.emit("range")
        self._follow()

    def _take_slice(self) -> None:
        if (one := self._state.selection.slice) is None:
            self._state.message.emit(tr("Select a slice first: the range takes its time."))
        else:
            self._state.set_range(TimeRange(one.start_ns, one.end_ns))
            self._state.panel_requested.emit("range")
