"""The checks on exposed communication. Each has its own part of that time."""

from collections import Counter
from dataclasses import replace

import numpy as np

from npuscope.analysis.communication.exposure import size_bytes_of
from npuscope.analysis.findings import advice
from npuscope.analysis.findings.finding import Phrase, counted
from npuscope.analysis.findings.work import CannotCheck, Measure, Work
from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.translation import translatable
from npuscope.model.units import short_duration

_FOR_RANK = translatable("Waiting for rank {rank}")
_FOR_PLACE = translatable("Waiting for rank {rank} of a group")
_FOR_STAGE = translatable("Waiting for another pipeline stage")
_WAITED = translatable("The device waited for {time} in {collectives}, while nothing computed.")
_WAITED_FOR = translatable(
    "The device waited for {time} in {collectives}, while nothing computed. Of that, {peer_time} "
    "was for this peer."
)
_WAITED_AT_LEAST = translatable(
    "The device waited for {time} in {collectives}, while nothing computed. The wait is inferred: "
    "others in the group were no smaller, and took under half as long."
)
_P2P = translatable("Sending and receiving held the device up for {time}, in {calls}.")
_SMALL = translatable("The device was held up for {time} by {collectives} under 1 MiB.")
_MOVED = translatable("The device moved data for {time} in {collectives}, while nothing computed.")
_MOVED_AT = translatable(
    "The device moved data for {time} in {collectives}, while nothing computed. The bus bandwidth "
    "was {speed:.1f} GB/s."
)
_UNKNOWN = translatable(
    "For {time} of exposed time in {collectives}, this capture cannot tell waiting from transfer."
)
_COLLECTIVES = translatable("1 collective"), translatable("{count:,} collectives")
_CALLS = translatable("1 call"), translatable("{count:,} calls")
_NO_WAITS = translatable("The capture records no waits, and no collectives that can be compared.")
_NO_TRANSFERS = translatable("The capture does not record the collectives' transfers.")
_NO_SIZES = translatable("The capture does not record the collectives' sizes.")


def waiting(work: Work) -> Measure:
    exposure = work.exposure
    _require(work, exposure.tells_wait, _NO_WAITS)
    lost_ns = exposure.waiting_ns
    is_recorded = _mostly(lost_ns, exposure.parts.wait_ns != NONE)
    next_step = advice.LATE_PEER if is_recorded else advice.LATE_RANK
    if _is_in_the_first(lost_ns):
        next_step = advice.FIRST_WAIT
    for (title, rank, _), peer_ns in _by_peer(work).most_common(1):
        if 2 * peer_ns > lost_ns.sum():
            time = short_duration(peer_ns)
            measure = _measure(work, lost_ns, _WAITED_FOR, next_step, peer_time=time)
            return replace(measure, title=Phrase(title, {"rank": rank}))
    return _measure(work, lost_ns, _WAITED if is_recorded else _WAITED_AT_LEAST, next_step)


def sends_and_receives(work: Work) -> Measure:
    lost_ns = work.exposure.p2p_ns
    if _mostly(lost_ns, work.exposure.in_pipeline):
        return replace(_measure(work, lost_ns, _P2P, advice.PIPELINE), title=Phrase(_FOR_STAGE))
    return _measure(work, lost_ns, _P2P, advice.SENDS_AND_RECEIVES)


def transfers(work: Work) -> Measure:
    lost_ns, parts = work.exposure.transfer_ns, work.exposure.parts
    _require(work, parts.transfer_ns != NONE, _NO_TRANSFERS)
    speed = parts.bus_gb_per_s_together(np.flatnonzero(lost_ns))
    return _measure(work, lost_ns, _MOVED_AT if speed else _MOVED, advice.TRANSFERS, speed=speed)


def small_collectives(work: Work) -> Measure:
    _require(work, size_bytes_of(work.exposure.found) != NONE, _NO_SIZES)
    return _measure(work, work.exposure.small_ns, _SMALL, advice.SMALL_COLLECTIVES)


def unexplained(work: Work) -> Measure:
    lost_ns = work.exposure.unknown_ns
    if _is_in_the_first(lost_ns):
        next_step = advice.FIRST_COLLECTIVE
    elif work.capture.is_gpu:
        next_step = advice.GPU_COMMUNICATION
    elif _mostly(lost_ns, work.exposure.parts.wait_ns != NONE):
        next_step = advice.SHORTER_WAITS
    else:
        next_step = advice.NPU_COMMUNICATION
    return _measure(work, lost_ns, _UNKNOWN, next_step)


def _require(work: Work, known: Flags, obstacle: str) -> None:
    if work.exposure.unknown_ns.any() and not known.any():
        raise CannotCheck(obstacle)


def _mostly(lost_ns: Ints, chosen: Flags) -> bool:
    return bool(2 * lost_ns[chosen].sum() > lost_ns.sum())


def _is_in_the_first(lost_ns: Ints) -> bool:
    return len(lost_ns) > 1 and _mostly(lost_ns, np.arange(len(lost_ns)) == 0)


def _by_peer(work: Work) -> Counter[tuple[str, int, int]]:
    """The waiting by title, rank and group. A place means a rank only within its group."""
    found, lost_ns = work.exposure.found, work.exposure.waiting_ns
    columns = found.numbers("peer"), found.numbers("peer_place"), found.texts("group_key").codes
    totals: Counter[tuple[str, int, int]] = Counter()
    for rank, place, group, one_ns in np.column_stack((*columns, lost_ns))[lost_ns > 0].tolist():
        if place != NONE:
            totals[(_FOR_PLACE, place, group) if rank == NONE else (_FOR_RANK, rank, 0)] += one_ns
    return totals


def _measure(work: Work, lost_ns: Ints, template: str, next_step: str, **more: object) -> Measure:
    total_ns, rows = int(lost_ns.sum()), work.exposure.found.row[lost_ns > 0]
    more |= {"collectives": counted(len(rows), *_COLLECTIVES), "calls": counted(len(rows), *_CALLS)}
    summary = Phrase(template, {"time": short_duration(total_ns), **more})
    return Measure(
        total_ns, summary, lambda: work.evidence_by_name(rows, lost_ns[lost_ns > 0]), next_step
    )
