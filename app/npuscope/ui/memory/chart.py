"""The memory curves, with the peak and the chosen instant."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QWidget

from npuscope.analysis.memory import DeviceMemory, Instant, size_ticks
from npuscope.model.arrays import Floats
from npuscope.model.units import short_size
from npuscope.ui.colours import Theme
from npuscope.ui.jobs import Job
from npuscope.ui.widgets.table import Form, shown

_Align = Qt.AlignmentFlag
_PEAK_REACH_PX = 5


class MemoryChart(QWidget):
    picked = Signal(object, object)  # the first and last ns under the pointer
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._job = Job(self)
        self._memory: DeviceMemory | None = None
        self._peak: Instant | None = None
        self._outlines: list[Floats | None] = []  # allocated, reserved
        self._asked_ns = self.span_ns = (0, 1)
        self._origin_ns = 0
        self._instant_ns: int | None = None
        self.setMinimumSize(220, 70)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName(self.tr("Memory curves"))

    def show_memory(
        self, memory: DeviceMemory | None, peak: Instant | None, origin_ns: int
    ) -> None:
        self._job.cancel()
        self._memory, self._peak, self._origin_ns = memory, peak, origin_ns
        self._outlines, self._instant_ns = [], None
        self.update()

    def show_span(self, start_ns: int, end_ns: int) -> None:
        self._asked_ns = span_ns = start_ns, max(end_ns, start_ns + 1)
        if (memory := self._memory) is None:
            return
        curves, bins = (memory.allocated, memory.reserved), max(self._plot().width(), 1)

        def show(outlines: list[Floats | None]) -> None:
            self._outlines, self.span_ns = outlines, span_ns
            self.update()

        self._job.start(
            lambda _: [one.outline(*span_ns, bins) if one else None for one in curves],
            show,
            self.failed.emit,
        )

    def mark(self, time_ns: int) -> None:
        self._instant_ns = time_ns
        self.update()

    def x_of(self, time_ns: int) -> float:
        plot, (start_ns, end_ns) = self._plot(), self.span_ns
        return plot.left() + (time_ns - start_ns) * plot.width() / (end_ns - start_ns)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_span(*self._asked_ns)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self._outlines and self._peak and event.buttons() & Qt.MouseButton.LeftButton):
            return
        plot, (start_ns, end_ns), peak_ns = self._plot(), self.span_ns, self._peak.time_ns
        if abs(event.position().x() - self.x_of(peak_ns)) <= _PEAK_REACH_PX:
            self.picked.emit(peak_ns, peak_ns)
            return
        at = min(max(int(event.position().x()) - plot.left(), 0), plot.width() - 1)
        self.picked.emit(
            *(start_ns + (end_ns - start_ns) * n // plot.width() for n in (at, at + 1))
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, plot = Theme.of(self.palette()), QRectF(self._plot())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.background)
            if not self._outlines or self._peak is None:
                return
            known = [np.nan_to_num(one).max() for one in self._outlines if one is not None]
            ticks = size_ticks(max(known), 2 if plot.height() < 110 else 4)
            scale = plot.height() / ticks[-1]
            self._paint_axes(painter, theme, plot, ticks)
            painter.setClipRect(plot.adjusted(-5, -5, 5, 1))
            allocated, reserved = (_line(one, plot, scale) for one in self._outlines)
            if allocated:
                floor = [
                    QPointF(point.x(), plot.bottom()) for point in (allocated[-1], allocated[0])
                ]
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.counter)
                painter.drawPolygon(QPolygonF([*allocated, *floor]))
            for points, pen in zip((allocated, reserved), _pens(theme), strict=True):
                painter.setPen(pen)
                painter.drawPolyline(QPolygonF(points))
            if self._instant_ns is not None and self._shows(self._instant_ns):
                painter.setPen(theme.text)
                x = self.x_of(self._instant_ns)
                painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))
            if self._shows((top := self._peak).time_ns):
                height_px = (top.allocated_bytes or top.reserved_bytes or 0) * scale
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(theme.background)
                painter.setBrush(theme.hit)
                painter.drawEllipse(
                    QPointF(self.x_of(top.time_ns), plot.bottom() - height_px), 4, 4
                )

    def _shows(self, time_ns: int) -> bool:
        return self.span_ns[0] <= time_ns <= self.span_ns[1]

    def _plot(self) -> QRect:
        metrics = self.fontMetrics()
        left_px, line_px = metrics.horizontalAdvance("1000 MiB") + 10, metrics.height()
        return self.rect().adjusted(left_px, line_px // 2 + 2, -8, -line_px - 4)

    def _paint_axes(self, painter: QPainter, theme: Theme, plot: QRectF, ticks: list[int]) -> None:
        metrics = self.fontMetrics()
        for tick in ticks:
            y = plot.bottom() - tick * plot.height() / ticks[-1]
            painter.setPen(theme.grid)
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            painter.setPen(theme.faint_text)
            box = QRectF(0, y - 20, plot.left() - 6, 40)
            painter.drawText(box, _Align.AlignRight | _Align.AlignVCenter, short_size(tick))
        under = QRectF(plot.left(), plot.bottom() + 2, plot.width(), metrics.height())
        ends = [shown(Form.TIME, time_ns, self._origin_ns) for time_ns in self.span_ns]
        painter.drawText(under, _Align.AlignLeft, ends[0])
        painter.drawText(under, _Align.AlignRight, ends[1])
        titles = self.tr("Allocated"), self.tr("Reserved")
        keys = [
            (title, pen, metrics.horizontalAdvance(title) + 34)
            for title, pen, outline in zip(titles, _pens(theme), self._outlines, strict=True)
            if outline is not None
        ]
        width_px = sum(key[2] for key in keys)
        if width_px + 2 * max(map(metrics.horizontalAdvance, ends)) < plot.width():
            x, y = under.center().x() - width_px / 2, under.center().y()
            for title, pen, key_px in keys:
                painter.setPen(pen)
                painter.drawLine(QLineF(x + 4, y, x + 20, y))
                painter.drawText(QPointF(x + 24, under.top() + metrics.ascent()), title)
                x += key_px


def _pens(theme: Theme) -> tuple[QPen, QPen]:
    return QPen(theme.accent, 1), QPen(theme.faint_text, 1, Qt.PenStyle.DashLine)


def _line(outline: Floats | None, plot: QRectF, scale: float) -> list[QPointF]:
    if outline is None:
        return []
    step_px = plot.width() / len(outline)
    return [
        QPointF(plot.left() + side * step_px, plot.bottom() - outline[at] * scale)
        for at in np.flatnonzero(~np.isnan(outline)).tolist()
        for side in (at, at + 1)
    ]
