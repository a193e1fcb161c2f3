"""The one way to rename and remove. Windows refuses both while any program has the file open.

A virus scanner holds each new file for a moment, and a killed worker's files are freed a little
after it, so a refusal is tried again.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from npuscope.model.windows_paths import extended

_PAUSES_S = (0.01, 0.03, 0.06, 0.1, 0.2, 0.4, 0.7)
_HELD = (5, 32, 33, 145)  # Windows' errors: denied, sharing and lock violations, folder not empty


def rename(path: Path, target: Path) -> None:
    """Replaces a file that is there."""
    _patiently(lambda: path.replace(target))


def remove(path: Path) -> bool:
    """A file, or a folder with all that is in it. Returns whether it is gone."""
    path = extended(path)

    def attempt() -> None:
        if not path.is_dir():
            path.unlink(missing_ok=True)
            return
        shutil.rmtree(path, ignore_errors=True)  # all that can go
        if path.exists():
            shutil.rmtree(path)  # to learn why the rest cannot

    with suppress(OSError):
        _patiently(attempt)
    return not os.path.lexists(path)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """For use inside the cache, which later removes whatever has to be left."""
    folder = Path(tempfile.mkdtemp(prefix=".draft-", dir=parent))
    try:
        yield folder
    finally:
        remove(folder)


def is_held(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _HELD


def _patiently(action: Callable[[], object]) -> None:
    for pause_s in _PAUSES_S:
        try:
            action()
            return
        except OSError as error:
            if not is_held(error):
                raise
        time.sleep(pause_s)
    action()
