"""Bytes as text, for files that an editor or a spreadsheet may have saved again."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from npuscope.model.receipt import Receipt

UTF8 = "utf-8-sig"
SAMPLE_BYTES = 512
_SAMPLE_CELLS = 10_000
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_LEGACY = {"gb18030": "GBK", "cp1252": "Windows-1252"}
_SEPARATOR = re.compile(rb"[,;\t\r\n]")


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, or None if ASCII stands for itself in a file that starts so."""
    last_zero = head.rfind(b"\0", 0, SAMPLE_BYTES)
    if last_zero < 0:
        return None
    encoding = _guess(head[: (last_zero | 1) + 1], _UNICODE)  # up to the end of a character
    return None if encoding == "utf_8" else encoding


def as_utf8(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """The blocks of a file, turned into UTF-8 if it is wide."""
    head = b""
    while len(head) < SAMPLE_BYTES and (block := next(blocks, b"")):
        head += block
    blocks = chain([head], blocks)
    if encoding := wide_encoding(head):
        return (text.encode() for text in codecs.iterdecode(blocks, encoding, "replace"))
    return filter(None, blocks)


def is_utf8(data: bytes) -> bool:
    return data.isascii() or data.decode(errors="ignore").encode() == data


def legacy_encoding(rows: Iterable[bytes]) -> str:
    """Of a sheet that is not valid UTF-8. If nothing else fits, it is UTF-8 with damage."""
    # A sheet is nearly all digits, which would drown the few cells that tell.
    cells = (cell for data in rows if not data.isascii() for cell in _SEPARATOR.split(data))
    sample = islice((cell for cell in cells if not cell.isascii()), _SAMPLE_CELLS)
    # Kernel names mix scripts and signs more than prose does.
    return _guess(b" ".join(dict.fromkeys(sample)), list(_LEGACY), max_mess=0.5) or UTF8


def decode(data: bytes, encoding: str, receipt: Receipt, where: str) -> str:
    name = _LEGACY.get(encoding, "UTF-8")
    if encoding in _LEGACY:
        receipt.note(
            f"Text that is not UTF-8 was read as {name}, which is a guess. If names look wrong, "
            "save the file as UTF-8",
            where=where,
        )
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        receipt.warn(f"Bytes that are not {name} are shown as \ufffd", where=where)
        return data.decode(encoding, "replace")


def _guess(sample: bytes, encodings: list[str], max_mess: float = 0.2) -> str | None:
    from charset_normalizer import from_bytes  # the profilers' own files never need it

    match = from_bytes(sample, cp_isolation=encodings, threshold=max_mess).best()
    return match.encoding if match else None
