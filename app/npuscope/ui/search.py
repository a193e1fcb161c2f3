"""The one search: what is looked for, and those who find it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from npuscope.model.progress import Progress
from npuscope.ui.jobs import Job

Hit = TypeVar("Hit")


class HitKind(Enum):
    """The value names the panel that shows such hits."""

    SLICES = "timeline"
    KERNELS = "kernels"
    NODES = "graph"


@dataclass(frozen=True, slots=True)
class Query:
    text: str = ""
    is_regex: bool = False


class SharedSearch(QObject):
    changed = Signal()  # the query
    counted = Signal()  # a finder has news

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.query = Query()
        self.finders: list[Finder] = []

    def set_query(self, query: Query) -> None:
        if query != self.query:
            self.query = query
            self.changed.emit()

    def clear(self) -> None:
        self.set_query(replace(self.query, text=""))


class Finder(QObject):
    """Finds one kind of hit for a panel, and goes from each to the next."""

    def __init__(self, search: SharedSearch, kind: HitKind, panel: QWidget) -> None:
        super().__init__(panel)
        self.search, self.kind, self.panel = search, kind, panel
        self.count: int | None = None  # None: not known, or nothing to look in
        self.number: int | None = None  # of the hit reached, from 1
        self.failure = ""
        self.job = Job(self)
        search.finders.append(self)

    def walk(self, by: int) -> None:
        """Selects a later or earlier hit, as soon as the hits are known."""
        raise NotImplementedError

    def report(self, count: int | None, number: int | None = None, failure: str = "") -> None:
        self.count, self.number, self.failure = count, number, failure
        self.search.counted.emit()


class ListFinder(Finder, Generic[Hit]):
    """For hits that fit in one list. `work_for` returns None if there is nothing to look in."""

    hits_changed = Signal()
    chosen = Signal(object)  # a hit

    def __init__(
        self,
        search: SharedSearch,
        kind: HitKind,
        panel: QWidget,
        work_for: Callable[[Query], Callable[[Progress], Sequence[Hit]] | None],
    ) -> None:
        super().__init__(search, kind, panel)
        self.hits: Sequence[Hit] = ()
        self._work_for = work_for
        self._steps = 0  # asked for, and not yet taken
        search.changed.connect(self.find)

    def find(self) -> None:
        self.job.cancel()
        query, self._steps = self.search.query, 0
        if query.text and (work := self._work_for(query)):
            self.job.start(work, self._take, lambda failure: self.report(None, None, failure))
        self._show((), None)

    def walk(self, by: int) -> None:
        self._steps += by
        if self._steps and self.count:
            first = -1 if self._steps > 0 else 0
            at = (self._steps + (self.number - 1 if self.number else first)) % self.count
            self._steps = 0
            self.report(self.count, at + 1)
            self.chosen.emit(self.hits[at])

    def _take(self, hits: Sequence[Hit]) -> None:
        self._show(hits, len(hits))
        self.walk(0)

    def _show(self, hits: Sequence[Hit], count: int | None) -> None:
        before, self.hits = self.hits, hits
        self.report(count)
        if before or hits:
            self.hits_changed.emit()
