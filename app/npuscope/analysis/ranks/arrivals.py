"""Who waited for whom in each collective or send that ranks share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from npuscope.analysis.ranks.diagnosis import Diagnosis
from npuscope.analysis.ranks.pairing import Shared
from npuscope.analysis.ranks.peers import groups_numbered_as_ranks, peer_of
from npuscope.analysis.ranks.pipeline import pipeline_step
from npuscope.model.arrays import NONE
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table


@dataclass(frozen=True, slots=True)
class Arrival:
    """A rank's time in it is `least_ns` and its two waits. The lists go by `shared.on`."""

    shared: Shared
    least_ns: int
    for_loaded_ns: list[int]
    for_absent_ns: list[int]
    absent: tuple[int, ...]  # the ranks waited for that are not loaded, the longest wait first

    @property
    def wait_ns(self) -> int:
        return max(map(sum, zip(self.for_loaded_ns, self.for_absent_ns, strict=True)))

    @property
    def is_last_absent(self) -> bool:
        return max(self.for_absent_ns) > max(self.for_loaded_ns)

    @property
    def last(self) -> str:
        return f"Rank {self.absent[0]}" if self.is_last_absent else self.shared.shortest


class Arrivals:
    def __init__(self, found: Diagnosis) -> None:
        self._found = found
        self._numbered = groups_numbered_as_ranks(found.summaries)
        self._present = {NONE, *(one.rank for one in found.summaries)}

    def of(self, shared: Shared) -> Arrival:
        waits = []
        for one in shared.on.values():
            peer = peer_of(one, self._numbered)
            wait_ns = 0 if peer in self._present else min(one.peer_wait_ns, one.duration_ns)
            waits.append((max(wait_ns, 0), peer, one.duration_ns))
        rests_ns = [duration_ns - wait_ns for wait_ns, _, duration_ns in waits]
        least_ns = min(rests_ns)
        absent = dict.fromkeys(peer for ns, peer, _ in sorted(waits, reverse=True) if ns)
        beyond_ns = [ns - least_ns for ns in rests_ns]
        return Arrival(shared, least_ns, beyond_ns, [one[0] for one in waits], tuple(absent))

    def ranked(self) -> list[Arrival]:
        """The longest wait first, but before all the sends that waited for a slow stage."""
        sends = map(self.of, self._sends_of_slow_stage())
        collectives = map(self.of, self._found.pairing.shared)
        return [
            one for own in (sends, collectives) for one in sorted(own, key=lambda one: -one.wait_ns)
        ]

    def _sends_of_slow_stage(self) -> Iterator[Shared]:
        found = self._found
        if found.job.slow_stage is None:
            return
        for step in dict.fromkeys(name for one in found.summaries for name in one.step_names()):
            shared = [one for one in found.pairing.shared if one.step == step]
            for ranks in found.job.pipelines:
                for one in pipeline_step(found.summaries, shared, ranks, step).transfers:
                    if one.last[0].stage == found.job.slow_stage[0]:
                        on = {lane.summary.key: own for lane, own in (one.first, one.last)}
                        yield Shared(step, one.first[1].group, one.first[1].name, on)


def arrival_table(arrivals: Sequence[Arrival]) -> Table:
    columns = (
        Column("name", "Name", Unit.TEXT),
        Column("step", "Step", Unit.TEXT),
        Column("wait_ns", "Longest wait", Unit.DURATION, "On the rank that waited longest in it."),
        Column("last", "Last to arrive", Unit.TEXT),
        Column("ranks", "Ranks loaded", Unit.COUNT),
    )
    rows = (
        (one.shared.name, one.shared.step, one.wait_ns, one.last, len(one.shared.on))
        for one in arrivals
    )
    return Table.of_rows(columns, rows)
