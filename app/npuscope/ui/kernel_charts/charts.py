"""The histogram of a group's durations, and the bars of its pipe ratios."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Signal

from npuscope.analysis.kernels.distribution import BINS, Distribution
from npuscope.model.text import printable
from npuscope.model.units import short_duration
from npuscope.ui.theme import Theme
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.chart import Chart

_PAD_PX = 6


class Histogram(Chart):
    picked = Signal(int)  # a bin that holds kernels

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(140, 70)
        self.setToolTip(tr("Kernels by duration. Click a bar to list them."))
        self.show_distribution(None)

    def show_distribution(self, distribution: Distribution | None) -> None:
        self._distribution, self._chosen = distribution, -1
        self.redraw()

    def draw(self, theme: Theme) -> None:
        if (distribution := self._distribution) is None:
            return
        counts, tallest, line_px = (
            distribution.counts,
            int(distribution.counts.max()),
            self.line_px + 2,
        )
        area = QRectF(self.rect()).adjusted(_PAD_PX, line_px + _PAD_PX, -_PAD_PX, -line_px)
        self.set_plot(area, (0, BINS), (0, tallest))
        # Even one kernel shows, since the rare ones matter.
        heights = np.where(counts, counts.clip(3 * tallest / self.plot.height()), 0)
        x, width = np.arange(BINS), 1 - BINS / self.plot.width()
        self.add_bars(theme.activity, x0=x, width=width, height=heights)
        self.add_bars(theme.accent, x0=x, width=width, height=heights * (x == self._chosen))
        heading = tr("Up to {0:,} kernels per bar").format(tallest)
        if tallest == 1:
            heading = tr("One kernel per bar")
        self.add_text(heading, theme.faint_text, area.left(), line_px / 2)
        self.add_ends(*(short_duration(int(distribution.edges_ns[at])) for at in (0, -1)))

    def click_at(self, point: QPointF) -> None:
        number = int(self.to_data(point).x() // 1)
        if self._distribution and 0 <= number < BINS and self._distribution.counts[number]:
            self._chosen = number
            self.redraw()
            self.picked.emit(number)


class PipeBars(Chart):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(190, 70)
        self.setToolTip(
            tr(
                "The share of a kernel's cycles in which each pipe was busy, weighted by duration. "
                "Pipes work at once, so the shares overlap. A pipe limits a kernel only "
                "if it is busy for most of it."
            )
        )
        self.show_ratios(None)

    def show_ratios(self, ratios: dict[str, float] | None) -> None:
        self._ratios, self.heading = ratios or {}, ""
        if ratios:
            self.heading = tr("Busiest pipe: {0}").format(printable(next(iter(ratios))))
        elif ratios is not None:
            self.heading = tr(
                "These kernels have no pipe ratios. Only kernels on an NPU's AI cores have them, "
                "when recorded at Level1 or above with aic_metrics=PipeUtilization."
            )
        self.redraw()

    def draw(self, theme: Theme) -> None:
        if not self._ratios:
            self.add_placeholder(self.heading)
            return
        names, ratios = list(self._ratios), list(self._ratios.values())
        line_px, left_px = self.line_px + 2, self.label_px(names) + _PAD_PX
        self.add_text(self.heading, theme.text, _PAD_PX, line_px / 2 + 1)
        width_px = self.width() - left_px - self.label_px(["100%"]) - 2
        area = QRectF(left_px, line_px + 2, width_px, len(names) * line_px)
        self.set_plot(area, (0, 1), (len(names), 0))
        self.add_names("left", names)
        for at, ratio in enumerate(ratios):
            colour = theme.activity if at else theme.accent
            self.add_bars(colour, x0=[0], width=min(ratio, 1), y=at + 0.5, height=0.7)
            y_px = area.top() + (at + 0.5) * line_px
            self.add_text(f"{ratio:.0%}", theme.text, self.width() - _PAD_PX, y_px, at=1)
