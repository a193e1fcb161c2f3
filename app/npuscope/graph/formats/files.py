"""Reading parts of a graph file, long after it was opened."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from npuscope.model.errors import InputError

BLOCK_BYTES = 1 << 17


class DamagedError(ValueError):
    """The bytes do not follow their format. The message says how."""


class GraphFile:
    """No handle is kept, so the file can be moved or deleted; each visit checks it is unchanged."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._stamp: tuple[int, int] | None = None
        self._block = (0, b"")  # replaced whole, so that any thread may read it
        with self.open() as stream:
            self.size = stream.seek(0, os.SEEK_END)

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        try:
            with self.path.open("rb") as stream:
                status = os.fstat(stream.fileno())
                stamp = status.st_size, status.st_mtime_ns
                if self._stamp not in (None, stamp):
                    raise self.changed()
                self._stamp = stamp
                yield stream
        except OSError as error:
            raise InputError(
                f"{self.path} cannot be read: {error.strerror or error}."
                " Check that it is there and readable, and open it again."
            ) from error

    def changed(self) -> InputError:
        return InputError(f"{self.path} has changed since it was opened. Open it again.")

    def read(self, start: int, end: int) -> bytes:
        """Reads ahead, since nodes are mostly asked for in file order."""
        offset, block = self._block
        if start < offset or end > offset + len(block):
            with self.open() as stream:
                offset, block = stream.seek(start), stream.read(max(end - start, BLOCK_BYTES))
            if len(block) < end - start:
                raise self.changed()
            if len(block) <= BLOCK_BYTES:
                self._block = offset, block
        return block[start - offset : end - offset]

    def blocks(self, start: int = 0) -> Iterator[bytes]:
        """Each is read anew, and the file is checked once more after the last."""
        with self.open() as stream:
            stream.seek(start)
            while block := stream.read(BLOCK_BYTES):
                yield block
        self.check()

    def check(self) -> None:
        with self.open():
            pass

    def contains(self, needle: bytes, start: int, end: int) -> bool:
        step = BLOCK_BYTES * 8
        return any(
            needle in self.read(at, min(at + step + len(needle), end))
            for at in range(start, end, step)
        )
