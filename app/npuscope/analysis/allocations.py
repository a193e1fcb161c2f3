"""Who made the allocations: their operators, and groups by operator, stack, module or pass."""

import sys
from dataclasses import dataclass, replace

import numpy as np

from npuscope.analysis.kernels.operators import python_stacks
from npuscope.analysis.memory import MEMORY_COLUMNS, Allocations, instants
from npuscope.analysis.parts.groups import Reason
from npuscope.analysis.parts.places import PLACE, module_places, place_of, unplaced
from npuscope.analysis.parts.tree import model_tree
from npuscope.model.arrays import NONE, Flags, Ints, no_ints
from npuscope.model.columns import Column, Texts, Unit
from npuscope.model.kernels import PHASE
from npuscope.model.modules import ModelPhase
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.timeline import MAX_TIME_NS, FlowRole, Role, Slice
from npuscope.model.translation import translatable
from npuscope.store.capture import Capture
from npuscope.store.enclosing import HostSlices, enclosing, thread_numbers
from npuscope.store.meaning import most_telling_frame
from npuscope.store.modules import has_module_calls, model_places

NO_STACKS = translatable(
    "None of these allocations has a Python stack. Record with with_stack=True. Those from before "
    "the capture, or from outside any operator, never have one."
)
_FIGURES = (
    Column("size_bytes", "Size", Unit.BYTES),
    Column("count", "Count", Unit.COUNT),
    Column("share", "Share", Unit.SHARE, "Of the bytes of all allocations that are alive."),
)
_BEFORE, _NO_OPERATOR = unplaced("allocated_before_recording"), unplaced("no_operator")
_UNOWNED = {
    _BEFORE: translatable("Allocated before the recording"),
    _NO_OPERATOR: translatable("No link to an operator"),
}
GROUP_COLUMNS = {
    "operator": (Column("operator", "Operator", Unit.TEXT), *_FIGURES),
    "stack": (
        Column("python_line", "Python line", Unit.TEXT),
        *_FIGURES,
        Column("call", "Innermost call", Unit.TEXT),
        Column("stack", "Python stack", Unit.LIST, "The innermost frame comes first."),
    ),
    "module": (replace(PLACE, labels={**PLACE.labels, **_UNOWNED}), *_FIGURES),
    "phase": (replace(PHASE, labels={**PHASE.labels, **_UNOWNED}), *_FIGURES),
}
_OWNER_ROLES = (Role.RUNTIME, Role.OPERATOR, Role.PYTHON)


@dataclass(frozen=True, slots=True)
class AllocationGroups:
    table: Table  # largest first
    members: list[Ints]  # of each row, its rows among the allocations


def group_allocations(
    capture: Capture, allocations: Allocations, by: str, progress: Progress
) -> AllocationGroups:
    """Those without an operator, or without a stack, make one group with no name."""
    labels: list[tuple[str, ...]] = [(name,) for name in allocations.name.tolist()]
    if by == "stack":
        owners = owner_ids(capture, allocations, progress)
        places, stacks = python_stacks(capture, progress, owners, sys.maxsize)
        labels = [tuple(reversed(stacks[place])) for place in places.tolist()]
    elif by != "operator":
        labels = [(one,) for one in _model_labels(capture, allocations, by, progress)]
    rows_of: dict[tuple[str, ...], list[int]] = {}
    for row, label in enumerate(labels):
        rows_of.setdefault(label, []).append(row)
    sizes = np.maximum(allocations.size_bytes, 0)
    total_bytes = max(int(sizes.sum()), 1)
    groups = [(int(sizes[rows].sum()), label, rows) for label, rows in rows_of.items()]
    groups.sort(key=lambda group: -group[0])
    records = [
        {
            **dict.fromkeys(("operator", "module", "phase"), label[0] or None),
            "python_line": label[most_telling_frame(label)] or None,
            "call": label[0] or None,
            "stack": list(filter(None, label)),
            "size_bytes": size_bytes,
            "count": len(rows),
            "share": size_bytes / total_bytes,
        }
        for size_bytes, label, rows in groups
    ]
    members = [np.array(rows) for _, _, rows in groups]
    return AllocationGroups(Table.of_records(GROUP_COLUMNS[by], records), members)


