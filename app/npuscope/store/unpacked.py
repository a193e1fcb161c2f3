"""Paths that lead to or into an archive, which is unpacked once, into an entry of the cache."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import msgspec

from npuscope.model.errors import InputError, NoProfileError, NotExportedError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Archive, Source
from npuscope.model.windows_paths import extended
from npuscope.readers import archives
from npuscope.store import cache

_CONTENTS_FILE = "archive.json"
_SUFFIX = re.compile(r"(\.(zip|tar|tgz|gz))+$", re.IGNORECASE)


class _ArchiveContents(msgspec.Struct):
    problems: list[tuple[str, str]]
    sizes_bytes: dict[str, int]


def locate(path: Path, progress: Progress) -> tuple[Path, Archive | None]:
    """Where the path's content is on disk. `a.zip/rank0` names a folder inside an archive."""
    archive = None
    while True:
        file = next((one for one in (path, *path.parents) if os.path.lexists(one)), path)
        inside = path.relative_to(file)
        if ".." in inside.parts or not archives.is_archive(file):
            return path, archive
        with archive_errors(archive):
            archive = _unpacked(Path(os.path.realpath(file)), archive, progress)
        path = archive.folder / inside


@contextmanager
def archive_errors(archive: Archive | None) -> Iterator[None]:
    """Errors name the archive, and not its copy in the cache."""
    try:
        yield
    except InputError as error:
        if archive is None:
            raise
        text = archive.shown(str(error))
        damage = archive.problems[0][1] if archive.problems else ""
        if damage and isinstance(error, NoProfileError):
            raise InputError(damage) from error
        if isinstance(error, NotExportedError):
            text += " Unpack the archive first, and use that folder's path."
        raise type(error)(text if damage in text else f"{damage} {text}") from error


def in_use(archive: Archive | None) -> AbstractContextManager[None]:
    """The unpacked files stay in the cache during the block."""
    return cache.in_use(archive.folder.parent.parent) if archive else nullcontext()


def _unpacked(file: Path, outer: Archive | None, progress: Progress) -> Archive:
    shown = outer.shown if outer else str
    source = Source("archive", file, (file,))
    fingerprint = cache.fingerprint(source)
    entry = cache.entry_folder(source, fingerprint)
    # The archive's name can tell the rank and the host, as a folder's does.
    inner = Path("files", _SUFFIX.sub("", file.name).rstrip(". ") or "archive")
    contents = _intact_contents(entry, inner)
    if contents is None:
        cache.discard(entry)
        entry = cache.entry_folder(source, fingerprint)
        with cache.draft_entry(entry, shown(str(file))) as draft:
            top = extended(draft / inner)
            problems = archives.unpack(file, top, progress)
            if cache.fingerprint(source) != fingerprint:
                raise InputError(
                    f"{file} changed while it was being unpacked. "
                    "Wait until the copy has finished, then open it again."
                )
            files = (one for one in top.rglob("*") if one.is_file())
            sizes_bytes = {str(one.relative_to(top)): one.stat().st_size for one in files}
            contents = _ArchiveContents(problems, sizes_bytes)
            # Not by msgspec, which refuses names that are not UTF-8.
            (draft / _CONTENTS_FILE).write_text(json.dumps(msgspec.to_builtins(contents)), "ascii")
    cache.mark_used(entry)
    folder = extended(Path(os.path.realpath(entry / inner)))
    placed = tuple((folder / member, shown(text)) for member, text in contents.problems)
    return Archive(Path(shown(str(file))), folder, placed)


def _intact_contents(entry: Path, inner: Path) -> _ArchiveContents | None:
    """None unless every file is still there: cleaning programs remove single files."""
    try:
        contents = msgspec.convert(
            json.loads((entry / _CONTENTS_FILE).read_bytes()), _ArchiveContents
        )
        sizes = contents.sizes_bytes.items()
        whole = all(extended(entry / inner / name).stat().st_size == size for name, size in sizes)
    except (OSError, ValueError):
        return None
    return contents if whole else None
