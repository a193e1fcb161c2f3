"""The memory curves, with the peak and the chosen instant."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent

from npuscope.analysis.memory import DeviceMemory, Instant, size_ticks
from npuscope.model.arrays import Floats
from npuscope.model.units import short_size, short_time
from npuscope.ui.jobs import Job
from npuscope.ui.theme import Theme
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.chart import Chart, LegendEntry

_PEAK_REACH_PX = 5


class MemoryChart(Chart):
    """Its x is the share of the span, and its y is in bytes."""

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
        self.setAccessibleName(tr("Memory curves"))

    def show_memory(
        self, memory: DeviceMemory | None, peak: Instant | None, origin_ns: int
    ) -> None:
        self._job.cancel()
        self._memory, self._peak, self._origin_ns = memory, peak, origin_ns
        self._outlines, self._instant_ns = [], None
        self.redraw()

    def show_span(self, start_ns: int, end_ns: int) -> None:
        self._asked_ns = span_ns = start_ns, max(end_ns, start_ns + 1)
        if (memory := self._memory) is None:
            return
        curves, bins = (memory.allocated, memory.reserved), max(self._area().width(), 1)

        def show(outlines: list[Floats | None]) -> None:
            self._outlines, self.span_ns = outlines, span_ns
            self.redraw()

        self._job.start(
            lambda _: [one.outline(*span_ns, bins) if one else None for one in curves],
            show,
            self.failed.emit,
        )

    def mark(self, time_ns: int) -> None:
        self._instant_ns = time_ns
        self.redraw()

    def x_of(self, time_ns: int) -> float:
        return self.to_pixels(self._share_of(time_ns), 0).x()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_span(*self._asked_ns)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self._outlines and self._peak and event.buttons() & Qt.MouseButton.LeftButton):
            return
        plot, (start_ns, end_ns), peak_ns = self._area(), self.span_ns, self._peak.time_ns
        if abs(event.position().x() - self.x_of(peak_ns)) <= _PEAK_REACH_PX:
            self.picked.emit(peak_ns, peak_ns)
            return
        at = min(max(int(event.position().x()) - plot.left(), 0), plot.width() - 1)
        self.picked.emit(
            *(start_ns + (end_ns - start_ns) * n // plot.width() for n in (at, at + 1))
        )

    def draw(self, theme: Theme) -> None:
        if not self._outlines or (peak := self._peak) is None:
            return
        area = QRectF(self._area())
        top_bytes = max(np.nan_to_num(one).max() for one in self._outlines if one is not None)
        ticks = size_ticks(top_bytes, 2 if area.height() < 110 else 4)
        self.set_plot(area, (0, 1), (0, ticks[-1]))
        self.add_axis("left", [(tick, short_size(tick)) for tick in ticks])
        allocated, reserved = self._outlines
        legend = []
        if allocated is not None:
            legend.append(LegendEntry(tr("Allocated"), theme.accent, "—"))
            self.add(_curve(allocated, pen=theme.accent, brush=theme.counter, fillLevel=0))
        if reserved is not None:
            legend.append(LegendEntry(tr("Reserved"), theme.faint_text, "- -"))
            self.add(_curve(reserved, pen=pg.mkPen(theme.faint_text, style=Qt.PenStyle.DashLine)))
        if self._instant_ns is not None and 0 <= (x := self._share_of(self._instant_ns)) <= 1:
            self.add(pg.InfiniteLine(x, pen=theme.text))
        if 0 <= (x := self._share_of(peak.time_ns)) <= 1:
            y = peak.allocated_bytes or peak.reserved_bytes or 0
            self.add(pg.ScatterPlotItem([x], [y], size=9, pen=theme.background, brush=theme.hit))
        self.add_legend(legend)
        self.add_ends(*(short_time(time_ns - self._origin_ns) for time_ns in self.span_ns))

    def _share_of(self, time_ns: int) -> float:
        start_ns, end_ns = self.span_ns
        return (time_ns - start_ns) / (end_ns - start_ns)

    def _area(self) -> QRect:
        left_px, line_px = self.label_px(["1000 MiB"]), self.line_px
        return self.rect().adjusted(left_px, line_px * 3 // 2 + 6, -8, -line_px - 4)


def _curve(outline: Floats, **look: object) -> pg.PlotCurveItem:
    """A step for each bin that is known."""
    known = np.flatnonzero(~np.isnan(outline))
    edges = np.column_stack((known, known + 1)).ravel()
    return pg.PlotCurveItem(edges / len(outline), outline[known].repeat(2), **look)
