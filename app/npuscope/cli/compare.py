"""`npuscope compare`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from npuscope.analysis.compare.changes import (
    HOST,
    LABELS,
    MODULE,
    UNRELATED,
    WALL,
    WAYS,
    caveats,
    compare,
    for_reading,
    share_modules,
    usual_label,
)
from npuscope.analysis.compare.figures import FIGURES
from npuscope.analysis.compare.side import Side
from npuscope.analysis.compare.verdict import verdict
from npuscope.cli.options import (
    add_export,
    add_formats,
    add_language,
    print_answer,
    print_table,
    tell_of_rules,
)
from npuscope.cli.terminal import tell, terminal_progress, warn
from npuscope.model.files import OutputFile
from npuscope.model.table import Table
from npuscope.model.text import printable
from npuscope.report.comparison import write_comparison
from npuscope.run.choice import Choice
from npuscope.run.resolve import resolve
from npuscope.run.sides import shared_ranks, sides_of

_SIDES = ("before", "after")
_READABLE_ROWS = 10
_ADDED = {MODULE: "in modules", HOST: "on the host"}


def configure(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("which captures")
    for side in _SIDES:
        parser.add_argument(side, type=Path, metavar=side.upper(), help="capture or summary")
        group.add_argument(
            f"--{side}-rank", type=int, metavar="N", help="default: as on the other side"
        )
        group.add_argument(f"--{side}-run", type=int, metavar="N", help="default: 1, the newest")
        group.add_argument(f"--{side}-step", metavar="NAME", help="default: the mean of all")
    add_export(group)
    parser.add_argument(
        "--by",
        choices=WAYS,
        help="wall: wall time and its parts; host: host time by operator; the others "
        "group kernels. Default: the first of type, name and operator that both sides have",
    )
    parser.add_argument("--report", type=Path, metavar="FILE.html", help="write a report too")
    add_language(parser)
    add_formats(parser)


def run(options: Namespace) -> None:
    given, runs = vars(options), []
    with terminal_progress() as progress:
        for name in _SIDES:
            numbers, spelling = (given[f"{name}_rank"], given[f"{name}_run"]), f"--{name}-{{}} N"
            choice = Choice(*numbers, options.source, options.export, spelling, options.rules)
            runs.append(resolve([given[name]], choice, progress, summaries=True))
        sides = sides_of(runs, (options.before_step, options.after_step), progress)
    if len(shared := shared_ranks(runs)) > 1:
        took = f"Rank {shared[0]} is compared, of {len(shared):,} that both sides have."
        tell("note", f"{took} --before-rank N chooses another.")
    for name, found, side in zip(_SIDES, runs, sides, strict=True):
        warn(f"{name}: {text}" for text in (*side.summary.warnings, *found.problems))
        if any(one.source and not one.source.is_superseded for one in found.earlier):
            tell("note", f"{name}: The newest run is used. --{name}-run N chooses another.")
        if side.summary.synthetic:
            tell("note", f"{name}: This capture is synthetic.")
    tell_of_rules(*runs)
    before, after = sides
    label = options.by if options.by in LABELS else usual_label(before, after)
    by = options.by or label
    changes = compare(before, after, by)
    # For people, wall time comes first, and more is added unless something was asked for.
    added = [] if options.by else [*[MODULE] * share_modules(before, after), HOST]
    ways = [by] if options.json or options.csv else [WALL, *added, by]
    tables = {way: changes if way == by else compare(before, after, way) for way in ways}
    warn(caveats(before, after, *tables))
    if options.report:
        inputs = [file for found in runs for file in found.files]
        write_comparison(OutputFile(options.report, inputs), before, after, label, options.language)
    print_answer(options, changes, lambda: _print_readable(before, after, tables, by))


def _print_readable(before: Side, after: Side, tables: dict[str, Table], by: str) -> None:
    print(f"Before: {printable(before.title)}\nAfter:  {printable(after.title)}")
    if lines := [line for line in verdict(before, after) if line != UNRELATED]:  # that is a warning
        print("", *lines, sep="\n")
    for way, changes in tables.items():
        shown = for_reading(changes, spreads=False)
        if way != WALL:  # the names come last, as they can be long
            shown = shown.select(*sorted(shown.keys, key=lambda key: key not in FIGURES))
        print()
        if way in _ADDED and way != by and len(shown) > _READABLE_ROWS:
            print(f"The largest of {len(shown):,} changes {_ADDED[way]} (--by {way} lists all):")
            shown = shown[:_READABLE_ROWS]
        if len(shown):
            print_table(shown)
