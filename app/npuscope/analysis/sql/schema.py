"""The tables that SQL sees: their columns, and their rows as read from a capture."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from npuscope.model import side_tables
from npuscope.model.arrays import NONE, Array, Ints
from npuscope.model.columns import ColumnData, ColumnGroup, Texts, Unit
from npuscope.model.kernels import STANDARD_COLUMNS
from npuscope.model.progress import Progress
from npuscope.model.timeline import MAX_TIME_NS, Role, Window, first_slice_id
from npuscope.store.capture import Capture

VERSION = 1
"""Raise it whenever the same index would give other tables."""

SLICE_ID_COLUMNS = {
    ("slice", "id"),
    ("flow", "source_id"),
    ("flow", "target_id"),
    ("collective", "slice_id"),
    *(("kernel", key) for key, one in STANDARD_COLUMNS.items() if one.group is ColumnGroup.LINKS),
}
CATALOGUE = "table_column"

Chunk = Sequence[Array]
"""Some rows, as one array for each column. None and NaN become NULL."""

_CHUNK_ROWS = 1 << 14
_INTEGER, _REAL, _TEXT, _KEY = "INTEGER", "REAL", "TEXT", "INTEGER PRIMARY KEY"
_TYPES = {Unit.TEXT: _TEXT, Unit.REAL: _REAL}
_RENAMED = {"group": "group_hash"}  # a keyword would need quotes


@dataclass(frozen=True, slots=True)
class SqlTable:
    name: str
    columns: Mapping[str, str]  # name: declaration
    row_count: int
    chunks: Callable[[Progress], Iterator[Chunk]]
    indexed: tuple[str, ...] = ()

    @property
    def types(self) -> dict[str, str]:
        return {name: declared.split()[0] for name, declared in self.columns.items()}

    @property
    def definition(self) -> str:
        columns = ", ".join(f"{quoted(name)} {kind}" for name, kind in self.columns.items())
        return f"CREATE TABLE {self.name} ({columns})"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def tables_of(capture: Capture) -> dict[str, SqlTable]:
    """Every capture has every table, though some may be empty. This reads no file."""
    found = [_slice(capture), _track(capture), _kernel(capture), _flow(capture)]
    found += [_counter(capture), _step(capture)]
    found += [_side_table(capture, name) for name in side_tables.COLUMNS]
    listed = [(table.name, *column) for table in found for column in table.types.items()]
    found.append(_of_rows(CATALOGUE, dict.fromkeys(("table_name", "name", "type"), _TEXT), listed))
    return {table.name: table for table in found}


def _slice(capture: Capture) -> SqlTable:
    tracks = [track for track in capture.tracks if track.role is not Role.COUNTER]

    def texts(ids: Ints) -> Array:
        distinct, places = np.unique(ids, return_inverse=True)
        return np.array(capture.strings(distinct.tolist()), object)[places]

    def chunks(_: Progress) -> Iterator[Chunk]:
        for track in tracks:
            for depth in range(track.rows):
                first_id = first_slice_id(track.id, depth)
                for at, part in _parts(capture.row_columns(track.id, depth)):
                    start_ns, duration_ns, name_id, category_id = part
                    count = len(start_ns)
                    ids = np.arange(first_id + at, first_id + at + count)
                    place = np.full(count, track.id), np.full(count, depth)
                    yield ids, *place, texts(name_id), texts(category_id), start_ns, duration_ns

    columns = {"id": _KEY, "track_id": _INTEGER, "depth": _INTEGER, "name": _TEXT}
    columns |= {"category": _TEXT, "start_ns": _INTEGER, "duration_ns": _INTEGER}
    columns |= {"end_ns": "INTEGER AS (start_ns + duration_ns)"}
    return SqlTable("slice", columns, sum(track.count for track in tracks), chunks)


def _track(capture: Capture) -> SqlTable:
    columns = {"id": _KEY} | dict.fromkeys(("name", "path", "role", "thread", "unit"), _TEXT)
    columns |= dict.fromkeys(("device", "mirror", "item_count"), _INTEGER)
    rows = [
        (
            *(track.id, track.name, " / ".join(track.groups), track.role.value, track.thread),
            *(track.unit or None, track.device, int(track.mirror), track.count),
        )
        for track in capture.tracks
    ]
    return _of_rows("track", columns, rows)


def _kernel(capture: Capture) -> SqlTable:
    kernels = capture.kernels
    # SQL names ignore case, and metrics take theirs from the capture.
    keys = list({key.lower(): key for key in kernels.columns}.values())
    kinds = [kernels.columns[key].unit for key in keys]

    def chunks(progress: Progress) -> Iterator[Chunk]:
        if len(kernels):
            kernels.prepare(keys, progress)
            yield from _with_nulls([kernels.column(key) for key in keys], kinds)

    columns = {key: _TYPES.get(kind, _INTEGER) for key, kind in zip(keys, kinds, strict=True)}
    return SqlTable("kernel", columns, len(kernels), chunks, ("slice_id",))


def _flow(capture: Capture) -> SqlTable:
    counts = capture.summary.flows_by_kind

    def chunks(_: Progress) -> Iterator[Chunk]:
        for kind in counts:
            for _at, part in _parts(capture.flow_columns(kind)):
                yield np.array([kind] * len(part[0]), object), *part

    ends = dict.fromkeys(("source_id", "target_id", "source_ns", "target_ns"), _INTEGER)
    indexed = ("source_id", "target_id")
    return SqlTable("flow", {"kind": _TEXT} | ends, sum(counts.values()), chunks, indexed)


def _counter(capture: Capture) -> SqlTable:
    tracks = [track for track in capture.tracks if track.role is Role.COUNTER]

    def chunks(_: Progress) -> Iterator[Chunk]:
        for track in tracks:
            samples = capture.counter_items(track.id, Window(-MAX_TIME_NS, MAX_TIME_NS))
            for _at, part in _parts([samples.time_ns, samples.last]):
                yield np.full(len(part[0]), track.id), *part

    columns = {"track_id": _INTEGER, "time_ns": _INTEGER, "value": _REAL}
    return SqlTable("counter", columns, sum(track.count for track in tracks), chunks)


def _step(capture: Capture) -> SqlTable:
    columns = {"name": _TEXT} | dict.fromkeys(("start_ns", "duration_ns", "end_ns"), _INTEGER)
    columns |= {"on_host": _INTEGER, "phase": _TEXT, "batch_size": _INTEGER}
    rows = [
        (
            *(one.name, one.start_ns, one.end_ns - one.start_ns, one.end_ns, int(one.on_host)),
            *(one.phase and one.phase.value, one.batch_size),
        )
        for one in capture.steps
    ]
    return _of_rows("step", columns, rows)


def _side_table(capture: Capture, name: str) -> SqlTable:
    kinds = side_tables.COLUMNS[name]

    def chunks(_: Progress) -> Iterator[Chunk]:
        if table := capture.table(name):
            yield from _with_nulls([table[key] for key in kinds], list(kinds.values()))

    columns = {_RENAMED.get(key, key): _TYPES.get(kind, _INTEGER) for key, kind in kinds.items()}
    return SqlTable(name, columns, capture.table_rows.get(name, 0), chunks)


def _of_rows(name: str, columns: Mapping[str, str], rows: Sequence[tuple[Any, ...]]) -> SqlTable:
    def chunks(_: Progress) -> Iterator[Chunk]:
        if rows:
            yield list(np.array(rows, object).T)

    return SqlTable(name, columns, len(rows), chunks)


def _parts(columns: Sequence[Array]) -> Iterator[tuple[int, list[Array]]]:
    for at in range(0, len(columns[0]), _CHUNK_ROWS):
        yield at, [column[at : at + _CHUNK_ROWS] for column in columns]


def _with_nulls(columns: Sequence[ColumnData], kinds: Sequence[Unit]) -> Iterator[Chunk]:
    readers: list[Callable[[Array], Array]] = [
        np.array([text or None for text in data.values], object).take
        if isinstance(data, Texts)
        else partial(_numbers, kind)
        for data, kind in zip(columns, kinds, strict=True)
    ]
    for _, part in _parts([data.codes if isinstance(data, Texts) else data for data in columns]):
        yield [read(column) for read, column in zip(readers, part, strict=True)]


def _numbers(kind: Unit, column: Array) -> Array:
    if kind in (Unit.TIME, Unit.REAL):
        return column
    values = column.astype(object)
    values[column == NONE] = None
    return values
