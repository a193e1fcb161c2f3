"""Which ranks keep the others waiting. docs/ranks.md gives the rule and its reasons."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mean, median

from npuscope.analysis.idle.causes import TITLES, Cause
from npuscope.analysis.ranks.job import LEAST_SHARE, Job
from npuscope.analysis.ranks.model import RankSummary
from npuscope.analysis.ranks.pairing import Shared
from npuscope.analysis.ranks.peers import WaitedFor, start_up_wait
from npuscope.analysis.ranks.votes import voted
from npuscope.analysis.steps.table import SPAN_PARTS
from npuscope.model.arrays import NONE
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table

COMPUTING, IDLE = "computing", "idle"
_COLUMNS = (
    Column("rank", "Number", Unit.INTEGER),
    Column("name", "Rank", Unit.TEXT),
    Column(
        "lead_ns",
        "Saved in all",
        Unit.DURATION,
        "How much less time it spent in collectives than the rank of its stage that waited most.",
    ),
    Column(
        "votes", "Votes", Unit.COUNT, "Collectives in which it was an outlier on the short side."
    ),
    Column("step", "Step", Unit.TEXT),
    Column("collective", "Latest at", Unit.TEXT, "The collective at which others waited longest."),
    Column(
        "extra_computing_ns",
        "More computing",
        Unit.CHANGE,
        "How much more it computed in that collective's step than the median rank of its stage.",
    ),
    Column(
        "extra_free_ns",
        "More free",
        Unit.CHANGE,
        "How much longer it was free in that collective's step than the median rank of its stage.",
    ),
    Column(
        "late_ns",
        "Late per step",
        Unit.DURATION,
        "How much longer the other ranks of its stage wait in a step than it does.",
    ),
    Column(
        "cause",
        "Because of",
        Unit.TEXT,
        "What takes it longer than the other ranks of its stage.",
        {"computing": "Computing", "idle": "Idle", **TITLES},
    ),
    Column("cause_ns", "More per step", Unit.DURATION, "How much longer that takes it in a step."),
)
LATE_KEYS = ("name", "late_ns", "cause", "cause_ns", "step", "collective")
"""For reading."""


@dataclass(frozen=True, slots=True)
class LateRank:
    key: str
    rank: int | None
    late_ns: int  # in a step
    own_ns: int  # its own time in collectives, in a step
    lead_ns: int
    votes: int
    worst: Shared  # where it had the largest lead
    extra_computing_ns: int | None  # in that step, against the median rank
    extra_free_ns: int | None
    cause: str | None  # COMPUTING, a `Cause` of idle time, or IDLE
    cause_ns: int | None


def late_ranks(
    summaries: Sequence[RankSummary], shared: Sequence[Shared], job: Job, peers: Sequence[WaitedFor]
) -> list[LateRank]:
    """Worst first."""
    if job.hides_stages:
        return []
    start_ups = {one.key: start_up_wait(one) for one in summaries}
    shared = [one for one in shared if all(c is not start_ups[key] for key, c in one.on.items())]
    of_rank: defaultdict[str, list[Shared]] = defaultdict(list)
    waits_ns: Counter[str] = Counter()
    for one in shared:
        least_ns = one.on[one.shortest].duration_ns
        for key, own in one.on.items():
            of_rank[key].append(one)
            waits_ns[key] += own.duration_ns - least_ns
    late = []
    for ranks in _comparable(summaries, shared, job):
        totals_ns = {one.key: _total_ns(one, of_rank[one.key]) for one in ranks}
        leads_ns = _leads_ns(totals_ns), _leads_ns({one.key: waits_ns[one.key] for one in ranks})
        least_ns = max(round(LEAST_SHARE * min(one.run_ns for one in ranks)), 1)
        for rank in ranks:
            late_ns = min(leads_ns[0][rank.key], leads_ns[1][rank.key])
            absent_ns = sum(peer.waits_ns.get(rank.key, 0) for peer in peers if not peer.is_loaded)
            if late_ns >= least_ns and late_ns > absent_ns:
                found = _described(rank, ranks, of_rank[rank.key], late_ns, totals_ns)
                late += [] if _only_began_later(rank, found, least_ns) else [found]
    return sorted(late, key=lambda one: -one.late_ns)


def spreads(summaries: Sequence[RankSummary]) -> dict[str, float]:
    """For each part of a step's span: the range over the ranks, as a share of their mean step."""
    sums = [
        [mean(getattr(row, part) or 0 for row in one.steps) for part in SPAN_PARTS]
        for one in summaries
        if one.steps
    ]
    if not sums or not (whole_ns := mean(map(sum, sums))):
        return {}
    columns = zip(SPAN_PARTS, zip(*sums, strict=True), strict=True)
    return {part.removesuffix("_ns"): (max(own) - min(own)) / whole_ns for part, own in columns}


