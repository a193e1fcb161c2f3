"""Each operator's TFLOP/s against its FLOPs per byte, under the chip's limits."""

from math import hypot

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor

from npuscope.analysis.efficiency.roofline import HOW_TO_READ, X_TITLE, Point, Roofline, ticks_of
from npuscope.model.translation import in_language
from npuscope.ui.theme import SERIES, Theme
from npuscope.ui.translation import tr, window_language
from npuscope.ui.widgets.charts.chart import Chart, LegendEntry

_PAD_PX = 10
_REACH_PX = 4
_FILL_ALPHA = 170
_NAMED = 3


class RooflineChart(Chart):
    picked = Signal(int)  # a place among the operators

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(240, 150)
        self.setToolTip(tr("Click a point to select its longest kernel."))
        self.roofline: Roofline | None = None
        self.marked: int | None = None

    def show_roofline(self, roofline: Roofline | None) -> None:
        self.roofline, self.marked = roofline, None
        self.redraw()

    def mark(self, place: int | None) -> None:
        self.marked = place
        self.redraw()

    def draw(self, theme: Theme) -> None:
        if (shown := self.roofline) is None:
            return
        entries = [
            LegendEntry(tr(name), QColor(SERIES[at]), "●") for at, name in shown.series.items()
        ]
        top_px = self.add_legend([*entries, LegendEntry(tr(HOW_TO_READ), theme.faint_text, "")])
        ticks = ticks_of(shown.y)
        left_px = self.label_px(["TFLOP/s", *(text for _, text in ticks)])
        top_px, bottom_px = top_px + self.line_px + _PAD_PX, 2 * self.line_px + 7
        area = QRectF(self.rect()).adjusted(left_px, top_px, -_PAD_PX, -bottom_px)
        self.set_plot(area, shown.x, shown.y)
        self.add_axis("left", ticks)
        self.add_axis("bottom", ticks_of(shown.x))
        self.add_text("TFLOP/s", theme.faint_text, 4, top_px - self.line_px * 0.8)
        x_px, y_px = self.plot.center().x(), self.height() - self.line_px / 2 - 3
        self.add_text(tr(X_TITLE), theme.faint_text, x_px, y_px, at=0.5)
        for roof in shown.roofs:
            xs, ys = map(list, zip(*roof.corners, strict=True))
            self.add(pg.PlotCurveItem(xs, ys, pen=pg.mkPen(theme.text, width=1.5), antialias=True))
            end = self.to_pixels(*roof.corners[-1])
            self.add_text(roof.title, theme.text, end.x(), end.y() - self.line_px * 0.6, at=1)
        self._add_points(shown.points, theme)
        self._add_names(shown.points, theme)

    def centre_of(self, point: Point) -> QPointF:
        return self.to_pixels(point.x, point.y).topLeft()

    def tooltip_at(self, point: QPointF) -> str:
        with in_language(window_language()):
            return found.text if (found := self._point_at(point)) else ""

    def click_at(self, point: QPointF) -> None:
        if at := self._point_at(point):
            self.picked.emit(at.place)

    def _add_points(self, points: list[Point], theme: Theme) -> None:
        looks = []
        for one in points:
            fill, pen = QColor(SERIES[one.series]), pg.mkPen(SERIES[one.series], width=1.5)
            fill.setAlpha(0 if one.operator.is_guess else _FILL_ALPHA)
            if one.least_y < one.y:
                self.add(pg.PlotCurveItem([one.x] * 2, [one.least_y, one.y], pen=pen))
            looks.append((one, 2 * one.radius_px, pen, pg.mkBrush(fill)))
        ring = pg.mkPen(theme.text, width=2), pg.mkBrush(None)
        looks += [(one, 2 * one.radius_px + 6, *ring) for one in points if one.place == self.marked]
        spots = [
            {"pos": (one.x, one.y), "size": size_px, "pen": pen, "brush": brush}
            for one, size_px, pen, brush in looks
        ]
        self.add(pg.ScatterPlotItem(spots))

    def _add_names(self, points: list[Point], theme: Theme) -> None:
        """Of the costliest few, on a side where the name covers nothing."""
        taken = [self._box_of(one) for one in points]
        for one in points[:_NAMED]:
            name, box = one.operator.signature.operator, self._box_of(one)
            width_px, top_px = self.fontMetrics().horizontalAdvance(name), box.center().y()
            for left_px in (box.right() + 5, box.left() - 5 - width_px):
                room = QRectF(left_px, top_px - self.line_px / 2, width_px, self.line_px)
                if self.plot.contains(room) and not any(map(room.intersects, taken)):
                    self.add_text(name, theme.faint_text, left_px, top_px)
                    taken.append(room)
                    break

    def _box_of(self, point: Point) -> QRectF:
        corner = QPointF(point.radius_px, point.radius_px)
        return QRectF(self.centre_of(point) - corner, self.centre_of(point) + corner)

    def _point_at(self, at: QPointF) -> Point | None:
        near = [
            (away_px, one.place, one)
            for one in (self.roofline.points if self.roofline else ())
            if (away_px := hypot((away := self.centre_of(one) - at).x(), away.y()))
            <= one.radius_px + _REACH_PX
        ]
        return min(near)[2] if near else None
