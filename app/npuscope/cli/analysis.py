"""The command of an analysis that takes a capture, gives a table, and has no options of its own.

The analysis's module may have a function `what_is_missing`, to explain an empty result.
"""

from argparse import ArgumentParser, Namespace
from pkgutil import resolve_name

from npuscope.cli.options import add_formats, add_path, chosen_capture, print_answer, print_table
from npuscope.cli.terminal import tell, terminal_progress


def configure(parser: ArgumentParser) -> None:
    add_path(parser)
    add_formats(parser)


def run(options: Namespace) -> None:
    with chosen_capture(options) as capture:
        with terminal_progress() as progress:
            table = resolve_name(options.analysis)(capture, progress)
        module = resolve_name(options.analysis.partition(":")[0])
        if hasattr(module, "what_is_missing") and (note := module.what_is_missing(capture, table)):
            tell("note", note)

        def print_readable() -> None:
            if len(table):
                print_table(table, capture.summary.start_ns)

        print_answer(options, table, print_readable)
