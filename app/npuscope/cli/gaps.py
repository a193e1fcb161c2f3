"""`npuscope gaps`."""

from argparse import ArgumentParser, Namespace

from npuscope.analysis.idle.gaps import find_gaps
from npuscope.analysis.idle.table import cause_table, gap_table
from npuscope.cli.options import add_formats, add_path, chosen_capture, print_answer, print_table
from npuscope.cli.terminal import tell, terminal_progress

_READABLE_TOP = 20
_READABLE_KEYS = ("duration_ns", "cause", "step", "operator", "next_kernel", "python_line")


def configure(parser: ArgumentParser) -> None:
    add_path(parser)
    parser.add_argument(
        "--top", type=int, metavar="N", help=f"default: all, or {_READABLE_TOP} in the table"
    )
    add_formats(parser)


def run(options: Namespace) -> None:
    if options.top is not None and options.top < 1:
        options.parser.error("--top must be at least 1")
    top = options.top or (None if options.json or options.csv else _READABLE_TOP)
    with chosen_capture(options) as capture, terminal_progress() as progress:
        causes, gaps = cause_table(find_gaps(capture, progress)), gap_table(capture, progress, top)
    if not len(gaps):
        tell("note", "This capture has no idle time between kernels.")

    def print_readable() -> None:
        if len(gaps):
            print_table(causes)
            print()
            print_table(gaps.select(*_READABLE_KEYS))

    print_answer(options, gaps, print_readable)
