"""`npuscope steps`."""

from argparse import ArgumentParser, Namespace

from npuscope.analysis.idle.gaps import earlier_work_ns
from npuscope.analysis.step_difference import PART_PHRASES, outliers_in_words
from npuscope.analysis.steps.breakdown import StepMode, step_breakdown, step_of_kernels
from npuscope.analysis.steps.model import StepRow
from npuscope.analysis.steps.phases import phase_table
from npuscope.analysis.steps.table import for_reading, table_of_steps
from npuscope.cli.options import (
    add_formats,
    add_path,
    choice_of,
    print_answer,
    print_table,
    tell_of_rules,
)
from npuscope.cli.terminal import tell, terminal_progress, warn
from npuscope.model.arrays import NONE
from npuscope.model.columns import Column, Unit
from npuscope.model.kernels import WORK_ROLES
from npuscope.model.progress import Progress
from npuscope.model.receipt import rank_order
from npuscope.model.table import Table
from npuscope.run.resolve import resolve
from npuscope.store.capture import Capture


def configure(parser: ArgumentParser) -> None:
    add_path(parser)
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument("--whole", action="store_true", help="treat the capture as one step")
    modes.add_argument(
        "--inferred", action="store_true", help="find steps in the repeating kernel sequence"
    )
    parser.add_argument("--span", action="store_true", help="show the vendor's kind of figures too")
    add_formats(parser)


def run(options: Namespace) -> None:
    mode = StepMode.chosen(whole=options.whole, inferred=options.inferred)
    rows: list[tuple[int | None, StepRow]] = []
    ranks: list[int | None] = []
    runs: list[int] = []  # of each row
    warnings: list[str] = []
    notes: list[str] = []
    outliers: list[str] = []
    earlier_ns = 0
    with terminal_progress() as progress:
        found = resolve(options.paths, choice_of(options), progress)
        for capture in found.captures(progress):
            rank, place = capture.identity.rank, capture.source.shown_path
            own = step_breakdown(capture, progress, mode)
            rows += ((rank, row) for row in own)
            ranks.append(rank)
            runs += [ranks.count(rank)] * (len(rows) - len(runs))
            warnings += (f"{place}: {warning}" for warning in capture.receipt.warnings)
            notes += (f"{place}: {note}" for note in _notes(capture, progress, mode))
            if not (options.json or options.csv):
                earlier_ns += sum(earlier_work_ns(capture, progress, row) for row in own)
                label = "Outlier" if rank is None else f"Outlier on rank {rank}"
                outliers += (
                    f"{label}: {one}" for one in outliers_in_words(capture, progress, mode)
                )
    warn([*warnings, *found.problems])
    for note in notes:
        tell("note", note)
    tell_of_rules(found)
    order = sorted(range(len(rows)), key=lambda at: rank_order(rows[at][0]))
    steps, keys = table_of_steps([rows[at] for at in order]), ["rank", "device", "step"]
    if len(set(ranks)) < len(ranks):
        cells = [(*row, runs[at]) for at, row in zip(order, steps.tuples(), strict=True)]
        steps = Table.of_rows([*steps.columns, Column("run", "Run", Unit.INTEGER)], cells)
        keys.insert(1, "run")

    def print_readable() -> None:
        if len(phases := phase_table([row for _, row in rows])):
            print_table(phases)
            print()
        print_table(for_reading(steps, *keys, span=options.span))
        if sentences := [*_shares([row for _, row in rows], earlier_ns), *outliers]:
            print("", *sentences, sep="\n")

    print_answer(options, steps, print_readable)


def _shares(rows: list[StepRow], earlier_ns: int) -> list[str]:
    totals_ns = [sum(part) for part in zip(*(row.parts_ns for row in rows), strict=True)]
    if not (whole_ns := sum(totals_ns)):
        return []
    totals_ns[-1] -= earlier_ns
    earlier = (earlier_ns, "{0} probably work from before the recording")
    parts = sorted([*zip(totals_ns, PART_PHRASES, strict=True), earlier], reverse=True)
    phrases = (phrase.format(f"{ns / whole_ns:.0%}") for ns, phrase in parts if ns > 0)
    return [f"Of the steps' time: {', '.join(phrases)}."]


def _notes(capture: Capture, progress: Progress, mode: StepMode) -> list[str]:
    rows = step_breakdown(capture, progress, mode)
    notes = ["This capture is synthetic."] * capture.identity.synthetic
    if not len(capture.kernels):
        shown = ", so these are the vendor's figures for its own steps" * bool(rows)
        notes.append(f"This capture has no device kernels{shown}.")
    elif not capture.kernels.has_role(*WORK_ROLES).any():
        notes.append("This capture has no device kernels that compute or communicate.")
    elif not rows and mode is StepMode.MARKED:
        notes.append("No kernel that computes or communicates lies in a marked step. Try --whole.")
    elif not rows:
        notes.append("No sequence of kernels repeats. Try without --inferred.")
    elif mode is StepMode.MARKED and rows[0].step is None:
        notes.append("No kernel lies in a marked step, so all count as one. Try --inferred.")
    else:
        if mode is StepMode.INFERRED and not rows[0].inferred:
            notes.append("What repeats inside a step are layers, so these are the marked steps.")
        step = step_of_kernels(capture, progress, mode)[capture.kernels.has_role(*WORK_ROLES)]
        if outside := int((step == NONE).sum()):
            notes.append(f"Kernels outside every step: {outside:,}. --whole counts them.")
    return notes
