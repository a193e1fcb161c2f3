"""Opens captures and graphs in the background. What is open stays until its successor is whole."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from npuscope.graph.model import GraphSource
from npuscope.model.errors import InputError, NoProfileError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Origin, Source
from npuscope.store.capture import Capture
from npuscope.store.opening import find_sources, open_source
from npuscope.ui.jobs import Job
from npuscope.ui.receipt import run_index
from npuscope.ui.state import OpenGraph, SharedState

_PROBLEMS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class _Opened:
    capture: Capture | None  # None: a graph alone, which joins the open capture
    sources: Sequence[Source]
    graph: OpenGraph | None = None
    paths: Sequence[Path] = ()  # to remember
    problems: Sequence[str] = ()  # with the other paths and ranks


class Opener(QObject):
    started = Signal(str)  # the name of what is being opened
    progressed = Signal(str, float)
    ended = Signal()  # in any way
    opened = Signal(object)  # each Path that the user gave, and that held a capture or a graph
    failed = Signal(str)

    def __init__(self, state: SharedState, parent: QObject) -> None:
        super().__init__(parent)
        self.sources: Sequence[Source] = ()
        """The ranks that came with the open capture, itself included."""
        self._origin: Origin | None = None
        self._state = state
        self._job = Job(self)
        self._job.progressed.connect(self.progressed)
        state.stage_requested.connect(self._open_stage)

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
        """In the form that the user last chose, if this rank has it."""
        source = self.sources[index]
        same = (one for one in source.exports if one.origin is self._origin is not source.origin)
        self._open_beside(next(same, source))

    def open_export(self, index: int) -> None:
        """Another export of the open capture."""
        assert self._state.capture
        export = self.sources[run_index(self._state.capture, self.sources)].exports[index]
        self._origin = export.origin
        self._open_beside(export)

    def _open_beside(self, source: Source) -> None:
        sources, graph = self.sources, self._state.graph
        self._start(
            source.shown_path.name,
            lambda progress: _Opened(open_source(source, progress), sources, graph),
        )

    def cancel(self) -> None:
        self._job.cancel()
        self.ended.emit()

    def close_capture(self) -> None:
        self.sources = ()
        self._state.set_open(None, None)
        self.cancel()

    def close_graph(self) -> None:
        self._state.set_open(self._state.capture, None)
        self.cancel()

    def _open_stage(self, source: GraphSource) -> None:
        stages = self._state.graph.sources if self._state.graph else [source]
        self._start(
            source.path.name,
            lambda progress: _Opened(None, (), _open_graph(source, stages, progress)),
        )

    def _start(self, name: str, work: Callable[[Progress], _Opened]) -> None:
        self._job.start(work, self._finish, self._fail)
        self.started.emit(name)

    def _finish(self, opened: _Opened) -> None:
        state = self._state
        if opened.capture is None:
            state.set_open(state.capture, opened.graph)
        else:
            if opened.sources is not self.sources:
                self._origin = None
            self.sources = opened.sources
            lone_graph = state.graph if state.capture is None else None
            state.set_open(opened.capture, opened.graph or lone_graph)
        self.ended.emit()
        for path in reversed(opened.paths):
            self.opened.emit(path)
        if opened.problems:
            self.failed.emit(_message(opened.problems))

    def _fail(self, message: str) -> None:
        self.ended.emit()
        self.failed.emit(message)


def _open_first(paths: Sequence[Path], progress: Progress) -> _Opened:
    """One bad path, rank or graph does not keep the others shut."""
    from npuscope.graph.opening import graphs_at, is_folder  # not on the way to a window
    from npuscope.graph.readers.find import final_source

    found: dict[Path, list[Source]] = {}
    stages: dict[GraphSource, None] = {}
    problems = []
    for path in paths:
        graphs = []
        try:
            if graphs := graphs_at(path, progress):
                stages |= dict.fromkeys(graphs)
                found[path] = []
            if not graphs or is_folder(path, progress):
                found[path] = find_sources(path, progress)
        except InputError as error:
            if not (graphs and isinstance(error, NoProfileError)):  # a dump need hold no profile
                problems.append(str(error))
    graph = None
    if stages:
        try:
            graph = _open_graph(final_source(list(stages)), list(stages), progress)
        except InputError as error:
            problems.append(str(error))
    sources = list(dict.fromkeys(source for some in found.values() for source in some))
    sources.sort(key=lambda source: (source.rank is None, source.rank or 0))
    for source in sources:
        try:
            return _Opened(open_source(source, progress), sources, graph, list(found), problems)
        except InputError as error:
            problems.append(str(error))
    if graph is None:
        raise InputError(_message(problems))
    return _Opened(None, (), graph, list(found), problems)


def _open_graph(
    source: GraphSource, stages: Sequence[GraphSource], progress: Progress
) -> OpenGraph:
    from npuscope.graph.opening import open_model

    return OpenGraph(open_model(source, progress), stages)


def _open_demo(progress: Progress) -> _Opened:
    from npuscope.demo import demo_capture  # most runs never need it

    return replace(_open_first([demo_capture(progress)], progress), paths=())


def _message(problems: Sequence[str]) -> str:
    left = len(problems) - _PROBLEMS_SHOWN
    return "\n".join([*problems[:_PROBLEMS_SHOWN], *([f"… (+{left})"] if left > 0 else [])])
