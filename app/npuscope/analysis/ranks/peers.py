"""The ranks that others waited for, by the tasks of their collectives. These may be absent."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from npuscope.analysis.ranks.model import Collective, RankSummary
from npuscope.model.arrays import NONE
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table

_START_RATIO = 3


@dataclass(frozen=True, slots=True)
class WaitedFor:
    rank: int
    is_loaded: bool
    waits_ns: dict[str, int]  # by the key of the rank that waited
    first_ns: int  # the longest in a capture's first collective

    @property
    def waiter(self) -> str:
        """The key of the rank that waited longest."""
        return max(self.waits_ns, key=self.waits_ns.__getitem__)

    @property
    def wait_ns(self) -> int:
        return max(self.waits_ns.values())


def start_up_wait(summary: RankSummary) -> Collective | None:
    """Profilers start seconds apart, so a first collective may take far longer than its like."""
    if not summary.collectives:
        return None
    first, *others = summary.collectives
    kind = first.group, first.operation, first.message_bytes
    alike_ns = [
        one.duration_ns for one in others if (one.group, one.operation, one.message_bytes) == kind
    ]
    return first if len(alike_ns) > 1 and first.duration_ns > _START_RATIO * max(alike_ns) else None


def peer_of(one: Collective, numbered: set[str]) -> int:
    """The rank that it waited for longest, or NONE."""
    return one.peer_place if one.peer == NONE and one.group in numbered else one.peer


def waited_for(summaries: Sequence[RankSummary]) -> list[WaitedFor]:
    """The longest wait first."""
    waits: defaultdict[int, Counter[str]] = defaultdict(Counter)
    first_ns: Counter[int] = Counter()
    numbered = groups_numbered_as_ranks(summaries)
    for summary in summaries:
        for one in summary.collectives[start_up_wait(summary) is not None :]:
            peer = peer_of(one, numbered)
            if peer != NONE and one.peer_wait_ns > 0:
                waits[peer][summary.key] += one.peer_wait_ns
                if one is summary.collectives[0]:
                    first_ns[peer] = max(first_ns[peer], one.peer_wait_ns)
    loaded = {one.rank for one in summaries}
    found = (
        WaitedFor(rank, rank in loaded, dict(own), first_ns[rank]) for rank, own in waits.items()
    )
    return sorted(found, key=lambda one: (-one.wait_ns, one.rank))


def waited_for_table(found: Sequence[WaitedFor]) -> Table:
    columns = (
        Column("rank", "Waited for rank", Unit.INTEGER),
        Column("loaded", "Loaded", Unit.FLAG),
        Column("wait_ns", "Wait", Unit.DURATION, "In all steps, on the rank that waited longest."),
    )
    return Table.of_rows(columns, ((one.rank, one.is_loaded, one.wait_ns) for one in found))


def waits_table(found: Sequence[WaitedFor]) -> Table:
    """For reading: a row for each rank that waited, the longest wait first."""
    columns = (
        Column("waiter", "Who waited", Unit.TEXT),
        Column("rank", "Waited for rank", Unit.INTEGER),
        Column(
            "capture", "Its capture", Unit.TEXT, labels={"loaded": "Loaded", "absent": "Not loaded"}
        ),
        Column(
            "wait_ns",
            "Wait",
            Unit.DURATION,
            "In all steps. A finding counts only the part that computing does not hide.",
        ),
    )
    rows = (
        (key, one.rank, "loaded" if one.is_loaded else "absent", wait_ns)
        for one in found
        for key, wait_ns in one.waits_ns.items()
    )
    return Table.of_rows(columns, rows).sorted_by("wait_ns", descending=True)


def groups_numbered_as_ranks(summaries: Sequence[RankSummary]) -> set[str]:
    """Every rank at hand stands at its own number. One rank shows that only for its sole group."""
    witnesses: Counter[str] = Counter()
    refuted = set()
    for summary in summaries:
        places = {one.group: one.place for one in summary.collectives if one.place != NONE}
        is_sole = len({one.group for one in summary.collectives}) == 1
        witnesses.update(dict.fromkeys(places, 2 if is_sole else 1))
        refuted |= {group for group, place in places.items() if place != summary.rank}
    return {group for group, votes in witnesses.items() if votes > 1} - refuted
