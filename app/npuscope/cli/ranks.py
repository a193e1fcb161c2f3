"""`npuscope ranks`."""

from argparse import ArgumentParser, Namespace

from npuscope.analysis.ranks.late import LATE_KEYS, describe_ranks
from npuscope.analysis.steps.table import PARTS
from npuscope.cli.options import add_formats, add_path, choice_of, print_answer, print_table
from npuscope.cli.terminal import tell, terminal_progress, warn
from npuscope.model.table import Record
from npuscope.run.resolve import resolve
from npuscope.run.summaries import summaries_of


def configure(parser: ArgumentParser) -> None:
    add_path(parser, "folder of ranks, or a summary")
    add_formats(parser)


def run(options: Namespace) -> None:
    with terminal_progress() as progress:
        ranks = resolve(options.paths, choice_of(options), progress, summaries=True)
        found = describe_ranks(*summaries_of(ranks, progress))
    warn(found["warnings"])
    if found["synthetic"]:
        tell("note", "These ranks are synthetic.")
    print_answer(options, found["steps"], lambda: _print_readable(found), found)


def _print_readable(found: Record) -> None:
    steps, late = found["steps"], found["evidence"]
    print_table(steps.select("rank", "step", *PARTS, *["vendor"] * any(steps.values("vendor"))))
    print("\nLate ranks, worst first:" if len(late) else "\nNo rank is late.")
    if len(late):
        print_table(late.select(*LATE_KEYS))
