"""The ranks that were opened together. Indexes and reduces them in the background."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from npuscope.analysis.ranks.model import RankSummary
from npuscope.model.receipt import Source
from npuscope.model.workspace import Workspace
from npuscope.run.model import Rank, Run
from npuscope.run.summaries import summary_apart
from npuscope.ui.jobs import Job, delay
from npuscope.workers import usable_cores

_PAUSE_MS = 300


class OpenCluster(QObject):
    progressed = Signal()  # some more ranks are ready, or broken
    workspace_changed = Signal()
    workspace_loaded = Signal()
    offsets_changed = Signal()
    reveal_requested = Signal()

    def __init__(
        self, run: Run, workspace: Workspace, parent: QObject, claimed: Source | None = None
    ) -> None:
        super().__init__(parent)
        self.ranks = {rank.key: rank for rank in run.ranks}
        self.problems = run.rank_problems
        self.workspace = workspace
        """Of the timeline of all ranks."""
        self.to_reveal: Sequence[tuple[str, int]] = ()
        """Rank keys and slice ids, until the timeline of all ranks takes them."""
        self._ready = {one.key: one.summary for one in run.ranks if one.summary}
        self._waiting = [one for one in run.ranks if one.source]
        self._earlier: list[tuple[tuple[str, int], ...]] = []
        self._soon = delay(self, _PAUSE_MS, self.progressed.emit)
        self._jobs = [Job(self) for _ in range(max(usable_cores() // 2, 2))]
        self._taken: dict[Job, Rank] = {}
        self.leave_alone(claimed)

    @property
    def summaries(self) -> list[RankSummary]:
        return [self._ready[key] for key in self.ranks if key in self._ready]

    @property
    def pending(self) -> int:
        return len(self._waiting) + sum(job.busy for job in self._jobs)

    @property
    def offsets_ns(self) -> dict[str, int]:
        return {key: ns for key, ns in self.workspace.offsets if key in self.ranks}

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def prefer(self, keys: Iterable[str]) -> None:
        wanted = set(keys)
        self._waiting.sort(key=lambda rank: rank.key not in wanted)

    def leave_alone(self, source: Source | None) -> None:
        """The window is indexing it, so its turn comes only when another or None is named."""
        self._claimed = source
        for job in self._jobs:
            if job.busy and self._taken[job].source == source:
                job.cancel()
                self._waiting.insert(0, self._taken[job])
            if not job.busy:
                self._take_next(job)

    def reveal(self, slices: Sequence[tuple[str, int]]) -> None:
        self.to_reveal = slices
        self.reveal_requested.emit()

    def set_offsets(self, offsets_ns: Mapping[str, int]) -> None:
        offsets = tuple((key, ns) for key, ns in offsets_ns.items() if ns)
        if offsets != self.workspace.offsets:
            self._earlier.append(self.workspace.offsets)
            self._use(offsets)

    def undo_offsets(self) -> None:
        if self._earlier:
            self._use(self._earlier.pop())

    def keep(self, workspace: Workspace) -> None:
        self.workspace = replace(workspace, offsets=self.workspace.offsets)
        self.workspace_changed.emit()

    def load(self, workspace: Workspace) -> None:
        self.keep(workspace)
        self.workspace_loaded.emit()

    def close(self) -> None:
        self._waiting.clear()
        for job in self._jobs:
            job.cancel()
        self.deleteLater()

    def _use(self, offsets: tuple[tuple[str, int], ...]) -> None:
        self.workspace = replace(self.workspace, offsets=offsets)
        self.workspace_changed.emit()
        self.offsets_changed.emit()

    def _take_next(self, job: Job) -> None:
        if rank := next((one for one in self._waiting if one.source != self._claimed), None):
            self._waiting.remove(rank)
            self._taken[job] = rank
            work = partial(summary_apart, rank)
            job.start(work, partial(self._finish, job), partial(self._fail, job, rank))

    def _finish(self, job: Job, summary: RankSummary) -> None:
        self._ready[summary.key] = summary
        self._go_on(job)

    def _fail(self, job: Job, rank: Rank, message: str) -> None:
        self.problems.append(f"{rank.key}: {message}")
        self._go_on(job)

    def _go_on(self, job: Job) -> None:
        self._take_next(job)
        if not self.pending:
            self._soon.stop()
            self.progressed.emit()
        elif not self._soon.isActive():
            self._soon.start()
