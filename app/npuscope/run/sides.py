"""The two sides of a comparison: the same rank of two runs, with names that tell them apart."""

from collections.abc import Sequence
from pathlib import Path

from npuscope.analysis.compare.side import Side
from npuscope.model.progress import Progress
from npuscope.model.receipt import distinct_tail
from npuscope.model.text import printable
from npuscope.run.model import Rank, Run
from npuscope.run.summaries import summary_of


def sides_of(runs: Sequence[Run], steps: Sequence[str | None], progress: Progress) -> list[Side]:
    """A run of several ranks gives the lowest rank that the other has too."""
    lowest = shared_ranks(runs)[:1]
    ranks = [
        next((one for one in run.ranks if one.who.rank in lowest), None) or run.only_rank()
        for run in runs
    ]
    return [
        Side(summary_of(rank, progress), _name(rank, ranks), step)
        for rank, step in zip(ranks, steps, strict=True)
    ]


def shared_ranks(runs: Sequence[Run]) -> list[int]:
    first, second = (
        {one.who.rank for one in run.ranks} if run.choice.rank is None else {run.choice.rank}
        for run in runs
    )
    return sorted(number for number in first & second if number is not None)


def _name(rank: Rank, both: Sequence[Rank]) -> str:
    """Its rank, when it was recorded, and as much of its path as differs."""
    parts = [] if rank.who.rank is None else [f"Rank {rank.who.rank}"]
    parts += [rank.source.recorded] if rank.source else []
    parts.append(str(distinct_tail(_path(rank), [_path(one) for one in both])))
    return printable(", ".join(filter(None, parts)))


def _path(rank: Rank) -> Path:
    return (rank.source.shown_path if rank.source else rank.files[0]).absolute()
