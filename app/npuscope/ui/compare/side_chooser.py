"""Chooses one side of a comparison: a run or rank, and its steps."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QHBoxLayout, QMenu, QPushButton, QWidget

from npuscope.analysis.compare import Side
from npuscope.analysis.ranks.model import Member, RankSummary
from npuscope.analysis.ranks.summary import summary_apart
from npuscope.model.text import printable
from npuscope.run.members import find_cluster
from npuscope.ui.jobs import Job
from npuscope.ui.widgets.labels import plain_label


class SideChooser(QWidget):
    changed = Signal()
    said = Signal(str)

    def __init__(self, title: str) -> None:
        super().__init__()
        self._members: list[Member] = []
        self._summary: RankSummary | None = None
        self._job = Job(self)
        self._job.failed.connect(self.said)
        self._job.progressed.connect(lambda stage, done: self.said.emit(f"{stage} {done:.0%}"))
        self.run, self.step, self.other = QComboBox(), QComboBox(), QPushButton(self.tr("Open…"))
        self.run.setMinimumWidth(70)
        self.step.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        menu, mode = QMenu(self), QFileDialog.FileMode
        menu.addAction(self.tr("Folder…"), lambda: self._ask(mode.Directory))
        menu.addAction(self.tr("File…"), lambda: self._ask(mode.ExistingFile))
        self.other.setMenu(menu)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 8, 0)
        row.addWidget(plain_label(title))
        row.addWidget(self.run, 1)
        row.addWidget(self.step)
        row.addWidget(self.other)
        self.run.activated.connect(self._load)
        self.step.activated.connect(self.changed)

    @property
    def member(self) -> Member:
        return self._members[self.run.currentIndex()]

    @property
    def side(self) -> Side | None:
        return Side(self._summary, self.step.currentData()) if self._summary else None

    def offer(self, members: Sequence[Member], chosen: int) -> None:
        self._members = []
        self.run.clear()
        self._add(members, "", chosen)

    def open_path(self, path: Path) -> None:
        self._job.start(
            lambda progress: find_cluster(path, progress).members,
            lambda members: self._add(members, f"{path.name} · ", 0),
        )

    def _ask(self, mode: QFileDialog.FileMode) -> None:
        dialog = QFileDialog(self, self.tr("Open…"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(mode)
        dialog.fileSelected.connect(lambda name: self.open_path(Path(name)))
        dialog.open()

    def _add(self, members: Sequence[Member], prefix: str, chosen: int) -> None:
        self.run.addItems([printable(prefix + one.key) for one in members])
        self.run.setCurrentIndex(len(self._members) + chosen)
        self._members += members
        self._load()

    def _load(self) -> None:
        self._job.cancel()
        self._summary = None
        self.step.clear()
        self.changed.emit()
        if self._members:
            member = self.member
            self._job.start(lambda progress: summary_apart(member, progress), self._take)

    def _take(self, summary: RankSummary) -> None:
        self._summary = summary
        self.step.addItem(self.tr("All steps"), None)
        for name in filter(None, summary.step_names()):
            self.step.addItem(self.tr("Step {0}").format(printable(name[:20])), name)
        self.changed.emit()
