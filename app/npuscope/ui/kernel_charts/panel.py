"""One group of kernels in depth, and on a second tab all device time by what asked for it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabBar

from npuscope.analysis.kernels.calls import Calls, call_order
from npuscope.analysis.kernels.distribution import Distribution, group_distribution
from npuscope.model.progress import Progress
from npuscope.model.text import shapes_text, short_name
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture
from npuscope.ui.kernel_charts.call_chart import CallChart
from npuscope.ui.kernel_charts.charts import Histogram, PipeBars
from npuscope.ui.kernel_charts.tree import RollUpPanel
from npuscope.ui.state import SharedState
from npuscope.ui.theme import INSET, TAB_STYLE
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import combo_box
from npuscope.ui.widgets.labels import plain_label, plain_tooltip
from npuscope.ui.widgets.layouts import column, holder, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView

_Group = tuple[Distribution, Calls] | None
_LABEL_PX = 120
_BESIDE_LABEL_PX = 830  # the tabs, the figures and the controls


class KernelChartsPanel(Panel[_Group]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.by = combo_box(
            (tr("Same op type"), "type"),
            (tr("Same name"), "name"),
            (tr("Same name + shape"), "shape"),
            (tr("Same core"), "core"),
            (tr("Same module"), "module"),
        )
        self.split = combo_box(
            (tr("Split by shape"), "input_shapes"),
            (tr("Split by stream"), "stream"),
            (tr("Split by name"), "name"),
        )
        self.histogram, self.calls, self.pipes = Histogram(), CallChart(), PipeBars()
        self.table, self.roll_up = TableView(state, "kernels"), RollUpPanel(state)
        self.table.setMinimumWidth(34 * self.fontMetrics().horizontalAdvance("0"))
        self.no_pipes = plain_label(tr("No pipe ratios"))
        self.no_pipes.setEnabled(False)
        self.tabs = QTabBar(drawBase=False, documentMode=True, usesScrollButtons=False)
        self.tabs.setStyleSheet(TAB_STYLE)
        self.tabs.addTab(tr("Durations"))
        self.tabs.addTab(tr("Operators"))
        charts = splitter(
            (self.histogram, 19), (self.calls, 40), (self.pipes, 19), (self.table, 22)
        )
        controls, pages = QStackedWidget(), QStackedWidget()
        controls.addWidget(holder(row((self.status, 1), self.no_pipes, self.by, self.split)))
        controls.addWidget(holder(row((self.roll_up.status, 1), self.roll_up.by)))
        pages.addWidget(charts)
        pages.addWidget(self.roll_up)
        self.setLayout(column(row(self.tabs, (controls, 1)), (pages, 1), margins=INSET))
        self.setFocusProxy(self.table)
        for stack in (controls, pages):
            self.tabs.currentChanged.connect(stack.setCurrentIndex)
        self.by.activated.connect(self.refresh)
        self.split.activated.connect(self.refresh)
        self.histogram.picked.connect(self._list_bin)
        self.calls.picked.connect(lambda kernel_row: state.select_kernel(kernel_row, self))
        self.table.picked.connect(self._select)
        state.selection_changed.connect(self._follow_selection)
        state.step_changed.connect(self.refresh)
        state.kernel_grouping_changed.connect(self._follow_grouping)
        self._follow_grouping()

    def measure(self) -> Work[_Group] | None:
        if self.state.capture is not None and not len(self.state.capture.kernels):
            self.say(tr("This capture has no kernels."))
            return None
        by, split_key = self.by.currentData(), self.split.currentData()
        kernel_row, step = self.state.selection.kernel_row, self.state.scope

        def work(capture: Capture, progress: Progress) -> _Group:
            distribution = group_distribution(capture, by, kernel_row, progress, step)
            return (
                (distribution, call_order(capture, distribution, split_key))
                if distribution
                else None
            )

        return self.on_capture(work)

    def present(self, group: _Group) -> None:
        if group is None:
            self.clear()
            self.say(tr("No such kernel ran in this step."))
            return
        distribution, calls = group
        text = tr("{name} · Kernels: {count:,} · Median: {median} · Outliers: {outliers:,}")
        self.say(
            text.format(
                name=self.fontMetrics().elidedText(
                    distribution.label,
                    Qt.TextElideMode.ElideMiddle,
                    max(_LABEL_PX, self.width() - _BESIDE_LABEL_PX),
                ),
                count=len(distribution.rows),
                median=short_duration(distribution.median_ns),
                outliers=distribution.outliers,
            )
        )
        self.histogram.show_distribution(distribution)
        self.calls.show_calls(calls, self._series_title)
        self.pipes.show_ratios(distribution.ratios)
        self.pipes.setVisible(bool(distribution.ratios))
        self.no_pipes.setVisible(not distribution.ratios)
        self.no_pipes.setToolTip(plain_tooltip(self.pipes.heading))
        self.table.show_table(distribution.table())
        self._mark()

    def clear(self) -> None:
        self.histogram.show_distribution(None)
        self.calls.show_calls(None, str)
        self.pipes.show_ratios(None)
        self.no_pipes.hide()
        self.table.clear()

    def _series_title(self, label: str) -> str:
        if self.split.currentData() == "stream":
            return tr("Stream {0}").format(label) if label else tr("(not recorded)")
        if self.split.currentData() == "name":
            return short_name(label)
        return shapes_text(label) or tr("No shapes recorded")

    def _follow_grouping(self) -> None:
        self.by.setCurrentIndex(self.by.findData(self.state.kernel_grouping))
        self.refresh()

    def _follow_selection(self) -> None:
        selection = self.state.selection
        if selection.kernel_row is not None and selection.origin is not self:
            self.refresh()
        else:
            self._mark()

    def _mark(self) -> None:
        kernel_row = self.state.selection.kernel_row
        self.calls.mark(kernel_row)
        if self.result and kernel_row is not None:
            places = (self.result[0].rows == kernel_row).nonzero()[0]
            self.table.select_row(int(places[0]) if len(places) else None)

    def _list_bin(self, number: int) -> None:
        if self.result:
            distribution = self.result[0]
            self.table.show_table(distribution.table()[distribution.in_bin(number)])
            self._select(distribution.in_bin(number).start)

    def _select(self, at: int) -> None:
        if self.result:
            self.state.select_kernel(int(self.result[0].rows[at]), self)
