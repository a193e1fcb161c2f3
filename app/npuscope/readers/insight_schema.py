"""Tells MindStudio Insight's cache from other databases, without loading its reader."""

import mmap
from pathlib import Path

from npuscope.model.errors import InputError
from npuscope.readers import sqlite


def is_insight_cache(path: Path) -> bool:
    try:
        with sqlite.reading(path) as db:
            tables = sqlite.table_columns(db)
    except InputError:  # a pending log may hold what is missing
        tables = {}
    if "slice" in tables:
        return "timestamp" in tables["slice"] or "track_id" in tables.get("thread", ())
    wal = sqlite.pending_wal(path)
    if wal is None or "STRING_IDS" in tables:
        return False
    # SQLite cannot read a pending log without writing beside it, so look at its bytes.
    with wal.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as log:
        return log.find(b"CREATE TABLE slice") >= 0
