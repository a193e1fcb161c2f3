"""The wall time of a step and its parts, before and after: in figures, and as bars."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QWidget

from npuscope.analysis.compare.changes import for_reading
from npuscope.analysis.compare.figures import FIGURES
from npuscope.analysis.compare.wall_time import PART_COLUMN, PARTS, WHOLE, stacks_of
from npuscope.analysis.steps.phases import BETWEEN, PHASE_COLUMN
from npuscope.model.table import Table
from npuscope.model.units import short_duration
from npuscope.ui.state import SharedState
from npuscope.ui.theme import COMMUNICATION, COMPUTING, IDLE
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.stacked import Bars, BarSeries, StackedBars
from npuscope.ui.widgets.layouts import column, splitter
from npuscope.ui.widgets.table import TableView
from npuscope.ui.widgets.table_model import translated

_FIGURES = ("delta_ns", "delta_share", "change", "before_ns", "after_ns")


def verdict(changes: Table) -> str:
    """Whether a step became faster: one line, or one for each phase that both sides have."""
    sentences = {
        "faster": tr("Faster: a step takes {share:.1%} less time, from {before} to {after}."),
        "slower": tr("Slower: a step takes {share:.1%} more time, from {before} to {after}."),
        "noise": tr("No clear change: a step went from {before} to {after}, which is noise."),
        "same": tr("No change: a step takes {before} on both sides."),
    }
    unclear = tr(
        "No clear change: a step went from {before} to {after}. With one step on each side, that "
        "may be chance."
    )
    lines = []
    for row in changes.records():
        if row["part"] == WHOLE and row["phase"] != BETWEEN and row["change"] in sentences:
            has_spread = (row["before_spread_ns"], row["after_spread_ns"]) != (None, None)
            is_unclear = row["change"] == "noise" and not has_spread
            sentence = (unclear if is_unclear else sentences[row["change"]]).format(
                share=abs(row["delta_share"] or 0),
                before=short_duration(row["before_ns"]),
                after=short_duration(row["after_ns"]),
            )
            phase = translated(PHASE_COLUMN).labels.get(row["phase"], row["phase"])
            lines.append(f"{phase} · {sentence}" if phase else sentence)
    return "\n".join(lines)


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
