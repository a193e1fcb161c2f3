"""The profile database: `ascend_pytorch_profiler*.db` and `msprof*.db`. See docs/formats.md."""

from pathlib import Path

import apsw

from npuscope.model.errors import InputError
from npuscope.model.receipt import Source
from npuscope.readers import sqlite
from npuscope.readers.head import FileHead, FormatMatch

HINT = "its database (ascend_pytorch_profiler*.db, msprof*.db)"
_EVENT_TABLES = ("TASK", "CANN_API", "PYTORCH_API", "COMMUNICATION_OP", "MSTX_EVENTS")


def sniff(head: FileHead) -> FormatMatch | None:
    if any("startNs" in head.tables.get(table, ()) for table in _EVENT_TABLES):
        try:
            with sqlite.reading(head.path) as db:
                return FormatMatch(_only_number(db, "rankId"), _only_number(db, "deviceId"))
        except InputError:
            if not head.wal_holds(b"startNs"):
                raise
    if head.wal_holds(b"startNs"):
        return FormatMatch()
    if "TASK" in head.tables and "API" in head.tables:
        raise InputError(
            f"{head.path} has the prototype schema of early CANN releases, which is not supported. "
            "Export the capture again with a current msprof, or open its JSON and CSV files."
        )
    return None


def first_stage(source: Source) -> tuple[Path, ...]:
    """The same file, if it has the host's calls, which the reader then leaves out."""
    if len(source.files) > 1:  # with a pending -wal, each stage would copy the database
        return ()
    with sqlite.reading(source.files[0]) as db:
        has_host = any(map(db.table_exists, ("main", "main"), ("CANN_API", "PYTORCH_API")))
    return source.files if has_host else ()


def _only_number(db: apsw.Connection, column: str) -> int | None:
    try:
        values = db.execute(f"SELECT DISTINCT {column} FROM RANK_DEVICE_MAP LIMIT 2").fetchall()
    except apsw.SQLError:  # any table or column may be missing
        return None
    value = values[0][0] if len(values) == 1 else None
    return value if isinstance(value, int) and value >= 0 else None
