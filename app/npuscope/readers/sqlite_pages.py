"""Number columns straight from a SQLite table's pages.

Why it exists: it was measured at 3 to 8 times as fast as SQL, and gave equal results on 240
databases.

Only the plain case is read: a rowid table whose rows are short and whole. Anything else, damage
included, raises `Unusual`, and the caller asks SQLite instead. The file is untrusted, so every
offset is checked. The layout is that of https://www.sqlite.org/fileformat.html.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import apsw
import numpy as np

from npuscope.model.arrays import Array, Ints, run_starts
from npuscope.readers import sqlite
from npuscope.readers.spans import blocks_at

_MAX_BYTES = 32 << 20  # of pages, for one range of rows
_MAX_CELLS = 1 << 18
_MAX_DEPTH = 20
_MAX_COLUMNS = 126  # more need two bytes to give the length of a row's header
_PADDING_BYTES = 256  # lets any cell's header be read before its length has been checked

_INTERIOR, _LEAF = 5, 13
_HEADER_BYTES = {_INTERIOR: 12, _LEAF: 8}
_OVERFLOW_MARGIN_BYTES = 35
_UTF8 = 1

# A value's serial type gives its kind and its size.
_NULL, _FLOAT, _ZERO, _ONE, _EMPTY_TEXT = 0, 7, 8, 9, 13
_SIZES = np.array([0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0, *(n // 2 for n in range(116))], np.uint8)
_MAX_DIGITS = 19


class Unusual(Exception):
    """These rows have to be read through SQL."""


def _require(plain: object) -> None:
    if not plain:
        raise Unusual


@dataclass(frozen=True, slots=True)
class _Schema:
    root_page: int
    columns: list[str]
    rowid_alias: str | None
    floating: set[str]  # whole numbers in these are stored as integers, but mean floats


class Rows:
    """The rows of a table from one rowid to another, which must not lie beyond its last."""

    def __init__(self, db: apsw.Connection, path: Path, table: str, first: int, last: int) -> None:
        self._schema = _schema(db, table)
        try:
            with path.open("rb", buffering=0) as file:
                leaves = _leaves(_PageFile(file), self._schema.root_page, first, last)
        except OSError:
            raise Unusual from None
        self._data = leaves.data
        at, page_end = leaves.cells(_LEAF)
        length, at = _varints(self._data, at)
        rowids, at = _varints(self._data, at)
        end = at + length
        _require(length.max() <= leaves.usable_bytes - _OVERFLOW_MARGIN_BYTES)
        _require((end <= page_end).all() and _ascending(rowids) and rowids[-1] >= last)
        wanted = slice(np.searchsorted(rowids, first), np.searchsorted(rowids, last, "right"))
        self.rowids, at, end = rowids[wanted], at[wanted], end[wanted]
        _require(len(at))

        # A row is the length of its header, a serial type for each column, and the values.
        header_bytes = 1 + len(self._schema.columns)
        header = np.ascontiguousarray(_bytes_at(self._data, at, header_bytes).T)
        _require((header[0] == header_bytes).all() and header.max() < len(_SIZES))
        _require(not ((header[1:] >> 1) == 5).any())  # types 10 and 11 are reserved
        self._at = at + header_bytes
        self._fields: dict[str, tuple[Array, Array]] = {}  # types, and offsets from `_at`
        offsets = np.zeros(len(at), np.uint16)
        for name, types in zip(self._schema.columns, header[1:], strict=True):
            self._fields[name] = (types[:1] if types.min() == types.max() else types, offsets)
            offsets = offsets + _SIZES.take(self._fields[name][0])
        _require((self._at + offsets == end).all())

    def ints(self, column: str, missing: int) -> Ints:
        """Integers, and texts that are nothing but digits."""
        _require(column not in self._schema.floating)
        values, types = self._numbers(column)
        _require(not (types == _FLOAT).any())
        np.copyto(values, missing, where=types == _NULL)
        return values

    def reals(self, column: str) -> Array:
        """Any numbers, with NaN for NULL."""
        bits, types = self._numbers(column)
        values = bits.astype(np.float64)
        np.copyto(values, bits.view(np.float64), where=types == _FLOAT)
        np.copyto(values, np.nan, where=types == _NULL)
        return values

    def has_text(self, column: str) -> bool:
        return bool(self._fields[column][0].max() > _ONE)

    def _numbers(self, column: str) -> tuple[Ints, Array]:
        """Each value, or a float's bits; and the serial types, just one if all are equal."""
        _require(column in self._fields)
        if column == self._schema.rowid_alias:
            return self.rowids.copy(), np.array([_ONE])
        types, offsets = self._fields[column]
        at, sizes = self._at + offsets, _SIZES.take(types)
        if ((types > _NULL) & (types <= _FLOAT)).any():
            values = _bytes_at(self._data, at, 8).view(">i8")[:, 0].astype(np.int64)
            values >>= 64 - 8 * np.minimum(sizes, 8)
            if not sizes.all():
                values *= sizes > 0
        else:
            values = np.zeros(len(at), np.int64)
        if (ones := types == _ONE).any():
            values += ones
        if self.has_text(column):
            for kind in np.flatnonzero(np.bincount(types[types > _ONE])).tolist():
                _require(kind % 2 and _EMPTY_TEXT < kind <= _EMPTY_TEXT + 2 * _MAX_DIGITS)
                rows = slice(None) if len(types) == 1 else np.flatnonzero(types == kind)
                values[rows] = _spelled(_bytes_at(self._data, at[rows], int(_SIZES[kind])))
        return values, types


