"""Writes a file that the user asked for: it appears whole, or not at all."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path

from npuscope.model.errors import NpuscopeError


@contextlib.contextmanager
def drafted(path: Path, failure: type[NpuscopeError] = NpuscopeError) -> Iterator[Path]:
    """An empty file to fill, which takes the place of `path` unless an exception leaves."""
    draft = path.parent / f".npuscope-{secrets.token_hex(8)}.part"
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise failure(
            f"{path} cannot be written: {error.strerror}. Choose another place, or free some space."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
