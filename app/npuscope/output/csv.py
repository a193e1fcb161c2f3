"""Tables for spreadsheets: as CSV, or to paste. No cell is a formula."""

import codecs
import csv
import functools
import re
from pathlib import Path
from typing import TextIO

from npuscope.model.files import FileKind, OutputFile
from npuscope.model.progress import Progress
from npuscope.model.table import Paged, Table
from npuscope.model.text import printable
from npuscope.output.cells import exact, exact_title, flat
from npuscope.store.profile_files import is_profilers
from npuscope.workers import run_apart

APART_CELLS = 100_000
"""A larger table is written by another process: a busy thread would starve the window."""
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?(e[-+][0-9]+)?%?")
_SHEET_LIMIT = 10**15


@functools.lru_cache(4096)
def inert(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    text = printable(text)
    return f"'{text}" if _FORMULA.match(text) else text


def pasteable(text: str) -> str:
    """A spreadsheet strips the quotes around a pasted cell, which could bare a formula."""
    text = text if _NEGATIVE_NUMBER.fullmatch(text) else inert(text)
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text


def tab_separated(table: Table, origin_ns: int) -> str:
    """To paste: under the titles, with every digit."""
    lines = [list(map(exact_title, table.columns))]
    for row in table.tuples():
        lines.append([exact(*cell, origin_ns) for cell in zip(table.columns, row, strict=True)])
    return "".join("\t".join(map(pasteable, line)) + "\n" for line in lines)


def write_csv(file: TextIO, source: Paged, progress: Progress) -> int:
    """Returns the number of rows."""
    writer, count = csv.writer(file, lineterminator="\n"), 0
    for number, page in enumerate(source.pages(progress)):
        if not number:
            writer.writerow(map(inert, page.keys))
        writer.writerows(map(_cell, row) for row in page.tuples())
        count += len(page)
    return count


def save_csv(output: OutputFile, source: Paged, progress: Progress) -> int:
    """Returns the number of rows. A byte order mark tells Excel that the file is UTF-8."""
    with output.drafted(FileKind("a sheet", (".csv",), is_profilers=_is_profilers)) as draft:
        if not isinstance(source, Table):
            count = run_apart(_fill, (draft, source), progress)
        elif len(source) * len(source.columns) >= APART_CELLS:
            count = run_apart(_fill, (draft, source.loaded(progress)), progress)
        else:
            count = _fill((draft, source), progress)
        progress.check()
    return count


def _is_profilers(path: Path) -> bool:
    """Profilers write no byte order mark, and Excel, which adds one, ends lines with CR LF."""
    return is_profilers(path, lambda head: head.startswith(codecs.BOM_UTF8) and b"\r" not in head)


def _fill(task: tuple[Path, Paged], progress: Progress) -> int:
    draft, source = task
    with draft.open("w", encoding="utf-8-sig", newline="") as file:
        return write_csv(file, source, progress)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return inert(value)
    # Spreadsheets round numbers to 15 digits. A tab after one keeps it whole, as in the
    # profiler's own files, and parsers of numbers skip it.
    if isinstance(value, int):
        return f"{value}\t" if abs(value) >= _SHEET_LIMIT else value
    return inert(flat(value)) if isinstance(value, list | dict) else value
