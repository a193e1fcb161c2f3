"""From a path to an open capture, through the cache."""

from pathlib import Path

from npuscope.model.errors import CacheError, InputError, NpuscopeError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.readers.chrome.stream import GZIP_MAGIC
from npuscope.readers.discover import discover
from npuscope.store import cache
from npuscope.store.build import BuildOrder, build_index
from npuscope.store.capture import Capture
from npuscope.workers import run_apart, usable_cores

APART_BYTES = 4 << 20
"""A smaller source is indexed sooner than a process starts."""
PARALLEL_BYTES = 16 << 20
_GZIP_RATIO = 15


def find_sources(path: Path, progress: Progress | None = None) -> list[Source]:
    """The captures at a path, one per rank, in ascending rank. Never empty: it raises instead."""
    return discover(path, progress or Progress())


def open_source(source: Source, progress: Progress | None = None) -> Capture:
    progress = progress or Progress()
    fingerprint = cache.fingerprint(source)
    entry = cache.entry_folder(source, fingerprint)
    if entry.is_dir():
        try:
            cache.mark_used(entry)
            return Capture(source, entry, fingerprint)
        except CacheError:
            cache.remove(entry)
    with cache.drafting(entry, str(source.path)) as draft:
        _build(source, draft, progress)
        if cache.fingerprint(source) != fingerprint:
            raise InputError(
                f"{source.path} changed while it was being read. "
                "Wait until the export or copy has finished, then open it again."
            )
        progress.check()
    return Capture(source, entry, fingerprint)


def _build(source: Source, draft: Path, progress: Progress) -> None:
    size_bytes = sum(_unpacked_bytes(path) for path in source.files)
    cores = usable_cores()
    order = BuildOrder(source, draft, cores if size_bytes >= PARALLEL_BYTES and cores > 1 else 0)
    try:
        if size_bytes >= APART_BYTES:
            run_apart(build_index, order, progress)
        else:
            build_index(order, progress)
    except MemoryError:
        raise NpuscopeError(
            f"There is not enough memory to index {source.path}. "
            "Close other programs and try again."
        ) from None


def _unpacked_bytes(path: Path) -> int:
    with path.open("rb") as file:
        return path.stat().st_size * (_GZIP_RATIO if file.read(2) == GZIP_MAGIC else 1)
