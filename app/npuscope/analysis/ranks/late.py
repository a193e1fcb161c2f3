"""Which ranks keep the others waiting. docs/definitions.md gives the rule and its reasons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mean, median, stdev

from npuscope.analysis.idle.causes import TITLES, Cause
from npuscope.analysis.ranks.job import LEAST_SHARE
from npuscope.analysis.ranks.model import RankSummary
from npuscope.analysis.ranks.pairing import Shared
from npuscope.analysis.ranks.peers import WaitedFor
from npuscope.analysis.ranks.votes import voted
from npuscope.analysis.ranks.waiting import StepWait, Waiting
from npuscope.analysis.steps.table import SPAN_PARTS
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table

COMPUTING, IDLE = "computing", "idle"
_FEWEST_STEPS = 3
_STANDARD_ERRORS = 4
_ONCE_SHARE = 0.8
_Leads = dict[str, dict[str, int]]
"""By rank and step: how much longer the others waited than it did."""
_COLUMNS = (
    Column("rank", "Number", Unit.INTEGER),
    Column("name", "Rank", Unit.TEXT),
    Column(
        "lead_ns",
        "Total delay",
        Unit.DURATION,
        "How much less time it spent in shared collectives than the rank that waited most.",
    ),
    Column(
        "votes",
        "Times late",
        Unit.COUNT,
        "Collectives that it joined much later than the other ranks.",
    ),
    Column("step", "Step", Unit.TEXT),
    Column(
        "collective",
        "Worst collective",
        Unit.TEXT,
        "The collective at which others waited longest.",
    ),
    Column(
        "extra_computing_ns",
        "Extra computing",
        Unit.CHANGE,
        "How much more it computed in that collective's step than the median rank of its stage.",
    ),
    Column(
        "extra_free_ns",
        "Extra idle",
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
    once: tuple[str, int] | None  # the step and the delay, if it was late in that one alone


def late_ranks(waiting: Sequence[Waiting], peers: Sequence[WaitedFor]) -> list[LateRank]:
    """Worst first."""
    late = []
    for among in waiting:
        # When most ranks are slow, the median is slow too.
        leads = _significant(among, _under_the_median(among)) or _significant(
            among, _under_the_longest(among)
        )
        for rank in among.ranks:
            if rank.key in leads:
                found = _described(rank, among, leads[rank.key])
                absent_ns = sum(one.waits_ns.get(rank.key, 0) for one in peers if not one.is_loaded)
                if found.late_ns * rank.step_count > absent_ns and not _only_began_later(
                    rank, found
                ):
                    late.append(found)
    return sorted(late, key=lambda one: -one.late_ns)


def spreads(summaries: Sequence[RankSummary]) -> dict[str, float]:
    """For each part of a step's span: the range over the ranks, as a share of their mean step."""
    sums = [
        [mean(getattr(row, part) or 0 for row in one.main_steps) for part in SPAN_PARTS]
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


def _under_the_median(among: Waiting) -> _Leads:
    leads: _Leads = {one.key: {} for one in among.ranks}
    for step in among.steps:
        exposed_ns = _below_others_ns({key: one.exposed_ns for key, one in step.items()})
        beyond_ns = _below_others_ns({key: one.beyond_ns for key, one in step.items()})
        for key, one in step.items():
            leads[key][one.step] = min(exposed_ns[key], beyond_ns[key])
    return leads


def _below_others_ns(times_ns: Mapping[str, int]) -> dict[str, int]:
    """By how much each is under the median of the others."""
    order = sorted(times_ns, key=times_ns.__getitem__)
    middles = (len(order) - 2) // 2, (len(order) - 1) // 2
    return {
        key: sum(times_ns[order[m + (m >= at)]] for m in middles) // 2 - times_ns[key]
        for at, key in enumerate(order)
    }


def _under_the_longest(among: Waiting) -> _Leads:
    longest = max(among.means_ns, key=among.means_ns.__getitem__)
    leads: _Leads = {one.key: {} for one in among.ranks if one.key != longest}
    for step in among.steps:
        for key in leads.keys() & step.keys() if longest in step else ():
            leads[key][step[key].step] = step[longest].over(step[key])
    return leads


def _significant(among: Waiting, leads: _Leads) -> _Leads:
    """The leads that are large, and that stand out from how the ranks vary from step to step."""
    least_ns = max(LEAST_SHARE * min(one.run_ns / one.step_count for one in among.ranks), 1)
    spreads_ns = [stdev(own.values()) for own in leads.values() if len(own) >= _FEWEST_STEPS]
    # Two ranks mirror each other, so one's stall would pass for the noise of both.
    noise_ns = median(spreads_ns) if len(spreads_ns) > 2 else 0
    all_ns = sum(max(ns, 0) for own in leads.values() for ns in own.values())

    def is_late(own_ns: list[int]) -> bool:
        is_only_stall = max(own_ns) > _ONCE_SHARE * all_ns
        error_ns = 0 if is_only_stall else noise_ns / len(own_ns) ** 0.5
        return bool(mean(own_ns) >= max(least_ns, _STANDARD_ERRORS * error_ns))

    return {key: own for key, own in leads.items() if own and is_late(list(own.values()))}


def _only_began_later(rank: RankSummary, found: LateRank) -> bool:
    """It works no longer than the others, and is late for its first collective alone."""
    own = found.worst.on[rank.key]
    lead_ns = max(one.duration_ns for one in found.worst.on.values()) - own.duration_ns
    rest_ns = found.late_ns * rank.step_count - lead_ns
    is_first = len(rank.collectives) > 1 and own is rank.collectives[0]
    return found.cause is None and is_first and rest_ns < LEAST_SHARE * rank.run_ns


def _described(own: RankSummary, among: Waiting, leads_ns: Mapping[str, int]) -> LateRank:
    shared = among.shared[own.key]
    worst = max(
        shared,
        key=lambda one: max(c.duration_ns for c in one.on.values()) - one.on[own.key].duration_ns,
    )
    totals_ns = {
        key: sum(one.on[key].duration_ns for one in shared if key in one.on) for key in worst.on
    }
    steps = [one for one in among.steps if own.key in one]
    # The half that waits longest is not late, even when most ranks are.
    others = sorted(
        (one for one in among.ranks if one is not own), key=lambda one: among.means_ns[one.key]
    )
    late_ns = sum(leads_ns.values()) // len(leads_ns)
    cause, cause_ns = _cause(own, others[len(others) // 2 :], steps)
    computing_ns, free_ns = _extras(among.ranks, worst.step).get(own.key, (None, None))
    explains = 2 * cause_ns >= late_ns
    step, step_ns = max(leads_ns.items(), key=lambda item: item[1])
    is_once = len(leads_ns) >= _FEWEST_STEPS and step_ns > _ONCE_SHARE * late_ns * len(leads_ns)
    return LateRank(
        own.key,
        own.rank,
        late_ns,
        sum(one[own.key].exposed_ns for one in steps) // len(steps),
        max(totals_ns.values()) - totals_ns[own.key],
        sum(own.key in voted(one) for one in shared),
        worst,
        computing_ns,
        free_ns,
        cause if explains else None,
        cause_ns if explains else None,
        (step, step_ns) if is_once else None,
    )


def _cause(
    own: RankSummary, others: Sequence[RankSummary], steps: Sequence[Mapping[str, StepWait]]
) -> tuple[str, int]:
    """What it has most more of in a step. A cause of idle time that has half of it says more."""

    def per_step_ns(one: RankSummary) -> dict[str, int]:
        names = {step[one.key].step for step in steps if one.key in step}
        rows = [row for row in one.main_steps if (row.step or "") in names] or one.main_steps
        count = max(len(rows), 1)
        computing_ns = sum(row.parts_ns[0] for row in rows)
        computing_ns -= sum(fused.duration_ns for fused in one.fused if fused.step in names)
        idle_ns = sum(row.parts_ns[2] + (row.between_ns or 0) for row in rows)
        by_cause = {key: ns // one.step_count for key, ns in one.idle_by_cause_ns.items()}
        return {COMPUTING: computing_ns // count, IDLE: idle_ns // count, **by_cause}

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
        for row in one.main_steps
        if (row.step or "") == step
    }
    usual = [int(median(column)) for column in zip(*own.values(), strict=True)]
    return {key: (busy - usual[0], free - usual[1]) for key, (busy, free) in own.items()}
