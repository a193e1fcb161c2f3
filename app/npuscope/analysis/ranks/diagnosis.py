"""What holds a job up: all the evidence across its ranks, and the verdict in one sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

from npuscope.analysis.findings.finding import Phrase
from npuscope.analysis.idle.causes import Cause
from npuscope.analysis.ranks.job import LEAST_SHARE, Job, job_of, ranks_loaded
from npuscope.analysis.ranks.late import COMPUTING, LateRank, late_ranks, late_table, spreads
from npuscope.analysis.ranks.links import SlowLink, slow_link_table, slow_links
from npuscope.analysis.ranks.model import RankSummary
from npuscope.analysis.ranks.pairing import Pairing, pair_collectives
from npuscope.analysis.ranks.peers import WaitedFor, waited_for, waited_for_table
from npuscope.analysis.ranks.waiting import waiting_of
from npuscope.analysis.steps.table import table_of_steps
from npuscope.model.table import Record
from npuscope.model.translation import translatable
from npuscope.model.units import short_duration

_TURNS_SHARE = 0.1
_EXPOSED_SHARE = 0.2
_RANK = translatable("rank {rank}")
_LATE: dict[str | None, str] = {
    COMPUTING: translatable(
        "The other ranks wait {late} a step for {rank}, which computes for {more} longer."
    ),
    Cause.DATA_LOADING: translatable(
        "The other ranks wait {late} a step for {rank}, which loads data for {more} longer."
    ),
    Cause.GC: translatable(
        "The other ranks wait {late} a step for {rank}, which runs Python's GC for {more} longer."
    ),
    Cause.COMPILATION: translatable(
        "The other ranks wait {late} a step for {rank}, which compiles for {more} longer."
    ),
    None: translatable("The other ranks wait {late} a step for {rank}, which arrives last."),
}
_LATE_IDLE = translatable(
    "The other ranks wait {late} a step for {rank}, whose device is idle for {more} longer."
)
_SEVERAL_LATE = translatable(
    "{count:,} ranks are late; the others wait longest for {rank}, {late} a step."
)
_LATE_OF_SOME = translatable(
    "Of the ranks loaded, {rank} arrives last, by {late} a step, but it spends {own} in "
    "collectives itself, so a rank that is not loaded may be later still."
)
_LATE_ONCE = translatable("In step {step} alone, the other ranks wait {once} for {rank}.")
_IN_TURNS = translatable(
    "No one rank is late, but each waits at least {wait} a step for whichever is last, so the "
    "load moves between them, as with uneven experts or batches."
)
_SLOW_STAGE_OF_ONE = translatable(
    "The one rank loaded of stage {stage} computes for {more} a step longer than the other "
    "stages; the captures cannot tell whether its whole stage does."
)
_ABSENT_AT_FIRST = translatable(
    "{waiter} waits {wait} a step for rank {rank}, whose capture is not here. Most of that is in "
    "the first collective, so rank {rank} may only have started profiling later."
)
_MAY_WAIT = translatable(
    "No rank that is loaded is late, but each spends at least {exposed} a step in exposed "
    "communication, which may be waiting for a rank that is not loaded."
)
_SLOW_STAGE = translatable(
    "Stage {stage} computes for {more} a step longer than the others, which wait for it."
)
_SLOW_LINK = translatable(
    "The link from rank {source} to rank {target} carries {speed:.3g} GB/s where its like carry "
    "{usual:.3g}, which costs up to {lost} a step."
)
_ABSENT = translatable(
    "{waiter} waits {wait} a step for rank {rank}, whose capture is not here. Rank {rank} may "
    "itself have been waiting."
)
_ALL_LOAD = translatable("No rank is late, but every rank waits at least {wait} a step for data.")
_NOBODY = translatable("No rank is late.")
_NOBODY_LOADED = translatable(
    "No rank that is loaded is late; the captures cannot tell about the other {absent:,}."
)
_NOBODY_OF_SOME = translatable(
    "No rank that is loaded is late; the captures do not say whether the job has more."
)
_ONE_RANK = translatable("Cannot tell which rank is late, because only one is loaded.")
_FEW_RANKS = translatable(
    "Cannot tell which rank is late, because only {loaded:,} of {size:,} are loaded, and their "
    "collectives do not show who was waited for."
)
_UNSURE = translatable(
    "Cannot tell which rank is late, because the collectives of a group do not line up between "
    "its ranks."
)
_NO_STAGES = translatable(
    "Cannot tell which rank is late, because the ranks send to each other as in a pipeline, and "
    "the captures do not say which rank is in which stage."
)
_NOTHING_SHARED = translatable(
    "Cannot tell which rank is late, because the ranks that are loaded share no collective."
)


@dataclass(frozen=True, slots=True)
class Diagnosis:
    summaries: Sequence[RankSummary]
    job: Job
    pairing: Pairing
    late: list[LateRank]
    waited_for: list[WaitedFor]
    slow_links: list[SlowLink]
    least_wait_ns: int  # in a step: every rank of some stage waits this long for the others

    @property
    def loaded(self) -> Phrase:
        return ranks_loaded(self.job.loaded, self.job.world_size, self.job.is_size_known)

    @property
    def verdict(self) -> Phrase:
        """The fault that costs a step most; or that there is none, or why it cannot be told."""
        faults = _faults(self)
        return max(faults, key=lambda one: one[0])[1] if faults else _without_fault(self)


def diagnose(summaries: Sequence[RankSummary]) -> Diagnosis:
    job, pairing, peers = job_of(summaries), pair_collectives(summaries), waited_for(summaries)
    waiting = waiting_of(summaries, pairing.shared, job)
    least_ns = max((min(among.means_ns.values()) for among in waiting), default=0)
    late = late_ranks(waiting, peers)
    return Diagnosis(summaries, job, pairing, late, peers, slow_links(summaries), least_ns)


def describe_ranks(found: Diagnosis, warnings: Sequence[str]) -> Record:
    """The answer of `npuscope ranks`."""
    summaries, job = found.summaries, found.job
    return {
        "steps": table_of_steps((one.rank, row) for one in summaries for row in one.steps),
        "late": [one.rank for one in found.late],
        "evidence": late_table(found.late),
        "spread": spreads(summaries),
        "synthetic": any(one.synthetic for one in summaries),
        "warnings": list(warnings),
        "verdict": str(found.verdict),
        "loaded": job.loaded,
        "world_size": job.world_size,
        "world_size_is_known": job.is_size_known,
        "waited_for": waited_for_table(found.waited_for),
        "groups": job.group_table(),
        "stages": job.stage_table(),
        "slow_stage": job.slow_stage and job.slow_stage[0],
        "slow_links": slow_link_table(found.slow_links),
    }


def _faults(found: Diagnosis) -> list[tuple[int, Phrase]]:
    """The worst of each kind, with its cost in a step."""
    job, faults = found.job, []
    values: dict[str, object]
    steps = max((one.step_count for one in found.summaries), default=1)
    if found.late:
        faults.append((found.late[0].late_ns, _about_late(found.late, job)))
    if found.least_wait_ns >= max(_TURNS_SHARE * job.step_ns, 1) and not found.late:
        values = {"wait": short_duration(found.least_wait_ns)}
        faults.append((found.least_wait_ns, Phrase(_IN_TURNS, values)))
    if job.slow_stage:
        stage, more_ns = job.slow_stage
        values = {"stage": stage, "more": short_duration(more_ns)}
        loaded = sum(one.rank in job.stages[stage].ranks for one in found.summaries)
        is_lone = loaded == 1 and job.world_size > len(job.stages)
        faults.append((more_ns, Phrase(_SLOW_STAGE_OF_ONE if is_lone else _SLOW_STAGE, values)))
    for link in found.slow_links[:1]:
        values = {"source": link.source, "target": link.target, "speed": link.gb_per_s}
        values |= {"usual": link.usual_gb_per_s, "lost": short_duration(link.lost_ns // steps)}
        faults.append((link.lost_ns // steps, Phrase(_SLOW_LINK, values)))
    for peer in [one for one in found.waited_for if not one.is_loaded][:1]:
        if (wait_ns := peer.wait_ns // steps) >= LEAST_SHARE * job.step_ns:
            values = {"waiter": peer.waiter, "rank": peer.rank, "wait": short_duration(wait_ns)}
            template = _ABSENT_AT_FIRST if 2 * peer.first_ns > peer.wait_ns else _ABSENT
            faults.append((wait_ns, Phrase(template, values)))
    return faults


def _about_late(late: Sequence[LateRank], job: Job) -> Phrase:
    worst = late[0]
    template = _LATE.get(worst.cause, _LATE_IDLE)
    if not job.is_whole and worst.own_ns > worst.late_ns:
        template = _LATE_OF_SOME
    elif len(late) > 1:
        template = _SEVERAL_LATE
    elif worst.once:
        template = _LATE_ONCE
    step, once_ns = worst.once or ("", 0)
    times_ns = {"late": worst.late_ns, "own": worst.own_ns, "more": worst.cause_ns or 0}
    name = worst.key if worst.rank is None else Phrase(_RANK, {"rank": worst.rank})
    values = {key: short_duration(ns) for key, ns in (times_ns | {"once": once_ns}).items()}
    return Phrase(template, {"rank": name, "count": len(late), "step": step, **values})


def _without_fault(found: Diagnosis) -> Phrase:
    job, absent = found.job, found.job.world_size - found.job.loaded
    loading_ns = min(
        (
            one.idle_by_cause_ns.get(Cause.DATA_LOADING, 0) // one.step_count
            for one in found.summaries
        ),
        default=0,
    )
    exposed_ns = min((one.mean_parts_ns[1] for one in found.summaries), default=0)
    templates = (
        (job.loaded < 2, _ONE_RANK),
        (absent > job.loaded and not found.waited_for, _FEW_RANKS),
        (job.hides_stages, _NO_STAGES),
        (found.pairing.unsure, _UNSURE),
        (not found.pairing.shared and not job.stages, _NOTHING_SHARED),
        (loading_ns > LEAST_SHARE * job.step_ns, _ALL_LOAD),
        (not job.is_whole and exposed_ns > _EXPOSED_SHARE * job.step_ns, _MAY_WAIT),
        (absent, _NOBODY_LOADED),
        (not job.is_size_known, _NOBODY_OF_SOME),
    )
    values = {"loaded": job.loaded, "size": job.world_size, "absent": absent}
    template = next((template for applies, template in templates if applies), _NOBODY)
    return Phrase(
        template,
        values | {"wait": short_duration(loading_ns), "exposed": short_duration(exposed_ns)},
    )
