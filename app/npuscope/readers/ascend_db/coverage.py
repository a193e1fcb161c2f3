"""Names what a file holds and this reader does not show."""

from collections.abc import Sequence

from npuscope.model.receipt import Receipt
from npuscope.readers import sqlite
from npuscope.readers.ascend_db.columns import TIMES
from npuscope.readers.ascend_db.database import Database, as_text

_ENUMS = (
    "API_TYPE", "HCCL_DATA_TYPE", "HCCL_LINK_TYPE", "HCCL_TRANSPORT_TYPE", "HCCL_RDMA_TYPE",
    "MSTX_EVENT_TYPE", "MEMCPY_OPERATION", "MODULE", "MEMORY", "OVERLAP_ANALYSIS_TYPE",
)  # fmt: skip
# In every other table, a new column shows by itself: in the details, or as a counter.
_ALL_COLUMNS = {
    "STRING_IDS": ("id", "value"),
    "CONNECTION_IDS": ("id", "connectionId"),
    "PYTORCH_CALLCHAINS": ("id", "stack", "stackDepth"),
    "TASK_PMU_INFO": ("globalTaskId", "name", "value"),
    "SAMPLE_PMU_SUMMARY": ("deviceId", "coreType", "coreId", "metric", "value"),
    "STEP_TIME": ("id", "startNs", "endNs"),
    "NPU_INFO": ("id", "name"),
    "HOST_INFO": ("hostUid", "hostName"),
    "RANK_DEVICE_MAP": ("rankId", "deviceId"),
    "SESSION_TIME_INFO": ("startTimeNs", "endTimeNs", "baseTimeNs"),
    "META_DATA": ("name", "value"),
    **{f"ENUM_{name}": ("id", "name") for name in _ENUMS},
}
_NEEDED_COLUMNS = {
    "CONNECTION_IDS": ("id", "connectionId"),
    "PYTORCH_CALLCHAINS": ("id", "stack"),
    "TASK_PMU_INFO": ("globalTaskId", "name", "value"),
    "SAMPLE_PMU_SUMMARY": ("value",),
    "META_DATA": ("name", "value"),
}
_INSIGHT_BOOKKEEPING = ("connectionCats", "status_info")
_MAX_NAMED = 20


def note_unread(db: Database, scanned: Sequence[str], receipt: Receipt) -> None:
    known = {*scanned, *_ALL_COLUMNS, *_INSIGHT_BOOKKEEPING}
    unknown = {
        table: rows for table in db.tables if table not in known if (rows := db.count(table))
    }
    timed = [table for table in unknown if TIMES.intersection(db.tables[table])]
    if timed:
        rows = sum(unknown[table] for table in timed)
        receipt.warn(f"The events or samples of unknown tables are not shown: {_some(timed)}", rows)
    if others := sorted(unknown.keys() - timed):
        receipt.note(f"Unknown tables are not shown: {_some(others)}.")
    if columns := [
        f"{table}.{column}"
        for table, expected in _ALL_COLUMNS.items()
        for column in db.tables.get(table, ())
        if column not in expected
    ]:
        receipt.note(f"Unknown columns are not shown: {_some(columns)}.")
    for table, needed in _NEEDED_COLUMNS.items():
        lacking = [column for column in needed if not db.has(table, column)]
        if lacking and (rows := db.count(table)):
            receipt.warn(f"The rows of {table} are not shown, as it lacks {_some(lacking)}", rows)
    _note_views(db, known, receipt)


def _note_views(db: Database, known: set[str], receipt: Receipt) -> None:
    rest = "FROM sqlite_schema WHERE type IN ('view', 'table') AND NOT ifnull(rootpage, 0)"
    if views := [as_text(name) for (name,) in sqlite.select(db.connection, ["name"], rest)]:
        tell = receipt.warn if known.intersection(views) else receipt.note
        tell(f"Views and virtual tables are never run, so these are not shown: {_some(views)}.")


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MAX_NAMED:,} more" if len(names) > _MAX_NAMED else ""
    return ", ".join(names[:_MAX_NAMED]) + more
