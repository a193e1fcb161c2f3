"""Reads a kernel table: `kernel_details.csv`, `op_summary*.csv`, or the slices of one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints
from npuscope.model.columns import Column, ColumnData, Texts, Unit
from npuscope.model.errors import InputError
from npuscope.model.kernels import COMMUNICATION, COMMUNICATION_CORE, COMPUTE, STANDARD_COLUMNS
from npuscope.model.receipt import Receipt
from npuscope.readers.meaning.tasks import NO_ID, core_of
from npuscope.readers.sheets import numbers
from npuscope.readers.sheets.columns import GrowingTable
from npuscope.readers.sheets.csv_file import (
    Block,
    CsvFile,
    blocks,
    find_sheet,
    read_cells,
    time_mark,
)
from npuscope.readers.sheets.kernel_header import columns_of, is_kernel_header
from npuscope.readers.sheets.plain import holds, texts_of
from npuscope.workers import Pool

SPREADSHEET_GRAIN_NS = 10_000
"""A spreadsheet keeps 15 digits, and an epoch time in µs has 16."""
_COLLECTIVE_CORES = ("HCCL", COMMUNICATION_CORE)
_ROUNDED_ROWS = 6  # fewer could all end in zero by chance
_EPOCH_NS = 10**18
_WHOLE_STEP = re.compile(r"(\d+)[.,]0+")


@dataclass(frozen=True, slots=True)
class KernelSheet:
    columns: dict[str, ColumnData]  # rows in the order of the files; integers are narrowed
    extra_columns: list[Column]
    starts_lost: bool  # a spreadsheet has rounded the start times away


@dataclass(slots=True)
class _Batch:
    fraction: float
    receipt: Receipt = field(default_factory=Receipt)
    columns: dict[str, ColumnData] = field(default_factory=dict)
    starts_lost: bool = False


def read_kernel_table(
    paths: Sequence[Path], pool: Pool, receipt: Receipt, report: Callable[[float], None]
) -> KernelSheet:
    sheets = [_sheet(path) for path in paths]
    known = {one.key: one for sheet in sheets for one in columns_of(sheet.header).values()}
    table = GrowingTable({key: column.unit for key, column in known.items()}, integers="i1")
    starts_lost = False
    for done, sheet in enumerate(sheets):
        own = columns_of(sheet.header)
        numeric = [at for at, column in own.items() if column.unit is not Unit.TEXT]
        # Two sheets may give one key to columns of different units: the last sheet's stands.
        kept = {column.key for column in own.values() if column.unit is known[column.key].unit}
        for batch in pool.map(partial(_read_batch, own), blocks(sheet, numeric)):
            table.append({key: data for key, data in batch.columns.items() if key in kept})
            receipt.extend(batch.receipt)
            starts_lost |= batch.starts_lost
            report((done + batch.fraction) / len(sheets))
    columns = table.finish()
    _mark_collectives(columns)
    _clear_level0_blocks(columns)
    if not starts_lost:
        _warn_of_rounding(np.asarray(columns["start_ns"]), receipt)
    extras = [_typed(one, columns) for key, one in known.items() if key not in STANDARD_COLUMNS]
    return KernelSheet(columns, [one for one in extras if one], starts_lost)


def _sheet(path: Path) -> CsvFile:
    sheet = find_sheet(path, is_kernel_header)
    if sheet is None:
        raise InputError(
            f"{path} is not a kernel table: no header names a kernel's name, start and duration. "
            "Open the kernel_details.csv or op_summary*.csv that the profiler wrote."
        )
    return sheet


def _read_batch(columns: dict[int, Column], block: Block) -> _Batch:
    batch = _Batch(block.fraction)
    cells = read_cells(block, batch.receipt)
    if not cells.lines:
        return batch

    def warn(text: str, rows: Sequence[int]) -> None:
        if rows:
            batch.receipt.warn(text, len(rows), block.sheet.place(cells.lines[rows[0]]))

    at = {column.key: position for position, column in columns.items()}
    converted = {}
    for position, column in columns.items():
        mark = block.marks.get(position, "")
        if column.unit.is_time:
            mark = time_mark(block, cells, position, batch.receipt)
        converted[position] = _convert(column, cells.columns[position], mark)
    usable = converted[at["start_ns"]][1] & converted[at["duration_ns"]][1]
    skipped = np.flatnonzero(~usable).tolist()
    warn("Rows without a readable start and duration were skipped", skipped)
    for position, (data, valid) in converted.items():
        texts, column = cells.columns[position], columns[position]
        warn(
            f"Cells of the column {column.title} that hold no number are left empty",
            numbers.not_missing(texts, usable & ~valid),
        )
        batch.columns[column.key] = data[usable] if skipped else data

    lost = _lost_starts(cells.columns[at["start_ns"]], block.marks[at["start_ns"]], usable)
    batch.starts_lost = bool(lost)
    warn(
        "A spreadsheet has rounded the start times away (as in 1.69512E+15). Durations are "
        "still right; for a timeline, open the file that the profiler wrote",
        lost,
    )
    return batch


def _convert(column: Column, cells: Sequence[str], mark: str) -> tuple[ColumnData, Flags]:
    """A column's data, and the rows in which it has a value."""
    data: Array
    match column.unit:
        case Unit.TEXT:
            texts = texts_of(cells)
            values = [_text(column.key, cell) for cell in texts.values]
            return Texts(texts.codes, values), np.ones(len(cells), bool)
        case Unit.INTEGER:
            data = numbers.integers(cells, mark)
            unset = (data == NO_ID) & column.key.endswith("_id")
            return np.where(unset, NONE, data), data != NONE
        case Unit.REAL:
            data = numbers.reals(cells, mark)
            return data, ~np.isnan(data)
        case _:
            data, valid = numbers.micros(cells, mark)
            return np.where(valid, data, NONE), valid


