"""A comparison as tables, a sentence and JSON."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from npuscope.graph.model import Model, Node
from npuscope.graph.stages.changes import Aspect, Change
from npuscope.graph.stages.compare import Comparison
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Record, Table
from npuscope.model.translation import say, translatable

_TYPES_NAMED = 8
_ASPECTS = {
    Aspect.TYPE: translatable("operator type"),
    Aspect.SHAPE: translatable("{0} shape"),
    Aspect.FORMAT: translatable("{0} format"),
    Aspect.DTYPE: translatable("{0} data type"),
    Aspect.ATTRIBUTE: "{0}",
    Aspect.EDGE: translatable("edge into {0}"),
}
DIFFERENCE_COLUMNS = (
    Column(
        "change",
        "Change",
        Unit.TEXT,
        labels={"fused": "Fused", "changed": "Changed", "added": "Added", "removed": "Removed"},
    ),
    Column("name", "Name", Unit.TEXT),
    Column("type", "Type", Unit.TEXT),
    Column("detail", "Detail", Unit.TEXT, "What changed, or the node that took over its work."),
)
TYPE_COLUMNS = (
    Column("type", "Type", Unit.TEXT),
    Column("before", "Before", Unit.COUNT),
    Column("after", "After", Unit.COUNT),
    Column("added", "Added", Unit.COUNT),
    Column("removed", "Removed", Unit.COUNT, "Those that were fused away too."),
    Column("changed", "Changed", Unit.COUNT),
)


class Fate(StrEnum):
    FUSED = "fused"
    CHANGED = "changed"
    ADDED = "added"
    REMOVED = "removed"


class Difference(NamedTuple):
    fate: Fate
    node: Node
    before: Node | None  # what stands for it on each side
    after: Node | None
    changes: Sequence[Change] = ()


def differences(found: Comparison) -> list[Difference]:
    rows = [
        Difference(Fate.FUSED, old, old, new) for new in found.fused for old in found.fused[new]
    ]
    fused = {row.node for row in rows}
    for new, changes in found.changed.items():
        rows.append(Difference(Fate.CHANGED, new, found.earlier[new], new, changes))
    rows += [Difference(Fate.ADDED, new, None, new) for new in found.added]
    rows += [Difference(Fate.REMOVED, old, old, None) for old in found.removed if old not in fused]
    return rows


def difference_table(rows: Sequence[Difference]) -> Table:
    cells = (
        (row.fate.value, row.node.name, row.node.type, "; ".join(detail_lines(row))) for row in rows
    )
    return Table.of_rows(DIFFERENCE_COLUMNS, cells)


def detail_lines(row: Difference) -> list[str]:
    if row.fate is Fate.FUSED and row.after:
        return [say("into {0}", row.after.name)]
    return [_change_text(change) for change in row.changes]


def _change_text(change: Change) -> str:
    subject = say(_ASPECTS[change.aspect], change.where)
    before, after = (say("none") if one is None else one for one in (change.before, change.after))
    return f"{subject}: {before} → {after}"


def type_table(found: Comparison) -> Table:
    """The types whose nodes differ, the greatest change in number first."""
    before = Counter(node.type for node in (*found.earlier.values(), *found.removed))
    after = Counter(node.type for node in (*found.earlier, *found.added))
    others = [
        Counter(node.type for node in nodes)
        for nodes in (found.added, found.removed, found.changed)
    ]
    types = {type_ for counts in (*others, before - after) for type_ in counts}
    order = sorted(types, key=lambda type_: (-abs(after[type_] - before[type_]), type_))
    rows = ((type_, *(counts[type_] for counts in (before, after, *others))) for type_ in order)
    return Table.of_rows(TYPE_COLUMNS, rows)


def summary_lines(found: Comparison, types: Table) -> list[str]:
    """The counts, then the types as `+109 Cast`."""
    if not (found.added or found.removed or found.changed):
        return [say("No node was added, removed or changed.")]
    fused = sum(map(len, found.fused.values()))
    counts = len(found.added), len(found.removed) - fused, fused, len(found.changed)
    lines = [say("{0} added, {1} removed, {2} fused, {3} changed.", *(f"{n:,}" for n in counts))]
    if found.is_lowering:
        lines.append(say("The removed operators still run: they were lowered to host kernels."))
    if found.before.is_partial or found.after.is_partial:
        lines.append(say("A file is damaged, so nodes that it lacks may not be gone."))
    steps = [f"{new - old:+,} {type_}" for type_, old, new, *_ in types.tuples() if new != old]
    if steps:
        lines.append(", ".join(steps[:_TYPES_NAMED] + ["…"] * (len(steps) > _TYPES_NAMED)))
    return lines


def bookkeeping_text(found: Comparison) -> str:
    keys = ", ".join(f"{key} ({count:,})" for key, count in found.bookkeeping.most_common())
    return keys and say("The compiler's own attributes that differ are left out: {0}", keys)


def label_of(model: Model) -> str:
    source = model.source
    return source.stage or source.path.name if source else model.root.name


def comparison_record(found: Comparison) -> Record:
    return {
        "added": [node.name for node in found.added],
        "removed": [node.name for node in found.removed],
        "changed": [
            {
                "name": node.name,
                "type": node.type,
                "changes": [
                    {"aspect": str(aspect), "where": where, "before": before, "after": after}
                    for aspect, where, before, after in changes
                ],
            }
            for node, changes in found.changed.items()
        ],
        "fused": [
            {"name": node.name, "type": node.type, "fused_from": [one.name for one in gone]}
            for node, gone in found.fused.items()
        ],
        "by_type": type_table(found).records(),
        "bookkeeping": dict(found.bookkeeping.most_common()),
        "synthetic": found.before.synthetic or found.after.synthetic,
        "warnings": [
            f"{label_of(model)}: {remark}"
            for model in (found.before, found.after)
            for remark in model.receipt.warnings
        ],
    }
