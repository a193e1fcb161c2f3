"""Writes one table to a file of its own beside the index, the first time a query needs it."""

import os
from contextlib import closing
from pathlib import Path

import apsw
import numpy as np

from npuscope.analysis.sql.schema import VERSION, Chunk, SqlTable, tables_of
from npuscope.model import sqlite
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.store import cache
from npuscope.store.capture import Capture
from npuscope.workers import run_apart

APART_CELLS = 200_000
"""A larger table is written by another process: a busy thread would starve the window."""
_ROWS_PER_INSERT = 32


def table_file(capture: Capture, table: SqlTable, progress: Progress) -> Path:
    path = capture.folder / f"sql-{VERSION}-{table.name}.db"
    if not path.exists():
        with cache.draft_file(path) as draft:
            if table.row_count * len(table.columns) >= APART_CELLS:
                task = (capture.source, capture.folder, capture.fingerprint, table.name, draft)
                run_apart(_reopen_and_fill, task, progress)
            else:
                _fill(table, draft, progress)
            progress.check()
    return path


def _reopen_and_fill(task: tuple[Source, Path, str, str, Path], progress: Progress) -> None:
    source, folder, fingerprint, name, draft = task
    with closing(Capture(source, folder, fingerprint)) as capture:
        _fill(tables_of(capture)[name], draft, progress)


def _fill(table: SqlTable, draft: Path, progress: Progress) -> None:
    stage, done = f"Filling the table {table.name}", 0
    progress.report(stage, 0)
    try:
        with closing(sqlite.connect(draft)) as db:
            db.execute(
                "PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                f"BEGIN; {table.definition}"
            ).fetchall()
            for chunk in table.chunks(progress):
                _insert(db, table.name, chunk)
                done += len(chunk[0])
                progress.report(stage, done / max(table.row_count, done, 1))
            for column in table.indexed:
                db.execute(f"CREATE INDEX by_{column} ON {table.name} ({column})")
            db.execute("COMMIT")
    except apsw.Error as error:
        raise cache.unwritable(error) from error
    with draft.open("rb+") as file:
        os.fsync(file.fileno())


def _insert(db: apsw.Connection, name: str, chunk: Chunk) -> None:
    """Many rows to a statement, as each statement has a cost of its own."""
    cells = np.empty((len(chunk[0]), len(chunk)), object)
    for at, column in enumerate(chunk):
        cells[:, at] = column
    row = f"({','.join('?' * len(chunk))})"
    whole = len(cells) - len(cells) % _ROWS_PER_INSERT
    for part, rows in ((cells[:whole], _ROWS_PER_INSERT), (cells[whole:], 1)):
        if len(part):
            statement = f"INSERT INTO {name} VALUES {','.join([row] * rows)}"
            db.executemany(statement, part.reshape(-1, rows * len(chunk)).tolist())