def _schema(db: apsw.Connection, table: str) -> _Schema:
    name = sqlite.quoted(table)
    rest = "FROM sqlite_schema WHERE type = 'table' AND name = ?"
    roots = sqlite.select(db, ["rootpage"], rest, (table,))
    _require(len(roots) == 1 and isinstance(roots[0][0], int))
    columns = db.execute(f"PRAGMA table_xinfo({name})").fetchall()
    _require(len(columns) <= _MAX_COLUMNS and not any(column[6] for column in columns))  # hidden
    # A primary key is the rowid exactly when it has no index of its own.
    indexed = any(index[3] == "pk" for index in db.execute(f"PRAGMA index_list({name})").fetchall())
    return _Schema(
        roots[0][0],
        [str(column[1]) for column in columns],
        next((str(column[1]) for column in columns if column[5] and not indexed), None),
        {
            str(column[1])
            for column in columns
            if any(word in str(column[2]).upper() for word in ("REAL", "FLOA", "DOUB"))
        },
    )


@dataclass(frozen=True, slots=True)
class _Pages:
    """Pages side by side in one buffer."""

    data: Array
    starts: Ints
    usable_bytes: int

    def counts(self) -> Ints:
        return _unsigned(self.data, self.starts + 3, 2)

    def cells(self, kind: int) -> tuple[Ints, Ints]:
        """Where each cell starts in `data`, and where its page ends."""
        counts, header_bytes = self.counts(), _HEADER_BYTES[kind]
        _require((self.data[self.starts] == kind).all())
        _require(counts.min() > 0 and counts.sum() <= _MAX_CELLS)
        pointers_end = header_bytes + 2 * counts
        _require(pointers_end.max() <= self.usable_bytes)
        firsts = np.cumsum(counts) - counts
        words = ((self.starts + header_bytes) // 2 - firsts).repeat(counts)
        offsets = self.data.view(">u2").take(words + np.arange(len(words))).astype(np.int64)
        _require((np.minimum.reduceat(offsets, firsts) >= pointers_end).all())
        _require(offsets.max() <= self.usable_bytes - 4)
        starts = self.starts.repeat(counts)
        return starts + offsets, starts + self.usable_bytes


class _PageFile:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        header = file.read(100)
        _require(int.from_bytes(header[56:60]) == _UTF8)
        size = int.from_bytes(header[16:18])
        self._page_bytes = 1 << 16 if size == 1 else size
        _require(self._page_bytes >= 512 and self._page_bytes.bit_count() == 1)
        self._usable_bytes = self._page_bytes - header[20]

    def pages(self, numbers: Ints) -> _Pages:
        size = self._page_bytes
        _require(0 < len(numbers) * size <= _MAX_BYTES and numbers.min() > 1)
        data = np.empty(len(numbers) * size + _PADDING_BYTES, np.uint8)
        data[-_PADDING_BYTES:] = 0
        runs = run_starts(numbers - np.arange(len(numbers))).tolist()
        for first, after in zip(runs, [*runs[1:], len(numbers)], strict=True):
            self._file.seek((int(numbers[first]) - 1) * size)
            target = data.data[first * size : after * size]
            _require(self._file.readinto(target) == len(target))  # type: ignore[attr-defined]
        return _Pages(data, np.arange(len(numbers)) * size, self._usable_bytes)


def _leaves(file: _PageFile, root_page: int, first: int, last: int) -> _Pages:
    """Goes down the tree a level at a time, to the leaves that hold these rowids."""
    _require(0 < root_page < 1 << 32)
    numbers = np.array([root_page])
    for _ in range(_MAX_DEPTH):
        pages = file.pages(numbers)
        if pages.data[0] == _LEAF:
            return pages
        # A cell is a child and its highest rowid. Each page has one more child, with no key.
        at, page_end = pages.cells(_INTERIOR)
        keys, end = _varints(pages.data, at + 4)
        _require((end <= page_end).all() and _ascending(keys))
        ends = np.cumsum(pages.counts())
        children = np.insert(
            _unsigned(pages.data, at, 4), ends, _unsigned(pages.data, pages.starts + 8, 4)
        )
        lowest = np.searchsorted(keys[: ends[0]], first)
        highest = len(children) - 1 - (keys[len(keys) - pages.counts()[-1] :] >= last).sum()
        numbers = children[lowest : highest + 1]
    raise Unusual


def _ascending(values: Ints) -> bool:
    return bool((values[1:] > values[:-1]).all())


def _bytes_at(data: Array, at: Ints, size: int) -> Array:
    """A row of `size` bytes for each offset."""
    return blocks_at(data, at, size).reshape(len(at), size)


def _unsigned(data: Array, at: Ints, size: int) -> Ints:
    return _bytes_at(data, at, size).view(f">u{size}")[:, 0].astype(np.int64)


def _varints(data: Array, at: Ints) -> tuple[Ints, Ints]:
    """The numbers of up to 56 bits at these offsets, and where each ends."""
    byte = data.take(at)
    values, at = (byte & 0x7F).astype(np.int64), at + 1
    more = byte > 0x7F
    for _ in range(7):
        if not more.any():
            break
        byte = data.take(at)
        longer = (values << 7) | (byte & 0x7F)
        values = longer if more.all() else np.where(more, longer, values)
        at += more
        more &= byte > 0x7F
    _require(not more.any())
    return values, at


def _spelled(texts: Array) -> Ints:
    """The numbers that rows of up to 19 ASCII digits spell."""
    digits = texts - np.uint8(ord("0"))
    _require(digits.max() <= 9)
    powers = 10 ** np.arange(digits.shape[1], dtype=np.uint64)[::-1]
    values: Ints = np.einsum("ij,j->i", digits, powers).view(np.int64)
    _require(values.min() >= 0)
    return values
