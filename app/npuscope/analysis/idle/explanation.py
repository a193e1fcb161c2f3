"""One gap in words, with the slices that show its cause."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from npuscope.analysis.idle.causes import Cause
from npuscope.analysis.idle.gaps import DRAIN_NS, Gaps, behind_earlier_work, concerns
from npuscope.analysis.launch.chain import Part, enclosing, launch_chain, python_line
from npuscope.model.arrays import NONE, no_ints
from npuscope.model.text import short_name
from npuscope.model.timeline import Activity, Role, Slice, Window
from npuscope.model.translation import say, translatable
from npuscope.model.units import short_duration
from npuscope.store.capture import Capture

_HOST_ROLES = (Role.OPERATOR, Role.PYTHON, Role.RUNTIME)
_HELD = translatable("Idle for {gap} before {kernel}. {held} accounts for {part}.")
_AFTER_LAST = translatable("Idle for {gap} after the last kernel, until the step ended.")
_EARLIER_WORK = translatable(
    "No kernel was recorded for {gap}, though {kernel} had been launched. The device was probably "
    "busy with work from before the recording."
)
_TEMPLATES = {
    Cause.LATE: translatable(
        "Idle for {gap}. The host handed over {kernel} only {part} into the gap."
    ),
    Cause.QUEUE: translatable(
        "Idle for {gap}. For {part} of it, {kernel} was in the queue or being launched."
    ),
    Cause.DEVICE: translatable(
        "Idle for {gap}. For {part} of it, {kernel} had been launched and was waiting."
    ),
    Cause.SYNCHRONISATION: translatable(
        "Idle for {gap}. The host had waited for the device in {held}, and only then prepared "
        "{kernel}."
    ),
    Cause.UNKNOWN: translatable("Idle for {gap} before {kernel}. The capture cannot tell why."),
}


@dataclass(frozen=True, slots=True)
class Explanation:
    """`str` gives it in the current language."""

    template: str
    values: Mapping[str, str]
    operator: str | None  # of the next kernel
    python_line: str | None  # of what held the host up, or else of that operator
    evidence: list[int]  # slice ids: what held it up, then the next kernel's launch chain
    python_id: int | None = None  # the slice of that line's call, if the capture has it

    def __str__(self) -> str:
        return say(self.template).format_map(self.values)


def explain(capture: Capture, gaps: Gaps, index: int) -> Explanation:
    cause, row = list(Cause)[gaps.cause[index]], gaps.next_row[index : index + 1]
    chain = launch_chain(capture, int(capture.kernels.numbers("slice_id", row)[0]))
    hops = {hop.part: hop.slice for hop in chain if hop.part not in (Part.PYTHON, Part.KERNEL)}
    caller = next(iter(hops.values()), None)
    holder = _holder(capture, gaps, index, cause)
    if gaps.is_last[index]:
        caller, hops = None, {}
    elif cause is Cause.LATE and caller is not None:
        start_ns = int(gaps.start_ns[index]) + capture.summary.skew_ns
        holder = _busy_with(capture, caller, start_ns, int(gaps.cause_ns[index]))
    held = holder.name if holder else ""
    if holder is not None and cause in (Cause.SYNCHRONISATION, Cause.COPY):
        held = _with_operator(capture, holder)
    frames = (python_line(capture, one) for one in (holder, caller) if one is not None)
    frame = next(filter(None, frames), None)
    values = {
        "gap": short_duration(int(gaps.duration_ns[index])),
        "part": short_duration(int(gaps.cause_ns[index])),
        "kernel": short_name(capture.kernels.texts("name", row).tolist()[0]),
        "held": held,
    }
    template = _AFTER_LAST if gaps.is_last[index] else _TEMPLATES.get(cause, _HELD)
    if cause is Cause.DEVICE and behind_earlier_work(gaps)[index]:
        template = _EARLIER_WORK
    return Explanation(
        template,
        values,
        hops[Part.OPERATOR].name if Part.OPERATOR in hops else None,
        frame.text if frame else None,
        [one.id for one in (holder, *hops.values()) if one is not None],
        frame.slice_id if frame else None,
    )


def longest_calls(capture: Capture, gaps: Gaps, index: int) -> dict[str, int]:
    """By name, the id of the host's operator or runtime call that lies longest in a gap."""
    from_ns = int(gaps.start_ns[index]) + capture.summary.skew_ns
    to_ns = from_ns + int(gaps.duration_ns[index])
    parts = [no_ints().reshape(3, 0)]
    for track in capture.tracks:
        for depth in range(track.rows if track.role in (Role.OPERATOR, Role.RUNTIME) else 0):
            row = capture.row_items(track.id, depth, Window(from_ns, to_ns))
            inside_ns = row.end_ns.clip(max=to_ns) - row.start_ns.clip(min=from_ns)
            parts.append(np.stack([inside_ns, row.name_id, row.slice_id]))
    found = np.concatenate(parts, axis=1)
    _, name_id, slice_id = found[:, np.argsort(-found[0], kind="stable")]
    used, first = np.unique(name_id, return_index=True)
    return dict(zip(capture.strings(used), slice_id[first].tolist(), strict=True))


def _with_operator(capture: Capture, call: Slice) -> str:
    """A runtime call is known to the user by the operator that made it."""
    around = enclosing(capture, call, Role.OPERATOR)
    name_ids = capture.slice_columns(np.array([one.id for one in around], np.int64))[2]
    own = np.flatnonzero(capture.activities(Role.OPERATOR)[name_ids] == Activity.FRAMEWORK)
    return f"{around[own[-1]].name} ({call.name})" if len(own) else call.name


def _holder(capture: Capture, gaps: Gaps, index: int, cause: Cause) -> Slice | None:
    """The slice of that cause which lies longest in the gap; of equals, the outermost."""
    from_ns = gaps.start_ns[index] - DRAIN_NS
    to_ns = gaps.start_ns[index] + gaps.duration_ns[index]
    best = (-1, NONE)
    for one in gaps.activities:
        if one.cause is cause and concerns(one, gaps.launches, gaps.device)[index]:
            inside_ns = np.minimum(one.end_ns, to_ns) - np.maximum(one.start_ns, from_ns)
            at = inside_ns.argmax()
            best = max(best, (int(inside_ns[at]), int(one.slice_id[at])))
    return capture.slice(best[1]) if best[0] >= 0 else None


def _busy_with(capture: Capture, caller: Slice, start_ns: int, late_ns: int) -> Slice | None:
    """The shortest operator or call that took half of the delay, before or inside the caller."""
    thread, end_ns = capture.tracks[caller.track_id].thread, start_ns + late_ns
    found = [
        one
        for track in capture.tracks
        if thread and track.thread == thread and track.role in _HOST_ROLES
        for depth in range(track.rows)
        if (one := capture.slice_at(track.id, depth, start_ns + late_ns // 2))
        and one.end_ns <= caller.end_ns
        and one != caller
        and 2 * (min(one.end_ns, end_ns) - max(one.start_ns, start_ns)) >= late_ns
    ]
    return min(found, key=lambda one: one.duration_ns, default=None)
