"""The details of one slice, fetched from the database when they are asked for."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec

from npuscope.model.arrays import Array, Ints
from npuscope.model.columns import Unit
from npuscope.model.fields import OwnLabel, own_labels
from npuscope.model.kernels import pmu_column
from npuscope.model.progress import Progress
from npuscope.model.timeline import ARGUMENTS, CALL_STACK, PMU, SHAPES, Section
from npuscope.model.translation import translatable
from npuscope.model.units import exact_duration
from npuscope.readers.ascend_db import keys, side_tables
from npuscope.readers.ascend_db.columns import RowRange, as_int, as_real
from npuscope.readers.ascend_db.database import (
    NOT_SET,
    Database,
    Row,
    as_text,
    open_database,
    plain,
)
from npuscope.readers.ascend_db.scan import KEPT_CHUNKS
from npuscope.readers.collector import Kept, Lookup

Fields = list[tuple[str, str]]

COMMUNICATION = translatable("Communication")

_STRINGS = frozenset((
    "name", "opName", "taskType", "opType", "groupName", "algType", "message", "domainId", "args",
    "attrInfo", "opState", "hf32Eligible", "gridDim", "stack", "inputFormats", "inputDataTypes",
    "inputDtypes", "inputShapes", "outputFormats", "outputDataTypes", "outputShapes",
    "operatorName", "component",
))  # fmt: skip
_ENUMS = {
    "type": "ENUM_API_TYPE",
    "eventType": "ENUM_MSTX_EVENT_TYPE",
    "memcpyOperation": "ENUM_MEMCPY_OPERATION",
    "dataType": "ENUM_HCCL_DATA_TYPE",
    "linkType": "ENUM_HCCL_LINK_TYPE",
    "rdmaType": "ENUM_HCCL_RDMA_TYPE",
    "transportType": "ENUM_HCCL_TRANSPORT_TYPE",
}
_NO_ENUM = (65534, 65535)
_NO_ID = (-1, NOT_SET, (1 << 63) - 1)
_AMOUNTS = ("size", "count")
_DURATIONS = ("duration", "activeDuration")
# The slice itself has the times; the last three are MindStudio Insight's own bookkeeping.
_HIDDEN = ("startNs", "endNs", "timestampNs", "callchainId", "depth", "waitNs", "opConnectionId")
_LABELS = own_labels(
    {
        "attrInfo": "Attributes",
        "blockDim": "Blocks",
        "blockNum": "Blocks",
        "block_dim": "Blocks",
        "mixBlockDim": "Mix blocks",
        "mixBlockNum": "Mix blocks",
        "hf32Eligible": "HF32 eligible",
        "inputDtypes": "Input types",
        "inputDataTypes": "Input types",
        "outputDataTypes": "Output types",
        "rdmaType": "RDMA type",
        "size": "Size (bytes)",
        "bandwidth": "Bandwidth (B/s)",
        "globalPid": "Process id",
        "endGlobalTid": "End thread id",
        "domainId": "Domain",
        "args": "Arguments",
        "addr": "Address",
        "streamPtr": "Stream pointer",
        "totalAllocate": "Total allocated (bytes)",
        "totalReserve": "Total reserved (bytes)",
        "allocationTime": "Allocation time (ns)",
        "releaseTime": "Release time (ns)",
        "activeReleaseTime": "Active release time (ns)",
        **{
            f"{moment}Total{total}": f"{total} at {moment} (bytes)"
            for moment in ("allocation", "release")
            for total in ("Allocated", "Reserved", "Active")
        },
    }
)
_TABLE_LABELS = own_labels(
    {
        ("COMPUTE_TASK_INFO", "taskType"): "Core",
        ("COMMUNICATION_SCHEDULE_TASK_INFO", "taskType"): "Core",
        ("COMMUNICATION_TASK_INFO", "name"): "Collective",
        ("COMMUNICATION_OP", "count"): "Count (elements)",
        ("OP_MEMORY", "duration"): "Held for",
    }
)
_TASK_JOINS = ("COMPUTE_TASK_INFO", "COMMUNICATION_SCHEDULE_TASK_INFO", "MEMCPY_INFO")


class DatabaseLookup(Lookup):
    """Each call has its own connection, so a long scan holds up no other thread."""

    def __init__(self, path: Path, kept: Kept) -> None:
        self._path = path
        self._chunks = msgspec.json.decode(kept(KEPT_CHUNKS, 0), type=list[RowRange])
        self._side = side_tables.SideTables(kept)

    def details(self, ref: int) -> list[Section]:
        with open_database(self._path) as db:
            table, row = self._row(db, ref)
            if table == "TASK":
                sections = self._task(db, row, self._side.run_of(ref))
            elif table == "PYTORCH_API":
                sections = self._operator(db, row)
            else:
                sections = {ARGUMENTS: _fields(db, table, row)}
        return [Section(title, tuple(fields)) for title, fields in sections.items() if fields]

    def call_stack(self, ref: int) -> list[str]:
        """The other details of an operator take a scan of a large table."""
        with open_database(self._path) as db:
            return [text for _, text in self._frames(db, self._row(db, ref)[1])]

    def kernel_columns(
        self, keys: Sequence[str], refs: Ints, progress: Progress
    ) -> dict[str, Array]:
        with open_database(self._path) as db:
            return self._side.pmu_columns(db, keys, refs, progress)

    def _task(self, db: Database, task: Row, run: int) -> dict[str, Fields]:
        task_id = task.get("globalTaskId")

        def joined(table: str) -> Fields:
            rows = db.rows_with(table, "globalTaskId", task_id)
            row = rows[run if run < len(rows) else 0] if rows else {}
            return _fields(db, table, row | {"globalTaskId": None})

        infos = [field for table in _TASK_JOINS for field in joined(table)]
        arguments, shapes = _split_shapes(infos + _fields(db, "TASK", task))
        return {
            ARGUMENTS: arguments,
            COMMUNICATION: joined("COMMUNICATION_TASK_INFO"),
            SHAPES: shapes,
            PMU: _pmu(db, self._side.rows_with(db, side_tables.PMU, task_id), run),
        }

    def _operator(self, db: Database, row: Row) -> dict[str, Fields]:
        # The row's own connectionId is only a key to the real ones.
        links = db.rows_with("CONNECTION_IDS", "id", row.get("connectionId"))
        row["connectionId"] = ", ".join(as_text(link.get("connectionId")) for link in links)
        shapes, types = (
            _text(db, row.pop(name, None)).replace("\r\n", "")
            for name in ("inputShapes", "inputDtypes")
        )
        if _has_letters(shapes) and not _has_letters(types):
            shapes, types = types, shapes
        return {
            ARGUMENTS: _fields(db, "PYTORCH_API", row),
            SHAPES: [one for one in (("Input shapes", shapes), ("Input types", types)) if one[1]],
            CALL_STACK: self._frames(db, row),
        }

    def _frames(self, db: Database, row: Row) -> Fields:
        frames = self._side.rows_with(db, side_tables.CALL_CHAINS, row.get("callchainId"))
        frames.sort(key=lambda frame: as_int(frame.get("stackDepth")) or 0)
        return [(as_text(one.get("stackDepth")), _text(db, one.get("stack"))) for one in frames]

    def _row(self, db: Database, ref: int) -> tuple[str, Row]:
        number, position = keys.split_ref(ref)
        chunk = self._chunks[number]
        (row,) = db.rows(chunk.table, f"{chunk.sql()} LIMIT 1 OFFSET {position}")
        return chunk.table, row


def _fields(db: Database, table: str, row: Row) -> Fields:
    fields: Fields = []
    for column, cell in row.items():
        label = _TABLE_LABELS.get((table, column)) or _LABELS.get(column) or _spaced(column)
        if column in _HIDDEN or cell is None:
            continue
        if column == "globalTid" and isinstance(cell, int):
            fields += [
                (OwnLabel("Process id"), str(cell >> 32)),
                (OwnLabel("Thread id"), str(cell & NOT_SET)),
            ]
        elif column == "blockDim" and "blockNum" in row:
            fields.append((OwnLabel("Thread block size"), _text(db, cell)))
        elif (table, column) == ("NPU_OP_MEM", "type"):
            names = db.enum("ENUM_MEMORY")
            fields.append((label, names.get(cell, "") if names else _text(db, cell)))
        elif (table, column) == ("OVERLAP_ANALYSIS", "type"):
            continue  # it is the slice's name
        else:
            fields.append((label, _value(db, column, cell)))
    return [field for field in fields if field[1]]


def _value(db: Database, column: str, cell: object) -> str:
    if column in _STRINGS:
        return _text(db, cell)
    if not isinstance(cell, int):
        return as_text(cell)
    if column in _ENUMS:
        # The oldest files, known by ENUM_MEMORY, keep the HCCL names in STRING_IDS.
        if "HCCL" in _ENUMS[column] and db.has("ENUM_MEMORY") and not db.has(_ENUMS[column]):
            return _text(db, cell)
        if cell in _NO_ENUM and column != "memcpyOperation":
            return ""
        return db.enum(_ENUMS[column]).get(cell, str(cell))
    if column in _DURATIONS:
        return exact_duration(cell)
    if cell == -1 or (cell in _NO_ID and column not in _AMOUNTS):
        return ""
    return str(cell & NOT_SET if column == "endGlobalTid" else cell)


def _text(db: Database, cell: object) -> str:
    string_id = as_int(cell)
    if string_id is None:
        return plain(as_text(cell))
    return plain(db.strings([string_id]).get(string_id, ""))


def _pmu(db: Database, rows: list[Row], run: int) -> Fields:
    fields, seen = [], Counter[str]()
    for row in rows:
        metric, cell = _text(db, row.get("name")), row.get("value")
        seen[metric] += 1
        if seen[metric] == run + 1 and cell is not None:
            number = as_real(cell)
            timed = pmu_column(metric).unit is Unit.DURATION
            if timed and number is not None and math.isfinite(number):
                fields.append((metric, exact_duration(round(number))))
            else:
                fields.append((metric, as_text(cell)))
    return fields


def _split_shapes(fields: Fields) -> tuple[Fields, Fields]:
    shapes = [field for field in fields if field[0].startswith(("Input ", "Output "))]
    order = ("shapes", "types", "formats")
    shapes.sort(key=lambda one: (one[0][0], [not one[0].endswith(word) for word in order]))
    return [field for field in fields if field not in shapes], shapes


def _spaced(column: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column).capitalize()


def _has_letters(text: str) -> bool:
    return any(character.isalpha() for character in text)
