"""One collective on all its ranks, the clock offsets that follow, and the traffic matrix."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from npuscope.analysis.ranks.model import Collective, RankSummary
from npuscope.model.collectives import POINT_TO_POINT
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table
from npuscope.store.meaning import operation_of

_MAX_RANKS = 1 << 20


@dataclass(frozen=True, slots=True)
class Shared:
    step: str
    group: str
    name: str
    on: dict[str, Collective]  # by rank key; at least two

    @property
    def spread_ns(self) -> int:
        durations_ns = [one.duration_ns for one in self.on.values()]
        return max(durations_ns) - min(durations_ns)

    @property
    def shortest(self) -> str:
        return min(self.on, key=lambda key: self.on[key].duration_ns)

    def offsets_ns(self, present_ns: Mapping[str, int]) -> dict[str, int]:
        """What to add to each rank's times, so that this ends on all as on the first."""
        ends_ns = {key: one.start_ns + one.duration_ns for key, one in self.on.items()}
        first = next(iter(ends_ns))
        first_ns = ends_ns[first] + present_ns.get(first, 0)
        return {**present_ns} | {key: first_ns - end_ns for key, end_ns in ends_ns.items()}


def shared_collectives(summaries: Sequence[RankSummary]) -> list[Shared]:
    """The n-th of a step, group and name is the same on every rank. Sends and receives are not."""
    found: defaultdict[tuple[str, str, str, int], dict[str, Collective]] = defaultdict(dict)
    for summary in summaries:
        seen: Counter[tuple[str, str, str]] = Counter()
        for one in summary.collectives:
            kind = one.step, one.group, one.name
            seen[kind] += 1
            found[*kind, seen[kind]][summary.key] = one
    return [
        Shared(step, group, name, on)
        for (step, group, name, _), on in found.items()
        if len(on) > 1 and not any(map(_is_point_to_point, on.values()))
    ]


def _is_point_to_point(one: Collective) -> bool:
    return (one.operation or operation_of(one.name)) in POINT_TO_POINT


def shared_table(shared: Sequence[Shared]) -> Table:
    """The widest spread first."""
    columns = (
        Column("name", "Name", Unit.TEXT),
        Column("step", "Step", Unit.TEXT),
        Column(
            "spread_ns",
            "Spread",
            Unit.DURATION,
            "Its longest duration on a rank, less its shortest.",
        ),
        Column("shortest", "Last to arrive", Unit.TEXT),
        Column("ranks", "Ranks", Unit.COUNT),
    )
    rows = ((one.name, one.step, one.spread_ns, one.shortest, len(one.on)) for one in shared)
    return Table.of_rows(columns, rows).sorted_by("spread_ns", descending=True)


def traffic_matrix(summaries: Sequence[RankSummary]) -> dict[tuple[int, int], tuple[int, int]]:
    """Bytes and transit ns by source and target rank, from the vendor's figures."""
    ranks = _ranks_by_place(summaries)
    # Both ends can report one transfer.
    largest: dict[tuple[str, str, int, int], tuple[int, int]] = {}
    for link in (link for summary in summaries for link in summary.links):
        source, target = link.source, link.target
        if link.group:
            if link.group not in ranks or max(source, target) >= len(ranks[link.group]):
                continue
            source, target = ranks[link.group][source], ranks[link.group][target]
        key = link.step, link.operation, source, target
        largest[key] = max(largest.get(key, (0, 0)), (link.size_bytes, link.transit_ns))
    matrix: dict[tuple[int, int], tuple[int, int]] = {}
    for (_, _, source, target), (size_bytes, transit_ns) in largest.items():
        before = matrix.get((source, target), (0, 0))
        matrix[source, target] = before[0] + size_bytes, before[1] + transit_ns
    return matrix


def _ranks_by_place(summaries: Sequence[RankSummary]) -> dict[str, list[int]]:
    """For the groups that are all there, or whose ranks at hand all stand at their own number."""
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
    return ranks
