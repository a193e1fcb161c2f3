"""`npuscope report`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from npuscope.analysis.info import describe
from npuscope.cli.options import add_path, choice_of
from npuscope.cli.terminal import terminal_progress, warn
from npuscope.model.files import OutputFile
from npuscope.report.captures import write_report
from npuscope.run.resolve import resolve
from npuscope.store.capture import Capture


def configure(parser: ArgumentParser) -> None:
    add_path(parser, several=True)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE.html")


def run(options: Namespace) -> None:
    seen: list[Capture] = []
    with terminal_progress() as progress:
        found = resolve(options.paths, choice_of(options), progress)

        def captures() -> Iterator[Capture]:
            for capture in found.captures(progress):
                seen.append(capture)
                yield capture

        write_report(captures(), OutputFile(options.output, found.files), progress)
    warn(describe(seen)["warnings"])
