"""What a format's `sniff` is given, and what it answers."""

import mmap
from dataclasses import dataclass, field
from pathlib import Path

from npuscope.readers import sqlite

HEAD_BYTES = 1 << 16


@dataclass(frozen=True, slots=True)
class FileHead:
    path: Path
    data: bytes = b""  # the first bytes: unzipped, and as UTF-8 without a BOM if they are wide
    is_gzip: bool = False
    is_wide: bool = False  # saved as UTF-16 or UTF-32
    is_sqlite: bool = False  # then it has `tables` in place of `data`
    tables: dict[str, list[str]] = field(default_factory=dict)  # the columns of each

    def wal_holds(self, text: bytes) -> bool:
        """SQLite cannot read a pending log without writing beside it, so look at its bytes."""
        wal = sqlite.pending_wal(self.path) if self.is_sqlite else None
        if wal is None:
            return False
        with wal.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as log:
            return log.find(text) >= 0


@dataclass(frozen=True, slots=True)
class FormatMatch:
    rank: int | None = None
    device: int | None = None
    is_sure: bool = True  # if not, a folder gives the file only under a profiler's own name
    is_merged: bool = False  # it holds the events of several ranks
