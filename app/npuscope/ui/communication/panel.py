"""The collectives or their totals, beside the links and exposed stretches of the chosen one."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QComboBox, QStackedWidget, QTabBar

from npuscope.analysis.communication.collectives import (
    Collectives,
    collectives,
    exposed_together_ns,
)
from npuscope.analysis.communication.table import (
    COLLECTIVE_FIGURES,
    SIZE_FROM,
    collective_table,
    link_table,
    stretch_table,
    total_table,
)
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
_PEER_KEYS = ("group_name", "members", "sequence", "peer_place")


@dataclass(frozen=True, slots=True)
class _Listing:
    collectives: Collectives
    table: Table  # the most exposed first; a row's number is its index among the collectives
    totals: Table
    members: list[Ints]  # of each total
    exposed_ns: int


def _list(capture: Capture, progress: Progress) -> _Listing:
    found = collectives(capture, progress)
    table = (
        collective_table(found).select(*_KEYS, *_PEER_KEYS).sorted_by("exposed_ns", descending=True)
    )
    exposed_ns = exposed_together_ns(found, np.arange(len(found)))
    return _Listing(found, table, *total_table(found), exposed_ns)


def _sentences(found: Collectives, index: int) -> Iterator[str]:
    yield tr("{0:.1%} exposed.").format(found.exposed_ns[index] / max(found.duration_ns[index], 1))
    size_bytes, wait_ns, peer, place = (
        int(found.numbers(key)[index])
        for key in ("size_bytes", "peer_wait_ns", "peer", "peer_place")
    )
    if peer != NONE:
        yield tr("Waited {time} for rank {rank}.").format(time=short_duration(wait_ns), rank=peer)
    elif place != NONE:
        text = tr("Waited {time} for rank {place} of its group.")
        yield text.format(time=short_duration(wait_ns), place=place)
    if size_bytes != NONE:
        origins = found.texts("size_from")
        origin = translated(SIZE_FROM).labels[origins.values[origins.codes[index]]]
        yield tr("{size}, from {origin}.").format(size=short_size(size_bytes), origin=origin)


class CommunicationPanel(Panel[_Listing]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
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
        labels = listing.totals.select("type", "group", "group_name").tuples()
        names = (printable(" · ".join(filter(None, label))) for label in labels)
        self.filter.addItems([tr("All groups and types"), *names])
        self.hint.set_line(self._hint(listing.collectives))
        self.hint.setVisible(bool(self.hint.text()))

    def clear(self) -> None:
        for part in (self.filter, self.table, self.totals, self.about, self.stretches):
            part.clear()
        self.hint.hide()
        self.links.hide()

    def _hint(self, found: Collectives) -> str:
        capture, lines = self.state.capture, []
        lacks_sizes = NONE in found.numbers("size_bytes")
        if capture is not None and capture.is_gpu:
            if lacks_sizes:
                lines.append(tr("For sizes, record with a newer PyTorch and record_shapes."))
            lines.append(tr("A GPU trace does not tell transit from waiting."))
        elif np.unique(found.numbers("vendor_transit_ns")).tolist() == [NONE]:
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
        if self.result is None:
            return
        found, self._chosen = self.result.collectives, index
        self.stretches.show_table(stretch_table(found, index))
        self.about.setText(" ".join(_sentences(found, index)))
        links, moved = self.links, found.links_of(index)
        links.show_table(link_table(moved).select("link", "size_bytes", "gb_per_s"))
        rows_px = min(len(moved), 3) * links.verticalHeader().defaultSectionSize()
        links.setFixedHeight(links.horizontalHeader().sizeHint().height() + rows_px + 4)
        links.setVisible(bool(moved))

    def _pick(self, index: int) -> None:
        if self.result is not None:
            self._describe(index)
            found = self.result.collectives
            start_ns, duration_ns = int(found.start_ns[index]), int(found.duration_ns[index])
            self.state.show_time(start_ns, start_ns + duration_ns, max(duration_ns // 4, 1))
            self.state.select_kernel(int(found.row[index]), self)

    def _pick_stretch(self, number: int) -> None:
        if self.result is not None:
            start_ns, duration_ns = self.stretches.table.record(number).values()
            stretch = TimeRange(start_ns, start_ns + duration_ns)
            kernel_row = int(self.result.collectives.row[self._chosen])
            self.state.show_stretch(stretch, kernel_row, (), self, with_launch=False)
