"""Host time of a GE graph, whose events are known by compute node and kernel type."""

from typing import NamedTuple

import numpy as np

from npuscope.graph.timing.model import NodeTimes
from npuscope.graph.timing.targets import ANY_LAUNCH, Targets, node_times_of
from npuscope.model.arrays import NONE, Ints
from npuscope.model.progress import Progress
from npuscope.model.timeline import NODE_CATEGORY, Role, first_slice_id
from npuscope.store.capture import Capture

_PROFILE_PREFIX = "Node@"


class _Key(NamedTuple):
    node: str
    kernel_type: str
    is_logged: bool  # in GE's executor log, and not in the profile


_EXECUTION = _Key("Model", "Execute", True)  # brackets all the others


def host_times(
    capture: Capture,
    targets: Targets,
    span_ns: tuple[int, int],
    kernel_rows: Ints,
    progress: Progress,
    notes: list[str],
) -> NodeTimes:
    """From the fullest source that matches. They describe the same calls, so they are not added."""
    keys, key, slice_id, duration_ns = _node_events(capture, span_ns, progress)
    nodes_of = [targets.of_host_event(one.node, one.kernel_type) for one in keys]
    matches = np.array([bool(nodes) for nodes in nodes_of], np.bool_)[key]
    is_logged = np.array([one.is_logged for one in keys], np.bool_)[key]
    is_bracket = np.array([one == _EXECUTION for one in keys], np.bool_)[key]
    for offered, source in (
        (is_logged & ~is_bracket, "GE's executor log"),
        (~is_logged, "Node@ events"),
    ):
        if (own := offered & matches).any():
            notes.append(f"Host time is from {source}: {own.sum():,} of {offered.sum():,} match")
            return node_times_of(nodes_of, key[own], slice_id[own], duration_ns[own])
    node_times = _launch_calls(capture, targets, kernel_rows)
    if node_times.of_node:
        notes.append("Host time is that of launch calls only: no other call names its node")
    return node_times


def _node_events(
    capture: Capture, span_ns: tuple[int, int], progress: Progress
) -> tuple[list[_Key], Ints, Ints, Ints]:
    """The distinct keys; then the key, id and duration of each slice that names a node."""
    parts = [np.empty((4, 0), np.int64)]
    for track in (track for track in capture.tracks if track.role is Role.RUNTIME):
        for depth in range(track.rows):
            progress.check()
            start_ns, duration_ns, name_id, category_id = capture.row_columns(track.id, depth)
            categories = _texts(capture, category_id)
            wanted = [one for one, text in categories.items() if text.startswith(NODE_CATEGORY)]
            inside = (start_ns >= span_ns[0]) & (start_ns < span_ns[1])
            at = np.flatnonzero(inside & np.isin(category_id, wanted))
            slice_id = first_slice_id(track.id, depth) + at
            parts.append(np.array([name_id[at], category_id[at], slice_id, duration_ns[at]]))
    name_id, category_id, slice_id, duration_ns = np.concatenate(parts, axis=1)
    names, categories = _texts(capture, name_id), _texts(capture, category_id)
    pairs, key = np.unique(name_id << 32 | category_id, return_inverse=True)
    keys = [_key(names[pair >> 32], categories[pair & 0xFFFFFFFF]) for pair in pairs.tolist()]
    return keys, key, slice_id, duration_ns


def _key(name: str, category: str) -> _Key:
    node = category.removeprefix(NODE_CATEGORY)
    if name.endswith(suffix := f" [{node}]"):
        return _Key(node, name.removesuffix(suffix), True)
    return _Key(node, name.removeprefix(_PROFILE_PREFIX), False)


def _launch_calls(capture: Capture, targets: Targets, rows: Ints) -> NodeTimes:
    """The database drops a call's node, but a launch leads to its kernel."""
    launch_id = capture.kernels.numbers("launch_id", rows)
    rows, launch_id = rows[launch_id != NONE], launch_id[launch_id != NONE]
    slice_id, first = np.unique(launch_id, return_index=True)
    _, duration_ns, name_id, _ = capture.slice_columns(slice_id)
    texts = _texts(capture, name_id)
    own = np.isin(name_id, [one for one in texts if texts[one] == _PROFILE_PREFIX + ANY_LAUNCH])
    names = capture.kernels.texts("name", rows[first[own]])
    return node_times_of(targets.of_kernels(names), names.codes, slice_id[own], duration_ns[own])


def _texts(capture: Capture, string_ids: Ints) -> dict[int, str]:
    distinct = np.unique(string_ids).tolist()
    return dict(zip(distinct, capture.strings(distinct), strict=True))
