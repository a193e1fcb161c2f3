"""Two runs, ranks or steps: their breakdowns, the kernels that changed, and both timelines."""

from dataclasses import dataclass, replace

import numpy as np

from npuscope.analysis.compare import FIGURES, LABELS, Side, compare, example_of, usual_label
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.timeline import Slice
from npuscope.model.units import short_change, short_duration
from npuscope.model.workspace import Workspace
from npuscope.report.comparison import write_comparison
from npuscope.run.model import Rank
from npuscope.store.combined import CapturePart, CombinedCapture
from npuscope.ui.colours import STEP_COLOURS
from npuscope.ui.compare.side_chooser import SideChooser
from npuscope.ui.state import SharedState
from npuscope.ui.timeline.stacked import StackedTimeline
from npuscope.ui.translation import tr
from npuscope.ui.widgets.charts.stacked import Bars, BarSeries, StackedBars
from npuscope.ui.widgets.controls import combo_box, push_button
from npuscope.ui.widgets.export import Exporter
from npuscope.ui.widgets.layouts import INSET, column, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView


@dataclass(frozen=True, slots=True)
class _Comparison:
    sides: tuple[Side, Side]
    by: str
    table: Table


class ComparePage(Panel[_Comparison]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._offered: object = None
        self._example_job, self._exporter = self.new_job(), Exporter(self, state)
        self._titles = tr("Before"), tr("After")
        self.before, self.after = (SideChooser(title, state) for title in self._titles)
        self.by = combo_box(
            (tr("By op type"), "type"),
            (tr("By name"), "name"),
            (tr("By name + shape"), "shape"),
            (tr("By framework operator"), "operator"),
        )
        self.bars, self.table = StackedBars(), TableView(state, "compare")
        self.stack = StackedTimeline(state, offers_markers=False)  # no workspace would keep them
        self.sheet = push_button(tr("CSV…"), self.table.export_action.trigger)
        self.report = push_button(tr("Report…"), self._ask_for_report)
        top = splitter((self.bars, 30), (self.table, 70))
        self._halves = splitter((top, 40), (self.stack, 60), vertical=True)
        sides = row((self.before, 1), (self.after, 1))
        bar = row(self.by, (self.status, 1), self.sheet, self.report)
        self.setLayout(column(sides, bar, (self._halves, 1), margins=INSET))
        self.setFocusProxy(self.table)
        for chooser in (self.before, self.after):
            chooser.changed.connect(self._suit_sides)
            chooser.said.connect(self.say)
        self.by.activated.connect(self.start_over)
        self.table.picked.connect(self._show_timelines)

    def follow_state(self) -> None:
        self.state.capture_changed.connect(self._follow_run)
        self.state.cluster_changed.connect(self._follow_run)

    def measure(self) -> Work[_Comparison] | None:
        if self._offered is None:
            self._offer()
        if (sides := self._sides()) is None:
            return None
        by = self.by.currentData()
        return lambda _: _Comparison(sides, by, compare(*sides, by))

    def present(self, comparison: _Comparison) -> None:
        sides = comparison.sides
        parts_ns = np.array([list(side.breakdown().values()) for side in sides])
        computing, overlapped, exposed, free = parts_ns.T
        series = (
            BarSeries(tr("Computing"), STEP_COLOURS["computing_ns"], computing - overlapped),
            BarSeries(tr("Overlapped"), STEP_COLOURS["overlapped_ns"], overlapped),
            BarSeries(tr("Exposed"), STEP_COLOURS["not_overlapped_ns"], exposed),
            BarSeries(tr("Free"), STEP_COLOURS["free_ns"], free),
        )
        self.bars.show_bars(Bars(self._titles, series, np.zeros(2, bool)))
        before_ns, after_ns = (computing + exposed + free).tolist()
        text = tr("A step: {0} before, {1} after ({2}). Click a row for both timelines.")
        change = short_change(after_ns - before_ns)
        text = text.format(short_duration(before_ns), short_duration(after_ns), change)
        if self.before.rank is self.after.rank and sides[0].step == sides[1].step:
            text = tr("Choose another step, or open another run, on one side.")
        if any(side.summary.synthetic for side in sides):
            text = tr("Synthetic") + f" · {text}"
        self.say(text)
        self.table.show_table(comparison.table.select(*LABELS[comparison.by], *FIGURES))
        self.report.setEnabled(True)

    def clear(self) -> None:
        self.table.clear()
        self.bars.clear()
        self.stack.hide()
        self.report.setEnabled(False)

    def _subject(self) -> object:
        """Turning to another rank of a cluster leaves the comparison as it is."""
        capture = self.state.capture
        return self.state.run, None if self.state.cluster or not capture else capture.source

    def _follow_run(self) -> None:
        if self._offered != self._subject():
            self.stack.clear()
            self.before.offer([], None)
            self.after.offer([], None)
            self._offered = None
            self.start_over()

    def _offer(self) -> None:
        """The first two ranks; or of a single rank, the run before against the newest."""
        run, capture = self.state.run, self.state.capture
        if run is None:
            return
        ranks: list[Rank] = [*run.ranks, *run.earlier]
        if capture is not None and self.state.cluster is None:  # the export that is open
            ranks = [
                replace(one, source=capture.source)
                if one.source and capture.source in one.source.exports
                else one
                for one in ranks
            ]
        self._offered, second = self._subject(), ranks[min(1, len(ranks) - 1)]
        before, after = (ranks[0], second) if len(run.ranks) > 1 else (second, ranks[0])
        self.before.offer(ranks, before)
        self.after.offer(ranks, after)

    def _sides(self) -> tuple[Side, Side] | None:
        before, after = self.before.side, self.after.side
        return (before, after) if before and after else None

    def _suit_sides(self) -> None:
        if (sides := self._sides()) and usual_label(*sides) == "operator":
            self.by.setCurrentIndex(self.by.findData("operator"))
        self.start_over()

    def _show_timelines(self, number: int) -> None:
        comparison, ranks = self.result, (self.before.rank, self.after.rank)
        if comparison is None or not all(rank.source for rank in ranks):
            self.state.message.emit(tr("A summary has no timeline."))
            return
        record, captures = comparison.table.record(number), self.stack.captures
        label = {key: record[key] for key in LABELS[comparison.by]}

        def find(progress: Progress) -> tuple[CombinedCapture, list[Slice]]:
            """The second clock is moved, so that the two kernels start together."""
            both = [captures.get(rank, progress) for rank in ranks]
            found = [
                example_of(capture, side.step, label, progress)
                for capture, side in zip(both, comparison.sides, strict=True)
            ]
            starts_ns = [
                one.start_ns if all(found) and one else capture.summary.focus_start_ns
                for one, capture in zip(found, both, strict=True)
            ]
            combined = CombinedCapture(
                [
                    CapturePart(capture, (title,), starts_ns[0] - start_ns)
                    for capture, title, start_ns in zip(both, self._titles, starts_ns, strict=True)
                ]
            )
            placed = zip(combined.placed, found, strict=True)
            return combined, [moved for at, one in placed if (moved := at.slice(one))]

        self._example_job.start(find, lambda answer: self._reveal(*answer))

    def _reveal(self, combined: CombinedCapture, examples: list[Slice]) -> None:
        self.stack.load(combined, Workspace())
        if self.stack.isHidden():
            self.stack.show()
            self._halves.setSizes([4000, 6000])
        if examples:
            self.stack.reveal(examples, max(one.duration_ns for one in examples))

    def _ask_for_report(self) -> None:
        if shown := self.result:
            self._exporter.ask(
                tr("Report…"),
                "compare.html",
                "*.html",
                lambda output, _: write_comparison(output, *shown.sides, shown.by),
            )
