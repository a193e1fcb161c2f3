"""The cache folder: one entry per indexed source, and the drafts of entries being built."""

import contextlib
import errno
import hashlib
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import apsw
import platformdirs

from npuscope.model.errors import CacheError, InputError
from npuscope.model.receipt import Source
from npuscope.store.manifest import INDEX_VERSION

MAX_CACHE_BYTES = 20 << 30
_SAMPLED_BYTES = 1 << 16
_LABEL_FILE = "source.txt"
_LOCK_FILE = "draft.lock"
_NEW_DRAFT_S = 5
_GONE_OR_LOCKED = (errno.ENOENT, errno.EACCES, errno.ENOTDIR, errno.EISDIR, errno.ESTALE)
# The user may point NPUSCOPE_CACHE at a folder with other things in it: touch only these.
_ENTRY = re.compile(r"[0-9a-f]{16}-[0-9a-f]{16}")
_DEMO = re.compile(r"npuscope-demo-\d+")
_DRAFT = re.compile(r"npuscope-draft-\w+")


@dataclass(frozen=True, slots=True)
class Entry:
    folder: Path
    source: str
    size_bytes: int
    used_s: float


def cache_folder() -> Path:
    chosen = os.environ.get("NPUSCOPE_CACHE")
    return Path(chosen or platformdirs.user_cache_dir("npuscope", appauthor=False)).absolute()


def unfinished_summaries() -> Path:
    return cache_folder() / "npuscope-summarizing"


def demo_folder(version: int) -> Path:
    return cache_folder() / f"npuscope-demo-{version}"


def fingerprint(source: Source) -> str:
    """Changes whenever indexing the source could give another result."""
    digest = hashlib.sha256(ascii((INDEX_VERSION, source)).encode())
    for path in source.files + source.side_files:
        try:
            with path.open("rb") as file:
                stat = os.fstat(file.fileno())
                # A copy can keep the size and the modification time, but not the change time.
                digest.update(repr((stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)).encode())
                digest.update(file.read(_SAMPLED_BYTES))
                file.seek(max(stat.st_size - _SAMPLED_BYTES, 0))
                digest.update(file.read(_SAMPLED_BYTES))
        except OSError as error:
            if path in source.files:
                raise _unreadable(path, error) from error
            digest.update(b"unreadable")  # its reader warns of it
    return digest.hexdigest()[:16]


def entry_folder(source: Source, source_fingerprint: str) -> Path:
    place = hashlib.sha256(ascii((source.path, source.files[:1])).encode()).hexdigest()[:16]
    return cache_folder() / f"{place}-{source_fingerprint}"


@contextlib.contextmanager
def drafting(entry: Path, label: str) -> Iterator[Path]:
    """A folder to fill, which takes the entry's name only when it is whole."""
    draft = None
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        _remove_dead_drafts()
        draft = Path(tempfile.mkdtemp(prefix="npuscope-draft-", dir=entry.parent))
        with contextlib.closing(_lock(draft)):
            (draft / _LABEL_FILE).write_text(label, "utf-8", "replace")
            yield draft
        try:
            draft.rename(entry)
        except OSError:
            if not entry.is_dir():  # otherwise another window has just built the same
                raise
    except (OSError, apsw.Error) as error:
        if draft and isinstance(error, OSError) and error.errno in _GONE_OR_LOCKED:
            culprit = Path(str(error.filename or draft))
            if not culprit.is_relative_to(cache_folder()):
                raise _unreadable(culprit, error) from error
        raise unwritable(error) from error
    finally:
        if draft is not None:
            remove(draft)
    _prune(keep=entry)


@contextlib.contextmanager
def drafting_file(path: Path) -> Iterator[Path]:
    """A file to create, which joins an existing entry only when it is whole."""
    if not path.parent.is_dir():
        raise CacheError("The cached index of this capture was removed. Open the capture again.")
    draft = None
    try:
        _remove_dead_drafts()
        draft = Path(tempfile.mkdtemp(prefix="npuscope-draft-", dir=path.parent.parent))
        with contextlib.closing(_lock(draft)):
            yield draft / path.name
            if not path.exists():  # otherwise another window has just built the same
                (draft / path.name).replace(path)
    except (OSError, apsw.Error) as error:
        raise unwritable(error) from error
    finally:
        if draft is not None:
            remove(draft)
    _prune(keep=path.parent)


def _unreadable(path: Path, error: OSError) -> InputError:
    return InputError(
        f"{path} cannot be read: {error.strerror}. Check that it is there and that you may read it."
    )


def unwritable(error: Exception) -> CacheError:
    cause = error.strerror if isinstance(error, OSError) and error.strerror else error
    return CacheError(
        f"The cache folder {cache_folder()} cannot be written: {cause}. Free some space there, "
        "or set NPUSCOPE_CACHE to a folder that you may write."
    )


def mark_used(entry: Path) -> None:
    with contextlib.suppress(OSError):
        os.utime(entry)


def remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def entries() -> list[Entry]:
    """Most recently used first."""
    found = []
    for folder in _folders(_ENTRY):
        with contextlib.suppress(OSError):  # another process may be removing it
            size_bytes = sum(path.stat().st_size for path in folder.rglob("*"))
            label = folder / _LABEL_FILE
            source = label.read_text("utf-8", "replace") if label.exists() else ""
            found.append(Entry(folder, source, size_bytes, folder.stat().st_mtime))
    return sorted(found, key=lambda entry: -entry.used_s)


def clear() -> list[Entry]:
    """Remove every entry and the demo, and return those that went."""
    _remove_dead_drafts()
    for demo in _folders(_DEMO):
        remove(demo)
    remove(unfinished_summaries())
    found = entries()
    for entry in found:
        remove(entry.folder)
    return [entry for entry in found if not entry.folder.exists()]


def _folders(pattern: re.Pattern[str]) -> list[Path]:
    try:
        return [path for path in cache_folder().iterdir() if pattern.fullmatch(path.name)]
    except OSError:
        return []


def _lock(draft: Path) -> apsw.Connection:
    """SQLite's file lock works on every platform, and ends with the process that holds it."""
    lock = apsw.Connection(str(draft / _LOCK_FILE))
    try:
        lock.execute("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE").fetchall()
    except apsw.Error:
        lock.close()
        raise
    return lock


def _remove_dead_drafts() -> None:
    for draft in _folders(_DRAFT):
        with contextlib.suppress(OSError, apsw.Error):
            # Its owner is without the lock for a moment at the start and at the end.
            if time.time() - draft.stat().st_mtime > _NEW_DRAFT_S:
                _lock(draft).close()
                remove(draft)


def _prune(keep: Path) -> None:
    """Drop older indexes of the same source, and the least recently used beyond the limit."""
    total_bytes = 0
    for entry in entries():
        total_bytes += entry.size_bytes
        outdated = entry.folder.name[:16] == keep.name[:16]
        if entry.folder != keep and (outdated or total_bytes > MAX_CACHE_BYTES):
            remove(entry.folder)
            total_bytes -= entry.size_bytes
