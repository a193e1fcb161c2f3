"""What one file is, judged by its first bytes and never by its name."""

import codecs
import re
import stat
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from npuscope.model.errors import InputError
from npuscope.readers import sqlite
from npuscope.readers.chrome.stream import GZIP_MAGIC
from npuscope.readers.encoding import wide_encoding
from npuscope.readers.formats import FORMATS, FileRole, Format, what_opens
from npuscope.readers.head import HEAD_BYTES, FileHead, FormatMatch

_SUMMARY_TABLE = re.compile(r"(Cluster)?(StepTraceTime|CommAnalyzer|Communication)", re.IGNORECASE)
_UNPACK = "Unpack it, then open the folder."
# What the first bytes look like, and the remedy where there is one of its own.
_FOREIGN = (
    (
        rb"PK\x03\x04.{26}(\[Content_Types\]|_rels/|docProps/|xl/|mimetype)|\xd0\xcf\x11\xe0",
        "a spreadsheet or another office document",
        "Open the CSV file that the profiler wrote, or save the sheet as CSV.",
    ),
    (rb"PK\x03\x04", "a zip archive", _UNPACK),
    (rb".{257}ustar", "a tar archive", _UNPACK),
    (rb"7z\xbc\xaf|Rar!|\xfd7zXZ|BZh\d|\x28\xb5\x2f\xfd", "a compressed archive", _UNPACK),
    (
        rb"\x37\x7f\x06[\x82\x83]",
        "the write-ahead log of a SQLite database",
        "Open the database beside it.",
    ),
    (
        rb"version https://git-lfs",
        "a Git LFS pointer in place of the real file",
        "Fetch the file with `git lfs pull`.",
    ),
    (rb"\x89PNG|\xff\xd8\xff|GIF8", "a picture", ""),
    (rb"%PDF", "a PDF document", ""),
    (rb"\x7fELF|MZ\x90", "a program", ""),
    (rb"\x80[\x02-\x05]", "a Python pickle", ""),
    (rb"\s*<[!?a-zA-Z]", "an HTML or XML page", ""),
    (rb".*\x00", "binary data", ""),
    (rb"([^\n]*[,;\t]){2}", "a table without a kernel name, start and duration", ""),
    (rb"", "plain text", ""),
)


@dataclass(frozen=True, slots=True)
class Found:
    path: Path
    format: Format | None = None
    match: FormatMatch = field(default_factory=FormatMatch)
    refusal: str = ""  # without a format: why it cannot be opened, and the remedy
    is_summary: bool = False  # totals that were worked out from a capture
    is_damaged: bool = False  # meant to be a capture, so worth a warning under any name

    @property
    def role(self) -> FileRole | None:
        return self.format.role if self.format else None


def examine(path: Path) -> Found:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            return _refused(path, "is a pipe or a device. Save its content to a file first.")
        head = b""
        if status.st_size:  # files of /proc have no size, and some block when read
            with path.open("rb") as file:
                head = file.read(HEAD_BYTES)
        return _examine_database(path) if head.startswith(sqlite.MAGIC) else _examine(path, head)
    except OSError as error:
        return Found(path, refusal=unreadable(path, error))
    except InputError as error:
        return Found(path, refusal=str(error), is_damaged=True)


def unreadable(path: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return f"{path} does not exist. Check the path, and that its drive is connected."
    return f"{path} cannot be read: {error.strerror}. Check its permissions, or open a copy."


def _refused(path: Path, reason: str, is_summary: bool = False) -> Found:
    return Found(path, refusal=f"{path} {reason}", is_summary=is_summary)


def _sniff(head: FileHead) -> Found | None:
    """The first format that is sure, or else the first that is not."""
    possible = None
    for one in FORMATS:
        if match := one.sniff(head):
            found = Found(head.path, one, match)
            if match.is_sure:
                return found
            possible = possible or found
    return possible


def _examine(path: Path, head: bytes) -> Found:
    is_gzip = head.startswith(GZIP_MAGIC)
    if is_gzip:
        try:
            head = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(head, HEAD_BYTES)
        except zlib.error:
            return _refused(path, "is a damaged gzip file. Copy it again.")
    encoding = wide_encoding(head)
    head = head.decode(encoding, "replace").encode() if encoding else head
    head = head.removeprefix(codecs.BOM_UTF8)
    if not head.strip() and len(head) < HEAD_BYTES // 4:
        return _refused(path, "is empty. Export or copy the capture again.")
    if found := _sniff(FileHead(path, head, is_gzip, is_wide=bool(encoding))):
        return found
    if is_gzip:
        return _refused(path, f"is a gzip file that holds no trace. {_UNPACK}")
    looks, remedy = next(
        (looks, remedy) for start, looks, remedy in _FOREIGN if re.match(start, head, re.DOTALL)
    )
    return _refused(path, f"is not a profile: it looks like {looks}. {remedy or what_opens()}")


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
        reason = f"holds only summaries: its schema has no table of events. {what_opens()}"
        return _refused(path, reason, is_summary=True)
    return _refused(path, f"is a SQLite database, but not with a profile's schema. {what_opens()}")
