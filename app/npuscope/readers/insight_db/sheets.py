"""Writes the tables that Insight made of CSV files as those files again."""

import csv
import io
import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import product
from pathlib import Path

from npuscope.readers import sqlite
from npuscope.readers.ascend_db.columns import RowRange
from npuscope.readers.ascend_db.scan import Scan
from npuscope.readers.insight_db.events import micros

_KERNELS = "kernel_detail"
TABLES = (_KERNELS, "operator", "record", "module")

_KERNEL_TITLES = {
    "deviceId": "Device_id",
    "step_id": "Step Id",
    "task_id": "Task ID",
    "name": "Name",
    "op_type": "Type",
    "accelerator_core": "Accelerator Core",
    "start_time": "Start Time(us)",
    "duration": "Duration(us)",
    "wait_time": "Wait Time(us)",
    "block_dim": "Block Dim",
    "block_num": "Block Num",
    "input_shapes": "Input Shapes",
    "input_data_types": "Input Data Types",
    "input_formats": "Input Formats",
    "output_shapes": "Output Shapes",
    "output_data_types": "Output Data Types",
    "output_formats": "Output Formats",
}
_UNITS = {"us": "us", "PCT": "%", "GB_s": "GB/s", "KB": "KB"}
_UNIT = re.compile(rf"_({'|'.join(_UNITS)})_$")


def write_kernel_table(scan: Scan, folder: Path) -> list[Path]:
    if not _usable(scan, _KERNELS, "name", "start_time", "duration"):
        return []
    names = [name for name in scan.db.tables[_KERNELS] if name != "id"]
    # A lone device number may be the rank, which Insight puts there; the trace's lanes know better.
    devices = f"SELECT count(DISTINCT {scan.db.column(_KERNELS, 'deviceId')}) FROM {_KERNELS}"
    if scan.db.connection.execute(devices).get == 1:
        names.remove("deviceId")
    columns = {_kernel_title(name): sqlite.quoted(name) for name in names}
    columns[_KERNEL_TITLES["start_time"]] = micros("start_time")
    return [_write(scan, _KERNELS, folder / "kernel_details.csv", columns)]


def write_memory_tables(scan: Scan, folder: Path) -> list[Path]:
    return [
        _write(scan, table, folder / f"memory_{table}.csv", columns(partial(scan.db.column, table)))
        for table, columns, needed in (
            ("operator", _allocations, ("size", "allocationTime")),
            ("record", _allocator_totals, ("component", "timestamp")),
            ("module", _module_totals, ("component", "timestamp")),
        )
        if _usable(scan, table, *needed)
    ]


def _allocations(column: Callable[[str], str]) -> dict[str, str]:
    """Insight stores a blank cell as 0, so what hangs on a time of 0 is made blank again."""

    def given(time: str, value: str) -> str:
        return f"iif({column(time)} = 0, NULL, {value})"

    columns = {"Name": column("name"), "Size(KB)": column("size")}
    for title, time in (
        ("Allocation", "allocationTime"),
        ("Release", "releaseTime"),
        ("Active Release", "activeReleaseTime"),
    ):
        columns[f"{title} Time(us)"] = given(time, micros(column(time)))
    for title, end, duration in (
        ("Duration(us)", "releaseTime", "duration"),
        ("Active Duration(us)", "activeReleaseTime", "activeDuration"),
    ):
        columns[title] = given("allocationTime", given(end, column(duration)))
    for end, total in product(("allocation", "release"), ("Allocated", "Reserved")):
        value = column(f"{end}Total{total}")
        columns[f"{end.title()} Total {total}(MB)"] = given(f"{end}Time", value)
    return columns | {
        # GE's allocations have no active totals.
        "Allocation Total Active(MB)": f"nullif({column('allocationTotalActive')}, 0)",
        "Release Total Active(MB)": given("activeReleaseTime", column("releaseTotalActive")),
        "Stream Ptr": column("streamPtr"),
        "Device Type": _npu(column),
    }


def _allocator_totals(column: Callable[[str], str]) -> dict[str, str]:
    def blank_for(components: str, name: str) -> str:
        """These components have no such total, and their blanks are stored as 0."""
        return f"iif(component IN ({components}), nullif({column(name)}, 0), {column(name)})"

    return {
        "Component": "component",
        "Timestamp(us)": micros("timestamp"),
        "Total Allocated(MB)": blank_for("'APP'", "total_allocated"),
        "Total Reserved(MB)": column("total_reserve"),
        "Total Active(MB)": blank_for("'APP', 'GE'", "total_active"),
        "Device Type": _npu(column),
    }


def _module_totals(column: Callable[[str], str]) -> dict[str, str]:
    return {
        "Component": "component",
        "Timestamp(us)": micros("timestamp"),
        "Total Reserved(MB)": column("total_reserved"),
        "Device": _npu(column),
    }


def _npu(column: Callable[[str], str]) -> str:
    device = column("deviceId")
    return f"iif({device} GLOB '[0-9]*', 'NPU:' || {device}, {device})"


def _kernel_title(name: str) -> str:
    return _KERNEL_TITLES.get(name) or _UNIT.sub(lambda unit: f"({_UNITS[unit[1]]})", name)


def _usable(scan: Scan, table: str, *needed: str) -> bool:
    if not any(chunk.table == table for chunk in scan.chunks):
        return False
    if missing := [name for name in needed if not scan.db.has(table, name)]:
        scan.collector.receipt.warn(
            f"The table {table} of Insight's cache was left out, as it lacks columns: "
            + ", ".join(missing)
        )
    return not missing


def _write(scan: Scan, table: str, path: Path, columns: Mapping[str, str]) -> Path:
    """`columns` has the SQL for each title."""
    with path.open("wb") as file:
        file.write(_lines([tuple(columns)]))
        for _, lines in scan.map(table, partial(_encode_rows, scan.db.path, [*columns.values()])):
            file.write(lines)
    return path


def _encode_rows(path: Path, values: list[str], chunk: RowRange) -> bytes:
    columns = [f"iif(typeof({one}) = 'blob', CAST({one} AS TEXT), {one})" for one in values]
    with sqlite.reading(path) as db:
        return _lines(sqlite.select(db, columns, chunk.sql()))


def _lines(rows: list[tuple[object, ...]]) -> bytes:
    lines = io.StringIO()
    csv.writer(lines).writerows(rows)
    return lines.getvalue().replace("\0", "\ufffd").encode()
