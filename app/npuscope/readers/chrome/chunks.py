"""Finds the event array of a file, and cuts it into chunks at guessed event boundaries."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from npuscope.model.errors import InputError
from npuscope.model.receipt import Receipt
from npuscope.readers.chrome import stream
from npuscope.readers.chrome.events import guess_cut

CHUNK_BYTES = 4 << 20
MAX_HEADER_BYTES = 256 << 20
_CUT_SEARCH_BYTES = 1 << 14
_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+("|\\?\Z)|[\[\]{}]', re.DOTALL)
_OPENS_ARRAY = re.compile(rb"\s*+(?::\s*+(\[|\Z)|\Z)")


@dataclass(frozen=True, slots=True)
class TraceChunk:
    """Bytes `start` to `stop` of a trace. A worker reads them itself if the file is plain."""

    path: Path
    start: int
    stop: int
    last: bool
    data: bytes | None = None

    def read(self) -> bytes:
        if self.data is not None:
            return self.data
        try:
            with self.path.open("rb") as file:
                file.seek(self.start)
                return file.read(self.stop - self.start)
        except OSError as error:
            raise InputError(f"{self.path} cannot be read: {error.strerror}.") from error

    def tail(self, skipped_bytes: int) -> "TraceChunk":
        data = None if self.data is None else self.data[skipped_bytes:]
        return TraceChunk(self.path, self.start + skipped_bytes, self.stop, self.last, data)

    def followed_by(self, other: "TraceChunk") -> "TraceChunk":
        data = None if self.data is None else self.data + other.read()
        return TraceChunk(self.path, self.start, other.stop, other.last, data)


class TraceFile:
    def __init__(self, path: Path, file: BinaryIO, receipt: Receipt) -> None:
        self._path = path
        self._file = file
        self._size_bytes = os.fstat(file.fileno()).st_size
        self._plain = stream.is_plain(file)
        self._blocks = stream.blocks(file, receipt)
        self.header, self._ahead = self._read_header()
        """Everything up to and with the array's opening bracket."""

    @property
    def fraction_read(self) -> float:
        return self._file.tell() / max(self._size_bytes, 1)

    def chunks(self) -> Iterator[TraceChunk]:
        return self._ranges() if self._plain else self._copies()

    def _ranges(self) -> Iterator[TraceChunk]:
        start = len(self.header)
        while (stop := start + CHUNK_BYTES) < self._size_bytes:
            self._file.seek(stop)
            stop += guess_cut(self._file.read(_CUT_SEARCH_BYTES), 0) or 0
            yield TraceChunk(self._path, start, stop, False)
            start = stop
        self._file.seek(self._size_bytes)
        yield TraceChunk(self._path, start, self._size_bytes, True)

    def _copies(self) -> Iterator[TraceChunk]:
        start, held = len(self.header), bytearray(self._ahead)
        ended = False
        while not ended:
            block = next(self._blocks, None)
            ended = block is None
            held += block or b""
            while len(held) > CHUNK_BYTES + (0 if ended else _CUT_SEARCH_BYTES):
                near = bytes(held[CHUNK_BYTES : CHUNK_BYTES + _CUT_SEARCH_BYTES])
                size = CHUNK_BYTES + (guess_cut(near, 0) or 0)
                yield TraceChunk(
                    self._path, start, start + size, False, bytes(memoryview(held)[:size])
                )
                del held[:size]
                start += size
        yield TraceChunk(self._path, start, start + len(held), True, bytes(held))

    def _read_header(self) -> tuple[bytes, bytes]:
        text = bytearray()
        at = nesting = 0
        for block in self._blocks:
            text += block
            body = text[:4096].removeprefix(codecs.BOM_UTF8).lstrip()
            if body and body[0] not in b"[{":
                break
            for token in _TOKEN.finditer(bytes(text[at:])):
                if token[1] not in (None, b'"'):
                    resume = token.start()  # the text goes on in the next block
                    break
                resume = token.end()
                if token[0] == b"[" and not nesting:
                    return bytes(text[: at + resume]), bytes(text[at + resume :])
                nesting += (token[0] in b"[{") - (token[0] in b"]}")
                opens = _OPENS_ARRAY.match(token.string, resume)
                if nesting == 1 and token[0] == b'"traceEvents"' and opens:
                    if opens[1]:
                        return bytes(text[: at + opens.end()]), bytes(text[at + opens.end() :])
                    resume = token.start()
                    break
            else:
                resume = len(text) - at
            at += resume
            if len(text) > MAX_HEADER_BYTES or len(text) - at > MAX_HEADER_BYTES >> 4:
                raise InputError(
                    f"{self._path} has more than {MAX_HEADER_BYTES >> 20} MB, or one text of more "
                    f"than {MAX_HEADER_BYTES >> 24} MB, before any events, which is the limit. "
                    "Check that the file is a trace."
                )
        if not text.removeprefix(codecs.BOM_UTF8).strip():
            raise InputError(f"{self._path} is empty. Export or copy the capture again.")
        raise InputError(
            f"{self._path} holds no trace events: it is not a JSON array, and no `traceEvents` "
            "array was found in it. Open trace_view.json, or the folder that the profiler wrote."
        )
