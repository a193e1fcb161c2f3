"""The histogram of a group's durations, and the bars of its pipe ratios."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from npuscope.analysis.kernels.insight import BINS, Insight
from npuscope.model.text import printable
from npuscope.model.units import short_duration
from npuscope.ui.colours import Theme

_Align = Qt.AlignmentFlag
_PAD_PX = 6


class Histogram(QWidget):
    picked = Signal(int)  # a bin that holds kernels

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(140, 70)
        self.setToolTip(self.tr("Kernels by duration. Click a bar to list them."))
        self.show_insight(None)

    def show_insight(self, insight: Insight | None) -> None:
        self._insight, self._chosen = insight, -1
        self.update()

    def bar(self, number: int) -> QRectF:
        """Even one kernel shows, since the rare ones matter."""
        counts = self._insight.counts if self._insight else None
        line_px = self.fontMetrics().height() + 2
        width_px, room_px = (self.width() - 2 * _PAD_PX) / BINS, self.height() - 2 * line_px
        share = 0 if counts is None else counts[number] / counts.max()
        height_px = max(share * room_px, 3) if share else 0
        top_px = line_px + room_px - height_px
        return QRectF(_PAD_PX + number * width_px, top_px, width_px - 1, height_px)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, insight = Theme.of(self.palette()), self._insight
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.background)
            if insight is None:
                return
            for number in range(BINS):
                is_chosen = number == self._chosen
                painter.fillRect(self.bar(number), theme.accent if is_chosen else theme.activity)
            area = self.rect().adjusted(_PAD_PX, 0, -_PAD_PX, 0)
            painter.setPen(theme.faint_text)
            tallest = self.tr("Tallest bar: {0:,}").format(int(insight.counts.max()))
            painter.drawText(area, _Align.AlignTop | _Align.AlignLeft, tallest)
            for side, at in ((_Align.AlignLeft, 0), (_Align.AlignRight, -1)):
                text = short_duration(int(insight.edges_ns[at]))
                painter.drawText(area, _Align.AlignBottom | side, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = int((event.position().x() - _PAD_PX) * BINS // (self.width() - 2 * _PAD_PX))
        if self._insight and 0 <= number < BINS and self._insight.counts[number]:
            self._chosen = number
            self.update()
            self.picked.emit(number)


class PipeBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(190, 70)
        self.setToolTip(
            self.tr(
                "The share of a kernel's cycles in which each pipe was busy, weighted by duration. "
                "Pipes work at once, so the shares overlap. The busiest is the limiting unit."
            )
        )
        self.show_ratios(None)

    def show_ratios(self, ratios: dict[str, float] | None) -> None:
        self._ratios, self.heading = ratios or {}, ""
        if ratios:
            self.heading = self.tr("Limiting unit: {0}").format(printable(next(iter(ratios))))
        elif ratios is not None:
            self.heading = self.tr(
                "These kernels have no pipe ratios. On an NPU, record at Level1 with "
                "aic_metrics=PipeUtilization."
            )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, metrics = Theme.of(self.palette()), self.fontMetrics()
        line_px, area = metrics.height() + 2, self.rect().adjusted(_PAD_PX, 2, -_PAD_PX, 0)
        names = [printable(name) for name in self._ratios]
        left_px = max(map(metrics.horizontalAdvance, names), default=0) + 2 * _PAD_PX
        room_px = area.right() - left_px - metrics.horizontalAdvance(" 100%")
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.background)
            painter.setPen(theme.text)
            painter.drawText(area, Qt.TextFlag.TextWordWrap, self.heading)
            for at, (name, ratio) in enumerate(zip(names, self._ratios.values(), strict=True)):
                line = area.adjusted(0, (at + 1) * line_px + 2, 0, 0)
                bar = QRectF(left_px, line.top() + 2, room_px * min(ratio, 1), line_px - 5)
                painter.fillRect(bar, theme.activity if at else theme.accent)
                painter.drawText(line, _Align.AlignLeft, name)
                painter.drawText(line, _Align.AlignRight, f"{ratio:.0%}")
