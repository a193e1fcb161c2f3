"""One step of one pipeline on one clock: its stages' work, and the sends between them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from statistics import median_low

import numpy as np

from npuscope.analysis.ranks.model import Collective, RankSummary
from npuscope.analysis.ranks.pairing import Shared
from npuscope.model.arrays import Ints
from npuscope.model.collectives import Operation
from npuscope.model.intervals import union

_MOST_STRETCHES = 1024
_JITTER_NS = 100_000
_FIRST_SENDS = 8  # among so many of each side, one pair is taken to belong together
_MOST_OF_WAIT = 0.95
_ONE_WAY = Operation.SEND, Operation.RECEIVE


@dataclass(frozen=True, slots=True)
class Lane:
    """Its times count from the start of the view."""

    stage: int
    summary: RankSummary
    offset_ns: int  # added to the rank's own times
    is_aligned: bool  # if not, only its first activity was put where the first stage's is
    computing: list[tuple[int, int]]
    collectives: list[Collective]  # sends and receives too, on the rank's own clock
    computing_ns: int
    wait_ns: int  # in sends and receives

    def span_ns(self, one: Collective) -> tuple[int, int]:
        return one.start_ns + self.offset_ns, _end_ns(one) + self.offset_ns


@dataclass(frozen=True, slots=True)
class Transfer:
    """A send and its receive. The side that began first waited for the other."""

    first: tuple[Lane, Collective]
    last: tuple[Lane, Collective]

    @property
    def wait_span_ns(self) -> tuple[int, int]:
        start_ns, end_ns = Lane.span_ns(*self.first)
        return start_ns, min(Lane.span_ns(*self.last)[0], end_ns)


@dataclass(frozen=True, slots=True)
class PipelineStep:
    ranks: tuple[int, ...]  # by stage
    lanes: list[Lane]  # of the ranks that are loaded and have this step
    transfers: list[Transfer]
    length_ns: int

    def stage_waited_for(self, lane: Lane) -> int | None:
        """The one stage that nearly all of the lane's wait was for."""
        waits_ns: Counter[int] = Counter()
        for one in self.transfers:
            if one.first[0] is lane:
                waits_ns[one.last[0].stage] += one.first[1].duration_ns
        least_ns = _MOST_OF_WAIT * sum(one.duration_ns for one in _sends(lane.collectives))
        return next((stage for stage, ns in waits_ns.items() if ns >= least_ns), None)


def coarse_stretches(start_ns: Ints, end_ns: Ints) -> list[tuple[int, int]]:
    """What some sorted intervals cover. If that is too many pieces, the shortest gaps close."""
    if not len(start_ns):
        return []
    start_ns, end_ns = union(start_ns, end_ns)
    gaps = np.sort(np.argsort(end_ns[:-1] - start_ns[1:], kind="stable")[: _MOST_STRETCHES - 1])
    starts_ns, ends_ns = start_ns[np.append(0, gaps + 1)], end_ns[np.append(gaps, -1)]
    return list(zip(starts_ns.tolist(), ends_ns.tolist(), strict=True))


def pipeline_step(
    summaries: Sequence[RankSummary], shared: Sequence[Shared], ranks: tuple[int, ...], step: str
) -> PipelineStep:
    by_rank = {one.rank: one for one in summaries}
    shared = [one for one in shared if one.step == step]
    lanes: list[Lane] = []
    for stage, rank in enumerate(ranks):
        if (summary := by_rank.get(rank)) and step in summary.step_names():
            lanes.append(_lane(stage, summary, step, shared, lanes))
    origin_ns = min((start_ns for lane in lanes for start_ns, _ in _spans_ns(lane)), default=0)
    lanes = [_moved(lane, -origin_ns) for lane in lanes]
    transfers = []
    for above, below in pairwise(lanes):  # so a send from the last stage to the first gets no line
        if below.is_aligned and below.stage == above.stage + 1:
            offset_ns = below.offset_ns - above.offset_ns
            for one, other in _pairs(above.collectives, below.collectives, offset_ns):
                sides = (above, one), (below, other)
                transfers.append(Transfer(*sorted(sides, key=lambda side: Lane.span_ns(*side))))
    length_ns = max((end_ns for lane in lanes for _, end_ns in _spans_ns(lane)), default=0)
    return PipelineStep(ranks, lanes, transfers, length_ns)