def late_table(late: Sequence[LateRank]) -> Table:
    rows = (
        (
            *(one.rank, one.key, one.lead_ns, one.votes, one.worst.step or None, one.worst.name),
            *(one.extra_computing_ns, one.extra_free_ns, one.late_ns, one.cause, one.cause_ns),
        )
        for one in late
    )
    return Table.of_rows(_COLUMNS, rows)


def _only_began_later(rank: RankSummary, found: LateRank, least_ns: int) -> bool:
    """It works no longer than the others, and is late for its first collective alone."""
    own = found.worst.on[rank.key]
    lead_ns = max(one.duration_ns for one in found.worst.on.values()) - own.duration_ns
    rest_ns = found.late_ns * rank.step_count - lead_ns
    is_first = len(rank.collectives) > 1 and own is rank.collectives[0]
    return found.cause is None and is_first and rest_ns < least_ns


def _comparable(
    summaries: Sequence[RankSummary], shared: Sequence[Shared], job: Job
) -> list[list[RankSummary]]:
    """Sets of ranks that are in one stage, and that collectives tie together."""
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


def _total_ns(summary: RankSummary, shared: Sequence[Shared]) -> int:
    """In all its collectives, sends and receives of the steps in which it shares some."""
    paired = [one.on[summary.key] for one in shared]
    steps = {one.step for one in paired if one.step}
    starts_ns = [one.start_ns for one in paired]
    first_ns, last_ns, start_up = min(starts_ns), max(starts_ns), start_up_wait(summary)
    return sum(
        one.duration_ns
        for one in (*summary.collectives, *summary.fused)
        if one is not start_up and (one.step in steps or first_ns <= one.start_ns <= last_ns)
    )


def _leads_ns(times_ns: Mapping[str, int]) -> dict[str, int]:
    """By how much each is under the median of the others."""
    order = sorted(times_ns, key=times_ns.__getitem__)
    middles = (len(order) - 2) // 2, (len(order) - 1) // 2
    return {
        key: sum(times_ns[order[m + (m >= at)]] for m in middles) // 2 - times_ns[key]
        for at, key in enumerate(order)
    }


def _described(
    own: RankSummary,
    ranks: Sequence[RankSummary],
    shared: Sequence[Shared],
    late_ns: int,
    totals_ns: Mapping[str, int],
) -> LateRank:
    worst = max(
        shared,
        key=lambda one: max(c.duration_ns for c in one.on.values()) - one.on[own.key].duration_ns,
    )
    cause, cause_ns = _cause(own, [one for one in ranks if one is not own])
    late_ns //= own.step_count
    return LateRank(
        own.key,
        own.rank,
        late_ns,
        totals_ns[own.key] // own.step_count,
        max(totals_ns.values()) - totals_ns[own.key],
        sum(own.key in voted(one) for one in shared),
        worst,
        *_extras(ranks, worst.step).get(own.key, (None, None)),
        *((cause, cause_ns) if 2 * cause_ns >= late_ns else (None, None)),
    )


def _cause(own: RankSummary, others: Sequence[RankSummary]) -> tuple[str, int]:
    """What it has most more of in a step. A cause of idle time that has half of it says more."""

    def per_step_ns(one: RankSummary) -> dict[str, int]:
        computing_ns, _, idle_ns = one.mean_parts_ns
        waiting_ns = sum(fused.duration_ns for fused in one.fused) // one.step_count
        between_ns = sum(row.between_ns or 0 for row in one.steps) // one.step_count
        by_cause = {key: ns // one.step_count for key, ns in one.idle_by_cause_ns.items()}
        return {COMPUTING: computing_ns - waiting_ns, IDLE: idle_ns + between_ns, **by_cause}

    usual = list(map(per_step_ns, others))
    more_ns = {
        key: ns - int(median(one.get(key, 0) for one in usual))
        for key, ns in per_step_ns(own).items()
        if key != Cause.UNKNOWN
    }
    computing_ns, idle_ns = more_ns.pop(COMPUTING), more_ns.pop(IDLE)
    if computing_ns >= idle_ns:
        return COMPUTING, computing_ns
    cause = max(more_ns.items(), key=lambda item: item[1], default=(IDLE, idle_ns))
    return cause if 2 * cause[1] >= idle_ns else (IDLE, idle_ns)


def _extras(summaries: Sequence[RankSummary], step: str) -> dict[str, tuple[int, int]]:
    own = {
        one.key: (row.computing_ns or 0, row.free_ns or 0)
        for one in summaries
        for row in one.steps
        if (row.step or "") == step
    }
    usual = [int(median(column)) for column in zip(*own.values(), strict=True)]
    return {key: (busy - usual[0], free - usual[1]) for key, (busy, free) in own.items()}
