"""The index file: checksummed blocks in SQLite, each named by (name, number)."""

import struct
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, repeat
from pathlib import Path
from typing import Any, TypeVar, cast

import apsw
import msgspec
import numpy as np
from isal.isal_zlib import crc32

from npuscope.model import sqlite
from npuscope.model.arrays import Array
from npuscope.model.errors import CacheError, Cancelled
from npuscope.model.right_of_way import give_way

Decoded = TypeVar("Decoded")

CACHED_BYTES = 96 << 20
_HEAD = struct.Struct("<IH")  # items, columns
_COLUMN = struct.Struct("<qBB")  # base, bytes per item, kind
_INT, _WHOLE_FLOAT, _FLOAT = range(3)
_WIDTHS = (0, 1, 2, 4, 4, 8, 8, 8, 8)  # by the bytes needed
_BATCH_ITEMS = 1 << 17

decode_strings = msgspec.json.Decoder(list[str]).decode


def pack(columns: Sequence[Array]) -> bytes:
    """Columns of one length as bytes: each as offsets from its minimum, as narrow as they fit."""
    heads, bodies = [_HEAD.pack(len(columns[0]), len(columns))], []
    for column in columns:
        kind = _INT
        if column.dtype.kind == "f":
            if not ((np.abs(column) < 2.0**53) & (column == np.rint(column))).all():
                heads.append(_COLUMN.pack(0, 8, _FLOAT))
                bodies.append(column.astype("<f8").tobytes())
                continue
            kind, column = _WHOLE_FLOAT, column.astype(np.int64)
        base, top = (int(column.min()), int(column.max())) if len(column) else (0, 0)
        width = _width(top - base)
        heads.append(_COLUMN.pack(base, width, kind))
        if width:
            bodies.append((column - base).astype(f"<u{width}").tobytes())
    return b"".join(heads + bodies)


def pack_item(*numbers: int) -> bytes:
    """What `pack` gives for columns of one integer each."""
    return _HEAD.pack(1, len(numbers)) + b"".join([_COLUMN.pack(one, 0, _INT) for one in numbers])


def pack_runs(columns: Sequence[Array], firsts: Array) -> Iterator[bytes]:
    """What `pack` gives for each run of integer columns, from one of `firsts` to the next."""
    sizes = np.diff(firsts, append=len(columns[0]))
    runs = list(pairwise([*firsts.tolist(), len(columns[0])]))
    heads, bodies = [[_HEAD.pack(size, len(columns)) for size in sizes.tolist()]], []
    for column in columns:
        bases, tops = np.minimum.reduceat(column, firsts), np.maximum.reduceat(column, firsts)
        lows = bases.tolist()
        widths = [_width(top - base) for base, top in zip(lows, tops.tolist(), strict=True)]
        offsets = column - np.repeat(bases, sizes)
        data = {one: offsets.astype(f"<u{one}").tobytes() if one else b"" for one in set(widths)}
        heads.append(list(map(_COLUMN.pack, lows, widths, repeat(_INT))))
        parts = zip(widths, runs, strict=True)
        bodies.append([data[width][at * width : stop * width] for width, (at, stop) in parts])
    return map(b"".join, zip(*heads, *bodies, strict=True))


