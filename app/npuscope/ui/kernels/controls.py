"""The widgets that say which kernels to show and how to group them."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QWidget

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
from npuscope.model.text import printable, shapes_text, short_name
from npuscope.ui.jobs import delay
from npuscope.ui.kernels import bounds
from npuscope.ui.kernels.filter_dialog import FilterDialog
from npuscope.ui.kernels.search import kernel_finder
from npuscope.ui.state import SharedState
from npuscope.ui.theme import CHIP_STYLE
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import combo_box, menu_button
from npuscope.ui.widgets.labels import plain_menu_text, plain_tooltip
from npuscope.ui.widgets.layouts import row
from npuscope.ui.widgets.roles import role_titles
from npuscope.ui.widgets.table_model import translated

_PAUSE_MS = 120
_CHIP_PX = 170


class QueryControls(QWidget):
    """One row of fields, and then a chip for each filter in force."""

    filters_changed = Signal()
    view_moved = Signal()  # while only the visible window is shown

    def __init__(self, state: SharedState, panel: QWidget) -> None:
        super().__init__()
        self._state = state
        self._added: list[Filter] = []
        kernel_finder(state, panel)
        self.group_box = combo_box(
            (tr("By op type"), "type"),
            (tr("By name"), "name"),
            (tr("By name + shape"), "shape"),
            (tr("By core"), "core"),
            (tr("By module"), "module"),
            (tr("No grouping"), None),
        )
        menu = QMenu(self, toolTipsVisible=True)
        self.kinds = QActionGroup(self)
        self.kinds.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        kinds = {COMPUTE: tr("Compute"), COMMUNICATION: tr("Communication"), "": tr("Not counted")}
        for kind, title in kinds.items():
            self.kinds.addAction(self._add_switch(menu, title)).setData(kind)
        menu.addSeparator()
        self.in_view = self._add_switch(menu, tr("In view"))
        self.in_range = self._add_switch(menu, tr("In range"))
        self.in_view.setToolTip(tr("Only kernels in the time range that the timeline shows"))
        self.in_range.setToolTip(tr("Only kernels in the time of the selected range"))
        self.in_range.setEnabled(False)
        menu.addSeparator()
        ask = menu.addAction(tr("On a column…"), lambda: self.ask_filter("duration_ns"))
        ask.setToolTip(tr("Filter on any column, such as a duration over 10us"))
        self.filter_button = menu_button(tr("Filter"), menu)
        self.chips = QToolBar()  # a tool bar moves the chips that do not fit into a menu
        self.chips.setStyleSheet(CHIP_STYLE)
        self.chips.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setLayout(row(self.group_box, self.filter_button, (self.chips, 1)))

        self._view_delay = delay(self, _PAUSE_MS, self.view_moved.emit)
        state.search.changed.connect(self._announce)
        state.view_changed.connect(self._follow_view)
        state.range_changed.connect(self._follow_range)

    @property
    def filters(self) -> tuple[Filter, ...]:
        return (*self._field_filters().values(), *self._added)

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

    def _add_switch(self, menu: QMenu, text: str) -> QAction:
        action = menu.addAction(text, self._announce)
        action.setCheckable(True)
        return action

    def _field_filters(self) -> dict[QObject, Filter]:
        found: dict[QObject, Filter] = {}
        if (query := self._state.search.query).text:
            found[self._state.search] = Search(query.text, is_regex=query.is_regex)
        if kind := self.kinds.checkedAction():
            found[kind] = Equals("kind", kind.data())
        if self.in_view.isChecked():
            found[self.in_view] = Touches(*self._state.view_ns)
        if self.in_range.isChecked() and (chosen := self._state.range):
            found[self.in_range] = InRange(chosen.start_ns, chosen.end_ns)
        return found

    def _reset(self, field: QObject) -> None:
        if isinstance(field, QAction):
            field.setChecked(False)
        else:
            self._state.search.clear()

    def _follow_view(self) -> None:
        if self.in_view.isChecked():
            self._view_delay.start()

    def _follow_range(self) -> None:
        self.in_range.setEnabled(self._state.range is not None)
        if self.in_range.isChecked():
            self._announce()

    def _announce(self) -> None:
        for action in self.chips.actions():
            self.chips.removeAction(action)
            action.deleteLater()
        for one in self.filters if self._state.capture else ():  # a lone graph is searched too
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
                column = translated(columns[key])
                labels = role_titles() if key == "role" else column.labels
                return f"{column.title} = {labels.get(text, text) or tr('(none)')}"
            case Between(key, low, high):
                column, origin_ns = columns[key], capture.summary.start_ns
                least, most = (bounds.bound_text(column, at, origin_ns) for at in (low, high))
                if least and most and least != most:
                    return f"{least} ≤ {translated(column).title} ≤ {most}"
                sign = "=" if least == most else "≥" if least else "≤"
                return f"{translated(column).title} {sign} {least or most}"
            case InGroup(_, labels):
                shown = short_name(labels[0]), *map(shapes_text, labels[1:])
                return " · ".join(filter(None, shown)) or tr("(none)")
            case InRange():
                return tr("In range")
            case Touches():
                return tr("In view")
