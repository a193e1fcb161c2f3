"""The launch graph: the kernels of a capture in the order in which they were launched."""

import sys
from collections.abc import Sequence

import numpy as np

from npuscope.graph.launch.kernels import kernel_definitions
from npuscope.graph.launch.operators import callers, innermost_operators
from npuscope.graph.model import CONTROL, Graph, GraphKind, Model, Node, connect
from npuscope.graph.timing.model import NodeTimes, NodeWork, Timing
from npuscope.graph.timing.steps import rows_of_step
from npuscope.model.arrays import NONE, Ints, group_order, look_up, no_ints, run_starts
from npuscope.model.progress import Progress
from npuscope.model.timeline import DEPTH_BITS, MAX_TIME_NS, POSITION_BITS, FlowRole
from npuscope.model.translation import translatable
from npuscope.store.capture import Capture

MAX_KERNELS = 200_000

_STAGE = translatable("Building the launch graph")


def launch_graph(
    capture: Capture, progress: Progress, step: str | None = None
) -> tuple[Model, Timing]:
    """Of one step, or of the whole capture. All edges are control edges, and run forwards."""
    progress.report(_STAGE, 0)
    graph = Graph("Launch order" if step is None else f"Launch order of step {step}")
    model = Model(graph, GraphKind.LAUNCH, synthetic=capture.identity.synthetic)
    model.receipt.note(
        "This graph shows execution order, not data flow: it is derived from the profile. For the "
        "graph of a model compiled by GE, run it with DUMP_GE_GRAPH=2 DUMP_GRAPH_FORMAT=ge_proto "
        "and open the dump beside the profile"
    )
    rows = rows_of_step(capture, step)
    timing = Timing(kernels=len(rows), matched_kernels=min(len(rows), MAX_KERNELS))
    if len(rows) > MAX_KERNELS:
        model.receipt.warn(
            f"A launch graph holds the first {MAX_KERNELS:,} kernels, so later ones were left out"
            + (". Choose one step" if step is None and capture.steps else ""),
            len(rows) - MAX_KERNELS,
        )
    if len(rows):
        _fill(model, timing, capture, rows[:MAX_KERNELS], progress)
    else:
        model.receipt.note("There are no kernels to show")
    return model, timing


def _fill(model: Model, timing: Timing, capture: Capture, rows: Ints, progress: Progress) -> None:
    kernels, graph = capture.kernels, model.root
    operator_id, launch_id = (kernels.numbers(key, rows) for key in ("operator_id", "launch_id"))
    asker_id = np.where(operator_id != NONE, operator_id, launch_id)
    stream = _streams(capture, rows)
    order = _launch_order(capture, asker_id, stream)
    rows, asker_id, stream = rows[order], asker_id[order], stream[order]

    names, types = (kernels.texts(key, rows).tolist() for key in ("name", "type"))
    graph.nodes = nodes = [
        Node(name, type_ or name, 0, 0, definition, graph)
        for name, type_, definition in zip(
            names, types, kernel_definitions(kernels, rows), strict=True
        )
    ]
    duration_ns = kernels.durations_ns(rows).tolist()
    for node, own_ns, ids in zip(nodes, duration_ns, rows.reshape(-1, 1), strict=True):
        timing.device.add(NodeWork((node,), own_ns, ids))

    progress.report(_STAGE, 0.3)
    stacks = callers(capture, asker_id)
    if (stacks == NONE).all():
        model.receipt.note(
            "The capture does not say which operators launched its kernels. Record CPU activity "
            "too, and open the trace or the database"
        )
    progress.report(_STAGE, 0.5)
    _add_host_work(timing.host, capture, nodes, innermost_operators(stacks))
    _add_host_work(timing.host, capture, nodes, _launch_calls(timing.host, nodes, launch_id[order]))

    progress.report(_STAGE, 0.8)
    pairs = np.concatenate((_stream_edges(stream), _backward_edges(capture, stacks)), axis=1)
    sources, targets = np.divmod(np.unique(pairs[0] * len(nodes) + pairs[1]), len(nodes))
    for source, target in zip(sources.tolist(), targets.tolist(), strict=True):
        connect(nodes[source], CONTROL, nodes[target], CONTROL)


