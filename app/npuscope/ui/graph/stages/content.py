"""What the Stages tab shows, worked out in a job."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from npuscope.graph.diagram.marks import Mark, Tone
from npuscope.graph.model import GraphSource, Model, Node
from npuscope.graph.stages import tables
from npuscope.graph.stages.compare import compare
from npuscope.graph.stages.tables import Difference, Fate
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.model.translation import in_language
from npuscope.run.opened import open_graph
from npuscope.ui.translation import tr, tr_remark, window_language

_SIGNED = re.compile(r"([-+][\d,]+) ")


@dataclass(frozen=True, eq=False, slots=True)
class Compared:
    other: Model
    is_after: bool  # whether the graph in the picture is the later one
    rows: Sequence[Difference]
    row_of: Mapping[Node, int]  # by the nodes of the picture
    table: Table
    types: Table
    summary: str
    bookkeeping: str
    marks: Sequence[Mark]

    def lines_of(self, row: int) -> str:
        with in_language(window_language()):
            return "\n".join(tables.detail_lines(self.rows[row]))

    def shown_node(self, row: int) -> Node | None:
        return self.rows[row].after if self.is_after else self.rows[row].before


def compared(
    shown: Model, other: Model | GraphSource, is_after: bool, progress: Progress
) -> Compared:
    other = other if isinstance(other, Model) else open_graph(other, (), progress).model
    before, after = (other, shown) if is_after else (shown, other)
    found = compare(before, after, progress)
    rows, types = tables.differences(found), tables.type_table(found)
    with in_language(window_language()):
        table, bookkeeping = tables.difference_table(rows), tables.bookkeeping_text(found)
        lines = [f"{tables.label_of(before)} → {tables.label_of(after)}"]
        # A count stays on the line of its type.
        lines += (
            _SIGNED.sub("\\1\N{NO-BREAK SPACE}", one) for one in tables.summary_lines(found, types)
        )
    lines += (f"{tables.label_of(other)}: {tr_remark(one)}" for one in other.receipt.warnings)
    if other.synthetic and not shown.synthetic:
        lines.append(tr("The other graph is synthetic."))
    row_of: dict[Node, int] = {}
    notes: dict[Fate, dict[Node, str]] = {fate: {} for fate in Fate}
    for at, (row, detail) in enumerate(zip(rows, table.values("detail"), strict=True)):
        if node := row.after if is_after else row.before:
            row_of.setdefault(node, at)
            notes[row.fate][node] = detail.replace("; ", "\n")
    for node, gone in found.fused.items() if is_after else ():
        notes[Fate.FUSED][node] = tr("Fused from {0}").format(", ".join(one.name for one in gone))
    looks = {
        Fate.ADDED: (tr("added"), Tone.GREEN),
        Fate.REMOVED: (tr("removed"), Tone.RED),
        Fate.FUSED: (tr("fused"), Tone.PURPLE),
        Fate.CHANGED: (tr("changed"), Tone.BLUE),
    }
    marks = [
        Mark(word, "", tone, list(notes[fate]), notes={k: v for k, v in notes[fate].items() if v})
        for fate, (word, tone) in looks.items()
        if not found.is_lowering  # every node would be marked
    ]
    summary = "\n".join(lines)
    return Compared(other, is_after, rows, row_of, table, types, summary, bookkeeping, marks)
