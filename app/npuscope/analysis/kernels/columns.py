"""The kernel table's columns, for filters and groups that read each one many times."""

from collections.abc import Sequence

import numpy as np

from npuscope.model.arrays import Array, Flags, Ints
from npuscope.model.columns import ColumnData, Texts
from npuscope.model.progress import Progress
from npuscope.model.scope import InferredStep, Scope
from npuscope.model.table import Table
from npuscope.store.kernel_table import KernelTable
from npuscope.store.manifest import KERNELS_PER_BLOCK


class Kernels:
    """A kernel table that keeps the columns it has had to read whole."""

    def __init__(self, stored: KernelTable) -> None:
        self.stored = stored
        self.columns = stored.columns
        self._whole: dict[str, ColumnData] = {}

    def __len__(self) -> int:
        return len(self.stored)

    def table(self, rows: Ints) -> Table:
        return Table(list(self.columns.values()), self, rows)

    def column(self, key: str, rows: Ints | None = None) -> ColumnData:
        if key not in self._whole:
            if rows is not None and len(rows) and not np.ptp(rows // KERNELS_PER_BLOCK):
                return self.stored.column(key, rows)
            self._whole[key] = self.stored.column(key)
        return self._whole[key] if rows is None else self._whole[key][rows]

    def prepare(self, keys: Sequence[str], progress: Progress) -> None:
        """One scan of the source costs about the same for one lazy column as for all."""
        if self.stored.lazy_keys.intersection(keys):
            self.stored.prepare(sorted(self.stored.lazy_keys), progress)

    def in_step(self, step: Scope) -> Flags:
        """All of them for None."""
        if isinstance(step, InferredStep):
            rows = np.arange(len(self))
            return (rows >= step.rows.start) & (rows < step.rows.stop)
        return self.texts("step").where(lambda own: step in (None, own))

    def texts(self, key: str) -> Texts:
        data = self.column(key)
        assert isinstance(data, Texts)
        return data

    def numbers(self, key: str) -> Array:
        data = self.column(key)
        assert not isinstance(data, Texts)
        return data
