"""Rows as CSV, safe to print on a terminal and to open in a spreadsheet."""

import csv
import functools
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from npuscope.model.files import drafted
from npuscope.model.progress import Progress
from npuscope.model.text import printable
from npuscope.workers import run_apart

if TYPE_CHECKING:  # the command line imports `printable` before it needs numpy
    from npuscope.analysis.kernels.columns import Sheet

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_SHEET_LIMIT = 10**15
APART_CELLS = 100_000
"""A larger sheet is written by another process: a busy thread would starve the window."""


@functools.lru_cache(4096)
def inert(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    text = printable(text)
    return f"'{text}" if _FORMULA.match(text) else text


def pasteable(text: str) -> str:
    """A spreadsheet strips the quotes around a pasted cell, which could bare a formula."""
    text = inert(text)
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text


def csv_cell(value: object) -> object:
    if isinstance(value, str):
        return inert(value)
    # Spreadsheets round numbers to 15 digits. A tab after one keeps it whole, as in the
    # profiler's own files, and parsers of numbers skip it.
    if isinstance(value, int) and abs(value) >= _SHEET_LIMIT:
        return f"{value}\t"
    return value


def write_csv(file: TextIO, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(inert, header))
    writer.writerows(map(csv_cell, row) for row in rows)


def write_sheet(file: TextIO, sheet: "Sheet", progress: Progress | None = None) -> None:
    rows = (row for chunk in sheet.chunks(progress) for row in zip(*chunk, strict=True))
    write_csv(file, sheet.keys, rows)


def save_sheet(path: Path, sheet: "Sheet", progress: Progress) -> None:
    """The file appears whole or not at all. Its byte order mark tells Excel that it is UTF-8."""
    with drafted(path) as draft:
        if len(sheet.rows) * len(sheet.keys) >= APART_CELLS:
            run_apart(_fill, (draft, sheet.loaded(progress)), progress)
        else:
            _fill((draft, sheet), progress)
        progress.check()


def _fill(task: tuple[Path, "Sheet"], progress: Progress) -> None:
    draft, sheet = task
    with draft.open("w", encoding="utf-8-sig", newline="") as file:
        write_sheet(file, sheet, progress)
