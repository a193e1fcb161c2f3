"""Opens SQLite files that belong to a capture: untrusted, and never written to or beside."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import apsw

from npuscope.model import held_files
from npuscope.model.errors import CacheError, InputError
from npuscope.model.sqlite import connect

MAGIC = b"SQLite format 3\x00"
MAX_VALUE_BYTES = 64 << 20

_HEADER_BYTES = 100
_WAL_HEADER_BYTES = 32
_COPY_NAME = "source.db"
_COPY_AGAIN = "Copy it again from the machine that recorded it, or export it again."


def pending_wal(path: Path) -> Path | None:
    """The write-ahead log, if it may hold rows that the database itself lacks."""
    wal = _beside(path.resolve() if path.is_symlink() else path, "-wal")
    return wal if wal.is_file() and wal.stat().st_size > _WAL_HEADER_BYTES else None


@contextmanager
def reading(path: Path) -> Iterator[apsw.Connection]:
    """A connection for the length of the block, whose errors are `InputError`s.

    It takes no lock and ignores any `-wal`. Fetch text with `select`.
    """
    with explained(path):
        _check_header(path)
        db = _hardened(connect(path, immutable=True))
        try:
            yield db
        finally:
            db.close(force=True)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's errors about this file into messages for the user."""
    try:
        yield
    except (apsw.CantOpenError, apsw.IOError) as error:
        raise InputError(
            f"{path} cannot be read ({error}). Check that it exists and that you may read it."
        ) from None
    except apsw.TooBigError:
        raise InputError(
            f"{path} holds a value larger than {MAX_VALUE_BYTES >> 20} MB, which is the limit. "
            f"It is probably damaged. {_COPY_AGAIN}"
        ) from None
    except (apsw.Error, UnicodeDecodeError) as error:
        raise InputError(f"{path} is a damaged database ({error}). {_COPY_AGAIN}") from None


def table_columns(db: apsw.Connection) -> dict[str, list[str]]:
    """The stored columns of the real tables: no views, virtual tables or generated columns."""
    tables = select(db, ["name"], "FROM sqlite_schema WHERE type = 'table' AND rootpage > 0")
    return {
        table: [column[1] for column in db.execute(f"PRAGMA table_info({quoted(table)})")]
        for (table,) in tables
        if isinstance(table, str) and not table.startswith("sqlite_")
    }


def select(
    db: apsw.Connection, columns: Sequence[str], rest: str, values: Sequence[Any] = ()
) -> list[tuple[Any, ...]]:
    """`SELECT columns rest`, with U+FFFD for bytes of text that are not UTF-8."""
    try:
        return db.execute(f"SELECT {', '.join(columns)} {rest}", values).fetchall()
    except UnicodeDecodeError:
        raw = (f"iif(typeof({one}) = 'text', CAST({one} AS BLOB), {one})" for one in columns)
        return [
            tuple(cell.decode(errors="replace") if type(cell) is bytes else cell for cell in row)
            for row in db.execute(f"SELECT {', '.join(raw)} {rest}", values)
        ]


def quoted(name: str) -> str:
    """A table or column name from the file, fit to stand in SQL."""
    return '"' + name.replace('"', '""') + '"'


def readable_path(files: Sequence[Path], folder: Path) -> Path:
    """The file to read, for a database and perhaps its `-wal`.

    With a `-wal`, that is a copy in `folder` with the log merged in, made on first use.
    """
    if len(files) == 1:
        return files[0]
    copy, draft = folder / _COPY_NAME, folder / f"{_COPY_NAME}.draft"
    if copy.exists():
        return copy
    shutil.copyfile(files[0], draft)
    shutil.copyfile(files[1], _beside(draft, "-wal"))
    with explained(files[0]):
        try:
            with closing(_hardened(connect(draft))) as db:
                # Exclusive locking needs no shared memory, which network disks lack.
                db.execute("PRAGMA locking_mode = EXCLUSIVE").fetchall()
                db.execute("PRAGMA journal_mode = DELETE").fetchall()
        except (apsw.FullError, apsw.IOError) as error:  # a full quota is an IOError
            raise CacheError(
                f"{folder} cannot be written ({error}). Free some space on its disk."
            ) from None
    held_files.rename(draft, copy)
    return copy


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _hardened(db: apsw.Connection) -> apsw.Connection:
    db.config(apsw.SQLITE_DBCONFIG_DEFENSIVE, 1)
    for option in (
        apsw.SQLITE_DBCONFIG_TRUSTED_SCHEMA,
        apsw.SQLITE_DBCONFIG_ENABLE_VIEW,
        apsw.SQLITE_DBCONFIG_ENABLE_TRIGGER,
        apsw.SQLITE_DBCONFIG_DQS_DML,
        apsw.SQLITE_DBCONFIG_DQS_DDL,
    ):
        db.config(option, 0)
    db.drop_modules(None)
    db.limit(apsw.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)
    db.limit(apsw.SQLITE_LIMIT_ATTACHED, 0)
    return db


def _check_header(path: Path) -> None:
    try:
        with path.open("rb") as file:
            header = file.read(_HEADER_BYTES)
        size = path.stat().st_size
    except OSError as error:
        raise InputError(
            f"{path} cannot be read ({error.strerror}). "
            "Check that it exists and that you may read it."
        ) from None
    if not header.startswith(MAGIC):
        raise InputError(f"{path} is not a SQLite database. {_COPY_AGAIN}")
    page_bytes = int.from_bytes(header[16:18])
    page_bytes = 1 << 16 if page_bytes == 1 else page_bytes
    # The page count holds only while the two change counters agree.
    pages = int.from_bytes(header[28:32]) if header[24:28] == header[92:96] else 1
    declared = max(pages * page_bytes, _HEADER_BYTES)
    if size < declared:
        raise InputError(
            f"{path} is truncated: it has {size:,} of its {declared:,} bytes. {_COPY_AGAIN}"
        )
