"""The Stages tab: the graph in the picture, compared with another."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit

from npuscope.graph.formats.discover import stages_of
from npuscope.graph.model import GraphSource
from npuscope.graph.stages.tables import Fate
from npuscope.run.documents import find_stage
from npuscope.ui.graph.content import node_choice
from npuscope.ui.graph.controls import chooser, stage_labels
from npuscope.ui.graph.stages.content import Compared, compared
from npuscope.ui.graph.stages.history import StageHistory
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.theme import HEADING, TOOL_BAR
from npuscope.ui.translation import tr
from npuscope.ui.widgets.brief_table import BriefTable
from npuscope.ui.widgets.controls import combo_box, tool_button
from npuscope.ui.widgets.dialogs import ask_to_open
from npuscope.ui.widgets.labels import ElidedLabel, plain_label
from npuscope.ui.widgets.layouts import column, row
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView
from npuscope.ui.widgets.view_switch import ViewSwitch


class StagesPanel(Panel[Compared]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._opened = state.graph
        self._is_chosen = False  # else the other graph is the stage before the one shown
        self._file: GraphSource | None = None  # from outside the dump
        self._finding = Job(self)
        self._finding.failed.connect(state.failed)
        self.history = StageHistory(state)
        self.other = chooser(tr("Compare with"), 100)
        self.browse = tool_button(tr("File…"), self._ask, tr("Compare with any other graph"))
        self.summary = plain_label(wraps=True)
        self.summary.setMinimumWidth(1)
        self.bookkeeping = ElidedLabel()
        self.list = BriefTable(state, "differences", text_letters=15)
        self.types = TableView(state, "differences_by_type", text_letters=22)
        self.changes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.changes.setAccessibleName(tr("Detail"))
        self.changes.setFixedHeight(6 * self.fontMetrics().height())
        self.switch = ViewSwitch((tr("Nodes"), self.list), (tr("By Type"), self.types))
        self.fate = combo_box(
            (tr("All"), None),
            (tr("Fused"), Fate.FUSED.value),
            (tr("Changed"), Fate.CHANGED.value),
            (tr("Added"), Fate.ADDED.value),
            (tr("Removed"), Fate.REMOVED.value),
            name=tr("Change"),
        )
        choice = row(plain_label(tr("Compare with")), (self.other, 1), self.browse, margins=HEADING)
        result = column(
            row(self.summary, margins=TOOL_BAR),
            row(self.switch, None, self.fate, margins=TOOL_BAR),
            (self.list, 1),
            (self.types, 1),
            self.changes,
            row(self.bookkeeping, margins=TOOL_BAR),
        )
        self.setLayout(column(self.history, choice, (self.covered(result), 1), spacing_px=0))
        self.switch.arrange(shows_all=False)
        self.setFocusProxy(self.list)
        self.other.activated.connect(self._choose_other)
        self.fate.currentIndexChanged.connect(self._show_rows)
        self.switch.currentChanged.connect(lambda at: self.fate.setEnabled(at == 0))
        self.list.picked.connect(partial(self._pick, may_switch=False))
        self.list.opened.connect(partial(self._pick, may_switch=True))
        state.selection_changed.connect(self._follow_selection)
        self._follow_graph()

    def follow_state(self) -> None:
        self.state.graph_changed.connect(self._follow_graph)
        self.state.graph_edited.connect(self.refresh)

    def measure(self) -> Work[Compared] | None:
        opened, other = self.state.graph, self.other.currentData()
        if opened is None or other is None:
            self.cover.say(tr("Choose a stage or a file to compare this graph with."))
            return None
        order = list(opened.sources)
        own = order.index(opened.model.source) if opened.model.source in order else len(order)
        is_after = other not in order[own:]
        return partial(
            compared, opened.model, self.result.other if self.result else other, is_after
        )

    def present(self, result: Compared) -> None:
        edits = self.state.graph.edits if self.state.graph else None
        edited = [tr("This includes your what-if edits.")] if edits and edits.made else []
        self.summary.setText("\n".join([result.summary, *edited]))
        self.bookkeeping.set_line(result.bookkeeping)
        self.types.show_table(result.types)
        self._show_rows()
        self.state.marks_offered.emit(self, result.marks)

    def clear(self) -> None:
        self.summary.clear()
        self.list.clear()
        self.types.clear()
        self.changes.hide()
        self.state.marks_offered.emit(self, ())

    def say(self, text: str) -> None:
        """The cover says it."""

    def _follow_graph(self) -> None:
        before, opened = self._opened, self.state.graph
        self._opened, other = opened, self.other.currentData()
        shown = opened.model.source if opened else None
        if not (before and opened and before.sources is opened.sources):
            self._is_chosen, self._file = False, None
            self._finding.cancel()
        elif other == shown:  # the same two, seen from the other side
            other = before.model.source
        if not self._is_chosen:
            stages = stages_of(shown, opened.sources) if opened and shown else []
            at = stages.index(shown) if shown in stages else 0
            other = stages[at - 1 if at else 1] if len(stages) > 1 else None
        self.history.follow_graph()
        self._offer(other)

    def _offer(self, other: GraphSource | None) -> None:
        opened = self.state.graph
        sources = list(opened.sources) if opened else []
        self.state.inputs[self] = self._file.files if self._file else ()
        self.other.clear()
        self.other.addItem(tr("Nothing"), None)
        for label, source in zip(stage_labels(sources), sources, strict=True):
            if opened and source != opened.model.source:
                self.other.addItem(label, source)
        if self._file and self._file not in sources:
            self.other.addItem(f"{self._file.path.parent.name}/{self._file.path.name}", self._file)
        listed = [self.other.itemData(at) for at in range(self.other.count())]
        self.other.setCurrentIndex(listed.index(other) if other in listed else 0)
        self.start_over()

    def _choose_other(self) -> None:
        self._is_chosen = True
        self.start_over()

    def _ask(self) -> None:
        def take(source: GraphSource) -> None:
            self._is_chosen, self._file = True, source
            self._offer(source)

        source = self.state.graph.model.source if self.state.graph else None
        ask_to_open(
            self,
            tr("Compare with any other graph"),
            QFileDialog.FileMode.ExistingFile,
            lambda paths: self._finding.start(lambda job: find_stage(paths[0], None, job)[0], take),
            source.path.parent if source and not source.archive else None,
        )

    def _show_rows(self) -> None:
        if (result := self.result) is not None:
            fate = self.fate.currentData()
            kept = np.array([fate in (None, one.fate) for one in result.rows], np.bool_)
            self.list.show_briefly(result.table[kept], ("change", "name", "type"))
            self._follow_selection()

    def _pick(self, at: int, may_switch: bool) -> None:
        opened, result = self.state.graph, self.result
        if opened is None or result is None:
            return
        named, node = result.rows[at].node, result.shown_node(at)
        is_stage = result.other.source in opened.sources
        if may_switch and is_stage and node is not named and result.rows[at].fate != Fate.CHANGED:
            self._is_chosen = True
            self.state.stage_node_requested.emit(result.other, named)
        elif node is not None:
            if (timed := self.state.timed_graph) and timed.model is opened.model:
                self.state.select_nodes(node_choice(timed, [node]), self)
        else:
            self.state.clear_selection()
            words = tr("{0} is only in the other graph.").format(named.name)
            hint = tr("Double-click to show it there.") if is_stage else ""
            self.state.message.emit(f"{words} {hint}".strip())
        self.history.trace(named.name)
        self._describe(at)

    def _describe(self, at: int | None) -> None:
        """The list has no room for all that changed in a node."""
        text = self.result.lines_of(at) if self.result and at is not None else ""
        self.changes.setPlainText(text)
        self.changes.setVisible(bool(text))

    def _follow_selection(self) -> None:
        choice, result = self.state.selection.nodes, self.result
        if choice is None or not choice.nodes:
            return
        spans, rows = self.list.selected_spans(), self.list.table.rows
        if result and spans and result.shown_node(int(rows[spans[0][0]])) is choice.nodes[0]:
            return  # several rows can lead to one node
        self.history.trace(choice.nodes[0].name)
        at = result.row_of.get(choice.nodes[0]) if result else None
        self._describe(at)
        self.list.select_row(at)
