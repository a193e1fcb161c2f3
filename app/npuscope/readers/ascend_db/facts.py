"""Who recorded a capture, its steps, and what it lacks."""

from collections.abc import Iterable, Sequence

from npuscope.model.receipt import Identity, Receipt
from npuscope.model.timeline import MAX_TIME_NS, Step
from npuscope.readers import sqlite
from npuscope.readers.ascend_db.columns import TIMES, as_int
from npuscope.readers.ascend_db.database import Database, Row, as_text
from npuscope.readers.ascend_db.device import Work
from npuscope.readers.ascend_db.host import Framework
from npuscope.readers.ascend_db.keys import optional
from npuscope.readers.collector import Collector

_NOT_EVENTS = ("STEP_TIME", "OVERLAP_ANALYSIS")


def describe(db: Database, collector: Collector, work: Work, framework: Framework) -> None:
    _identify(db, collector.identity, work.devices)
    steps = _steps(db, collector.receipt) or framework.steps
    collector.steps += sorted(steps, key=lambda step: step.start_ns)
    note = collector.receipt.note
    if work.compute_kernels and not work.typed_kernels:
        note(
            "Kernels have no op type, core, shapes or PMU values, as at Level0. Record with "
            "profiler_level=Level1 or higher (msprof: --task-time=l1)."
        )
    elif work.compute_kernels and not db.has_value("TASK_PMU_INFO", "value"):
        note("Kernels have no PMU values. Record with aic_metrics set (msprof: --aic-metrics).")
    if db.has_value("PYTORCH_API", "name"):
        if not framework.has_python_calls and not db.has_value("PYTORCH_CALLCHAINS", "stack"):
            note("Operators have no call stacks. Record with with_stack=True.")
        if not any(db.has_value("PYTORCH_API", one) for one in ("inputShapes", "inputDtypes")):
            note("Operators have no input shapes. Record with record_shapes=True.")


def note_unread(db: Database, known: Sequence[str], receipt: Receipt) -> None:
    """A later schema may add tables of events or samples."""
    for table, columns in db.tables.items():
        if table not in (*known, *_NOT_EVENTS) and TIMES.intersection(columns):
            query = f"SELECT count(*) FROM {sqlite.quoted(table)}"
            if count := db.connection.execute(query).get:
                receipt.warn(f"The rows of the unknown table {table} are not shown", count)


def _identify(db: Database, identity: Identity, devices: list[int]) -> None:
    mapping = db.rows("RANK_DEVICE_MAP")
    devices = devices or _ids(mapping, "deviceId")
    if devices:
        identity.device = devices[0] if len(devices) == 1 else None
    ours = [row for row in mapping if as_int(row.get("deviceId")) in devices]
    if len(ranks := _ids(ours or mapping, "rankId")) == 1:
        identity.rank = ranks[0]
    hosts = db.rows("HOST_INFO")
    identity.host = _listed(hosts, "hostName") or identity.host
    chips = [row for row in db.rows("NPU_INFO") if not devices or as_int(row.get("id")) in devices]
    versions = [row for row in db.rows("META_DATA") if row.get("name") == "SCHEMA_VERSION"]
    for label, text in (
        ("Chip", _listed(chips, "name")),
        ("Devices", ", ".join(map(str, devices)) if len(devices) > 1 else ""),
        ("Host id", _listed(hosts, "hostUid")),
        ("Schema version", _listed(versions, "value")),
    ):
        if text:
            identity.facts[label] = text


def _ids(rows: Iterable[Row], column: str) -> list[int]:
    numbers = (as_int(row.get(column)) for row in rows)
    return sorted({one for one in numbers if one is not None and optional(one) is not None})


def _listed(rows: Iterable[Row], column: str) -> str:
    return ", ".join(sorted({as_text(row.get(column)) for row in rows} - {""}))


def _steps(db: Database, receipt: Receipt) -> list[Step]:
    steps: list[Step] = []
    for row in db.rows("STEP_TIME"):
        start_ns, end_ns = as_int(row.get("startNs")), as_int(row.get("endNs"))
        if start_ns is None or end_ns is None or not 0 <= start_ns <= end_ns <= MAX_TIME_NS:
            receipt.warn("Steps with an impossible time were skipped", 1, "STEP_TIME")
        else:
            steps.append(Step(as_text(row.get("id")) or str(len(steps)), start_ns, end_ns))
    return steps
