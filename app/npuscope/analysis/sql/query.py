"""Checks a query, and runs it on a connection that can only read the capture's tables."""

import contextlib
import math
import threading
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import apsw
import apsw.ext

from npuscope.analysis.sql.schema import CATALOGUE, SLICE_ID_COLUMNS, SqlTable, tables_of
from npuscope.analysis.sql.table_files import table_file
from npuscope.model import held_files, sqlite
from npuscope.model.columns import Column, Unit
from npuscope.model.errors import CacheError, QueryError
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.store.capture import Capture

Row = tuple[int | float | str | None, ...]

PAGE_ROWS = 1000
MAX_VALUE_BYTES = 1 << 20
_PAGE_CHARACTERS = 8 << 20
_MAX_COLUMNS = 500
_STEPS_PER_CHECK = 20_000
_READING = (apsw.SQLITE_SELECT, apsw.SQLITE_READ, apsw.SQLITE_FUNCTION, apsw.SQLITE_RECURSIVE)
_FORBIDDEN_FUNCTIONS = ("load_extension", "fts3_tokenizer")
_NO_TABLE = "no such table: "
_LISTING = f"SELECT * FROM {CATALOGUE} lists the tables and their columns."
_ONLY_SELECT = f"The tables are read-only, so only a SELECT can run. {_LISTING}"


@dataclass(frozen=True, slots=True)
class SqlQuery:
    """Checked, with its tables filled. It no longer needs the capture to be open."""

    text: str
    files: Mapping[str, Path]  # by table
    columns: tuple[str, ...]  # distinct
    slice_columns: tuple[int, ...]  # the positions of those that hold slice ids

    def pages(self, progress: Progress) -> Iterator[Table]:
        """Runs it anew."""
        with contextlib.closing(Cursor(self)) as cursor:
            while cursor.has_more:
                progress.check()
                yield cursor.next_page(progress)


def prepare(capture: Capture, text: str, progress: Progress) -> SqlQuery:
    """A wrong query fails before any table is filled, and only those it names are filled."""
    tables = tables_of(capture)
    with _explained(tables=tables):
        details = _details(text, tables.values())
        # Not by the authorizer, which hears nothing of a table that is only joined with USING.
        needed: list[SqlTable] = []
        while missing := _missing_table(details.first_query, needed):
            if missing not in tables or any(table.name == missing for table in needed):
                raise apsw.SQLError(_NO_TABLE + missing)
            needed.append(tables[missing])
    described = details.description_full or ()
    return SqlQuery(
        details.first_query,
        {table.name: table_file(capture, table, progress) for table in needed},
        _distinct(column[0] for column in described),
        tuple(
            at
            for at, (name, _, _, table, origin) in enumerate(described)
            if (table, origin) in SLICE_ID_COLUMNS or name.lower().endswith("slice_id")
        ),
    )


class Cursor:
    """A running query. Threads may take turns to read it; after an error it has no more rows."""

    def __init__(self, query: SqlQuery) -> None:
        self.query = query
        self.has_more = True
        self._lock = threading.Lock()
        self._db = _connection()
        self._rows: Iterator[Any] | None = None
        self._ahead: list[Row] = []

    def next_page(self, progress: Progress) -> Table:
        """Only NULL is missing, and one column can mix numbers and text."""
        rows, columns = self._next_rows(progress), []
        for at, name in enumerate(self.query.columns):
            is_text = any(isinstance(row[at], str) for row in rows)
            columns.append(Column(name, name, Unit.TEXT if is_text else Unit.INTEGER))
        return Table.of_rows(columns, rows)

    def _next_rows(self, progress: Progress) -> list[Row]:
        with self._lock:
            if not self.has_more:
                return []
            self.has_more = False
            with _explained(files=self.query.files.values()):
                # The handler also lets Python see Ctrl+C.
                self._db.set_progress_handler(lambda: progress.cancelled, _STEPS_PER_CHECK)
                try:
                    return self._page()
                except apsw.InterruptError:
                    progress.check()
                    raise
                finally:
                    if not self.has_more:
                        self._db.close(force=True)

    def close(self) -> None:
        with self._lock:
            self.has_more = False
            self._db.close(force=True)

    def _page(self) -> list[Row]:
        if self._rows is None:
            for name, path in self.query.files.items():
                self._db.execute(f"ATTACH ? AS {name}", (sqlite.uri(path, immutable=True),))
            _restrict(self._db)
            self._rows = self._db.execute(self.query.text)
        page, self._ahead, characters = self._ahead, [], 0
        for values in self._rows:
            row = tuple(map(_plain, values))
            if len(page) >= PAGE_ROWS or characters >= _PAGE_CHARACTERS:
                self._ahead, self.has_more = [row], True
                break
            page.append(row)
            characters += sum(len(value) for value in row if isinstance(value, str))
        return page


