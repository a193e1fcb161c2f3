"""Workers turn ranges of rows into number columns; the joins are done here, in numpy."""

from pathlib import Path

import numpy as np

from npuscope.model.receipt import Source
from npuscope.readers import sqlite
from npuscope.readers.ascend_db import (
    counters,
    coverage,
    derived,
    device,
    facts,
    flows,
    host,
    side_tables,
)
from npuscope.readers.ascend_db.database import open_database
from npuscope.readers.ascend_db.lookup import DatabaseLookup
from npuscope.readers.ascend_db.scan import Scan
from npuscope.readers.collector import Collector, Kept, Lookup
from npuscope.workers import Pool

_FIRST_STAGE = (
    "MSTX_EVENTS",  # markers name their tasks
    "TASK",
    "COMPUTE_TASK_INFO",
    "COMMUNICATION_SCHEDULE_TASK_INFO",
    "COMMUNICATION_OP",
)
_SCANNED = (
    *host.TABLES,
    *device.TABLES,
    *flows.TABLES,
    *counters.TABLES,
    *derived.TABLES,
    *side_tables.TABLES,
)


def read(source: Source, collector: Collector, pool: Pool) -> None:
    with open_database(sqlite.readable_path(source.files, collector.folder)) as db:
        scan = Scan(db, _FIRST_STAGE if source.whole else _SCANNED, collector, pool)
        if source.whole:
            facts.describe(scan, device.read(scan, host.read_markers(scan)), None)
        else:
            _read_events(scan)
            counters.read(scan)
            derived.read(scan)
        side_tables.index(scan)
        coverage.note_unread(db, _SCANNED, collector.receipt)
        scan.keep_chunks()


def open_lookup(source: Source, folder: Path, kept: Kept) -> Lookup:
    return DatabaseLookup(sqlite.readable_path(source.files, folder), kept)


def _read_events(scan: Scan) -> None:
    work = device.read(scan, host.read_markers(scan))
    connections = np.append(work.connection, work.model_tasks["connectionId"])
    flows.add_launches(scan, host.read_cann(scan, connections), work)
    framework = host.read_pytorch(scan)
    flows.add_framework_flows(scan, framework, work)
    host.read_others(scan)
    facts.describe(scan, work, framework)
