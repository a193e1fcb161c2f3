"""A database in which any table or column may be missing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import apsw

from npuscope.readers import sqlite
from npuscope.readers.ascend_db.columns import RowRange, as_int

CHUNK_ROWS = 1 << 16
NOT_SET = (1 << 32) - 1
"""How 32-bit ids spell "none"."""
NOT_AVAILABLE = "N/A"

Row = dict[str, Any]

_MIN_ROW_BYTES = 8
_IDS_PER_QUERY = 10_000
_API_TYPES = {
    5000: "runtime",
    5500: "hccl",
    10000: "node",
    15000: "model",
    20000: "acl",
    50001: "op",
    50002: "queue",
    50003: "trace",
    50004: "mstx",
}


class Database:
    def __init__(self, path: Path, connection: apsw.Connection) -> None:
        self.path = path
        self.connection = connection
        self.tables = sqlite.table_columns(connection)

    def has(self, table: str, *columns: str) -> bool:
        return table in self.tables and all(name in self.tables[table] for name in columns)

    def column(self, table: str, name: str) -> str:
        """SQL for a column, which is NULL throughout if the table lacks it."""
        return sqlite.quoted(name) if self.has(table, name) else "NULL"

    def select(self, table: str, names: Sequence[str]) -> list[tuple[Any, ...]]:
        """These columns of every row."""
        columns = [self.column(table, name) for name in names]
        return sqlite.select(self.connection, columns, f"FROM {table}") if self.has(table) else []

    def count(self, table: str) -> int:
        query = f"SELECT count(*) FROM {sqlite.quoted(table)}"
        return int(self.connection.execute(query).get) if table in self.tables else 0

    def has_value(self, table: str, column: str) -> bool:
        if not self.has(table, column):
            return False
        query = f"SELECT 1 FROM {table} WHERE {column} IS NOT NULL LIMIT 1"
        return bool(self.connection.execute(query).fetchall())

    def rows(self, table: str, rest: str = "", values: Sequence[Any] = ()) -> list[Row]:
        """Whole rows. `rest` is the query from FROM on; by default the whole table."""
        names = self.tables.get(table)
        if not names:
            return []
        columns = [sqlite.quoted(name) for name in names]
        found = sqlite.select(self.connection, columns, rest or f"FROM {table}", values)
        return [dict(zip(names, row, strict=True)) for row in found]

    def rows_with(self, table: str, column: str, value: object) -> list[Row]:
        if not self.has(table, column):
            return []
        return self.rows(table, f"FROM {table} WHERE {column} = ?", (as_int(value),))

    def strings(self, ids: Iterable[int]) -> dict[int, str]:
        """The texts of those ids that `STRING_IDS` has."""
        wanted = [str(one) for one in ids] if self.has("STRING_IDS", "id", "value") else []
        texts: dict[int, str] = {}
        for at in range(0, len(wanted), _IDS_PER_QUERY):
            rest = f"FROM STRING_IDS WHERE id IN ({','.join(wanted[at : at + _IDS_PER_QUERY])})"
            found = sqlite.select(self.connection, ["CAST(id AS INTEGER)", "value"], rest)
            texts.update((key, as_text(value)) for key, value in found)
        return texts

    def enum(self, table: str) -> dict[int, str]:
        names = dict(_API_TYPES) if table == "ENUM_API_TYPE" else {}
        for row in self.rows(table):
            if (key := as_int(row.get("id"))) is not None and row.get("name") is not None:
                names[key] = as_text(row["name"])
        return names

    def chunks(self, table: str) -> Iterator[RowRange]:
        """The whole table, at most CHUNK_ROWS rows at a time."""
        if table not in self.tables:
            return
        execute = self.connection.execute
        try:
            first, last = execute(
                f"SELECT (SELECT min(_rowid_) FROM {table}), (SELECT max(_rowid_) FROM {table})"
            ).get
            has_rowid = "_rowid_" not in map(str.lower, self.tables[table])
        except apsw.SQLError:
            has_rowid = False
        if not has_rowid:
            for first in range(0, self.count(table), CHUNK_ROWS):
                yield RowRange(table, first, first + CHUNK_ROWS - 1, False)
            return
        if first is None:
            return
        # Where a key stands in for the rowid it can be sparse, and rows have to be counted off.
        dense = last - first < self.path.stat().st_size // _MIN_ROW_BYTES
        step = f"SELECT _rowid_ FROM {table} WHERE _rowid_ >= ? ORDER BY 1 LIMIT 1 OFFSET ?"
        while first <= last:
            after = first + CHUNK_ROWS if dense else execute(step, (first, CHUNK_ROWS)).get
            if after is None or not first < after <= last:
                after = last + 1
            yield RowRange(table, first, after - 1, True)
            first = after


@contextmanager
def open_database(path: Path) -> Iterator[Database]:
    with sqlite.reading(path) as connection:
        yield Database(path, connection)


def as_text(cell: object) -> str:
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return "" if cell is None else str(cell)


def plain(text: str) -> str:
    """Without the quotes that the profiler puts around shapes, and "" for N/A."""
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1]
    return "" if text == NOT_AVAILABLE else text
