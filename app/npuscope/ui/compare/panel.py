"""Two runs, ranks or steps: their wall time, what changed, and both timelines."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from npuscope.analysis.compare.changes import (
    HOST,
    LABELS,
    MODULE,
    UNRELATED,
    WALL,
    caveats,
    compare,
    for_reading,
    share_modules,
    usual_label,
)
from npuscope.analysis.compare.pair import most_different_pair
from npuscope.analysis.compare.side import Side
from npuscope.analysis.compare.verdict import verdict
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.text import printable
from npuscope.model.timeline import Slice
from npuscope.model.translation import in_language
from npuscope.model.workspace import Baseline, Workspace
from npuscope.report.comparison import write_comparison
from npuscope.run.model import Rank
from npuscope.store.combined import CapturePart, CombinedCapture
from npuscope.ui.compare.side_chooser import SideChooser, name_ranks
from npuscope.ui.compare.wall_time import WallTimeView
from npuscope.ui.state import SharedState
from npuscope.ui.theme import INSET, strong_font
from npuscope.ui.timeline.stacked import StackedTimeline
from npuscope.ui.translation import tr, window_language
from npuscope.ui.widgets.controls import check_box, combo_box, push_button
from npuscope.ui.widgets.export import Exporter
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import column, row, splitter
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table import TableView


@dataclass(frozen=True, slots=True)
class _Comparison:
    sides: tuple[Side, Side]
    by: str
    table: Table
    wall: Table
    caveats: list[str]
    verdict: list[str]


def _steps_of(side: Side) -> str:
    steps = side.steps()
    if len(steps) > 1:
        return tr("the mean of {0:,} steps").format(len(steps))
    return tr("step {0}").format(printable(steps[0])) if any(steps) else tr("the whole capture")


class ComparePage(Panel[_Comparison]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._offered: object = None
        self._chosen_by: str | None = None
        self._follower: SideChooser | None = None  # of the bar on top
        self._has_chosen_step = False
        self._example_job, self._exporter = self.new_job(), Exporter(self, state)
        self._titles = tr("Before"), tr("After")
        self.before, self.after = (SideChooser(title, state) for title in self._titles)
        self.by = combo_box(
            (tr("By module"), MODULE),
            (tr("By pass"), "phase"),
            (tr("By op type"), "type"),
            (tr("By name"), "name"),
            (tr("By name + shape"), "shape"),
            (tr("By framework operator"), "operator"),
            (tr("Host time by operator"), HOST),
        )
        self.steps = combo_box(
            (tr("Mean of all steps"), False), (tr("The step chosen on top"), True), name=tr("Steps")
        )
        self.same_rank = check_box(tr("Same rank"))
        self.same_rank.setChecked(True)
        self.same_rank.setToolTip(tr("Keep the sides on the same rank, when they are two runs"))
        self.wall, self.table = WallTimeView(state), TableView(state, "compare", 26)
        self.verdict, self.caveats = plain_label(wraps=True), plain_label(wraps=True)
        self.verdict.setFont(strong_font(self.font()))
        self.stack = StackedTimeline(state, offers_markers=False)  # no workspace would keep them
        self.sheet = push_button(tr("CSV…"), self.table.export_action.trigger)
        self.report = push_button(tr("Report…"), self._ask_for_report)
        self._parts = splitter((self.wall, 25), (self.table, 75), (self.stack, 0), vertical=True)
        sides = row((self.before, 1), (self.after, 1), self.same_rank)
        bar = row(self.steps, self.by, (self.status, 1), self.sheet, self.report)
        answer = column(self.verdict, self.caveats, (self._parts, 1))
        self.setLayout(column(sides, bar, (self.covered(answer), 1), margins=INSET))
        self.setFocusProxy(self.table)
        for chooser, other in ((self.before, self.after), (self.after, self.before)):
            chooser.changed.connect(self.start_over)
            chooser.said.connect(self.say)
            chooser.step.activated.connect(self._note_step_chosen)
            chooser.loaded.connect(self._follow_step)
            chooser.chosen.connect(self._remember_baseline)
            chooser.chosen.connect(partial(self._keep_in_step, chooser, other))
            chooser.opened.connect(partial(self._take_opened, chooser, other))
        self.same_rank.toggled.connect(lambda: self._keep_in_step(self.before, self.after))
        self.steps.activated.connect(self._take_step)
        self.by.activated.connect(self._choose_by)
        self.table.picked.connect(self._show_timelines)
        self.table.opened.connect(partial(self._show_timelines, goes_there=True))
        self.stack.state.selection_changed.connect(self._share_selection)
        state.step_changed.connect(self._take_step)

    def follow_state(self) -> None:
        self.state.capture_changed.connect(self._follow_run)
        self.state.cluster_changed.connect(self._follow_run)

    def measure(self) -> Work[_Comparison] | None:
        if self._offered is None:
            self._offer()
        if (sides := self._sides()) is None:
            return None
        chosen_by, language = self._chosen_by, window_language()

        def work(_: Progress) -> _Comparison:
            by = chosen_by or (MODULE if share_modules(*sides) else usual_label(*sides))
            tables = compare(*sides, by), compare(*sides, WALL)
            with in_language(language):
                lines = verdict(*sides)
            return _Comparison(sides, by, *tables, caveats(*sides, WALL, by), lines)

        return work

    def present(self, comparison: _Comparison) -> None:
        sides = comparison.sides
        self.by.setCurrentIndex(self.by.findData(comparison.by))
        self.wall.show_changes(comparison.wall, self._titles)
        self.same_rank.setVisible(not self.before.is_in_run_of(self.after))
        if is_empty := self._lacks_other_side(*sides):
            text = tr(
                "Nothing to compare yet.\nOpen the other run with Open Folder…, or with "
                "Open File… under its arrow."
            )
            if len(sides[0].summary.step_names()) > 1:
                text = tr(
                    "Nothing to compare yet.\nOpen the other run with Open Folder…, or with "
                    "Open File… under its arrow. Or choose another step above."
                )
            self.cover.say(text)
        self.verdict.setText("\n".join(comparison.verdict))
        others = [tr(one) for one in comparison.caveats if one != UNRELATED]
        basis = tr("Before: {0}. After: {1}.").format(*map(_steps_of, sides))
        self.caveats.setText(" ".join([basis, *others]))
        text = tr("Click a row for the pair of kernels that differs most.")
        if comparison.by == HOST:
            text = tr("Each instant of a step counts for one operator: the outermost.")
        if not len(comparison.table):
            text = ""
        if any(side.summary.synthetic for side in sides):
            text = tr("Synthetic") + f" · {text}"
        self.say("" if is_empty else text)
        spreads = any(len(side.steps()) > 1 for side in sides)  # one step has none
        self.table.show_table(for_reading(comparison.table, spreads=spreads))
        for control in (self.by, self.sheet, self.report):
            control.setEnabled(not is_empty)

    def clear(self) -> None:
        self.table.clear()
        self.wall.clear()
        self.verdict.clear()
        self.caveats.clear()
        if not self.stack.isHidden():
            self.stack.hide()
            self._parts.setSizes([2500, 7500, 0])
        self.report.setEnabled(False)

    def _lacks_other_side(self, before: Side, after: Side) -> bool:
        """A step against the mean of its own run is shown only once the user has chosen one."""
        is_unasked = before.step is None and not self._has_chosen_step
        return self.before.rank is self.after.rank and (
            is_unasked or before.steps() == after.steps()
        )

    def _note_step_chosen(self) -> None:
        self._has_chosen_step = True

    def _subject(self) -> object:
        """Turning to another rank of a cluster leaves the comparison as it is."""
        capture = self.state.capture
        return self.state.run, None if self.state.cluster or not capture else capture.source

    def _follow_run(self) -> None:
        if self._offered != self._subject():
            self.stack.clear()
            self.before.offer(None)
            self.after.offer(None)
            self._offered = self._chosen_by = self._follower = None
            self._has_chosen_step = False
            self.steps.setCurrentIndex(0)
            self.start_over()
        elif follower := self._follower:
            follower.turn_to(follower.place_of_open_capture())
            self._keep_in_step(follower, self._other(follower))

    def _other(self, chooser: SideChooser) -> SideChooser:
        return self.before if chooser is self.after else self.after

    def _take_step(self) -> None:
        if self._follower is not None:
            self._has_chosen_step |= self.isVisible() and self.result is not None
            self._follow_step()
            self.start_over()

    def _follow_step(self) -> None:
        """Two captures are compared by their means, as one step may be chance.

        Otherwise the side that is open in the window takes the step on top, and needs no box for
        it. Another capture takes that step too, if it has one of that name and phase.
        """
        choosers = self.after, self.before
        own = next((one for one in choosers if one.shows_open_capture), None)
        self._follower, step = own, self.state.marked_step
        has_mode = own is not None and not self._other(own).shows_open_capture
        self.steps.setVisible(has_mode)
        if has_mode and not self.steps.currentData():
            for chooser in choosers:
                chooser.show_step(None)
                chooser.step.hide()
            return
        has_step = own is not None and own.show_step(step)
        for chooser in (self.before, self.after):
            chooser.step.setVisible(not (has_step and chooser is own))
        if own is not None and not (other := self._other(own)).shows_open_capture:
            other.show_step(step if other.phases_of(step) == own.phases_of(step) else None)

    def _remember_baseline(self) -> None:
        path = self.before.other_path or self.after.other_path
        baseline = Baseline(str(path), not self.before.other_path) if path else None
        self.state.edit_workspace(self, baseline=baseline)

    def _offer(self) -> None:
        """A rank's run before against its newest; or else the first two ranks with kernels."""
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
        self._offered, numbers = self._subject(), [one.who.rank for one in ranks]
        places = sorted(range(len(ranks)), key=lambda at: not ranks[at].source)[:2]
        before, after = places[0], places[-1]
        if numbers[0] in numbers[len(run.ranks) :]:
            before, after = numbers.index(numbers[0], len(run.ranks)), 0
        self.before.offer(run, ranks, before)
        self.after.offer(run, ranks, after)
        name_ranks(self.before, self.after)
        if baseline := self.state.workspace.baseline:
            chooser = self.after if baseline.is_after else self.before
            own = self._other(chooser)
            own.turn_to(own.place_of_open_capture())
            chooser.open_path(Path(baseline.path), may_be_gone=True)

    def _take_opened(self, chooser: SideChooser, other: SideChooser) -> None:
        name_ranks(self.before, self.after)
        if other.other_path is None:
            other.turn_to(other.place_of_open_capture())
        self._remember_baseline()
        self._keep_in_step(other, chooser)
        self._keep_in_step(chooser, other)  # if what was opened lacks the other side's rank

    def _keep_in_step(self, leader: SideChooser, follower: SideChooser) -> None:
        if self.same_rank.isChecked():
            follower.follow(leader)

    def _sides(self) -> tuple[Side, Side] | None:
        before, after = self.before.side, self.after.side
        return (before, after) if before and after else None

    def _choose_by(self) -> None:
        self._chosen_by = self.by.currentData()
        self.start_over()

    def _show_timelines(self, number: int, goes_there: bool = False) -> None:
        comparison, ranks = self.result, (self.before.rank, self.after.rank)
        if comparison is None or comparison.by == HOST:
            return
        if not all(rank.source for rank in ranks):
            self.state.message.emit(tr("A summary has no timeline."))
            return
        record, captures = comparison.table.record(number), self.stack.captures
        own = (self.before, self.after).index(self._follower) if self._follower else None
        label = {key: record[key] for key in LABELS[comparison.by]}

        def find(progress: Progress) -> tuple[CombinedCapture, list[Slice], Slice | None]:
            """The second clock is moved, so that the two kernels start together."""
            both = [captures.get(rank, progress) for rank in ranks]
            is_slower = record["delta_ns"] >= 0
            found = most_different_pair(both, comparison.sides, label, is_slower, progress)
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
            examples = [moved for at, one in placed if (moved := at.slice(one))]
            return combined, examples, None if own is None else found[own]

        def show(answer: tuple[CombinedCapture, list[Slice], Slice | None]) -> None:
            combined, examples, kernel = answer
            self._reveal(combined, examples, -1 if own else 0)
            if kernel is None:
                self.state.clear_selection(self)
            elif goes_there:
                self.state.show_time(kernel.start_ns, kernel.end_ns, 2 * kernel.duration_ns)

        self._example_job.start(find, show)

    def _share_selection(self) -> None:
        """The side pane describes what is outlined, if that lies in the window's own capture."""
        combined, one = self.stack.capture, self.stack.state.selection.slice
        if combined is None or self.stack.is_loading:
            return
        side, slice_id = combined.origin_of(one.id) if one else (0, 0)
        if one and (self.before, self.after)[side].shows_open_capture:
            self.state.select_slice(slice_id, self)
        else:
            self.state.clear_selection(self)

    def _reveal(self, combined: CombinedCapture, examples: list[Slice], selected: int) -> None:
        self.stack.load(combined, Workspace())
        if self.stack.isHidden():
            self.stack.show()
            self._parts.setSizes([2200, 2800, 5000])
        if examples:
            self.stack.reveal(examples, max(one.duration_ns for one in examples), selected)

    def _ask_for_report(self) -> None:
        if shown := self.result:
            self._exporter.ask(
                tr("Report…"),
                "compare.html",
                "*.html",
                lambda output, _: write_comparison(
                    output,
                    *shown.sides,
                    shown.by
                    if shown.by in LABELS and shown.by != MODULE
                    else usual_label(*shown.sides),
                    window_language(),
                ),
            )
