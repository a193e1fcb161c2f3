"""Opens captures and graphs in the background. What is open stays until its successor is there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal

from npuscope.graph.model import GraphSource
from npuscope.model.progress import Progress
from npuscope.model.receipt import Origin, Source
from npuscope.model.scope import Scope
from npuscope.model.text import first_lines
from npuscope.model.units import exact_duration
from npuscope.model.workspace import Workspace
from npuscope.run.model import Run
from npuscope.run.opened import Opened, completed, open_export, open_graph, open_paths, reopen
from npuscope.run.rules import is_rules_file, treat_as
from npuscope.ui.jobs import Job
from npuscope.ui.shell.carry import carried_selection, carried_workspace
from npuscope.ui.shell.head_start import HeadStart
from npuscope.ui.shell.receipt import run_index
from npuscope.ui.shell.workspace.autosave import Autosave
from npuscope.ui.shell.workspace.locate import open_subjects
from npuscope.ui.shell.workspace.received import WorkspaceFile, open_any
from npuscope.ui.shell.workspace.restore import Restored, restore
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.roles import RoleChange

if TYPE_CHECKING:
    from npuscope.ui.cluster_state import OpenCluster


@dataclass(slots=True)
class _Request:
    """What is to happen once the work that is under way has succeeded."""

    rule_files: Sequence[Path] | None = None  # they become the state's; None keeps those
    keeps_place: bool = False
    is_rest: bool = False  # the whole capture takes the place of its first stage
    then: Callable[[], None] | None = None


class Opener(QObject):
    started = Signal(str)  # the name of what is being opened
    progressed = Signal(str, float)
    ended = Signal()  # in any way
    opened = Signal(object)  # each Path that the user gave, and that held a capture or a graph
    failed = Signal(str)
    capture_missing = Signal(object)  # a WorkspaceFile whose capture was not found

    def __init__(self, state: SharedState, parent: QObject, workspaces: Path | None = None) -> None:
        super().__init__(parent)
        self.autosave = Autosave(state, workspaces, self)
        self._origin: Origin | None = None  # the form of export that the user last chose
        self._state = state
        self._job = Job(self)
        self._job.progressed.connect(self.progressed)
        self._request = _Request()
        self._awaits_graph = False
        self._scope: Scope = None  # of the last whole capture, while a first stage is open
        self.given: Sequence[Path] = ()
        """What the user last asked to open."""
        state.role_requested.connect(self._change_role)
        state.stage_requested.connect(self._open_stage)
        state.rank_requested.connect(self._show_rank)

    @property
    def busy(self) -> bool:
        return self._job.busy

    @property
    def _present(self) -> Opened:
        state = self._state
        return Opened(state.run, state.capture, state.graph, awaits_graph=self._awaits_graph)

    @property
    def sources(self) -> Sequence[Source]:
        """The captures that came with the open one, itself included."""
        return self._state.run.sources_by_rank if self._state.run else ()

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Files of rules among them apply to the others, or else to what is open."""
        self.given = paths
        given = [path for path in paths if is_rules_file(path)]
        rules = list(dict.fromkeys([*given, *self._state.rule_files]))
        if others := [path for path in paths if path not in given]:
            self._start(
                self._name_of(others), partial(open_any, others, rules=rules), _Request(rules)
            )
        else:
            self.apply_rules(rules)

    def apply_rules(self, files: Sequence[Path], change: RoleChange | None = None) -> None:
        """Reads these and the user's own anew, after making the change to the latter."""
        state, present = self._state, self._present

        def work(progress: Progress) -> Opened:
            if change is not None:
                treat_as(change.role, change.targets)
            return reopen(present, files, progress)

        def report() -> None:
            if change and state.capture and (problem := change.problem(state.capture)):
                self.failed.emit(problem)
            else:
                state.message.emit(tr("The kernel rules apply. File > Files Read lists them."))

        self._start(tr("the kernel rules"), work, _Request(files, keeps_place=True, then=report))

    def load_rest(self) -> None:
        """Indexes the whole of a capture whose first stage is open, and swaps it in."""
        if capture := self._state.capture:
            name, work = tr("the rest of the capture"), partial(completed, self._present)
            self._start(name, work, _Request(is_rest=True), indexed=capture.source)

    def _change_role(self, change: RoleChange) -> None:
        self.apply_rules(self._state.rule_files, change)

    def take_over(self, begun: HeadStart) -> None:
        self.given = begun.paths
        self._start(self._name_of(begun.paths), begun.finish)
        # The job may be cancelled before its thread has come to `finish`.
        for over in (self.started, self.ended):
            over.connect(lambda: begun.cancel(), Qt.ConnectionType.SingleShotConnection)

    def _name_of(self, paths: Sequence[Path]) -> str:
        name = paths[0].name or str(paths[0])
        if len(paths) > 1:
            name = tr("{name} and {count} more").format(name=name, count=len(paths) - 1)
        return name

    def open_demo(self) -> None:
        self._start(tr("the demo"), partial(_open_demo, self._state.rule_files))

    def open_rank(self, index: int, *, is_whole: bool = False) -> None:
        """In the form that the user last chose, if this rank has it."""
        source = self.sources[index]
        if cluster := self._state.cluster:
            cluster.prefer(key for key, one in cluster.ranks.items() if one.source is source)
        same = (one for one in source.exports if one.origin is self._origin)
        self._open_beside(source if source.origin is self._origin else next(same, source), is_whole)

    def open_export(self, index: int) -> None:
        """Another export of the open capture."""
        assert self._state.capture
        export = self.sources[run_index(self._state.capture, self.sources)].exports[index]
        self._origin = export.origin
        self._open_beside(export)

    def _show_rank(self, key: str, then: Callable[[], None]) -> None:
        cluster, capture = self._state.cluster, self._state.capture
        if cluster is None or (source := cluster.ranks[key].source) is None:
            self._state.message.emit(tr("A summary has no timeline."))
            return
        is_open = capture is not None and capture.source in source.exports
        if is_open and self._state.is_partial:  # `then` knows the ids of the whole
            if not (self.busy and self._request.is_rest):
                self.load_rest()
            self._state.touch()
        elif is_open and not self.busy:
            then()
            return
        else:
            self.open_rank(self.sources.index(source), is_whole=True)
        self._request.then = then

    def _open_beside(self, source: Source, is_whole: bool = False) -> None:
        present = self._present

        def work(progress: Progress) -> Opened:
            assert present.run is not None
            opened = open_export(present.run, source, progress, is_whole=is_whole)
            return replace(present, capture=opened.capture)

        self._start(source.shown_path.name, work, indexed=source)

    def cancel(self) -> None:
        self._job.cancel()
        self._claim(None)
        self.ended.emit()

    def _claim(self, source: Source | None) -> None:
        if cluster := self._state.cluster:
            cluster.leave_alone(source)

    def close_capture(self) -> None:
        self.autosave.save()
        self._state.run, self._awaits_graph = None, False
        self._state.set_cluster(None)
        self._state.set_open(None, None)
        self.cancel()

    def close_graph(self) -> None:
        self.autosave.save()
        self._state.set_open(self._state.capture, None)
        self.cancel()

    def _open_stage(self, source: GraphSource) -> None:
        stages = self._state.graph.sources if self._state.graph else [source]
        self._start(source.path.name, lambda job: Opened(graph=open_graph(source, stages, job)))

    def _start(
        self,
        name: str,
        work: Callable[[Progress], Opened | WorkspaceFile],
        request: _Request | None = None,
        *,
        indexed: Source | None = None,
    ) -> None:
        """`indexed` is the rank of the open run that the work indexes."""
        self.autosave.save()  # first, as the same capture may be opened again
        store, subject, present = self.autosave.store, self.autosave.capture_subject, self._present
        self._request = request or _Request()
        self._claim(indexed)
        if self._state.is_partial:  # a workspace file needs the whole, so that is not open yet
            subject = None

        def open_and_restore(progress: Progress) -> Restored | WorkspaceFile:
            if isinstance(found := work(progress), Opened):
                return restore(found, None, present, store, progress)
            opened = open_subjects(found, present, subject, progress)
            return found if opened is None else restore(opened, found, present, store, progress)

        self._job.start(open_and_restore, self._finish, self._fail)
        self.started.emit(name)

    def _finish(self, restored: Restored | WorkspaceFile) -> None:
        if isinstance(restored, WorkspaceFile):
            self.ended.emit()
            self.capture_missing.emit(restored)
            return
        state, before, after = self._state, self._state.capture, restored.opened.capture
        request, keeps_place = self._request, self._request.keeps_place
        if request.is_rest or keeps_place:
            state.swap_coming.emit()
            # With nothing to keep, the whole comes up as if there had been no first stage.
            keeps_place |= state.is_touched or bool(state.search.query.text)
        selection = state.selection
        if keeps_place and before and after:
            view_ns = state.view_ns if before.is_partial else state.workspace.view_ns
            state.workspace = replace(
                carried_workspace(state.workspace, before, after), view_ns=view_ns
            )
        self.autosave.leave(restored)
        if request.rule_files is not None:
            state.rule_files = request.rule_files
        self._awaits_graph = restored.opened.awaits_graph
        is_another_run = restored.opened.run not in (None, state.run)
        self._show(restored, is_another_run, keeps_place)
        self.autosave.adopt(restored, is_another_run)
        if keeps_place and before and after:
            state.find_selection(partial(carried_selection, selection, before, after))
        if request.is_rest and before and after:
            self._tell_of_origin(before.summary.start_ns - after.summary.start_ns)
        if after is not None:
            state.is_touched = False
        self.ended.emit()
        if state.is_partial:
            self.load_rest()
        else:
            self._claim(None)
        if (new := restored.opened).graph and new.graph.is_foreign and new.run is None:
            self._state.panel_requested.emit("graph")  # it is all that the user opened
        if restored.message:
            self._state.message.emit(restored.message)
        if request.then is not None:
            request.then()
        for path in reversed(restored.opened.paths):
            self.opened.emit(path)
        if problems := [*restored.problems, *restored.opened.problems]:
            self.failed.emit(first_lines([tr_remark(one) for one in problems]))

    def _tell_of_origin(self, shift_ns: int) -> None:
        if shift_ns:
            words = tr("The times are final now. Add {time} to any that was marked ≈.")
            self._state.message.emit(words.format(time=exact_duration(shift_ns)))

    def _show(self, restored: Restored, is_another_run: bool, keeps_place: bool) -> None:
        state, opened = self._state, restored.opened
        if opened.run is None:
            state.set_open(state.capture, opened.graph or state.graph)
            return
        state.run = opened.run
        if is_another_run and not keeps_place:
            state.scope = None  # its steps may have the same names, but they are others
        elif state.is_partial and not keeps_place:
            state.scope = self._scope
        self._scope = state.scope
        if opened.capture is not None:
            state.set_open(opened.capture, opened.graph, keeps_place=keeps_place)
        if is_another_run:
            self._origin = self._origin if keeps_place else None
            state.set_cluster(self._cluster_of(opened.run, restored))
        if opened.capture is None:  # last, so that the window is never empty in between
            state.set_open(None, None)

    def _cluster_of(self, run: Run, restored: Restored) -> "OpenCluster | None":
        if not run.is_cluster:
            return None
        from npuscope.ui.cluster_state import OpenCluster  # one rank does without it

        kept = restored.cluster.base.timeline if restored.cluster else Workspace()
        capture = restored.opened.capture
        claimed = capture.source if capture and capture.is_partial else None
        return OpenCluster(run, kept, self._state, claimed)

    def _fail(self, message: str) -> None:
        self._claim(None)
        self.ended.emit()
        self.failed.emit(message)


def _open_demo(rules: Sequence[Path], progress: Progress) -> Opened:
    from npuscope.demo import demo_capture  # most runs never need it

    return replace(open_paths([demo_capture(progress)], progress, rules), paths=())
