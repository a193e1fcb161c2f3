"""Saves the workspace soon after each change, and puts it back when its capture opens."""

import sys
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from npuscope.model.timeline import MAX_TIME_NS
from npuscope.model.workspace import Marker, Workspace
from npuscope.run.opened import OpenGraph
from npuscope.ui.jobs import delay, relay
from npuscope.ui.shell.panel_area import PanelArea
from npuscope.ui.shell.workspace.document import Cluster, Document, Layout, Subject
from npuscope.ui.shell.workspace.layout import arrangement_of, layout_of
from npuscope.ui.shell.workspace.received import WorkspaceFile
from npuscope.ui.shell.workspace.restore import Restored
from npuscope.ui.shell.workspace.store import SavedWorkspace, SaveOutcome, WorkspaceStore, joined
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr

_PAUSE_MS = 1000


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, state: SharedState, folder: Path | None, parent: QObject) -> None:
        """Without a folder, nothing is read or saved unasked."""
        super().__init__(parent)
        self.store = WorkspaceStore(folder)
        self.panels: PanelArea | None = None
        self._state = state
        self._capture: SavedWorkspace | None = None
        self._graph: tuple[OpenGraph, SavedWorkspace] | None = None
        self._cluster: SavedWorkspace | None = None
        self._seen: set[Marker] = set()  # every marker that this window has had for the capture
        self._carried: Workspace | None = None
        self._said: set[object] = set()  # each save would say the same again
        self._pause = delay(self, _PAUSE_MS, self.save)
        self._relay = relay()
        state.workspace_changed.connect(self._save_soon)
        state.graph_edited.connect(self._save_soon)
        state.capture_changed.connect(self._forget_capture)
        state.graph_changed.connect(self._forget_graph)

    @property
    def capture_subject(self) -> Subject | None:
        return self._capture.subject if self._capture else None

    def document(self) -> Document:
        """All that is open, for a file of its own."""
        graph = self._graph_part()
        own, cluster = self._capture_part(), self._state.cluster
        timeline = replace(own.timeline, offsets=cluster.workspace.offsets if cluster else ())
        timeline = replace(timeline, baseline=None)  # a place on this machine
        whole = replace(own, timeline=timeline, graph=graph.graph, edits=graph.edits)
        if cluster and self._cluster and (run := self._state.run):
            key = self._cluster.subject.key
            places = tuple(Subject(key, path.name, str(path.absolute())) for path in run.paths)
            return replace(whole, cluster=Cluster(places, replace(cluster.workspace, offsets=())))
        return whole

    def save(self) -> list[Future[SaveOutcome]]:
        self._pause.stop()
        saves = []
        if self._capture:
            self._seen.update(self._state.workspace.markers)
            saves.append(self.store.put(self._capture, self._capture_part()))
        if self._graph:
            saves.append(self.store.put(self._graph[1], self._graph_part()))
        if self._cluster and (cluster := self._state.cluster):
            document = Document(
                self._cluster.subject, timeline=cluster.workspace, shown_rank=self._shown_rank()
            )
            saves.append(self.store.put(self._cluster, document))
        for save in saves:
            save.add_done_callback(self._post)
        return saves

    def finish(self) -> None:
        """Saves, and waits: for when the window closes, and can show nothing more."""
        for save in self.save():
            if problem := save.result().problem:
                print(f"npuscope: {problem}", file=sys.stderr)
        self.store.wait()  # for those of captures that were closed just now

    def leave(self, restored: Restored) -> None:
        """Call it before the state takes what was opened."""
        self.save()
        entry, self._carried = restored.capture, None
        if entry and self._capture and entry.subject.key == self._capture.subject.key:
            # Opened again: what changed meanwhile, or could not be saved, is not in the entry.
            foreign = [one for one in entry.base.timeline.markers if one not in self._seen]
            own = self._timeline()
            self._carried = replace(own, markers=joined(own.markers, foreign))

    def adopt(self, restored: Restored, is_another_run: bool) -> None:
        """Call it once the state holds what was opened."""
        state, opened = self._state, restored.opened
        self._said = {*restored.problems}
        if opened.graph is not None and restored.graph is not None:
            self._graph = opened.graph, restored.graph
        if restored.capture is not None:
            self._capture = restored.capture
            stored = restored.capture.base
            if self._carried or stored.capture:
                state.load_workspace(self._carried or stored.timeline)
            self._seen.update(state.workspace.markers)
            if is_another_run:
                self._arrange(stored.layout)
        if is_another_run and opened.run is not None:
            self._cluster = restored.cluster
        if restored.cluster is not None and state.cluster is not None:
            state.cluster.workspace_changed.connect(self._save_soon)
        if restored.received is not None:
            self._receive(restored.received)

    def _receive(self, received: WorkspaceFile) -> None:
        state, document = self._state, received.document
        own = self._markers()
        if state.cluster and document.cluster:
            sent = document.cluster.timeline
            markers = joined(state.cluster.workspace.markers, sent.markers)
            state.cluster.load(replace(sent, markers=markers))
        if document.capture is not None:
            markers = joined(state.workspace.markers, document.timeline.markers)
            baseline = state.workspace.baseline  # no path is opened on a stranger's word
            state.load_workspace(
                replace(document.timeline, markers=markers, offsets=(), baseline=baseline)
            )
            if state.cluster and document.timeline.offsets:
                state.cluster.set_offsets(dict(document.timeline.offsets))
            self._arrange(document.layout)
        words = tr("Applied {name}. Markers added: {added}. Your own, all kept: {own}.")
        added = len(self._markers()) - len(own)
        state.message.emit(words.format(name=received.path.name, added=added, own=len(own)))
        self.save()

    def _markers(self) -> tuple[Marker, ...]:
        """Of the timeline, and of that of all ranks."""
        cluster = self._state.cluster
        return self._state.workspace.markers + (cluster.workspace.markers if cluster else ())

    def _shown_rank(self) -> str:
        capture, run = self._state.capture, self._state.run
        for rank in run.ranks if run else ():
            if capture and rank.source and capture.source in rank.source.exports:
                return rank.key
        return ""

    def _arrange(self, layout: Layout | None) -> None:
        if layout is not None and self.panels is not None:
            self.panels.arrange_as(arrangement_of(layout))

    def _capture_part(self) -> Document:
        if (entry := self._capture) is None:
            return Document()
        layout = entry.base.layout
        is_interim = self._state.is_partial and not self._state.is_touched
        if self.panels is not None and self.panels.isVisible() and not is_interim:
            layout = layout_of(self.panels.arrangement())
        return Document(capture=entry.subject, timeline=self._timeline(), layout=layout)

    def _timeline(self) -> Workspace:
        """With the view of this moment: the workspace learns of a move only once it has ended."""
        state = self._state
        summary = state.capture.summary if state.capture else None
        if summary is None or state.view_ns == (summary.focus_start_ns, summary.focus_end_ns):
            return state.workspace
        start_ns, end_ns = (max(-MAX_TIME_NS, min(at, MAX_TIME_NS)) for at in state.view_ns)
        return replace(state.workspace, view_ns=(start_ns, end_ns) if start_ns < end_ns else None)

    def _graph_part(self) -> Document:
        if self._graph is None:
            return Document()
        graph, entry = self._graph
        return Document(graph=entry.subject, edits=tuple(graph.edits.made) if graph.edits else ())

    def _forget_capture(self) -> None:
        self._capture, self._seen = None, set()

    def _forget_graph(self) -> None:
        self._graph = None

    def _save_soon(self) -> None:
        if not self._pause.isActive():  # not restarted: steady work must not put it off for ever
            self._pause.start()

    def _post(self, save: Future[SaveOutcome]) -> None:
        self._relay.post(self, lambda: self._report(save))

    def _report(self, save: Future[SaveOutcome]) -> None:
        outcome = save.result()
        if outcome.problem and outcome.problem not in self._said:
            self.failed.emit(outcome.problem)
        if outcome.foreign_markers and outcome.foreign_markers not in self._said:
            words = tr(
                "Markers from another window: {count}. They are saved with yours, and show when "
                "you open the capture again."
            )
            self._state.message.emit(words.format(count=outcome.foreign_markers))
        self._said |= {outcome.problem, outcome.foreign_markers}
