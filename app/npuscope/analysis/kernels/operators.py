"""Device time by the host operator, and by the Python stack, that asked for it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from npuscope.analysis.launch.chain import python_stack
from npuscope.model.arrays import NONE, Ints, group_order, run_starts
from npuscope.model.columns import Column, Texts, Unit
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.timeline import TRACK_SHIFT, Role
from npuscope.store.capture import Capture

MAX_STACK_LOOK_UPS = 2000
"""Recorded call stacks are read from the source, one operator at a time."""
_FRAMEWORK_PREFIXES = ("aten::", "c10d::")
COLUMNS = (
    Column("operator", "Operator", Unit.TEXT),
    Column("count", "Count", Unit.COUNT),
    Column("total_ns", "Total", Unit.DURATION, "The summed duration of the kernels it launched."),
)


@dataclass(slots=True)
class Branch:
    """A frame or an operator. Its name is "" where the capture has none."""

    name: str
    count: int = 0
    total_ns: int = 0
    longest: tuple[int, int] = (-1, NONE)  # its longest kernel: duration and row
    children: dict[str, "Branch"] = field(default_factory=dict)

    def ranked(self) -> list["Branch"]:
        return sorted(self.children.values(), key=lambda one: -one.total_ns)


def operator_of_kernels(capture: Capture, progress: Progress) -> Texts:
    """The outermost PyTorch operator around each launch, which is alike on NPU and GPU; else the
    operator that launched it; else ""."""
    ids = capture.kernels.numbers("operator_id")
    name_id, is_open = np.zeros(len(ids), np.int64), ids != NONE
    name_id[is_open] = capture.slice_columns(ids[is_open])[2]
    for rows, outer_id in _around(capture, ids, Role.OPERATOR, progress):
        used, at = np.unique(outer_id, return_inverse=True)
        names = capture.strings(used.tolist())
        fits = np.array([name.startswith(_FRAMEWORK_PREFIXES) for name in names], bool)[at]
        fits &= is_open[rows]
        name_id[rows[fits]], is_open[rows[fits]] = outer_id[fits], False
    used, codes = np.unique(name_id, return_inverse=True)
    return Texts(codes, capture.strings(used.tolist()))


def roll_up(capture: Capture, progress: Progress, by_stack: bool) -> Branch:
    """Operators and their kernels' names; under the Python frames, outermost first, if asked."""
    root, kernels = Branch(""), capture.kernels
    if not len(kernels):
        return root
    stack, stacks = np.zeros(len(kernels), np.int64), [[""]]
    if by_stack:
        stack, stacks = _stacks(capture, progress)
    operator, name = operator_of_kernels(capture, progress), kernels.texts("name")
    pair = np.unique(stack * len(operator.values) + operator.codes, return_inverse=True)[1]
    leaf = np.unique(pair * len(name.values) + name.codes, return_inverse=True)[1]
    duration_ns = np.maximum(kernels.numbers("duration_ns"), 0)
    order = np.argsort(-duration_ns, kind="stable")
    order = order[group_order(leaf[order])]
    firsts = run_starts(leaf[order])
    sums = np.add.reduceat(duration_ns[order], firsts), np.diff(firsts, append=len(order))
    for row, total_ns, count in np.column_stack((order[firsts], *sums)).tolist():
        progress.check()
        frames = stacks[stack[row]] if by_stack else []
        path = [root]
        for text in (*frames, operator.values[operator.codes[row]], name.values[name.codes[row]]):
            path.append(path[-1].children.setdefault(text, Branch(text)))
        for branch in path:
            branch.count += count
            branch.total_ns += total_ns
            branch.longest = max(branch.longest, (int(duration_ns[row]), row))
    return root


def operator_table(capture: Capture, progress: Progress) -> Table:
    """Device time by the host operator that asked for it, largest first."""
    ranked = roll_up(capture, progress, by_stack=False).ranked()
    return Table.of_rows(COLUMNS, ((one.name or None, one.count, one.total_ns) for one in ranked))


def _stacks(capture: Capture, progress: Progress) -> tuple[Ints, list[list[str]]]:
    """Each kernel's place in a list of stacks. The first stands for no stack."""
    ids = capture.kernels.numbers("operator_id")
    stack = np.zeros(len(ids), np.int64)
    stacks: list[list[str]] = [[]]
    for rows, name_id in _around(capture, ids, Role.PYTHON, progress):
        pairs, at = np.unique(stack[rows] << 32 | name_id, return_inverse=True)
        stack[rows] = len(stacks) + at
        names = capture.strings((pairs & 0xFFFFFFFF).tolist())
        stacks += [[*stacks[outer], name] for outer, name in zip(pairs >> 32, names, strict=True)]
    bare = np.flatnonzero((stack == 0) & (ids != NONE))
    bare_ids, at = np.unique(ids[bare], return_inverse=True)
    if len(bare_ids) <= MAX_STACK_LOOK_UPS:
        stack[bare] = len(stacks) + at
        for operator in map(capture.slice, bare_ids.tolist()):
            progress.check()
            frames = python_stack(capture, operator) if operator else []
            stacks.append([frame.text for frame in reversed(frames)])
    return stack, [frames or [""] for frames in stacks]


def _around(
    capture: Capture, slice_ids: Ints, role: Role, progress: Progress
) -> Iterator[tuple[Ints, Ints]]:
    """Row by row from the outermost: which slices lie in one of that role, and its name id."""
    known = np.flatnonzero(slice_ids != NONE)
    start_ns, duration_ns = capture.slice_columns(slice_ids[known])[:2]
    track_ids = slice_ids[known] >> TRACK_SHIFT
    for track in capture.tracks:
        if track.role is not role or track.thread is None:
            continue
        siblings = [one.id for one in capture.tracks if one.thread == track.thread]
        own = np.flatnonzero(np.isin(track_ids, siblings))
        from_ns, to_ns = start_ns[own], start_ns[own] + duration_ns[own]
        for depth in range(track.rows if len(own) else 0):
            progress.check()
            outer_ns, length_ns, name_id, _ = capture.row_columns(track.id, depth)
            at = np.searchsorted(outer_ns, from_ns, "right") - 1
            holds = (at >= 0) & (outer_ns[at] + length_ns[at] >= to_ns)
            yield known[own[holds]], name_id[at[holds]]
