"""Paths that lead to or into an archive, which is unpacked once, into an entry of the cache."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import msgspec

from npuscope.model.errors import InputError, NoProfileError, NotExportedError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Archive, Receipt, Source
from npuscope.readers import archives
from npuscope.store import cache

_CONTENTS_FILE = "archive.json"
_SUFFIX = re.compile(r"(\.(zip|tar|tgz|gz))+$", re.IGNORECASE)


class _Contents(msgspec.Struct):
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
        with naming(archive):
            archive = _unpacked(Path(os.path.realpath(file)), archive, progress)
        path = archive.folder / inside


@contextmanager
def naming(archive: Archive | None) -> Iterator[None]:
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


def rename_in(receipt: Receipt, archive: Archive) -> None:
    for remark in (*receipt.warnings, *receipt.notes):
        remark.text, remark.where = archive.shown(remark.text), archive.shown(remark.where)


def in_use(archive: Archive | None) -> AbstractContextManager[None]:
    """The unpacked files stay in the cache during the block."""
    return cache.in_use(archive.folder.parent.parent) if archive else nullcontext()


def _unpacked(file: Path, outer: Archive | None, progress: Progress) -> Archive:
    shown = outer.shown if outer else str
    source = Source("archive", file, (file,))
    fingerprint = cache.fingerprint(source)
    entry = cache.entry_folder(source, fingerprint)
    # The archive's name can tell the rank and the host, as a folder's does.
    inner = Path("files", archives.portable(_SUFFIX.sub("", file.name)) or "archive")
    contents = _whole(entry, inner)
    if contents is None:
        cache.remove(entry)
        with cache.draft_entry(entry, shown(str(file))) as draft:
            top = draft / inner
            problems = [
                (member, text.encode("utf-8", "replace").decode())
                for member, text in archives.unpack(file, top, progress)
            ]
            if cache.fingerprint(source) != fingerprint:
                raise InputError(
                    f"{file} changed while it was being unpacked. "
                    "Wait until the copy has finished, then open it again."
                )
            files = (one for one in top.rglob("*") if one.is_file())
            sizes_bytes = {str(one.relative_to(top)): one.stat().st_size for one in files}
            contents = _Contents(problems, sizes_bytes)
            (draft / _CONTENTS_FILE).write_bytes(msgspec.json.encode(contents))
    cache.mark_used(entry)
    folder = Path(os.path.realpath(entry / inner))
    placed = tuple((folder / member, shown(text)) for member, text in contents.problems)
    return Archive(Path(shown(str(file))), folder, placed)


def _whole(entry: Path, inner: Path) -> _Contents | None:
    """None unless every file is still there: cleaning programs remove single files."""
    try:
        contents = msgspec.json.decode((entry / _CONTENTS_FILE).read_bytes(), type=_Contents)
        sizes = contents.sizes_bytes.items()
        whole = all((entry / inner / name).stat().st_size == size for name, size in sizes)
    except (OSError, msgspec.DecodeError):
        return None
    return contents if whole else None
