"""Filter, group and sort the kernels: one path for the window, the commands and the API."""

from dataclasses import dataclass

import numpy as np

from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.kernels.filters import Between, Equals, Filter, InStep
from npuscope.analysis.kernels.groups import GROUP_KEYS, Groups, group_kernels, total_ns
from npuscope.model.columns import ColumnGroup
from npuscope.model.kernels import COMMUNICATION, COMPUTE, WORK_ROLES
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.store.capture import Capture


@dataclass(frozen=True, slots=True)
class KernelQuery:
    filters: tuple[Filter | InStep, ...] = ()
    by: str | None = None
    sort_key: str | None = None  # None: kernels by start, groups by largest total
    descending: bool = False
    more_keys: tuple[str, ...] = ()  # of the `optional_columns` of groups

    @property
    def order(self) -> tuple[str, bool]:
        """The column that the rows follow, and whether it descends."""
        if self.sort_key is not None:
            return self.sort_key, self.descending
        return ("total_ns", True) if self.by else ("start_ns", False)


@dataclass(frozen=True, slots=True)
class KernelResult:
    query: KernelQuery
    table: Table  # of kernels or of groups, in the order asked
    groups: Groups | None
    kernel_count: int
    total_ns: int
    uncounted: int  # the carriers and copies among them, which no total or group holds

    def row_of(self, kernel_row: int) -> int | None:
        """The row of a kernel, or of its group; None if it is filtered out."""
        if self.groups is None:
            return kernel_row if (self.table.rows == kernel_row).any() else None
        found = self.groups.group_of[self.groups.kernel_rows == kernel_row]
        return int(found[0]) if len(found) else None


def run_query(kernels: Kernels, query: KernelQuery, progress: Progress) -> KernelResult:
    needed = [one.key for one in query.filters if isinstance(one, Between)]
    kernels.prepare([*needed, *query.more_keys, query.sort_key or "start_ns"], progress)
    matching = np.ones(len(kernels), np.bool_)
    for one in query.filters:
        progress.check()
        matching &= one.matches(kernels)
    rows = np.flatnonzero(matching)
    counted = rows[kernels.texts("role").where(WORK_ROLES.__contains__)[rows]]
    whole_ns = total_ns(kernels.numbers("duration_ns")[counted])
    progress.check()
    more_keys = (*query.more_keys, query.order[0])
    groups = None if query.by is None else group_kernels(kernels, counted, query.by, more_keys)
    table = kernels.table(rows) if groups is None else groups.table
    if query.order != KernelQuery().order:  # the kernels are stored in that order
        progress.check()
        table = table.sorted_by(*query.order)
    return KernelResult(query, table, groups, len(rows), whole_ns, len(rows) - len(counted))


def kernel_table(
    capture: Capture, progress: Progress, by: str | None = None, kind: str | None = None
) -> Table:
    """The kernels in time order, or their groups, largest total first."""
    if by not in (None, *GROUP_KEYS):
        raise ValueError(f"by is {by!r}, not one of {', '.join(GROUP_KEYS)}.")
    if kind not in (None, COMPUTE, COMMUNICATION):
        raise ValueError(f"kind is {kind!r}, not {COMPUTE} or {COMMUNICATION}.")
    query = KernelQuery((Equals("kind", kind),) if kind else (), by)
    table = run_query(Kernels(capture.kernels), query, progress).table
    return table.select(*(one.key for one in table.columns if one.group is not ColumnGroup.LINKS))
