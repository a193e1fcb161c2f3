"""Opens captures and graphs in the background. What is open stays until its successor is whole."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal

from npuscope.graph.model import GraphSource
from npuscope.model.progress import Progress
from npuscope.model.receipt import Origin, Source
from npuscope.model.workspace import Workspace
from npuscope.store.loader import open_source
from npuscope.ui.jobs import Job
from npuscope.ui.shell.head_start import HeadStart
from npuscope.ui.shell.opened import Opened, open_demo, open_first, open_graph, problems_text
from npuscope.ui.shell.receipt import run_index
from npuscope.ui.shell.workspace.autosave import Keeper
from npuscope.ui.shell.workspace.restore import Present, Restored, restore
from npuscope.ui.state import SharedState


class Opener(QObject):
    started = Signal(str)  # the name of what is being opened
    progressed = Signal(str, float)
    ended = Signal()  # in any way
    opened = Signal(object)  # each Path that the user gave, and that held a capture or a graph
    failed = Signal(str)
    homeless = Signal(object)  # a Received workspace whose capture was not found

    def __init__(self, state: SharedState, parent: QObject, workspaces: Path | None = None) -> None:
        super().__init__(parent)
        self.keeper = Keeper(state, workspaces, self)
        self.sources: Sequence[Source] = ()
        """The ranks that came with the open capture, itself included."""
        self._origin: Origin | None = None
        self._state = state
        self._job = Job(self)
        self._job.progressed.connect(self.progressed)
        self._then: Callable[[], None] | None = None
        state.stage_requested.connect(self._open_stage)
        state.rank_requested.connect(self._show_rank)

    @property
    def busy(self) -> bool:
        return self._job.busy

    def open_paths(self, paths: Sequence[Path]) -> None:
        self._start(self._name_of(paths), lambda progress: open_first(paths, progress))

    def take_over(self, begun: HeadStart) -> None:
        self._start(self._name_of(begun.paths), begun.finish)
        # The job may be cancelled before its thread has come to `finish`.
        for over in (self.started, self.ended):
            over.connect(lambda: begun.cancel(), Qt.ConnectionType.SingleShotConnection)

    def _name_of(self, paths: Sequence[Path]) -> str:
        name = paths[0].name or str(paths[0])
        if len(paths) > 1:
            name = self.tr("{name} and {count} more").format(name=name, count=len(paths) - 1)
        return name

    def open_demo(self) -> None:
        self._start(self.tr("the demo"), open_demo)

    def open_rank(self, index: int) -> None:
        """In the form that the user last chose, if this rank has it."""
        source = self.sources[index]
        if cluster := self._state.cluster:
            cluster.prefer(key for key, one in cluster.members.items() if one.source is source)
        same = (one for one in source.exports if one.origin is self._origin is not source.origin)
        self._open_beside(next(same, source))

    def open_export(self, index: int) -> None:
        """Another export of the open capture."""
        assert self._state.capture
        export = self.sources[run_index(self._state.capture, self.sources)].exports[index]
        self._origin = export.origin
        self._open_beside(export)

    def _show_rank(self, key: str, then: Callable[[], None]) -> None:
        cluster, capture = self._state.cluster, self._state.capture
        if cluster is None or (source := cluster.members[key].source) is None:
            self._state.message.emit(self.tr("A summary has no timeline."))
        elif capture is not None and capture.source in source.exports and not self.busy:
            then()
        else:
            self.open_rank(self.sources.index(source))
            self._then = then

    def _open_beside(self, source: Source) -> None:
        sources, graph = self.sources, self._state.graph
        self._start(
            source.shown_path.name,
            lambda progress: Opened(open_source(source, progress), sources, graph),
        )

    def cancel(self) -> None:
        self._job.cancel()
        self.ended.emit()

    def close_capture(self) -> None:
        self.keeper.save()
        self.sources = ()
        self._state.set_cluster(None)
        self._state.set_open(None, None)
        self.cancel()

    def close_graph(self) -> None:
        self.keeper.save()
        self._state.set_open(self._state.capture, None)
        self.cancel()

    def _open_stage(self, source: GraphSource) -> None:
        stages = self._state.graph.sources if self._state.graph else [source]
        self._start(
            source.path.name,
            lambda progress: Opened(None, (), open_graph(source, stages, progress)),
        )

    def _start(self, name: str, work: Callable[[Progress], Opened]) -> None:
        self.keeper.save()  # first, as the same capture may be opened again
        shelf, self._then = self.keeper.shelf, None
        present = Present(self.keeper.capture_subject, self.sources, self._state.graph)
        self._job.start(
            lambda progress: restore(work(progress), present, shelf, progress),
            self._finish,
            self._fail,
        )
        self.started.emit(name)

    def _finish(self, restored: Restored) -> None:
        state, opened = self._state, restored.opened
        if restored.homeless:
            self.ended.emit()
            self.homeless.emit(opened.received)
            return
        self.keeper.leave(restored)
        another_run = opened.sources is not self.sources
        if opened.capture is None and opened.cluster is not None:
            self.sources = ()
            self._take_cluster(restored)
            state.set_open(None, None)
        elif opened.capture is None:
            state.set_open(state.capture, opened.graph or state.graph)
        else:
            if another_run:
                self._origin = None
            self.sources = opened.sources
            lone_graph = state.graph if state.capture is None else None
            state.set_open(opened.capture, opened.graph or lone_graph)
            if another_run:
                self._take_cluster(restored)
        self.keeper.adopt(restored, with_layout=another_run)
        self.ended.emit()
        if self._then is not None:
            self._then()
        for path in reversed(opened.paths):
            self.opened.emit(path)
        if problems := [*restored.problems, *opened.problems]:
            self.failed.emit(problems_text(problems))

    def _take_cluster(self, restored: Restored) -> None:
        if restored.opened.cluster is None:
            self._state.set_cluster(None)
            return
        from npuscope.ui.cluster_state import OpenCluster  # one rank does without it

        kept = restored.cluster.base.timeline if restored.cluster else Workspace()
        self._state.set_cluster(OpenCluster(restored.opened.cluster, kept, self._state))

    def _fail(self, message: str) -> None:
        self.ended.emit()
        self.failed.emit(message)
