"""What the window shows first of a run. This can run before Qt is loaded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from npuscope.graph.model import GraphSource, Model
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.model.text import first_lines
from npuscope.run.choice import Choice
from npuscope.run.model import Rank, Run
from npuscope.run.resolve import resolve
from npuscope.run.rules import load_rules
from npuscope.store.capture import Capture
from npuscope.store.loader import open_soonest, open_source, with_rules

if TYPE_CHECKING:
    from npuscope.graph.edit.session import EditSession


@dataclass(frozen=True, slots=True)
class OpenGraph:
    model: Model
    sources: Sequence[GraphSource]  # the stages that came with it, itself included
    edits: "EditSession | None" = None
    is_foreign: bool = False  # it met a capture whose kernels are not its own


@dataclass(frozen=True, slots=True)
class Opened:
    run: Run | None = None  # None: a graph alone, which joins what is open
    capture: Capture | None = None  # None: the run has only summaries
    graph: OpenGraph | None = None
    paths: Sequence[Path] = ()  # to remember
    problems: Sequence[str] = ()  # with the other paths and ranks
    awaits_graph: bool = False  # the run's graph opens with the whole capture, which it needs


def open_paths(paths: Sequence[Path], progress: Progress, rules: Sequence[Path] = ()) -> Opened:
    """The first rank that opens, and the final graph. A bad one does not keep the others shut.

    A large rank may give only its first stage.
    """
    run = resolve(paths, Choice(rules=rules), progress, summaries=True, graphs=True)
    if not (run.sources or run.graphs):
        return Opened(run, paths=run.paths)
    capture, problems = None, list(map(str, run.errors))
    for source in run.sources_by_rank:
        try:
            capture = open_soonest(source, progress)
            break
        except InputError as error:
            problems.append(str(error))
    opened = with_graph(Opened(run, capture, None, run.paths, problems, bool(run.graphs)), progress)
    if capture is None and opened.graph is None:
        raise InputError(first_lines(opened.problems))
    return opened if capture else replace(opened, run=None)


def with_graph(opened: Opened, progress: Progress) -> Opened:
    """With the final graph of its run, if it awaits that and has no more than that to wait for."""
    if not (opened.awaits_graph and opened.run) or (opened.capture and opened.capture.is_partial):
        return opened
    from npuscope.graph.formats.discover import final_source

    stages, opened = opened.run.graphs, replace(opened, paths=opened.run.paths, awaits_graph=False)
    try:
        return replace(opened, graph=open_graph(final_source(stages), stages, progress))
    except InputError as error:
        return replace(opened, problems=[*opened.problems, str(error)])


def open_export(run: Run, export: Source, progress: Progress, *, is_whole: bool = True) -> Opened:
    """Another capture of a run, or another export of one."""
    return Opened(run, (open_source if is_whole else open_soonest)(export, progress))


def completed(opened: Opened, progress: Progress) -> Opened:
    """With the whole capture in place of its first stage, which is left open."""
    assert opened.capture is not None
    return replace(opened, capture=open_source(opened.capture.source, progress))


def reopen(present: Opened, files: Sequence[Path], progress: Progress) -> Opened:
    """The same run, rank and export, under the rules as they are now."""
    rules, run = load_rules(files), present.run
    if run is None or present.capture is None:
        return Opened()
    sources = {source: with_rules(source, rules) for source in run.sources}

    def ranks(before: Sequence[Rank]) -> list[Rank]:
        return [replace(one, source=sources[one.source]) if one.source else one for one in before]

    run = replace(
        run,
        choice=replace(run.choice, rules=files),
        sources=list(sources.values()),
        ranks=ranks(run.ranks),
        earlier=ranks(run.earlier),
    )
    capture = open_source(with_rules(present.capture.source, rules), progress)
    return replace(present, run=run, capture=capture)


def open_graph(source: GraphSource, stages: Sequence[GraphSource], progress: Progress) -> OpenGraph:
    from npuscope.graph.edit.session import EditSession
    from npuscope.graph.loader import open_model

    model = open_model(source, progress)
    return OpenGraph(model, stages, EditSession(model))
