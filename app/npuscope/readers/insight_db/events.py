"""Writes the tables of slices, flows, counters, threads and processes as a trace."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from npuscope.model.receipt import Receipt
from npuscope.readers import sqlite
from npuscope.readers.ascend_db.columns import RowRange, as_int
from npuscope.readers.ascend_db.database import Database, as_text
from npuscope.readers.ascend_db.scan import Scan
from npuscope.readers.insight_db.lookup import keep_places

TABLES = ("slice", "flow", "counter")
"""Slices come first, so that the ref of one is the number of its row."""

_EXPECTED = {
    "slice": ("timestamp", "name", "track_id", "cat", "args"),
    "flow": ("timestamp", "flow_id", "cat", "track_id", "type"),
    "counter": ("timestamp", "name", "pid", "args"),
    "thread": ("track_id", "tid", "pid", "thread_name"),
    "process": ("pid", "process_name", "label"),
}
_UNKNOWN_PROCESS = "unknown"


@dataclass(frozen=True, slots=True)
class _Plan:
    event: str  # SQL for an event's JSON
    time: str
    track: str
    threads: dict[int, bytes] | None  # each track's pid and tid; None if the event has its own


def write_trace(scan: Scan, folder: Path) -> Path:
    _warn_of_gaps(scan)
    threads = {
        track: _thread(as_text(row.get("pid")), as_text(row.get("tid")))
        for row in scan.db.rows("thread")
        if (track := as_int(row.get("track_id"))) is not None
    }
    places: list[tuple[RowRange, int]] = []
    path = folder / "trace_view.json"
    with path.open("wb") as file:
        file.write(b"[")
        for table in TABLES:
            encode = partial(_encode_events, scan.db.path, _plan(scan.db, table, threads))
            for number, (data, row_count, receipt) in scan.map(table, encode):
                file.write(data)
                scan.collector.receipt.extend(receipt)
                if table == "slice" and scan.db.has(table, "args"):
                    places.append((scan.chunks[number], row_count))
        file.write(msgspec.json.encode(list(_metadata(scan.db)))[1:])
    keep_places(scan.collector, places)
    return path


def _warn_of_gaps(scan: Scan) -> None:
    db, warn = scan.db, scan.collector.receipt.warn
    for table, names in _EXPECTED.items():
        if not db.has(table):
            warn(f"Insight's cache lacks the table {table}, so it may be half built")
        elif missing := [name for name in names if not db.has(table, name)]:
            warn(f"The table {table} of Insight's cache lacks columns: {', '.join(missing)}")


def _plan(db: Database, table: str, threads: dict[int, bytes]) -> _Plan:
    column = partial(db.column, table)

    def text(name: str) -> str:
        return f"CAST({column(name)} AS TEXT)"

    time, name, args = column("timestamp"), text("name"), text("args")
    # Call stacks are most of a trace's bytes, and details are fetched from the cache itself.
    args = f"""iif(json_valid({args}), json_remove({args}, '$."Call stack"'), NULL)"""
    fields = {"ts": micros(time), "name": name, "cat": text("cat")}
    if table == "slice":
        duration = f"ifnull({column('duration')}, {column('end_time')} - {time})"
        fields |= {"ph": "'X'", "dur": micros(duration), "args": f"json({args})"}
    elif table == "flow":
        # The cache drops the binding point; the profilers always bind to the enclosing slice.
        phase = f"iif({text('type')} IN ('s', 't', 'f'), {text('type')}, NULL)"
        fields |= {"ph": phase, "id": text("flow_id"), "bp": "'e'"}
    else:
        has_id, bracket = f"{name} GLOB '?*[[]*]'", f"instr({name}, '[')"
        fields |= {
            "ph": "'C'",
            "pid": text("pid"),
            "name": f"iif({has_id}, substr({name}, 1, {bracket} - 1), {name})",
            "id": f"iif({has_id}, rtrim(substr({name}, {bracket} + 1), ']'), NULL)",
            "args": f"json({args})",
        }
    members = ", ".join(f"'{key}', {value}" for key, value in fields.items())
    track = f"CAST({column('track_id')} AS INTEGER)"
    return _Plan(f"json_object({members})", time, track, None if table == "counter" else threads)


def _encode_events(path: Path, plan: _Plan, chunk: RowRange) -> tuple[bytes, int, Receipt]:
    """The JSON of the rows, and how many they are."""
    receipt, table = Receipt(), chunk.table
    columns = f"{plan.track}, CAST({plan.event} AS BLOB), typeof({plan.time}) = 'real'"
    with sqlite.reading(path) as db:
        rows: list[Any] = db.execute(f"SELECT {columns} {chunk.sql()}").fetchall()
    if rounded := sum(row[2] for row in rows):
        receipt.warn("Times stored as floating point may be rounded", rounded, table)
    if plan.threads is None:
        events = [event + b",\n" for _, event, _ in rows]
    else:
        unknown = [row[0] for row in rows if row[0] not in plan.threads]
        if unknown:
            text = "Events whose thread the cache does not list are shown in an unknown process"
            receipt.warn(text, len(unknown), table)
        threads = plan.threads | {
            one: _thread(_UNKNOWN_PROCESS, as_text(one)) for one in {*unknown}
        }
        events = [b"%s,%s,\n" % (threads[track], event[1:]) for track, event, _ in rows]
    return b"".join(events).decode(errors="replace").encode(), len(rows), receipt


def _thread(pid: str, tid: str) -> bytes:
    """The start of an event, up to the comma after its tid."""
    return msgspec.json.encode({"pid": pid, "tid": tid})[:-1]


def _metadata(db: Database) -> Iterator[dict[str, object]]:
    for table, own_id, names in (
        ("process", "pid", ("process_name", "label", "process_sort_index")),
        ("thread", "tid", ("thread_name", "thread_sort_index")),
    ):
        for row in db.rows(table):
            ids = {key: as_text(row.get(key)) for key in ("pid", "tid")}
            for name in names:
                key = "labels" if name == "label" else name.removeprefix(f"{table}_")
                value = as_text(row.get(name))
                # Insight names what has no name after its id.
                if value and (key, value) != ("name", ids[own_id]):
                    title = f"{table}_{key}"
                    yield {"ph": "M", "name": title, **ids, "args": {key: value}}


def micros(time_ns: str) -> str:
    """SQL that spells ns as exact µs. What is no number stays so, for the text reader to count."""
    return (
        f"CASE WHEN typeof({time_ns}) = 'integer' AND {time_ns} >= 0 "
        f"THEN printf('%d.%03d', {time_ns} / 1000, {time_ns} % 1000) "
        f"WHEN typeof({time_ns}) = 'real' THEN printf('%!.0fe-3', {time_ns}) "
        f"ELSE {time_ns} || 'e-3' END"
    )
