"""List the device's idle gaps, longest first, with their causes."""

import argparse
import sys
from contextlib import closing
from pathlib import Path

from npuscope.cli import choice, output
from npuscope.model.units import decimal
from npuscope.output.csv import write_csv

_READABLE_TOP = 20
_READABLE_KEYS = ("cause", "step", "operator", "next_kernel", "python_line")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="file, folder or archive")
    parser.add_argument(
        "--top", type=int, metavar="N", help=f"default: all, or {_READABLE_TOP} in the table"
    )
    choice.add_options(parser)
    output.add_format_options(parser)


def run(options: argparse.Namespace) -> None:
    from npuscope.analysis.idle import by_cause, find_gaps, gap_records
    from npuscope.run.choice import open_rank

    if options.top is not None and options.top < 1:
        options.parser.error("--top must be at least 1")
    top = options.top or (None if options.json or options.csv else _READABLE_TOP)
    with (
        output.terminal_progress() as progress,
        closing(open_rank(options.path, choice.chosen(options), progress)) as capture,
    ):
        sums = by_cause(find_gaps(capture, progress))
        records = list(gap_records(capture, progress, top))
    output.tell_caveats(capture)
    if not records:
        output.tell("note", "This capture has no idle time between kernels.")
    if options.json:
        output.print_json(records)
    elif records and options.csv:
        write_csv(sys.stdout, records[0], (record.values() for record in records))
    elif records:
        totals = [[cause.value, count, decimal(total_ns)] for cause, count, total_ns in sums]
        output.print_table(("Cause", "Gaps", "Idle (us)"), "<>>", [totals])
        print()
        titles = ["Idle (us)", *(key.replace("_", " ").capitalize() for key in _READABLE_KEYS)]
        rows = [[decimal(one["duration_ns"]), *map(one.get, _READABLE_KEYS)] for one in records]
        output.print_table(titles, "><><<<", [rows])
