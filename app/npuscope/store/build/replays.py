"""Graph replays: which kernels each ran, which graph it was, and its span on the timeline.

A GPU reader gives each replayed kernel the ref of its replay call as `replay`. An ACL graph's
kernels have no such link, so they are found by the tasks that begin and end the replay.
"""

from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Ints, group_order, look_up, no_ints, run_starts
from npuscope.model.derived_lanes import DERIVED_LANES
from npuscope.model.timeline import Activity, Meaning, Role
from npuscope.readers.collector import SLICE, Collector, LaneInfo
from npuscope.readers.meaning.activities import activities_of_ids
from npuscope.readers.meaning.flows import FlowKind
from npuscope.store.build.kernel_rows import KernelRows

_FIRST_TASKLESS_NODE = 1 << 52  # above any stream and task


@dataclass(frozen=True, slots=True)
class AclReplays:
    task_ref: Ints  # of the task that begins each, in time order
    call_ref: Ints  # of every replay call on the host, in time order
    of_kernel: Ints  # for each kernel, its place in `task_ref` or NONE


def find_acl_replays(kernels: KernelRows, collector: Collector) -> AclReplays:
    """A kernel with a model id belongs to the replay whose two tasks hold its start."""
    of_kernel, tasks = np.full(len(kernels), NONE), [no_ints().reshape(4, 0)]
    is_in_graph = kernels.numbers("model_id") != NONE
    calls = _replay_calls(collector) if is_in_graph.any() else no_ints()
    for lane_id, lane in collector.lanes.items() if len(calls) else ():
        if lane.role is Role.STREAM:
            records = collector.slices.read(lane_id)
            records = records[np.argsort(records["start_ns"], kind="stable")]
            activity = activities_of_ids(Role.STREAM, records["name"], collector.strings())
            at = np.flatnonzero(activity == Activity.REPLAY)
            waits = np.flatnonzero(activity == Activity.SYNCHRONISATION)
            at = at[at < waits.max(initial=0)]
            wait = records[waits[np.searchsorted(waits, at)]]
            device = np.full(len(at), NONE if lane.device is None else lane.device)
            ends_ns = wait["start_ns"] + wait["duration_ns"]
            tasks.append(np.stack([records["start_ns"][at], ends_ns, device, records["ref"][at]]))
    found = np.concatenate(tasks, axis=1)
    for kind, source, target in collector.flows if found.size else ():
        if kind == FlowKind.LAUNCH:  # a static model has the same tasks, from another call
            call = look_up(target.ref, source.ref, found[3])
            found = found[:, (call == NONE) | np.isin(call, calls)]
    start_ns, end_ns, device, task_ref = found[:, np.argsort(found[0], kind="stable")]
    for number in np.unique(device).tolist():
        own = np.flatnonzero(device == number)
        rows = np.flatnonzero(is_in_graph & ((kernels.device == number) | (number == NONE)))
        at = np.searchsorted(start_ns[own], kernels.start_ns[rows], "right") - 1
        holds = (at >= 0) & (kernels.start_ns[rows] <= end_ns[own[at]])
        of_kernel[rows[holds]] = own[at[holds]]
    return AclReplays(task_ref, calls, of_kernel)


def _replay_calls(collector: Collector) -> Ints:
    calls = [np.empty(0, SLICE)]
    for lane_id, lane in collector.lanes.items():
        if lane.role is Role.RUNTIME:
            records = collector.slices.read(lane_id)
            activity = activities_of_ids(Role.RUNTIME, records["name"], collector.strings())
            calls.append(records[activity == Activity.REPLAY])
    joined = np.concatenate(calls)
    return joined["ref"][np.argsort(joined["start_ns"], kind="stable")]


def number_replays(kernels: KernelRows, acl: AclReplays) -> None:
    """Sets `replay`, from 1 in time order; and `graph` and `graph_node`, alike in every replay."""
    is_acl = acl.of_kernel != NONE
    key = np.where(is_acl, acl.of_kernel, kernels.numbers("replay"))
    if not len(rows := np.flatnonzero(key != NONE)):
        return
    _, first, codes = np.unique(key[rows], return_index=True, return_inverse=True)
    replay = np.full(len(kernels), NONE)
    replay[rows] = np.argsort(np.argsort(first))[codes] + 1
    graph, node = kernels.numbers("graph"), kernels.numbers("graph_node")
    graph[is_acl] = kernels.numbers("model_id")[is_acl]
    task_id = kernels.numbers("task_id")
    has_task = is_acl & (task_id != NONE)
    node[has_task] = kernels.numbers("stream")[has_task] << 32 | task_id[has_task]
    # Otherwise a graph is known by its kernels' names. A node is the n-th kernel of its name, as
    # the streams and the order of parallel branches change from one replay to the next.
    name = kernels.texts("name").codes
    known: dict[bytes, int] = {}
    next_graph = int(graph.max()) + 1 if graph.max() != NONE else 1
    rows = rows[group_order(replay[rows])]
    for own in np.split(rows, run_starts(replay[rows])[1:]):
        by_name = own[np.argsort(name[own], kind="stable")]
        given = int(graph[own].max())
        signature = name[by_name].tobytes()
        graph[own] = (
            given if given != NONE else known.setdefault(signature, next_graph + len(known))
        )
        if (node[own] == NONE).all():
            node[by_name] = np.arange(len(own))
        taskless = own[is_acl[own] & (node[own] == NONE)]  # collectives, which run in one order
        node[taskless] = _FIRST_TASKLESS_NODE + np.arange(len(taskless))
    kernels.derived |= {"replay": replay, "graph": graph, "graph_node": node}


def add_replay_lanes(kernels: KernelRows, collector: Collector) -> None:
    """One span over the kernels of each replay, above its device's streams."""
    replay = kernels.numbers("replay")
    if not len(rows := np.flatnonzero(replay != NONE)):
        return
    rows = rows[group_order(replay[rows])]
    firsts = run_starts(replay[rows])
    first, end_ns = rows[firsts], np.maximum.reduceat(kernels.end_ns[rows], firsts)
    lane = np.full(len(first), NONE)
    streams = [one for one in collector.lanes.values() if one.role is Role.STREAM]
    for device in np.unique(kernels.device[first]).tolist():
        own = [one for one in streams if one.device == device] or streams
        top = min(own, key=lambda one: one.order, default=LaneInfo(("Device",), "", Role.STREAM))
        name, order = DERIVED_LANES[Meaning.REPLAY][0], top.order[:3]
        info = LaneInfo(
            top.groups, name, Role.MARKER, order, top.device, mirror=True, meaning=Meaning.REPLAY
        )
        lane[kernels.device[first] == device] = collector.add_lane(info)
    names = collector.string_ids(
        f"Replay of graph {one}" for one in kernels.numbers("graph")[first]
    )
    category = collector.string_ids(["replay"]).repeat(len(first))
    refs = np.full(len(first), NONE)
    collector.add_slices(
        lane, kernels.start_ns[first], end_ns, names, category, refs, bounding=False
    )
