"""The one shape of every result: rows under columns that say what they hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from npuscope.model.arrays import NONE, Flags, Ints, stable_order
from npuscope.model.columns import Column, ColumnData, Texts, Unit
from npuscope.model.progress import Progress
from npuscope.model.text import natural_key

Values = ColumnData | list[Any]
Record = dict[str, Any]
_PAGE_ROWS = 2048


class ColumnStore(Protocol):
    def column(self, key: str, rows: Ints) -> Values: ...

    def prepare(self, keys: Sequence[str], progress: Progress) -> None:
        """Does the slow part of reading these columns, where it can be cancelled."""


class Paged(Protocol):
    """A `Table`, or a result that is too long to hold, such as that of a SQL query."""

    def pages(self, progress: Progress) -> Iterator["Table"]:
        """At least one, and all with the same keys."""


@dataclass(frozen=True, slots=True)
class InMemory:
    values: Mapping[str, Values]

    def column(self, key: str, rows: Ints) -> Values:
        values = self.values[key]
        return [values[row] for row in rows.tolist()] if isinstance(values, list) else values[rows]

    def prepare(self, keys: Sequence[str], progress: Progress) -> None:
        """There is nothing to read."""


@dataclass(frozen=True, slots=True)
class Table:
    """A view of a store. A row keeps its number in the store, however the view is sorted or cut."""

    columns: Sequence[Column]
    store: ColumnStore
    rows: Ints

    @classmethod
    def of(cls, *columns: tuple[Column, Values]) -> "Table":
        store = InMemory({column.key: values for column, values in columns})
        return cls(
            [one for one, _ in columns], store, np.arange(len(columns[0][1]) if columns else 0)
        )

    @classmethod
    def of_rows(cls, columns: Sequence[Column], rows: Iterable[Sequence[Any]]) -> "Table":
        lists = list(zip(*rows, strict=True)) or [()] * len(columns)
        return cls.of(*zip(columns, map(list, lists), strict=True))

    @classmethod
    def of_records(cls, columns: Sequence[Column], records: Sequence[Record]) -> "Table":
        return cls.of(*((one, [record[one.key] for record in records]) for one in columns))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, positions: slice | Ints | Flags) -> "Table":
        return replace(self, rows=self.rows[positions])

    @property
    def keys(self) -> list[str]:
        return [column.key for column in self.columns]

    @property
    def is_loaded(self) -> bool:
        """Otherwise its values are read from files."""
        return isinstance(self.store, InMemory)

    def select(self, *keys: str) -> "Table":
        return replace(self, columns=[self.columns[self.keys.index(key)] for key in keys])

    def values(self, key: str) -> list[Any]:
        """Python values, with None for the missing ones."""
        data = self.store.column(key, self.rows)
        if isinstance(data, list):
            return data
        if isinstance(data, Texts):
            return [text or None for text in data.tolist()]
        values = data.astype(object)
        values[~has_value(data, self._unit(key))] = None
        return list(values)

    def tuples(self) -> list[tuple[Any, ...]]:
        return list(zip(*map(self.values, self.keys), strict=True))

    def records(self) -> list[Record]:
        keys = self.keys
        rows = (row for page in self.pages(Progress()) for row in page.tuples())
        return [dict(zip(keys, row, strict=True)) for row in rows]

    def record(self, row: int) -> Record:
        """By its number in the store."""
        return replace(self, rows=np.array([row])).records()[0]

    def pages(self, progress: Progress) -> Iterator["Table"]:
        self.store.prepare(self.keys, progress)
        for first in range(0, max(len(self), 1), _PAGE_ROWS):
            progress.report("Writing rows", first / max(len(self), 1))
            yield self[first : first + _PAGE_ROWS]

    def sorted_by(self, key: str, descending: bool) -> "Table":
        """Equal values keep their order, and missing ones come last in both directions."""
        data = self.store.column(key, self.rows)
        known = has_value(data, self._unit(key))
        ranks = _ranks(data)[known]
        order = stable_order(-ranks if descending else ranks)
        return replace(self, rows=np.concatenate((self.rows[known][order], self.rows[~known])))

    def loaded(self, progress: Progress) -> "Table":
        """The same without its capture, so that it can go to another process."""
        self.store.prepare(self.keys, progress)
        columns = []
        for column in self.columns:
            progress.check()
            columns.append((column, self.store.column(column.key, self.rows)))
        return Table.of(*columns)

    def _unit(self, key: str) -> Unit:
        return self.columns[self.keys.index(key)].unit


def has_value(data: Values, unit: Unit) -> Flags:
    if isinstance(data, list):
        return np.array([value is not None for value in data], np.bool_)
    if isinstance(data, Texts):
        if data.is_sorted:  # an empty text comes first
            return np.not_equal(data.codes, 0 if data.values and not data.values[0] else NONE)
        return data.where(bool)
    if data.dtype.kind == "f":
        return np.isfinite(data)
    if unit in (Unit.TIME, Unit.CHANGE):
        return np.ones(len(data), np.bool_)
    return np.not_equal(data, NONE)


def or_none(numbers: Ints) -> list[int | None]:
    """For times of which some are missing, since an array of times has no way to say so."""
    return [None if number == NONE else number for number in numbers.tolist()]


def plain(answer: Record) -> Record:
    """An answer as JSON and the API give it: each table in it becomes a list of records."""
    return {key: one.records() if isinstance(one, Table) else one for key, one in answer.items()}


def _ranks(data: Values) -> Any:
    """Numbers that sort as the values do."""
    if isinstance(data, Texts):
        if data.is_sorted:
            return data.codes
        return np.argsort(np.argsort(np.array(data.values, object)))[data.codes]
    if isinstance(data, list):  # SQL can mix numbers and text in one column
        keys = [
            (1, natural_key(str(one))) if isinstance(one, str | list) else (0, one or 0)
            for one in data
        ]
        rank_of = {key: rank for rank, key in enumerate(sorted(set(keys)))}
        return np.array([rank_of[key] for key in keys], np.int64)
    return data.astype(np.int64) if data.dtype == np.bool_ else data
