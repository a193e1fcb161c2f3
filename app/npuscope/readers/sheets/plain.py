"""The cells of a plain block, found and kept where they stand in its bytes.

docs/formats.md says why this is not `pyarrow.csv`.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import overload

import numpy as np

from npuscope.model.arrays import Array, Flags, Ints
from npuscope.model.columns import Texts
from npuscope.readers.encoding import is_utf8
from npuscope.readers.spans import BLOCK_BYTES, BLOCK_MASKS, MARGIN, Spans, blocks_at

_QUOTE, _LF, _CR, _TAB = b'"\n\r\t'
_BLANKS = np.uint64(0x2020202020202020)


class PlainCells(Sequence[str]):
    """A column. It reads as `csv.reader` gives it, but makes a string only when asked for one."""

    def __init__(self, spans: Spans) -> None:
        self._spans = spans

    def __len__(self) -> int:
        return len(self._spans)

    def __iter__(self) -> Iterator[str]:
        return map(_cell, self._spans.texts())

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        spans = self._spans
        if isinstance(at, slice):
            return list(PlainCells(Spans(spans.text, spans.start[at], spans.stop[at])))
        return _cell(spans.text[spans.start[at] : spans.stop[at]])

    @cached_property
    def given(self) -> Flags:
        """The rows that are neither empty nor `N/A`."""
        sizes = self._spans.stop - self._spans.start
        given: Flags = sizes > 0
        first = np.frombuffer(self._spans.text, np.uint8).take(self._spans.start)
        rows = np.flatnonzero(first == ord("N"))
        given[rows] = ~self._spans[rows].equal(b"N/A")
        return given

    def numbers(self) -> Spans:
        """The given cells, without the tab that the profilers put after a time."""
        spans = self._spans if self.given.all() else self._spans[self.given]
        tabbed = np.frombuffer(spans.text, np.uint8).take(spans.stop - 1) == _TAB
        return Spans(spans.text, spans.start, spans.stop - tabbed)

    def may_hold(self, characters: str) -> bool:
        if (words := _padded(self._spans)) is None:
            return True
        return any(map(words.tobytes().__contains__, characters.encode()))


def texts_of(cells: Sequence[str]) -> Texts:
    if not isinstance(cells, PlainCells):
        return Texts.of(cells)
    spans, codes = cells._spans.distinct()
    return Texts(codes, list(PlainCells(spans)))


def holds(cells: Sequence[str], characters: str) -> bool:
    """Whether any cell has one of these characters."""
    if isinstance(cells, PlainCells) and not cells.may_hold(characters):
        return False
    return any(map("".join(cells).__contains__, characters))


def joined_runs(spans: Spans) -> tuple[bytes, Ints] | None:
    """Each run of equal texts once, joined by commas, and its length. None if a text is long."""
    if (words := _padded(spans)) is None:
        return None
    differs = np.zeros(len(words), bool)
    differs[:1] = True
    for column in words.T:
        differs[1:] |= column[1:] != column[:-1]
    firsts = np.flatnonzero(differs)
    characters = words.take(firsts, axis=0).view(np.uint8)
    characters[:, -1] = ord(",")
    return characters.tobytes()[:-1], np.diff(firsts, append=len(words))


def _padded(spans: Spans) -> Array | None:
    """A row of words for each text, filled with at least one blank."""
    sizes = spans.stop - spans.start
    width = int(sizes.max(initial=0)) // 8 * 8 + 8
    if width > BLOCK_BYTES:
        return None
    words = blocks_at(spans.text, spans.start, width).view("<u8").reshape(-1, width // 8)
    words ^= _BLANKS
    words &= BLOCK_MASKS[width].take(sizes, axis=0)
    words ^= _BLANKS
    return words


def plain_columns(data: bytes, delimiter: str, width: int) -> list[Sequence[str]] | None:
    """None unless each line is one row of `width` cells in UTF-8, quoted as a program quotes."""
    if b"\0" in data or data.startswith("\ufeff".encode()) or not is_utf8(data):
        return None
    text = b"".join((MARGIN, b"\n", data, b"" if data.endswith(b"\n") else b"\n", MARGIN))
    codes = np.frombuffer(text, np.uint8)
    is_end = codes == _LF
    line_ends = np.flatnonzero(is_end)
    has_cr = codes.take(line_ends[1:] - 1) == _CR
    if np.count_nonzero(codes == _CR) != np.count_nonzero(has_cr):
        return None
    is_end |= codes == ord(delimiter)
    ends = np.flatnonzero(is_end)
    if b'"' in data:
        quotes = np.flatnonzero(codes == _QUOTE)
        edges = [ord(delimiter), _QUOTE, _LF, _CR]
        beside = np.append(codes.take(quotes[::2] - 1), codes.take(quotes[1::2] + 1))
        if len(quotes) % 2 or not np.isin(beside, edges).all():
            return None
        stretches = np.diff(ends.searchsorted(quotes), prepend=0, append=len(ends))
        ends = ends[np.repeat(np.arange(len(stretches)) % 2 == 0, stretches)]
    if not np.array_equal(ends[::width], line_ends):
        return None
    stops = ends[1:].reshape(-1, width).T.copy()
    starts = [line_ends[:-1] + 1, *(stops[:-1] + 1)]
    stops[-1] -= has_cr
    return [PlainCells(Spans(text, *edges)) for edges in zip(starts, stops, strict=True)]


def _cell(raw: bytes) -> str:
    text = raw.decode()
    return text[1:-1].replace('""', '"') if text.startswith('"') else text.lstrip(" ")
