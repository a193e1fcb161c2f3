"""One group of kernels in depth, and all device time by what asked for it."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from npuscope.analysis.kernels.insight import Insight, group_insight
from npuscope.analysis.kernels.operators import roll_up
from npuscope.model.arrays import no_ints
from npuscope.model.units import short_duration
from npuscope.ui.insight.charts import Histogram, PipeBars
from npuscope.ui.insight.tree import RollUpTree
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.widgets.labels import ElidedLabel
from npuscope.ui.widgets.table import Column, Form, RecordTable


class InsightPanel(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._insight: Insight | None = None
        self._listed = no_ints()
        self._is_rolled_up = False
        self._grouping, self._rolling = Job(self), Job(self)
        self.by, self.roll_by = QComboBox(), QComboBox()
        self.by.addItem(self.tr("Same op type"), "type")
        self.by.addItem(self.tr("Same name"), "name")
        self.by.addItem(self.tr("Same name + shape"), "shape")
        self.roll_by.addItems([self.tr("By host operator"), self.tr("By Python stack")])
        self.status = ElidedLabel()
        self.histogram, self.pipes = Histogram(), PipeBars()
        self.table, self.tree = RecordTable("kernels"), RollUpTree()
        self._lay_out()
        self.setFocusProxy(self.table)
        self.by.activated.connect(self._measure)
        self.roll_by.activated.connect(self._roll_up)
        self.histogram.picked.connect(self._list_bin)
        self.table.picked.connect(lambda at: state.select_kernel(int(self._listed[at]), self))
        self.table.message.connect(state.message)
        self.tree.picked.connect(lambda row: state.select_kernel(row, self.tree))
        state.capture_changed.connect(self._start_over)
        state.selection_changed.connect(self._follow_selection)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._measure()
        if not self._is_rolled_up:
            self._roll_up()

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        bar.addWidget(self.by)
        bar.addWidget(self.status, 1)
        bar.addWidget(self.roll_by)
        splitter = QSplitter(childrenCollapsible=False)
        for part in (self.histogram, self.table, self.pipes, self.tree):
            splitter.addWidget(part)
        splitter.setSizes([1800, 2200, 2000, 4000])
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 3, 0, 0)
        column.setSpacing(3)
        column.addLayout(bar)
        column.addWidget(splitter, 1)

    def _start_over(self) -> None:
        self._grouping.cancel()
        self._rolling.cancel()
        self._insight, self._is_rolled_up = None, False
        self.histogram.show_insight(None)
        self.pipes.show_ratios(None)
        self.table.show_columns([])
        self.tree.show_root(None)
        self.status.set_line("")
        self._measure()
        self._roll_up()

    def _follow_selection(self) -> None:
        selection = self._state.selection
        if selection.kernel_row is not None and selection.origin is not self:
            self._measure()

    def _measure(self) -> None:
        if (capture := self._state.capture) is None or not self.isVisible():
            return
        if not len(capture.kernels):
            self.status.set_line(self.tr("This capture has no kernels."))
            return
        by, row = self.by.currentData(), self._state.selection.kernel_row
        self.status.set_line(self.tr("Measuring…"))
        self._grouping.start(
            lambda job: group_insight(capture, by, row, job), self._show, self.status.set_line
        )

    def _roll_up(self) -> None:
        if (capture := self._state.capture) is not None and self.isVisible():
            by_stack, self._is_rolled_up = self.roll_by.currentIndex() == 1, True
            self._rolling.start(
                lambda job: roll_up(capture, job, by_stack),
                self.tree.show_root,
                self.status.set_line,
            )

    def _show(self, insight: Insight) -> None:
        self._insight = insight
        text = self.tr("{name} · Kernels: {count:,} · Median: {median} · Outliers: {outliers:,}")
        self.status.set_line(
            text.format(
                name=insight.label[:60],
                count=len(insight.rows),
                median=short_duration(insight.median_ns),
                outliers=insight.outliers,
            )
        )
        self.histogram.show_insight(insight)
        self.pipes.show_ratios(insight.ratios)
        self._list(insight, slice(None))

    def _list_bin(self, number: int) -> None:
        if insight := self._insight:
            self._list(insight, insight.in_bin(number))
            self._state.select_kernel(int(self._listed[0]), self)

    def _list(self, insight: Insight, part: slice) -> None:
        self._listed, duration_ns = insight.rows[part], insight.duration_ns[part]
        outliers = len(range(insight.outliers)[part])
        marks = [self.tr("outlier")] * outliers + [""] * (len(duration_ns) - outliers)
        rule = self.tr("Over 1.5 times the median, and 3 quartile ranges above the third quartile.")
        ratio = duration_ns / max(insight.median_ns, 1)
        self.table.show_columns(
            [
                Column("duration_ns", self.tr("Duration"), Form.DURATION, duration_ns),
                Column("times_median", self.tr("× median"), Form.REAL, ratio),
                Column("outlier", "", Form.TEXT, marks, rule),
            ]
        )
