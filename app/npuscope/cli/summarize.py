"""Reduce a folder of ranks to one small file, which opens like the folder."""

import argparse
from pathlib import Path

from npuscope.cli import output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="FOLDER")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE")
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="of a Dask cluster that sees the same files"
    )


def run(options: argparse.Namespace) -> None:
    from npuscope.run.summaries import summarize

    with output.terminal_progress() as progress:
        problems = summarize(options.path, options.output, options.scheduler, progress)
    output.warn(problems)
