"""Filter, group and sort the kernels: one path for the window, the commands and the API."""

from dataclasses import dataclass

import numpy as np

from npuscope.analysis.kernels.columns import Kernels, Sheet, sort_rows
from npuscope.analysis.kernels.filters import Between, Equals, Filter
from npuscope.analysis.kernels.groups import GROUP_KEYS, Groups, group_kernels, total_ns
from npuscope.model.arrays import Ints
from npuscope.model.columns import ColumnGroup
from npuscope.model.kernels import COMMUNICATION, COMPUTE
from npuscope.model.progress import Progress
from npuscope.store.kernel_table import KernelTable


@dataclass(frozen=True, slots=True)
class Query:
    filters: tuple[Filter, ...] = ()
    by: str | None = None
    sort_key: str | None = None  # None: kernels by start, groups by largest total
    descending: bool = False

    @property
    def order(self) -> tuple[str, bool]:
        """The column that the rows follow, and whether it descends."""
        if self.sort_key is not None:
            return self.sort_key, self.descending
        return ("total_ns", True) if self.by else ("start_ns", False)


@dataclass(frozen=True, slots=True)
class Result:
    query: Query
    table: Kernels | Groups
    rows: Ints  # of the table, in the order asked
    kernel_count: int
    total_ns: int

    def position_of(self, kernel_row: int) -> int | None:
        """Where a kernel, or its group, stands among the rows; None if it is filtered out."""
        wanted = np.array([kernel_row])
        if isinstance(self.table, Groups):
            wanted = self.table.group_of[self.table.kernel_rows == kernel_row]
        found = np.flatnonzero(self.rows == wanted[0]) if len(wanted) else wanted
        return int(found[0]) if len(found) else None


def run_query(kernels: Kernels, query: Query, progress: Progress) -> Result:
    needed = [one.key for one in query.filters if isinstance(one, Between)]
    kernels.prepare([*needed, query.sort_key or "start_ns"], progress)
    matching = np.ones(len(kernels), np.bool_)
    for one in query.filters:
        progress.check()
        matching &= one.matches(kernels)
    rows = np.flatnonzero(matching)
    count, whole_ns = len(rows), total_ns(kernels.numbers("duration_ns")[rows])
    table: Kernels | Groups = kernels
    if query.by is not None:
        progress.check()
        table = group_kernels(kernels, rows, query.by)
        rows = np.arange(len(table))
    if query.order != Query().order:  # the kernels are stored in that order
        progress.check()
        rows = sort_rows(table, rows, *query.order)
    return Result(query, table, rows, count, whole_ns)


def kernel_sheet(stored: KernelTable, by: str | None, kind: str | None) -> Sheet:
    """The answer of `npuscope kernels`."""
    if by not in (None, *GROUP_KEYS):
        raise ValueError(f"by is {by!r}, not one of {', '.join(GROUP_KEYS)}.")
    if kind not in (None, COMPUTE, COMMUNICATION):
        raise ValueError(f"kind is {kind!r}, not {COMPUTE} or {COMMUNICATION}.")
    query = Query((Equals("kind", kind),) if kind else (), by)
    result = run_query(Kernels(stored), query, Progress())
    columns = result.table.columns.values()
    keys = [column.key for column in columns if column.group is not ColumnGroup.LINKS]
    return Sheet(result.table, result.rows, keys)
