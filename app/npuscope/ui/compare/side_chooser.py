"""Chooses one side of a comparison: a run or rank, and its steps."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from npuscope.analysis.compare import Side
from npuscope.analysis.ranks.model import RankSummary
from npuscope.model.text import printable
from npuscope.run.choice import Choice
from npuscope.run.model import Rank, Run
from npuscope.run.resolve import resolve
from npuscope.run.summaries import summary_apart
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.step_titles import with_batch
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import combo_box
from npuscope.ui.widgets.dialogs import FileMode, ask_to_open
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import row


class SideChooser(QWidget):
    changed = Signal()
    said = Signal(str)

    def __init__(self, title: str, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._ranks: list[Rank] = []
        self._summary: RankSummary | None = None
        self._job = Job(self)
        self._job.failed.connect(self.said)
        self._job.progressed.connect(lambda stage, done: self.said.emit(f"{stage} {done:.0%}"))
        self.run, self.step = combo_box(), combo_box(grows=True)
        self.other = QPushButton(tr("Open…"))
        self.run.setMinimumWidth(70)
        menu = QMenu(self)
        menu.addAction(tr("Folder…"), lambda: self._ask(FileMode.Directory))
        menu.addAction(tr("File…"), lambda: self._ask(FileMode.ExistingFile))
        self.other.setMenu(menu)
        parts = plain_label(title), (self.run, 1), self.step, self.other
        self.setLayout(row(*parts, margins=(0, 0, 8, 0)))
        self.run.activated.connect(self._load)
        self.step.activated.connect(self.changed)

    @property
    def rank(self) -> Rank:
        return self._ranks[self.run.currentIndex()]

    @property
    def side(self) -> Side | None:
        return Side(self._summary, self.step.currentData()) if self._summary else None

    def offer(self, ranks: Sequence[Rank], chosen: Rank | None) -> None:
        self._ranks = []
        self._state.inputs[self] = []
        self.run.clear()
        self._add(ranks, "", ranks.index(chosen) if chosen else 0)

    def open_path(self, path: Path) -> None:
        def add(run: Run) -> None:
            self._state.inputs[self] = [*self._state.inputs.get(self, ()), *run.files]
            self._add([*run.ranks, *run.earlier], f"{path.name} · ", 0)

        choice = Choice(rules=self._state.rule_files)  # or the sides would count differently
        self._job.start(lambda job: resolve([path], choice, job, summaries=True), add)

    def _ask(self, mode: FileMode) -> None:
        ask_to_open(self, tr("Open…"), mode, lambda paths: self.open_path(paths[0]))

    def _add(self, ranks: Sequence[Rank], prefix: str, chosen: int) -> None:
        self.run.addItems([printable(prefix + one.key) for one in ranks])
        self.run.setCurrentIndex(len(self._ranks) + chosen)
        self._ranks += ranks
        self._load()

    def _load(self) -> None:
        self._job.cancel()
        had_side, self._summary = self._summary is not None, None
        self.step.clear()
        if had_side:
            self.changed.emit()
        if self._ranks:
            rank = self.rank
            self._job.start(lambda progress: summary_apart(rank, progress), self._take)

    def _take(self, summary: RankSummary) -> None:
        self._summary = summary
        self.step.addItem(tr("All steps"), None)
        batches = {row.step: (row.phase, row.batch_size) for row in summary.steps}
        for name in filter(None, summary.step_names()):
            title = tr("Step {0}").format(printable(name[:20]))
            self.step.addItem(with_batch(title, *batches[name]), name)
        self.changed.emit()
