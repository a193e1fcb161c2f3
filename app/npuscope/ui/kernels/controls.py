"""The widgets that say which kernels to show and how to group them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSizePolicy, QToolBar, QWidget

from npuscope.analysis.kernels.filters import (
    Between,
    Equals,
    Filter,
    InGroup,
    InRange,
    Search,
    Touches,
)
from npuscope.model.kernels import COMMUNICATION, COMPUTE
from npuscope.model.text import printable
from npuscope.ui.colours import CHECK_BOX_STYLE
from npuscope.ui.jobs import delay
from npuscope.ui.kernels import bounds
from npuscope.ui.kernels.filter_dialog import FilterDialog
from npuscope.ui.state import SharedState
from npuscope.ui.step_titles import step_titles
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import combo_box, push_button
from npuscope.ui.widgets.labels import plain_menu_text, plain_tooltip
from npuscope.ui.widgets.layouts import row
from npuscope.ui.widgets.table_model import translated

_PAUSE_MS = 120
_CHIP_PX = 260
_CHIP_STYLE = """
QToolBar { border: none; padding: 0; spacing: 4px; background: transparent; }
QToolButton[chip="true"] {
    border: 1px solid rgba(70, 140, 220, 170); border-radius: 9px; padding: 0 4px;
    background: rgba(70, 140, 220, 45);
}
QToolButton[chip="true"]:hover { background: rgba(70, 140, 220, 100); }
"""


class QueryControls(QWidget):
    """One row of fields. `chips` lists the filters in force; the panel gives it a place."""

    filters_changed = Signal()
    view_moved = Signal()  # while only the visible window is shown

    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._added: list[Filter] = []
        self.search = QLineEdit(placeholderText=tr("Search name, type, shape"))
        self.search.setClearButtonEnabled(True)
        self.search.setMinimumWidth(110)
        self.group_box = combo_box(
            (tr("No grouping"), None),
            (tr("By op type"), "type"),
            (tr("By name"), "name"),
            (tr("By name + shape"), "shape"),
            (tr("By core"), "core"),
        )
        self.step_box = combo_box((tr("All steps"), None), grows=True)
        self.kind_box = combo_box(
            (tr("All kinds"), None),
            (tr("Compute"), COMPUTE),
            (tr("Communication"), COMMUNICATION),
            (tr("Not counted"), ""),
        )
        self.in_view, self.in_range = QCheckBox(tr("In view")), QCheckBox(tr("In range"))
        self.in_view.setToolTip(tr("Only kernels in the time range that the timeline shows"))
        self.in_range.setToolTip(tr("Only kernels in the time of the selected range"))
        self.in_range.hide()
        tip = tr("Filter on any column, such as a duration over 10us")
        self.filter_button = push_button(tr("Filter…"), lambda: self.ask_filter("duration_ns"), tip)
        self.chips = QToolBar()  # a tool bar moves the chips that do not fit into a menu
        self.chips.setStyleSheet(_CHIP_STYLE)
        self.chips.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        fields = self.group_box, self.step_box, self.kind_box, self.in_view, self.in_range
        self.setLayout(row((self.search, 1), *fields, self.filter_button))

        self._search_delay = delay(self, _PAUSE_MS, self._announce)
        self._view_delay = delay(self, _PAUSE_MS, self.view_moved.emit)
        self.search.textChanged.connect(lambda: self._search_delay.start())
        self.search.returnPressed.connect(self._announce)
        self.step_box.currentIndexChanged.connect(self._announce)
        self.kind_box.currentIndexChanged.connect(self._announce)
        for box in (self.in_view, self.in_range):
            box.setStyleSheet(CHECK_BOX_STYLE)
            box.toggled.connect(self._announce)
        state.view_changed.connect(self._follow_view)
        state.range_changed.connect(self._follow_range)

    @property
    def filters(self) -> tuple[Filter, ...]:
        return (*self._field_filters().values(), *self._added)

    def list_steps(self, steps: Sequence[str]) -> None:
        while self.step_box.count() > 1:
            self.step_box.removeItem(self.step_box.count() - 1)
        titles = step_titles(self._state.capture)
        for step in steps:
            self.step_box.addItem(titles(step), step)
        self.step_box.setEnabled(bool(steps))

    def add(self, new: Filter) -> None:
        """A range replaces the one before it on the same column."""
        if isinstance(new, Between):
            self._added = [
                one for one in self._added if not (isinstance(one, Between) and one.key == new.key)
            ]
        if new not in self._added:
            self._added.append(new)
        self._announce()

    def remove(self, *unwanted: Filter) -> None:
        self._added = [one for one in self._added if one not in unwanted]
        for field, one in self._field_filters().items():
            if one in unwanted or (field is self.in_view and Touches in map(type, unwanted)):
                self._reset(field)
        self._announce()

    def clear(self) -> None:
        for dialog in self.findChildren(FilterDialog):
            dialog.reject()
        self.remove(*self.filters)

    def ask_filter(self, key: str) -> None:
        if (capture := self._state.capture) is None:
            return
        table = capture.kernels
        columns = [one for one in table.columns.values() if one.key not in table.empty_keys]
        dialog = FilterDialog(self, columns, key, capture.summary.start_ns, self._added)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: self.add(dialog.filter) if dialog.filter else None)
        dialog.open()

    def _field_filters(self) -> dict[QWidget, Filter]:
        found: dict[QWidget, Filter] = {}
        if text := self.search.text().strip():
            found[self.search] = Search(text)
        for key, box in (("step", self.step_box), ("kind", self.kind_box)):
            if box.currentIndex() > 0:
                found[box] = Equals(key, box.currentData())
        if self.in_view.isChecked():
            found[self.in_view] = Touches(*self._state.view_ns)
        if self.in_range.isChecked() and (chosen := self._state.range):
            found[self.in_range] = InRange(chosen.start_ns, chosen.end_ns)
        return found

    def _reset(self, field: QWidget) -> None:
        with QSignalBlocker(field):
            if isinstance(field, QComboBox):
                field.setCurrentIndex(0)
            elif isinstance(field, QCheckBox):
                field.setChecked(False)
        if field is self.search:
            self.search.clear()  # with signals, or its clear button would stay

    def _follow_view(self) -> None:
        if self.in_view.isChecked():
            self._view_delay.start()

    def _follow_range(self) -> None:
        self.in_range.setVisible(self._state.range is not None)
        if self.in_range.isChecked():
            self._announce()

    def _announce(self) -> None:
        self._search_delay.stop()
        for action in self.chips.actions():
            self.chips.removeAction(action)
            action.deleteLater()
        for one in self.filters:
            text = printable(self._describe(one))
            short = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, _CHIP_PX)
            action = self.chips.addAction(f"{plain_menu_text(short)}  ×", partial(self.remove, one))
            action.setIconText(action.text())
            action.setToolTip(plain_tooltip(tr("Remove the filter: {0}").format(text)))
            chip = self.chips.widgetForAction(action)
            chip.setProperty("chip", True)
            chip.style().polish(chip)
        self.filters_changed.emit()

    def _describe(self, one: Filter) -> str:
        capture = self._state.capture
        assert capture is not None
        columns = capture.kernels.columns
        match one:
            case Search(text, (key,)):
                return tr("{0} contains “{1}”").format(translated(columns[key]).title, text)
            case Search(text):
                return f"“{text}”"
            case Equals("kind", ""):
                return tr("Not counted")
            case Equals(key, text):
                return f"{translated(columns[key]).title} = {text or tr('(none)')}"
            case Between(key, low, high):
                column, origin_ns = columns[key], capture.summary.start_ns
                least, most = (bounds.bound_text(column, at, origin_ns) for at in (low, high))
                if least and most and least != most:
                    return f"{least} ≤ {translated(column).title} ≤ {most}"
                sign = "=" if least == most else "≥" if least else "≤"
                return f"{translated(column).title} {sign} {least or most}"
            case InGroup(_, labels):
                return " · ".join(label or tr("(none)") for label in labels)
            case InRange():
                return tr("In range")
            case Touches():
                return tr("In view")
