"""Dragging out an interval: to measure it, or to zoom to it."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from npuscope.model.units import exact_duration
from npuscope.ui.theme import translucent
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline.canvas import Drag
from npuscope.ui.timeline.canvas_model import OVERVIEW_PX, CanvasLayer, CanvasModel
from npuscope.ui.timeline.margins import vertical_line
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr

_SNAP_PX = 8
_LEAST_ZOOM_PX = 4  # a shorter drag was meant as a click


def snapped_ns(model: CanvasModel, point: QPoint) -> int:
    """The time at a point, or that of a slice's edge close by in the same row."""
    time_ns = model.time_in_view(point.x())
    near = model.items_around(point.y(), time_ns)
    edges = [one.start_ns for one in near] + [one.end_ns for one in near]
    edge_ns = min(edges, key=lambda edge_ns: abs(edge_ns - time_ns), default=time_ns)
    is_close = abs(edge_ns - time_ns) * model.plot.width() <= _SNAP_PX * model.axis.view.length_ns
    return edge_ns if is_close else time_ns


def _begins_interval(model: CanvasModel, event: QMouseEvent) -> bool:
    at = event.position()
    is_over = at.x() >= model.header_px and at.y() >= OVERVIEW_PX
    return is_over and event.button() == Qt.MouseButton.LeftButton


class IntervalLayer(CanvasLayer):
    """Two lines, and the exact time between them."""

    def __init__(self, model: CanvasModel) -> None:
        super().__init__(model)
        self.span: Span | None = None
        self._y_px = 0
        self.hide()

    def show_interval(self, one_ns: int, other_ns: int, y_px: int) -> None:
        self.span, self._y_px = Span(min(one_ns, other_ns), max(one_ns, other_ns)), y_px
        self.show()
        self.update()

    def clear(self) -> None:
        self.span = None
        self.hide()

    def draw(self, painter: QPainter, area: QRect) -> None:
        model, theme, labels = self.model, self.model.theme, self.model.labels
        if self.span is None:
            return
        left_px, right_px = model.x_of(self.span.start_ns), model.x_of(self.span.end_ns)
        if right_px < area.x() or left_px > area.right() + 1:
            return
        between = QRectF(left_px, area.y(), right_px - left_px, area.height())
        painter.fillRect(between, translucent(theme.text, 0.08))
        for x_px in (left_px, right_px):
            painter.fillRect(vertical_line(model, x_px, area.y(), area.height()), theme.text)
        text, row_px = exact_duration(self.span.length_ns), model.tree.row_px
        y_px = min(max(self._y_px, area.y() + row_px + 4), area.bottom())
        painter.fillRect(QRectF(left_px, y_px, between.width(), 1), theme.text)
        width_px = labels.width_px(text) + 12
        x_px = int(between.intersected(QRectF(area)).center().x() or left_px) - width_px // 2
        x_px = max(min(x_px, area.right() - width_px), area.x())
        painter.fillRect(x_px, y_px - row_px - 3, width_px, row_px, theme.text)
        painter.setPen(theme.background)
        painter.drawStaticText(x_px + 6, y_px - row_px - 2, labels.fitted(text, width_px))


class ZoomDrag(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._layer = self._view.add_layer(IntervalLayer)
        self._view.tools.insert(0, self._press)
        self._view.drag_ended.connect(self._zoom)

    def _press(self, event: QMouseEvent) -> Drag | None:
        model, at = self._model, event.position().toPoint()
        if event.modifiers() != Qt.KeyboardModifier.AltModifier:
            return None
        from_ns = model.time_in_view(at.x())

        def drag(moved: QPoint) -> None:
            if abs(moved.x()) < _LEAST_ZOOM_PX:
                self._layer.clear()
            else:
                to = at + moved
                self._layer.show_interval(from_ns, model.time_in_view(to.x()), to.y())

        return drag if _begins_interval(model, event) else None

    def _zoom(self) -> None:
        if (span := self._layer.span) is not None:
            self._layer.clear()
            self._view.show_span(span)


class MeasureTool(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._layer = self._view.add_layer(IntervalLayer)
        self._action = panel.add_action(tr("Measure"), self._switch, "T")
        self._action.setCheckable(True)
        self._view.tools.insert(0, self._press)
        self._view.hovered.connect(self._show_cursor)
        panel.menu_opening.connect(lambda menu, _: menu.addAction(self._action))
        self._state.capture_changed.connect(self._switch_off)
        self._state.selection_changed.connect(self._follow_escape)

    def _switch(self) -> None:
        self._layer.clear()
        if self._action.isChecked():
            self._panel.canvas.setCursor(Qt.CursorShape.CrossCursor)
            self._state.message.emit(tr("Drag to measure. T or Esc puts the tool away."))
        else:
            self._panel.canvas.unsetCursor()

    def _switch_off(self) -> None:
        if self._action.isChecked():
            self._action.setChecked(False)
            self._switch()

    def _follow_escape(self) -> None:
        if self._state.selection.origin is self._panel and self._state.selection.slice is None:
            self._switch_off()

    def _show_cursor(self, point: QPoint) -> None:
        if self._action.isChecked() and self._model.plot.contains(point):
            self._panel.canvas.setCursor(Qt.CursorShape.CrossCursor)

    def _press(self, event: QMouseEvent) -> Drag | None:
        model, at = self._model, event.position().toPoint()
        is_plain = not event.modifiers() and at.y() >= model.top_px
        if not (self._action.isChecked() and is_plain and _begins_interval(model, event)):
            return None
        self._layer.clear()
        from_ns = snapped_ns(model, at)

        def drag(moved: QPoint) -> None:
            to_ns = snapped_ns(model, at + moved)
            self._layer.show_interval(from_ns, to_ns, at.y() + moved.y())
            length_ns = abs(to_ns - from_ns)
            self._state.message.emit(tr("Measured: {0} ns").format(f"{length_ns:,}"))

        return drag
