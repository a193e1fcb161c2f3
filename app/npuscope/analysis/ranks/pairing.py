"""Finds each collective on all the ranks of its group."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from statistics import median_low

from npuscope.analysis.ranks.model import Collective, RankSummary
from npuscope.model.arrays import NONE
from npuscope.model.collectives import Operation
from npuscope.model.kernels import KernelRole

_ERROR_SHARE = 0.25
"""Of the collectives' time: by so much may their ends disagree in all."""
_JITTER_NS = 20_000

_Group = tuple[str, tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Shared:
    step: str
    group: str
    name: str
    on: dict[str, Collective]  # by rank key; at least two

    @property
    def shortest(self) -> str:
        return min(self.on, key=lambda key: self.on[key].duration_ns)

    def offsets_ns(self, present_ns: Mapping[str, int]) -> dict[str, int]:
        """What to add to each rank's times, so that this ends on all as on the first."""
        ends_ns = {key: one.start_ns + one.duration_ns for key, one in self.on.items()}
        first = next(iter(ends_ns))
        first_ns = ends_ns[first] + present_ns.get(first, 0)
        return {**present_ns} | {key: first_ns - end_ns for key, end_ns in ends_ns.items()}


@dataclass(frozen=True, slots=True)
class Pairing:
    shared: list[Shared]
    unsure: list[str]  # the groups in which some rank's collectives fit the others' in no way


def pair_collectives(summaries: Sequence[RankSummary]) -> Pairing:
    """Sends and receives are left out, and fused kernels are a group of their own."""
    shared: list[Shared] = []
    unsure = []
    for (group, _), by_rank in _by_group(summaries).items():
        first = max(by_rank.values(), key=len)
        found: list[dict[str, Collective]] = [{} for _ in first]
        for key, own in by_rank.items():
            pairs = list(enumerate(first)) if own is first else _pairs(first, own)
            if pairs is None:
                unsure.append(group)
                break
            for at, one in pairs:
                found[at][key] = one
        else:
            both = zip(first, found, strict=True)
            shared += (Shared(one.step, group, one.name, on) for one, on in both if len(on) > 1)
    return Pairing(shared, unsure)


def _by_group(summaries: Sequence[RankSummary]) -> dict[_Group, dict[str, list[Collective]]]:
    """Groups of one name are told apart by their members, which some ranks may not list."""
    found: defaultdict[_Group, dict[str, list[Collective]]] = defaultdict(dict)
    listed = {group for summary in summaries for group in summary.groups}
    members_of = {(one.key, rank): one.members for one in listed for rank in one.members}
    for summary in summaries:
        lists: defaultdict[tuple[str, str], list[Collective]] = defaultdict(list)
        for one in (*summary.collectives, *summary.fused):
            if not one.is_point_to_point:
                lists[one.group, one.group_key].append(one)
        for (group, key), own in lists.items():
            members = () if summary.rank is None else members_of.get((key, summary.rank), ())
            found[key if members else group, members][summary.key] = own
    return found


def _pairs(first: list[Collective], own: list[Collective]) -> list[tuple[int, Collective]] | None:
    """Each of `own` with its place in `first`, or None if no way of pairing them holds up.

    Numbers can be shifted between ranks, and profilers start at different times. But a collective
    has one operation and size, and ends everywhere at once, whatever the offset of the clocks.
    """
    for keys in (_by_number, _by_step, _from_start, _from_end):
        places = {key: at for at, key in enumerate(keys(first)) if key is not None}
        pairs = [
            (places[key], one) for key, one in zip(keys(own), own, strict=True) if key in places
        ]
        if pairs and _fit([(first[at], one) for at, one in pairs]):
            return pairs
    return None


def _by_number(own: list[Collective]) -> list[Hashable]:
    numbers = [one.sequence for one in own]
    return list(numbers) if len(set(numbers) - {NONE}) == len(own) else [None] * len(own)


def _by_step(own: list[Collective]) -> list[Hashable]:
    counters: defaultdict[str, Iterator[int]] = defaultdict(count)
    return [(one.step, next(counters[one.step])) for one in own]


def _from_start(own: list[Collective]) -> list[Hashable]:
    return list(range(len(own)))


def _from_end(own: list[Collective]) -> list[Hashable]:
    return list(range(-len(own), 0))


def _fit(pairs: list[tuple[Collective, Collective]]) -> bool:
    if not all(_are_alike(one, other) for one, other in pairs):
        return False
    offsets_ns = [a.start_ns + a.duration_ns - b.start_ns - b.duration_ns for a, b in pairs]
    usual_ns = median_low(offsets_ns)
    error_ns = sum(abs(one_ns - usual_ns) for one_ns in offsets_ns)
    whole_ns = sum(max(one.duration_ns, other.duration_ns) for one, other in pairs)
    return error_ns <= _ERROR_SHARE * whole_ns + _JITTER_NS * len(pairs)


def _are_alike(one: Collective, other: Collective) -> bool:
    if one.group == KernelRole.FUSED:
        return one.name == other.name
    if one.operation != other.operation and one.operation and other.operation:
        return False
    sizes = {one.message_bytes, other.message_bytes} - {NONE}
    return len(sizes) < 2 or one.operation == Operation.ALL_TO_ALL
