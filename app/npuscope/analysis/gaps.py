"""Every idle gap of every device, and its cause."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from npuscope.analysis.chain import Part, launch_chain, python_line
from npuscope.analysis.gap_activities import Activity, activities
from npuscope.analysis.gap_causes import CAUSES, DEFINITIONS, TITLES, Cause
from npuscope.analysis.gap_launches import launches_of, thread_codes
from npuscope.analysis.gap_rules import causes, clock_skew_ns
from npuscope.model.arrays import NONE, Flags, Ints, no_ints
from npuscope.model.errors import InputError
from npuscope.model.kernels import Texts
from npuscope.model.progress import Progress
from npuscope.model.timeline import Role, Slice
from npuscope.model.units import short_duration
from npuscope.model.words import QT_TRANSLATE_NOOP
from npuscope.store.capture import Capture

__all__ = [
    "CAUSES",
    "DEFINITIONS",
    "TITLES",
    "Cause",
    "CauseSum",
    "Explanation",
    "Gaps",
    "by_cause",
    "explain",
    "find_gaps",
    "gap_records",
]

_BEFORE = QT_TRANSLATE_NOOP("Gaps", "The device was idle for {time} before {kernel}.")
_DURING = QT_TRANSLATE_NOOP(
    "Gaps", "The device was idle for {time} before {kernel}. Meanwhile, {activity} ran."
)


@dataclass(frozen=True, slots=True)
class Gaps:
    """Columns, longest gap first."""

    start_ns: Ints
    duration_ns: Ints
    device: Ints
    cause: Ints  # into CAUSES
    next_row: Ints  # the kernel that ends the gap
    step: Texts  # of that kernel
    between_steps: Flags
    skew_ns: Ints  # added to the gap's times to compare them with the host's
    blamed_ns: tuple[Ints, Ints]  # the part of the gap that decided its cause, on the host's clock
    activities: list[Activity]

    def __len__(self) -> int:
        return len(self.start_ns)


@dataclass(frozen=True, slots=True)
class CauseSum:
    cause: Cause
    count: int
    total_ns: int
    between_steps_ns: int  # the part of the total that lies between two steps


@dataclass(frozen=True, slots=True)
class Explanation:
    """`template` and the cause's entry in `DEFINITIONS` translate in the context "Gaps"."""

    cause: Cause
    template: str
    values: Mapping[str, str]
    operator: str | None
    python_line: str | None
    activity: str | None  # the slice that best accounts for the wait
    evidence: tuple[int, ...]  # slice ids: that slice, then the launch chain, the kernel last

    @property
    def text(self) -> str:
        return f"{self.template.format_map(self.values)} {DEFINITIONS[self.cause]}"


_remembered: WeakKeyDictionary[Capture, Gaps] = WeakKeyDictionary()


def find_gaps(capture: Capture, progress: Progress) -> Gaps:
    if capture not in _remembered:
        _remembered[capture] = _find(capture, progress)
    return _remembered[capture]


def by_cause(gaps: Gaps) -> list[CauseSum]:
    """The causes that occur, the costliest first."""
    sums = []
    for cause in Cause:
        if (own := gaps.cause == cause.code).any():
            between_ns = int(gaps.duration_ns[own & gaps.between_steps].sum())
            total_ns = int(gaps.duration_ns[own].sum())
            sums.append(CauseSum(cause, int(own.sum()), total_ns, between_ns))
    return sorted(sums, key=lambda one: -one.total_ns)


def explain(capture: Capture, gaps: Gaps, index: int) -> Explanation:
    row, cause = gaps.next_row[index : index + 1], CAUSES[gaps.cause[index]]
    kernel_id = int(capture.kernels.numbers("slice_id", row)[0])
    hops = launch_chain(capture, kernel_id) if kernel_id != NONE else []
    chain = {hop.part: hop.slice for hop in hops if hop.part is not Part.KERNEL}
    operator = chain.get(Part.OPERATOR)
    activity = _activity(capture, gaps, index, list(chain.values()))
    values = {
        "time": short_duration(int(gaps.duration_ns[index])),
        "kernel": capture.kernels.texts("name", row).tolist()[0],
    }
    ids = [one.id for one in (activity, *chain.values()) if one] + [kernel_id]
    return Explanation(
        cause,
        _DURING if activity else _BEFORE,
        values | ({"activity": activity.name} if activity else {}),
        operator.name if operator else None,
        _python_line(capture, operator or next(iter(chain.values()), None)),
        activity.name if activity else None,
        tuple(one for one in dict.fromkeys(ids) if one != NONE),
    )