def pack_tiles(columns: Sequence[Array], tile_items: int) -> Iterator[bytes]:
    """What `pack` gives for each run of `tile_items`, about twice as fast. Empty gives one."""
    if len(columns[0]) <= tile_items:
        yield pack(columns)
        return
    step = max(_BATCH_ITEMS // tile_items, 1) * tile_items
    for at in range(0, len(columns[0]), step):
        count = min(step, len(columns[0]) - at)
        parts = [_column_tiles(column[at : at + step], tile_items) for column in columns]
        for number, tile in enumerate(zip(*parts, strict=True)):
            heads, bodies = zip(*tile, strict=True)
            head = _HEAD.pack(min(tile_items, count - number * tile_items), len(columns))
            yield b"".join((head, *heads, *bodies))


def _column_tiles(column: Array, tile_items: int) -> list[tuple[bytes, bytes | memoryview]]:
    """The head and the body of one column in each tile."""
    firsts = np.arange(0, len(column), tile_items)
    kind, whole, numbers = _INT, [True] * len(firsts), column
    if column.dtype.kind == "f":
        with np.errstate(invalid="ignore"):
            numbers = column.astype(np.int64)
        exact = (numbers == column) & (np.abs(column) < 2.0**53)
        kind, whole = _WHOLE_FLOAT, np.logical_and.reduceat(exact, firsts).tolist()
    bases, tops = np.minimum.reduceat(numbers, firsts), np.maximum.reduceat(numbers, firsts)
    narrowed: dict[int, Array] = {}
    tiles: list[tuple[bytes, bytes | memoryview]] = []
    for number, (base, top) in enumerate(zip(bases.tolist(), tops.tolist(), strict=True)):
        part = slice(number * tile_items, (number + 1) * tile_items)
        if not whole[number]:
            tiles.append((_COLUMN.pack(0, 8, _FLOAT), column[part].astype("<f8").data))
            continue
        width = _width(top - base)
        if width and width not in narrowed:
            narrowed[width] = _offsets(numbers, bases, tile_items, width)
        tiles.append(
            (_COLUMN.pack(base, width, kind), narrowed[width][part].data if width else b"")
        )
    return tiles


def _offsets(numbers: Array, bases: Array, tile_items: int, width: int) -> Array:
    """Both sides wrap alike when narrowed, so the difference is right wherever it fits."""
    offsets = numbers.astype(f"<u{width}")
    bases = bases.astype(offsets.dtype)
    full = len(offsets) // tile_items
    grid = offsets[: full * tile_items].reshape(full, tile_items)
    grid -= bases[:full, None]
    offsets[full * tile_items :] -= bases[-1]
    return offsets


def _width(spread: int) -> int:
    return _WIDTHS[(spread.bit_length() + 7) // 8]


def unpack(data: bytes, only: int | None = None) -> list[Array]:
    """The columns given to `pack`, or the one of that number, as read-only int64 or float64."""
    count, column_count = _HEAD.unpack_from(data)
    at = _HEAD.size + column_count * _COLUMN.size
    columns = []
    for number, (base, width, kind) in enumerate(_COLUMN.iter_unpack(data[_HEAD.size : at])):
        if only not in (None, number):
            at += width * count
            continue
        column: Array
        if kind == _FLOAT:
            column = np.frombuffer(data, "<f8", count, at).copy()
        elif width:
            column = np.frombuffer(data, f"<u{width}", count, at).astype(np.int64)
            column += base
        else:
            column = np.full(count, base, np.int64)
        if kind == _WHOLE_FLOAT:
            column = column.astype(np.float64)
        column.flags.writeable = False
        columns.append(column)
        at += width * count
    return columns


def _checksum(name: str, number: int, data: bytes) -> int:
    """Of the name too: damage can lead SQLite to another block that is itself sound."""
    return crc32(data, crc32(f"{name} {number}".encode()))


class BlockWriter:
    """Any thread may `put`. The file is worthless until `finish`, so it has no journal."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        self._db = sqlite.connect(path)
        self._db.execute(
            "PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
            "CREATE TABLE block (name TEXT, number INT, crc INT, data BLOB,"
            " PRIMARY KEY (name, number)); BEGIN"
        ).fetchall()

    def put(self, name: str, number: int, data: bytes) -> None:
        row = (name, number, _checksum(name, number, data), data)
        with self._lock:
            self._db.execute("INSERT OR REPLACE INTO block VALUES (?, ?, ?, ?)", row)

    def put_all(self, name: str, blocks: Iterable[bytes], first: int = 0) -> None:
        """Blocks with consecutive numbers."""
        for number, data in enumerate(blocks, first):
            self.put(name, number, data)

    def flush(self) -> None:
        """Lets a reader see the blocks so far. It must be closed before the next `put`."""
        self._db.execute("COMMIT; BEGIN").fetchall()

    def finish(self) -> None:
        self._db.execute("COMMIT")

    def close(self) -> None:
        with self._lock:
            self._db.close(force=True)


class BlockReader:
    """Any thread may read. Recently decoded blocks stay in a bounded cache."""

    def __init__(self, path: Path, on_damage: Callable[[], None] = lambda: None) -> None:
        self._on_damage = on_damage
        self._lock = threading.Lock()
        self._cache: OrderedDict[tuple[str, int], tuple[Any, int]] = OrderedDict()
        self._cached_bytes = 0
        self.limit_bytes = CACHED_BYTES
        try:
            self._db: apsw.Connection | None = sqlite.connect(path, immutable=True)
        except apsw.Error as error:
            raise CacheError(f"The index {path} cannot be opened. Try again.") from error

    def get(self, name: str, number: int = 0) -> bytes:
        give_way()
        with self._lock:
            if self._db is None:
                raise Cancelled  # a query that was still queued when its capture was closed
            try:
                row = self._db.execute(
                    "SELECT crc, data FROM block WHERE name = ? AND number = ?", (name, number)
                ).get
            except (apsw.Error, UnicodeDecodeError):
                row = None
        if (
            row is None
            or not isinstance(row[1], bytes)
            or _checksum(name, number, row[1]) != row[0]
        ):
            self._on_damage()
            raise CacheError(
                "The cached index of this capture is damaged. Open the capture again to rebuild it."
            )
        return row[1]

    def columns(self, name: str, number: int = 0) -> list[Array]:
        return self.cached(name, number, unpack, lambda got: len(got) * (got[0].nbytes + 128))

    def cached(
        self,
        name: str,
        number: int,
        decode: Callable[[bytes], Decoded],
        size_bytes: Callable[[Decoded], int],
    ) -> Decoded:
        key = (name, number)
        with self._lock:
            if key in self._cache:
                self._cache.move_to_end(key)
                return cast(Decoded, self._cache[key][0])
        value = decode(self.get(name, number))
        size = size_bytes(value)
        with self._lock:
            if key not in self._cache:
                self._cache[key] = (value, size)
                self._cached_bytes += size
            while self._cached_bytes > self.limit_bytes:
                self._cached_bytes -= self._cache.popitem(last=False)[1][1]
        return value

    def close(self) -> None:
        with self._lock:
            if self._db is not None:
                self._db.close()
            self._db = None
            self._cache.clear()
