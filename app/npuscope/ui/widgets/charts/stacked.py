"""Stacked bars of durations, with a legend, a reference line and strips for what cannot stack."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import QToolTip, QWidget

from npuscope.model.arrays import Array, Ints
from npuscope.model.units import short_duration
from npuscope.ui.colours import Theme, translucent
from npuscope.ui.widgets.labels import plain_tooltip

_Align = Qt.AlignmentFlag
_RIGHT = _Align.AlignRight | _Align.AlignVCenter
_WIDEST_BAR_PX = 110
_NARROWEST_BAR_PX = 2
_MARK_PX = 9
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


class StackedBars(QWidget):
    """Where bars outnumber pixels, the tallest stands for its neighbours, a flagged one first."""

    picked = Signal(int)  # the bar, by a click or the arrow keys
    opened = Signal(int, int)  # the bar and the series, by a double click

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(240, 90)
        self.clear()

    def clear(self) -> None:
        self.show_bars(Bars((), (), np.zeros(0, bool)))

    def show_bars(self, bars: Bars) -> None:
        self._bars, self._current = bars, -1
        self.in_view = range(len(bars.labels))
        self._totals_ns = np.zeros(len(bars.labels), np.int64)
        for one in bars.series:
            if not one.apart:
                self._totals_ns += one.values_ns
        self.update()

    def set_current(self, bar: int) -> None:
        self._current = bar
        if bar not in self.in_view:
            self._look_at(bar - len(self.in_view) // 2, len(self.in_view))
        self.update()

    def segments(self, bar: int) -> dict[int, QRectF]:
        """By series, where the bar is drawn."""
        plot, shown = self._plot(), self._shown()
        place = (bar - self.in_view.start) * len(shown) // len(self.in_view)
        return self._segments(bar, self._slot(plot, place, len(shown)), self._top_ns())

    def paintEvent(self, event: object) -> None:
        theme, bars = Theme.of(self.palette()), self._bars
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.background)
            if not self.in_view:
                return
            plot, shown, top_ns = self._plot(), self._shown(), self._top_ns()
            self._paint_legend(painter, theme)
            self._paint_axes(painter, theme, plot, shown)
            peaks_ns = self._peaks_ns()
            for place, bar in enumerate(shown):
                slot = self._slot(plot, place, len(shown))
                for at, box in self._segments(bar, slot, top_ns, peaks_ns).items():
                    painter.fillRect(box, QColor(bars.series[at].colour))
                if self._totals_ns[bar] > top_ns:  # a break: it is not to scale
                    cut = QRectF(slot.left(), slot.top() + 5, slot.width(), 2)
                    painter.fillRect(cut, theme.background)
                if bars.flagged[bar]:
                    height_px = min(self._totals_ns[bar] / top_ns, 1) * plot.height()
                    _triangle(painter, slot.center().x(), plot.bottom() - height_px - 2, theme.hit)
            if bars.reference_ns:
                y = plot.bottom() - min(bars.reference_ns / top_ns, 1) * plot.height()
                painter.setPen(QPen(theme.text, 1, Qt.PenStyle.DashLine))
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            if self._current in self.in_view and len(bars.labels) > 1:
                place = (self._current - self.in_view.start) * len(shown) // len(self.in_view)
                frame = self._slot(plot, place, len(shown)).adjusted(-2, -_MARK_PX, 1, 1)
                painter.setPen(QPen(theme.text, 1))
                painter.setBrush(translucent(theme.accent, 0.1))
                painter.drawRect(frame)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            text = self._tooltip(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), text and plain_tooltip(text), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        bar = self._bar_at(event.position())
        if bar is not None and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(bar)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if (bar := self._bar_at(point)) is not None:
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
        if not event.angleDelta().y():
            return
        plot, view = self._plot(), self.in_view
        share = min(max((event.position().x() - plot.left()) / plot.width(), 0), 1)
        count = max(round(len(view) * 0.7 ** (event.angleDelta().y() / 120)), _FEWEST_IN_VIEW)
        self._look_at(round(view.start + share * (len(view) - count)), count)

    def _look_at(self, first: int, count: int) -> None:
        count = min(count, len(self._bars.labels))
        first = min(max(first, 0), len(self._bars.labels) - count)
        self.in_view = range(first, first + count)
        self.update()

    def _peaks_ns(self) -> dict[int, int]:
        """Of the series that stand apart."""
        series = enumerate(self._bars.series)
        return {at: int(one.values_ns.max(initial=1)) for at, one in series if one.apart}

    def _strip_titles(self) -> list[str]:
        series, peaks_ns = self._bars.series, self._peaks_ns()
        return [f"{series[at].title} ≤ {short_duration(ns)}" for at, ns in peaks_ns.items()]

    def _plot(self) -> QRectF:
        metrics = self.fontMetrics()
        strips = self._strip_titles()
        left_px = max(map(metrics.horizontalAdvance, ["888.8 ms", *strips])) + 10
        top_px = self._legend_boxes()[-1][0].bottom() + _MARK_PX + 2
        bottom_px = self.height() - metrics.height() * (len(strips) + 1) - 3
        return QRectF(left_px, top_px, self.width() - left_px - 8, max(bottom_px - top_px, 10))

    def _top_ns(self) -> int:
        tallest_ns = int(self._totals_ns[self.in_view.start : self.in_view.stop].max(initial=1))
        return min(tallest_ns, self._bars.reference_ns * _TALLEST_REFERENCES or tallest_ns)

    def _shown(self) -> list[int]:
        view, places = self.in_view, max(int(self._plot().width()) // _NARROWEST_BAR_PX, 1)
        if len(view) <= places:
            return list(view)
        ranks = self._totals_ns + self._bars.flagged * (int(self._totals_ns.max()) + 1)
        edges = [view.start - (-len(view) * place // places) for place in range(places + 1)]
        return [edges[at] + int(ranks[edges[at] : edges[at + 1]].argmax()) for at in range(places)]

    def _slot(self, plot: QRectF, place: int, places: int) -> QRectF:
        pitch_px = plot.width() / places
        width_px = min(pitch_px * 0.8, _WIDEST_BAR_PX) if pitch_px > 4 else pitch_px
        left_px = plot.left() + pitch_px * (place + 0.5) - width_px / 2
        return QRectF(left_px, plot.top(), width_px, plot.height())

    def _segments(
        self, bar: int, slot: QRectF, top_ns: int, peaks_ns: dict[int, int] | None = None
    ) -> dict[int, QRectF]:
        peaks_ns = self._peaks_ns() if peaks_ns is None else peaks_ns
        scale = slot.height() / max(top_ns, int(self._totals_ns[bar]))
        line_px, boxes = self.fontMetrics().height(), {}
        top_px = floor_px = slot.bottom()
        for at, one in enumerate(self._bars.series):
            value_ns = int(one.values_ns[bar])
            if one.apart:
                floor_px += line_px
                height_px = (line_px - 4) * max(value_ns, 0) / peaks_ns[at]
                y = floor_px - height_px
            else:
                height_px = value_ns * scale
                y = top_px = top_px - height_px
            if value_ns > 0:
                boxes[at] = QRectF(slot.left(), y, slot.width(), height_px)
        return boxes

    def _bar_at(self, point: QPointF) -> int | None:
        plot, shown = self._plot(), self._shown()
        inside = plot.left() <= point.x() < plot.right() and point.y() >= plot.top() - _MARK_PX
        if not (shown and inside):
            return None
        place = int((point.x() - plot.left()) / plot.width() * len(shown))
        if len(shown) < len(self.in_view):  # a triangle is wider than its bar
            for near in (place, place - 1, place + 1, place - 2, place + 2):
                if 0 <= near < len(shown) and self._bars.flagged[shown[near]]:
                    return shown[near]
        return shown[place]

    def _tooltip(self, point: QPointF) -> str:
        bars = self._bars
        if (bar := self._bar_at(point)) is None:
            for box, _, at in self._legend_boxes():
                if box.contains(point) and 0 <= at < len(bars.series):
                    return bars.series[at].definition
            return ""
        lines = [f"{bars.labels[bar]}: {short_duration(int(self._totals_ns[bar]))}"]
        lines += [f"{one.title}: {short_duration(int(one.values_ns[bar]))}" for one in bars.series]
        return "\n".join([*lines, bars.hint]).strip()

    def _legend_boxes(self) -> list[tuple[QRectF, str, int]]:
        """With the series; -1 is the reference line and -2 the flag."""
        bars, metrics = self._bars, self.fontMetrics()
        entries = [(one.title, at) for at, one in enumerate(bars.series) if not one.apart]
        entries.append((bars.reference_title if bars.reference_ns else "", -1))
        entries += [(bars.flag_title, -2)] * bool(bars.flagged.any())
        x, y, boxes = 6, 2, []
        for title, at in entries:
            width_px = metrics.horizontalAdvance(title) + 22 if title else 0
            if x > 6 and width_px and x + width_px > self.width():
                x, y = 6, y + metrics.height()
            boxes.append((QRectF(x, y, width_px, metrics.height()), title, at))
            x += width_px
        return boxes

    def _paint_legend(self, painter: QPainter, theme: Theme) -> None:
        for box, title, at in self._legend_boxes():
            x, y = box.left(), box.center().y()
            if at >= 0:
                painter.fillRect(QRectF(x, y - 5, 10, 10), QColor(self._bars.series[at].colour))
            elif at == -2:
                _triangle(painter, x + 5, y + 3, theme.hit)
            elif title:
                painter.setPen(QPen(theme.text, 1, Qt.PenStyle.DashLine))
                painter.drawLine(QPointF(x, y), QPointF(x + 10, y))
            painter.setPen(theme.text)
            painter.drawText(box.adjusted(13, 0, 0, 0), _Align.AlignVCenter, title)

    def _paint_axes(self, painter: QPainter, theme: Theme, plot: QRectF, shown: list[int]) -> None:
        metrics = self.fontMetrics()
        line_px, y = metrics.height(), plot.bottom()
        painter.setPen(theme.faint_text)
        for share in (1, 0.5) if plot.height() > 3 * line_px else (1,):
            level = y - share * plot.height()
            painter.fillRect(QRectF(plot.left(), level, plot.width(), 1), theme.grid)
            box = QRectF(0, level - line_px / 2, plot.left() - 5, line_px)
            painter.drawText(box, _RIGHT, short_duration(self._top_ns() * share))
        for title in self._strip_titles():
            painter.drawText(QRectF(0, y + 2, plot.left() - 5, line_px), _RIGHT, title)
            y += line_px
            painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), theme.border)
        free_from_px = 0.0
        for place, bar in enumerate(shown):
            middle_px = self._slot(plot, place, len(shown)).center().x()
            if middle_px < free_from_px:
                continue
            text = metrics.elidedText(self._bars.labels[bar], Qt.TextElideMode.ElideRight, 120)
            width_px = metrics.horizontalAdvance(text) + 2
            box = QRectF(middle_px - width_px / 2, y + 2, width_px, line_px)
            if box.left() >= free_from_px and box.right() <= self.width():
                painter.drawText(box, _Align.AlignCenter, text)
                free_from_px = box.right() + 12


def _triangle(painter: QPainter, x: float, tip_y: float, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon([QPointF(x, tip_y), QPointF(x - 4, tip_y - 7), QPointF(x + 4, tip_y - 7)])
