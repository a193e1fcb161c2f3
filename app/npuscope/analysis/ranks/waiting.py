"""How long each rank waits in each step, among the ranks that it can be compared with."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from npuscope.analysis.ranks.job import Job
from npuscope.analysis.ranks.model import RankSummary
from npuscope.analysis.ranks.pairing import Shared
from npuscope.analysis.ranks.peers import start_up_wait
from npuscope.model.arrays import NONE


@dataclass(frozen=True, slots=True)
class StepWait:
    step: str  # as its own rank names it
    exposed_ns: int  # communication that nothing hid, and kernels that can hide a wait
    beyond_ns: int  # in its paired collectives, beyond the shortest of the ranks compared

    def over(self, other: "StepWait") -> int:
        """How much longer it waited, by the measure that says less."""
        return min(self.exposed_ns - other.exposed_ns, self.beyond_ns - other.beyond_ns)


@dataclass(frozen=True, slots=True)
class Waiting:
    """Of ranks that are in one stage, and that collectives tie together."""

    ranks: list[RankSummary]
    steps: list[dict[str, StepWait]]  # by rank key; only the steps that several have
    shared: dict[str, list[Shared]]  # by rank key
    means_ns: dict[str, int]  # how long each rank waits for the others in a step


def waiting_of(
    summaries: Sequence[RankSummary], shared: Sequence[Shared], job: Job
) -> list[Waiting]:
    if job.hides_stages:
        return []
    start_ups = {one.key: start_up_wait(one) for one in summaries}
    shared = [one for one in shared if all(c is not start_ups[key] for key, c in one.on.items())]
    return [_among(ranks, shared) for ranks in _comparable(summaries, shared, job)]


def _among(ranks: list[RankSummary], shared: Sequence[Shared]) -> Waiting:
    exposed_ns = {one.key: _exposed_by_step_ns(one) for one in ranks}
    beyond_ns: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    of_rank: dict[str, list[Shared]] = {key: [] for key in exposed_ns}
    for one in shared:
        here = {key: own for key, own in one.on.items() if key in of_rank}
        least_ns = min((own.duration_ns for own in here.values()), default=0)
        for key, own in here.items() if len(here) > 1 else ():
            of_rank[key].append(one)
            beyond_ns[one.step][key, own.step] += own.duration_ns - least_ns
    steps = [
        {key: StepWait(step, exposed_ns[key][step], ns) for (key, step), ns in own.items()}
        for own in beyond_ns.values()
    ]
    waits_ns = {
        key: [min(one[key].exposed_ns, one[key].beyond_ns) for one in steps if key in one]
        for key in of_rank
    }
    means_ns = {key: sum(own) // max(len(own), 1) for key, own in waits_ns.items()}
    return Waiting(ranks, steps, of_rank, means_ns)


def _exposed_by_step_ns(summary: RankSummary) -> Counter[str]:
    """Outside its steps, a rank has only the durations of its collectives."""
    found_ns = Counter({row.step or "": row.parts_ns[1] for row in summary.main_steps})
    unplaced = [one for one in summary.collectives if one.step not in found_ns]
    for one in (*unplaced, *summary.fused):
        found_ns[one.step] += one.duration_ns
    if start_up := start_up_wait(summary):
        found_ns[start_up.step] = max(found_ns[start_up.step] - start_up.duration_ns, 0)
    return found_ns


def _comparable(
    summaries: Sequence[RankSummary], shared: Sequence[Shared], job: Job
) -> list[list[RankSummary]]:
    stage = {rank: at for at, one in enumerate(job.stages) for rank in one.ranks}
    stage_of = {one.key: stage.get(NONE if one.rank is None else one.rank) for one in summaries}
    sets = {one.key: {one.key} for one in summaries}
    for keys in {frozenset(one.on) for one in shared}:
        joined = set().union(*(sets[key] for key in keys))
        sets |= dict.fromkeys(joined, joined)
    found: defaultdict[tuple[int, int | None], list[RankSummary]] = defaultdict(list)
    for one in summaries:
        found[id(sets[one.key]), stage_of[one.key]].append(one)
    return [ranks for ranks in found.values() if len(ranks) > 1]
