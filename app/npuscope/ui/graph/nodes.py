"""The table of nodes, beside the graph."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtGui import QShowEvent

from npuscope.graph.model import Node
from npuscope.graph.node_table import node_table
from npuscope.graph.timed import TimedModel
from npuscope.model.columns import Column, Unit
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.units import short_duration
from npuscope.ui.graph.content import locate, node_choice
from npuscope.ui.state import SharedState
from npuscope.ui.theme import HEADING
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import combo_box, push_button
from npuscope.ui.widgets.layouts import column, row
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import Order, TableView

_MATCH = Column("match", "Found by", Unit.TEXT, "Why the search found it.")
_TIMES = ("device_ns", "host_ns")


@dataclass(frozen=True, slots=True)
class _Nodes:
    timed: TimedModel
    whole: Table
    nodes: Sequence[Node]  # by the number of the row
    types: Sequence[tuple[str, int]]
    keys: Sequence[str]  # of the columns that say something
    shown: Table  # filtered and sorted
    order: Order | None = None
    hottest: int | None = None
    device_ns: int | None = None  # of the rows shown


class NodesPanel(Panel[_Nodes]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.types = combo_box(name=tr("Type"))
        self.types.setSizeAdjustPolicy(
            self.types.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.types.setMinimumContentsLength(8)
        self.types.setMaxVisibleItems(24)
        tip = tr("Select the listed node that took longest")
        self.hottest = push_button(tr("Go to Hottest"), self._go_to_hottest, tip)
        self.view = TableView(state, "nodes")
        self.view.setAccessibleName(tr("Nodes"))
        self.view.placeholder = tr("No node fits the search and the type.")
        heading = row((self.types, 1), self.hottest, margins=HEADING)
        self.setLayout(
            column(
                heading,
                (self.covered(self.view), 1),
                row(self.status, margins=HEADING),
                spacing_px=0,
            )
        )
        self.setFocusProxy(self.view)
        self._locating = self.new_job()
        self._order: Order | None = None  # that the user chose
        self._type: str | None = None
        self.types.activated.connect(self._choose_type)
        self.view.picked.connect(self._pick)
        self.view.opened.connect(self._open)
        self.view.horizontalHeader().sectionClicked.connect(self._note_order)
        state.selection_changed.connect(self._follow)
        state.found_nodes_changed.connect(self.refresh)
        self.clear()

    def follow_state(self) -> None:
        self.state.timed_graph_changed.connect(self._follow_graph)

    def measure(self) -> Work[_Nodes] | None:
        if (timed := self.state.timed_graph) is None:
            return None
        if timed.map is not None:
            self.cover.say(tr("Choose a stage above the map to list its nodes."))
            return None
        known = self.result if self.result and self.result.timed is timed else None
        return partial(_measure, timed, known, self._type, self.state.found_nodes, self._order)

    def present(self, result: _Nodes) -> None:
        self.types.clear()
        self.types.addItem(tr("All types ({0:,})").format(len(result.whole)), None)
        for name, count in result.types:
            self.types.addItem(f"{name} ({count:,})", name)
        self.types.setCurrentIndex(max(self.types.findData(self._type), 0))
        self.hottest.setVisible(any(key in result.keys for key in _TIMES))
        self.hottest.setEnabled(result.hottest is not None)
        keys = [key for key in result.shown.keys if key in (*result.keys, _MATCH.key)]
        self.view.show_table(result.shown.select(*keys), result.order)
        self.view.exported = result.shown
        line = tr("Nodes: {count:,}").format(count=len(result.shown))
        if result.device_ns is not None:
            words = tr("Nodes: {0:,}, with {1} on the device")
            line = words.format(len(result.shown), short_duration(result.device_ns))
        is_edited = result.timed.edits is not None
        self.say(f"{tr('What-if')} · {line}" if is_edited else line)
        self.view.file_stem = "nodes-what-if" if is_edited else "nodes"
        self._follow()

    def clear(self) -> None:
        self.types.clear()
        self.hottest.hide()
        self.view.clear()

    def _follow_graph(self) -> None:
        """Under other times, or after an edit, the rows stay until the new ones are there."""
        timed = self.state.timed_graph
        if timed and self.result and self.result.timed.model is timed.model:
            self.refresh()
        else:
            self.start_over()

    def _choose_type(self) -> None:
        self._type = self.types.currentData()
        self.refresh()

    def _note_order(self) -> None:
        self._order = self.view.order
        self.refresh()  # the hottest, and what is exported, follow the order

    def _pick(self, number: int) -> None:
        result = self.result
        if result is None or result.timed is not self.state.timed_graph:
            return
        timed, is_by_host = result.timed, bool(result.order and result.order[0] == "host_ns")
        choice = node_choice(timed, [result.nodes[number]])
        self.state.select_nodes(choice, self, prefers_host=is_by_host)

    def _open(self) -> None:
        if ran := self.state.selection.slice:  # selected by the first click
            self.state.show_time(ran.start_ns, ran.end_ns, 2 * ran.duration_ns)

    def _go_to_hottest(self) -> None:
        if self.result and (number := self.result.hottest) is not None:
            self.view.select_row(number)
            self.view.setFocus()
            self._pick(number)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _follow(self) -> None:
        result, capture, selection = self.result, self.state.capture, self.state.selection
        self._locating.cancel()
        if result is None or not self.isVisible():
            return

        def find(_: Progress) -> int | None:
            found = locate(result.timed, capture, selection)
            wanted = set() if isinstance(found, str) else set(found)
            numbers = result.shown.rows.tolist() if wanted else ()
            return next((at for at in numbers if result.nodes[at] in wanted), None)

        def show(number: int | None) -> None:
            if selection.origin is not self or not self.view.selected_spans():
                self.view.select_row(number)

        self._locating.start(find, show)


def _measure(
    timed: TimedModel,
    known: _Nodes | None,
    type_: str | None,
    found: dict[Node, str] | None,
    order: Order | None,
    progress: Progress,
) -> _Nodes:
    known = known or _all_nodes(timed, progress)
    shown, nodes = known.whole, known.nodes
    is_shown = np.ones(len(nodes), np.bool_)
    if type_ in dict(known.types):
        is_shown &= [node.type == type_ for node in nodes]
    if found is not None:
        is_shown &= np.array([node in found for node in nodes], np.bool_)
        stored = replace(shown, rows=np.arange(len(nodes)))
        columns = [(one, stored.values(one.key)) for one in stored.columns]
        reasons = _MATCH, [found.get(node) for node in nodes]
        # After the times, which a narrow tab must still show.
        columns.insert(max(stored.keys.index(key) for key in _TIMES) + 1, reasons)
        shown = replace(Table.of(*columns), rows=shown.rows)
    shown = shown[is_shown[shown.rows]]
    times = [key for key in _TIMES if key in known.keys]
    if order is None or order[0] not in shown.keys or order[0] not in (*known.keys, _MATCH.key):
        order = (times[0], True) if times else None
    hottest = None
    if times:
        key = order[0] if order and order[0] in times else times[0]
        pairs = zip(shown.values(key), shown.rows.tolist(), strict=True)
        # The owner of a subgraph only adds up the nodes in it.
        own = ((ns, at) for ns, at in pairs if ns is not None and not nodes[at].subgraphs)
        hottest = max(own, key=lambda one: one[0], default=(0, None))[1]
    listed = (nodes[at] for at in shown.rows.tolist())
    device_ns = timed.timing.device.total_ns(listed) if timed.timing else None
    shown = shown.sorted_by(*order) if order else shown
    return replace(known, shown=shown, order=order, hottest=hottest, device_ns=device_ns)


def _all_nodes(timed: TimedModel, progress: Progress) -> _Nodes:
    table, nodes = node_table(timed.model, timed.timing, progress)
    types = sorted(Counter(node.type for node in nodes).items())
    keys = [key for key in table.keys if key in ("name", "type") or any(table.values(key))]
    if len(set(table.values("graph"))) == 1 and "graph" in keys:
        keys.remove("graph")
    return _Nodes(timed, table, nodes, types, keys, table)
