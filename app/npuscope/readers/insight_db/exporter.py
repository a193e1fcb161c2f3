"""Takes the cache's tables through the workers, a range of rows at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from npuscope.model.receipt import Receipt
from npuscope.readers import sqlite
from npuscope.readers.ascend_db.columns import RowRange
from npuscope.readers.ascend_db.database import Database
from npuscope.readers.collector import Collector
from npuscope.workers import Pool

Plan = TypeVar("Plan")


@dataclass(frozen=True, slots=True)
class ExportTask(Generic[Plan]):
    path: Path
    chunk: RowRange
    plan: Plan


@dataclass(frozen=True, slots=True)
class EncodedRows:
    data: bytes
    row_count: int
    receipt: Receipt


class TableExporter:
    def __init__(
        self, db: Database, tables: Iterable[str], folder: Path, collector: Collector, pool: Pool
    ) -> None:
        self.db = db
        self.folder = folder
        self.collector = collector
        self._pool = pool
        self._chunks = {table: list(db.chunks(table)) for table in tables}
        self._chunks_done = 0

    def has_rows(self, table: str) -> bool:
        return bool(self._chunks[table])

    def column(self, table: str, name: str) -> str:
        """SQL for a column, which is NULL throughout if the table lacks it."""
        return sqlite.quoted(name) if self.db.has(table, name) else "NULL"

    def map(
        self, table: str, function: Callable[[ExportTask[Plan]], EncodedRows], plan: Plan
    ) -> Iterator[tuple[RowRange, EncodedRows]]:
        chunks = self._chunks[table]
        results = self._pool.map(function, (ExportTask(self.db.path, one, plan) for one in chunks))
        for chunk, written in zip(chunks, results, strict=True):
            self._chunks_done += 1
            self.collector.report(self._chunks_done / sum(map(len, self._chunks.values())))
            self.collector.receipt.extend(written.receipt)
            yield chunk, written


def micros(time_ns: str) -> str:
    """SQL that spells ns as exact µs. What is no number stays so, for the text reader to count."""
    return (
        f"CASE WHEN typeof({time_ns}) = 'integer' AND {time_ns} >= 0 "
        f"THEN printf('%d.%03d', {time_ns} / 1000, {time_ns} % 1000) "
        f"WHEN typeof({time_ns}) = 'real' THEN printf('%!.0fe-3', {time_ns}) "
        f"ELSE {time_ns} || 'e-3' END"
    )
