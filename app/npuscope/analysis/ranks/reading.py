"""A diagnosis as people read it: in the window, the terminal and the report alike."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from npuscope.analysis.findings.finding import Phrase
from npuscope.analysis.ranks.diagnosis import Diagnosis
from npuscope.analysis.ranks.job import Job
from npuscope.analysis.ranks.late import LATE_KEYS, late_table
from npuscope.analysis.ranks.links import slow_link_table
from npuscope.analysis.ranks.model import RankSummary
from npuscope.analysis.ranks.peers import waited_for_table
from npuscope.analysis.steps.model import StepRow
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table
from npuscope.model.translation import say, translatable

_OLDER = translatable(
    "This summary is from an older npuscope. It lacks wall time, groups, the job's size, waits "
    "for a peer and causes of idle time. Summarize the captures again."
)
_MOST_GROUPS = 8
_LONGEST_ABSENT_RUN = 8
_MOST_RANKS = 1 << 16


@dataclass(frozen=True, slots=True)
class JobRank:
    rank: int | None
    stage: int | None
    summary: RankSummary | None  # None if it is not loaded
    is_named: bool  # by the verdict
    count: int = 1  # a long run of absent ranks can be one entry, under its first rank

    @property
    def number(self) -> str:
        first = self.rank or 0
        return str(first) if self.count == 1 else f"{first}-{first + self.count - 1}"

    @property
    def stack_ns(self) -> list[int]:
        """The mean of each of `StepRow.stack_ns`."""
        if not self.summary or not (steps := self.summary.main_steps):
            return [0, 0, 0, 0]
        sending_ns: Counter[str] = Counter()
        for one in self.summary.collectives:
            sending_ns[one.step] += one.duration_ns * one.is_point_to_point
        stacks_ns = (_with_sends(row, sending_ns[row.step or ""]).stack_ns for row in steps)
        return [sum(own) // len(own) for own in zip(*stacks_ns, strict=True)]


def job_ranks(found: Diagnosis) -> list[JobRank]:
    """The absent ones too, in the order of their stages."""
    job, values = found.job, found.verdict.values
    stages: dict[int | None, int] = {
        rank: at for at, one in enumerate(job.stages) for rank in one.ranks
    }
    named: set[object] = {values[key] for key in ("source", "target") if key in values}
    if "stage" in values:
        named |= {rank for rank, at in stages.items() if at == values["stage"]}
    elif isinstance(values.get("rank"), int):
        named.add(values["rank"])
    elif "rank" in values:
        named |= {one.key for one in found.late}
    ranks = [
        JobRank(one.rank, stages.get(one.rank), one, one.rank in named or one.key in named)
        for one in found.summaries
    ]
    if (loaded := {one.rank for one in ranks}).isdisjoint([None]):
        absent = set(range(min(job.world_size, _MOST_RANKS))) - loaded
        ranks += (JobRank(rank, stages.get(rank), None, rank in named) for rank in absent)
    ranks.sort(key=lambda one: (stages.get(one.rank, len(job.stages)), one.rank or 0))
    return _folded(ranks) if len(ranks) > 2 * job.loaded else ranks


def lacks(summaries: Sequence[RankSummary]) -> list[Phrase]:
    """A warning, if a summary was written before it held all that the verdict needs."""
    return [Phrase(_OLDER)] if any(map(_is_older, summaries)) else []


def evidence_tables(found: Diagnosis) -> dict[str, Table]:
    """By title. Those without rows are left out."""
    tables = {
        say("Late ranks, worst first"): late_table(found.late).select(*LATE_KEYS),
        say("Stages"): _stage_table(found.job),
        say("Slow links"): slow_link_table(found.slow_links),
        say("Waits for a peer"): waited_for_table(found.waited_for),
        say("Parallel groups"): _group_table(found.job),
    }
    return {title: table for title, table in tables.items() if len(table)}


def rank_ranges(ranks: Sequence[int]) -> str:
    """Such as "0-7", "0, 2, 4-6" or "0, 8, ..., 56"."""
    strides = {after - before for before, after in pairwise(ranks)}
    if len(ranks) > 4 and len(strides) == 1 and strides != {1}:
        return f"{ranks[0]}, {ranks[1]}, ..., {ranks[-1]}"
    runs = groupby(enumerate(ranks), lambda item: item[1] - item[0])
    lists = ([rank for _, rank in run] for _, run in runs)
    return ", ".join(f"{own[0]}-{own[-1]}" if len(own) > 1 else str(own[0]) for own in lists)


def _with_sends(row: StepRow, sending_ns: int) -> StepRow:
    """Without wall time, sends count as exposed only as far as nothing can have hidden them."""
    exposed_ns = min(max(sending_ns - (row.overlapped_ns or 0), 0), row.parts_ns[1])
    return replace(row, p2p_ns=exposed_ns) if row.p2p_ns is None else row


def _folded(ranks: Sequence[JobRank]) -> list[JobRank]:
    """Or the many that are absent would leave no room for the few that are loaded."""

    def run_of(item: tuple[int, JobRank]) -> object:
        at, one = item
        return at if one.summary else (one.stage, one.is_named, (one.rank or 0) - at)

    folded = []
    for _, run in groupby(enumerate(ranks), run_of):
        own = [one for _, one in run]
        folded += [replace(own[0], count=len(own))] if len(own) > _LONGEST_ABSENT_RUN else own
    return folded


def _is_older(summary: RankSummary) -> bool:
    if summary.vendor:
        return any(one.group and not one.group_key for one in summary.collectives)
    return any(row.wall_ns is None and not row.vendor for row in summary.steps)


def _stage_table(job: Job) -> Table:
    stage, ranks, computing = job.stage_table().columns
    rows = ((at, rank_ranges(one.ranks), one.computing_ns) for at, one in enumerate(job.stages))
    return Table.of_rows((stage, Column(ranks.key, ranks.title, Unit.TEXT), computing), rows)


def _group_table(job: Job) -> Table:
    by_name: defaultdict[str, list[str]] = defaultdict(list)
    for group in job.groups:
        by_name[group.name].append(f"[{rank_ranges(group.members)}]")
    columns = (
        Column("name", "Group", Unit.TEXT),
        Column("count", "Count", Unit.COUNT),
        Column("ranks", "Ranks", Unit.TEXT),
    )
    rows = (
        (name or None, len(own), " ".join(own[:_MOST_GROUPS]) + " ..." * (len(own) > _MOST_GROUPS))
        for name, own in by_name.items()
    )
    return Table.of_rows(columns, rows)
