"""Which captures a list of paths stands for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Origin, Source
from npuscope.store.capture import Capture
from npuscope.store.loader import find_sources, open_source

_LISTED = 16


@dataclass(frozen=True, slots=True)
class Choice:
    """Which capture at a path, and which of its exports. Numbers start at 1, the newest."""

    rank: int | None = None
    run: int | None = None
    source: str | None = None  # an `Origin`
    export: int | None = None
    spelling: str = "--{} N"  # how the caller's user would give an option

    def __post_init__(self) -> None:
        if self.source not in (None, *Origin):
            raise ValueError(f'source is "database" or "text", not {self.source!r}.')


def each_capture(paths: Iterable[Path], choice: Choice, progress: Progress) -> Iterator[Capture]:
    """Every chosen capture of every path, once, and open only until the next is asked for."""
    sources: dict[tuple[Path, ...], Source] = {}
    for path in paths:
        for source in _chosen(path, choice, progress):
            key = tuple(file.resolve() for file in source.files)
            sources.setdefault(key, _export(source, choice))
    for source in sources.values():
        with closing(open_source(source, progress)) as capture:
            yield capture


def open_rank(path: Path, choice: Choice, progress: Progress | None = None) -> Capture:
    """The one chosen capture at a path."""
    sources = _chosen(path, choice, progress)
    if len(sources) > 1:
        ranks = [source.rank if choice.rank is None else choice.rank for source in sources]
        needed = ["rank"] * (len(set(ranks)) > 1) + ["run"] * (len(set(ranks)) < len(ranks))
        options = " and ".join(map(choice.spelling.format, needed))
        by_options = None not in ranks or len(set(ranks)) == 1
        remedy = f"Choose one with {options}, or" if by_options else "Choose one and"
        raise InputError(
            f"{path} holds {len(sources)} captures. {remedy} give its own path:\n"
            + _listing(sources, ranks)
        )
    return open_source(_export(sources[0], choice), progress)


def _chosen(path: Path, choice: Choice, progress: Progress | None) -> list[Source]:
    sources = find_sources(path, progress)
    # Some files tell their rank only once they are read.
    ranks = [one.rank if choice.rank is None else _rank(one, progress) for one in sources]
    chosen = [
        source
        for source, rank, run in zip(sources, ranks, _runs(ranks), strict=True)
        if choice.rank in (None, rank) and choice.run in (None, run)
    ]
    if not chosen:
        asked = (("rank", choice.rank), ("run", choice.run))
        wanted = ", ".join(f"{name} {number}" for name, number in asked if number is not None)
        raise InputError(
            f"{path} has no {wanted}. Choose one of these:\n{_listing(sources, ranks)}"
        )
    return chosen


def _export(source: Source, choice: Choice) -> Source:
    if choice.source is None and choice.export is None:
        return source
    origin = choice.source or source.origin
    number = 1 if choice.export is None else choice.export
    for export in source.exports:
        if (export.origin, export.export) == (origin, number):
            return export
    lines = "".join(
        f"\n  {one.origin}, export {one.export}: {one.shown(one.files)[0]}"
        for one in source.exports[:_LISTED]
    )
    wanted = f"{origin} export" if choice.export is None else f"{origin} export {number}"
    raise InputError(f"{source.shown_path} has no {wanted}. Choose one of these:{lines}")


def _runs(ranks: Sequence[int | None]) -> list[int]:
    seen: Counter[int | None] = Counter()
    numbers = []
    for rank in ranks:
        seen[rank] += 1
        numbers.append(seen[rank])
    return numbers


def _rank(source: Source, progress: Progress | None) -> int | None:
    if source.rank is not None:
        return source.rank
    with closing(open_source(source, progress)) as capture:
        return capture.identity.rank


def _listing(sources: Sequence[Source], ranks: Sequence[int | None]) -> str:
    repeats = len(set(ranks)) < len(ranks)
    lines = [
        f"  {'no rank' if rank is None else f'rank {rank}'}{f', run {run}' * repeats}: "
        f"{source.shown_path}"
        for source, rank, run in zip(sources, ranks, _runs(ranks), strict=True)
    ]
    if len(lines) > _LISTED:
        lines[_LISTED - 1 : -1] = [f"  ({len(lines) - _LISTED} more)"]
    return "\n".join(lines)
