"""From paths and a choice to a `Run`. The window, the commands and the API all begin here."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from npuscope.model.errors import InputError, NoProfileError
from npuscope.model.kernels import KernelRule
from npuscope.model.progress import Progress
from npuscope.model.receipt import Identity, Source, rank_order
from npuscope.model.text import first_lines, printable
from npuscope.run.choice import Choice, listing, run_numbers
from npuscope.run.model import Rank, Run
from npuscope.run.newest import newest_preferred
from npuscope.run.rules import load_rules
from npuscope.run.summary_format import is_summary_file
from npuscope.store.loader import find_sources, open_source

if TYPE_CHECKING:
    from npuscope.graph.model import GraphSource


@dataclass(slots=True)
class _Found:
    """At one path."""

    sources: list[Source] = field(default_factory=list)
    summaries: list[Rank] = field(default_factory=list)
    graphs: list["GraphSource"] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    error: InputError | None = None

    def __bool__(self) -> bool:
        return bool(self.sources or self.summaries or self.graphs)


def resolve(
    paths: Sequence[Path],
    choice: Choice,
    progress: Progress,
    *,
    summaries: bool = False,
    graphs: bool = False,
) -> Run:
    """One bad path does not hide the others, but it raises `InputError` if nothing is found.

    Ranks that have only summaries, and graphs, take a search of their own, so ask for those.
    """
    rules = load_rules(choice.rules)
    found = {path: _at(path, rules, progress, summaries, graphs) for path in paths}
    errors = [one.error for one in found.values() if one.error]
    if not any(found.values()):
        raise errors[0] if len(errors) == 1 else InputError(first_lines(list(map(str, errors))))
    places = [_chosen(path, one, choice, progress) for path, one in found.items()]
    sources: dict[object, Source] = {}  # paths can overlap
    for source in (source for one in places for source in one.sources):
        sources.setdefault(source.key, choice.export_of(source))
    ranks, earlier = _ranks(list(sources.values()), [r for one in places for r in one.summaries])
    if stages := list(dict.fromkeys(graph for one in places for graph in one.graphs)):
        from npuscope.graph.formats.discover import in_stage_order

        stages = in_stage_order(stages)
    return Run(
        [path for path, one in found.items() if one],
        choice,
        list(sources.values()),
        sorted(ranks, key=lambda one: rank_order(one.who.rank)),
        earlier,
        stages,
        list(dict.fromkeys(problem for one in places for problem in one.problems)),
        errors,
    )


def _at(
    path: Path, rules: tuple[KernelRule, ...], progress: Progress, summaries: bool, graphs: bool
) -> _Found:
    if is_summary_file(path):
        return _in_summary_file(path, summaries)
    found = _Found()
    try:
        if graphs:
            from npuscope.graph.loader import graphs_at, is_folder

            found.graphs = graphs_at(path, progress)
            if found.graphs and not is_folder(path, progress):
                return found
        found.sources = find_sources(path, progress, rules)
        found.problems = list(found.sources[0].left_out)
    except InputError as error:
        if not (found.graphs and isinstance(error, NoProfileError)):  # a dump need hold no profile
            found.error = error
    if summaries and (found.problems or not (found.sources or found.graphs)):
        try:
            found.summaries = list(_vendor_ranks(path, found.sources, progress))
        except InputError as error:
            if not found.sources:  # otherwise it is among the problems already
                found.error = error
    if found.error and not (found or graphs):
        found.error = _only_graphs(path, found.error, progress) or found.error
    return found


def _only_graphs(path: Path, error: InputError, progress: Progress) -> InputError | None:
    """The refusal for a graph, or a folder of them, where a profile is needed."""
    from npuscope.graph.loader import graphs_at, is_folder

    with suppress(InputError):
        is_file = not is_folder(path, progress)
        if (is_file or isinstance(error, NoProfileError)) and graphs_at(path, progress):
            what = (
                f"{path} is a GE graph, not a profile"
                if is_file
                else f"{path} holds GE graphs, but no profile"
            )
            return NoProfileError(f"{what}. Give it to `npuscope graph`, or to the window.")
    return None


def _in_summary_file(path: Path, is_wanted: bool) -> _Found:
    error = InputError(
        f"{path} is a summary, without a timeline or kernels. Open it in the window, or give it "
        "to `npuscope ranks` or `npuscope compare`."
    )
    if not is_wanted:
        return _Found(error=error)
    from npuscope.run.summary_file import read_summary_file

    try:
        ranks, problems = read_summary_file(path)
    except InputError as damage:
        return _Found(error=damage)
    return _Found(summaries=ranks, problems=problems, error=error)


def _vendor_ranks(path: Path, sources: Sequence[Source], progress: Progress) -> Iterator[Rank]:
    from npuscope.analysis.ranks.summary import summary_of_vendor_rank
    from npuscope.store.vendor_ranks import vendor_ranks_at

    keys = {_key(source.rank, source.shown_path.name) for source in sources}
    for one in vendor_ranks_at(path, progress):
        key = _key(one.who.rank, f"Capture {len(keys) + 1}")
        if key not in keys and one.tables:
            keys.add(key)
            yield Rank(key, one.who, one.files, summary=summary_of_vendor_rank(key, one))


def _chosen(path: Path, found: _Found, choice: Choice, progress: Progress) -> _Found:
    # Some files tell their rank only once they are read.
    ranks = [one.rank if choice.rank is None else _rank(one, progress) for one in found.sources]
    numbered = zip(found.sources, ranks, run_numbers(ranks), strict=True)
    sources = [source for source, rank, run in numbered if choice.fits(rank, run)]
    summaries = [one for one in found.summaries if choice.fits(one.who.rank, 1)]
    if (found.sources or found.summaries) and not (sources or summaries):
        every: list[tuple[int | None, object]] = [
            *zip(ranks, (one.shown_path for one in found.sources), strict=True),
            *((one.who.rank, "only summaries") for one in found.summaries),
        ]
        raise InputError(f"{path} has no {choice}. Choose one of these:\n{listing(every)}")
    sources, warnings = newest_preferred(path, sources, choice)
    return replace(found, sources=sources, summaries=summaries, problems=warnings + found.problems)


def _rank(source: Source, progress: Progress) -> int | None:
    if source.rank is not None:
        return source.rank
    with closing(open_source(source, progress)) as capture:
        return capture.identity.rank


def _ranks(sources: Sequence[Source], summaries: Sequence[Rank]) -> tuple[list[Rank], list[Rank]]:
    """The first run of each rank, and the others."""
    ranks: dict[str, Rank] = {}
    earlier = []
    for source, run in zip(sources, run_numbers([one.rank for one in sources]), strict=True):
        key = _key(source.rank, source.shown_path.name)
        who = Identity(source.rank, source.device, source.host)
        if source.is_superseded or (key in ranks and source.rank is not None):
            earlier.append(Rank(f"{key}, run {run}", who, source.all_files, source))
        else:
            key = printable(str(source.shown_path)) if key in ranks else key
            ranks[key] = Rank(key, who, source.all_files, source)
    for one in summaries:
        ranks.setdefault(one.key, one)
    return list(ranks.values()), earlier


def _key(rank: int | None, name: str) -> str:
    return printable(name) if rank is None else f"Rank {rank}"
