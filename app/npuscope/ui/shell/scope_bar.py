"""The bar on top: which run, rank and step every page is about, and the search."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QComboBox, QWidget

from npuscope.analysis.ranks.job import ranks_loaded, world_size_of
from npuscope.analysis.ranks.model import RankSummary
from npuscope.model.receipt import Identity, Source
from npuscope.ui.phrases import worded
from npuscope.ui.shell.receipt import (
    export_label,
    files_read_label,
    graph_title_of,
    identity_of,
    run_index,
    run_title,
    source_labels,
)
from npuscope.ui.shell.search_box import SearchBox
from npuscope.ui.shell.step_chooser import StepChooser
from npuscope.ui.shell.steps import OpenSteps
from npuscope.ui.state import SharedState
from npuscope.ui.theme import SYNTHETIC, strong_font
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import combo_box, tool_button
from npuscope.ui.widgets.labels import badge, plain_label
from npuscope.ui.widgets.layouts import row

_TITLE_PX = 260


class ScopeBar(QWidget):
    def __init__(
        self,
        state: SharedState,
        steps: OpenSteps,
        partial: QWidget,
        show_receipt: Callable[[], None],
    ) -> None:
        """`partial` takes the room of the steps, which a first stage lacks."""
        super().__init__()
        self._state = state
        self.title, self.rank, self.loaded = plain_label(), plain_label(), plain_label()
        self.title.setFont(strong_font(self.font()))
        self.loaded.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.synthetic = badge(tr("Synthetic"), SYNTHETIC)
        self.synthetic.setToolTip(tr("Generated data: no device recorded these times."))
        self.ranks, self.exports = _chooser(tr("Rank")), _chooser(tr("Read from"))
        self.exports.setToolTip(tr("Which export of this run is read"))
        self.steps = StepChooser(state, steps)
        self.receipt = tool_button(tr("Files read"), show_receipt)
        left = self.title, self.synthetic, self.rank, self.ranks, self.loaded, self.steps
        self.search = SearchBox(state)
        right = (self.search, 1), self.exports, self.receipt
        line = row(*left, partial, *right, margins=(10, 4, 8, 4), spacing_px=10)
        # As tall with either as without, so that the panels stay still.
        line.addStrut(max(one.sizeHint().height() for one in (self.steps, partial)))
        self.setLayout(line)
        state.cluster_changed.connect(self._follow_cluster)
        self.hide()

    def show_open(self, sources: Sequence[Source]) -> None:
        capture, graph, run = self._state.capture, self._state.graph, self._state.run
        title = run_title(run.paths) if run else graph_title_of(graph.model) if graph else ""
        self.title.setText(
            self.title.fontMetrics().elidedText(title, Qt.TextElideMode.ElideLeft, _TITLE_PX)
        )
        self.setVisible(bool(run or graph or capture))
        self.synthetic.setVisible(capture is not None and capture.identity.synthetic)
        for part in (self.ranks, self.exports, self.receipt):
            part.setVisible(capture is not None)
        self.rank.setText(identity_of(capture) if capture and len(sources) < 2 else "")
        self.rank.setVisible(bool(self.rank.text()))
        self._show_loaded()
        if capture is not None:
            _offer(self.ranks, source_labels(sources), run_index(capture, sources))
            exports = sources[self.ranks.currentIndex()].exports
            _offer(self.exports, [*map(export_label, exports)], exports.index(capture.source))
            self.receipt.setText(files_read_label(capture))

    def _follow_cluster(self) -> None:
        if cluster := self._state.cluster:
            cluster.progressed.connect(self._show_loaded)

    def _show_loaded(self) -> None:
        capture, cluster = self._state.capture, self._state.cluster
        if cluster and cluster.pending:
            words = tr("Loading ranks: {0:,} of {1:,}")
            self.loaded.setText(words.format(len(cluster.summaries), len(cluster.ranks)))
            return
        known: list[Identity | RankSummary] = [
            *(cluster.summaries if cluster else ()),
            *([capture.identity] if capture else ()),
        ]
        loaded = len(cluster.summaries) if cluster else 1
        size, is_known = world_size_of(known, loaded)
        text = worded(ranks_loaded(loaded, size, is_known)) if size > 1 else ""
        if text and cluster and (count := sum(not one.source for one in cluster.ranks.values())):
            words = (
                tr("{0}, 1 only as a summary") if count == 1 else tr("{0}, {1} only as summaries")
            )
            text = words.format(text, count)
        self.loaded.setText(text)


def _chooser(name: str) -> QComboBox:
    chooser = combo_box(name=name, grows=True)
    chooser.setMaximumWidth(460)
    chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # W, A, S, D would pick an item
    return chooser


def _offer(chooser: QComboBox, labels: Sequence[str], chosen: int) -> None:
    chooser.clear()
    chooser.addItems(labels)
    chooser.setCurrentIndex(chosen)
    chooser.setVisible(len(labels) > 1)
