"""PMU values and call chains: the largest tables, read only on request, and with no index.

One scan notes the lowest and highest key of each chunk. Keys come in long ascending runs, so
a later look-up reads a few chunks instead of the table.
"""

import io
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import apsw
import msgspec
import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, no_ints, positions_in
from npuscope.model.columns import Unit
from npuscope.model.kernels import pmu_column
from npuscope.model.progress import Progress
from npuscope.readers import sqlite
from npuscope.readers.ascend_db import keys
from npuscope.readers.ascend_db.columns import RowRange, as_int, fetch_from
from npuscope.readers.ascend_db.database import Database, Row
from npuscope.readers.ascend_db.scan import Columns, Scan
from npuscope.readers.collector import Kept
from npuscope.readers.sqlite_pages import Rows, Unusual

PMU = "TASK_PMU_INFO"
CALL_CHAINS = "PYTORCH_CALLCHAINS"
TABLES = {PMU: "globalTaskId", CALL_CHAINS: "id"}

_INDEX, _TASKS = "side_index", "side_tasks"
_ZONE_ROWS = 1 << 13
_INT64 = np.iinfo(np.int64)

_Zone = tuple[RowRange, int, int]  # with its lowest and highest key


class _Index(msgspec.Struct):
    zones: list[_Zone]
    metric_ids: dict[str, list[int]]  # one name can have several string ids


def keep_tasks(scan: Scan, tasks: Columns, kernel_refs: Ints) -> None:
    """Notes which run of its task id a row is: replayed graphs repeat ids in every table."""
    run = keys.occurrences(tasks["globalTaskId"])
    kept = (run > 0) | (positions_in(kernel_refs, tasks["ref"]) != NONE)
    file = io.BytesIO()
    np.save(file, np.stack((tasks["ref"][kept], tasks["globalTaskId"][kept], run[kept])))
    scan.collector.keep(_TASKS, 0, file.getvalue())


def index(scan: Scan) -> None:
    found = _Index([], {})
    name_ids: set[int] = set()
    for table, key in TABLES.items():
        if scan.db.has(table, key, *(("name", "value") if table == PMU else ())):
            for _, (zones, names) in scan.map(table, partial(_zones, scan.db.path)):
                found.zones += zones
                name_ids |= names
    for name_id, metric in zip(sorted(name_ids), scan.texts(sorted(name_ids)), strict=True):
        if metric:
            found.metric_ids.setdefault(metric, []).append(name_id)
    scan.collector.lazy_kernel_columns += map(pmu_column, found.metric_ids)
    scan.collector.keep(_INDEX, 0, msgspec.json.encode(found))


