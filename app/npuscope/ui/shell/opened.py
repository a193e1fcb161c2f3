"""From the paths that the user gave to a capture and a graph. It can run before Qt is loaded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from npuscope.graph.model import GraphSource, Model
from npuscope.model.errors import InputError, NoProfileError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.run.summary_format import is_summary_file
from npuscope.store.capture import Capture
from npuscope.store.loader import find_sources, open_source
from npuscope.ui.shell.workspace.document import Document, is_workspace, read_document

if TYPE_CHECKING:
    from npuscope.analysis.ranks.model import Cluster
    from npuscope.graph.edit.session import EditSession

_PROBLEMS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class OpenGraph:
    model: Model
    sources: Sequence[GraphSource]  # the stages that came with it, itself included
    edits: "EditSession | None" = None


@dataclass(frozen=True, slots=True)
class Received:
    """A workspace file that the user opened."""

    file: Path
    document: Document
    hints: Sequence[Path]  # the paths that came with it


@dataclass(frozen=True, slots=True)
class Opened:
    capture: Capture | None  # None: a graph alone, which joins the open capture
    sources: Sequence[Source]
    graph: OpenGraph | None = None
    paths: Sequence[Path] = ()  # to remember
    problems: Sequence[str] = ()  # with the other paths and ranks
    received: Received | None = None
    cluster: "Cluster | None" = None


def open_first(paths: Sequence[Path], progress: Progress) -> Opened:
    """One bad path, rank or graph does not keep the others shut."""
    from npuscope.graph.formats.discover import final_source
    from npuscope.graph.loader import graphs_at, is_folder  # not on the way to a window

    if files := [path for path in paths if is_workspace(path)]:
        hints = [path for path in paths if path not in files]
        received = Received(files[0], read_document(files[0]), hints)
        others = [f"One workspace opens at a time. Open {file} next." for file in files[1:]]
        return Opened(None, (), None, files[:1], others, received)
    if any(map(is_summary_file, paths[:1])):
        return _summaries(paths[0], progress)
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
            graph = open_graph(final_source(list(stages)), list(stages), progress)
        except InputError as error:
            problems.append(str(error))
    sources = list(dict.fromkeys(source for some in found.values() for source in some))
    sources.sort(key=lambda source: (source.rank is None, source.rank or 0))
    for source in sources:
        try:
            return Opened(open_source(source, progress), sources, graph, list(found), problems)
        except InputError as error:
            problems.append(str(error))
    if not stages and not sources and len(paths) == 1:
        return _summaries(paths[0], progress)
    if graph is None:
        raise InputError(problems_text(problems))
    return Opened(None, (), graph, list(found), problems)


def _summaries(path: Path, progress: Progress) -> Opened:
    from npuscope.run.members import find_cluster

    return Opened(None, (), paths=[path], cluster=find_cluster(path, progress))


def open_graph(source: GraphSource, stages: Sequence[GraphSource], progress: Progress) -> OpenGraph:
    from npuscope.graph.edit.session import EditSession
    from npuscope.graph.loader import open_model

    model = open_model(source, progress)
    return OpenGraph(model, stages, EditSession(model))


def open_demo(progress: Progress) -> Opened:
    from npuscope.demo import demo_capture  # most runs never need it

    return replace(open_first([demo_capture(progress)], progress), paths=())


def problems_text(problems: Sequence[str]) -> str:
    left = len(problems) - _PROBLEMS_SHOWN
    return "\n".join([*problems[:_PROBLEMS_SHOWN], *([f"… (+{left})"] if left > 0 else [])])
