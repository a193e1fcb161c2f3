"""The host operators around the launch of each kernel."""

import re
from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Ints, no_ints
from npuscope.model.timeline import DEPTH_BITS, MAX_DEPTH, POSITION_BITS, Role, Window
from npuscope.store.capture import Capture

MAX_OPERATOR_DEPTH = 64

_NO_OPERATOR = re.compile(r"ProfilerStep#|(En|De)queue\b")
_AUTOGRAD = "autograd::engine::evaluate_function: "


@dataclass(frozen=True, slots=True)
class HostOperator:
    title: str
    duration_ns: int


@dataclass(frozen=True, slots=True)
class Callers:
    stacks: Ints  # a row of slice ids for each kernel, outermost first, with NONE in any place
    operators: dict[int, HostOperator]  # by slice id


def callers(capture: Capture, asker_id: Ints) -> Callers:
    """`asker_id` is each kernel's operator, or else its launch call, or else NONE."""
    known = np.flatnonzero(asker_id != NONE)
    start_ns, duration_ns, _, _ = capture.slice_columns(asker_id[known])
    track_ids = asker_id[known] >> (POSITION_BITS + DEPTH_BITS)
    depths = asker_id[known] >> POSITION_BITS & (MAX_DEPTH - 1)
    of_thread = {one.thread: one for one in capture.tracks if one.role is Role.OPERATOR}
    levels: dict[int, Ints] = {}
    operators: dict[int, HostOperator] = {}
    for track_id in np.unique(track_ids).tolist():
        own = capture.tracks[track_id]
        track = of_thread.get(own.thread) if own.role is Role.RUNTIME else own
        if track is None:
            continue
        here = np.flatnonzero(track_ids == track_id)
        for depth in range(min(track.rows, MAX_OPERATOR_DEPTH)):
            chosen = here[depths[here] >= depth] if track is own else here
            if len(chosen):
                spans_ns = start_ns[chosen], start_ns[chosen] + duration_ns[chosen]
                level = levels.setdefault(depth, np.full(len(asker_id), NONE))
                level[known[chosen]] = _enclosing(capture, track.id, depth, *spans_ns, operators)
    columns = [levels[depth] for depth in sorted(levels)]
    stacks = np.column_stack(columns) if columns else no_ints().reshape(len(asker_id), 0)
    return Callers(stacks, operators)


def _enclosing(
    capture: Capture,
    track_id: int,
    depth: int,
    start_ns: Ints,
    end_ns: Ints,
    operators: dict[int, HostOperator],
) -> Ints:
    """The operator of one row around each span, or NONE. Adds them to `operators`."""
    row = capture.row_items(track_id, depth, Window(int(start_ns.min()), int(end_ns.max())))
    if not len(row.start_ns):
        return np.full(len(start_ns), NONE)
    at = np.searchsorted(row.start_ns, start_ns, "right") - 1
    inside = (at >= 0) & (row.end_ns[at] >= end_ns)
    name_ids = np.unique(row.name_id[at[inside]]).tolist()
    titles = {
        name_id: name.removeprefix(_AUTOGRAD)
        for name_id, name in zip(name_ids, capture.strings(name_ids), strict=True)
        if not _NO_OPERATOR.match(name)
    }
    inside &= np.isin(row.name_id[at], list(titles))
    used = np.unique(at[inside])
    columns = (column[used].tolist() for column in (row.slice_id, row.name_id, row.busy_ns))
    for slice_id, name_id, duration_ns in zip(*columns, strict=True):
        operators[slice_id] = HostOperator(titles[name_id], duration_ns)
    return np.where(inside, row.slice_id[at], NONE)
