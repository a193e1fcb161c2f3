"""Which ranks keep the others waiting. A late one has the shortest collectives."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median, pstdev
from typing import Any

from npuscope.analysis.ranks.across import Shared, shared_collectives
from npuscope.analysis.ranks.model import RankSummary
from npuscope.analysis.steps.table import PARTS, table_of_steps
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table

_UNDER = 0.1
_NAMED = 3
_COLUMNS = (
    Column("rank", "Number", Unit.INTEGER),
    Column("name", "Rank", Unit.TEXT),
    Column(
        "lead_ns",
        "Waited less",
        Unit.DURATION,
        "How much less time it spent in collectives than the rank that waited most, in the "
        "steps and groups where it was among the three lowest and at least 10% under.",
    ),
    Column(
        "votes", "Votes", Unit.COUNT, "Collectives in which it was an outlier on the short side."
    ),
    Column("step", "Step", Unit.TEXT),
    Column("collective", "Most of all at", Unit.TEXT),
    Column(
        "extra_computing_ns",
        "Computing",
        Unit.CHANGE,
        "How much more it computed in that collective's step than the median rank.",
    ),
    Column(
        "extra_free_ns",
        "Free",
        Unit.CHANGE,
        "How much longer it was free in that collective's step than the median rank.",
    ),
)
LATE_KEYS = (
    "name",
    "lead_ns",
    "votes",
    "extra_computing_ns",
    "extra_free_ns",
    "step",
    "collective",
)
"""For reading."""
_DIXON_LIMITS = {  # by the number of ranks
    4: 0.92,
    5: 0.823,
    6: 0.744,
    7: 0.68,
    8: 0.723,
    9: 0.676,
    10: 0.638,
    11: 0.707,
    12: 0.675,
    13: 0.649,
    14: 0.672,
    15: 0.649,
    16: 0.629,
    32: 0.473,
    64: 0.382,
}
# Up to so many ranks: how many values Dixon's ratio skips at the short and at the long end.
_DIXON_SKIPS = {7: (1, 0), 10: (1, 1), 13: (2, 1), 100: (2, 2)}


@dataclass(frozen=True, slots=True)
class LateRank:
    key: str
    rank: int | None
    lead_ns: int  # how much less it spent in collectives than the rank that waited most
    votes: int
    worst: Shared  # where it had the largest lead
    extra_computing_ns: int | None  # in that step, against the median rank
    extra_free_ns: int | None


def late_ranks(summaries: Sequence[RankSummary], shared: Sequence[Shared]) -> list[LateRank]:
    """Worst first."""
    totals: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for one in shared:
        totals[one.step, one.group].update({key: own.duration_ns for key, own in one.on.items()})
    leads: Counter[str] = Counter()
    for by_rank in totals.values():
        highest_ns = max(by_rank.values())
        for key, own_ns in sorted(by_rank.items(), key=lambda item: item[1])[:_NAMED]:
            if highest_ns - own_ns >= max(_UNDER * highest_ns, 1):
                leads[key] += highest_ns - own_ns
    votes = Counter(key for one in shared for key in _voted(one)) if leads else Counter()
    worst: dict[str, tuple[int, Shared]] = {}
    for one in shared:
        longest_ns = max(own.duration_ns for own in one.on.values())
        for key in leads.keys() & one.on.keys():
            if (lead_ns := longest_ns - one.on[key].duration_ns) > worst.get(key, (-1,))[0]:
                worst[key] = lead_ns, one
    ranks = {one.key: one.rank for one in summaries}
    extras = {step: _extras(summaries, step) for step in {one.step for _, one in worst.values()}}
    return [
        LateRank(
            key, ranks[key], lead_ns, votes[key], one, *extras[one.step].get(key, (None, None))
        )
        for key, lead_ns in leads.most_common()
        for one in [worst[key][1]]
    ]


def spreads(summaries: Sequence[RankSummary]) -> dict[str, float]:
    """For each part of a step: the range over the ranks, as a share of their mean step."""
    sums = [
        [sum(getattr(row, part) or 0 for row in one.steps) / len(one.steps) for part in PARTS]
        for one in summaries
        if one.steps
    ]
    if not sums or not (whole_ns := mean(map(sum, sums))):
        return {}
    columns = zip(PARTS, zip(*sums, strict=True), strict=True)
    return {part.removesuffix("_ns"): (max(own) - min(own)) / whole_ns for part, own in columns}


def late_table(late: Sequence[LateRank]) -> Table:
    rows = (
        (
            *(one.rank, one.key, one.lead_ns, one.votes, one.worst.step or None, one.worst.name),
            *(one.extra_computing_ns, one.extra_free_ns),
        )
        for one in late
    )
    return Table.of_rows(_COLUMNS, rows)


def describe_ranks(summaries: Sequence[RankSummary], warnings: Sequence[str]) -> dict[str, Any]:
    """The answer of `npuscope ranks`."""
    late = late_ranks(summaries, shared_collectives(summaries))
    return {
        "steps": table_of_steps((one.rank, row) for one in summaries for row in one.steps),
        "late": [one.rank for one in late],
        "evidence": late_table(late),
        "spread": spreads(summaries),
        "synthetic": any(one.synthetic for one in summaries),
        "warnings": list(warnings),
    }


def _extras(summaries: Sequence[RankSummary], step: str) -> dict[str, tuple[int, int]]:
    own = {
        one.key: (row.computing_ns or 0, row.free_ns or 0)
        for one in summaries
        for row in one.steps
        if (row.step or "") == step
    }
    usual = [int(median(column)) for column in zip(*own.values(), strict=True)]
    return {key: (busy - usual[0], free - usual[1]) for key, (busy, free) in own.items()}


def _voted(one: Shared) -> list[str]:
    """The vendor's outlier test on one collective."""
    sorted_ns = sorted(own.duration_ns for own in one.on.values())
    if len(set(sorted_ns)) < min(_DIXON_LIMITS):
        return []
    if skips := next((pair for most, pair in _DIXON_SKIPS.items() if len(sorted_ns) <= most), None):
        limit = _DIXON_LIMITS[max(count for count in _DIXON_LIMITS if count <= len(sorted_ns))]
        gap_ns, range_ns = (sorted_ns[at] - sorted_ns[0] for at in (skips[0], -1 - skips[1]))
        return [one.shortest] * (gap_ns > limit * range_ns)
    middle_ns, reach_ns = sum(sorted_ns) / len(sorted_ns), 3 * pstdev(map(float, sorted_ns))
    short = [key for key, own in one.on.items() if own.duration_ns < middle_ns - reach_ns]
    return short or [one.shortest] * (sorted_ns[-1] > middle_ns + reach_ns)
