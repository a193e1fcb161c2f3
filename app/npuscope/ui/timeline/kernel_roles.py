"""Offers "Treat as…" for the kernel under the pointer."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from npuscope.ui.state import SharedState
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.widgets.roles import add_role_menus


class KernelRoles(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        panel.menu_opening.connect(self._fill_menu)

    def _fill_menu(self, menu: QMenu, point: QPoint) -> None:
        state = self._state
        if not isinstance(state, SharedState) or state.capture is None:
            return
        one = self._view.pointer.slice_at(point)
        if one is not None and (row := state.capture.kernels.row_of_slice(one.id)) is not None:
            state.capture_changed.connect(menu.close)
            add_role_menus(menu, state, np.array([row]))
