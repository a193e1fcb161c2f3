"""The cache folder: one entry per indexed source, and the drafts of entries being built.

An entry is named `place-version-content`: hashes of where the source is, of the `Source` with its
stamp, and of samples of its files. The first two can be told after the files have changed.

An entry is valid while it has its label file, which is the first thing to go. What is left of
one, because a window has it open, is never opened again: its successor's name gets a number.

Each folder has a lock file. The builder of a draft holds it exclusively, and the readers of an
entry share it. SQLite's file lock works on every platform, and ends with the process that holds it.
"""

import contextlib
import errno
import hashlib
import itertools
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import apsw

from npuscope.model import held_files, sqlite
from npuscope.model.errors import CacheError, InputError
from npuscope.model.folders import cache_folder as cache_folder
from npuscope.model.receipt import Source
from npuscope.model.windows_paths import IS_WINDOWS, extended
from npuscope.store.manifest import INDEX_VERSION

MAX_CACHE_BYTES = 20 << 30
_SAMPLED_BYTES = 1 << 16
_LABEL_FILE = "source.txt"
_LOCK_FILE = "draft.lock"
_NEW_DRAFT_S = 5
_LOCK_WAIT_MS = 5000
_GONE_OR_LOCKED = (errno.ENOENT, errno.EACCES, errno.ENOTDIR, errno.EISDIR, errno.ESTALE)
# The user may point NPUSCOPE_CACHE at a folder with other things in it: touch only these.
_ENTRY = re.compile(r"[0-9a-f]{16}(-[0-9a-f]{16}){1,2}(-\d+)?")  # version 0.1.0 wrote two parts
_DEMO = re.compile(r"npuscope-demo-\d+")
_DRAFT = re.compile(r"npuscope-draft-\w+")


@dataclass(frozen=True, slots=True)
class CacheEntry:
    folder: Path
    source: str
    size_bytes: int
    used_s: float
    built_s: float


def unfinished_summaries() -> Path:
    return cache_folder() / "npuscope-summarizing"


def demo_folder(version: int) -> Path:
    return cache_folder() / f"npuscope-demo-{version}"


