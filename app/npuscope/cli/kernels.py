"""List the kernels in time order, or their statistics by group."""

import argparse
import json
import re
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from npuscope.cli import choice, output
from npuscope.model.units import decimal
from npuscope.output.csv import write_sheet

if TYPE_CHECKING:
    from npuscope.analysis.kernels.columns import Sheet

_READABLE_KEYS = ("step", "stream", "start_ns", "duration_ns", "wait_ns", "core", "type", "name")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7e]+")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="file, folder or archive")
    parser.add_argument(
        "--by",
        choices=("type", "name", "shape", "core"),
        help="group, largest total first; shape is name and input shapes",
    )
    parser.add_argument("--kind", choices=("compute", "communication"), help="only these kernels")
    choice.add_options(parser)
    output.add_format_options(parser)


def run(options: argparse.Namespace) -> None:
    from npuscope.analysis.kernels.query import kernel_sheet
    from npuscope.run.choice import open_rank

    with output.terminal_progress() as progress:
        capture = open_rank(options.path, choice.chosen(options), progress)
    with closing(capture):
        output.tell_caveats(capture)
        sheet = kernel_sheet(capture.kernels, options.by, options.kind)
        if not len(sheet.rows):
            output.tell("note", f"This capture has no {options.kind or 'device'} kernels.")
        if options.json or options.csv:
            with output.terminal_progress() as progress:
                sheet.table.prepare(sheet.keys, progress)
        if options.json:
            _print_json(sheet)
        elif options.csv:
            write_sheet(sys.stdout, sheet)
        elif options.by:
            # Labels can be very long, so they go last.
            labels = sheet.keys.index("count")
            _print_readable(replace(sheet, keys=[*sheet.keys[labels:], *sheet.keys[:labels]]))
        else:
            _print_readable(replace(sheet, keys=_READABLE_KEYS))


def _print_json(sheet: "Sheet") -> None:
    """One record a line, in ASCII. msgspec is several times as fast as `json`, but keeps UTF-8."""
    import msgspec

    encode = msgspec.json.Encoder().encode
    separator = "\n"
    sys.stdout.write("[")
    for records in sheet.records():
        text = b",\n".join(map(encode, records)).decode()
        if not text.isascii() or "\x7f" in text:
            text = _BEYOND_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text)
        sys.stdout.write(separator + text)
        separator = ",\n"
    print("\n]")


def _print_readable(sheet: "Sheet") -> None:
    from npuscope.model.columns import Unit

    output.print_table(
        [column.title + " (us)" * column.key.endswith("_ns") for column in sheet.columns],
        "".join("<" if column.unit is Unit.TEXT else ">" for column in sheet.columns),
        (list(zip(*map(_readable, sheet.keys, chunk), strict=True)) for chunk in sheet.chunks()),
    )


def _readable(key: str, values: list[Any]) -> list[Any]:
    if key.endswith("_ns"):
        return [None if value is None else decimal(value) for value in values]
    if key == "share":
        return [None if value is None else f"{value:.1%}" for value in values]
    return values
