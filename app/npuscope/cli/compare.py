"""`npuscope compare`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from npuscope.analysis.compare import FIGURES, LABELS, compare, usual_label
from npuscope.cli.options import add_export, add_formats, print_answer, print_table
from npuscope.cli.terminal import tell, terminal_progress, warn
from npuscope.model.files import OutputFile
from npuscope.report.comparison import write_comparison
from npuscope.run.choice import Choice
from npuscope.run.resolve import resolve
from npuscope.run.summaries import side_of

_SIDES = ("before", "after")


def configure(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("which captures")
    for side in _SIDES:
        parser.add_argument(side, type=Path, metavar=side.upper(), help="capture or summary")
        group.add_argument(f"--{side}-rank", type=int, metavar="N")
        group.add_argument(f"--{side}-run", type=int, metavar="N", help="default: 1, the newest")
        group.add_argument(f"--{side}-step", metavar="NAME", help="default: the mean of all")
    add_export(group)
    parser.add_argument(
        "--by", choices=list(LABELS), help="default: type, or operator for an NPU against a GPU"
    )
    parser.add_argument("--report", type=Path, metavar="FILE.html", help="write a report too")
    add_formats(parser)


def run(options: Namespace) -> None:
    given, sides, inputs = vars(options), [], []
    for name in _SIDES:
        numbers = given[f"{name}_rank"], given[f"{name}_run"]
        choice = Choice(*numbers, options.source, options.export, f"--{name}-{{}} N", options.rules)
        with terminal_progress() as progress:
            found = resolve([given[name]], choice, progress, summaries=True)
            sides.append(side := side_of(found, given[f"{name}_step"], progress))
        inputs += found.files
        warn(f"{name}: {text}" for text in (*side.summary.warnings, *found.problems))
        if any(one.source and not one.source.is_superseded for one in found.earlier):
            tell("note", f"{name}: The newest run is used. --{name}-run N chooses another.")
        if side.summary.synthetic:
            tell("note", f"{name}: This capture is synthetic.")
        if side.summary.vendor:
            warn([f"{name}: There are no kernels, so all of the other side's differ."])
    before, after = sides
    by = options.by or usual_label(before, after)
    changes = compare(before, after, by)
    if options.report:
        write_comparison(OutputFile(options.report, inputs), before, after, by)
    keys = [key for key in (*FIGURES, *LABELS[by]) if "spread" not in key]
    print_answer(options, changes, lambda: print_table(changes.select(*keys)))
