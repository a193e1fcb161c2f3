"""What the tasks on a group's planes say of each collective: whom it waited for, and what it moved.

A task belongs to the last collective of its group that started before it, if that still runs.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, look_up, run_starts
from npuscope.model.timeline import Role
from npuscope.readers.collectives import PlaneArguments
from npuscope.readers.collector import Collector
from npuscope.readers.meaning.collectives import MAX_RANKS, PlaneTask, plane_task

LinkTotal = tuple[str, int, int]  # the type of link, bytes and transit ns


@dataclass(slots=True)
class Planes:
    """By the ref of a collective's slice."""

    group: dict[int, str] = field(default_factory=dict)  # as its lane names it
    waits: dict[int, tuple[int, int, int]] = field(default_factory=dict)
    """The longest wait for a peer in ns, this rank's place in the group, and the peer's."""
    links: dict[int, list[LinkTotal]] = field(default_factory=dict)
    places: int = 0  # the highest place that any task names, plus one


def read_planes(collector: Collector) -> Planes:
    planes = Planes()
    arguments, link_names = _joined(collector.plane_tasks)
    for lane_id, lane in collector.lanes.items():
        if lane.role is not Role.COLLECTIVE:
            continue
        ops = collector.slices.read(lane_id)
        ops = ops[np.lexsort((ops["ref"], ops["duration_ns"], ops["start_ns"]))]
        label = lane.groups[-1].removeprefix("Group").strip()
        planes.group |= dict.fromkeys(ops["ref"].tolist(), label)
        parts = [
            collector.slices.read(key)
            for key, other in collector.lanes.items()
            if other.role is Role.PLANE and other.groups == lane.groups
        ]
        if parts and len(ops) and arguments:
            tasks = _tasks(ops, np.concatenate(parts), arguments, collector.strings())
            _add_waits(tasks, planes)
            _add_links(tasks, link_names, planes)
    return planes


def _joined(parts: Sequence[PlaneArguments]) -> tuple[dict[str, Ints], list[str]]:
    """With the names of the links. The first is blank."""
    if not parts:
        return {}, []
    numbers = {"": 0}
    links = [
        np.array([numbers.setdefault(name, len(numbers)) for name in one.link.values])[
            one.link.codes
        ]
        for one in parts
    ]
    keys = ("ref", "source", "target", "size_bytes")
    joined = {key: np.concatenate([getattr(one, key) for one in parts]) for key in keys}
    return joined | {"link": np.concatenate(links)}, list(numbers)


def _tasks(
    ops: Array, slices: Array, arguments: dict[str, Ints], strings: Sequence[str]
) -> dict[str, Ints]:
    """The tasks that lie in a collective and have arguments. `op` is the collective's ref."""
    op = ops[np.maximum(np.searchsorted(ops["start_ns"], slices["start_ns"], "right") - 1, 0)]
    left_ns = op["start_ns"] + op["duration_ns"] - slices["start_ns"]
    row = look_up(arguments["ref"], np.arange(len(arguments["ref"])), slices["ref"])
    kept = (slices["start_ns"] >= op["start_ns"]) & (left_ns > 0) & (row != NONE)
    names, codes = np.unique(slices["name"][kept], return_inverse=True)
    return {key: column[row[kept]] for key, column in arguments.items()} | {
        "op": op["ref"][kept],
        "kind": np.array([plane_task(strings[one]) for one in names.tolist()], np.int64)[codes],
        "duration_ns": slices["duration_ns"][kept],
        "left_ns": left_ns[kept],
    }


def _add_waits(tasks: dict[str, Ints], planes: Planes) -> None:
    source, target = (
        np.where((tasks[key] >= 0) & (tasks[key] < MAX_RANKS), tasks[key], NONE)
        for key in ("source", "target")
    )
    planes.places = max(planes.places, int(np.maximum(source, target).max(initial=NONE)) + 1)
    # A wait without a target, or for the rank itself, is one between its own streams.
    rows = np.flatnonzero((tasks["kind"] == PlaneTask.WAIT) & (target != NONE) & (target != source))
    wait_ns = np.minimum(tasks["duration_ns"], tasks["left_ns"])
    rows = rows[np.lexsort((-wait_ns[rows], tasks["op"][rows]))]
    rows = rows[run_starts(tasks["op"][rows])]
    longest = np.column_stack((tasks["op"], wait_ns, source, target))[rows].tolist()
    planes.waits |= {op: (one_ns, own, peer) for op, one_ns, own, peer in longest}


def _add_links(tasks: dict[str, Ints], names: Sequence[str], planes: Planes) -> None:
    moves = (tasks["kind"] == PlaneTask.TRANSFER) & (tasks["link"] > 0) & (tasks["size_bytes"] >= 0)
    moves &= ~np.isin(tasks["op"], tasks["op"][tasks["kind"] == PlaneTask.RDMA])
    rows = np.flatnonzero(moves)
    ops, codes = np.unique(tasks["op"][rows], return_inverse=True)
    keys, place = np.unique(codes * len(names) + tasks["link"][rows], return_inverse=True)
    sums = np.zeros((len(keys), 2), np.int64)
    np.add.at(sums, place, np.column_stack((tasks["size_bytes"][rows], tasks["duration_ns"][rows])))
    for key, (size_bytes, transit_ns) in zip(keys.tolist(), sums.tolist(), strict=True):
        op, link = divmod(key, len(names))
        planes.links.setdefault(int(ops[op]), []).append((names[link], size_bytes, transit_ns))
