"""Finds and opens the capture and the graph that a workspace file was made for."""

from collections.abc import Iterator
from contextlib import suppress

from npuscope.graph.model import GraphSource
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.run.choice import Choice
from npuscope.run.model import Run
from npuscope.run.opened import Opened, OpenGraph, open_export, open_graph
from npuscope.run.resolve import resolve
from npuscope.ui.shell.workspace.document import Subject
from npuscope.ui.shell.workspace.received import WorkspaceFile
from npuscope.ui.shell.workspace.subjects import recorded_places, subject_of
from npuscope.ui.translation import tr


def open_subjects(
    file: WorkspaceFile, present: Opened, open_subject: Subject | None, progress: Progress
) -> Opened | None:
    """None if they are not found. What is open already is not opened again."""
    document, problems = file.document, list(file.problems)
    found = graph = None
    if (wanted := document.capture) and not (open_subject and open_subject.key == wanted.key):
        found = _find_capture(wanted, file, present.run, progress)
        if found is None:
            return None
    if document.graph is not None:
        graph = _open_graph(document.graph, file, present.graph, progress)
        if graph is None and document.capture is None:
            return None
        if graph is None:
            words = tr(
                "The workspace's graph {name} was not found, so its edits are left out. Open the "
                "graph, then open the workspace again."
            )
            problems.insert(0, words.format(name=document.graph.name))
    opened = open_export(*found, progress) if found else Opened()
    return Opened(opened.run, opened.capture, graph, [file.path], problems)


def _find_capture(
    wanted: Subject, file: WorkspaceFile, present: Run | None, progress: Progress
) -> tuple[Run, Source] | None:
    for run in _runs(present or Run(), wanted, file, progress):
        for export in (export for source in run.sources for export in source.exports):
            if _matches(export, wanted, progress):
                return run, export
    return None


def _open_graph(
    wanted: Subject, file: WorkspaceFile, present: OpenGraph | None, progress: Progress
) -> OpenGraph | None:
    for run in _runs(Run(graphs=present.sources if present else ()), wanted, file, progress):
        for stage in run.graphs:
            if _matches(stage, wanted, progress):
                is_open = present and present.model.source == stage and not file.document.edits
                return present if is_open else open_graph(stage, run.graphs, progress)
    return None


def _runs(present: Run, wanted: Subject, file: WorkspaceFile, progress: Progress) -> Iterator[Run]:
    yield present
    for place in (*file.hints, *recorded_places(wanted, file.path)):
        with suppress(InputError, OSError):
            if place.is_file() or place.is_dir():
                yield resolve(
                    [place], Choice(rules=file.rules), progress, summaries=True, graphs=True
                )


def _matches(source: Source | GraphSource, wanted: Subject, progress: Progress) -> bool:
    progress.check()
    try:
        return subject_of(source).key == wanted.key
    except InputError:
        return False
