"""What some paths hold. One capture is a run of one rank."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import ROLES_CHANGED, Identity, Source, rank_order
from npuscope.run.choice import Choice, listing
from npuscope.store.capture import Capture
from npuscope.store.loader import open_soonest, open_source

if TYPE_CHECKING:  # a window on one capture does without these
    from npuscope.analysis.ranks.model import RankSummary
    from npuscope.graph.model import GraphSource


@dataclass(frozen=True, slots=True, eq=False)
class Rank:
    """It has either a source to index, or only a summary."""

    key: str  # unique in its run, and its title
    who: Identity
    files: Sequence[Path]
    source: Source | None = None
    summary: "RankSummary | None" = None

    def open(self, progress: Progress) -> Capture:
        """Gives what its files held when they were found, even if they have been overwritten."""
        assert self.source is not None
        return open_source(self.source, progress)


@dataclass(frozen=True, slots=True, eq=False)
class Run:
    """Nothing has been indexed yet. Each source names its files as they were when found."""

    paths: Sequence[Path] = ()  # those that held something
    choice: Choice = field(default_factory=Choice)
    sources: Sequence[Source] = ()  # of `ranks` and `earlier`, in the order of the paths
    ranks: Sequence[Rank] = ()  # ascending; of several runs of a rank, the newest
    earlier: Sequence[Rank] = ()  # the other runs of those ranks
    graphs: Sequence["GraphSource"] = ()
    problems: Sequence[str] = ()  # why other things at the paths were left out
    errors: Sequence[InputError] = ()  # why a path gave no capture

    @property
    def files(self) -> list[Path]:
        """No output may replace one of these."""
        files = [
            *self.paths,
            *(file for rank in (*self.ranks, *self.earlier) for file in rank.files),
        ]
        return files + [file for graph in self.graphs for file in graph.files]

    @property
    def is_cluster(self) -> bool:
        """Whether the pages on many ranks have something to show."""
        return len(self.ranks) > 1 or not self.sources

    @property
    def sources_by_rank(self) -> list[Source]:
        return sorted(self.sources, key=lambda source: rank_order(source.rank))

    @property
    def rank_problems(self) -> list[str]:
        """For figures across ranks, which use one run of each."""
        others = (
            one.source.shown_path
            for one in self.earlier
            if one.source and not one.source.is_superseded
        )
        return [
            *self.problems,
            *(f"{path} is another run of its rank, and was left out." for path in others),
        ]

    def rules_change_roles(self, progress: Progress) -> bool:
        """Ask once its captures have been indexed. One that cannot be read has been reported."""
        for source in self.sources:
            if source.rules and not source.is_superseded:
                with suppress(InputError), closing(open_source(source, progress)) as capture:
                    if any(note.text == ROLES_CHANGED for note in capture.receipt.notes):
                        return True
        return False

    def captures(self, progress: Progress) -> Iterator[Capture]:
        """Each is open only until the next is asked for."""
        for source in self._all_sources():
            with closing(open_source(source, progress)) as capture:
                yield capture

    def open(self, progress: Progress, *, only_kernels: bool = False) -> Capture:
        """The only capture. With `only_kernels`, it may lack steps and all but the kernels."""
        sources = self._all_sources()
        if len(sources) > 1:
            raise self._ambiguous([(one.rank, one.shown_path) for one in sources])
        if only_kernels:
            return open_soonest(sources[0], progress, same_kernels=True)
        return open_source(sources[0], progress)

    def only_rank(self) -> Rank:
        if len(self.ranks) > 1:
            places = (one.source.shown_path if one.source else one.key for one in self.ranks)
            raise self._ambiguous(
                list(zip((one.who.rank for one in self.ranks), places, strict=True))
            )
        return self.ranks[0]

    def _all_sources(self) -> Sequence[Source]:
        if self.errors:
            raise self.errors[0]
        if not self.sources:
            raise InputError(
                f"{self.ranks[0].key} of {self.paths[0]} has only summaries, without a timeline "
                "or kernels. `npuscope ranks` and `npuscope compare` read those."
            )
        return [source for source in self.sources if not source.is_superseded]

    def _ambiguous(self, found: Sequence[tuple[int | None, object]]) -> InputError:
        if self.choice.rank is not None:  # some files tell their rank only once they are read
            found = [(self.choice.rank, place) for _, place in found]
        uses = Counter(rank for rank, _ in found)
        needed = ["rank"] * (len(uses) > 1) + ["run"] * (len(uses) < len(found))
        options = " and ".join(map(self.choice.spelling.format, needed))
        by_options = None not in uses or len(uses) == 1
        remedy = f"Choose one with {options}, or" if by_options else "Choose one and"
        is_merged = any(source.labels for source in self.sources)  # its ranks share a path
        remedy = f"Choose one with {options}" if is_merged else f"{remedy} give its own path"
        return InputError(
            f"{self.paths[0]} holds {len(found)} captures. {remedy}:\n" + listing(found)
        )