def _text(key: str, cell: str) -> str:
    text = cell.strip()
    if key.endswith("_shapes"):
        text = text.strip('"')
    if key == "step" and (whole := _WHOLE_STEP.fullmatch(text)):
        return whole[1]  # pandas makes floats of a column with gaps
    return "" if text in ("N/A", "#N/A") else text


def _lost_starts(texts: Sequence[str], mark: str, usable: Flags) -> list[int]:
    if not holds(texts, "eE"):
        return []
    rows = np.flatnonzero(usable).tolist()
    return [row for row in rows if numbers.is_rounded_away(texts[row], mark)]


def _warn_of_rounding(start_ns: Ints, receipt: Receipt) -> None:
    many = len(start_ns) >= _ROUNDED_ROWS
    if many and start_ns.min() >= _EPOCH_NS and not (start_ns % SPREADSHEET_GRAIN_NS).any():
        receipt.warn(
            "The start times are rounded to 10 µs, as a spreadsheet saves them. For exact "
            "times, open the file that the profiler wrote"
        )


def _rows_where(column: ColumnData, test: Callable[[str], bool]) -> Flags:
    assert isinstance(column, Texts)
    return column.where(test)


def _mark_collectives(columns: dict[str, ColumnData]) -> None:
    """Level0 gives no core, so there the name has to tell."""
    core = columns.get("core", Texts.repeat("", len(columns["name"])))
    assert isinstance(core, Texts)
    named = _rows_where(columns["name"], lambda name: name.lower().startswith("hcom_"))
    collective = _rows_where(core, lambda text: text.upper() in _COLLECTIVE_CORES)
    collective |= named & _rows_where(core, lambda text: not text)
    cores = Texts.of([*map(core_of, core.values), COMMUNICATION_CORE])
    columns["core"] = cores[np.where(collective, len(core.values), core.codes)]
    columns["kind"] = Texts(collective.astype(np.int64), [COMPUTE, COMMUNICATION])


def _clear_level0_blocks(columns: dict[str, ColumnData]) -> None:
    """Level0 knows no core and no block count, but writes 0 for the count."""
    if "block_count" in columns:
        counts = np.asarray(columns["block_count"])
        unknown = _rows_where(columns["core"], lambda core: core in ("", COMMUNICATION_CORE))
        counts[unknown & (counts == 0)] = NONE


def _typed(column: Column, columns: dict[str, ColumnData]) -> Column | None:
    """An unknown column becomes numeric if every cell allows it, and goes if it is blank."""
    texts = columns[column.key]
    if not isinstance(texts, Texts):
        return column
    given = [value for value in texts.values if value]
    if not given:
        del columns[column.key]
        return None
    if all(re.fullmatch(r"0|[1-9][0-9]{0,17}", value) for value in given):
        columns[column.key] = numbers.integers(texts.values, ".")[texts.codes]
        return replace(column, unit=Unit.INTEGER)
    if all(re.fullmatch(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?", value) for value in given):
        columns[column.key] = numbers.reals(texts.values, ".")[texts.codes]
        return replace(column, unit=Unit.REAL)
    return column
