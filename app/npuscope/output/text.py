"""Tables for a terminal. Control characters are printed as escapes."""

from collections.abc import Iterable
from typing import Any, TextIO

from npuscope.model.columns import Column, Unit
from npuscope.model.progress import Progress
from npuscope.model.table import Paged
from npuscope.model.text import printable, width_of
from npuscope.output.cells import exact, exact_title, flat, rounded

_MISSING = "-"
_LABEL_LETTERS = 17


def write_text(file: TextIO, source: Paged, progress: Progress, origin_ns: int = 0) -> None:
    """Rows are printed as they come, so columns only ever widen. Lists are left out."""
    widths: list[int] = []
    for whole in source.pages(progress):
        page = whole.select(*(one.key for one in whole.columns if one.unit is not Unit.LIST))
        lines = [
            [_cell(*cell, origin_ns) for cell in zip(page.columns, row, strict=True)]
            for row in page.tuples()
        ]
        if not widths:
            lines.insert(0, [printable(exact_title(one)).replace("µ", "u") for one in page.columns])
            widths = [0] * len(page.columns)
        for at, texts in enumerate(zip(*lines, strict=True)):
            widths[at] = max(widths[at], *map(width_of, texts))
        for line in lines:
            file.write("  ".join(map(_padded, page.columns, line, widths)).rstrip() + "\n")


def write_fields(file: TextIO, fields: Iterable[tuple[str, object]]) -> None:
    """A line for each label and its value, unless that is missing."""
    for label, value in fields:
        if value not in (None, []):
            file.write(f"{label:<{_LABEL_LETTERS - 1}} {printable(flat(value))}\n")


def _cell(column: Column, value: Any, origin_ns: int) -> str:
    if value is None or value == "":
        return _MISSING if value is None else ""
    return (
        exact(column, value, origin_ns)
        if column.unit.is_time
        else printable(rounded(column, value))
    )


def _padded(column: Column, text: str, width: int) -> str:
    space = " " * (width - width_of(text))
    return space + text if column.unit.is_number else text + space