def _zones(path: Path, chunk: RowRange) -> tuple[list[_Zone], set[int]]:
    size = max(_ZONE_ROWS, (chunk.last - chunk.first) // 8 + 1)
    parts = [
        chunk._replace(first=first, last=min(first + size - 1, chunk.last))
        for first in range(chunk.first, chunk.last + 1, size)
    ]
    with sqlite.reading(path) as db:
        try:
            return _zones_from_pages(chunk.from_pages(db, path), parts)
        except Unusual:
            return _zones_by_sql(db, parts)


def _zones_from_pages(rows: Rows, parts: list[RowRange]) -> tuple[list[_Zone], set[int]]:
    table = parts[0].table
    key = rows.ints(TABLES[table], NONE)
    names = rows.ints("name", NONE) if table == PMU else no_ints()
    if rows.has_text(TABLES[table]):  # SQL, which does the look-ups, compares texts in its own way
        raise Unusual
    cuts = np.searchsorted(rows.rowids, [part.first for part in parts[1:]])
    zones = [
        (part, int(found.min()), int(found.max()))
        for part, found in zip(parts, np.split(key, cuts), strict=True)
        if len(found)
    ]
    return zones, set(keys.factorize(names)[0].tolist()) - {NONE}


def _zones_by_sql(db: apsw.Connection, parts: list[RowRange]) -> tuple[list[_Zone], set[int]]:
    key = TABLES[parts[0].table]
    names = "group_concat(DISTINCT CAST(name AS INTEGER))" if parts[0].table == PMU else "NULL"
    zones, name_ids = [], set[int]()
    for part in parts:
        ((low, high, ids),) = sqlite.select(db, [f"min({key})", f"max({key})", names], part.sql())
        if isinstance(low, int) and isinstance(high, int):
            zones.append((part, low, high))
        elif low is not None:
            zones.append((part, int(_INT64.min), int(_INT64.max)))
        name_ids.update(map(int, ids.split(",")) if ids else ())
    return zones, name_ids


class SideTables:
    """Reads what `index` and `keep_tasks` prepared."""

    def __init__(self, kept: Kept) -> None:
        self._index = msgspec.json.decode(kept(_INDEX, 0), type=_Index)
        self._refs, self._task_ids, self._runs = np.load(io.BytesIO(kept(_TASKS, 0)))

    def run_of(self, ref: int) -> int:
        """How many earlier tasks have the same task id."""
        at = positions_in(self._refs, np.array([ref & ~keys.MIRROR]))
        return max(int(keys.taken(self._runs, at)[0]), 0)

    def rows_with(self, db: Database, table: str, value: object) -> list[Row]:
        key = as_int(value)
        return [
            row
            for chunk, low, high in self._index.zones
            if key is not None and chunk.table == table and low <= key <= high
            for row in db.rows(table, f"{chunk.sql()} AND {TABLES[table]} = ?", (key,))
        ]

    def pmu_columns(
        self, db: Database, column_keys: Sequence[str], refs: Ints, progress: Progress
    ) -> dict[str, Array]:
        """The n-th value of a task id and metric belongs to the n-th task with that id."""
        metrics = [name for name in self._index.metric_ids if pmu_column(name).key in column_keys]
        named = sorted(
            (one, at) for at, name in enumerate(metrics) for one in self._index.metric_ids[name]
        )
        name_ids, metric_of = np.array(named, np.int64).reshape(-1, 2).T
        order = np.lexsort((self._runs, self._task_ids))
        task_ids, runs = self._task_ids[order], self._runs[order]
        # The last column takes the values that belong to no task, and is blanked at the end.
        values = np.full((len(metrics), len(order) + 1), np.nan)
        seen = np.zeros(values.size, np.int32)
        chunks = [chunk for chunk, _, _ in self._index.zones if chunk.table == PMU]
        for number, chunk in enumerate(chunks if len(order) else ()):
            progress.report("Reading PMU values", number / len(chunks))
            rows = fetch_from(db.connection, db.path, ("globalTaskId", "name"), ("value",), chunk)
            name_at = positions_in(name_ids, rows.column("name"))
            asked = np.flatnonzero(name_at != NONE)
            metric, task_id = metric_of[name_at[asked]], rows.column("globalTaskId")[asked]
            first = positions_in(task_ids, task_id)
            cell = metric * values.shape[1] + first % values.shape[1]
            run = seen[cell] + keys.occurrences(cell)
            np.add.at(seen, cell, np.int32(1))
            at = np.minimum(first + run, len(order) - 1)
            matches = (first != NONE) & (task_ids[at] == task_id) & (runs[at] == run)
            values[metric, np.where(matches, at, NONE)] = rows.column("value")[asked]
        values[:, NONE] = np.nan
        wanted = keys.taken(np.argsort(order), positions_in(self._refs, refs))
        return {
            pmu_column(name).key: _typed(name, row[wanted])
            for name, row in zip(metrics, values, strict=True)
        }


def _typed(metric: str, values: Array) -> Array:
    if pmu_column(metric).unit is not Unit.DURATION:
        return values
    return np.where(np.abs(values) < 2.0**62, np.rint(values), NONE).astype(np.int64)
