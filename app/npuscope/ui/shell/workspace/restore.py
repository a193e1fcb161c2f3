"""Fetches the saved workspaces of what was opened. It runs in the job that opened it."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import TYPE_CHECKING

from npuscope.graph.model import GraphSource
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.model.workspace import Workspace
from npuscope.run.opened import Opened, OpenGraph, completed, open_export, with_graph
from npuscope.store.capture import Capture
from npuscope.ui.shell.workspace.document import Document
from npuscope.ui.shell.workspace.ranks import add_markers
from npuscope.ui.shell.workspace.received import WorkspaceFile
from npuscope.ui.shell.workspace.store import SavedWorkspace, WorkspaceStore
from npuscope.ui.shell.workspace.subjects import subject_of
from npuscope.ui.translation import tr, tr_remark

if TYPE_CHECKING:
    from npuscope.graph.edit.what_if import WhatIf


@dataclass(slots=True)
class Restored:
    opened: Opened
    capture: SavedWorkspace | None = None
    graph: SavedWorkspace | None = None
    cluster: SavedWorkspace | None = None
    received: WorkspaceFile | None = None
    problems: list[str] = field(default_factory=list)
    message: str = ""  # for the status bar


def restore(
    opened: Opened,
    received: WorkspaceFile | None,
    present: Opened,
    store: WorkspaceStore,
    progress: Progress,
) -> Restored:
    """`present` is what was open before."""
    restored, run = Restored(opened, received=received), opened.run
    cluster, whole = received.document.cluster if received else None, run or present.run
    if cluster and cluster.ranks and whole:
        restored.problems += add_markers(whole, cluster.ranks, store, progress)
    if run is not None and run is not present.run and run.sources and run.is_cluster:
        with suppress(InputError):  # that rank says why
            first = subject_of(run.sources_by_rank[0])
            key = sha256(f"cluster {first.key}".encode()).hexdigest()[: len(first.key)]
            restored.cluster = store.fetch(replace(first, key=key))
            restored.problems += filter(None, [restored.cluster.problem])
    if restored.cluster and opened.paths and received is None:
        opened = restored.opened = _on_rank(opened, restored.cluster.base.shown_rank, progress)
    if opened.capture is not None:
        restored.capture = _fetch(opened.capture.source, store, restored.problems)
    if opened.capture and opened.capture.is_partial:
        # A saved view may lie on pages, tracks or times that the first stage lacks.
        saved = restored.capture.base if restored.capture else Document()
        is_saved = saved.layout is not None or saved.timeline != Workspace()
        if is_saved or (present.graph and present.capture is None):
            with closing(opened.capture):
                opened = completed(opened, progress)
    opened = restored.opened = with_graph(opened, progress)
    graph = opened.graph
    if opened.capture and graph is None and present.graph and present.capture is None:
        if _belong_together(present.graph, opened.capture, progress):
            restored.opened = replace(opened, graph=present.graph)
        else:
            restored.message = tr(
                "The graph was closed, because no kernel of this capture matches a node of it."
            )
    if graph is not None and graph is not present.graph:
        capture = opened.capture if run else present.capture
        if not opened.paths and received is None:  # another stage, or the demo
            is_foreign = bool(not run and present.graph and present.graph.is_foreign)
        elif is_foreign := bool(
            capture and len(capture.kernels) and not _belong_together(graph, capture, progress)
        ):
            restored.message = tr(
                "The graph does not belong to this capture. It is on the Graph page, without times."
            )
        restored.opened = replace(opened, graph=replace(graph, is_foreign=is_foreign))
    if graph is not None and graph is not present.graph and graph.model.source is not None:
        restored.graph = entry = _fetch(graph.model.source, store, restored.problems)
        sent = received.document.edits if received else ()
        edits = sent or (entry.base.edits if entry else ())
        made = _replay(graph, edits, restored.problems, progress)
        if entry is not None:  # saved edits that differ from the base are set aside, not lost
            entry.base = Document(edits=() if sent else made)
    return restored


def _on_rank(opened: Opened, key: str, progress: Progress) -> Opened:
    """If that rank has gone or does not open, the first one stays."""
    if (run := opened.run) is None or (first := opened.capture) is None:
        return opened
    for rank in run.ranks:
        if rank.key == key and rank.source and first.source not in rank.source.exports:
            with suppress(InputError):  # that rank says why
                shown = open_export(run, rank.source, progress, is_whole=False).capture
                opened = replace(opened, capture=shown)
                first.close()
    return opened


def _belong_together(graph: OpenGraph, capture: Capture, progress: Progress) -> bool:
    from npuscope.graph.timing.link import link  # most runs have no graph

    with graph.model.lock:
        timing = link(graph.model, capture, progress)
    return timing.is_linked


def _fetch(
    source: Source | GraphSource, store: WorkspaceStore, problems: list[str]
) -> SavedWorkspace | None:
    try:
        entry = store.fetch(subject_of(source))
    except InputError as error:
        problems.append(str(error))
        return None
    if entry.problem:
        problems.append(entry.problem)
    return entry


def _replay(
    graph: OpenGraph, edits: Sequence["WhatIf"], problems: list[str], progress: Progress
) -> tuple["WhatIf", ...]:
    if graph.edits is None:
        return ()
    if failures := graph.edits.replay(edits, progress):
        words = tr("{count} of {total} what-if edits no longer apply. The first: {reason}")
        problems.append(
            words.format(count=len(failures), total=len(edits), reason=tr_remark(failures[0]))
        )
    return tuple(graph.edits.made)
