"""The traffic between ranks, from the vendor's figures, and the links that are slow."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from statistics import median

from npuscope.analysis.ranks.model import Link, RankSummary
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table
from npuscope.store.meaning import group_hash

_MAX_RANKS = 1 << 20
_FEWEST_ALIKE = 3
_SLOW_RATIO = 2
_LEAST_SHARE = 0.02
"""Of the steps' time. A link that loses less is not worth a look."""

Ends = tuple[int, int]


@dataclass(frozen=True, slots=True)
class SlowLink:
    source: int
    target: int
    gb_per_s: float
    usual_gb_per_s: float  # of links of its type, for the same operation and a like size
    lost_ns: int  # in all steps


def traffic_matrix(summaries: Sequence[RankSummary]) -> dict[Ends, tuple[int, int]]:
    """Bytes and transit ns by source and target rank."""
    matrix: dict[Ends, tuple[int, int]] = {}
    for ends, link in _transfers(summaries):
        before = matrix.get(ends, (0, 0))
        matrix[ends] = before[0] + link.size_bytes, before[1] + link.transit_ns
    return matrix


def slow_links(summaries: Sequence[RankSummary]) -> list[SlowLink]:
    """The one that loses most first."""
    alike: defaultdict[tuple[str, str, int], list[tuple[Ends, Link]]] = defaultdict(list)
    for ends, link in _transfers(summaries):
        if ends[0] != ends[1] and link.size_bytes and link.transit_ns:
            operation = link.operation.partition("@")[0]
            alike[link.link, operation, link.size_bytes.bit_length()].append((ends, link))
    size_bytes: Counter[Ends] = Counter()
    transit_ns: Counter[Ends] = Counter()
    usual_ns: Counter[Ends] = Counter()
    for own in alike.values():
        if len({ends for ends, _ in own}) >= _FEWEST_ALIKE:
            ns_per_byte = median(link.transit_ns / link.size_bytes for _, link in own)
            for ends, link in own:
                size_bytes[ends] += link.size_bytes
                transit_ns[ends] += link.transit_ns
                usual_ns[ends] += max(round(link.size_bytes * ns_per_byte), 1)
    least_ns = _LEAST_SHARE * median([one.run_ns for one in summaries] or [0])
    found = (
        SlowLink(
            *ends, size_bytes[ends] / ns, size_bytes[ends] / usual_ns[ends], ns - usual_ns[ends]
        )
        for ends, ns in transit_ns.items()
        if ns >= _SLOW_RATIO * usual_ns[ends] and ns - usual_ns[ends] >= least_ns
    )
    return sorted(found, key=lambda one: -one.lost_ns)


def slow_link_table(links: Sequence[SlowLink]) -> Table:
    columns = (
        Column("source", "From rank", Unit.INTEGER),
        Column("target", "To rank", Unit.INTEGER),
        Column("gb_per_s", "GB/s", Unit.REAL),
        Column(
            "usual_gb_per_s",
            "Usual GB/s",
            Unit.REAL,
            "On links of its type, for the same operation and a like size.",
        ),
        Column(
            "lost_ns",
            "Lost in all steps",
            Unit.DURATION,
            "Its transit time beyond the usual, in all steps.",
        ),
    )
    return Table.of_rows(columns, map(astuple, links))


def _transfers(summaries: Sequence[RankSummary]) -> list[tuple[Ends, Link]]:
    """With ranks for ends. Both ends can report one transfer, and the larger stands."""
    ranks = _ranks_by_place(summaries)
    largest: dict[tuple[str, str, Ends], Link] = {}
    for link in (link for summary in summaries for link in summary.links):
        ends = link.source, link.target
        if link.group:
            if link.group not in ranks or max(ends) >= len(ranks[link.group]):
                continue
            ends = ranks[link.group][link.source], ranks[link.group][link.target]
        other = largest.setdefault(key := (link.step, link.operation, ends), link)
        largest[key] = max(other, link, key=lambda one: (one.size_bytes, one.transit_ns))
    return [(ends, link) for (_, _, ends), link in largest.items()]


def _ranks_by_place(summaries: Sequence[RankSummary]) -> dict[str, list[int]]:
    """For groups that are listed, or all there, or whose ranks at hand stand at their number."""
    sources: defaultdict[str, defaultdict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    places: defaultdict[str, int] = defaultdict(int)
    for summary in summaries:
        for link in summary.links if summary.rank is not None else ():
            sources[link.group][summary.rank or 0].add(link.source)
            places[link.group] = max(places[link.group], link.source + 1, link.target + 1)
    ranks = {}
    for group, own in sources.items():
        if len(own) == places[group]:
            ranks[group] = sorted(own)
        elif 1 < len(own) < places[group] <= _MAX_RANKS and all(own[n] == {n} for n in own):
            ranks[group] = list(range(places[group]))
    listed = (group for summary in summaries for group in summary.groups if group.members)
    return ranks | {group_hash(group.key): list(group.members) for group in listed}
