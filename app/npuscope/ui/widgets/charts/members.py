"""Which column is in which group, with a row for each kind of group."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from npuscope.model.arrays import NONE, Ints
from npuscope.ui.theme import CALM_SHADES, HUES, Theme
from npuscope.ui.widgets.charts.chart import Chart, LegendEntry

_WIDEST_CELL_PX, _TALLEST_CELL_PX = 90, 28


@dataclass(frozen=True, slots=True)
class Group:
    kind: str
    text: str
    columns: Sequence[int]


class MemberMap(Chart):
    """Cells of one colour in a row are one group. Groups of a kind that overlap get more rows."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self.setMinimumSize(200, 90)
        self.show_groups([], [])

    def show_groups(self, columns: Sequence[str], groups: Sequence[Group]) -> None:
        """The groups of a kind must follow each other."""
        self._columns, self._groups = columns, groups
        self.kinds: list[str] = []
        rows: list[Ints] = []
        for at, group in enumerate(groups):
            own = list(group.columns)
            if self.kinds[-1:] != [group.kind] or (rows[-1][own] != NONE).any():
                self.kinds.append(group.kind)
                rows.append(np.full(len(columns), NONE))
            rows[-1][own] = at
        self._cells = np.array(rows)
        self.redraw()

    def draw(self, theme: Theme) -> None:
        if not self._groups:
            return
        (rows, columns), left_px = self._cells.shape, self.label_px(self.kinds)
        top_px = self.add_legend([LegendEntry(self._title, theme.text, "")]) + 4
        width_px = min(self.width() - left_px - 8, columns * _WIDEST_CELL_PX)
        height_px = min(self.height() - top_px - self.line_px - 4, rows * _TALLEST_CELL_PX)
        self.set_plot(QRectF(left_px, top_px, width_px, height_px), (0, columns), (rows, 0))
        self.add_names("left", self.kinds)
        self.add_names("bottom", self._columns)
        firsts = np.where(self._cells == NONE, len(self._groups), self._cells).min(axis=1)
        fills = theme.fills[CALM_SHADES][::-1]  # the first hues look like computing and collectives
        colours = np.array([QColor(int(fill)).getRgb() for fill in fills], np.uint8)
        image = colours[(self._cells - firsts[:, None]) % HUES]
        image[self._cells == NONE] = 0
        self.add(pg.ImageItem(image, axisOrder="row-major", levels=(0, 255)))
        for row in range(1, rows):
            self.add(pg.InfiniteLine(row, angle=0, pen=pg.mkPen(theme.background, width=2)))
        if height_px < rows * (self.line_px - 3) or width_px < columns * self.line_px:
            return
        for row, column in np.argwhere(self._cells != NONE).tolist():
            text = self._groups[self._cells[row, column]].text
            if self.label_px([text]) * columns <= width_px:
                middle = self.to_pixels(column, row, 1, 1).center()
                self.add_text(text, theme.label, middle.x(), middle.y(), at=0.5)

    def tooltip_at(self, point: QPointF) -> str:
        if not self._groups:
            return ""
        at = self.to_data(point)
        if not (0 <= at.y() < len(self.kinds) and 0 <= at.x() < len(self._columns)):
            return ""
        group = self._cells[int(at.y()), int(at.x())]
        return "" if group == NONE else f"{self._groups[group].kind}: {self._groups[group].text}"
