"""One group of kernels in depth, beside all device time by what asked for it."""

from PySide6.QtWidgets import QComboBox

from npuscope.analysis.kernels.insight import Insight, group_insight
from npuscope.model.units import short_duration
from npuscope.ui.insight.charts import Histogram, PipeBars
from npuscope.ui.insight.tree import RollUpPanel
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.layouts import INSET, column, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView


class InsightPanel(Panel[Insight]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.by = QComboBox()
        self.by.addItem(tr("Same op type"), "type")
        self.by.addItem(tr("Same name"), "name")
        self.by.addItem(tr("Same name + shape"), "shape")
        self.histogram, self.pipes = Histogram(), PipeBars()
        self.table, self.roll_up = TableView(state, "kernels"), RollUpPanel(state)
        group = splitter((self.histogram, 30), (self.table, 37), (self.pipes, 33))
        left = column(row(self.by, (self.status, 1)), (group, 1))
        self.setLayout(column(splitter((left, 60), (self.roll_up, 40)), margins=INSET))
        self.setFocusProxy(self.table)
        self.by.activated.connect(self.refresh)
        self.histogram.picked.connect(self._list_bin)
        self.table.picked.connect(self._select)
        state.selection_changed.connect(self._follow_selection)

    def measure(self) -> Work[Insight] | None:
        if self.state.capture is not None and not len(self.state.capture.kernels):
            self.say(tr("This capture has no kernels."))
            return None
        by, kernel_row = self.by.currentData(), self.state.selection.kernel_row
        return self.on_capture(lambda capture, job: group_insight(capture, by, kernel_row, job))

    def present(self, insight: Insight) -> None:
        text = tr("{name} · Kernels: {count:,} · Median: {median} · Outliers: {outliers:,}")
        self.say(
            text.format(
                name=insight.label[:60],
                count=len(insight.rows),
                median=short_duration(insight.median_ns),
                outliers=insight.outliers,
            )
        )
        self.histogram.show_insight(insight)
        self.pipes.show_ratios(insight.ratios)
        self.table.show_table(insight.table())

    def clear(self) -> None:
        self.histogram.show_insight(None)
        self.pipes.show_ratios(None)
        self.table.clear()

    def _follow_selection(self) -> None:
        selection = self.state.selection
        if selection.kernel_row is not None and selection.origin is not self:
            self.refresh()

    def _list_bin(self, number: int) -> None:
        if insight := self.result:
            self.table.show_table(insight.table()[insight.in_bin(number)])
            self._select(insight.in_bin(number).start)

    def _select(self, at: int) -> None:
        if insight := self.result:
            self.state.select_kernel(int(insight.rows[at]), self)
