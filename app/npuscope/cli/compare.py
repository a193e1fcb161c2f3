"""Compare the kernels of two runs, ranks or steps, per step."""

import argparse
import sys
from pathlib import Path

from npuscope.cli import output
from npuscope.model.units import decimal
from npuscope.output.csv import write_csv

_SIDES = ("before", "after")


def configure(parser: argparse.ArgumentParser) -> None:
    for side in _SIDES:
        parser.add_argument(side, type=Path, metavar=side.upper(), help="capture or summary")
        parser.add_argument(f"--{side}-rank", type=int, metavar="N")
        parser.add_argument(f"--{side}-step", metavar="NAME", help="default: the mean of all")
    parser.add_argument(
        "--by",
        choices=("type", "name", "shape", "operator"),
        help="default: type, or operator for an NPU against a GPU",
    )
    parser.add_argument("--report", type=Path, metavar="FILE.html", help="write a report too")
    output.add_format_options(parser)


def run(options: argparse.Namespace) -> None:
    from npuscope.analysis.compare import LABELS, compare, side_at, usual_label
    from npuscope.report.comparison import write_comparison

    given = vars(options)
    with output.terminal_progress() as progress:
        before, after = (
            side_at(given[side], given[f"{side}_rank"], given[f"{side}_step"], progress)
            for side in _SIDES
        )
    for name, side in zip(_SIDES, (before, after), strict=True):
        output.warn(f"{name}: {text}" for text in side.summary.warnings)
        if side.summary.synthetic:
            output.tell("note", f"{name}: This capture is synthetic.")
        if side.summary.vendor:
            output.warn([f"{name}: There are no kernels, so all of the other side's differ."])
    by = options.by or usual_label(before, after)
    records = compare(before, after, by)
    if options.report:
        write_comparison(options.report, before, after, by)
    if options.json:
        output.print_json(records)
    elif options.csv:
        write_csv(sys.stdout, records[0] if records else (), (one.values() for one in records))
    else:
        titles = ["Difference (us)", "Before (us)", "After (us)", "Count", "Change"]
        rows = [
            [
                *(decimal(one[key]) for key in ("delta_ns", "before_ns", "after_ns")),
                f"{one['before_count']} > {one['after_count']}",
                one["change"],
                " ".join(one[key] for key in LABELS[by]),
            ]
            for one in records
        ]
        output.print_table([*titles, by.capitalize()], ">>>><<", [rows])
