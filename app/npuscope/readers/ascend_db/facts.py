"""Who recorded a capture, its steps, and what it lacks."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime

from npuscope.model.receipt import Identity, Receipt
from npuscope.model.timeline import MAX_TIME_NS, Step
from npuscope.readers import lanes
from npuscope.readers.ascend_db.columns import as_int
from npuscope.readers.ascend_db.database import Database, Row, as_text
from npuscope.readers.ascend_db.device import DeviceTasks
from npuscope.readers.ascend_db.host import Framework
from npuscope.readers.ascend_db.keys import optional
from npuscope.readers.ascend_db.scan import Scan
from npuscope.readers.job import add_ascend_job
from npuscope.readers.meaning.steps import find_steps
from npuscope.readers.text.notes import note_level

_SECOND_NS = 10**9
_UNFINISHED_SESSION_NS = 30 * 60 * _SECOND_NS
_SESSION_TIMES = {
    "startTimeNs": "Recording start",
    "endTimeNs": "Recording end",
    "baseTimeNs": "Base time",
}
_MAX_FACTS = 2000  # from one table
_MAX_FACT_CHARS = 10_000


def describe(scan: Scan, work: DeviceTasks, framework: Framework | None) -> None:
    db, collector = scan.db, scan.collector
    _identify(db, collector.identity, work.devices)
    _describe_session(db, collector.identity, collector.receipt)
    metadata = _metadata(db)
    _add_facts(scan, "META_DATA", metadata)
    add_ascend_job(metadata, collector.identity)
    _add_facts(scan, "SAMPLE_PMU_SUMMARY", _core_summaries(scan))
    collector.steps = _steps(db, collector.receipt)
    find_steps(collector)
    note = collector.receipt.note
    if work.compute_kernels:
        note_level(collector.receipt, work.has_op_types, db.has_value("TASK_PMU_INFO", "value"))
    if framework is not None and db.has_value("PYTORCH_API", "name"):
        if not framework.has_python_calls and not db.has_value("PYTORCH_CALLCHAINS", "stack"):
            note("Operators have no call stacks. Record with with_stack=True.")
        if not any(db.has_value("PYTORCH_API", one) for one in ("inputShapes", "inputDtypes")):
            note("Operators have no input shapes. Record with record_shapes=True.")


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
    all_chips = db.rows("NPU_INFO")
    chips = [row for row in all_chips if as_int(row.get("id")) in devices] or all_chips
    versions = [row for row in db.rows("META_DATA") if row.get("name") == "SCHEMA_VERSION"]
    for label, text in (
        ("Chip", _listed(chips, "name")),
        ("Devices", ", ".join(map(str, devices)) if len(devices) > 1 else ""),
        ("Chip of each device", _pairs(all_chips, "id", "name")),
        ("Rank of each device", _pairs(mapping, "deviceId", "rankId")),
        ("Host id", _listed(hosts, "hostUid")),
        ("Schema version", _listed(versions, "value")),
    ):
        if text:
            identity.facts[label] = text


def _pairs(rows: list[Row], key: str, value: str) -> str:
    """Nothing for a single row, which the other facts cover."""
    pairs = (
        f"{as_text(row.get(key))}: {as_text(row[value])}"
        for row in rows
        if row.get(value) not in (None, -1)
    )
    return ", ".join(dict.fromkeys(pairs)) if len(rows) > 1 else ""


def _describe_session(db: Database, identity: Identity, receipt: Receipt) -> None:
    rows = db.rows("SESSION_TIME_INFO")
    for column, label in _SESSION_TIMES.items():
        if times := [_moment(row[column]) for row in rows if row.get(column) is not None]:
            identity.facts[label] = ", ".join(times)
    for row in rows:
        start_ns, end_ns = as_int(row.get("startTimeNs")), as_int(row.get("endTimeNs"))
        if start_ns is not None and end_ns == start_ns + _UNFINISHED_SESSION_NS:
            receipt.warn(
                "The recording ends exactly 30 minutes after its start, which is what the "
                "profiler writes when it was not stopped properly. The last events may be missing"
            )


def _moment(cell: object) -> str:
    time_ns = as_int(cell)
    if time_ns is None or time_ns < 0:
        return as_text(cell)
    seconds, rest_ns = divmod(time_ns, _SECOND_NS)
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S}.{rest_ns:09d} UTC"


def _metadata(db: Database) -> dict[str, str]:
    facts = {as_text(row.get("name")): as_text(row.get("value")) for row in db.rows("META_DATA")}
    if facts.pop("SCHEMA_VERSION", None):
        for part in ("MAJOR", "MINOR", "MICRO"):
            facts.pop(f"SCHEMA_VERSION_{part}", None)
    return facts


def _core_summaries(scan: Scan) -> dict[str, str]:
    """Sampled PMU values over the whole capture: they have no time to be drawn at."""

    def text(cell: object) -> str:
        return scan.text(cell) if isinstance(cell, int) else as_text(cell)

    cores = defaultdict(list)
    for row in scan.db.rows("SAMPLE_PMU_SUMMARY"):
        words = ("Sampled PMU,", text(row.get("coreType")), "core", as_text(row.get("coreId")))
        label = lanes.device_group(" ".join(filter(None, words)), as_int(row.get("deviceId")))
        if row.get("value") is not None:
            cores[label].append(f"{text(row.get('metric'))} {as_text(row['value'])}".strip())
    return {label: ", ".join(metrics) for label, metrics in cores.items()}


def _add_facts(scan: Scan, table: str, found: dict[str, str]) -> None:
    note, facts = scan.collector.receipt.note, scan.collector.identity.facts
    given = [(label, text) for label, text in found.items() if label and text]
    for label, text in given[:_MAX_FACTS]:
        if len(text) > _MAX_FACT_CHARS:
            note(f"Facts of {table} are cut at {_MAX_FACT_CHARS:,} characters", 1)
            text = text[:_MAX_FACT_CHARS] + "…"
        facts[f"{label} ({table})" if label in facts else label] = text
    if len(given) > _MAX_FACTS:
        note(f"Only the first {_MAX_FACTS:,} facts of {table} are shown", len(given))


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
