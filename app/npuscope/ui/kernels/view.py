"""The table of kernels or groups. Its panel sorts it, as the order is part of the query."""

from PySide6.QtCore import Signal

from npuscope.ui.state import SharedState
from npuscope.ui.widgets.table import Order, TableView

_NAME_LETTERS = 24


class KernelView(TableView):
    sort_requested = Signal(str, bool)

    def __init__(self, state: SharedState) -> None:
        super().__init__(state, "kernels")
        self.fills_width = True

    def sort(self, order: Order) -> None:
        self.sort_requested.emit(*order)

    def fewest_letters(self, at: int) -> int:
        """The user can choose more columns than any window holds, so it keeps its names."""
        letters = self.viewport().width() // self.fontMetrics().horizontalAdvance("0")
        return super().fewest_letters(at) if at else max(_NAME_LETTERS, letters // 5)
