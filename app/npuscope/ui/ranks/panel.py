"""The verdict on a job, a bar for each of its ranks, and the evidence in tabs below."""

from PySide6.QtCore import Qt

from npuscope.analysis.ranks.arrivals import Arrivals
from npuscope.analysis.ranks.late import LATE_KEYS, late_table
from npuscope.analysis.ranks.links import slow_link_table
from npuscope.analysis.ranks.pairing import Shared
from npuscope.analysis.ranks.peers import waits_table
from npuscope.analysis.ranks.pipeline import Lane
from npuscope.analysis.ranks.reading import lacks
from npuscope.model.arrays import NONE
from npuscope.ui.phrases import worded
from npuscope.ui.ranks.figures import RankFigures, arrival_bars, figures_of
from npuscope.ui.ranks.pipeline import PipelineView
from npuscope.ui.shell.receipt import without_folders
from npuscope.ui.state import SharedState
from npuscope.ui.theme import HEADING, INSET, heading_font
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.charts.heat import HeatMap
from npuscope.ui.widgets.charts.members import MemberMap
from npuscope.ui.widgets.charts.stacked import StackedBars
from npuscope.ui.widgets.controls import combo_box, push_button, tab_widget
from npuscope.ui.widgets.labels import ElidedLabel, plain_label
from npuscope.ui.widgets.layouts import column, holder, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView

_REVEALED = 16


