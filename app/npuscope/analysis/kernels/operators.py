"""Device time by the framework operator, and by the Python stack, that asked for it."""

from dataclasses import dataclass, field

import numpy as np

from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.launch.chain import python_stack
from npuscope.model.arrays import NONE, Ints, group_order, run_starts
from npuscope.model.columns import Column, Unit
from npuscope.model.kernels import WORK_ROLES
from npuscope.model.progress import Progress
from npuscope.model.scope import Scope
from npuscope.model.table import Table
from npuscope.model.timeline import Role
from npuscope.store.capture import Capture
from npuscope.store.enclosing import enclosing

MAX_STACK_LOOK_UPS = 2000
"""Recorded call stacks are read from the source, one operator at a time."""
COLUMNS = (
    Column("operator", "Framework operator", Unit.TEXT),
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


def roll_up(capture: Capture, progress: Progress, by_stack: bool, step: Scope = None) -> Branch:
    """Operators and their kernels' names; under the Python frames, outermost first, if asked."""
    root, kernels = Branch(""), capture.kernels
    counted = np.flatnonzero(kernels.has_role(*WORK_ROLES) & Kernels(kernels).in_step(step))
    if not len(counted):
        return root
    stack, stacks = np.zeros(len(kernels), np.int64), [[""]]
    if by_stack:
        stack, stacks = python_stacks(capture, progress, capture.kernels.numbers("operator_id"))
    operator, name = kernels.texts("framework_operator"), kernels.texts("name")
    pair = np.unique(stack * len(operator.values) + operator.codes, return_inverse=True)[1]
    leaf = np.unique(pair * len(name.values) + name.codes, return_inverse=True)[1]
    duration_ns = kernels.durations_ns()
    order = counted[np.argsort(-duration_ns[counted], kind="stable")]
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
    """Device time by the framework operator that asked for it, largest first."""
    ranked = roll_up(capture, progress, by_stack=False).ranked()
    return Table.of_rows(COLUMNS, ((one.name or None, one.count, one.total_ns) for one in ranked))


def what_is_missing(capture: Capture, table: Table) -> str:
    if not len(table):
        return "This capture has no device kernels that compute or communicate."
    if any(table.values("operator")):
        return ""
    return (
        "No kernel is linked to a framework operator. Record with ProfilerActivity.CPU too, and "
        "open the whole profile folder: a sheet of kernels alone has no operators."
    )


def python_stacks(
    capture: Capture, progress: Progress, ids: Ints, most_look_ups: int = MAX_STACK_LOOK_UPS
) -> tuple[Ints, list[list[str]]]:
    """Each host slice's place in a list of stacks, outermost frame first. [""] is no stack."""
    stack = np.zeros(len(ids), np.int64)
    stacks: list[list[str]] = [[]]
    for rows, calls in enclosing(capture, capture.host_slices(ids), Role.PYTHON):
        progress.check()
        pairs, at = np.unique(stack[rows] << 32 | calls.name_id, return_inverse=True)
        stack[rows] = len(stacks) + at
        names = capture.strings((pairs & 0xFFFFFFFF).tolist())
        stacks += [[*stacks[outer], name] for outer, name in zip(pairs >> 32, names, strict=True)]
    bare = np.flatnonzero((stack == 0) & (ids != NONE))
    bare_ids, at = np.unique(ids[bare], return_inverse=True)
    if len(bare_ids) <= most_look_ups:
        stack[bare] = len(stacks) + at
        for operator in map(capture.slice, bare_ids.tolist()):
            progress.check()
            frames = python_stack(capture, operator) if operator else []
            stacks.append([frame.text for frame in reversed(frames)])
    return stack, [frames or [""] for frames in stacks]
