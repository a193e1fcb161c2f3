"""`npuscope kernels`."""

from argparse import ArgumentParser, Namespace

from npuscope.analysis.kernels.groups import GROUP_KEYS
from npuscope.analysis.kernels.query import kernel_table
from npuscope.cli.options import add_formats, add_path, chosen_capture, print_answer, print_table
from npuscope.cli.terminal import tell, terminal_progress

_READABLE_KEYS = ("step", "stream", "start_ns", "duration_ns", "wait_ns", "core", "type", "name")


def configure(parser: ArgumentParser) -> None:
    add_path(parser)
    parser.add_argument(
        "--by",
        choices=list(GROUP_KEYS),
        help="group, largest total first; shape is name and input shapes",
    )
    parser.add_argument("--kind", choices=("compute", "communication"), help="only these kernels")
    add_formats(parser)


def run(options: Namespace) -> None:
    with chosen_capture(options, only_kernels=options.by not in (None, "module")) as capture:
        with terminal_progress() as progress:
            table = kernel_table(capture, progress, options.by, options.kind)
            if options.json or options.csv:
                table.store.prepare(table.keys, progress)
        if not len(table):
            tell("note", f"This capture has no {options.kind or 'device'} kernels.")
        labels = GROUP_KEYS.get(options.by, ())  # they can be very long, so they go last
        keys = (*table.keys[len(labels) :], *labels) if labels else _READABLE_KEYS
        print_answer(
            options, table, lambda: print_table(table.select(*keys), capture.summary.start_ns)
        )
