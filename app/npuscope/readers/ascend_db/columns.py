"""From a range of rows to number columns. These functions run in workers.

Plain rows are decoded from the file's pages. Otherwise SQLite joins each column into one text,
which is parsed as JSON, and a column that holds anything unexpected is read value by value.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any, NamedTuple, cast

import apsw
import msgspec
import numpy as np

from npuscope.model.arrays import NONE, Array
from npuscope.model.receipt import Receipt
from npuscope.readers import sqlite
from npuscope.readers.sqlite_pages import Rows, Unusual

NO_TIME = -(1 << 63)
"""The missing value of a time column."""
TIMES = frozenset(("startNs", "endNs", "timestampNs", "timestamp"))

_decode_ints = msgspec.json.Decoder(list[int]).decode
_decode_reals = msgspec.json.Decoder(list[float | None]).decode


class RowRange(NamedTuple):
    """Consecutive rows: by rowid, or by position in a table that has no rowid."""

    table: str
    first: int
    last: int
    by_rowid: bool

    def sql(self) -> str:
        """A FROM clause, to which `AND ...` may be added."""
        table = f"{sqlite.quoted(self.table)} NOT INDEXED"
        if self.by_rowid:
            return f"FROM {table} WHERE _rowid_ BETWEEN {self.first} AND {self.last}"
        count = self.last - self.first + 1
        return f"FROM (SELECT * FROM {table} LIMIT {count} OFFSET {self.first}) WHERE 1"

    def from_pages(self, db: apsw.Connection, path: Path) -> Rows:
        if not self.by_rowid:
            raise Unusual
        return Rows(db, path, self.table, self.first, self.last)


@dataclass(frozen=True, slots=True)
class PackedColumns:
    """Columns as they cross the pipe: an integer column is a base and narrow offsets."""

    count: int
    packed: dict[str, tuple[int, Array]]
    receipt: Receipt

    def column(self, name: str) -> Array:
        """All missing, if the table lacks it."""
        if name not in self.packed:
            return np.full(self.count, _missing(name))
        base, values = self.packed[name]
        if values.dtype.kind != "f":
            values = np.add(values, base, dtype=np.int64)
        return values if len(values) == self.count else values.repeat(self.count)


def fetch(path: Path, ints: Sequence[str], reals: Sequence[str], chunk: RowRange) -> PackedColumns:
    with sqlite.reading(path) as db:
        return fetch_from(db, path, ints, reals, chunk)


def fetch_from(
    db: apsw.Connection, path: Path, ints: Sequence[str], reals: Sequence[str], chunk: RowRange
) -> PackedColumns:
    try:
        rows = chunk.from_pages(db, path)
        packed = {name: _narrowed(rows.ints(name, _missing(name))) for name in ints}
        packed |= {name: (0, _once_if_equal(rows.reals(name))) for name in reals}
    except Unusual:
        return _fetch_by_sql(db, ints, reals, chunk)
    return PackedColumns(len(rows.rowids), packed, Receipt())


def _fetch_by_sql(
    db: apsw.Connection, ints: Sequence[str], reals: Sequence[str], chunk: RowRange
) -> PackedColumns:
    rows = chunk.sql()
    names = (*ints, *reals)
    blanks = [*map(_missing, ints), *["'null'"] * len(reals)]
    joins = [
        f"group_concat(ifnull({sqlite.quoted(name)}, {blank}))"
        for name, blank in zip(names, blanks, strict=True)
    ]
    query = f"SELECT {', '.join(['count(*)', *joins])} {rows}"
    try:
        count, *texts = cast(tuple[Any, ...], db.execute(query).fetchall()[0])
    except (UnicodeDecodeError, apsw.TooBigError):
        count, texts = db.execute(f"SELECT count(*) {rows}").get, [None] * len(names)
    packed, receipt, rounded = {}, Receipt(), 0
    for name, text in zip(names, texts, strict=True):
        real = name in reals
        values = _parsed(text, count, real)
        if values is None:
            cells = [cell for (cell,) in sqlite.select(db, [sqlite.quoted(name)], rows)]
            numbers = [as_real(cell) if real else as_int(cell) for cell in cells]
            if lost := numbers.count(None) - cells.count(None):
                where = f"{chunk.table}.{name}"
                receipt.warn("Values that are not numbers were taken as missing", lost, where)
            if name in TIMES:
                rounded += sum(isinstance(cell, float) for cell in cells)
            blank = math.nan if real else _missing(name)
            values = np.array([blank if n is None else n for n in numbers], "f8" if real else "i8")
        packed[name] = (0, values) if real else _narrowed(values)
    if rounded:
        receipt.warn("Times stored as floating point may be rounded", rounded, chunk.table)
    return PackedColumns(count, packed, receipt)


def as_int(cell: object) -> int | None:
    """The int64 that a value of any type spells, if it does."""
    if not isinstance(cell, int | float | str):
        return None
    try:
        number = Decimal(cell)
    except InvalidOperation:
        return None
    return int(number) if number.is_finite() and NO_TIME <= number < -NO_TIME else None


def as_real(cell: object) -> float | None:
    try:
        return float(cell) if isinstance(cell, int | float | str) else None
    except ValueError:
        return None


def _missing(name: str) -> int:
    return NO_TIME if name in TIMES else NONE


def _parsed(text: str | None, count: int, real: bool) -> Array | None:
    """The values of a joined column; just one if all are equal. None if it is not all numbers."""
    if not text:
        return None
    first = text[: text.find(",") + 1]
    if len(first) * count == len(text) + 1 and text + "," == first * count:
        text, count = first[:-1], 1
    try:
        if real:
            values = np.array(_decode_reals(f"[{text}]"), np.float64)
        else:
            numbers = _decode_ints(f"[{text}]")
            values = np.fromiter(numbers, np.int64, len(numbers))
    except (msgspec.MsgspecError, OverflowError):
        return None
    return values if len(values) == count else None


def _narrowed(values: Array) -> tuple[int, Array]:
    if not len(values):
        return 0, values
    base = int(values.min())
    span = int(values.max()) - base
    if not span:
        return 0, values[:1]
    return (0, values) if span >> 32 else (base, (values - base).astype(np.min_scalar_type(span)))


def _once_if_equal(values: Array) -> Array:
    return values[:1] if (values == values[0]).all() else values
