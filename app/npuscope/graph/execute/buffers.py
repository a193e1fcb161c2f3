"""Checked reading of bytes, and the ContinuousBuffer that wraps every table."""

import struct
from itertools import pairwise

from npuscope.graph.formats.files import DamagedError

_OFFSETS_AT = 16


def numbers(data: bytes, at: int, code: str, count: int) -> tuple[int, ...]:
    """`count` little-endian values of one `struct` code."""
    if at + count * struct.calcsize(f"<{code}") > len(data):
        raise DamagedError(f"{count:,} values at byte {at:,} do not fit in {len(data):,} bytes")
    return struct.unpack_from(f"<{count}{code}", data, at)


def u64(data: bytes, at: int) -> int:
    return numbers(data, at, "Q", 1)[0]


def text(data: bytes) -> str:
    """Up to the NUL that ends it."""
    content, nul, _ = data.partition(b"\0")
    if not nul:
        raise DamagedError("a string has no end")
    return content.decode("utf-8", "replace")


def pieces(data: bytes, count_at: int, offsets_at: int) -> list[bytes]:
    """Values that each start at a listed offset, and end at the next or with the data."""
    count = u64(data, count_at)
    bounds = (*numbers(data, offsets_at, "Q", count), len(data))
    _check_rising((offsets_at + 8 * count, *bounds))
    return [data[start:end] for start, end in pairwise(bounds)]


def _check_rising(offsets: tuple[int, ...]) -> None:
    if list(offsets) != sorted(offsets):
        raise DamagedError("its offsets are out of order, or point outside it")


class ContinuousBuffer:
    """Numbered entries of bytes."""

    def __init__(self, data: bytes) -> None:
        count = u64(data, 0)
        offsets = numbers(data, _OFFSETS_AT, "Q", count + 1)
        if offsets[0] != _OFFSETS_AT + 8 * len(offsets):
            raise DamagedError("its first entry does not follow its offsets")
        if offsets[-1] != len(data):
            raise DamagedError(f"it claims {offsets[-1]:,} bytes and has {len(data):,}")
        _check_rising(offsets)
        self._data = data
        self._offsets = offsets

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def entry(self, number: int) -> bytes:
        if not 0 <= number < len(self):
            raise DamagedError(f"there is no entry {number:,} in a table of {len(self):,}")
        return self._data[self._offsets[number] : self._offsets[number + 1]]

    def string(self, number: int) -> str:
        return text(self.entry(number))
