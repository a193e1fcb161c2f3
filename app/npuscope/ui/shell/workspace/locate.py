"""Finds and opens the capture and the graph that a workspace file was made for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from npuscope.graph.model import GraphSource
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.run.choice import Choice
from npuscope.run.model import Run
from npuscope.run.opened import Opened, OpenGraph, open_export, open_graph
from npuscope.run.resolve import resolve
from npuscope.ui.shell.workspace.document import Cluster, Subject
from npuscope.ui.shell.workspace.received import WorkspaceFile
from npuscope.ui.shell.workspace.subjects import recorded_places, subject_of
from npuscope.ui.translation import tr


def open_subjects(
    file: WorkspaceFile, present: Opened, open_subject: Subject | None, progress: Progress
) -> Opened | None:
    """None if they are not found. What is open already is not opened again."""
    document, problems = file.document, list(file.problems)
    found = graph = None
    if wanted := document.capture:
        if document.cluster:
            found = _find_capture(
                wanted, _clusters(present.run, document.cluster, file, progress), progress
            )
            if found is None:
                words = tr(
                    "The workspace's other ranks were not found, so their markers are left out. "
                    "Open their folder, then open the workspace again."
                )
                problems.insert(0, words)
        is_open = open_subject is not None and open_subject.key == wanted.key
        if is_open and (found is None or found[0] is present.run):
            found = None
        elif found is None:
            found = _find_capture(
                wanted, _runs(present.run or Run(), wanted, file, progress), progress
            )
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
    wanted: Subject, runs: Iterator[Run], progress: Progress
) -> tuple[Run, Source] | None:
    for run in runs:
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
        yield _run_at([place], file, progress)


def _clusters(
    present: Run | None, wanted: Cluster, file: WorkspaceFile, progress: Progress
) -> Iterator[Run]:
    if present and len(present.ranks) > 1:
        yield present
    # First all the relative paths, then all the absolute ones.
    recorded = [recorded_places(one, file.path) for one in wanted.places]
    for places in (file.hints, *([one[at] for one in recorded if one] for at in (0, -1))):
        if len((run := _run_at(places, file, progress)).ranks) > 1:
            yield run


def _run_at(places: Sequence[Path], file: WorkspaceFile, progress: Progress) -> Run:
    """Empty if nothing opens there."""
    with suppress(InputError, OSError):
        if paths := [place for place in places if place.is_file() or place.is_dir()]:
            return resolve(paths, Choice(rules=file.rules), progress, summaries=True, graphs=True)
    return Run()


def _matches(source: Source | GraphSource, wanted: Subject, progress: Progress) -> bool:
    progress.check()
    try:
        return subject_of(source).key == wanted.key
    except InputError:
        return False
