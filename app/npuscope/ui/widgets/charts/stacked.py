"""Stacked bars of durations, with a legend, a reference line and strips for what cannot stack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QWheelEvent

from npuscope.model.arrays import Array, Floats, Ints
from npuscope.model.units import short_duration
from npuscope.ui.theme import Theme, translucent
from npuscope.ui.time_axis import round_step
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.chart import Chart, LegendEntry

_WIDEST_BAR_PX = 110
_NARROWEST_BAR_PX = 2
_MARK_PX = 10  # above the tallest bar, for its flag
_TALLEST_REFERENCES = 3  # or one huge bar would flatten the rest
_FEWEST_IN_VIEW = 8


@dataclass(frozen=True, slots=True)
class BarSeries:
    title: str
    colour: str
    values_ns: Ints  # one for each bar
    definition: str = ""
    apart: bool = False  # in a strip under the bars, on a scale of its own


@dataclass(frozen=True, slots=True)
class Bars:
    labels: Sequence[str]
    series: Sequence[BarSeries]
    flagged: Array  # of booleans: these bars get a triangle
    flag_title: str = ""
    reference_ns: int = 0
    reference_title: str = ""
    hint: str = ""  # ends a bar's tooltip
    absent: Sequence[int] = ()  # these bars have no values, and are drawn as outlines
    absent_title: str = ""
    sections: Mapping[int, str] = field(default_factory=dict)  # titles, by their first bar


class StackedBars(Chart):
    """Where bars outnumber pixels, the tallest stands for its neighbours, a flagged one first.

    Each bar that is drawn has a place, one unit of x. The y is in pixels above the bars' floor.
    """

    picked = Signal(int)  # the bar, by a click or the arrow keys
    opened = Signal(int, int)  # the bar and the series, by a double click

    def __init__(self) -> None:
        super().__init__()
        self.clear()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(240, 90)

    def clear(self) -> None:
        self.show_bars(Bars((), (), np.zeros(0, bool)))

    def show_bars(self, bars: Bars) -> None:
        self._bars, self._current = bars, -1
        self.in_view = range(len(bars.labels))
        self._totals_ns = np.zeros(len(bars.labels), np.int64)
        for one in bars.series:
            if not one.apart:
                self._totals_ns += one.values_ns
        self.redraw()

    def set_current(self, bar: int) -> None:
        self._current = bar
        if bar not in self.in_view:
            self._look_at(bar - len(self.in_view) // 2, len(self.in_view))
        else:
            self.redraw()

    def segments(self, bar: int) -> dict[int, QRectF]:
        """By series, where the bar is drawn."""
        place = self._place_of(bar)
        left = place + 0.5 - self._width / 2
        return {
            at: self.to_pixels(left, floors[place], self._width, heights[place])
            for at, (floors, heights) in enumerate(self._parts_px)
            if heights[place] > 0
        }

    def draw(self, theme: Theme) -> None:
        if not self.in_view:
            return
        bars, view = self._bars, self.in_view
        strips = [one for one in bars.series if one.apart]
        left_px = self.fontMetrics().horizontalAdvance("888.8 ms") + 10
        top_px = self.add_legend(self._entries(theme)) + _MARK_PX
        top_px += (self.line_px + 2) * bool(bars.sections)
        width_px, strips_px = self.width() - left_px - 8, len(strips) * self.line_px
        full_px = max(self.height() - top_px - strips_px - self.line_px - 3, 10)
        self._shown = shown = self._choose(max(width_px // _NARROWEST_BAR_PX, 1))
        area = QRectF(left_px, top_px - _MARK_PX, width_px, _MARK_PX + full_px + strips_px)
        self.set_plot(area, (0, len(shown)), (-strips_px, full_px + _MARK_PX))

        tallest_ns = int(self._totals_ns[view.start : view.stop].max(initial=1))
        top_ns = min(tallest_ns, bars.reference_ns * _TALLEST_REFERENCES or tallest_ns)
        levels_ns = round_levels(top_ns, 4 if full_px > 6 * self.line_px else 2)
        ticks = [(full_px * ns / top_ns, short_duration(ns)) for ns in levels_ns]
        self.add_axis("left", ticks)
        self.add_names("bottom", [bars.labels[bar] for bar in shown])
        for below in range(1, len(strips) + 1):
            self.add(pg.InfiniteLine(-below * self.line_px, angle=0, pen=theme.border))
        self._draw_bars(theme, top_ns, full_px)
        self._draw_sections(theme)

    def _draw_sections(self, theme: Theme) -> None:
        view, titles = self.in_view, self._bars.sections
        for first, stop in pairwise([*sorted(titles), view.stop]):
            start, end = max(first, view.start), min(stop, view.stop)
            if start >= end:
                continue
            left, right = self._place_of(start), self._place_of(end)
            box = self.to_pixels(left, 0, right - left)
            if left:
                self.add(pg.InfiniteLine(left, pen=theme.text))
            if box.width() >= self.label_px([titles[first]]):
                y_px = self.plot.top() - self.line_px / 2
                self.add_text(titles[first], theme.text, box.center().x(), y_px, at=0.5)

    def _draw_bars(self, theme: Theme, top_ns: int, full_px: float) -> None:
        bars, shown = self._bars, self._shown
        pitch_px = self.plot.width() / len(shown)
        self._width = width = min(0.8, _WIDEST_BAR_PX / pitch_px) if pitch_px > 4 else 1
        x, totals_ns = np.arange(len(shown)) + 0.5, self._totals_ns[shown]
        self._parts_px: list[tuple[Floats, Floats]] = []  # by series: floors and heights
        tops_px, strip_px = np.zeros(len(shown)), np.zeros(len(shown))
        for one in bars.series:
            values_ns = one.values_ns[shown].clip(0)
            if one.apart:
                floors_px = strip_px = strip_px - self.line_px
                heights_px = values_ns / _peak_ns(one) * (self.line_px - 4)
            else:
                floors_px, heights_px = tops_px, values_ns / totals_ns.clip(top_ns) * full_px
                tops_px = tops_px + heights_px
            self._parts_px.append((floors_px, heights_px))
            self.add_bars(QColor(one.colour), x=x, width=width, y0=floors_px, height=heights_px)
        if (absent := np.isin(shown, bars.absent)).any():
            outline = (
                pg.mkPen(theme.faint_text, style=Qt.PenStyle.DotLine) if pitch_px > 12 else None
            )
            geometry = {"x": x[absent], "width": width, "y0": 0, "height": full_px}
            self.add_bars(theme.grid, pg.mkPen(outline), **geometry)
            tops_px = np.where(absent, full_px, tops_px)
        too_tall = totals_ns > top_ns  # these get a break, as they are not to scale
        self.add_bars(theme.background, x=x[too_tall], width=width, y0=full_px - 7, height=2)
        flags = x[bars.flagged[shown]], tops_px[bars.flagged[shown]] + 6
        self.add(pg.ScatterPlotItem(*flags, symbol="t", size=8, pen=None, brush=theme.hit))
        if bars.reference_ns:
            level_px = min(bars.reference_ns / top_ns, 1) * full_px
            dashed = pg.mkPen(theme.text, style=Qt.PenStyle.DashLine)
            self.add(pg.InfiniteLine(level_px, angle=0, pen=dashed))
        if self._current in self.in_view and len(bars.labels) > 1:
            frame = {"x": [x[self._place_of(self._current)]], "width": width + 3 / pitch_px}
            tint = translucent(theme.accent, 0.1)
            self.add_bars(tint, pen=theme.text, y0=-1, y1=full_px + _MARK_PX, **frame)

    def tooltip_at(self, point: QPointF) -> str:
        if (bar := self._bar_at(point)) is None:
            return ""
        bars = self._bars
        if bar in bars.absent:
            return f"{bars.labels[bar]}: {bars.absent_title}"
        lines = [f"{bars.labels[bar]}: {short_duration(int(self._totals_ns[bar]))}"]
        lines += [f"{one.title}: {short_duration(int(one.values_ns[bar]))}" for one in bars.series]
        return "\n".join([*lines, bars.hint]).strip()

    def click_at(self, point: QPointF) -> None:
        if (bar := self._bar_at(point)) is not None:
            self.picked.emit(bar)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if event.button() == Qt.MouseButton.LeftButton and (bar := self._bar_at(point)) is not None:
            for at, box in self.segments(bar).items():
                if box.top() <= point.y() <= box.bottom():
                    self.opened.emit(bar, at)
                    return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if way is None:
            super().keyPressEvent(event)
        elif 0 <= self._current + way < len(self._bars.labels):
            self.picked.emit(self._current + way)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not (event.angleDelta().y() and self.in_view):
            return
        plot, view = self.plot, self.in_view
        share = min(max((event.position().x() - plot.left()) / plot.width(), 0), 1)
        count = max(round(len(view) * 0.7 ** (event.angleDelta().y() / 120)), _FEWEST_IN_VIEW)
        self._look_at(round(view.start + share * (len(view) - count)), count)

    def _look_at(self, first: int, count: int) -> None:
        count = min(count, len(self._bars.labels))
        first = min(max(first, 0), len(self._bars.labels) - count)
        self.in_view = range(first, first + count)
        self.redraw()

    def _entries(self, theme: Theme) -> list[LegendEntry]:
        bars = self._bars
        entries = [
            LegendEntry(_title(one), QColor(one.colour), "▂" if one.apart else "■", one.definition)
            for one in sorted(bars.series, key=lambda one: one.apart)
        ]
        if bars.reference_ns:
            entries.append(LegendEntry(bars.reference_title, theme.text, "- -"))
        if bars.absent:
            entries.append(LegendEntry(bars.absent_title, theme.faint_text, "□"))
        if bars.flagged.any():
            entries.append(LegendEntry(bars.flag_title, theme.hit, "▼"))
        return entries

    def _choose(self, places: int) -> list[int]:
        """The bar to draw in each place."""
        view = self.in_view
        if len(view) <= places:
            return list(view)
        ranks = self._totals_ns + self._bars.flagged * (int(self._totals_ns.max()) + 1)
        edges = [view.start - (-len(view) * place // places) for place in range(places + 1)]
        return [edges[at] + int(ranks[edges[at] : edges[at + 1]].argmax()) for at in range(places)]

    def _place_of(self, bar: int) -> int:
        return (bar - self.in_view.start) * len(self._shown) // len(self.in_view)

    def _bar_at(self, point: QPointF) -> int | None:
        if not self.in_view or point.y() < self.plot.top():
            return None
        shown, x = self._shown, self.to_data(point).x()
        if not 0 <= x < len(shown):
            return None
        place = int(x)
        if len(shown) < len(self.in_view):  # a triangle is wider than its bar
            for near in (place, place - 1, place + 1, place - 2, place + 2):
                if 0 <= near < len(shown) and self._bars.flagged[shown[near]]:
                    return shown[near]
        return shown[place]


def round_levels(top: int, most: int) -> range:
    """The multiples of a round number up to the top: at least one, and at most so many."""
    step = round_step(top // (most + 1) + 1)
    return range(step, top + 1, step)


def _title(series: BarSeries) -> str:
    if not series.apart:
        return series.title
    return tr("{0}, up to {1}").format(series.title, short_duration(_peak_ns(series)))


def _peak_ns(series: BarSeries) -> int:
    return int(series.values_ns.max(initial=1))
