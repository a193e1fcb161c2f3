"""The collectives or their totals, beside the links and exposed stretches of the chosen one."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtWidgets import QComboBox, QStackedWidget, QTabBar

from npuscope.analysis.communication import transfers
from npuscope.analysis.communication.collectives import exposed_together_ns
from npuscope.analysis.communication.table import (
    COLLECTIVE_FIGURES,
    SIZE_FROM,
    collective_table,
    link_table,
    stretch_table,
    total_table,
)
from npuscope.analysis.communication.transfers import Traffic, Transfer
from npuscope.model.arrays import NONE, Ints
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.text import printable
from npuscope.model.units import short_duration, short_size
from npuscope.store.capture import Capture
from npuscope.ui.state import SharedState, TimeRange
from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import ElidedLabel, plain_label
from npuscope.ui.widgets.layouts import INSET, column, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView
from npuscope.ui.widgets.table_model import translated

_FIGURES = [figure.key for figure in COLLECTIVE_FIGURES]
_KEYS = ("name", *_FIGURES, "size_from", "step", "start_ns", "device", "group")


@dataclass(frozen=True, slots=True)
class _Listing:
    traffic: Traffic
    table: Table  # the most exposed first; a row's number is its index among the collectives
    totals: Table
    members: list[Ints]  # of each total
    exposed_ns: int


def _list(capture: Capture, progress: Progress) -> _Listing:
    traffic = transfers.traffic(capture, progress, transfers.LOOK_UPS)
    found = traffic.collectives
    table = collective_table(traffic).select(*_KEYS).sorted_by("exposed_ns", descending=True)
    exposed_ns = exposed_together_ns(found, np.arange(len(found)))
    return _Listing(traffic, table, *total_table(found), exposed_ns)


class CommunicationPanel(Panel[_Listing]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._reading = self.new_job()
        self._chosen = NONE
        self.views = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.views.addTab(tr("Collectives"))
        self.views.addTab(tr("Totals"))
        self.filter = QComboBox()
        self.filter.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.filter.setMinimumContentsLength(18)
        self.table = TableView(state, "collectives", 28)
        self.totals = TableView(state, "collective_totals")
        self.links = TableView(state, "links")
        self.stretches = TableView(state, "exposed_stretches")
        self.stretches.setMinimumHeight(1)
        self.hint, self.about = ElidedLabel(), plain_label()
        self.about.setWordWrap(True)
        pages = QStackedWidget()
        pages.addWidget(self.table)
        pages.addWidget(self.totals)
        bar = row(self.views, self.filter, (self.status, 1))
        left = column(bar, (pages, 1), self.hint, margins=INSET)
        right = column(self.about, self.links, (self.stretches, 1), margins=INSET)
        self.setLayout(column(splitter((left, 73), (right, 27))))
        self.setFocusProxy(self.table)
        self.views.currentChanged.connect(pages.setCurrentIndex)
        self.filter.currentIndexChanged.connect(self._show_filtered)
        self.totals.clicked.connect(lambda: self.views.setCurrentIndex(0))
        self.totals.opened.connect(lambda: self.views.setCurrentIndex(0))
        self.totals.picked.connect(lambda number: self.filter.setCurrentIndex(number + 1))
        self.table.picked.connect(self._pick)
        self.stretches.picked.connect(self._pick_stretch)

    def measure(self) -> Work[_Listing] | None:
        return self.on_capture(_list)

    def present(self, listing: _Listing) -> None:
        if not (count := len(listing.table)):
            self.say(tr("This capture has no collectives."))
            return
        text = tr("Collectives: {count:,} · Exposed: {time}")
        self.say(text.format(count=count, time=short_duration(listing.exposed_ns)))
        self.totals.show_table(listing.totals)
        labels = listing.totals.select("type", "group").tuples()
        names = (printable(" · ".join(filter(None, label))) for label in labels)
        self.filter.addItems([tr("All groups and types"), *names])
        self.hint.set_line(self._hint(listing.traffic))
        self.hint.setVisible(bool(self.hint.text()))

    def clear(self) -> None:
        for part in (self.filter, self.table, self.totals, self.about, self.stretches):
            part.clear()
        self.hint.hide()
        self.links.hide()

    def _hint(self, traffic: Traffic) -> str:
        found, capture, lines = traffic.collectives, self.state.capture, []
        if traffic.unread:
            text = tr("The events of {0:,} less exposed collectives are read when you click.")
            lines.append(text.format(traffic.unread))
        lacks_sizes = (found.size_bytes == NONE).sum() > traffic.unread
        if capture is not None and capture.is_gpu:
            if lacks_sizes:
                lines.append(tr("For sizes, record with a newer PyTorch and record_shapes."))
            lines.append(tr("A GPU trace does not tell transit from waiting."))
        elif lacks_sizes or (found.transit_ns == NONE).any():
            lines.append(
                tr(
                    "For the blank figures, record at Level1 or above, and keep "
                    "communication.json or analysis.db with the capture."
                )
            )
        return " ".join(lines)

    def _show_filtered(self, choice: int) -> None:
        if (listing := self.result) is None:
            return
        table = listing.table
        if choice > 0:
            table = table[np.isin(table.rows, listing.members[choice - 1])]
        self.table.show_table(table)
        self.table.select_row(int(table.rows[0]))
        self._describe(int(table.rows[0]))

    def _describe(self, index: int) -> None:
        if self.result is None or (capture := self.state.capture) is None:
            return
        found, self._chosen = self.result.traffic.collectives, index
        self.links.hide()
        self.stretches.show_table(stretch_table(found, index))
        share = found.exposed_ns[index] / max(found.duration_ns[index], 1)
        self.about.setText(tr("{0:.1%} exposed.").format(share))
        self._reading.start(partial(transfers.transfer_of, capture, index), self._show_transfer)

    def _show_transfer(self, transfer: Transfer) -> None:
        if transfer.size_bytes != NONE:
            size, origin = (
                short_size(transfer.size_bytes),
                translated(SIZE_FROM).labels[transfer.origin],
            )
            text = tr("{size}, from {origin}.").format(size=size, origin=origin)
            self.about.setText(f"{self.about.text()} {text}")
        links = self.links
        links.show_table(link_table(transfer.links).select("link", "size_bytes", "gb_per_s"))
        rows_px = min(len(transfer.links), 3) * links.verticalHeader().defaultSectionSize()
        links.setFixedHeight(links.horizontalHeader().sizeHint().height() + rows_px + 4)
        links.setVisible(bool(transfer.links))

    def _pick(self, index: int) -> None:
        if self.result is not None:
            self._describe(index)
            found = self.result.traffic.collectives
            start_ns, duration_ns = int(found.start_ns[index]), int(found.duration_ns[index])
            self.state.show_time(start_ns, start_ns + duration_ns, max(duration_ns // 4, 1))
            self.state.select_kernel(int(found.row[index]), self)

    def _pick_stretch(self, number: int) -> None:
        if self.result is not None:
            start_ns, duration_ns = self.stretches.table.record(number).values()
            stretch = TimeRange(start_ns, start_ns + duration_ns)
            kernel_row = int(self.result.traffic.collectives.row[self._chosen])
            self.state.show_stretch(stretch, kernel_row, (), self, with_launch=False)