def _lane(
    stage: int, summary: RankSummary, step: str, shared: Sequence[Shared], above: Sequence[Lane]
) -> Lane:
    row = next(one for one in (*summary.main_steps, *summary.steps) if (one.step or "") == step)
    collectives = [one for one in summary.collectives if one.step == step]
    computing = [
        (max(start_ns, row.start_ns), min(end_ns, row.end_ns))
        for start_ns, end_ns in summary.computing_stretches
        if start_ns < row.end_ns and end_ns > row.start_ns
    ]
    sending_ns = sum(one.duration_ns for one in _sends(collectives))
    wait_ns = sending_ns if row.p2p_ns is None else row.p2p_ns
    lane = Lane(stage, summary, 0, True, computing, collectives, row.parts_ns[0], wait_ns)
    if above and (offset_ns := _offset_ns(lane, above, shared)) is not None:
        return _moved(lane, offset_ns)
    first_ns = min(_spans_ns(lane), default=(0, 0))[0]
    return replace(_moved(lane, -first_ns), is_aligned=not above)


def _moved(lane: Lane, by_ns: int) -> Lane:
    computing = [(start_ns + by_ns, end_ns + by_ns) for start_ns, end_ns in lane.computing]
    return replace(lane, offset_ns=lane.offset_ns + by_ns, computing=computing)


def _offset_ns(lane: Lane, above: Sequence[Lane], shared: Sequence[Shared]) -> int | None:
    """By the ends of collectives shared with the nearest stage above, or else of the sends."""
    key = lane.summary.key
    for other in reversed(above):
        both = [one.on for one in shared if key in one.on and other.summary.key in one.on]
        if both:
            ends_ns = [_end_ns(on[other.summary.key]) - _end_ns(on[key]) for on in both]
            return other.offset_ns + median_low(ends_ns)
    if above[-1].stage + 1 != lane.stage:
        return None
    theirs, own = _sends(above[-1].collectives), _sends(lane.collectives)
    for earlier in above[-2:-1]:  # a schedule repeats, so its receives could pass for its sends
        taken = _pairs(earlier.collectives, theirs, above[-1].offset_ns - earlier.offset_ns)
        theirs = sorted(set(theirs) - {one for _, one in taken}, key=_end_ns)
    firsts = product(theirs[:_FIRST_SENDS], own[:_FIRST_SENDS])
    tried_ns = [_end_ns(one) - _end_ns(other) for one, other in firsts]
    counts = {ns: len(_pairs(theirs, own, ns)) for ns in tried_ns}
    best_ns = max(counts, key=counts.__getitem__, default=0)
    # Any offset pairs one send, so one proves nothing.
    return above[-1].offset_ns + best_ns if counts.get(best_ns, 0) > 1 else None


def _pairs(
    above: Sequence[Collective], below: Sequence[Collective], offset_ns: int
) -> list[tuple[Collective, Collective]]:
    """The sends and receives that end together, once the offset is added to those below."""
    above, below = _sends(above), _sends(below)
    if not above or not below:
        return []
    ends_ns = np.array([_end_ns(one) + offset_ns for one in below])
    nearest: dict[int, tuple[int, Collective]] = {}
    for one in above:
        errors_ns = np.abs(ends_ns - _end_ns(one))
        at = int(errors_ns.argmin())
        error_ns, other = int(errors_ns[at]), below[at]
        fits = one.operation != other.operation or one.operation not in _ONE_WAY
        fits &= error_ns <= min(one.duration_ns, other.duration_ns) + _JITTER_NS
        if fits and (at not in nearest or error_ns < nearest[at][0]):
            nearest[at] = error_ns, one
    return [(one, below[at]) for at, (_, one) in nearest.items()]


def _sends(collectives: Sequence[Collective]) -> list[Collective]:
    return [one for one in collectives if one.is_point_to_point]


def _spans_ns(lane: Lane) -> list[tuple[int, int]]:
    return [*lane.computing, *map(lane.span_ns, lane.collectives)]


def _end_ns(one: Collective) -> int:
    return one.start_ns + one.duration_ns
