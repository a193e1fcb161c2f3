"""The chart of a dump's stages, counted one by one while it is in view."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from npuscope.graph.formats.discover import stages_of
from npuscope.graph.model import GraphSource
from npuscope.graph.stages.history import Census, census_of, history_text
from npuscope.model.translation import in_language
from npuscope.ui.graph.stages.chart import StageChart
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.theme import TOOL_BAR
from npuscope.ui.translation import tr, window_language
from npuscope.ui.widgets.controls import tool_button
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import column, row


class StageHistory(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._sources: Sequence[GraphSource] = ()
        self._stages: Sequence[GraphSource] = ()
        self._counted: dict[GraphSource, Census] = {}
        self._name: str | None = None
        self._is_stopped = False
        self._counting = Job(self)
        self._counting.failed.connect(state.message)
        self.chart = StageChart()
        self.text = plain_label(wraps=True)
        self.text.setMinimumWidth(1)
        self.stop = tool_button("", self._toggle)
        self.setLayout(column(self.chart, row((self.text, 1), self.stop, margins=TOOL_BAR)))
        self.chart.chosen.connect(state.stage_requested)

    def follow_graph(self) -> None:
        opened = self._state.graph
        sources, shown = (opened.sources, opened.model.source) if opened else ((), None)
        if sources is not self._sources:  # a folder that is opened again may have changed
            self._sources, self._counted, self._name, self._is_stopped = sources, {}, None, False
        self._stages = stages_of(shown, sources) if shown else ()
        self.setVisible(len(self._stages) > 1)
        self._count_next()

    def trace(self, name: str | None) -> None:
        self._name = name
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        self._count_next()

    def hideEvent(self, event: QHideEvent) -> None:
        self._counting.cancel()

    def _toggle(self) -> None:
        self._is_stopped = not self._is_stopped
        self._count_next()

    def _count_next(self) -> None:
        self._counting.cancel()
        waiting = next((one for one in self._stages if one not in self._counted), None)
        if waiting and self.isVisible() and not self._is_stopped:
            self._counting.start(partial(census_of, waiting), self._take)
        self._show()

    def _take(self, census: Census) -> None:
        self._counted[census.source] = census
        self._count_next()

    def _show(self) -> None:
        opened, stages = self._state.graph, self._stages
        shown = opened.model.source if opened else None
        self.chart.show_stages(stages, self._counted, shown, self._name)
        counted = [self._counted[one] for one in stages if one in self._counted]
        self.stop.setText(tr("Go On") if self._is_stopped else tr("Stop"))
        self.stop.setVisible(len(counted) < len(stages))
        if len(counted) < len(stages):
            text = tr("Stages counted: {0} of {1}").format(len(counted), len(stages))
        elif self._name is None:
            text = tr("Select a node to see in which stage it appeared or vanished.")
        else:
            with in_language(window_language()):
                text = history_text(counted, self._name)
        self.text.setText(text)
