"""Many stretches of one text, worked on together without a Python object for each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Raw

from npuscope.model.arrays import Array, Ints

BLOCK_BYTES = 32
MARGIN = b" " * BLOCK_BYTES
"""What a text needs before its first span and after its last, since it is read in whole blocks."""

FIRST_BYTES = np.array([(1 << 8 * n) - 1 for n in range(9)], np.uint64)
"""Masks for the first n characters of a word."""

_ODD = np.array(
    [0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xD6E8FEB86659FD93], np.uint64
)
BLOCK_MASKS = {
    width: (np.tri(width + 1, width, -1, np.uint8) * np.uint8(0xFF)).view("<u8")
    for width in range(8, BLOCK_BYTES + 1, 8)
}
"""By a block's width: the masks of its words for the first n characters."""


@dataclass(frozen=True, slots=True)
class Spans:
    text: bytes
    start: Ints
    stop: Ints

    @classmethod
    def of(cls, texts: Sequence[bytes | Raw]) -> "Spans":
        sizes = np.fromiter(map(len, texts), np.int64, len(texts))
        stop = sizes.cumsum() + len(MARGIN)
        return cls(b"".join((MARGIN, *texts, MARGIN)), stop - sizes, stop)

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, chosen: Array) -> "Spans":
        return Spans(self.text, self.start[chosen], self.stop[chosen])

    def texts(self) -> list[bytes]:
        text = self.text
        return [text[a:b] for a, b in zip(self.start.tolist(), self.stop.tolist(), strict=True)]

    def equal(self, short: bytes) -> Array:
        """Which are this text, of at most 8 bytes."""
        head = words_at(self.text, self.start) & FIRST_BYTES[len(short)]
        same: Array = (head == int.from_bytes(short, "little")) & (
            self.stop - self.start == len(short)
        )
        return same

    def unquoted(self) -> "Spans":
        """Of JSON values."""
        quoted = np.frombuffer(self.text, np.uint8).take(self.start) == ord('"')
        return Spans(self.text, self.start + quoted, self.stop - quoted)

    def hashes(self) -> Array:
        """64 bits each, equal in every process; a collision takes billions of texts.

        NULs at the end of a text may go unnoticed. JSON holds none.
        """
        sizes = self.stop - self.start
        total = _block_hashes(self.text, self.start, sizes)
        if len(long := np.flatnonzero(sizes > BLOCK_BYTES)):
            counts = (sizes[long] - 1) // BLOCK_BYTES  # of further blocks
            firsts = counts.cumsum() - counts
            owner = np.repeat(long, counts)
            offset = (np.arange(1, len(owner) + 1) - np.repeat(firsts, counts)) * BLOCK_BYTES
            blocks = _block_hashes(self.text, self.start[owner] + offset, sizes[owner] - offset)
            total[long] += np.add.reduceat(_scrambled(blocks + offset.view(np.uint64)), firsts)
        return total

    def distinct(self) -> tuple["Spans", Ints]:
        """Each text once, and the place of every span among those."""
        first, code = distinct(self.hashes())
        return self[first], code


def blocks_at(text: bytes | Array, offsets: Ints, width: int) -> Array:
    """The `width` bytes at each offset, one after the other."""
    everywhere: Array = np.ndarray((len(text) - width + 1,), f"V{width}", text, strides=(1,))
    return everywhere[offsets].view(np.uint8)


def words_at(text: bytes, offsets: Ints) -> Array:
    """The 8 bytes at each offset; the first character is the lowest byte."""
    return blocks_at(text, offsets, 8).view("<u8")


def joint_hashes(*parts: Array) -> Array:
    total = parts[0]
    for part in parts[1:]:
        total = _scrambled(total + _ODD[0]) + part
    return total


def distinct(keys: Array) -> tuple[Ints, Ints]:
    """Where each 64-bit key first appears, in that order, and every key's place among those.

    Several times as fast as sorting. Each round throws the keys into a table, and those that
    lost their slot to another key try again.
    """
    count, mixed = len(keys), keys.view(np.uint64)
    first, left = np.arange(count), np.arange(count)
    while len(left):
        mixed = _scrambled(mixed + _ODD[0])
        bits = len(left).bit_length() + 1
        slot = (mixed >> (64 - bits)).view(np.int64)
        table = np.full(1 << bits, len(left))
        np.minimum.at(table, slot, np.arange(len(left)))
        winner = table.take(slot)
        first[left] = left.take(winner)
        lost = np.flatnonzero(mixed.take(winner) != mixed)
        left, mixed = left.take(lost), mixed.take(lost)
    firsts = np.flatnonzero(first == np.arange(count))
    rank = np.empty(count, np.int64)
    rank[firsts] = np.arange(len(firsts))
    return firsts, rank.take(first)


def _block_hashes(text: bytes, start: Ints, sizes: Ints) -> Array:
    """Of at most one block each. An empty word adds nothing, so it need not be read."""
    longest = sizes.max(initial=0)
    width = 8 if longest <= 8 else 16 if longest <= 16 else BLOCK_BYTES
    words = blocks_at(text, start, width).view("<u8").reshape(-1, width // 8)
    words &= BLOCK_MASKS[width].take(sizes, axis=0, mode="clip")
    _scrambled(words)
    total: Array = words[:, 0] * _ODD[0]
    for place in range(1, width // 8):
        total += words[:, place] * _ODD[place]
    return total


def _scrambled(words: Array) -> Array:
    """In place, and one to one."""
    words ^= words >> 32
    words *= _ODD[3]
    words ^= words >> 32
    return words