def _connection(empty_tables: Iterable[SqlTable] = ()) -> apsw.Connection:
    flags = apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_URI
    db = apsw.Connection(":memory:", flags=flags, statementcachesize=0)
    db.config(apsw.SQLITE_DBCONFIG_DEFENSIVE, 1)
    db.config(apsw.SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0)
    db.config(apsw.SQLITE_DBCONFIG_DQS_DML, 0)  # or a mistyped "column" would be a string
    db.limit(apsw.SQLITE_LIMIT_ATTACHED, 125)
    for table in empty_tables:
        db.execute(table.definition)
    return db


def _restrict(db: apsw.Connection) -> None:
    db.pragma("query_only", True)
    db.limit(apsw.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)
    db.limit(apsw.SQLITE_LIMIT_COLUMN, _MAX_COLUMNS)
    db.limit(apsw.SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 1000)
    db.authorizer = _authorize


def _authorize(action: int, table: str | None, function: str | None, *_: str | None) -> int:
    # SQLite's own catalogue would look empty, as each table is in a file of its own.
    hidden = action == apsw.SQLITE_READ and (table or "").lower().startswith("sqlite_")
    forbidden = action == apsw.SQLITE_FUNCTION and function in _FORBIDDEN_FUNCTIONS
    return apsw.SQLITE_DENY if hidden or forbidden or action not in _READING else apsw.SQLITE_OK


def _details(text: str, tables: Iterable[SqlTable]) -> apsw.ext.QueryDetails:
    """Of the one statement in the text, compiled against empty tables and never run."""
    if "\0" in text:
        raise QueryError("The query holds a NUL character. Remove it.")
    statements: list[apsw.ext.QueryDetails] = []
    with contextlib.closing(_connection(tables)) as db:
        _restrict(db)
        rest: str | None = text
        while rest and len(statements) < 2:
            details = apsw.ext.query_info(db, rest)
            statements += [details] * details.has_vdbe
            rest = details.query_remaining
    if not statements:
        raise QueryError(f"The query is empty. {_LISTING}")
    if len(statements) > 1:
        raise QueryError("Only one statement can run at a time. Remove the others.")
    if not statements[0].is_readonly or not statements[0].description:
        raise QueryError(_ONLY_SELECT)
    if statements[0].bindings_count:
        raise QueryError("The query has a parameter, such as ? or :name. Write its value instead.")
    return statements[0]


def _missing_table(text: str, present: Iterable[SqlTable]) -> str | None:
    with contextlib.closing(_connection(present)) as db:
        _restrict(db)
        try:
            apsw.ext.query_info(db, text)
        except apsw.SQLError as error:
            if _NO_TABLE not in str(error):
                raise
            return str(error).partition(_NO_TABLE)[2].lower()
    return None


@contextlib.contextmanager
def _explained(tables: Iterable[str] = (), files: Iterable[Path] = ()) -> Iterator[None]:
    try:
        yield
    except apsw.AuthError as error:
        raise QueryError(_ONLY_SELECT) from error
    except apsw.TooBigError as error:
        raise QueryError(
            f"A value or a sorted row is larger than {MAX_VALUE_BYTES >> 20} MB. "
            "Select less, or shorten it with substr()."
        ) from error
    except UnicodeError as error:
        raise QueryError(
            "The query or its result holds text that is not UTF-8. Use hex() to see such bytes."
        ) from error
    except (apsw.CorruptError, apsw.NotADBError, apsw.CantOpenError) as error:
        if kept := [path for path in files if not held_files.remove(path)]:
            raise CacheError(
                f"The cached table {kept[0]} may be damaged, and cannot be removed. Close other "
                "npuscope windows, then run the query again."
            ) from error
        raise CacheError(
            "A cached table is damaged or gone. Run the query again to rebuild it."
        ) from error
    except (apsw.FullError, apsw.IOError) as error:
        raise QueryError(
            f"The query ran out of temporary space: {error}. Sort fewer rows, or free some space."
        ) from error
    except apsw.Error as error:
        cause = str(error).removeprefix(f"{type(error).__name__}: ")
        remedy = ""
        if cause.startswith(_NO_TABLE):
            remedy = f"The tables are {', '.join(tables)}."
        elif cause.startswith("no such column"):
            remedy = _LISTING
        if remedy:
            raise QueryError(f"The query failed: {cause}. {remedy}") from error
        raise QueryError(f"The query failed: {cause}.") from error


def _plain(value: Any) -> int | float | str | None:
    """JSON has neither bytes nor infinity."""
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and math.isinf(value) else value


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    taken: dict[str, None] = {}
    for name in names:
        unique, number = name, 1
        while unique in taken:
            number += 1
            unique = f"{name}:{number}"
        taken[unique] = None
    return tuple(taken)
