"""What one file is, judged by its first bytes and never by its name."""

import codecs
import mmap
import re
import stat
import zlib
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

import apsw

from npuscope.model.errors import InputError
from npuscope.readers import sqlite
from npuscope.readers.chrome.stream import GZIP_MAGIC
from npuscope.readers.ge_profiling import is_executor_log
from npuscope.readers.insight_schema import is_insight_cache
from npuscope.readers.sheets.csv_file import HEAD_BYTES, find_sheet, wide_encoding
from npuscope.readers.sheets.kernel_header import is_kernel_header

WHAT_OPENS = (
    "Open a profiler's output folder, its database (ascend_pytorch_profiler*.db, msprof*.db), "
    "a trace (trace_view.json, msprof*.json) or a kernel table (kernel_details.csv, "
    "op_summary*.csv), or a .zip or .tar.gz of these."
)
_EVENT_TABLES = ("TASK", "CANN_API", "PYTORCH_API", "COMMUNICATION_OP", "MSTX_EVENTS")
_SUMMARY_TABLE = re.compile(r"(Cluster)?(StepTraceTime|CommAnalyzer|Communication)", re.IGNORECASE)
_JSON_START = re.compile(rb'\s*(\{\s*["}]|\[\s*([-"\d\[\]{]|$))')
# Kineto describes every device and process group before its events.
_TRACE_KEY = re.compile(rb'"(traceEvents|deviceProperties|distributedInfo)"\s*:')
_EVENT_LIST = re.compile(rb'\s*\[\s*\{.*?"ph"\s*:', re.DOTALL)
_KINETO_RANK = re.compile(rb'"distributedInfo"\s*:\s*\{[^{}]*?"rank"\s*:\s*(\d{1,9})\b')
_UNPACK = "Unpack it, then open the folder."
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
    (rb"\x89PNG|\xff\xd8\xff|GIF8", "a picture", WHAT_OPENS),
    (rb"%PDF", "a PDF document", WHAT_OPENS),
    (rb"\x7fELF|MZ\x90", "a program", WHAT_OPENS),
    (rb"\x80[\x02-\x05]", "a Python pickle", WHAT_OPENS),
    (rb"\s*<[!?a-zA-Z]", "an HTML or XML page", WHAT_OPENS),
    (rb".*\x00", "binary data", WHAT_OPENS),
    (rb"([^\n]*[,;\t]){2}", "a table without a kernel name, start and duration", WHAT_OPENS),
    (rb"", "plain text", WHAT_OPENS),
)


class Kind(Enum):
    DATABASE = auto()
    TRACE = auto()
    KERNEL_TABLE = auto()
    INSIGHT_CACHE = auto()
    EXECUTOR_LOG = auto()
    OTHER_JSON = auto()  # no sign of events in its first bytes
    SUMMARY = auto()  # totals that were worked out from a capture
    DAMAGED = auto()  # a database that cannot be used
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Found:
    path: Path
    kind: Kind
    refusal: str = ""  # why it cannot be opened, and the remedy
    rank: int | None = None
    device: int | None = None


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
        return Found(path, Kind.OTHER, unreadable(path, error))


def unreadable(path: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return f"{path} does not exist. Check the path, and that its drive is connected."
    return f"{path} cannot be read: {error.strerror}. Check its permissions, or open a copy."


def _refused(path: Path, reason: str, kind: Kind = Kind.OTHER) -> Found:
    return Found(path, kind, f"{path} {reason}")


def _examine(path: Path, head: bytes) -> Found:
    packed = head.startswith(GZIP_MAGIC)
    if packed:
        try:
            head = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(head, HEAD_BYTES)
        except zlib.error:
            return _refused(path, "is a damaged gzip file. Copy it again.")
    encoding = wide_encoding(head)
    head = head.decode(encoding, "replace").encode() if encoding else head
    head = head.removeprefix(codecs.BOM_UTF8)
    if not head.strip() and len(head) < HEAD_BYTES // 4:
        return _refused(path, "is empty. Export or copy the capture again.")
    if not packed and not encoding and is_executor_log(head):
        return Found(path, Kind.EXECUTOR_LOG)
    if not packed and _may_name_a_duration(head) and find_sheet(path, is_kernel_header):
        return Found(path, Kind.KERNEL_TABLE)
    if _JSON_START.match(head):
        if encoding not in (None, "utf-16"):
            return _refused(path, f"is JSON in {encoding}. Save it as UTF-8.")
        if not (_TRACE_KEY.search(head) or _EVENT_LIST.match(head)):
            return Found(path, Kind.OTHER_JSON)
        rank = _KINETO_RANK.search(head)
        return Found(path, Kind.TRACE, rank=int(rank[1]) if rank else None)
    looks, remedy = next(
        (looks, remedy) for start, looks, remedy in _FOREIGN if re.match(start, head, re.DOTALL)
    )
    if packed:
        return _refused(path, f"is a gzip file that holds no trace. {_UNPACK}")
    return _refused(path, f"is not a profile: it looks like {looks}. {remedy}")


def _may_name_a_duration(head: bytes) -> bool:
    """Spares most files of a large tree the search for a header."""
    return b"duration" in head.lower()


def _examine_database(path: Path) -> Found:
    if is_insight_cache(path):
        return Found(path, Kind.INSIGHT_CACHE)
    try:
        with sqlite.reading(path) as db:
            tables = sqlite.table_columns(db)
            if any("startNs" in tables.get(table, ()) for table in _EVENT_TABLES):
                rank = _only_number(db, "RANK_DEVICE_MAP", "rankId")
                device = _only_number(db, "RANK_DEVICE_MAP", "deviceId")
                return Found(path, Kind.DATABASE, rank=rank, device=device)
    except InputError as error:
        if _log_defines_events(path):
            return Found(path, Kind.DATABASE)
        return Found(path, Kind.DAMAGED, str(error))
    if _log_defines_events(path):
        return Found(path, Kind.DATABASE)
    if "TASK" in tables and "API" in tables:
        return _refused(
            path,
            "has the prototype schema of early CANN releases, which is not supported. "
            "Export the capture again with a current msprof, or open its JSON and CSV files.",
            Kind.DAMAGED,
        )
    if any(_SUMMARY_TABLE.match(table) for table in tables):
        reason = f"holds only summaries: its schema has no table of events. {WHAT_OPENS}"
        return _refused(path, reason, Kind.SUMMARY)
    return _refused(path, f"is a SQLite database, but not with a profile's schema. {WHAT_OPENS}")


def _log_defines_events(path: Path) -> bool:
    """SQLite cannot read a pending log without writing beside it, so look at its bytes."""
    wal = sqlite.pending_wal(path)
    if wal is None:
        return False
    with wal.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as log:
        return log.find(b"startNs") >= 0


def _only_number(db: apsw.Connection, table: str, column: str) -> int | None:
    try:
        values = db.execute(f"SELECT DISTINCT {column} FROM {table} LIMIT 2").fetchall()
    except apsw.SQLError:  # any table or column may be missing
        return None
    value = values[0][0] if len(values) == 1 else None
    return value if isinstance(value, int) and value >= 0 else None
