"""Duration against call order, with a colour for each shape, stream or name."""

from collections.abc import Callable
from math import ceil, floor

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor

from npuscope.analysis.kernels.calls import MOST_SERIES, Calls
from npuscope.model.units import short_duration
from npuscope.ui.theme import SERIES, Theme, mix
from npuscope.ui.time_axis import round_step
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.chart import Chart, LegendEntry

_PAD_PX = 10
_REACH_PX = 12
_MOST_TICKS = 4  # above 0
_LEGEND_PX, _SYMBOL_PX = 190, 30


class CallChart(Chart):
    picked = Signal(int)  # a row of the kernel table

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(200, 70)
        self.setToolTip(tr("Duration against call order. Click a point to select its kernel."))
        self._marked: int | None = None
        self.show_calls(None, str)

    def show_calls(self, calls: Calls | None, title_of: Callable[[str], str]) -> None:
        """`title_of` words a series' label."""
        self._calls = calls
        self._titles = [title_of(label) for label in calls.labels] if calls else []
        if calls and (calls.series == MOST_SERIES).any():
            self._titles.append(tr("Others"))
        self.redraw()

    def mark(self, kernel_row: int | None) -> None:
        self._marked = kernel_row
        self.redraw()

    def draw(self, theme: Theme) -> None:
        if (calls := self._calls) is None:
            return
        colours = [*map(QColor, SERIES), mix(theme.background, theme.text, 0.3)]
        elided = self.fontMetrics().elidedText
        room_px = max(_LEGEND_PX, self.width() // len(self._titles) - _SYMBOL_PX)
        top_px = self.add_legend(
            LegendEntry(elided(title, Qt.TextElideMode.ElideRight, room_px), colour, "●", title)
            for title, colour in zip(self._titles, colours, strict=False)
        )
        ticks = _ticks(calls)
        left_px = self.label_px(text for _, text in ticks)
        area = QRectF(self.rect()).adjusted(left_px, top_px + _PAD_PX, -_PAD_PX, -self.line_px - 4)
        self.set_plot(area, (-0.5, len(calls.rows) - 0.5), (ticks[0][0], ticks[-1][0]))
        self.add_axis("left", ticks)
        if len(calls.rows) > 1:
            self.add_ends(*(tr("Call {0:,}").format(at) for at in (1, len(calls.rows))))
        size_px = 6 if len(calls.rows) < 200 else 4
        for series in reversed(range(len(self._titles))):
            at = calls.drawn[calls.series[calls.drawn] == series]
            brush = colours[series]
            self.add(pg.ScatterPlotItem(at, calls.height[at], size=size_px, pen=None, brush=brush))
        at = np.flatnonzero(calls.rows == self._marked) if self._marked is not None else []
        if len(at):
            pen = pg.mkPen(theme.text, width=1.5)
            self.add(pg.ScatterPlotItem(at, calls.height[at], size=12, pen=pen, brush=None))

    def tooltip_at(self, point: QPointF) -> str:
        if (calls := self._calls) is None or (at := self._call_at(calls, point)) is None:
            return ""
        duration = short_duration(int(calls.duration_ns[at]))
        return f"{tr('Call {0:,}').format(at + 1)}: {duration}\n{self._titles[calls.series[at]]}"

    def click_at(self, point: QPointF) -> None:
        if self._calls and (at := self._call_at(self._calls, point)) is not None:
            self.picked.emit(int(self._calls.rows[at]))

    def _call_at(self, calls: Calls, point: QPointF) -> int | None:
        here, unit = self.to_data(point), self.to_pixels(0, 0, 1, 1)
        away_px = np.hypot(
            (calls.drawn - here.x()) * unit.width(),
            (calls.height[calls.drawn] - here.y()) * unit.height(),
        )
        return int(calls.drawn[away_px.argmin()]) if away_px.min() <= _REACH_PX else None


def _ticks(calls: Calls) -> list[tuple[float, str]]:
    """Round durations that enclose all calls."""
    low, high = float(calls.height.min()), max(float(calls.height.max()), 1)
    if calls.is_log:
        return [(at, short_duration(10**at)) for at in range(floor(low), floor(high) + 2)]
    step = round_step(high / _MOST_TICKS)
    return [(at * step, short_duration(at * step)) for at in range(ceil(high / step) + 1)]