def stamped(source: Source) -> Source:
    """The source with the stamp of its files as they are now. No file is read."""
    states: list[tuple[int, int, int] | None] = []
    for path in source.inputs:
        try:
            stat = path.stat()
            # A copy can keep the size and the modification time, but not the change time. Windows
            # gives the creation time instead; there `fingerprint`'s samples tell the two apart.
            states.append((stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
        except OSError:
            states.append(None)
    return replace(source, stamp=_hash(states))


def fingerprint(source: Source) -> str:
    """Changes whenever indexing the source could give another result."""
    digest = hashlib.sha256(stamped(source).stamp.encode())
    for path in source.inputs:
        try:
            with path.open("rb") as file:
                digest.update(file.read(_SAMPLED_BYTES))
                file.seek(max(os.fstat(file.fileno()).st_size - _SAMPLED_BYTES, 0))
                digest.update(file.read(_SAMPLED_BYTES))
        except OSError as error:
            if path in source.files:
                raise _unreadable(path, error) from error
            digest.update(b"unreadable")  # its reader warns of it
    return f"{_version(source)}-{digest.hexdigest()[:16]}"


def entry_folder(source: Source, source_fingerprint: str) -> Path:
    """The entry, or else a free place for it."""
    name = f"{_place(source)}-{source_fingerprint}"
    if is_valid(first := cache_folder() / name):
        return first
    places = itertools.chain([first], (first.with_name(f"{name}-{n}") for n in itertools.count(1)))
    free = next(place for place in places if not os.path.lexists(place))
    return next(filter(is_valid, _folders(re.compile(rf"{name}(-\d+)?"))), free)


def is_valid(entry: Path) -> bool:
    return os.path.lexists(entry / _LABEL_FILE)


def earlier_fingerprint(source: Source) -> str | None:
    """That of the entry which was built while the files still had the source's stamp."""
    folders = _folders(re.compile(rf"{_place(source)}-{_version(source)}-.+"))
    return next(("-".join(one.name.split("-")[1:3]) for one in folders if is_valid(one)), None)


def _place(source: Source) -> str:
    source = source.whole or source  # so that a first stage is pruned once the whole is built
    return _hash((source.path, source.files[:1], source.labels, source.rules))


def _version(source: Source) -> str:
    return _hash((INDEX_VERSION, source))


def _hash(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


@contextlib.contextmanager
def in_use(entry: Path) -> Iterator[None]:
    """No process prunes the entry during the block."""
    with contextlib.ExitStack() as stack:
        # The entry may be gone, or lack its lock file in a folder that may not be written.
        with contextlib.suppress(apsw.Error):
            lock = stack.enter_context(contextlib.closing(sqlite.connect(entry / _LOCK_FILE)))
            lock.set_busy_timeout(_LOCK_WAIT_MS)
            lock.execute("BEGIN; SELECT * FROM sqlite_schema").fetchall()
        mark_used(entry)
        yield


@contextlib.contextmanager
def draft_entry(entry: Path, label: str, *, is_first_stage: bool = False) -> Iterator[Path]:
    """A folder to fill, which takes the entry's name only when it is whole."""
    with _draft_for(entry) as draft:
        with _exclusive_lock(draft):
            (draft / _LABEL_FILE).write_text(label, "utf-8", "replace")
            if is_first_stage:  # it must not outdate a whole that another window finishes sooner
                os.utime(draft / _LABEL_FILE, (0, 0))
            yield draft
        try:
            if not entry.is_dir():
                held_files.rename(draft, entry)
        except OSError:
            if not entry.is_dir():  # otherwise another window has just built the same
                raise


@contextlib.contextmanager
def draft_file(path: Path) -> Iterator[Path]:
    """A file to create, which joins an existing entry only when it is whole."""
    if not path.parent.is_dir():
        raise CacheError("The cached index of this capture was removed. Open the capture again.")
    with _draft_for(path.parent) as draft, _exclusive_lock(draft):
        yield draft / path.name
        if not path.exists():  # otherwise another window has just built the same
            held_files.rename(draft / path.name, path)


@contextlib.contextmanager
def _draft_for(entry: Path) -> Iterator[Path]:
    """An empty folder beside the entry. Afterwards it is removed, and the cache is pruned."""
    draft = None
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        _remove_dead_drafts()
        draft = Path(tempfile.mkdtemp(prefix="npuscope-draft-", dir=entry.parent))
        yield draft
    except (OSError, apsw.Error) as error:
        if draft and isinstance(error, OSError) and error.errno in _GONE_OR_LOCKED:
            culprit = Path(str(error.filename or draft))
            if not extended(culprit).is_relative_to(extended(cache_folder())):
                raise _unreadable(culprit, error) from error
        raise unwritable(error) from error
    finally:
        if draft is not None:
            held_files.remove(draft)
    _prune(keep=entry)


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


def discard(entry: Path) -> None:
    """Nobody opens it again. It is removed now, or else once no process has it open."""
    held_files.remove(entry / _LABEL_FILE)
    remove_unused(entry)


def entries() -> list[CacheEntry]:
    """Most recently used first."""
    found = []
    for folder in _folders(_ENTRY):
        with contextlib.suppress(OSError):  # another process may be removing it
            size_bytes = sum(path.stat().st_size for path in extended(folder).rglob("*"))
            label = folder / _LABEL_FILE
            source, built_s = "", 0.0
            with contextlib.suppress(FileNotFoundError):
                source, built_s = label.read_text("utf-8", "replace"), label.stat().st_mtime
            found.append(CacheEntry(folder, source, size_bytes, folder.stat().st_mtime, built_s))
    return sorted(found, key=lambda entry: -entry.used_s)


def clear() -> list[CacheEntry]:
    """Remove every entry and the demo, and return those that went."""
    _remove_dead_drafts()
    for folder in (*_folders(_DEMO), unfinished_summaries()):
        held_files.remove(folder)
    # Windows would remove only a part of an entry that is open.
    remove = remove_unused if IS_WINDOWS else held_files.remove
    return [entry for entry in entries() if remove(entry.folder)]


def _folders(pattern: re.Pattern[str]) -> list[Path]:
    try:
        return [path for path in cache_folder().iterdir() if pattern.fullmatch(path.name)]
    except OSError:
        return []


@contextlib.contextmanager
def _exclusive_lock(folder: Path) -> Iterator[None]:
    with contextlib.closing(sqlite.connect(folder / _LOCK_FILE)) as lock:
        lock.execute("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE").fetchall()
        yield


def remove_unused(folder: Path) -> bool:
    """Returns whether it is gone. If any process has it open, it stays whole."""
    try:
        with _exclusive_lock(folder):
            if not held_files.remove(folder / _LABEL_FILE):
                return False
            shutil.rmtree(extended(folder), ignore_errors=True)
    except apsw.NotADBError:  # nobody can hold a damaged lock
        pass
    except (apsw.Error, CacheError):
        return False
    return held_files.remove(folder)  # Windows keeps the lock file while it is open


def _remove_dead_drafts() -> None:
    for draft in _folders(_DRAFT):
        with contextlib.suppress(OSError):
            # Its owner is without the lock for a moment at the start and at the end.
            if time.time() - draft.stat().st_mtime > _NEW_DRAFT_S:
                remove_unused(draft)


def _prune(keep: Path) -> None:
    """Drop all but the last built of each source, and the least recently used beyond the limit."""
    found, total_bytes = entries(), 0
    last_built = {one.folder.name[:16]: one for one in sorted(found, key=lambda one: one.built_s)}
    for entry in found:
        outdated = entry is not last_built[entry.folder.name[:16]] or not is_valid(entry.folder)
        unwanted = outdated or total_bytes + entry.size_bytes > MAX_CACHE_BYTES
        if not (unwanted and entry.folder != keep and remove_unused(entry.folder)):
            total_bytes += entry.size_bytes