class RanksPage(Panel[RankFigures]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._chosen: Shared | None = None
        self.verdict, self.lacks = plain_label(wraps=True), plain_label(wraps=True)
        self.verdict.setFont(heading_font(self.font()))
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.problems = ElidedLabel()
        self.job = StackedBars()
        self.groups = MemberMap(tr("Parallel groups: ranks of one colour in a row are one group"))
        self.views, self.pipeline = tab_widget(), PipelineView()
        self.views.addTab(self.pipeline, tr("Pipeline"))
        self._add_waits()
        self._add_steps()
        self._add_links()
        top = splitter((self.job, 58), (self.groups, 42))
        body = splitter((top, 42), (self.views, 58), vertical=True)
        lines = column(self.verdict, self.lacks, self.status, self.problems, margins=HEADING)
        self.setLayout(column(lines, (body, 1), spacing_px=0))
        self.setFocusProxy(self.views)
        self.job.picked.connect(self._open_rank)
        self.pipeline.chart.picked.connect(self._open_time)
        self._follow_cluster()

    def _add_waits(self) -> None:
        state = self.state
        self.late, self.shared = TableView(state, "late_ranks"), TableView(state, "collectives")
        self.peers, self.bars = TableView(state, "waited_for"), StackedBars()
        self.align = push_button(tr("Show This Collective in All Timelines"), self._align)
        self.no_timeline = ElidedLabel()
        self.lists = tab_widget()
        self.lists.addTab(self.late, tr("Late ranks"))
        self.lists.addTab(self.peers, tr("Ranks waited for"))
        self.lists.addTab(self.shared, tr("Collectives"))
        chosen = column((self.bars, 1), self.no_timeline, row(None, self.align))
        self.waits = holder(column(splitter((self.lists, 58), (chosen, 42)), margins=INSET))
        self.views.addTab(self.waits, tr("Who waited for whom"))
        self.late.picked.connect(self._choose_late)
        self.shared.picked.connect(self._choose_shared)
        self.late.opened.connect(self._reveal)
        self.shared.opened.connect(self._reveal)

    def _add_steps(self) -> None:
        titles = tr("Computing"), tr("Exposed communication"), tr("Idle"), tr("Whole step")
        self.figure, self.heat = combo_box(*((title, None) for title in titles)), HeatMap()
        self.figure.setCurrentIndex(1)
        self.steps = holder(column(row(self.figure, None), (self.heat, 1), margins=INSET))
        self.views.addTab(self.steps, tr("Steps"))
        self.figure.currentIndexChanged.connect(self._show_grids)
        self.heat.picked.connect(self._open_step)

    def _add_links(self) -> None:
        titles = tr("Bandwidth"), tr("Size"), tr("Time")
        self.link_figure, self.matrix = combo_box(*((title, None) for title in titles)), HeatMap()
        self.slow_links = TableView(self.state, "slow_links")
        halves = splitter((self.matrix, 62), (self.slow_links, 38))
        self.links = holder(column(row(self.link_figure, None), (halves, 1), margins=INSET))
        self.views.addTab(self.links, tr("Links"))
        self.link_figure.currentIndexChanged.connect(self._show_grids)

    def follow_state(self) -> None:
        self.state.cluster_changed.connect(self._follow_cluster)
        self.state.step_changed.connect(self._follow_step)

    def _follow_step(self) -> None:
        self.pipeline.choose_step(self.state.marked_step)

    def say(self, text: str) -> None:
        super().say(text)
        self.status.setVisible(bool(text) and self.status.parent() is not None)

    def measure(self) -> Work[RankFigures] | None:
        if (cluster := self.state.cluster) is None:
            return None
        capture, run = self.state.capture, self.state.run
        warned = capture.source.left_out if capture else ()  # in the bar above
        text = " ".join(tr_remark(one) for one in cluster.problems if one not in warned)
        self.problems.set_line(without_folders(text, run.paths if run else ()))
        self.problems.setVisible(bool(text))
        summaries, has_verdict = cluster.summaries, not cluster.pending
        return lambda _: figures_of(summaries, has_verdict)

    def present(self, figures: RankFigures) -> None:
        found = figures.found
        verdict = worded(found.verdict)
        if not figures.has_verdict:
            verdict = tr("The other ranks are still being indexed, so there is no verdict yet.")
        self.verdict.setText(verdict)
        self.lacks.setText(" ".join(map(worded, lacks(found.summaries))))
        self.lacks.setVisible(bool(self.lacks.text()))
        notes = [tr("Synthetic")] * any(one.synthetic for one in found.summaries)
        if vendor := sum(one.vendor for one in found.summaries):
            text = tr("For {0} of the {1} ranks loaded, there are only the vendor's figures.")
            notes.append(text.format(vendor, len(found.summaries)))
        self.say(" · ".join(notes))
        self.job.show_bars(figures.job_bars)
        self.groups.show_groups(figures.job_bars.labels, figures.groups)
        self.groups.setVisible(bool(figures.groups))
        self._show_grids()
        if figures.has_verdict:
            self._show_evidence(figures)

    def clear(self) -> None:
        self.verdict.clear()
        for widget in (self.lacks, self.problems, self.groups, self.slow_links):
            widget.hide()
        for shown in (self.job, self.late, self.peers, self.shared):
            shown.clear()
        self.heat.show_grid(None, tr("No steps yet."))
        self.matrix.show_grid(None)
        self.views.setTabVisible(0, False)
        self.views.setCurrentWidget(self.steps)
        self._choose(None)

    def _follow_cluster(self) -> None:
        if cluster := self.state.cluster:
            cluster.progressed.connect(self.refresh)
        self.start_over()

    def _show_evidence(self, figures: RankFigures) -> None:
        """And brings forward what bears out the verdict."""
        found = figures.found
        if is_pipeline := bool(found.job.pipelines and figures.steps):
            self.pipeline.show_job(found, figures.steps)
            self._follow_step()
        self.views.setTabVisible(0, is_pipeline)
        self.late.show_table(late_table(found.late).select(*LATE_KEYS))
        self.peers.show_table(waits_table(found.waited_for))
        self.shared.show_table(figures.shared_table)
        self.slow_links.show_table(slow_link_table(found.slow_links))
        self.slow_links.setVisible(bool(found.slow_links))
        self.lists.setTabVisible(0, bool(found.late))
        self.lists.setTabVisible(1, bool(found.waited_for))
        self.lists.tabBar().setVisible(bool(found.late or found.waited_for))
        self.lists.setCurrentIndex(0 if found.late else 1 if found.waited_for else 2)
        if found.late:
            self.late.select_row(0)
            self._choose_late(0)
        elif figures.arrivals:
            self.shared.select_row(0)
            self._choose_shared(0)
        views = {"stage": self.pipeline, "source": self.links, "rank": self.waits}
        named = (view for key, view in views.items() if key in found.verdict.values)
        self.views.setCurrentWidget(next(named, self.steps))

    def _show_grids(self) -> None:
        if figures := self.result:
            self.heat.show_grid(figures.step_grid(self.figure.currentIndex()), tr("No steps yet."))
            lack = tr(
                "The matrix is the vendor's. Record on an NPU at Level1, and open all ranks of a "
                "group."
            )
            self.matrix.show_grid(figures.link_grid(self.link_figure.currentIndex()), lack)

    def _open_rank(self, at: int) -> None:
        state = self.state
        if self.result and (summary := self.result.ranks[at].summary):
            state.rank_requested.emit(summary.key, lambda: state.panel_requested.emit("timeline"))
        else:
            state.message.emit(tr("That rank is not loaded."))

    def _open_step(self, rank: int, at: int) -> None:
        if (figures := self.result) is None:
            return
        summary, state = figures.found.summaries[rank], self.state
        step = next(one for one in summary.steps if (one.step or "") == figures.steps[at])

        def show() -> None:
            state.panel_requested.emit("timeline")
            if not step.vendor:
                state.set_step(step.step, self)
                state.zoom_requested.emit(step.start_ns, step.end_ns)

        state.rank_requested.emit(summary.key, show)

    def _open_time(self, lane: Lane, start_ns: int, end_ns: int) -> None:
        state, key = self.state, lane.summary.key
        if state.cluster and state.cluster.ranks[key].source:
            state.rank_requested.emit(key, lambda: state.show_time(start_ns, end_ns, 0))
        else:
            state.message.emit(tr("A summary has no timeline."))

    def _choose_late(self, number: int) -> None:
        self._choose(self.result.found.late[number].worst if self.result else None)

    def _choose_shared(self, number: int) -> None:
        self._choose(self.result.arrivals[number].shared if self.result else None)

    def _choose(self, chosen: Shared | None) -> None:
        self._chosen = chosen
        self.align.setEnabled(bool(chosen and self._slices(chosen)))
        lacks_timeline = chosen is not None and not self.align.isEnabled()
        why = tr("These ranks have only summaries, and so no timelines.")
        tip = tr("Move the clocks so that this collective ends at one time.")
        self.align.setToolTip(why if lacks_timeline else tip)
        self.no_timeline.set_line(why)
        self.no_timeline.setVisible(lacks_timeline)
        if chosen is None or self.result is None:
            self.bars.clear()
            return
        found = self.result.found
        self.bars.show_bars(arrival_bars(Arrivals(found).of(chosen), found.job.is_whole))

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
