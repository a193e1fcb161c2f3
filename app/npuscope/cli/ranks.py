"""`npuscope ranks`."""

from argparse import ArgumentParser, Namespace

from npuscope.analysis.ranks.diagnosis import Diagnosis, describe_ranks, diagnose
from npuscope.analysis.ranks.reading import evidence_tables, lacks
from npuscope.analysis.steps.table import for_reading
from npuscope.cli.options import (
    add_formats,
    add_path,
    choice_of,
    print_answer,
    print_table,
    tell_of_rules,
)
from npuscope.cli.terminal import tell, terminal_progress, warn
from npuscope.model.table import Record
from npuscope.model.text import printable
from npuscope.run.resolve import resolve
from npuscope.run.summaries import summaries_of


def configure(parser: ArgumentParser) -> None:
    add_path(parser, "folder of ranks, or a summary")
    add_formats(parser)


def run(options: Namespace) -> None:
    with terminal_progress() as progress:
        ranks = resolve(options.paths, choice_of(options), progress, summaries=True)
        summaries, warnings = summaries_of(ranks, progress)
        warnings += map(str, lacks(summaries))
        diagnosis = diagnose(summaries)
        found = describe_ranks(diagnosis, warnings)
    warn(warnings)
    tell_of_rules(ranks)
    if found["synthetic"]:
        tell("note", "These ranks are synthetic.")
    print_answer(options, found["steps"], lambda: _print_readable(diagnosis, found), found)


def _print_readable(diagnosis: Diagnosis, found: Record) -> None:
    print(printable(f"{diagnosis.loaded}. {diagnosis.verdict}"))
    steps = for_reading(found["steps"], "rank", "step")
    for title, table in (evidence_tables(diagnosis) | {"Steps": steps}).items():
        if len(table):
            print(f"\n{title}:")
            print_table(table)
