"""From the bytes of a saved sheet to rows of cells. Nothing here knows what a column means."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

import numpy as np

from npuscope.model.errors import InputError
from npuscope.model.receipt import Receipt
from npuscope.readers.encoding import UTF8, as_utf8, decode, is_utf8, legacy_encoding
from npuscope.readers.head import HEAD_BYTES
from npuscope.readers.sheets.numbers import decimal_marks, like_thousands, marks_in_use, stray_marks
from npuscope.readers.sheets.plain import plain_columns

BLOCK_BYTES = 1 << 21
MAX_LINE_BYTES = 16 << 20
_DELIMITERS = ",;\t|"
_MAX_TITLE_LINES = 50
_SAMPLED_ROWS = 300
_MAX_QUOTED_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class CsvFile:
    path: Path
    delimiter: str
    header: tuple[str, ...]
    header_line: int  # counted from 1

    def place(self, line: int) -> str:
        return f"line {line} of {self.path.name}"


@dataclass(frozen=True, slots=True)
class Block:
    """Whole rows of a sheet, which can be parsed apart from the rest."""

    sheet: CsvFile
    data: bytes
    first_line: int
    fraction: float  # of the file that ends with it
    encoding: str = UTF8
    marks: dict[int, str] = field(default_factory=dict)  # the decimal mark, by column


@dataclass(frozen=True, slots=True)
class Cells:
    columns: list[Sequence[str]]
    lines: Sequence[int]  # on which each row starts


def header_key(title: str) -> str:
    """A column title without what retyping changes: case, spacing and punctuation."""
    plain = unicodedata.normalize("NFKC", title).casefold().replace("\u03bc", "u")
    return re.sub(r"[\W_]+", "", plain)


def find_sheet(path: Path, is_header: Callable[[Sequence[str]], bool]) -> CsvFile | None:
    """The sheet whose header, somewhere in the first lines, passes the test."""
    with path.open("rb") as file:
        head = b"".join(as_utf8(iter([file.read(HEAD_BYTES)])))
    lines = head.splitlines()[:_MAX_TITLE_LINES]
    for number, raw in enumerate(lines, 1):
        line = raw.decode(UTF8 if is_utf8(raw) else legacy_encoding(lines), "replace")
        for delimiter in _DELIMITERS:
            if delimiter in line:
                header = [title.strip() for title in next(_reader([line], delimiter))]
                if is_header(header):
                    return CsvFile(path, delimiter, tuple(header), number)
    return None


def blocks(sheet: CsvFile, number_columns: Sequence[int]) -> Iterator[Block]:
    """Everything below the header. The first block decides the decimal marks of these columns."""
    legacy = ""  # guessed once, from the whole file, so that a name reads alike in every block
    marks: dict[int, str] = {}
    for block in _raw_blocks(sheet):
        if not is_utf8(block.data):
            legacy = legacy or legacy_encoding(one.data for one in _raw_blocks(sheet))
            block = replace(block, encoding=legacy)
        if not marks:
            columns = read_cells(block, Receipt()).columns
            samples = [columns[at][:_SAMPLED_ROWS] for at in number_columns]
            marks = dict(zip(number_columns, decimal_marks(samples, sheet.delimiter), strict=True))
        yield replace(block, marks=marks)


def _raw_blocks(sheet: CsvFile) -> Iterator[Block]:
    rest, line = b"", 1
    for chunk, fraction in chain(_chunks(sheet), [(b"", 1.0)]):
        if len(rest) > MAX_LINE_BYTES:
            raise InputError(
                f"{sheet.path} has a line longer than {MAX_LINE_BYTES >> 20} MB, which is the "
                f"limit, at or after line {line:,}. It is probably damaged there: export it again."
            )
        data = rest + chunk
        if line <= sheet.header_line:
            *above, last = data.splitlines(keepends=True)[: sheet.header_line] or [b""]
            size = sum(map(len, above)) + len(last)
            if chunk and size == len(data):
                rest = data
                continue
            data, line = data[size:], sheet.header_line + 1
        cut = _last_row_end(data) if chunk else len(data)
        data, rest = data[:cut], data[cut:]
        if data:
            yield Block(sheet, data, line, fraction)
            line += _line_count(data)


def _line_count(data: bytes) -> int:
    """Of data that ends with a line end."""
    codes = np.frombuffer(data, np.uint8)
    is_lf = codes == ord("\n")
    lone_cr = (codes[:-1] == ord("\r")) > is_lf[1:]
    return int(np.count_nonzero(is_lf) + np.count_nonzero(lone_cr)) + data.endswith(b"\r")


def read_cells(block: Block, receipt: Receipt) -> Cells:
    """The rows of a block that have a cell for each title. Others are counted in the receipt."""
    sheet, width = block.sheet, len(block.sheet.header)
    if block.encoding == UTF8 and (plain := plain_columns(block.data, sheet.delimiter, width)):
        return Cells(plain, range(block.first_line, block.first_line + len(plain[0])))
    text = decode(block.data, block.encoding, receipt, sheet.path.name)
    lines = io.StringIO(text, newline="").readlines()
    rows = list(_reader(lines, sheet.delimiter))
    numbers: Sequence[int] = range(block.first_line, block.first_line + len(rows))
    if len(rows) != len(lines) or set(map(len, rows)) != {width}:
        rows, numbers = _sift(lines, block, receipt)
    cells = list(chain.from_iterable(rows))
    return Cells([cells[column::width] for column in range(width)], numbers)


def time_mark(block: Block, cells: Cells, at: int, receipt: Receipt) -> str:
    """The decimal mark of a column of times, which the profilers write with three decimals."""
    rows = stray_marks(cells.columns[at], block.marks[at])
    if not block.marks[at]:  # no cell settles it, as in a column of 2,780 and 4.260
        used = set().union(
            *(
                marks_in_use(cells.columns[one][:_SAMPLED_ROWS], mark)
                for one, mark in block.marks.items()
            )
        )
        rows = like_thousands(cells.columns[at], used) if len(used) > 1 else []
    if rows:
        receipt.warn(
            "The table mixes decimal commas and points, so times such as 2,780 and 2.780 were "
            "both read as 2.78. If they mean thousands, save it without thousands separators",
            len(rows),
            block.sheet.place(cells.lines[rows[0]]),
        )
    return "" if rows else block.marks[at]


def _reader(lines: Sequence[str] | Iterator[str], delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE_BYTES))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _sift(lines: list[str], block: Block, receipt: Receipt) -> tuple[list[list[str]], list[int]]:
    """The slow way: row by row, so that a stray quote costs its own line and no other."""
    sheet, width = block.sheet, len(block.sheet.header)
    titled = max(column for column, title in enumerate(sheet.header, 1) if title)
    rows, numbers = [], []
    taken = 0
    # Lines that a stray quote swallowed are read again, but not without end.
    rereads_left = 8 * len(lines)

    def remaining() -> Iterator[str]:
        nonlocal taken
        stop = len(lines) if rereads_left > 0 else taken + 1
        while taken < stop:
            taken += 1
            yield lines[taken - 1]

    while taken < len(lines):
        first = taken
        row = next(_reader(remaining(), sheet.delimiter))
        if not "".join(row).strip():
            continue
        whole = len(row) >= titled and not "".join(row[width:]).strip()
        if whole and (taken == first + 1 or _is_well_quoted(lines[first:taken], sheet.delimiter)):
            rows.append(row[:width] + [""] * (width - len(row)))
            numbers.append(block.first_line + first)
        else:
            rereads_left -= taken - first - 1
            taken = first + 1
            receipt.warn(
                "Rows whose cells do not line up with the header were skipped",
                1,
                sheet.place(block.first_line + first),
            )
    return rows, numbers


def _is_well_quoted(lines: list[str], delimiter: str) -> bool:
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _chunks(sheet: CsvFile) -> Iterator[tuple[bytes, float]]:
    with sheet.path.open("rb") as file:
        size_bytes = max(os.fstat(file.fileno()).st_size, 1)
        for chunk in as_utf8(iter(lambda: file.read(BLOCK_BYTES), b"")):
            yield chunk, min(file.tell() / size_bytes, 1.0)


def _last_row_end(data: bytes) -> int:
    """After the last line end outside quotes; or, if a stray quote hides them all, the last."""
    newline = b"\n" if b"\n" in data else b"\r"
    # A final CR may be half of a CRLF.
    last = end = data.rfind(newline, 0, len(data) - data.endswith(b"\r")) + 1
    quotes = np.count_nonzero(np.frombuffer(data, np.uint8, end) == ord('"')) if b'"' in data else 0
    while quotes % 2:
        before = data.rfind(newline, 0, end - 1) + 1
        quotes -= data.count(b'"', before, end)
        end = before
    return end or (last if len(data) > _MAX_QUOTED_BYTES else 0)
