"""The collectives or their totals, beside the links and exposed stretches of the chosen one."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QSplitter,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from npuscope.analysis.communication import transfers
from npuscope.analysis.communication.collectives import exposed_stretches, exposed_together_ns
from npuscope.analysis.communication.transfers import Total, Traffic, Transfer
from npuscope.model.arrays import NONE, Ints, no_ints
from npuscope.model.progress import Progress
from npuscope.model.text import printable
from npuscope.model.units import short_duration, short_size
from npuscope.store.capture import Capture
from npuscope.ui.communication.columns import CommunicationColumns
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState, TimeRange
from npuscope.ui.widgets.labels import ElidedLabel, plain_label
from npuscope.ui.widgets.table import RecordTable


@dataclass(frozen=True, slots=True)
class _Result:
    traffic: Traffic
    totals: list[Total]
    ranked: Ints  # the most exposed first
    exposed_ns: int


def _measure(capture: Capture, progress: Progress) -> _Result:
    traffic = transfers.traffic(capture, progress, transfers.LOOK_UPS)
    found = traffic.collectives
    exposed_ns = exposed_together_ns(found, np.arange(len(found)))
    ranked = np.argsort(-found.exposed_ns, kind="stable")
    return _Result(traffic, transfers.totals(found), ranked, exposed_ns)


class CommunicationPanel(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._job, self._reading = Job(self), Job(self)
        self._columns = CommunicationColumns(self)
        self._result: _Result | None = None
        self._listed, self._chosen, self._origin_ns = no_ints(), NONE, 0
        self._stretches_ns = (no_ints(), no_ints())

        self.views = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.views.addTab(self.tr("Collectives"))
        self.views.addTab(self.tr("Totals"))
        self.filter = QComboBox()
        self.filter.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.filter.setMinimumContentsLength(18)
        self.status, self.hint = ElidedLabel(), ElidedLabel()
        self.table, self.totals = RecordTable("collectives"), RecordTable("collective_totals")
        self.links, self.stretches = RecordTable("links"), RecordTable("exposed_stretches")
        self.about = plain_label()
        self.about.setWordWrap(True)
        self._pages = QStackedWidget()
        self._lay_out()
        self.setFocusProxy(self.table)

        self.views.currentChanged.connect(self._pages.setCurrentIndex)
        self.filter.currentIndexChanged.connect(self._list)
        self.totals.clicked.connect(lambda: self.views.setCurrentIndex(0))
        self.totals.opened.connect(lambda: self.views.setCurrentIndex(0))
        self.totals.picked.connect(lambda row: self.filter.setCurrentIndex(row + 1))
        self.table.picked.connect(self._pick)
        self.stretches.picked.connect(self._pick_stretch)
        for table in (self.table, self.totals, self.links, self.stretches):
            table.message.connect(state.message)
        state.capture_changed.connect(self._start_over)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._result is None:
            self._start_over()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._job.cancel()

    def _lay_out(self) -> None:
        self._pages.addWidget(self.table)
        self._pages.addWidget(self.totals)
        bar = QHBoxLayout()
        bar.addWidget(self.views)
        bar.addWidget(self.filter)
        bar.addWidget(self.status, 1)
        left, right = QWidget(), QWidget()
        columns = QVBoxLayout(left), QVBoxLayout(right)
        columns[0].addLayout(bar)
        columns[0].addWidget(self._pages, 1)
        columns[0].addWidget(self.hint)
        columns[1].addWidget(self.about)
        columns[1].addWidget(self.links)
        columns[1].addWidget(self.stretches, 1)
        for column in columns:
            column.setContentsMargins(4, 3, 2, 0)
            column.setSpacing(3)
        self.stretches.setMinimumHeight(1)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(left)
        splitter.addWidget(right)
        splitter.setSizes([7300, 2700])
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(splitter)

    def _start_over(self) -> None:
        self._job.cancel()
        self._result = None
        self.filter.clear()
        self.table.show_columns([])
        self.totals.show_columns([])
        self._forget_chosen()
        self.status.set_line("")
        self.hint.hide()
        if (capture := self._state.capture) is not None and self.isVisible():
            self._origin_ns = capture.summary.start_ns
            self.status.set_line(self.tr("Measuring…"))
            self._job.start(lambda job: _measure(capture, job), self._show, self.status.set_line)

    def _forget_chosen(self) -> None:
        self._reading.cancel()
        self.about.clear()
        self.links.hide()
        self.stretches.show_columns([])

    def _show(self, result: _Result) -> None:
        self._result = result
        if not (count := len(result.ranked)):
            self.status.set_line(self.tr("This capture has no collectives."))
            return
        text = self.tr("Collectives: {count:,} · Exposed: {time}")
        self.status.set_line(text.format(count=count, time=short_duration(result.exposed_ns)))
        self.totals.show_columns(self._columns.of_totals(result.totals))
        names = (" · ".join(filter(None, (one.type, one.group))) for one in result.totals)
        self.filter.addItems([self.tr("All groups and types"), *map(printable, names)])
        self.hint.set_line(self._hint(result.traffic))
        self.hint.setVisible(bool(self.hint.text()))

    def _hint(self, traffic: Traffic) -> str:
        found, capture, lines = traffic.collectives, self._state.capture, []
        if traffic.unread:
            text = self.tr("The events of {0:,} less exposed collectives are read when you click.")
            lines.append(text.format(traffic.unread))
        lacks_sizes = (found.size_bytes == NONE).sum() > traffic.unread
        if capture is not None and capture.is_gpu:
            if lacks_sizes:
                lines.append(self.tr("For sizes, record with a newer PyTorch and record_shapes."))
            lines.append(self.tr("A GPU trace does not tell transit from waiting."))
        elif lacks_sizes or (found.transit_ns == NONE).any():
            lines.append(
                self.tr(
                    "For the blank figures, record at Level1 or above, and keep "
                    "communication.json or analysis.db with the capture."
                )
            )
        return " ".join(lines)

    def _list(self) -> None:
        if (result := self._result) is None:
            return
        self._listed = result.ranked
        if (choice := self.filter.currentIndex()) > 0:
            self._listed = result.ranked[np.isin(result.ranked, result.totals[choice - 1].members)]
        columns = self._columns.of_collectives(result.traffic, self._listed)
        self.table.show_columns(columns, self._origin_ns)
        self.table.setColumnWidth(0, min(self.table.columnWidth(0), 220))
        self.table.select_row(0)
        self._describe(int(self._listed[0]))

    def _describe(self, index: int) -> None:
        if self._result is None or (capture := self._state.capture) is None:
            return
        found = self._result.traffic.collectives
        self._forget_chosen()
        self._chosen = index
        start_ns, end_ns = exposed_stretches(found, index)
        order = np.argsort(start_ns - end_ns, kind="stable")
        self._stretches_ns = start_ns, end_ns = start_ns[order], end_ns[order]
        columns = self._columns.of_stretches(start_ns, end_ns - start_ns)
        self.stretches.show_columns(columns, self._origin_ns)
        share = found.exposed_ns[index] / max(found.duration_ns[index], 1)
        self.about.setText(self.tr("{0:.1%} exposed.").format(share))
        self._reading.start(
            lambda job: transfers.transfer_of(capture, index, job),
            self._show_transfer,
            self._state.message.emit,
        )

    def _show_transfer(self, transfer: Transfer) -> None:
        if transfer.size_bytes != NONE:
            size, origin = short_size(transfer.size_bytes), self._columns.origin(transfer.origin)
            text = self.tr("{size}, from {origin}.").format(size=size, origin=origin)
            self.about.setText(f"{self.about.text()} {text}")
        links = self.links
        links.show_columns(self._columns.of_links(transfer.links))
        rows_px = min(len(transfer.links), 3) * links.verticalHeader().defaultSectionSize()
        links.setFixedHeight(links.horizontalHeader().sizeHint().height() + rows_px + 4)
        links.setVisible(bool(transfer.links))

    def _pick(self, row: int) -> None:
        if self._result is not None:
            self._describe(index := int(self._listed[row]))
            found = self._result.traffic.collectives
            start_ns, duration_ns = int(found.start_ns[index]), int(found.duration_ns[index])
            margin_ns = max(duration_ns // 4, 1)
            self._state.show_time(start_ns, start_ns + duration_ns, margin_ns)
            self._state.select_kernel(int(found.row[index]), self)

    def _pick_stretch(self, row: int) -> None:
        if self._result is not None:
            stretch = TimeRange(int(self._stretches_ns[0][row]), int(self._stretches_ns[1][row]))
            kernel_row = int(self._result.traffic.collectives.row[self._chosen])
            self._state.show_stretch(stretch, kernel_row, (), self, with_launch=False)
