"""Every rank's steps as a heat map, the late ranks, the traffic, and each shared collective."""

import numpy as np
from PySide6.QtWidgets import QComboBox, QTabWidget

from npuscope.analysis.ranks.late import LATE_KEYS, late_table
from npuscope.analysis.ranks.pairing import Shared
from npuscope.model.arrays import NONE
from npuscope.model.units import short_duration, short_size
from npuscope.ui.colours import STEP_COLOURS
from npuscope.ui.ranks.figures import RankFigures, figures_of
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.heat import HeatGrid, HeatMap
from npuscope.ui.widgets.charts.stacked import Bars, BarSeries, StackedBars
from npuscope.ui.widgets.controls import push_button
from npuscope.ui.widgets.labels import ElidedLabel
from npuscope.ui.widgets.layouts import INSET, column, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView

_REVEALED = 16
_BREAKDOWNS = 4


class RanksPage(Panel[RankFigures]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._chosen: Shared | None = None
        self.figure, self.problems = QComboBox(), ElidedLabel()
        self.figure.addItems(
            [
                tr("Computing"),
                tr("Exposed communication"),
                tr("Free"),
                tr("Whole step"),
                tr("Matrix: size"),
                tr("Matrix: time"),
                tr("Matrix: bandwidth"),
            ]
        )
        self.figure.setCurrentIndex(1)
        self.heat, self.bars = HeatMap(), StackedBars()
        self.late, self.shared = TableView(state, "late_ranks"), TableView(state, "collectives")
        tip = tr("Move the clocks so that this collective ends at one time.")
        self.align = push_button(tr("Align on It and Show"), self._align, tip)
        self.lists = QTabWidget(documentMode=True)
        self.lists.addTab(self.late, tr("Late ranks"))
        self.lists.addTab(self.shared, tr("Collectives"))
        self.lists.setCornerWidget(self.align)
        right = splitter((self.lists, 55), (self.bars, 45), vertical=True)
        halves = splitter((self.heat, 40), (right, 60))
        bar = row(self.figure, (self.status, 1))
        self.setLayout(column(bar, self.problems, (halves, 1), margins=INSET))
        self.setFocusProxy(self.late)
        self.figure.currentIndexChanged.connect(self._show_heat)
        self.heat.picked.connect(self._open_step)
        self.late.picked.connect(self._choose_late)
        self.shared.picked.connect(self._choose_shared)
        self.late.opened.connect(self._reveal)
        self.shared.opened.connect(self._reveal)
        self._follow_cluster()

    def follow_state(self) -> None:
        self.state.cluster_changed.connect(self._follow_cluster)

    def measure(self) -> Work[RankFigures] | None:
        if (cluster := self.state.cluster) is None:
            return None
        self.problems.set_line(" ".join(cluster.problems))
        self.problems.setVisible(bool(cluster.problems))
        summaries = cluster.summaries
        return lambda _: figures_of(summaries)

    def present(self, figures: RankFigures) -> None:
        cluster = self.state.cluster
        total = len(cluster.ranks) if cluster else 0
        parts = [tr("Ranks: {0} of {1}").format(len(figures.summaries), total)]
        if figures.late:
            parts.append(tr("Latest: {0}").format(figures.late[0].key))
        elif figures.shared:
            parts.append(tr("No rank is late"))
        if figures.spreads:
            text = tr("Spread across ranks: computing {0:.0%}, exposed {1:.0%}, free {2:.0%}")
            parts.append(text.format(*figures.spreads.values()))
        if any(one.vendor for one in figures.summaries):
            parts.insert(1, tr("The vendor's figures"))
        if any(one.synthetic for one in figures.summaries):
            parts.insert(0, tr("Synthetic"))
        self.say(" · ".join(parts))
        self._show_heat()
        self.late.show_table(late_table(figures.late).select(*LATE_KEYS))
        self.shared.show_table(figures.shared_table)
        self.lists.setCurrentWidget(self.late if figures.late else self.shared)
        if figures.late:
            self.late.select_row(0)
            self._choose_late(0)
        elif figures.shared:
            self.shared.select_row(widest := int(figures.shared_table.rows[0]))
            self._choose_shared(widest)

    def clear(self) -> None:
        self.problems.hide()
        self.heat.show_grid(HeatGrid([], [], np.empty((0, 0)), str), tr("No steps yet."))
        self.late.clear()
        self.shared.clear()
        self._choose(None)

    def _follow_cluster(self) -> None:
        if cluster := self.state.cluster:
            cluster.progressed.connect(self.refresh)
        self.start_over()

    def _show_heat(self) -> None:
        if (figures := self.result) is None:
            return
        if (at := self.figure.currentIndex()) < _BREAKDOWNS:
            values = figures.parts_ns[at] if at < _BREAKDOWNS - 1 else figures.parts_ns.sum(axis=0)
            steps = [tr("Step {0}").format(name) if name else "" for name in figures.steps]
            rows = [one.key for one in figures.summaries]
            self.heat.show_grid(HeatGrid(rows, steps, values, short_duration), tr("No steps yet."))
            return
        size, time_ns = figures.traffic
        speed = size / np.where(time_ns > 0, time_ns, np.nan)
        forms = (size, short_size), (time_ns, short_duration), (speed, "{:.3g} GB/s".format)
        rows = [tr("From {0}").format(rank) for rank in figures.linked]
        columns = [tr("To {0}").format(rank) for rank in figures.linked]
        lack = tr(
            "The matrix is the vendor's. Record on an NPU at Level1, and open all ranks of a group."
        )
        self.heat.show_grid(HeatGrid(rows, columns, *forms[at - _BREAKDOWNS]), lack)

    def _open_step(self, rank: int, at: int) -> None:
        if (figures := self.result) is None or self.figure.currentIndex() >= _BREAKDOWNS:
            return
        summary, state = figures.summaries[rank], self.state
        step = next(one for one in summary.steps if (one.step or "") == figures.steps[at])

        def show() -> None:
            state.panel_requested.emit("timeline")
            if not step.vendor:
                state.zoom_requested.emit(step.start_ns, step.end_ns)

        state.rank_requested.emit(summary.key, show)

    def _choose_late(self, number: int) -> None:
        self._choose(self.result.late[number].worst if self.result else None)

    def _choose_shared(self, number: int) -> None:
        self._choose(self.result.shared[number] if self.result else None)

    def _choose(self, chosen: Shared | None) -> None:
        self._chosen = chosen
        self.align.setEnabled(bool(chosen and self._slices(chosen)))
        if chosen is None:
            self.bars.clear()
            return
        durations_ns = np.array([one.duration_ns for one in chosen.on.values()])
        least_ns = np.full(len(durations_ns), durations_ns.min())
        beyond, beyond_ns = tr("Beyond the shortest"), durations_ns - least_ns
        series = (
            BarSeries(chosen.name[:48], STEP_COLOURS["computing_ns"], least_ns),
            BarSeries(beyond, STEP_COLOURS["not_overlapped_ns"], beyond_ns),
        )
        is_last = beyond_ns == 0
        self.bars.show_bars(Bars(list(chosen.on), series, is_last, tr("Last to arrive")))

    def _slices(self, chosen: Shared) -> list[tuple[str, int]]:
        """Of the ranks that came last, and of the one that waited longest."""
        ranked = sorted(chosen.on.items(), key=lambda item: item[1].duration_ns)
        ranked[_REVEALED - 1 : -1] = []
        return [(key, one.slice_id) for key, one in ranked if one.slice_id != NONE]

    def _align(self) -> None:
        if (cluster := self.state.cluster) and self._chosen:
            cluster.set_offsets(self._chosen.offsets_ns(cluster.offsets_ns))
            self._reveal()

    def _reveal(self) -> None:
        if (cluster := self.state.cluster) is None or self._chosen is None:
            return
        if slices := self._slices(self._chosen):
            cluster.reveal(slices)
            self.state.panel_requested.emit("all")
        else:
            self.state.message.emit(tr("A summary has no timeline."))