def _streams(capture: Capture, rows: Ints) -> Ints:
    """A small number for each stream. Collectives have none, so their track stands in."""
    device, stream, slice_id = (
        capture.kernels.numbers(key, rows) for key in ("device", "stream", "slice_id")
    )
    lane = np.where(stream != NONE, stream, -2 - (slice_id >> (POSITION_BITS + DEPTH_BITS)))
    devices, lanes = (np.unique(column, return_inverse=True)[1] for column in (device, lane))
    return np.unique(devices * len(rows) + lanes, return_inverse=True)[1]


def _launch_order(capture: Capture, asker_id: Ints, stream: Ints) -> Ints:
    """By host time, but never against a stream's order. A kernel without one follows the last."""
    known = asker_id != NONE
    known_ns = np.append(-MAX_TIME_NS, capture.slice_columns(asker_id[known])[0])
    asked_ns = known_ns[np.cumsum(known)]
    by_stream = group_order(stream)
    for own in np.split(by_stream, run_starts(stream[by_stream])[1:]):
        asked_ns[own] = np.maximum.accumulate(asked_ns[own])
    return np.argsort(asked_ns, kind="stable")


def _stream_edges(stream: Ints) -> Ints:
    """Along each stream; and into a side stream, from the kernel launched just before."""
    by_stream = group_order(stream)
    follows = stream[by_stream[1:]] == stream[by_stream[:-1]]
    along = np.array([by_stream[:-1][follows], by_stream[1:][follows]])
    branches = stream != np.bincount(stream).argmax()
    branches[np.argmin(branches)] = True  # the main stream's first kernel may not be the first
    targets = np.flatnonzero(branches[1:]) + 1
    return np.concatenate((along, [targets - 1, targets]), axis=1)


def _backward_edges(capture: Capture, stacks: Ints) -> Ints:
    """From a forward operator's last kernel to its backward operator's first."""
    place, depth = np.nonzero(stacks != NONE)
    kinds = capture.summary.flow_kinds(FlowRole.BACKWARD)
    if not len(place) or not kinds:
        return no_ints().reshape(2, 0)
    slice_id = stacks[place, depth]
    # Only the flows from this stretch of each row: a step is a small part of the capture.
    known = np.sort(slice_id)
    flows = [
        (flow.source_id, flow.target_id)
        for own in np.split(known, run_starts(known >> POSITION_BITS)[1:])
        for flow in capture.flows.first_leaving(range(own[0], own[-1] + 1), kinds[:1], sys.maxsize)
    ]
    forward_id, backward_id = np.array(flows, np.int64).reshape(-1, 2).T
    source = look_up(slice_id[::-1], place[::-1], forward_id)
    target = look_up(slice_id, place, backward_id)
    return np.array([source, target])[:, (source != NONE) & (source < target)]


def _launch_calls(host: NodeTimes, nodes: Sequence[Node], call_id: Ints) -> dict[int, list[int]]:
    """For the kernels that have no operator to take host time from."""
    launched: dict[int, list[int]] = {}
    for at, slice_id in enumerate(call_id.tolist()):
        if slice_id != NONE and nodes[at] not in host.of_node:
            launched.setdefault(slice_id, []).append(at)
    return launched


def _add_host_work(
    host: NodeTimes, capture: Capture, nodes: Sequence[Node], launched: dict[int, list[int]]
) -> None:
    """`launched` has the places of the nodes that each host slice launched."""
    slice_ids = np.array(list(launched), np.int64)
    duration_ns = capture.slice_columns(slice_ids)[1].tolist()
    for places, own_ns, ids in zip(launched.values(), duration_ns, slice_ids[:, None], strict=True):
        host.add(NodeWork(tuple(nodes[at] for at in places), own_ns, ids))
