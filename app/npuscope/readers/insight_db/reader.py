"""The cache is a trace and some CSV files, loaded into tables. They are written out again in the
index's folder for as long as the text reader needs them, so both ways give one result.
"""

import re
from dataclasses import replace
from pathlib import Path

from npuscope.model import held_files
from npuscope.model.receipt import Receipt, Source
from npuscope.readers import sqlite
from npuscope.readers.ascend_db.database import Database, as_text, open_database
from npuscope.readers.ascend_db.scan import Scan
from npuscope.readers.collector import Collector, Kept, Lookup
from npuscope.readers.insight_db import events, sheets
from npuscope.readers.insight_db.lookup import CacheLookup
from npuscope.readers.text import reader as text
from npuscope.readers.vendor import add_side_tables, read_side_files
from npuscope.workers import Pool

_WRITING_SHARE = 0.5
_TRACE_STATUS = "Timeline files parsing status"
_UNREAD = ("static_op", "trace_task_summary", "trace_irq_detail")
_UNFINISHED = re.compile(r"|(UN|NOT_?)FINISH(ED)?", re.IGNORECASE)


def read(source: Source, collector: Collector, pool: Pool) -> None:
    path = sqlite.readable_path(source.files, collector.folder)
    with held_files.scratch_folder(collector.folder) as folder:
        with open_database(path) as db, collector.part(0, _WRITING_SHARE):
            _describe(db, collector.receipt)
            scan = Scan(db, (*events.TABLES, *sheets.TABLES), collector, pool)
            files = (events.write_trace(scan, folder), *sheets.write_kernel_table(scan, folder))
            memory = sheets.write_memory_tables(scan, folder)
        with collector.part(_WRITING_SHARE, 1):
            text.read(replace(source, files=files, side_files=tuple(memory)), collector, pool)
            add_side_tables(read_side_files(memory, collector, pool), collector)


def open_lookup(source: Source, folder: Path, kept: Kept) -> Lookup:
    return CacheLookup(sqlite.readable_path(source.files, folder), kept)


def _describe(db: Database, receipt: Receipt) -> None:
    for table in _UNREAD:
        if rows := db.count(table):
            receipt.note(f"The table {table} of Insight's cache is not shown", rows)
    receipt.note(
        "This is MindStudio Insight's cache, which keeps only part of a kernel table's columns. "
        "For all of them, open the folder that holds the trace and kernel_details.csv"
    )
    status = {as_text(row.get("key")): as_text(row.get("value")) for row in db.rows("status_info")}
    if db.has("status_info"):
        status.setdefault(_TRACE_STATUS, "")
    if any("parsing" in key and _UNFINISHED.fullmatch(value) for key, value in status.items()):
        receipt.warn(
            "Insight had not finished building this cache, so events may be missing. Let it "
            "finish and copy the file again, or open the trace that it was made from"
        )
