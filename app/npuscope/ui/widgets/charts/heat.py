"""A grid of values as colours, with named rows and columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRect, QRectF, Signal
from PySide6.QtGui import QColor

from npuscope.model.arrays import Floats
from npuscope.ui.theme import HEAT_SCALE, INK, OFF_SCALE, Theme
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.chart import Chart, LegendEntry

_WIDEST_CELL_PX = 220
_TALLEST_CELL_PX = 64


@dataclass(frozen=True, slots=True)
class HeatGrid:
    rows: Sequence[str]
    columns: Sequence[str]
    values: Floats  # NaN is blank
    text: Callable[[float], str]
    has_diagonal: bool = False  # it pairs each thing with itself, and so is left out of the scale
    is_low_dark: bool = False
    marked: Sequence[tuple[int, int]] = ()  # these cells get a frame
    mark_title: str = ""


class HeatMap(Chart):
    picked = Signal(int, int)  # row, column

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(200, 90)
        self.show_grid(None)

    def show_grid(self, grid: HeatGrid | None, otherwise: str = "") -> None:
        self.grid = grid if grid is not None and np.isfinite(grid.values).any() else None
        self._otherwise = otherwise
        self.redraw()

    def cell(self, row: int, column: int) -> QRect:
        return self.to_pixels(column, row, 1, 1).toRect()

    def draw(self, theme: Theme) -> None:
        if (grid := self.grid) is None:
            self.add_placeholder(self._otherwise)
            return
        (rows, columns), left_px = grid.values.shape, self.label_px(grid.rows)
        width_px = min(self.width() - left_px - 4, columns * _WIDEST_CELL_PX)
        scaled = grid.values.copy()
        if grid.has_diagonal:
            np.fill_diagonal(scaled, np.nan)
        known = scaled[np.isfinite(scaled)]
        self.scale = low, high = (known.min(), known.max()) if len(known) else (0.0, 0.0)
        ends = grid.text(low), grid.text(high)
        # Never stretched over less than a tenth, so that noise does not look like a fault.
        reach = max(high - low, high / 10) or 1
        levels = (high - reach, high) if grid.is_low_dark else (low, low + reach)
        colours = pg.ColorMap(None, HEAT_SCALE[::-1] if grid.is_low_dark else HEAT_SCALE)
        shades = [colours.map((end - levels[0]) / reach, "qcolor") for end in self.scale]
        titles = tr("Lowest: {0}").format(ends[0]), tr("Highest: {0}").format(ends[1])
        entries = list(map(LegendEntry, titles, shades)) if len(known) else []
        entries += [LegendEntry(grid.mark_title, theme.text, "□")] * bool(grid.marked)
        top_px = self.add_legend(entries) + self.line_px + 6
        height_px = min(self.height() - top_px - 4, rows * _TALLEST_CELL_PX)
        self.set_plot(QRectF(left_px, top_px, width_px, height_px), (0, columns), (rows, 0))
        self.add_names("left", grid.rows)
        self.add_names("top", grid.columns)
        if grid.has_diagonal:
            own = np.flatnonzero(np.isfinite(grid.values.diagonal()))
            self.add_bars(OFF_SCALE, x0=own, y0=own, width=1, height=1)
        if len(known):
            self.add(pg.ImageItem(scaled, axisOrder="row-major", levels=levels, colorMap=colours))
        if grid.marked:
            y, x = np.array(grid.marked).T
            frame = pg.mkPen(theme.text, width=2)
            self.add_bars(QColor("transparent"), frame, x0=x, y0=y, width=1, height=1)
        if height_px >= rows * (self.line_px - 3) and width_px >= columns * self.label_px(ends):
            for row, column in np.argwhere(np.isfinite(grid.values)).tolist():
                text, middle = grid.text(grid.values[row, column]), self.cell(row, column).center()
                self.add_text(text, INK, middle.x(), middle.y(), at=0.5)

    def tooltip_at(self, point: QPointF) -> str:
        if (grid := self.grid) and (at := self._cell_at(point)):
            return f"{grid.rows[at[0]]} · {grid.columns[at[1]]}\n{grid.text(grid.values[at])}"
        return ""

    def click_at(self, point: QPointF) -> None:
        if at := self._cell_at(point):
            self.picked.emit(*at)

    def _cell_at(self, point: QPointF) -> tuple[int, int] | None:
        if (grid := self.grid) is None:
            return None
        at = self.to_data(point)
        if not (0 <= at.y() < len(grid.rows) and 0 <= at.x() < len(grid.columns)):
            return None
        row, column = int(at.y()), int(at.x())
        return (row, column) if np.isfinite(grid.values[row, column]) else None
