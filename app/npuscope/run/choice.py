"""Which of the captures at a path the user means, and which of its exports."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from npuscope.model.errors import InputError
from npuscope.model.receipt import Origin, Source

_LISTED = 16


@dataclass(frozen=True, slots=True)
class Choice:
    """Numbers start at 1, the newest."""

    rank: int | None = None
    run: int | None = None
    source: str | None = None  # an `Origin`
    export: int | None = None
    spelling: str = "--{} N"  # how the caller's user would give an option
    rules: Sequence[Path] = ()  # files of kernel rules, besides the user's own

    def __post_init__(self) -> None:
        if self.source not in (None, *Origin):
            raise ValueError(f'source is "database" or "text", not {self.source!r}.')

    def __str__(self) -> str:
        asked = (("rank", self.rank), ("run", self.run))
        return ", ".join(f"{name} {number}" for name, number in asked if number is not None)

    def fits(self, rank: int | None, run: int) -> bool:
        return self.rank in (None, rank) and self.run in (None, run)

    def export_of(self, source: Source) -> Source:
        if self.source is None and self.export is None:
            return source
        origin = self.source or source.origin
        number = 1 if self.export is None else self.export
        for export in source.exports:
            if (export.origin, export.export) == (origin, number):
                return export
        lines = "".join(
            f"\n  {one.origin}, export {one.export}: {one.shown(one.files)[0]}"
            for one in source.exports[:_LISTED]
        )
        wanted = f"{origin} export" if self.export is None else f"{origin} export {number}"
        raise InputError(f"{source.shown_path} has no {wanted}. Choose one of these:{lines}")


def run_numbers(ranks: Sequence[int | None]) -> list[int]:
    """For captures that come newest first."""
    seen: Counter[int | None] = Counter()
    numbers = []
    for rank in ranks:
        seen[rank] += 1
        numbers.append(seen[rank])
    return numbers


def listing(found: Sequence[tuple[int | None, object]]) -> str:
    """A line for each rank and its place, with the numbers that choose it."""
    runs = run_numbers([rank for rank, _ in found])
    lines = []
    for (rank, place), run in zip(found, runs, strict=True):
        name = "no rank" if rank is None else f"rank {rank}"
        lines.append(f"  {name}, run {run}: {place}" if max(runs) > 1 else f"  {name}: {place}")
    if len(lines) > _LISTED:
        lines[_LISTED - 1 : -1] = [f"  ({len(lines) - _LISTED} more)"]
    return "\n".join(lines)
