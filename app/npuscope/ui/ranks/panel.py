"""Every rank's steps as a heat map, the late ranks, the traffic, and each shared collective."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QPushButton,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from npuscope.analysis.ranks.across import Shared
from npuscope.analysis.ranks.late import LateRank
from npuscope.model.arrays import NONE
from npuscope.model.units import short_duration, short_size
from npuscope.ui.colours import STEP_COLOURS
from npuscope.ui.jobs import Job
from npuscope.ui.ranks.figures import Figures, figures_of
from npuscope.ui.state import SharedState
from npuscope.ui.widgets.charts.heat import HeatGrid, HeatMap
from npuscope.ui.widgets.charts.stacked import Bars, BarSeries, StackedBars
from npuscope.ui.widgets.labels import ElidedLabel
from npuscope.ui.widgets.table import Column, Form, RecordTable

_REVEALED = 16
_BREAKDOWNS = 4


class RanksPage(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state, self._job = state, Job(self)
        self._figures: Figures | None = None
        self._chosen: Shared | None = None
        self.measure, self.status, self.problems = QComboBox(), ElidedLabel(), ElidedLabel()
        self.measure.addItems(
            [
                self.tr("Computing"),
                self.tr("Exposed communication"),
                self.tr("Free"),
                self.tr("Whole step"),
                self.tr("Matrix: size"),
                self.tr("Matrix: time"),
                self.tr("Matrix: bandwidth"),
            ]
        )
        self.measure.setCurrentIndex(1)
        self.heat, self.bars = HeatMap(), StackedBars()
        self.late, self.shared = RecordTable("late_ranks"), RecordTable("collectives")
        self.align = QPushButton(self.tr("Align on It and Show"))
        self.align.setToolTip(self.tr("Move the clocks so that this collective ends at one time."))
        self.lists = QTabWidget(documentMode=True)
        self.lists.addTab(self.late, self.tr("Late ranks"))
        self.lists.addTab(self.shared, self.tr("Collectives"))
        self.lists.setCornerWidget(self.align)
        self._lay_out()
        self.measure.currentIndexChanged.connect(self._show_heat)
        self.heat.picked.connect(self._open_step)
        self.late.picked.connect(self._choose_late)
        self.shared.picked.connect(self._choose_shared)
        for table in (self.late, self.shared):
            table.opened.connect(lambda _: self._reveal(aligned=False))
            table.message.connect(state.message)
        self.align.clicked.connect(lambda: self._reveal(aligned=True))
        self._job.failed.connect(state.message)
        state.cluster_changed.connect(self._start_over)
        self._start_over()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._measure()

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        bar.addWidget(self.measure)
        bar.addWidget(self.status, 1)
        right = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        right.addWidget(self.lists)
        right.addWidget(self.bars)
        right.setSizes([5500, 4500])
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.heat)
        splitter.addWidget(right)
        splitter.setSizes([4000, 6000])
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 3, 0, 0)
        column.setSpacing(3)
        column.addLayout(bar)
        column.addWidget(self.problems)
        column.addWidget(splitter, 1)
        self.setFocusProxy(self.late)

    def _start_over(self) -> None:
        self._job.cancel()
        self.problems.hide()
        self._show(figures_of(()))
        self._figures = None
        if cluster := self._state.cluster:
            cluster.progressed.connect(self._measure)
        self._measure()

    def _measure(self) -> None:
        if (cluster := self._state.cluster) is None or not self.isVisible():
            return
        self.problems.set_line(" ".join(cluster.problems))
        self.problems.setVisible(bool(cluster.problems))
        summaries = cluster.summaries
        if self._figures is None or len(summaries) != len(self._figures.summaries):
            self._job.start(lambda _: figures_of(summaries), self._show)

    def _show(self, figures: Figures) -> None:
        self._figures, cluster = figures, self._state.cluster
        total = len(cluster.members) if cluster else 0
        parts = [self.tr("Ranks: {0} of {1}").format(len(figures.summaries), total)]
        if figures.late:
            parts.append(self.tr("Latest: {0}").format(figures.late[0].key))
        elif figures.shared:
            parts.append(self.tr("No rank is late"))
        if figures.spreads:
            text = self.tr("Spread across ranks: computing {0:.0%}, exposed {1:.0%}, free {2:.0%}")
            parts.append(text.format(*figures.spreads.values()))
        if any(one.vendor for one in figures.summaries):
            parts.insert(1, self.tr("The vendor's figures"))
        if any(one.synthetic for one in figures.summaries):
            parts.insert(0, self.tr("Synthetic"))
        self.status.set_line(" · ".join(parts))
        self._show_heat()
        self.late.show_columns(self._late_columns(figures.late))
        self.shared.show_columns(self._shared_columns(figures))
        self.lists.setCurrentWidget(self.late if figures.late else self.shared)
        (self.late if figures.late else self.shared).select_row(0)
        self._choose(figures.late[0].worst if figures.late else next(iter(figures.shared), None))

    def _late_columns(self, late: list[LateRank]) -> list[Column]:
        lead = self.tr(
            "How much less time it spent in collectives than the rank that waited most, in the "
            "steps and groups where it was among the three lowest and at least 10% under."
        )
        votes = self.tr("Collectives in which it was an outlier on the short side.")
        extra = self.tr("What it did before: in that collective's step, against the median rank.")
        busy_ns, free_ns = [a.extra_computing_ns for a in late], [a.extra_free_ns for a in late]
        return [
            Column("rank", self.tr("Rank"), Form.TEXT, [one.key for one in late]),
            Column(
                "lead_ns", self.tr("Waited less"), Form.DURATION, [a.lead_ns for a in late], lead
            ),
            Column("votes", self.tr("Votes"), Form.COUNT, [one.votes for one in late], votes),
            Column("extra_computing_ns", self.tr("Computing"), Form.CHANGE, busy_ns, extra),
            Column("extra_free_ns", self.tr("Free"), Form.CHANGE, free_ns, extra),
            Column("step", self.tr("Step"), Form.TEXT, [one.worst.step for one in late]),
            Column(
                "collective", self.tr("Most of all at"), Form.TEXT, [a.worst.name for a in late]
            ),
        ]

    def _shared_columns(self, figures: Figures) -> list[Column]:
        shared, rule = figures.shared, self.tr("Its longest duration on a rank, less its shortest.")
        return [
            Column("name", self.tr("Name"), Form.TEXT, [one.name for one in shared]),
            Column("step", self.tr("Step"), Form.TEXT, [one.step for one in shared]),
            Column("spread_ns", self.tr("Spread"), Form.DURATION, figures.spreads_ns, rule),
            Column("shortest", self.tr("Last to arrive"), Form.TEXT, figures.shortest),
            Column("ranks", self.tr("Ranks"), Form.COUNT, [len(one.on) for one in shared]),
        ]

    def _show_heat(self) -> None:
        if (figures := self._figures) is None:
            return
        if (at := self.measure.currentIndex()) < _BREAKDOWNS:
            values = figures.parts_ns[at] if at < _BREAKDOWNS - 1 else figures.parts_ns.sum(axis=0)
            steps = [self.tr("Step {0}").format(name) if name else "" for name in figures.steps]
            rows = [one.key for one in figures.summaries]
            self.heat.show_grid(
                HeatGrid(rows, steps, values, short_duration), self.tr("No steps yet.")
            )
            return
        size, time_ns = figures.traffic
        speed = size / np.where(time_ns > 0, time_ns, np.nan)
        forms = (size, short_size), (time_ns, short_duration), (speed, "{:.3g} GB/s".format)
        rows = [self.tr("From {0}").format(rank) for rank in figures.linked]
        columns = [self.tr("To {0}").format(rank) for rank in figures.linked]
        lack = self.tr(
            "The matrix is the vendor's. Record on an NPU at Level1, and open all ranks of a group."
        )
        self.heat.show_grid(HeatGrid(rows, columns, *forms[at - _BREAKDOWNS]), lack)

    def _open_step(self, row: int, column: int) -> None:
        if (figures := self._figures) is None or self.measure.currentIndex() >= _BREAKDOWNS:
            return
        summary, state = figures.summaries[row], self._state
        step = next(one for one in summary.steps if (one.step or "") == figures.steps[column])

        def show() -> None:
            state.panel_requested.emit("timeline")
            if not step.vendor:
                state.zoom_requested.emit(step.start_ns, step.end_ns)

        state.rank_requested.emit(summary.key, show)

    def _choose_late(self, row: int) -> None:
        self._choose(self._figures.late[row].worst if self._figures else None)

    def _choose_shared(self, row: int) -> None:
        self._choose(self._figures.shared[row] if self._figures else None)

    def _choose(self, chosen: Shared | None) -> None:
        self._chosen = chosen
        self.align.setEnabled(bool(chosen and self._slices(chosen)))
        if chosen is None:
            self.bars.clear()
            return
        durations_ns = np.array([one.duration_ns for one in chosen.on.values()])
        least_ns = np.full(len(durations_ns), durations_ns.min())
        series = (
            BarSeries(chosen.name[:48], STEP_COLOURS["computing_ns"], least_ns),
            BarSeries(
                self.tr("Beyond the shortest"),
                STEP_COLOURS["not_overlapped_ns"],
                durations_ns - least_ns,
            ),
        )
        is_last = durations_ns == least_ns
        self.bars.show_bars(Bars(list(chosen.on), series, is_last, self.tr("Last to arrive")))

    def _slices(self, chosen: Shared) -> list[tuple[str, int]]:
        """Of the ranks that came last, and of the one that waited longest."""
        ranked = sorted(chosen.on.items(), key=lambda item: item[1].duration_ns)
        ranked[_REVEALED - 1 : -1] = []
        return [(key, one.slice_id) for key, one in ranked if one.slice_id != NONE]

    def _reveal(self, aligned: bool) -> None:
        if (cluster := self._state.cluster) is None or (chosen := self._chosen) is None:
            return
        if not (slices := self._slices(chosen)):
            self._state.message.emit(self.tr("A summary has no timeline."))
            return
        if aligned:
            cluster.set_offsets(chosen.offsets_ns(cluster.offsets_ns))
        cluster.reveal(slices)
        self._state.panel_requested.emit("all")
