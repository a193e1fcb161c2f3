"""Chooses one side of a comparison: a run or rank, and its steps."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from npuscope.analysis.compare.side import Side
from npuscope.analysis.ranks.model import RankSummary
from npuscope.model.receipt import distinct_tail
from npuscope.model.text import printable
from npuscope.run.choice import Choice, run_numbers
from npuscope.run.model import Rank, Run
from npuscope.run.resolve import resolve
from npuscope.run.summaries import summary_apart
from npuscope.ui.jobs import Job
from npuscope.ui.shell.receipt import source_labels
from npuscope.ui.state import SharedState
from npuscope.ui.step_titles import step_title
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.controls import combo_box, tool_button
from npuscope.ui.widgets.dialogs import FileMode, ask_to_open
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import row
from npuscope.ui.widgets.step_box import StepBox


class SideChooser(QWidget):
    changed = Signal()
    said = Signal(str)
    chosen = Signal()  # the user chose a rank
    loaded = Signal()  # its steps are listed
    opened = Signal()  # more ranks are on offer, and the first of them is current

    def __init__(self, title: str, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self.ranks: list[Rank] = []
        self._runs: list[tuple[Run, int]] = []  # of each: where it was found, and its run there
        self._summary: RankSummary | None = None
        self._job = Job(self)
        self._job.failed.connect(lambda text: self.said.emit(tr_remark(text)))
        self._job.progressed.connect(lambda stage, done: self.said.emit(f"{tr(stage)} {done:.0%}"))
        self.run, self.step = combo_box(), StepBox()
        self.other = tool_button(tr("Open Folder…"), lambda: self._ask(FileMode.Directory))
        self.other.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self.run.setMinimumWidth(70)
        menu = QMenu(self)
        menu.addAction(tr("Open File…"), lambda: self._ask(FileMode.ExistingFile))
        self.other.setMenu(menu)
        parts = plain_label(title), (self.run, 1), self.step, self.other
        self.setLayout(row(*parts, margins=(0, 0, 8, 0)))
        self.run.activated.connect(self._load)
        self.run.activated.connect(self.chosen)
        self.step.activated.connect(self.changed)

    @property
    def rank(self) -> Rank:
        return self.ranks[self.run.currentIndex()]

    @property
    def side(self) -> Side | None:
        name, step = self.run.currentText(), self.step.chosen
        return Side(self._summary, name, step) if self._summary else None

    @property
    def other_path(self) -> Path | None:
        """What was opened for the chosen rank, unless that is of the window's run."""
        is_other = self.ranks and self._run[0] is not self._state.run
        return self._run[0].paths[0].absolute() if is_other else None

    def place_of_open_capture(self) -> int | None:
        capture, window_run = self._state.capture, self._state.run
        for at, ((run, _), rank) in enumerate(zip(self._runs, self.ranks, strict=True)):
            exports = rank.source.exports if rank.source else ()
            if capture and run is window_run and capture.source in exports:
                return at
        return None

    @property
    def shows_open_capture(self) -> bool:
        return self.place_of_open_capture() == self.run.currentIndex()

    def is_in_run_of(self, other: "SideChooser") -> bool:
        return not (self.ranks and other.ranks) or self._run == other._run

    def turn_to(self, at: int | None) -> None:
        if at is not None and at != self.run.currentIndex():
            self.run.setCurrentIndex(at)
            self._load()

    def phases_of(self, step: str | None) -> set[str | None]:
        rows = self._summary.steps if self._summary else ()
        return {row.phase for row in rows if row.step == step}

    def show_step(self, step: str | None) -> bool:
        """Whether there is such a step. If not, all are chosen."""
        return self.step.show_step(step) or step is None

    def offer(self, run: Run | None, ranks: Sequence[Rank] = (), chosen: int = 0) -> None:
        self.ranks, self._runs = [], []
        self._state.inputs[self] = []
        self.run.clear()
        if run is not None:
            self._add(run, ranks, chosen)
        self._load()

    def follow(self, other: "SideChooser") -> None:
        """Turns to the other side's rank, unless the two are ranks of one run."""
        if self.is_in_run_of(other):
            return
        wanted = self._run, other.rank.who.rank
        places = [(run, one.who.rank) for run, one in zip(self._runs, self.ranks, strict=True)]
        if wanted in places and self.rank.who.rank != other.rank.who.rank:
            self.turn_to(places.index(wanted))

    def open_path(self, path: Path, *, may_be_gone: bool = False) -> None:
        def add(run: Run) -> None:
            self._state.inputs[self] = [*self._state.inputs.get(self, ()), *run.files]
            self._add(run, [*run.ranks, *run.earlier], 0)
            self._load()
            self.opened.emit()

        stay = (lambda _: self._load()) if may_be_gone else None
        choice = Choice(rules=self._state.rule_files)  # or the sides would count differently
        self._job.start(lambda job: resolve([path], choice, job, summaries=True), add, stay)

    def _ask(self, mode: FileMode) -> None:
        ask_to_open(self, tr("Open…"), mode, lambda paths: self.open_path(paths[0]))

    @property
    def _run(self) -> tuple[Run, int]:
        return self._runs[self.run.currentIndex()]

    def _add(self, run: Run, ranks: Sequence[Rank], chosen: int) -> None:
        self.run.addItems([printable(one.key) for one in ranks])
        self.run.setCurrentIndex(len(self.ranks) + chosen)
        self.ranks += ranks
        self._runs += ((run, number) for number in run_numbers([one.who.rank for one in ranks]))

    def _load(self) -> None:
        self._job.cancel()
        had_side, self._summary = self._summary is not None, None
        self.step.list_steps(())
        if had_side:
            self.changed.emit()
        if self.ranks:
            rank = self.rank
            self._job.start(lambda progress: summary_apart(rank, progress), self._take)

    def _take(self, summary: RankSummary) -> None:
        self._summary = summary
        batches = {row.step: (row.phase, row.batch_size) for row in summary.steps}
        names = [None, *filter(None, summary.step_names())]
        self.step.list_steps(names, lambda name: step_title(name, *batches[name]))
        self.loaded.emit()
        self.changed.emit()


def name_ranks(*choosers: SideChooser) -> None:
    """As the window's top bar does, but over both sides, so that no two captures share a name."""
    ranks = list(dict.fromkeys(rank for chooser in choosers for rank in chooser.ranks))
    sources = {(one.source.key, one.source.stamp): one.source for one in ranks if one.source}
    labels = dict(zip(sources, source_labels(list(sources.values())), strict=True))
    files = [one.files[0] for one in ranks if not one.source]
    for chooser in choosers:
        for at, rank in enumerate(chooser.ranks):
            if rank.source:
                name = labels[rank.source.key, rank.source.stamp]
            else:
                name = f"{rank.key} · {distinct_tail(rank.files[0], files)}"
            chooser.run.setItemText(at, printable(name))