def gap_records(
    capture: Capture, progress: Progress, top: int | None = None
) -> Iterator[dict[str, Any]]:
    """The gaps as the command and the API give them."""
    if top is not None and top < 1:
        raise ValueError("top must be at least 1.")
    gaps = find_gaps(capture, progress)
    for index in range(len(gaps))[:top]:
        progress.check()
        found, device = explain(capture, gaps, index), int(gaps.device[index])
        yield {
            "rank": capture.identity.rank,
            "device": None if device == NONE else device,
            "step": gaps.step.values[gaps.step.codes[index]] or None,
            "between_steps": bool(gaps.between_steps[index]),
            "start_ns": int(gaps.start_ns[index]),
            "duration_ns": int(gaps.duration_ns[index]),
            "cause": found.cause.value,
            "next_kernel": found.values["kernel"],
            "operator": found.operator,
            "python_line": found.python_line,
            "activity": found.activity,
            "skew_ns": int(gaps.skew_ns[index]),
        }


def _find(capture: Capture, progress: Progress) -> Gaps:
    kernels = capture.kernels
    start_ns, end_ns, before, rows = _idle(capture, progress)
    if not len(rows):
        none = no_ints()
        return Gaps(none, none, none, none, none, Texts(none, []), none > 0, none, (none, none), [])
    device, step = kernels.numbers("device", rows), kernels.texts("step")
    chains, found = launches_of(capture, rows, progress), activities(capture, progress)
    skew_ns = clock_skew_ns(end_ns, device, chains)
    cause, from_ns, to_ns = causes((start_ns, end_ns), skew_ns, device, chains, found, progress)
    has_step = np.array([bool(text) for text in step.values])[step.codes]
    between = (step.codes[before] != step.codes[rows]) & has_step[before] & has_step[rows]
    order = np.argsort(start_ns - end_ns, kind="stable")
    return Gaps(
        start_ns[order],
        (end_ns - start_ns)[order],
        device[order],
        cause[order],
        rows[order],
        step[rows[order]],
        between[order],
        skew_ns[order],
        (from_ns[order], to_ns[order]),
        found,
    )


def _idle(capture: Capture, progress: Progress) -> Ints:
    """Four columns: each gap's start and end, and the kernel rows before and after it."""
    start_ns, device = capture.kernels.numbers("start_ns"), capture.kernels.numbers("device")
    end_ns = start_ns + np.maximum(capture.kernels.numbers("duration_ns"), 0)
    parts = [np.empty((4, 0), np.int64)]
    for number in np.unique(device).tolist():
        progress.check()
        rows = np.flatnonzero(device == number)
        reach_ns = np.maximum.accumulate(end_ns[rows])
        at = np.flatnonzero(start_ns[rows[1:]] > reach_ns[:-1])
        parts.append(np.stack([reach_ns[at], start_ns[rows[at + 1]], rows[at], rows[at + 1]]))
    return np.concatenate(parts, axis=1)


def _python_line(capture: Capture, caller: Slice | None) -> str | None:
    try:
        frame = python_line(capture, caller) if caller else None
    except InputError:  # recorded stacks are in the source, which may have gone; the rest holds
        return None
    return frame.text if frame else None


def _activity(capture: Capture, gaps: Gaps, index: int, chain: list[Slice]) -> Slice | None:
    cause, codes = CAUSES[gaps.cause[index]], thread_codes(capture)
    from_ns, to_ns = (int(edge_ns[index]) for edge_ns in gaps.blamed_ns)
    if cause is Cause.LATE_LAUNCH and chain:
        return _filling(capture, chain[0], from_ns, to_ns)
    if cause is Cause.TASK_QUEUE and chain:
        return _filling(capture, chain[-1], from_ns, to_ns)
    threads = {None, *(codes[one.track_id] for one in chain)}
    start_ns, skew_ns = int(gaps.start_ns[index]), int(gaps.skew_ns[index])
    best = []
    for one in gaps.activities:
        if one.cause is cause and one.thread in threads:
            if one.device is None:
                low_ns, high_ns = start_ns + skew_ns, to_ns
            elif one.device == gaps.device[index]:
                low_ns, high_ns = start_ns, start_ns + int(gaps.duration_ns[index])
            else:
                continue
            if end := int(one.start_ns.searchsorted(high_ns)):
                shared_ns = one.end_ns[:end].clip(None, high_ns) - one.start_ns[:end].clip(low_ns)
                best.append((int(shared_ns.max()), int(one.id[shared_ns.argmax()])))
    return capture.slice(max(best)[1]) if best else None


def _filling(capture: Capture, beside: Slice, from_ns: int, to_ns: int) -> Slice | None:
    """The shortest slice on the same thread that fills half of a span, and so holds its middle."""
    own, found = capture.tracks[beside.track_id], []
    for track in capture.tracks:
        is_near = track is own or (own.thread is not None and track.thread == own.thread)
        for depth in range(track.rows if is_near and track.role is not Role.COUNTER else 0):
            one = capture.slice_at(track.id, depth, (from_ns + to_ns) // 2)
            if not one:
                break
            if 2 * (min(one.end_ns, to_ns) - max(one.start_ns, from_ns)) >= to_ns - from_ns:
                found.append(one)
    named = [one for one in found if not one.name.startswith("ProfilerStep#")]
    return min(named, key=lambda one: one.duration_ns, default=None)
