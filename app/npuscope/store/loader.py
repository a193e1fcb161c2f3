"""From a path to an open capture, through the cache."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from npuscope.model.errors import CacheError, InputError, NpuscopeError
from npuscope.model.kernels import KernelRule
from npuscope.model.progress import Progress
from npuscope.model.receipt import Archive, Origin, Remark, Source
from npuscope.readers.chrome.stream import GZIP_MAGIC
from npuscope.readers.discover import discover, for_each_export
from npuscope.readers.formats import first_stage_of
from npuscope.store import cache, unpacked
from npuscope.store.capture import Capture
from npuscope.workers import run_apart, usable_cores

APART_BYTES = 4 << 20
"""A smaller source is indexed sooner than a process starts."""
PARALLEL_BYTES = 16 << 20
STAGED_BYTES = 64 << 20
"""A smaller source is indexed too soon for a first stage to be worth it."""
_GZIP_RATIO = 15
_PROBLEMS_SHOWN = 5


def find_sources(
    path: Path, progress: Progress | None = None, rules: tuple[KernelRule, ...] = ()
) -> list[Source]:
    """The captures at a path, one per rank, in ascending rank. Never empty: it raises instead."""
    progress = progress or Progress()
    place, archive = unpacked.locate(path, progress)
    with unpacked.archive_errors(archive):
        sources = [
            for_each_export(source, lambda one: cache.stamped(replace(one, rules=rules)))
            for source in discover(place, progress)
        ]
    if archive is None:
        return sources
    return [for_each_export(source, partial(_from_archive, archive)) for source in sources]


def with_rules(source: Source, rules: tuple[KernelRule, ...]) -> Source:
    """The same files, as they were when found, for another index."""
    return for_each_export(source, partial(replace, rules=rules))


def _from_archive(archive: Archive, source: Source) -> Source:
    used = source.inputs
    own = [text for file, text in archive.problems if file in used]
    others = [text for file, text in archive.problems if file not in used]
    if (more := len(others) - _PROBLEMS_SHOWN) > 0:
        others = [*others[:_PROBLEMS_SHOWN], f"The archive has {more:,} more such problems."]
    return replace(
        source,
        archive=archive,
        warnings=(*own, *source.warnings),
        left_out=(*others, *map(archive.shown, source.left_out)),
    )


def open_source(source: Source, progress: Progress | None = None) -> Capture:
    """The capture as it was when the source was found, even if its files have changed since.

    If a database turns out to be broken, the run's text export stands in, with a warning.
    """
    progress = progress or Progress()
    try:
        return _open_export(source, progress)
    except InputError as error:
        texts = [one for one in source.alternatives if one.origin is Origin.TEXT]
        if source.origin is not Origin.DATABASE or not texts:
            raise
        try:
            capture = _open_export(texts[0], progress)
        except InputError as second:
            if str(second) == str(error):
                raise
            raise InputError(f"{error}\nThe text export cannot stand in: {second}") from second
        warning = f"The text export was read, because the database cannot be: {error}"
        capture.receipt.warnings.insert(0, Remark(warning))
        return capture


def open_soonest(source: Source, progress: Progress, *, same_kernels: bool = False) -> Capture:
    """The first stage of a large source that is not indexed yet, or else the whole.

    With `same_kernels`, only a stage whose kernels are sure to have the names, shapes, times and
    roles that they have in the whole. A trace can add kernels and correct their times.
    """
    # Whatever is wrong, the whole import says so.
    with suppress(NpuscopeError, OSError), unpacked.in_use(source.archive):
        first = _first_stage(source)
        if first and (not same_kernels or _has_same_kernels(first, source)):
            capture = _open_current(cache.stamped(first), progress)
            if len(capture.kernels):
                return capture
            capture.close()
    return open_source(source, progress)


def _first_stage(source: Source) -> Source | None:
    current = cache.stamped(source)
    if (
        source.stamp not in ("", current.stamp)
        or sum(path.stat().st_size for path in source.inputs) < STAGED_BYTES
        or cache.entry_folder(current, cache.fingerprint(current)).is_dir()
    ):
        return None
    return first_stage_of(current)


def _has_same_kernels(first: Source, whole: Source) -> bool:
    """Whether what is left out cannot change them: side files, or a database's host and counters.

    Traces of graph capture give kernels shapes. To tell what rules change, the whole is opened.
    """
    return first.files == whole.files and not (whole.rules or whole.capture_traces)


def _open_export(source: Source, progress: Progress) -> Capture:
    with unpacked.in_use(source.archive), unpacked.archive_errors(source.archive):
        current = cache.stamped(source)
        is_unchanged = source.stamp in ("", current.stamp)
        return _open_current(current, progress) if is_unchanged else _open_earlier(source)


def _open_earlier(source: Source) -> Capture:
    if fingerprint := cache.earlier_fingerprint(source):
        with suppress(CacheError):
            return Capture(source, cache.entry_folder(source, fingerprint), fingerprint)
    raise InputError(f"{source.path} has changed or gone since it was opened. Open it again.")


def _open_current(source: Source, progress: Progress) -> Capture:
    fingerprint = cache.fingerprint(source)
    entry = cache.entry_folder(source, fingerprint)
    if entry.is_dir():
        try:
            return Capture(source, entry, fingerprint)
        except CacheError:
            cache.discard(entry)
            entry = cache.entry_folder(source, fingerprint)
    with cache.draft_entry(
        entry, str(source.shown_path), is_first_stage=bool(source.whole)
    ) as draft:
        _build(source, draft, progress)
        if cache.stamped(source) != source or cache.fingerprint(source) != fingerprint:
            raise InputError(
                f"{source.path} changed while it was being read. "
                "Wait until the export or copy has finished, then open it again."
            )
        progress.check()
    return Capture(source, entry, fingerprint)


def _build(source: Source, draft: Path, progress: Progress) -> None:
    from npuscope.store.build.index import BuildOrder, build_index  # reopening does without it

    size_bytes = sum(_unpacked_bytes(path) for path in source.files)
    for path in source.side_files:
        with suppress(OSError):
            size_bytes += path.stat().st_size
    for path in source.capture_traces[:1]:  # they are alike, and are read one at a time
        with suppress(OSError):
            size_bytes = max(size_bytes, _unpacked_bytes(path))
    cores = usable_cores()
    order = BuildOrder(source, draft, cores if size_bytes >= PARALLEL_BYTES and cores > 1 else 0)
    try:
        if size_bytes >= APART_BYTES:
            run_apart(build_index, order, progress)
        else:
            build_index(order, progress)
    except MemoryError:
        raise NpuscopeError(
            f"There is not enough memory to index {source.shown_path}. "
            "Close other programs and try again."
        ) from None


def _unpacked_bytes(path: Path) -> int:
    with path.open("rb") as file:
        return path.stat().st_size * (_GZIP_RATIO if file.read(2) == GZIP_MAGIC else 1)
