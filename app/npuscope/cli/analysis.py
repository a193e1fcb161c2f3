"""The command of an analysis that takes a capture, gives a table, and has no options of its own."""

from argparse import ArgumentParser, Namespace
from pkgutil import resolve_name

from npuscope.cli.options import add_formats, add_path, chosen_capture, print_answer
from npuscope.cli.terminal import terminal_progress


def configure(parser: ArgumentParser) -> None:
    add_path(parser)
    add_formats(parser)


def run(options: Namespace) -> None:
    with chosen_capture(options) as capture:
        with terminal_progress() as progress:
            table = resolve_name(options.analysis)(capture, progress)
        print_answer(options, table)
