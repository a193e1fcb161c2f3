"""What the titles of `kernel_details.csv` and `op_summary*.csv` mean."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from npuscope.model.columns import Column, ColumnGroup, Unit
from npuscope.model.kernels import STANDARD_COLUMNS, STORED_COLUMNS, TRAITS_KEY, pmu_column
from npuscope.readers.sheets.csv_file import find_sheet, header_key

_TITLES = {
    "step": ("Step Id",),
    "device": ("Device_id",),
    "stream": ("Stream ID",),
    "name": ("Name", "Op Name"),
    "type": ("Type", "OP Type"),
    "core": ("Accelerator Core", "Task Type"),
    "start_ns": ("Start Time(us)", "Task Start Time(us)", "Task Start Time"),
    "duration_ns": ("Duration(us)", "Task Duration(us)"),
    "wait_ns": ("Wait Time(us)", "Task Wait Time(us)"),
    "block_count": ("Block Dim", "Block Num"),
    "mix_block_count": ("Mix Block Dim", "Mix Block Num"),
    "input_shapes": ("Input Shapes",),
    "input_types": ("Input Data Types",),
    "input_formats": ("Input Formats",),
    "output_shapes": ("Output Shapes",),
    "output_types": ("Output Data Types",),
    "output_formats": ("Output Formats",),
    "task_id": ("Task ID",),
    "model_id": ("Model ID",),
    "context_id": ("Context ID",),
    "op_state": ("OP State",),
    "hf32_eligible": ("HF32 Eligible",),
}
_KEYS = {header_key(title): key for key, titles in _TITLES.items() for title in titles}
REQUIRED = ("name", "start_ns", "duration_ns")
# The database's names for the two metrics that the sheet calls otherwise.
_METRICS = {"aicore_time": "aic_total_time", "aiv_time": "aiv_total_time"}
_PMU = re.compile(r"(aic|aiv|aicore)_.+|.+_(time|ratio|rate|cycles|fops|bw|utilization)")
_UNIT = re.compile(
    r"(.*?)(?<!\s)\s*(?:[(\[]([^()\[\]]*)[)\]]|[ _](us))?", re.DOTALL | re.IGNORECASE
)


def is_kernel_header(header: Sequence[str]) -> bool:
    return {_KEYS.get(header_key(title)) for title in header}.issuperset(REQUIRED)


def is_kernel_table(path: Path) -> bool:
    return find_sheet(path, is_kernel_header) is not None


def columns_of(header: Sequence[str]) -> dict[int, Column]:
    """The column at each position, with distinct keys. The store works out the wait itself."""
    columns = {}
    unused = dict(STANDARD_COLUMNS)
    taken = {*STORED_COLUMNS, TRAITS_KEY}
    for position, title in enumerate(header):
        column = unused.pop(_KEYS.get(header_key(title), ""), None)
        if column is None:
            column = _extra_column(title or f"Column {position + 1}")
            while column.key in taken:
                column = replace(column, key=f"{column.key}_2")
            taken.add(column.key)
        if column.key != "wait_ns":
            columns[position] = column
    return columns


def _extra_column(title: str) -> Column:
    parts = _UNIT.fullmatch(unicodedata.normalize("NFKC", title))
    assert parts
    name = re.sub(r"\W+", "_", parts[1].casefold()).strip("_") or "column"
    unit = parts[2] or parts[3] or ""
    in_micros = header_key(unit) == "us"
    if not _PMU.fullmatch(name) or (name.endswith("_time") and not in_micros):
        return Column(name, title, Unit.TEXT)
    column = pmu_column(_METRICS.get(name, name))
    if in_micros and column.unit is Unit.REAL:
        return Column(f"{name}_ns", name, Unit.DURATION, group=ColumnGroup.PMU)
    return column if in_micros or not unit else replace(column, title=f"{name} ({unit})")
