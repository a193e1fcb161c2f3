"""The wall time of a step and its parts, before and after: in figures, and as bars."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QWidget

from npuscope.analysis.compare.changes import for_reading
from npuscope.analysis.compare.figures import FIGURES
from npuscope.analysis.compare.wall_time import PART_COLUMN, PARTS, stacks_of
from npuscope.analysis.steps.phases import PHASE_COLUMN
from npuscope.model.table import Table
from npuscope.ui.state import SharedState
from npuscope.ui.theme import COMMUNICATION, COMPUTING, IDLE
from npuscope.ui.widgets.charts.stacked import Bars, BarSeries, StackedBars
from npuscope.ui.widgets.layouts import column, splitter
from npuscope.ui.widgets.table import TableView
from npuscope.ui.widgets.table_model import translated

_FIGURES = ("delta_ns", "delta_share", "change", "before_ns", "after_ns")


class WallTimeView(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self.table, self.bars = TableView(state, "wall_time"), StackedBars()
        self.setLayout(column(splitter((self.table, 60), (self.bars, 40))))

    def show_changes(self, changes: Table, titles: Sequence[str]) -> None:
        labels = [key for key in for_reading(changes).keys if key not in FIGURES]
        self.table.show_table(changes.select(*labels, *_FIGURES))
        stacks, phases = stacks_of(changes), translated(PHASE_COLUMN).labels
        labels = [
            f"{phases.get(phase, phase)} {title}".strip() for phase in stacks for title in titles
        ]
        parts_ns = np.array(list(stacks.values()), np.int64).reshape(-1, len(PARTS))
        series = [
            BarSeries(translated(PART_COLUMN).labels[part], colour, values_ns)
            for part, colour, values_ns in zip(
                PARTS, (COMPUTING, COMMUNICATION, IDLE), parts_ns.T, strict=True
            )
        ]
        self.bars.show_bars(Bars(labels, series, np.zeros(len(labels), bool)))

    def clear(self) -> None:
        self.table.clear()
        self.bars.clear()
