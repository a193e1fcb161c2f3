"""What one file is, judged by its first bytes and never by its name."""

import codecs
import re
import stat
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from npuscope.model.errors import InputError
from npuscope.model.windows_paths import is_too_long
from npuscope.readers import sqlite
from npuscope.readers.chrome.stream import GZIP_MAGIC
from npuscope.readers.encoding import wide_encoding
from npuscope.readers.foreign import OTHER_FILES, PLAIN_TEXT, PROFILES, Foreign, first_fit
from npuscope.readers.formats import FORMATS, FileRole, Format, what_opens
from npuscope.readers.head import HEAD_BYTES, FileHead, FormatMatch

_SUMMARY_TABLE = re.compile(r"(Cluster)?(StepTraceTime|CommAnalyzer|Communication)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Found:
    path: Path
    format: Format | None = None
    match: FormatMatch = field(default_factory=FormatMatch)
    refusal: str = ""  # without a format: why it cannot be opened, and the remedy
    is_summary: bool = False  # totals that were worked out from a capture
    is_damaged: bool = False  # meant to be a capture, so worth a warning under any name
    foreign: Foreign | None = None  # another tool's profile

    @property
    def role(self) -> FileRole | None:
        return self.format.role if self.format else None


def examine(path: Path) -> Found:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            return _refused(
                path, f"{path} is a pipe or a device. Save its content to a file first."
            )
        head = b""
        if status.st_size:  # files of /proc have no size, and some block when read
            with path.open("rb") as file:
                head = file.read(HEAD_BYTES)
        return _examine_database(path) if head.startswith(sqlite.MAGIC) else _examine(path, head)
    except OSError as error:
        return Found(path, refusal=unreadable(path, error), is_damaged=_may_hold_events(path))
    except InputError as error:
        return Found(path, refusal=str(error), is_damaged=True)


def _may_hold_events(path: Path) -> bool:
    """For a file whose content cannot tell."""
    return path.name.endswith((".json", ".json.gz", ".db", ".csv"))


def unreadable(path: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError) and is_too_long(path):
        return f"{path} is too long a path for Windows. Move it to a folder with a shorter one."
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return f"{path} does not exist. Check the path, and that its drive is connected."
    return f"{path} cannot be read: {error.strerror}. Check its permissions, or open a copy."


def _refused(path: Path, reason: str, is_summary: bool = False) -> Found:
    return Found(path, refusal=reason, is_summary=is_summary)


def _sniff(head: FileHead) -> Found | None:
    """The first format that is sure, or else another tool's, or the first that is unsure."""
    possible = None
    for one in FORMATS:
        if match := one.sniff(head):
            found = Found(head.path, one, match)
            if match.is_sure:
                return found
            possible = possible or found
    return _foreign_profile(head) or possible


def _foreign_profile(head: FileHead) -> Found | None:
    if foreign := first_fit(PROFILES, head):
        refusal = f"{head.path} is {foreign.what}, which npuscope does not read. {foreign.remedy}"
        return Found(head.path, refusal=refusal, foreign=foreign)
    return None


def _examine(path: Path, head: bytes) -> Found:
    is_gzip = head.startswith(GZIP_MAGIC)
    if is_gzip:
        try:
            head = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(head, HEAD_BYTES)
        except zlib.error:
            refusal = f"{path} is a damaged gzip file. Copy it again."
            return Found(path, refusal=refusal, is_damaged=_may_hold_events(path))
    encoding = wide_encoding(head)
    if encoding and (found := _foreign_profile(FileHead(path, head))):  # binary can look wide
        return found
    head = head.decode(encoding, "replace").encode() if encoding else head
    head = head.removeprefix(codecs.BOM_UTF8)
    if not head.strip() and len(head) < HEAD_BYTES // 4:
        return _refused(path, f"{path} is empty. Export or copy the capture again.")
    file_head = FileHead(path, head, is_gzip, is_wide=bool(encoding))
    if found := _sniff(file_head):
        return found
    if is_gzip:
        return _refused(
            path, f"{path} is a gzip file that holds no trace. Unpack it, then open the folder."
        )
    other = first_fit(OTHER_FILES, file_head) or PLAIN_TEXT
    return _refused(
        path, f"{path} is not a profile: it looks like {other.what}. {other.remedy or what_opens()}"
    )


def _examine_database(path: Path) -> Found:
    try:
        with sqlite.reading(path) as db:
            tables = sqlite.table_columns(db)
    except InputError:
        if found := _sniff(FileHead(path, is_sqlite=True)):  # its -wal may hold what is missing
            return found
        raise
    if found := _sniff(FileHead(path, is_sqlite=True, tables=tables)):
        return found
    if any(_SUMMARY_TABLE.match(table) for table in tables):
        reason = f"{path} holds only summaries: its schema has no table of events. {what_opens()}"
        return _refused(path, reason, is_summary=True)
    return _refused(
        path, f"{path} is a SQLite database, but not with a profile's schema. {what_opens()}"
    )
