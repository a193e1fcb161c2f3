"""Write one self-contained HTML report, with a section for each rank."""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from npuscope.cli import choice, output

if TYPE_CHECKING:
    from npuscope.store.capture import Capture


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="file, folder or archive"
    )
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE.html")
    choice.add_options(parser)


def run(options: argparse.Namespace) -> None:
    from npuscope.analysis.info import describe
    from npuscope.report import write_report
    from npuscope.run.choice import each_capture

    seen: list[Capture] = []

    def noted(captures: Iterable["Capture"]) -> Iterator["Capture"]:
        for capture in captures:
            seen.append(capture)
            yield capture

    with output.terminal_progress() as progress:
        captures = each_capture(options.paths, choice.chosen(options), progress)
        write_report(noted(captures), options.output, progress)
    output.warn(describe(seen)["warnings"])
