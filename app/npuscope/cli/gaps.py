"""`npuscope gaps`."""

from argparse import ArgumentParser, Namespace

from npuscope.analysis.idle.gaps import behind_earlier_work, find_gaps, host_time_in_gaps
from npuscope.analysis.idle.table import cause_table, gap_table, host_table, with_earlier_work
from npuscope.cli.options import add_formats, add_path, chosen_capture, print_answer, print_table
from npuscope.cli.terminal import tell, terminal_progress
from npuscope.model.units import short_duration

_READABLE_TOP = 20
_READABLE_OPERATORS = 8
_READABLE_KEYS = ("duration_ns", "cause", "step", "host_operator", "next_kernel", "python_line")


def configure(parser: ArgumentParser) -> None:
    add_path(parser)
    parser.add_argument(
        "--top", type=int, metavar="N", help=f"default: all, or {_READABLE_TOP} in the table"
    )
    parser.add_argument(
        "--edges", action="store_true", help="add the steps' idle time before and after all kernels"
    )
    add_formats(parser)


def run(options: Namespace) -> None:
    if options.top is not None and options.top < 1:
        options.parser.error("--top must be at least 1")
    top = options.top or (None if options.json or options.csv else _READABLE_TOP)
    with chosen_capture(options) as capture, terminal_progress() as progress:
        found = find_gaps(capture, progress)
        chosen = options.edges | ~found.is_edge
        causes, host = (
            cause_table(found, chosen),
            host_table(host_time_in_gaps(capture, progress).within(chosen)),
        )
        gaps = gap_table(capture, progress, top, edges=options.edges)
    readable = gaps.select(*_READABLE_KEYS)
    if behind_earlier_work(found)[chosen].any():
        causes, readable = with_earlier_work(causes), with_earlier_work(readable)
    if left_ns := int(found.duration_ns[~chosen].sum()):
        more = f"The steps are idle for {short_duration(left_ns)} more"
        tell("note", f"{more}, before the first kernel and after the last. --edges lists that.")
    if not len(gaps):
        tell("note", "This capture has no idle time between kernels.")

    def print_readable() -> None:
        if len(gaps):
            print_table(causes)
            print()
            if len(host):
                print_table(host[:_READABLE_OPERATORS])
                print()
            print_table(readable)

    print_answer(options, gaps, print_readable)
