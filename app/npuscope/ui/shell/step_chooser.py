"""Chooses the step that every page is about."""

from functools import partial

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QComboBox, QListView, QWidget

from npuscope.model.units import short_duration
from npuscope.ui.shell.steps import OpenSteps
from npuscope.ui.state import SharedState
from npuscope.ui.step_titles import step_titles
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import tool_button
from npuscope.ui.widgets.layouts import row

_Index = QModelIndex | QPersistentModelIndex


class _Entries(QAbstractListModel):
    """Words are made only for the rows on show, since a run can have 10,000 steps."""

    def __init__(self, state: SharedState, steps: OpenSteps, parent: QWidget) -> None:
        super().__init__(parent)
        self._steps, self._title = steps, step_titles(state.capture)
        self.names: list[str | None] = [None, *filter(None, steps.rows)]

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.names)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if (name := self.names[index.row()]) is None or name not in self._steps.rows:
            return tr("All steps")
        step = self._steps.rows[name]
        parts = (
            self._title(name),
            short_duration(step.duration_ns),
            tr("outlier") * step.is_outlier,
        )
        return " · ".join(filter(None, parts))


class StepChooser(QWidget):
    def __init__(self, state: SharedState, steps: OpenSteps) -> None:
        super().__init__()
        self._state, self._steps = state, steps
        self._names: list[str | None] = [None]
        self.box = QComboBox()
        self.box.setAccessibleName(tr("Step"))
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # W, A, S, D would pick an item
        self.box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.box.setView(QListView(uniformItemSizes=True))
        self.box.setStyleSheet("QComboBox { combobox-popup: 0 }")  # a list that scrolls
        self.box.setMaxVisibleItems(20)
        self.previous = tool_button("‹", partial(self._move, -1), tr("Previous step"))
        self.next = tool_button("›", partial(self._move, 1), tr("Next step"))
        self.setLayout(row(self.previous, self.box, self.next, spacing_px=1))
        self.box.activated.connect(lambda at: steps.choose(self._names[at]))
        steps.changed.connect(self._list)
        state.step_changed.connect(self._show_chosen)
        self.hide()

    def _list(self) -> None:
        entries = _Entries(self._state, self._steps, self.box)
        self._names = entries.names
        self.box.setModel(entries)
        longest = max(
            (entries.data(entries.index(at)) or "" for at in range(len(self._names))[-20:]), key=len
        )
        self.box.setMinimumWidth(self.fontMetrics().horizontalAdvance(longest) + 36)
        self.setVisible(
            len(self._names) > 1 and not any(one.vendor for one in self._steps.rows.values())
        )
        self._show_chosen()

    def _show_chosen(self) -> None:
        at = self._names.index(self._state.step) if self._state.step in self._names else 0
        self.box.setCurrentIndex(at)
        self.previous.setEnabled(at > 1)
        self.next.setEnabled(at + 1 < len(self._names))

    def _move(self, by: int) -> None:
        self._steps.choose(self._names[self.box.currentIndex() + by])
