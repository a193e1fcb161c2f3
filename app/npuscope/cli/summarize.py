"""`npuscope summarize`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from npuscope.cli.options import add_path, choice_of, tell_of_rules
from npuscope.cli.terminal import terminal_progress, warn
from npuscope.run.resolve import resolve
from npuscope.run.summaries import summarize


def configure(parser: ArgumentParser) -> None:
    add_path(parser, "folder of ranks")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE")
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="of a Dask cluster that sees the same files"
    )


def run(options: Namespace) -> None:
    with terminal_progress() as progress:
        ranks = resolve(options.paths, choice_of(options), progress, summaries=True)
        problems = summarize(ranks, options.output, options.scheduler, progress)
    warn(problems)
    if not options.scheduler:  # whose indexes are on other machines
        tell_of_rules(ranks)
