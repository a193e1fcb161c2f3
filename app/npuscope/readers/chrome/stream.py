"""The UTF-8 bytes of a trace, whether its file is plain, gzipped or saved as UTF-16."""

from collections.abc import Iterator
from typing import BinaryIO

from isal import isal_zlib

from npuscope.model.errors import InputError
from npuscope.model.receipt import Receipt
from npuscope.readers.encoding import SAMPLE_BYTES, as_utf8, wide_encoding

GZIP_MAGIC = b"\x1f\x8b"
MAX_EXPANSION = 500
_EXPANSION_FREE_BYTES = 256 << 20
_BLOCK_BYTES = 1 << 20
_GZIP_WINDOW = 31


def is_plain(file: BinaryIO) -> bool:
    """Whether offsets in the stream are offsets in the file."""
    file.seek(0)
    head = file.read(SAMPLE_BYTES)
    return not head.startswith(GZIP_MAGIC) and not wide_encoding(head)


def blocks(file: BinaryIO, receipt: Receipt) -> Iterator[bytes]:
    file.seek(0)
    gzipped = file.read(2) == GZIP_MAGIC
    file.seek(0)
    raw = _inflate(file, receipt) if gzipped else iter(lambda: file.read(_BLOCK_BYTES), b"")
    return as_utf8(raw)


def _inflate(file: BinaryIO, receipt: Receipt) -> Iterator[bytes]:
    """By hand, because the file interface drops its last block when the stream is cut."""
    inflater = isal_zlib.decompressobj(_GZIP_WINDOW)
    total_bytes = 0
    packed = b""
    while True:
        packed = packed or file.read(_BLOCK_BYTES >> 4)
        try:
            block = inflater.decompress(packed, _BLOCK_BYTES)
        except isal_zlib.error:  # type: ignore[misc]  # its stub lacks the base class
            receipt.warn("The gzip stream is damaged; what follows the damage is missing")
            return
        total_bytes += len(block)
        if total_bytes > max(_EXPANSION_FREE_BYTES, MAX_EXPANSION * file.tell()):
            raise InputError(
                f"The file expands more than {MAX_EXPANSION} times, which is the limit. "
                "If it really is a trace, unpack it and open the result."
            )
        if block:
            yield block
        if inflater.eof:
            packed = inflater.unused_data + file.read(2)
            if not packed.startswith(GZIP_MAGIC):
                if packed.strip(b"\0"):
                    receipt.warn("Data after the end of the gzip stream was ignored")
                return
            inflater = isal_zlib.decompressobj(_GZIP_WINDOW)
        elif packed or block:
            packed = inflater.unconsumed_tail
        else:
            receipt.warn("The gzip stream is cut short, so the trace may be incomplete")
            return
