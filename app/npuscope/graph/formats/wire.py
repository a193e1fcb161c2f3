"""Where a field of a binary protobuf message ends, told from its first bytes alone.

The `protobuf` library needs a whole message in memory. This is for what it cannot do: stepping
over weights, reading a file that is cut off, and recognising a file by its start.
"""

from typing import NamedTuple

from npuscope.graph.formats.files import DamagedError

LONGEST_HEADER_BYTES = 20

_VARINT, _SIZED = 0, 2
_FIXED_BYTES = {1: 8, 5: 4}


class WireField(NamedTuple):
    number: int
    content_start: int | None  # after its length; None for a number, which has no length
    end: int


def field_at(header: bytes, start: int) -> WireField:
    """`header` is the file from byte `start` on. It need not hold the field's content."""
    tag, tag_bytes = _varint(header, start)
    number, wire_type, at = tag >> 3, tag & 7, start + tag_bytes
    if not number or wire_type not in (_VARINT, _SIZED, *_FIXED_BYTES):
        raise DamagedError(f"byte {start:,} does not start a field")
    if wire_type in _FIXED_BYTES:
        return WireField(number, None, at + _FIXED_BYTES[wire_type])
    value, value_bytes = _varint(header[tag_bytes:], at)
    at += value_bytes
    if wire_type == _VARINT:
        return WireField(number, None, at)
    return WireField(number, at, at + value)


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """The number, and how many bytes it takes."""
    number = 0
    for place, byte in enumerate(data[:10]):
        number |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            return number, place + 1
    raise DamagedError(f"a number does not end, at byte {start:,}")
