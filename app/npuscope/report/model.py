"""The model tree in a report."""

from collections.abc import Iterator

import numpy as np

from npuscope.analysis.parts.model import Part, PartKind
from npuscope.analysis.parts.tables import coverage_text, title_of, tree_table
from npuscope.analysis.parts.tree import model_tree
from npuscope.model.columns import Column, Unit
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.translation import say
from npuscope.model.units import short_duration
from npuscope.output.html import Html, note_with_code, table, tag
from npuscope.store.capture import Capture

_MOST_PARTS, _LEAST_SHARE = 80, 0.005
_PART = Column("part", "Part", Unit.TEXT)


def model_section(capture: Capture, progress: Progress) -> Iterator[Html]:
    tree = model_tree(capture, progress)
    yield tag("p", coverage_text(tree))
    if not tree.phases:
        return
    trails = list(tree.walk())
    for trail in trails:
        if odd := trail[-1].odd_layer:
            place, took = " › ".join(map(title_of, trail)), short_duration(odd.computing_ns)
            text = say("{0}: {1} is odd. It computes for {2}.", place, odd.module, took)
            yield tag("p", text, class_="warning")
    # A part is never cheaper than one within it, so the costliest come with those around them.
    fit = (at for at, trail in enumerate(trails) if _is_listed(trail, tree.device_ns))
    rows = sorted(sorted(fit, key=lambda at: -trails[at][-1].device_ns)[:_MOST_PARTS])
    figures = tree_table(tree)[np.array(rows, np.int64)].select(
        "device_ns", "share", "host_ns", "kernels", "median_layer_ns", "max_layer_ns"
    )
    names = ("    " * (len(trails[at]) - 1) + title_of(trails[at][-1]) for at in rows)
    lines = ((name, *own) for name, own in zip(names, figures.tuples(), strict=True))
    yield tag("div", table(Table.of_rows((_PART, *figures.columns), lines)), class_="tree")
    yield note_with_code(
        say("The costliest parts of the whole capture. `npuscope model` lists them all.")
    )


def _is_listed(trail: tuple[Part, ...], whole_ns: int) -> bool:
    """A module's only operator would repeat its row."""
    part = trail[-1]
    is_alone = part.kind is PartKind.OPERATOR and len(trail[-2].children) == 1
    is_costly = part.device_ns >= _LEAST_SHARE * whole_ns
    return is_costly and not is_alone and part.kind is not PartKind.KERNEL
