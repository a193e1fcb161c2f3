"""The strip over an edited graph: that it is not the file, what the edits gain, and what broke."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from npuscope.graph.diagram.marks import Mark, Tone
from npuscope.graph.edit.result import EditResult, Gain, edge_text
from npuscope.graph.model import Edge, Node
from npuscope.graph.timed import TimedModel
from npuscope.graph.value_text import desc_text
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table
from npuscope.model.units import short_duration
from npuscope.ui.state import SharedState
from npuscope.ui.theme import WHAT_IF
from npuscope.ui.translation import tr
from npuscope.ui.widgets.clipboard import SelectableLabel
from npuscope.ui.widgets.labels import ElidedLabel, badge
from npuscope.ui.widgets.layouts import column, row
from npuscope.ui.widgets.table import TableView

_ROWS_SHOWN, _ROOMY_PX = 4, 520
_COLUMNS = (
    Column("edge", "Data edge", Unit.TEXT, "An output, and the input that it feeds."),
    Column("given", "Output gives", Unit.TEXT),
    Column("expected", "Input expects", Unit.TEXT),
    Column("problem", "Problem", Unit.TEXT, "What differs between its ends since the edits."),
)


class EditResultStrip(QWidget):
    node_chosen = Signal(object)

    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._targets: list[Node] = []
        self.heading, self.summary = ElidedLabel(), SelectableLabel()
        self.summary.setMinimumWidth(1)
        self.broken = TableView(state, "broken_inputs", 60)
        self.broken.picked.connect(lambda at: self.node_chosen.emit(self._targets[at]))
        top = row(badge(tr("What-if"), WHAT_IF), (self.heading, 1))
        self.setLayout(column(column(top, self.summary, margins=(6, 4, 6, 2)), self.broken))
        self.hide()

    def show_model(self, timed: TimedModel | None) -> None:
        result = timed.edits if timed else None
        self.setVisible(result is not None)
        if timed is None or result is None:
            self._targets = []
            self.broken.clear()
            return
        words = tr("Not the file. Edits: {0:,} · nodes removed: {1:,}")
        parts = [words.format(len(result.edits), len(result.removed))]
        if result.added:
            parts.append(tr("added, with no time known: {0:,}").format(len(result.added)))
        self.heading.set_line(" · ".join(parts))
        self.summary.setText("\n".join([*_time_lines(result, timed.step), _fit_line(result)]))
        self._list_broken(result)

    def _list_broken(self, result: EditResult) -> None:
        aspects = {"shape": tr("Shape"), "format": tr("Format"), "type": tr("Data type")}
        rows = [
            (
                edge_text(one.edge),
                desc_text(one.given).removeprefix("DT_"),
                desc_text(one.expected).removeprefix("DT_"),
                ", ".join(aspects[aspect] for aspect in one.differs),
            )
            for one in result.misfits
        ]
        rows += [
            (f"→ {e.target.name}:{e.input}", tr("Nothing"), "", tr("Unconnected"))
            for e in result.unfed
        ]
        self._targets = [one.edge.target for one in result.misfits]
        self._targets += [edge.target for edge in result.unfed]
        self.broken.setVisible(bool(rows))
        self.broken.show_table(Table.of_rows(_COLUMNS, rows))
        self.suit_room()

    def suit_room(self) -> None:
        """Beside the timeline, the picture needs what little height there is."""
        table, panel = self.broken, self.parentWidget()
        most = _ROWS_SHOWN if panel and panel.height() >= _ROOMY_PX else 1
        table.setFixedHeight(
            table.horizontalHeader().sizeHint().height()
            + min(len(table.table), most) * table.verticalHeader().defaultSectionSize()
            + table.horizontalScrollBar().sizeHint().height()
        )


def edit_marks(result: EditResult | None) -> list[Mark]:
    if result is None:
        return []
    words = tr("{edge} gives {given}, but the input expects {expected}")
    notes: dict[Node | Edge, str] = {
        one.edge: words.format(
            edge=edge_text(one.edge), given=desc_text(one.given), expected=desc_text(one.expected)
        )
        for one in result.misfits
    }
    edges, unfed = [one.edge for one in result.misfits], {edge.target for edge in result.unfed}
    return [
        Mark(tr("mismatch"), tr("shape, format or type"), Tone.RED, edges=edges, notes=notes),
        Mark(tr("unconnected"), tr("lost an input"), Tone.RED, unfed),
        Mark(tr("new"), tr("not measured"), Tone.GREEN, result.added),
    ]


def _time_lines(result: EditResult, step: str | None) -> list[str]:
    lines = []
    for side, gain in ((tr("Device time"), result.device), (tr("Host time"), result.host)):
        if gain is not None:
            title = tr("{side}, whole capture") if step is None else tr("{side}, step {step}")
            lines.append(f"{title.format(side=side, step=step)}: {_gain_text(gain)}")
    if not lines:
        return [tr("No measured time: open this graph's profile to see what the edits could gain.")]
    return lines


def _gain_text(gain: Gain) -> str:
    parts = [tr("gain at most {0}").format(short_duration(gain.removed_ns))]
    if not gain.removed_ns:
        parts = [tr("no measured time removed")]
    if gain.shared_ns:
        words = tr("{0} is shared with nodes that stay")
        parts.append(words.format(short_duration(gain.shared_ns)))
    before, after = short_duration(gain.path_before_ns), short_duration(gain.path_after_ns)
    change_ns = gain.path_after_ns - gain.path_before_ns
    if change_ns:
        change = ("+" if change_ns > 0 else "\N{MINUS SIGN}") + short_duration(abs(change_ns))
        parts.append(tr("heaviest path {0} → {1} ({2})").format(before, after, change))
    else:
        parts.append(tr("heaviest path stays {0}").format(before))
    return " · ".join(parts)


def _fit_line(result: EditResult) -> str:
    parts = [
        words.format(len(found))
        for words, found in (
            (tr("Edges that no longer fit: {0:,}"), result.misfits),
            (tr("Inputs left unconnected: {0:,}"), result.unfed),
            (tr("New edges with no description to check: {0:,}"), result.unchecked),
        )
        if found
    ]
    return " · ".join(parts) or tr("The edits broke no edge's shape, format or type.")