def _model_labels(
    capture: Capture, allocations: Allocations, by: str, progress: Progress
) -> list[str]:
    """The pass or the place of each one's operator, by the rules for kernels."""
    owners = owner_ids(capture, allocations, progress)
    flows = [capture.flow_columns(kind) for kind in capture.summary.flow_kinds(FlowRole.BACKWARD)]
    ends = (np.concatenate([no_ints(), *(one[end] for one in flows)]) for end in (0, 1))
    found, has_modules = model_places(capture, owners, *ends), has_module_calls(capture)
    places = module_places(model_tree(capture, progress)) if by == "module" else {}

    def label(start_ns: int, owner_id: int, phase: str, path: str) -> str:
        if owner_id == NONE:
            return _BEFORE if start_ns == NONE else _NO_OPERATOR
        if by == "phase":
            return phase if has_modules or phase != ModelPhase.OTHER else ModelPhase.FORWARD.value
        if path:
            return place_of(path, places)
        if phase == ModelPhase.OPTIMIZER:
            return unplaced(Reason.OPTIMIZER)
        reason = Reason.NO_FORWARD if phase == ModelPhase.BACKWARD else Reason.OUTSIDE
        return unplaced(reason if has_modules else Reason.NOT_RECORDED)

    columns = allocations.start_ns, owners, found.phase, found.module
    return list(map(label, *(one.tolist() for one in columns)))


def group_table(capture: Capture, progress: Progress, by: str, at_ns: int | None = None) -> Table:
    """For each device, the groups of what is alive at its peak, or at a given time."""
    if by not in GROUP_COLUMNS:
        raise ValueError(f"by is {by!r}, not one of {', '.join(GROUP_COLUMNS)}.")
    rows = []
    for memory, instant in instants(capture, at_ns):
        groups = group_allocations(capture, instant.alive, by, progress)
        for group, members in zip(groups.table.tuples(), groups.members, strict=True):
            alive = instant.alive[members].table().records()
            rows.append((memory.device, instant.time_ns, *group, alive))
    device, time, listed = (MEMORY_COLUMNS[key] for key in ("device", "time_ns", "alive"))
    return Table.of_rows((device, time, *GROUP_COLUMNS[by], listed), rows)


def lacks_stacks(groups: Table) -> bool:
    return "stack" in groups.keys and len(groups) > 0 and not any(groups.values("stack"))


def owner(capture: Capture, allocations: Allocations, row: int) -> Slice | None:
    (found,) = owner_ids(capture, allocations[np.array([row])], Progress()).tolist()
    return None if found == NONE else capture.slice(found)


def owner_ids(capture: Capture, allocations: Allocations, progress: Progress) -> Ints:
    """For each, the innermost host slice of its name that ran when it was made, or NONE.

    GE names its blocks after graph nodes, so theirs is the operator that was calling CANN.
    """
    count, time_ns = len(allocations), allocations.start_ns
    named, calling = _Innermost(count), _Innermost(count)
    names, nothing = np.array(allocations.name.tolist(), object), np.full(count, NONE)
    for number in np.unique(thread_numbers(capture.tracks)).tolist():
        thread = np.where(time_ns == NONE, NONE, number)
        instants = HostSlices(nothing, time_ns, time_ns, nothing, thread)
        in_call = np.zeros(count, bool)
        for role in _OWNER_ROLES:
            for at, around in enclosing(capture, instants, role):
                progress.check()
                named.offer(at, around, names[at] == np.array(_names(capture, around), object))
                if role is Role.RUNTIME:
                    in_call[at] = True
                elif role is Role.OPERATOR:
                    calling.offer(at, around, in_call[at] & allocations.by_ge[at])
    return np.where(named.ids == NONE, calling.ids, named.ids)


def _names(capture: Capture, slices: HostSlices) -> list[str]:
    used, codes = np.unique(slices.name_id, return_inverse=True)
    return Texts(codes, capture.strings(used)).tolist()


class _Innermost:
    """For each allocation, the shortest slice so far. Of equals, the one offered last."""

    def __init__(self, count: int) -> None:
        self.ids, self._duration_ns = np.full(count, NONE), np.full(count, MAX_TIME_NS)

    def offer(self, at: Ints, slices: HostSlices, fits: Flags) -> None:
        duration_ns = slices.end_ns - slices.start_ns
        better = fits & (duration_ns <= self._duration_ns[at])
        self.ids[at[better]], self._duration_ns[at[better]] = slices.id[better], duration_ns[better]
