"""The collectives or their totals, beside the links and exposed stretches of the chosen one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QComboBox

from npuscope.analysis.communication.collectives import (
    Collectives,
    collectives,
    exposed_together_ns,
    in_step,
)
from npuscope.analysis.communication.table import (
    COLLECTIVE_FIGURES,
    SIZE_FROM,
    collective_table,
    link_table,
    stretch_table,
    total_table,
)
from npuscope.analysis.steps.scope import walls_of
from npuscope.model.arrays import NONE, Ints
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.table import Record, Table
from npuscope.model.text import printable
from npuscope.model.units import short_duration, short_size
from npuscope.store.capture import Capture
from npuscope.ui.communication.collective_bar import CollectiveBar
from npuscope.ui.state import SharedState, TimeRange
from npuscope.ui.step_titles import in_scope
from npuscope.ui.theme import strong_font
from npuscope.ui.translation import tr
from npuscope.ui.widgets.brief_table import BriefTable
from npuscope.ui.widgets.labels import ElidedLabel, plain_label
from npuscope.ui.widgets.layouts import column, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView
from npuscope.ui.widgets.table_model import translated
from npuscope.ui.widgets.view_switch import ViewSwitch

_FIGURES = [figure.key for figure in COLLECTIVE_FIGURES]
_KEYS = ("name", *_FIGURES, "size_from", "step", "start_ns", "device", "group")
_PEER_KEYS = ("group_name", "members", "sequence", "peer_place")
_BRIEF_FIGURES = (
    "exposed_ns",
    "duration_ns",
    "peer_wait_ns",
    "transfer_ns",
    "size_bytes",
    "bus_gb_per_s",
)


@dataclass(frozen=True, slots=True)
class _Listing:
    collectives: Collectives
    table: Table  # the most exposed first; a row's number is its index among the collectives
    totals: Table
    members: list[Ints]  # of each total
    exposed_ns: int
    keys: list[str]  # of the figures that any collective has
    has_any: bool  # in the whole capture


def _list(step: Scope, capture: Capture, progress: Progress) -> _Listing:
    found = collectives(capture, progress)
    has_any = len(found) > 0
    if step is not None:
        found = in_step(found, walls_of(capture, progress, step))
    table = (
        collective_table(found).select(*_KEYS, *_PEER_KEYS).sorted_by("exposed_ns", descending=True)
    )
    exposed_ns = exposed_together_ns(found, np.arange(len(found)))
    keys = [key for key in _BRIEF_FIGURES if any(one is not None for one in table.values(key))]
    return _Listing(found, table, *total_table(found), exposed_ns, keys, has_any)


def _sentences(one: Record) -> Iterator[str]:
    if (wait_ns := one["peer_wait_ns"]) is not None:
        text, rank, place = tr("Waited {time}."), one["waited_for_rank"], one["peer_place"]
        if rank is not None:
            text = tr("Waited {time} for rank {rank}.")
        elif place is not None:
            text = tr("Waited {time} for rank {place} of its group.")
        yield text.format(time=short_duration(wait_ns), rank=rank, place=place)
    if one["transfer_ns"] is not None:
        yield tr("The transfer took {0}.").format(short_duration(one["transfer_ns"]))
    if one["size_bytes"] is not None:
        origin = translated(SIZE_FROM).labels[one["size_from"]]
        yield tr("{size}, from {origin}.").format(size=short_size(one["size_bytes"]), origin=origin)


class CommunicationPanel(Panel[_Listing]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._chosen = NONE
        self.filter = QComboBox()
        self.filter.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.filter.setMinimumContentsLength(18)
        self.table = BriefTable(state, "collectives", 44)
        self.totals = BriefTable(state, "collective_totals")
        self.views = ViewSwitch((tr("Collectives"), self.table), (tr("Totals"), self.totals))
        self.links = TableView(state, "links")
        self.stretches = TableView(state, "exposed_stretches")
        self.sides = ViewSwitch(
            (tr("Exposed stretches"), self.stretches), (tr("Links"), self.links)
        )
        self.hint, self.about, self.bar = ElidedLabel(), plain_label(wraps=True), CollectiveBar()
        self.group = ElidedLabel()
        self.table.fills_width = self.totals.fills_width = True
        self.hint.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.status.setFont(strong_font(self.font()))
        top = row((self.status, 1), self.filter, self.views, margins=(6, 2, 2, 0))
        left = column(top, (self.table, 1), (self.totals, 1), self.hint)
        lists = (self.stretches, 1), (self.links, 1)
        right = column(self.bar, self.about, self.group, self.sides, *lists, margins=(6, 6, 6, 0))
        self.setLayout(column(self.covered(splitter((left, 72), (right, 28)))))
        self.setFocusProxy(self.table)
        for switch in (self.views, self.sides):
            switch.arrange(shows_all=False)
        state.step_changed.connect(self.refresh)
        self.filter.currentIndexChanged.connect(self._show_filtered)
        self.totals.clicked.connect(lambda: self.views.setCurrentIndex(0))
        self.totals.opened.connect(lambda: self.views.setCurrentIndex(0))
        self.totals.picked.connect(lambda number: self.filter.setCurrentIndex(number + 1))
        self.table.picked.connect(self._pick)
        self.stretches.picked.connect(self._pick_stretch)

    def measure(self) -> Work[_Listing] | None:
        return self.on_capture(partial(_list, self.state.scope))

    def present(self, listing: _Listing) -> None:
        self.clear()
        scope = in_scope(self.state.scope)
        if not (count := len(listing.table)):
            text = tr("No collective ran {0}.").format(scope)
            self.cover.say(text if listing.has_any else tr("This capture has no collectives."))
            return
        text = tr("Exposed for {0} {1}").format(short_duration(listing.exposed_ns), scope)
        words = [text, tr("Count: {0:,}").format(count)]
        if (devices := len(np.unique(listing.collectives.device))) > 1:
            words.append(tr("summed over {0:,} devices").format(devices))
        self.say(" · ".join(words))
        self.totals.show_briefly(listing.totals, ["type", "group", "count", *listing.keys])
        labels = listing.totals.select("type", "group", "group_name").tuples()
        names = (printable(" · ".join(filter(None, label))) for label in labels)
        self.filter.addItems([tr("All groups and types"), *names])
        self.filter.setVisible(len(labels) > 1)
        self.hint.set_line(self._hint(listing.collectives))
        self.hint.setVisible(bool(self.hint.text()))

    def clear(self) -> None:
        for part in (self.filter, self.table, self.totals, self.about, self.stretches, self.links):
            part.clear()

    def _hint(self, found: Collectives) -> str:
        capture, lines = self.state.capture, []
        lacks_sizes = NONE in found.numbers("size_bytes")
        if capture is not None and capture.is_gpu:
            if lacks_sizes:
                lines.append(tr("For sizes, record with a newer PyTorch and record_shapes."))
            if found.texts("members").where("".__eq__).any():
                lines.append(tr("Bus GB/s is blank where the group is unknown."))
            lines.append(tr("A GPU trace does not tell transit from waiting."))
        elif np.unique(found.numbers("vendor_transit_ns")).tolist() == [NONE]:
            lines.append(
                tr(
                    "For the missing figures, record at Level1 or above, and keep "
                    "communication.json or analysis.db with the capture."
                )
            )
        return " ".join(lines)

    def _show_filtered(self, choice: int) -> None:
        if (listing := self.result) is None or choice < 0:
            return
        table = listing.table
        if choice > 0:
            table = table[np.isin(table.rows, listing.members[choice - 1])]
        self.table.show_briefly(table, ["name", *listing.keys])
        self.table.select_row(int(table.rows[0]))
        self._describe(int(table.rows[0]))

    def _describe(self, index: int) -> None:
        if self.result is None:
            return
        found, self._chosen = self.result.collectives, index
        self.stretches.show_table(stretch_table(found, index))
        one = self.result.table.record(index)
        self.about.setText(" ".join(_sentences(one)))
        group = printable(one["group_name"] or one["group"] or "")
        self.group.set_line(tr("Group: {0}").format(group or tr("unknown")))
        self.bar.show_parts(one["peer_wait_ns"] or 0, one["transfer_ns"] or 0, one["rest_ns"] or 0)
        moved = found.links_of(index)
        self.links.show_table(link_table(moved).select("link", "size_bytes", "gb_per_s"))
        self.sides.setTabVisible(1, bool(moved))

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
