"""`npuscope model`."""

from argparse import ArgumentParser, Namespace

import numpy as np

from npuscope.analysis.parts.model import ModelTree, PartKind
from npuscope.analysis.parts.tables import GROUPINGS, coverage_text, title_of, tree_table
from npuscope.analysis.parts.tree import model_tree
from npuscope.analysis.steps.scope import checked_step
from npuscope.cli.options import add_formats, add_path, chosen_capture, print_answer, print_table
from npuscope.cli.terminal import tell, terminal_progress
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table

_READABLE_KEYS = ("device_ns", "share", "host_ns", "kernels")
_SMALLEST_SHARE = 0.002


def configure(parser: ArgumentParser) -> None:
    add_path(parser)
    parser.add_argument("--by", choices=list(GROUPINGS), help="give sums in place of the tree")
    parser.add_argument("--step", metavar="NAME", help="default: the whole capture")
    add_formats(parser)


def run(options: Namespace) -> None:
    with chosen_capture(options) as capture, terminal_progress() as progress:
        tree = model_tree(capture, progress, checked_step(capture, options.step))
    tell("note", coverage_text(tree))
    if options.by:
        print_answer(options, GROUPINGS[options.by](tree))
    else:
        print_answer(options, table := tree_table(tree), lambda: _print_tree(tree, table))


def _print_tree(tree: ModelTree, table: Table) -> None:
    """Without the kernels and the smallest parts, which JSON and CSV give."""
    titles, rows, smallest_ns = [], [], _SMALLEST_SHARE * tree.device_ns
    for row, (*outer, part) in enumerate(tree.walk()):
        if part.kind is not PartKind.KERNEL and part.device_ns >= smallest_ns:
            odd = f" (odd: {part.odd_layer.module})" if part.odd_layer else ""
            titles.append("  " * len(outer) + title_of(part) + odd)
            rows.append(row)
    shown = table[np.array(rows, np.int64)].select(*_READABLE_KEYS)
    figures = ((one, shown.values(one.key)) for one in shown.columns)
    print_table(Table.of(*figures, (Column("part", "Part", Unit.TEXT), titles)))
