"""Chooses the step that every page is about."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from npuscope.model.scope import InferredStep
from npuscope.model.units import short_duration
from npuscope.ui.shell.steps import OpenSteps
from npuscope.ui.state import SharedState
from npuscope.ui.step_titles import scope_title, step_titles
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import tool_button
from npuscope.ui.widgets.layouts import row
from npuscope.ui.widgets.step_box import StepBox


class StepChooser(QWidget):
    def __init__(self, state: SharedState, steps: OpenSteps) -> None:
        super().__init__()
        self._state, self._steps = state, steps
        self.box = StepBox()
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # W, A, S, D would pick an item
        self.previous = tool_button("‹", partial(self._move, -1), tr("Previous step"))
        self.next = tool_button("›", partial(self._move, 1), tr("Next step"))
        self.setLayout(row(self.previous, self.box, self.next, spacing_px=1))
        self.box.activated.connect(lambda: steps.choose(self.box.chosen))
        steps.changed.connect(self._list)
        state.step_changed.connect(self._show_chosen)
        self.hide()

    def _list(self) -> None:
        rows, title = self._steps.rows, step_titles(self._state.capture)

        def entry(name: str) -> str:
            step = rows[name]
            parts = title(name), short_duration(step.duration_ns), tr("outlier") * step.is_outlier
            return " · ".join(filter(None, parts))

        self.box.list_steps([None, *filter(None, rows)], entry)
        self.setVisible(self.box.count() > 1 and not any(one.vendor for one in rows.values()))
        self._show_chosen()

    def _show_chosen(self) -> None:
        box, scope = self.box, self._state.scope
        if isinstance(scope, InferredStep):  # only the Steps tab lists those
            box.setPlaceholderText(scope_title(None, scope))
            box.setCurrentIndex(-1)
        else:
            box.show_step(scope)
        self.previous.setEnabled(box.currentIndex() > 1)
        self.next.setEnabled(0 <= box.currentIndex() < box.count() - 1)

    def _move(self, by: int) -> None:
        self._steps.choose(self.box.names[self.box.currentIndex() + by])
