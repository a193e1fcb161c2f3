"""The options that pick a capture at a path, and one of its exports."""

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from npuscope.run.choice import Choice


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("which capture")
    group.add_argument("--rank", type=int, metavar="N", help="in a folder of several ranks")
    group.add_argument("--run", type=int, metavar="N", help="of one rank; 1 is the newest")
    group.add_argument(
        "--source", choices=("database", "text"), help="default: the database, if it can be read"
    )
    group.add_argument("--export", type=int, metavar="N", help="default: 1, the newest")


def chosen(options: argparse.Namespace) -> "Choice":
    from npuscope.run.choice import Choice

    return Choice(options.rank, options.run, options.source, options.export)
