"""The job that some ranks belong to: its size, its parallel groups and its pipeline stages."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, median_low

from npuscope.analysis.findings.finding import Phrase
from npuscope.analysis.ranks.model import RankSummary
from npuscope.model.collectives import ProcessGroup
from npuscope.model.columns import Column, Unit
from npuscope.model.receipt import Identity
from npuscope.model.table import Table
from npuscope.model.translation import translatable
from npuscope.store.meaning import is_pipeline_group

LEAST_SHARE = 0.05
"""Of a step. A smaller difference between ranks or stages is no fault."""
_LOADED = translatable("{loaded:,} of {size:,} ranks loaded")
_LOADED_OF_SOME = translatable("{loaded:,} of at least {size:,} ranks loaded")


@dataclass(frozen=True, slots=True)
class Stage:
    ranks: list[int]  # absent ones too, where the groups name them
    computing_ns: int | None  # in a step, on its median rank; None if none is loaded


@dataclass(frozen=True, slots=True)
class Job:
    loaded: int
    world_size: int
    is_size_known: bool  # if not, the job has at least that many ranks
    groups: list[ProcessGroup]  # those with several members, without their keys
    pipelines: list[tuple[int, ...]]  # the ranks of each, by stage
    stages: list[Stage]  # empty unless it is known to be a pipeline
    step_ns: int  # of the median rank
    hides_stages: bool  # it looks like a pipeline, but does not say which rank is in which stage

    @property
    def is_whole(self) -> bool:
        return self.is_size_known and self.loaded >= self.world_size

    @property
    def slow_stage(self) -> tuple[int, int] | None:
        """Its index, and how much longer it computes in a step than the median other stage."""
        known = [
            (s.computing_ns, at) for at, s in enumerate(self.stages) if s.computing_ns is not None
        ]
        if len(known) < 2:
            return None
        *others, (longest_ns, at) = sorted(known)
        extra_ns = longest_ns - int(median(ns for ns, _ in others))
        return (at, extra_ns) if extra_ns >= max(LEAST_SHARE * self.step_ns, 1) else None

    def group_table(self) -> Table:
        columns = (Column("name", "Group", Unit.TEXT), Column("ranks", "Ranks", Unit.LIST))
        return Table.of_rows(
            columns, ((one.name or None, list(one.members)) for one in self.groups)
        )

    def stage_table(self) -> Table:
        columns = (
            Column("stage", "Stage", Unit.INTEGER),
            Column("ranks", "Ranks", Unit.LIST),
            Column("computing_ns", "Computing", Unit.DURATION, "In a step, on its median rank."),
        )
        rows = ((at, one.ranks, one.computing_ns) for at, one in enumerate(self.stages))
        return Table.of_rows(columns, rows)


def world_size_of(ranks: Sequence[RankSummary | Identity], loaded: int) -> tuple[int, bool]:
    """The least that the ranks allow, and whether one of them declares just that."""
    size = loaded
    for one in ranks:
        groups = one.groups.values() if isinstance(one, Identity) else one.groups
        peers = (max(group.members) for group in groups if len(group.members) > 1)
        size = max(size, one.world_size or 0, max([one.rank or 0, *peers]) + 1)
    return size, any(one.declares_world_size and one.world_size == size for one in ranks)


def ranks_loaded(loaded: int, size: int, is_size_known: bool) -> Phrase:
    return Phrase(_LOADED if is_size_known else _LOADED_OF_SOME, {"loaded": loaded, "size": size})


def job_of(summaries: Sequence[RankSummary]) -> Job:
    listed = {(one.name, one.members) for summary in summaries for one in summary.groups}
    groups = [ProcessGroup("", *one) for one in sorted(listed) if len(one[1]) > 1]
    steps_ns = [one.run_ns // one.step_count for one in summaries if one.steps]
    pipelines = [group.members for group in groups if is_pipeline_group(group.name)]
    has_names = len({group.name for group in groups}) > 1
    if not pipelines and not has_names:
        pipelines = _groups_that_only_send(summaries)
    return Job(
        len(summaries),
        *world_size_of(summaries, len(summaries)),
        groups,
        pipelines,
        _stages(summaries, pipelines),
        median_low(steps_ns or [0]),
        not pipelines and not has_names and any(map(_sends_much, summaries)),
    )


def _groups_that_only_send(summaries: Sequence[RankSummary]) -> list[tuple[int, ...]]:
    found = set()
    for summary in summaries:
        sends = {one.group_key for one in summary.collectives if one.is_point_to_point}
        sends -= {one.group_key for one in summary.collectives if not one.is_point_to_point}
        found |= {group.members for group in summary.groups if group.key in sends}
    ranks = [rank for members in found for rank in members]
    # Groups that share a rank are a pipeline's single hops, which do not tell its order.
    return sorted(one for one in found if len(one) > 1) if len(ranks) == len(set(ranks)) else []


def _sends_much(summary: RankSummary) -> bool:
    sending_ns = sum(one.duration_ns for one in summary.collectives if one.is_point_to_point)
    return sending_ns > LEAST_SHARE * summary.run_ns


def _stages(summaries: Sequence[RankSummary], pipelines: list[tuple[int, ...]]) -> list[Stage]:
    computing_ns = {one.rank: one.mean_parts_ns[0] for one in summaries if one.steps}
    stages = []
    for at in range(max(map(len, pipelines), default=0)):
        ranks = sorted({members[at] for members in pipelines if at < len(members)})
        own_ns = [computing_ns[rank] for rank in ranks if rank in computing_ns]
        stages.append(Stage(ranks, median_low(own_ns) if own_ns else None))
    return stages
