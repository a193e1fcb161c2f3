"""Reads a file's chunks in parallel, and proves each guessed cut.

A chunk that starts between two events and is decoded to its last byte ends between two events.
One that leaves a remainder was cut wrongly: the next chunk's result is dropped, and it is read
again with the remainder in front.
"""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from npuscope.model.errors import InputError
from npuscope.model.receipt import Receipt
from npuscope.readers.chrome.chunks import TraceChunk, TraceFile
from npuscope.readers.chrome.columns import Columns, read_chunk
from npuscope.workers import Pool

MAX_EVENT_BYTES = 64 << 20
_KEPT_TRAILER_BYTES = 16 << 20


def scan_trace(
    path: Path,
    pool: Pool,
    receipt: Receipt,
    take: Callable[[TraceChunk, Columns, float], None],
    labels: tuple[str, ...] = (),
    only_sequences: bool = False,
) -> bytes:
    """Call `take` with each chunk and the share read so far. Returns the text around the array."""
    with path.open("rb") as file:
        trace = TraceFile(path, file, receipt)
        sent: deque[TraceChunk] = deque()
        trailer: bytes | None = None

        def chunks() -> Iterator[TraceChunk]:
            for chunk in trace.chunks():
                if trailer is not None and len(trailer) > _KEPT_TRAILER_BYTES:
                    return
                sent.append(chunk)
                yield chunk

        remainder: TraceChunk | None = None
        tried_bytes = 0
        for columns in pool.map(partial(_read_unproved, labels, only_sequences), chunks()):
            chunk = sent.popleft()
            if trailer is not None:
                trailer += chunk.read()
                continue
            if remainder is not None:
                chunk = remainder = remainder.followed_by(chunk)
                # Waiting until it has doubled keeps one huge event from costing its size squared.
                if (
                    chunk.stop - chunk.start < min(2 * tried_bytes, MAX_EVENT_BYTES)
                    and not chunk.last
                ):
                    continue
                columns = read_chunk(chunk, labels, only_sequences)
            if isinstance(columns, InputError):
                raise columns
            receipt.extend(columns.receipt)
            take(chunk, columns, trace.fraction_read)

            rest = chunk.tail(columns.used_bytes)
            tried_bytes = rest.stop - rest.start
            remainder = rest if tried_bytes else None
            if columns.closed:
                trailer = rest.read()
            elif tried_bytes >= MAX_EVENT_BYTES:
                raise InputError(
                    f"The event at byte {rest.start:,} of {path} is larger than "
                    f"{MAX_EVENT_BYTES >> 20} MB, which is the limit. The file is probably "
                    "damaged there: export it again."
                )
    if trailer is None:
        receipt.warn("The event array is never closed, so the trace may be incomplete")
    elif b'"ph"' in trailer and b'"ts"' in trailer:
        receipt.warn("What looks like events after the end of the event array was ignored")
    return trace.header + (trailer or b"")


def _read_unproved(
    labels: tuple[str, ...], only_sequences: bool, chunk: TraceChunk
) -> Columns | InputError:
    """A chunk that starts at a wrong cut may seem to pass a limit."""
    try:
        return read_chunk(chunk, labels, only_sequences)
    except InputError as error:
        return error
