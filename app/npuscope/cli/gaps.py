"""List the idle gaps of the device, longest first, with their causes."""

import argparse
import sys
from pathlib import Path
from typing import Any

from npuscope.analysis.export import write_csv
from npuscope.cli import choice, output
from npuscope.model.units import decimal

_SHOWN = 20
_SUMS = ["Rank", "Cause", "Gaps", "Total (us)", "Of it between steps (us)"]
_TEXTS = {
    "next_kernel": "Next kernel",
    "operator": "Operator",
    "python_line": "Python line",
    "activity": "Meanwhile",
}
_TEXT_WIDTH = 40


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="file, folder or archive")
    parser.add_argument(
        "--top",
        type=_count,
        metavar="N",
        help=f"only the N longest (default: {_SHOWN} in the table, all in JSON and CSV)",
    )
    choice.add_options(parser)
    output.add_format_options(parser)


def run(options: argparse.Namespace) -> None:
    from npuscope.analysis.gaps import TITLES, by_cause, find_gaps, gap_records
    from npuscope.analysis.ranks import each_capture

    top = options.top or (None if options.json or options.csv else _SHOWN)
    records: list[dict[str, Any]] = []
    sums: list[list[object]] = []
    warnings: list[object] = []
    notes: list[str] = []
    with output.terminal_progress() as progress:
        for capture in each_capture([options.path], choice.chosen(options), progress):
            records += gap_records(capture, progress, top)
            for one in by_cause(find_gaps(capture, progress)):
                times = map(decimal, (one.total_ns, one.between_steps_ns))
                sums.append([capture.identity.rank, TITLES[one.cause], one.count, *times])
            place = capture.source.shown_path
            warnings += (f"{place}: {warning}" for warning in capture.receipt.warnings)
            warnings += capture.source.left_out
            notes += [f"{place}: This capture is synthetic."] * capture.identity.synthetic
            if not len(capture.kernels):
                notes.append(f"{place}: This capture has no device kernels, so it shows no gaps.")
    output.warn(dict.fromkeys(map(str, warnings)))
    for note in notes:
        output.tell("note", note)
    records = sorted(records, key=lambda record: -record["duration_ns"])[:top]
    if options.json:
        output.print_json(records)
    elif not records:
        output.tell("note", "There are no idle gaps.")
    elif options.csv:
        write_csv(sys.stdout, list(records[0]), (record.values() for record in records))
    else:
        output.print_table(_SUMS, "><>>>", [sums])
        print()
        titles = ["Rank", "Device", "Step", "Idle (us)", "Cause", *_TEXTS.values()]
        rows = [_readable(record, TITLES[record["cause"]]) for record in records]
        output.print_table(titles, ">>>><<<<<", [rows])


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number of 1 or more")
    return int(text)


def _readable(record: dict[str, Any], title: str) -> list[object]:
    step = f"before {record['step']}" if record["between_steps"] else record["step"]
    texts = (_shortened(record[key]) if record[key] else None for key in _TEXTS)
    return [record["rank"], record["device"], step, decimal(record["duration_ns"]), title, *texts]


def _shortened(text: str) -> str:
    """Without its middle: a kernel is known by its start, a Python line by its end."""
    half = _TEXT_WIDTH // 2
    return text if len(text) <= _TEXT_WIDTH else f"{text[: half - 3]}...{text[-half:]}"
