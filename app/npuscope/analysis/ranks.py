"""Which captures a list of paths stands for."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.store.capture import Capture
from npuscope.store.opening import find_sources, open_source

_LISTED = 16


def each_capture(paths: Iterable[Path], progress: Progress) -> Iterator[Capture]:
    """Every rank of every path, once, and open only until the next is asked for."""
    sources: dict[tuple[Path, ...], Source] = {}
    for path in paths:
        for source in find_sources(path, progress):
            sources.setdefault(tuple(file.resolve() for file in source.files), source)
    for source in sources.values():
        with closing(open_source(source, progress)) as capture:
            yield capture


def open_rank(
    path: Path, rank: int | None, option: str, progress: Progress | None = None
) -> Capture:
    """The one capture at a path. `option` is how the caller's user would name a rank."""
    sources = find_sources(path, progress)
    if rank is not None:
        # Some files tell their rank only once they are read.
        ranks = [_rank(source, progress) for source in sources]
        if rank not in ranks:
            raise InputError(
                f"{path} has no rank {rank}. Choose one of these:\n{_listing(sources, ranks)}"
            )
        sources = [source for source, its in zip(sources, ranks, strict=True) if its == rank]
    if len(sources) > 1:
        ranks = [source.rank for source in sources]
        distinct = None not in ranks and len(set(ranks)) == len(ranks)
        remedy = f"Choose one with {option}, or" if distinct else "Choose one and"
        raise InputError(
            f"{path} holds {len(sources)} captures. {remedy} give its own path:\n"
            + _listing(sources, ranks)
        )
    return open_source(sources[0], progress)


def _rank(source: Source, progress: Progress | None) -> int | None:
    if source.rank is not None:
        return source.rank
    with closing(open_source(source, progress)) as capture:
        return capture.identity.rank


def _listing(sources: Sequence[Source], ranks: Sequence[int | None]) -> str:
    lines = [
        f"  {'no rank' if rank is None else f'rank {rank}'}: {source.path}"
        for source, rank in zip(sources, ranks, strict=True)
    ]
    if len(lines) > _LISTED:
        lines[_LISTED - 1 : -1] = [f"  ({len(lines) - _LISTED} more)"]
    return "\n".join(lines)
