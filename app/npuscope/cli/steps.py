"""Say where each step's time went on the device."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from npuscope.cli import choice, output
from npuscope.model.units import decimal
from npuscope.output.csv import write_csv

if TYPE_CHECKING:
    from npuscope.analysis.steps.breakdown import StepMode
    from npuscope.model.progress import Progress
    from npuscope.store.capture import Capture

_TITLES = {
    "computing_ns": "Computing",
    "not_overlapped_ns": "Exposed",
    "overlapped_ns": "Overlapped",
    "free_ns": "Free",
    "stage_ns": "Stage",
    "bubble_ns": "Bubble",
    "preparing_ns": "Preparing",
    "gap_after_ns": "Gap after",
}
_MARKS = {"is_outlier": "outlier", "inferred": "inferred", "vendor": "vendor's figures"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="file, folder or archive")
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument("--whole", action="store_true", help="treat the capture as one step")
    modes.add_argument(
        "--inferred", action="store_true", help="find steps in the repeating kernel sequence"
    )
    choice.add_options(parser)
    output.add_format_options(parser)


def run(options: argparse.Namespace) -> None:
    from dataclasses import fields

    from npuscope.analysis.steps.breakdown import StepMode, StepRow, step_records
    from npuscope.run.choice import each_capture

    mode = StepMode.chosen(whole=options.whole, inferred=options.inferred)
    records: list[dict[str, Any]] = []
    warnings: list[object] = []
    notes: list[str] = []
    with output.terminal_progress() as progress:
        for capture in each_capture([options.path], choice.chosen(options), progress):
            records += step_records(capture, progress, mode)
            place = capture.source.shown_path
            warnings += (f"{place}: {warning}" for warning in capture.receipt.warnings)
            warnings += capture.source.left_out
            notes += (f"{place}: {note}" for note in _notes(capture, progress, mode))
    output.warn(dict.fromkeys(map(str, warnings)))
    for note in notes:
        output.tell("note", note)
    records.sort(key=lambda record: (record["rank"] is None, record["rank"] or 0))
    if options.json:
        output.print_json(records)
    elif options.csv:
        keys = ["rank", *(field.name for field in fields(StepRow))]
        write_csv(sys.stdout, keys, (record.values() for record in records))
    else:
        titles = ["Rank", "Device", "Step", *(f"{title} (us)" for title in _TITLES.values()), ""]
        output.print_table(titles, ">" * (len(titles) - 1) + "<", [list(map(_readable, records))])


def _notes(capture: "Capture", progress: "Progress", mode: "StepMode") -> list[str]:
    from npuscope.analysis.steps.breakdown import StepMode, step_breakdown, step_of_kernels
    from npuscope.model.arrays import NONE

    rows = step_breakdown(capture, progress, mode)
    notes = ["This capture is synthetic."] * capture.identity.synthetic
    if not len(capture.kernels):
        shown = ", so these are the vendor's figures for its own steps" * bool(rows)
        notes.append(f"This capture has no device kernels{shown}.")
    elif not rows:
        notes.append("No sequence of kernels repeats. Try without --inferred.")
    elif mode is StepMode.MARKED and rows[0].step is None:
        notes.append("No kernel lies in a marked step, so all count as one. Try --inferred.")
    elif outside := int((step_of_kernels(capture, progress, mode) == NONE).sum()):
        notes.append(f"Kernels outside every step: {outside:,}. --whole counts them.")
    return notes


def _readable(record: dict[str, Any]) -> list[object]:
    times = (None if record[key] is None else decimal(record[key]) for key in _TITLES)
    marks = ", ".join(mark for key, mark in _MARKS.items() if record[key])
    return [record["rank"], record["device"], record["step"], *times, marks]
