"""Opens captures in the background. What is open stays open until its successor is whole."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.store.capture import Capture
from npuscope.store.opening import find_sources, open_source
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState

_PROBLEMS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class _Opened:
    capture: Capture
    sources: Sequence[Source]
    paths: Sequence[Path] = ()  # to remember
    problems: Sequence[str] = ()  # with the other paths and ranks


class Opener(QObject):
    started = Signal(str)  # the name of what is being opened
    progressed = Signal(str, float)
    ended = Signal()  # in any way
    opened = Signal(object)  # each Path that the user gave, and that held a capture
    failed = Signal(str)

    def __init__(self, state: SharedState, parent: QObject) -> None:
        super().__init__(parent)
        self.sources: Sequence[Source] = ()
        """The ranks that came with the open capture, itself included."""
        self._state = state
        self._job = Job(self)
        self._job.progressed.connect(self.progressed)

    @property
    def busy(self) -> bool:
        return self._job.busy

    def open_paths(self, paths: Sequence[Path]) -> None:
        name = paths[0].name or str(paths[0])
        if len(paths) > 1:
            name = self.tr("{name} and {count} more").format(name=name, count=len(paths) - 1)
        self._start(name, lambda progress: _open_first(paths, progress))

    def open_demo(self) -> None:
        self._start(self.tr("the demo"), _open_demo)

    def open_rank(self, index: int) -> None:
        sources, source = self.sources, self.sources[index]
        self._start(
            source.path.name, lambda progress: _Opened(open_source(source, progress), sources)
        )

    def cancel(self) -> None:
        self._job.cancel()
        self.ended.emit()

    def close_capture(self) -> None:
        self.sources = ()
        self._state.set_capture(None)
        self.cancel()

    def _start(self, name: str, work: Callable[[Progress], _Opened]) -> None:
        self._job.start(work, self._finish, self._fail)
        self.started.emit(name)

    def _finish(self, opened: _Opened) -> None:
        self.sources = opened.sources
        self._state.set_capture(opened.capture)
        self.ended.emit()
        for path in reversed(opened.paths):
            self.opened.emit(path)
        if opened.problems:
            self.failed.emit(_message(opened.problems))

    def _fail(self, message: str) -> None:
        self.ended.emit()
        self.failed.emit(message)


def _open_first(paths: Sequence[Path], progress: Progress) -> _Opened:
    """One bad path or rank does not keep the others shut."""
    found: dict[Path, list[Source]] = {}
    problems = []
    for path in paths:
        try:
            found[path] = find_sources(path, progress)
        except InputError as error:
            problems.append(str(error))
    sources = list(dict.fromkeys(source for some in found.values() for source in some))
    sources.sort(key=lambda source: (source.rank is None, source.rank or 0))
    for source in sources:
        try:
            return _Opened(open_source(source, progress), sources, list(found), problems)
        except InputError as error:
            problems.append(str(error))
    raise InputError(_message(problems))


def _open_demo(progress: Progress) -> _Opened:
    from npuscope.demo import demo_capture  # most runs never need it

    sources = find_sources(demo_capture(progress), progress)
    return _Opened(open_source(sources[0], progress), sources)


def _message(problems: Sequence[str]) -> str:
    left = len(problems) - _PROBLEMS_SHOWN
    return "\n".join([*problems[:_PROBLEMS_SHOWN], *([f"… (+{left})"] if left > 0 else [])])
