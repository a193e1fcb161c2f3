"""The last step of opening, still in its job: finds the workspace of what was opened.

For a workspace file it is the other way round: this finds and opens what the file is about.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication

from npuscope.graph.model import GraphSource
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.store.loader import find_sources, open_source
from npuscope.ui.shell.opened import Opened, OpenGraph, Received, open_graph
from npuscope.ui.shell.workspace.document import Document, Subject
from npuscope.ui.shell.workspace.store import Entry, Shelf
from npuscope.ui.shell.workspace.subjects import recorded_places, subject_of

if TYPE_CHECKING:
    from npuscope.graph.edit.what_if import WhatIf


@dataclass(frozen=True, slots=True)
class Present:
    """What was open when the opening began."""

    capture: Subject | None
    sources: Sequence[Source]
    graph: OpenGraph | None


@dataclass(slots=True)
class Restored:
    opened: Opened
    capture: Entry | None = None
    graph: Entry | None = None
    cluster: Entry | None = None
    homeless: bool = False  # a workspace file whose capture was not found
    problems: list[str] = field(default_factory=list)


def restore(opened: Opened, present: Present, shelf: Shelf, progress: Progress) -> Restored:
    restored, received = Restored(opened), opened.received
    if received is not None:
        restored = _open_subjects(opened, received, present, progress)
    capture, graph = restored.opened.capture, restored.opened.graph
    if capture is not None:
        restored.capture = _fetch(capture.source, shelf, restored.problems)
    if capture is not None and restored.opened.sources is not present.sources:
        _gather_ranks(restored, shelf, progress)
    if graph is not None and graph is not present.graph and graph.model.source is not None:
        restored.graph = entry = _fetch(graph.model.source, shelf, restored.problems)
        sent = received.document.edits if received else ()
        edits = sent or (entry.base.edits if entry else ())
        made = _replay(graph, edits, restored.problems, progress)
        if entry is not None:  # saved edits that differ from the base are set aside, not lost
            entry.base = Document(edits=() if sent else made)
    return restored


def _gather_ranks(restored: Restored, shelf: Shelf, progress: Progress) -> None:
    sources, paths = restored.opened.sources, restored.opened.paths
    if len(sources) > 1 or any(source.left_out for source in sources):
        from npuscope.run.members import cluster_of  # one rank does without it

        cluster = cluster_of(sources, paths, progress)
        if len(cluster.members) > 1:
            restored.opened = replace(restored.opened, cluster=cluster)
            with suppress(InputError):  # that rank says why
                first = subject_of(sources[0])
                key = sha256(f"cluster {first.key}".encode()).hexdigest()[: len(first.key)]
                restored.cluster = shelf.fetch(replace(first, key=key))
                restored.problems += filter(None, [restored.cluster.problem])


def _fetch(source: Source | GraphSource, shelf: Shelf, problems: list[str]) -> Entry | None:
    try:
        entry = shelf.fetch(subject_of(source))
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
        words = QCoreApplication.translate(
            "Restoring", "{count} of {total} what-if edits no longer apply. The first: {reason}"
        )
        problems.append(words.format(count=len(failures), total=len(edits), reason=failures[0]))
    return tuple(graph.edits.made)


def _open_subjects(
    opened: Opened, received: Received, present: Present, progress: Progress
) -> Restored:
    document, problems = received.document, []
    if (wanted := document.capture) and not (present.capture and present.capture.key == wanted.key):
        found = _find_capture(wanted, received, present, progress)
        if found is None:
            return Restored(opened, homeless=True)
    else:
        found = None
    graph = None
    if document.graph is not None:
        graph = _open_graph(document.graph, received, present, progress)
        if graph is None and document.capture is None:
            return Restored(opened, homeless=True)
        if graph is None:
            words = QCoreApplication.translate(
                "Restoring",
                "The workspace's graph {name} was not found, so its edits are left out. Open the "
                "graph, then open the workspace again.",
            )
            problems.append(words.format(name=document.graph.name))
    if found is not None:
        opened = replace(opened, capture=open_source(found[0], progress), sources=found[1])
    return Restored(replace(opened, graph=graph), problems=problems)


def _find_capture(
    wanted: Subject, received: Received, present: Present, progress: Progress
) -> tuple[Source, Sequence[Source]] | None:
    def runs() -> Iterator[Sequence[Source]]:
        yield present.sources
        for place in _places(wanted, received):
            with suppress(InputError):
                yield find_sources(place, progress)

    for sources in runs():
        for export in (export for source in sources for export in source.exports):
            if _matches(export, wanted, progress):
                return export, sources
    return None


def _open_graph(
    wanted: Subject, received: Received, present: Present, progress: Progress
) -> OpenGraph | None:
    from npuscope.graph.loader import graphs_at

    def dumps() -> Iterator[Sequence[GraphSource]]:
        if present.graph:
            yield present.graph.sources
        for place in _places(wanted, received):
            with suppress(InputError):
                yield graphs_at(place, progress)

    for stages in dumps():
        for stage in stages:
            if not _matches(stage, wanted, progress):
                continue
            if (
                present.graph
                and present.graph.model.source == stage
                and not received.document.edits
            ):
                return present.graph
            return open_graph(stage, stages, progress)
    return None


def _places(wanted: Subject, received: Received) -> list[Path]:
    places = []
    for place in (*received.hints, *recorded_places(wanted, received.file)):
        with suppress(OSError):
            if place.is_file() or place.is_dir():
                places.append(place)
    return places


def _matches(source: Source | GraphSource, wanted: Subject, progress: Progress) -> bool:
    progress.check()
    try:
        return subject_of(source).key == wanted.key
    except InputError:
        return False
