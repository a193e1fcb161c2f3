"""The options that several commands share, and what they do."""

import argparse
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from npuscope.cli.rules import add_rules
from npuscope.cli.terminal import tell, terminal_progress, warn
from npuscope.model.progress import Progress
from npuscope.model.receipt import ROLES_CHANGED
from npuscope.model.table import Paged, Record
from npuscope.model.translation import LANGUAGES
from npuscope.output.csv import write_csv
from npuscope.output.json import write_json
from npuscope.output.text import write_text
from npuscope.run.choice import Choice
from npuscope.run.model import Run
from npuscope.run.resolve import resolve
from npuscope.store.capture import Capture


def add_path(
    parser: ArgumentParser, about: str = "file, folder or archive", several: bool = False
) -> None:
    """With the options that choose a capture there."""
    parser.add_argument("paths", nargs="+" if several else 1, type=Path, metavar="PATH", help=about)
    group = parser.add_argument_group("which capture")
    group.add_argument("--rank", type=int, metavar="N", help="in a folder of several ranks")
    group.add_argument("--run", type=int, metavar="N", help="of one rank; 1 is the newest")
    add_export(group)


def add_export(group: "argparse._ArgumentGroup") -> None:
    group.add_argument(
        "--source", choices=("database", "text"), help="default: the database, if it can be read"
    )
    group.add_argument("--export", type=int, metavar="N", help="default: 1, the newest")
    add_rules(group)


def add_formats(parser: ArgumentParser) -> None:
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON")
    formats.add_argument("--csv", action="store_true", help="print a CSV sheet")


def choice_of(options: Namespace) -> Choice:
    return Choice(options.rank, options.run, options.source, options.export, rules=options.rules)


def tell_of_rules(*runs: Run) -> None:
    """Rules from the user's own file apply unasked, and change every figure."""
    if any(run.rules_change_roles(Progress()) for run in runs):
        tell("note", f"{ROLES_CHANGED}. `npuscope info` counts them.")


@contextmanager
def chosen_capture(options: Namespace, *, only_kernels: bool = False) -> Iterator[Capture]:
    """Its warnings have been printed."""
    with terminal_progress() as progress:
        run = resolve(options.paths, choice_of(options), progress)
        capture = run.open(progress, only_kernels=only_kernels)
    with closing(capture):
        warn([*capture.receipt.warnings, *capture.source.left_out])
        if capture.identity.synthetic:
            tell("note", "This capture is synthetic.")
        tell_of_rules(run)
        yield capture


def print_answer(
    options: Namespace,
    table: Paged,
    print_readable: Callable[[], None] | None = None,
    whole: Record | None = None,
) -> None:
    """In the format asked for. JSON gives the `whole` answer, if the table is only a part."""
    if options.json:
        write_json(sys.stdout, whole or table, Progress())
    elif options.csv:
        write_csv(sys.stdout, table, Progress())
    elif print_readable:
        print_readable()
    else:
        print_table(table)


def print_table(table: Paged, origin_ns: int = 0) -> None:
    """Give the start of the capture, so that times read as in the window."""
    write_text(sys.stdout, table, Progress(), origin_ns)


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=LANGUAGES, default="en", help="of the report (default: en)"
    )
