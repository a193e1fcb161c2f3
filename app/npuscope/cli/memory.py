"""`npuscope memory`."""

from argparse import ArgumentParser, Namespace

import numpy as np

from npuscope.analysis.allocations import GROUP_COLUMNS, NO_STACKS, group_table, lacks_stacks
from npuscope.analysis.memory import ALLOCATION_COLUMNS, HOW_TO_RECORD, memory_table
from npuscope.cli.options import add_formats, add_path, chosen_capture, print_answer, print_table
from npuscope.cli.terminal import tell, terminal_progress
from npuscope.model.table import Table
from npuscope.model.text import printable
from npuscope.model.timeline import MAX_TIME_NS

_READABLE_TOP = 20


def configure(parser: ArgumentParser) -> None:
    add_path(parser)
    parser.add_argument(
        "--at-ns",
        type=int,
        metavar="NS",
        help="a time on the profiler's own clock, as in --json and `npuscope info`, not from the "
        "start of the capture; default: the peak",
    )
    parser.add_argument("--by", choices=list(GROUP_COLUMNS), help="group the live allocations")
    add_formats(parser)


def run(options: Namespace) -> None:
    if abs(options.at_ns or 0) > MAX_TIME_NS:
        options.parser.error("--at-ns is beyond every clock")
    with chosen_capture(options) as capture, terminal_progress() as progress:
        devices = memory_table(capture, progress, options.at_ns)
        groups = group_table(capture, progress, options.by, options.at_ns) if options.by else None
    if groups is not None and lacks_stacks(groups):
        tell("note", NO_STACKS)
    if not len(devices):
        tell("note", HOW_TO_RECORD)
    elif set(devices.values("allocated_bytes") + devices.values("reserved_bytes")) == {None}:
        tell("note", "The first record of memory comes after this time.")
    if groups is None:
        print_answer(options, devices, lambda: _print_readable(devices, capture.summary.start_ns))
    else:
        print_answer(
            options, groups, lambda: _print_groups(devices, groups, capture.summary.start_ns)
        )


def _print_readable(devices: Table, origin_ns: int) -> None:
    for at, alive in enumerate(devices.values("alive")):
        print_table(devices[at : at + 1], origin_ns)
        if alive:
            print(f"\nThe largest of {len(alive):,} allocations alive:")
            print_table(Table.of_records(ALLOCATION_COLUMNS, alive[:_READABLE_TOP]), origin_ns)
        print()


def _print_groups(devices: Table, groups: Table, origin_ns: int) -> None:
    labels = ("python_line", "call") if "stack" in groups.keys else groups.keys[2:3]
    for at, device in enumerate(devices.values("device")):
        print_table(devices[at : at + 1], origin_ns)
        own = groups[np.flatnonzero([one == device for one in groups.values("device")])]
        if len(own):
            print(f"\nThe largest groups, of {len(own):,}:")
            print_table(own[:_READABLE_TOP].select("size_bytes", "count", "share", *labels))
        if "call" in labels and (frames := next(filter(None, own.values("stack")), None)):
            print("\nThe largest stack, innermost frame first (--json gives all):")
            print("\n".join(f"  {printable(frame)}" for frame in frames))
        print()
