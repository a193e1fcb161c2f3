"""The one way to open a SQLite file, be it a capture's or the cache's."""

import os
from pathlib import Path
from urllib.parse import quote

import apsw

from npuscope.model.errors import CacheError, InputError
from npuscope.model.folders import cache_folder
from npuscope.model.windows_paths import IS_WINDOWS, extended

MAX_PATH_BYTES = int(apsw.vfs_details()[0]["mxPathname"]) - len("-journal")


def connect(path: Path, *, immutable: bool = False) -> apsw.Connection:
    """An immutable file is only read, without a lock or a `-wal`. Any other may be created."""
    access = apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE
    return apsw.Connection(uri(path, immutable=immutable), access | apsw.SQLITE_OPEN_URI)


def uri(path: Path, *, immutable: bool) -> str:
    """Also for `ATTACH`. Unlike a plain name, it can spell a path that is not UTF-8."""
    path = _as_opened(path)
    if (size_bytes := len(os.fsencode(path))) > MAX_PATH_BYTES:
        cause = (
            f"The path {path} is too long for SQLite: it has {size_bytes:,} bytes, "
            f"and the limit is {MAX_PATH_BYTES:,}."
        )
        if path.is_relative_to(_as_opened(cache_folder())):
            raise CacheError(f"{cause} Set NPUSCOPE_CACHE to a folder with a shorter path.")
        raise InputError(f"{cause} Move the capture to a folder with a shorter path.")
    # Not `as_uri`: SQLite would take the server of a Windows share for a host, and refuse it.
    text = f"file:{quote(os.fsencode(path), safe='')}"
    return f"{text}?mode=ro&immutable=1" if immutable else text


def _as_opened(path: Path) -> Path:
    """Except on Windows, SQLite follows links before it measures the path."""
    return extended(path) if IS_WINDOWS else Path(os.path.realpath(path))
