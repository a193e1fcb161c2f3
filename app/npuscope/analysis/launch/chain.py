"""How a kernel came to run: from the Python call, through the task queue, to the device."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from npuscope.model.timeline import Flow, FlowRole, Role, Slice, Track
from npuscope.store.meaning import most_telling_frame
from npuscope.store.timeline_data import TimelineData

_TO_KERNEL = (FlowRole.OPERATOR, FlowRole.LAUNCH)
_OPERATORS_ASKED = 3
_LINE_NUMBER = re.compile(r"\(\d+\)")


class Part(StrEnum):
    """What a slice does in a chain, in the order in which it happens."""

    PYTHON = "python"
    OPERATOR = "operator"
    ENQUEUE = "enqueue"
    DEQUEUE = "dequeue"
    LAUNCH = "launch"
    KERNEL = "kernel"


@dataclass(frozen=True, slots=True)
class Hop:
    part: Part
    slice: Slice
    delay_ns: int | None  # from the start of the hop before; None for the first, negative by skew


@dataclass(frozen=True, slots=True)
class Frame:
    text: str
    slice_id: int | None  # of the Python call, if the capture has it


def launch_chain(capture: TimelineData, slice_id: int) -> list[Hop]:
    """The chain through a slice, in order, or nothing. Hops that were not recorded are left out.

    From a slice that leads to several kernels, it is the chain of the first.
    """
    if (one := capture.slice(slice_id)) is None:
        return []
    for parts in _candidates(capture, one):
        if len(parts) > 1 and one in parts.values():
            ordered = [(part, parts[part]) for part in Part if part in parts]
            delays_ns = [b.start_ns - a.start_ns for (_, a), (_, b) in pairwise(ordered)]
            return [
                Hop(part, found, delay_ns)
                for (part, found), delay_ns in zip(ordered, [None, *delays_ns], strict=True)
            ]
    return []


def launched_kernels(capture: TimelineData, one: Slice, limit: int) -> list[Slice]:
    """The first kernels launched by a host slice or from inside it, or by an enqueued task."""
    one = _target(capture, one, FlowRole.QUEUE) or one
    flows = _flows_inside(capture, one, limit, *_TO_KERNEL)
    flows.sort(key=lambda flow: (flow.source_ns, flow.target_ns))
    ids = list(dict.fromkeys(flow.target_id for flow in flows))[:limit]
    return [kernel for kernel in map(capture.slice, ids) if kernel is not None]


def python_stack(capture: TimelineData, operator: Slice) -> list[Frame]:
    """Innermost first: its recorded call stack, or else the Python calls around it.

    A call stack names the line of each call, and a Python call only where its function begins.
    """
    calls = enclosing(capture, operator, Role.PYTHON)
    functions = [("/" + _LINE_NUMBER.sub("", call.name), call.id) for call in calls]

    def call_id(text: str) -> int | None:
        """A call may name only the end of the path. Each belongs to one frame."""
        function = "/" + _LINE_NUMBER.sub("", text)
        fitting = (at for at, (name, _) in enumerate(functions) if function.endswith(name))
        at = next(fitting, None)
        return None if at is None else functions.pop(at)[1]

    for one in (operator, *enclosing(capture, operator, Role.OPERATOR)[:_OPERATORS_ASKED]):
        if texts := capture.call_stack(one.id):
            return [Frame(text, call_id(text)) for text in texts]
    return [Frame(call.name, call.id) for call in calls]


def python_line(capture: TimelineData, operator: Slice) -> Frame | None:
    """The innermost frame that names a file and a line; outside the framework, if there is one."""
    frames = python_stack(capture, operator)
    return frames[most_telling_frame([one.text for one in frames])] if frames else None


def enclosing(capture: TimelineData, one: Slice, role: Role) -> list[Slice]:
    """The slices of a role that hold this one on its host thread, innermost first."""
    middle_ns = one.start_ns + one.duration_ns // 2
    found = [
        outer
        for track in _thread_tracks(capture, one)
        if track.role is role
        for depth in range(one.depth if track.id == one.track_id else track.rows)
        if (outer := capture.slice_at(track.id, depth, middle_ns))
        and outer.start_ns <= one.start_ns
        and one.end_ns <= outer.end_ns
    ]
    return sorted(found, key=lambda outer: (outer.duration_ns, -outer.depth))


def _candidates(capture: TimelineData, one: Slice) -> Iterator[dict[Part, Slice]]:
    """Chains that may pass through a slice, the likeliest first."""
    if not capture.summary.flows_by_kind:
        return
    if _source(capture, one, *_TO_KERNEL):
        yield _behind_kernel(capture, one)
    if kernel := _target(capture, one, *_TO_KERNEL):
        yield _behind_kernel(capture, kernel)
    for kernel in launched_kernels(capture, one, 1):
        yield _behind_kernel(capture, kernel)
    enqueue = _source(capture, one, FlowRole.QUEUE) or one
    if dequeue := _target(capture, enqueue, FlowRole.QUEUE):
        parts = _with_callers(capture, {Part.ENQUEUE: enqueue, Part.DEQUEUE: dequeue})
        # Without CANN's calls, only the operator knows the kernel.
        if Part.OPERATOR in parts and (
            kernel := _target(capture, parts[Part.OPERATOR], FlowRole.OPERATOR)
        ):
            yield _behind_kernel(capture, kernel)
        yield parts


def _behind_kernel(capture: TimelineData, kernel: Slice) -> dict[Part, Slice]:
    parts = {Part.KERNEL: kernel}
    if operator := _source(capture, kernel, FlowRole.OPERATOR):
        parts[Part.OPERATOR] = operator
    if launch := _source(capture, kernel, FlowRole.LAUNCH):
        parts[Part.LAUNCH] = launch
    if queued := list(filter(None, map(capture.slice, capture.queue_ids(kernel.id)))):
        parts[Part.ENQUEUE], parts[Part.DEQUEUE] = queued
    elif launch:  # the index has no row for a copy or a wait
        for outer in enclosing(capture, launch, Role.OPERATOR):
            if enqueue := _source(capture, outer, FlowRole.QUEUE):
                parts |= {Part.ENQUEUE: enqueue, Part.DEQUEUE: outer}
                break
    elif operator and len(flows := _flows_inside(capture, operator, 2, FlowRole.QUEUE)) == 1:
        enqueue, dequeue = map(capture.slice, (flows[0].source_id, flows[0].target_id))
        if enqueue and dequeue:
            parts |= {Part.ENQUEUE: enqueue, Part.DEQUEUE: dequeue}
    return _with_callers(capture, parts)


def _with_callers(capture: TimelineData, parts: dict[Part, Slice]) -> dict[Part, Slice]:
    """Adds the operator and the Python call, by what encloses the earliest hop."""
    first = next(parts[part] for part in Part if part in parts)
    if Part.OPERATOR not in parts and (operators := enclosing(capture, first, Role.OPERATOR)):
        first = parts[Part.OPERATOR] = operators[0]
    if calls := enclosing(capture, first, Role.PYTHON):
        parts[Part.PYTHON] = calls[most_telling_frame([one.name for one in calls])]
    return parts


def _source(capture: TimelineData, one: Slice, *roles: FlowRole) -> Slice | None:
    kinds = capture.summary.flow_kinds(*roles)
    flows = [f for f in capture.flows_of(one.id) if f.kind in kinds and f.source_id != one.id]
    return capture.slice(flows[0].source_id) if flows else None


def _target(capture: TimelineData, one: Slice, *roles: FlowRole) -> Slice | None:
    kinds = capture.summary.flow_kinds(*roles)
    flows = [f for f in capture.flows_of(one.id) if f.kind in kinds and f.target_id != one.id]
    return capture.slice(min(flows, key=lambda flow: flow.target_ns).target_id) if flows else None


def _flows_inside(capture: TimelineData, one: Slice, limit: int, *roles: FlowRole) -> list[Flow]:
    """The first few of each row, among those that leave a slice or what it holds on its thread."""
    kinds = capture.summary.flow_kinds(*roles)
    return [
        flow
        for track in _thread_tracks(capture, one)
        if track.id == one.track_id or _is_called_by(track.role, capture.tracks[one.track_id].role)
        for depth in range(one.depth if track.id == one.track_id else 0, track.rows)
        if (ids := capture.ids_starting(track.id, depth, one.start_ns, _last_ns(one)))
        for flow in capture.flows.first_leaving(ids, kinds, limit)
    ]


def _last_ns(one: Slice) -> int:
    """What starts as a slice ends is its successor, not its child."""
    return max(one.end_ns - 1, one.start_ns)


def _is_called_by(inner: Role, outer: Role) -> bool:
    return outer is not Role.RUNTIME and (
        inner is Role.RUNTIME or (inner is Role.OPERATOR and outer is not Role.OPERATOR)
    )


def _thread_tracks(capture: TimelineData, one: Slice) -> list[Track]:
    own = capture.tracks[one.track_id]
    if own.role.on_device:
        return []
    if own.thread is None:
        return [own]
    return [track for track in capture.tracks if track.thread == own.thread]
