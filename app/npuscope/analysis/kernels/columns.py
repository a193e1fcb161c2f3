"""Kernels and their groups behind one interface, so that both sort, page and export alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints, group_order, is_sorted
from npuscope.model.columns import Column, ColumnData, Texts, Unit
from npuscope.model.progress import Progress
from npuscope.store.kernel_table import KernelTable
from npuscope.store.manifest import KERNELS_PER_BLOCK

Value = str | int | float | None
_CHUNK_ROWS = KERNELS_PER_BLOCK // 8


class Table(Protocol):
    @property
    def columns(self) -> Mapping[str, Column]: ...

    def column(self, key: str, rows: Ints | None = None) -> ColumnData: ...

    def prepare(self, keys: Sequence[str], progress: Progress) -> None: ...


class Kernels:
    """A kernel table that keeps the columns it has had to read whole."""

    def __init__(self, stored: KernelTable) -> None:
        self.stored = stored
        self.columns = stored.columns
        self._whole: dict[str, ColumnData] = {}

    def __len__(self) -> int:
        return len(self.stored)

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

    def texts(self, key: str) -> Texts:
        data = self.column(key)
        assert isinstance(data, Texts)
        return data

    def numbers(self, key: str) -> Array:
        data = self.column(key)
        assert not isinstance(data, Texts)
        return data


@dataclass(frozen=True, slots=True)
class LoadedTable:
    """A table that is all in memory."""

    columns: Mapping[str, Column]
    data: Mapping[str, ColumnData]

    def column(self, key: str, rows: Ints | None = None) -> ColumnData:
        return self.data[key] if rows is None else self.data[key][rows]

    def prepare(self, keys: Sequence[str], progress: Progress) -> None:
        """There is nothing to load."""


def present(data: ColumnData, kind: Unit) -> Flags:
    """Where a column has a value."""
    if isinstance(data, Texts):
        # The values are sorted, so an empty one comes first.
        return np.not_equal(data.codes, 0 if data.values and not data.values[0] else NONE)
    if kind is Unit.TIME:
        return np.ones(len(data), np.bool_)
    return np.isfinite(data) if kind is Unit.REAL else np.not_equal(data, NONE)


def plain_values(table: Table, key: str, rows: Ints) -> list[Any]:
    """Python values, with None for the missing ones."""
    data = table.column(key, rows)
    if isinstance(data, Texts):
        return [text or None for text in data.tolist()]
    values = data.astype(object)
    values[~present(data, table.columns[key].unit)] = None
    return list(values)


def stable_order(values: Array) -> Ints:
    """A stable `argsort`, several times as fast where value and position fit in one integer."""
    if values.dtype != np.int64 or is_sorted(values):
        return np.argsort(values, kind="stable")
    bits, lowest = len(values).bit_length(), int(values.min())
    spread = int(values.max()) - lowest
    if spread < 1 << 16:
        return group_order(values - lowest)
    if spread >> (62 - bits):
        return np.argsort(values, kind="stable")
    packed: Ints = (values - lowest) << bits | np.arange(len(values))
    packed.sort()
    return packed & (1 << bits) - 1


def sort_rows(table: Table, rows: Ints, key: str, descending: bool) -> Ints:
    """Equal values keep their order, and missing ones come last in both directions."""
    data = table.column(key, rows)
    known = present(data, table.columns[key].unit)
    values = (data.codes if isinstance(data, Texts) else data)[known]
    order = stable_order(-values if descending else values)
    return np.concatenate((rows[known][order], rows[~known]))


@dataclass(frozen=True, slots=True)
class Sheet:
    """Some rows and columns of a table, read a few thousand rows at a time."""

    table: Table
    rows: Ints
    keys: Sequence[str]

    @property
    def columns(self) -> list[Column]:
        return [self.table.columns[key] for key in self.keys]

    def chunks(self, progress: Progress | None = None) -> Iterator[list[list[Any]]]:
        """Each chunk is a list of columns."""
        progress = progress or Progress()
        self.table.prepare(self.keys, progress)
        for first in range(0, len(self.rows), _CHUNK_ROWS):
            progress.report("Writing rows", first / len(self.rows))
            rows = self.rows[first : first + _CHUNK_ROWS]
            yield [plain_values(self.table, key, rows) for key in self.keys]

    def loaded(self, progress: Progress) -> "Sheet":
        """The same without its capture, so that it can go to another process."""
        self.table.prepare(self.keys, progress)
        data = {}
        for key in self.keys:
            progress.check()
            data[key] = self.table.column(key)
        return Sheet(LoadedTable(self.table.columns, data), self.rows, self.keys)

    def records(self) -> Iterator[list[dict[str, Value]]]:
        for chunk in self.chunks():
            yield [dict(zip(self.keys, row, strict=True)) for row in zip(*chunk, strict=True)]
