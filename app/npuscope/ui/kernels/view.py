"""The table of kernels or groups. Its panel sorts it, as the order is part of the query."""

from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table
from npuscope.ui.state import SharedState
from npuscope.ui.widgets.table import CELL_MARGIN_PX, Order, TableView
from npuscope.ui.widgets.table_model import Index, Page, TableModel

_TEXT_LETTERS, _NAME_LETTERS, _LABEL_LETTERS, _SHARE_LETTERS = 19, 28, 44, 15


class KernelView(TableView):
    sort_requested = Signal(str, bool)

    def __init__(self, state: SharedState) -> None:
        super().__init__(state, "kernels", exact_times=True)
        self._share_bar = _ShareBar(self)
        self.setItemDelegate(QStyledItemDelegate(self))

    def show_table(
        self, table: Table, order: Order | None = None, first_page: Page | None = None
    ) -> None:
        super().show_table(table, order, first_page)
        for at, column in enumerate(table.columns):
            is_share = column.unit is Unit.SHARE
            self.setItemDelegateForColumn(at, self._share_bar if is_share else self.itemDelegate())

    def sort(self, order: Order) -> None:
        self.sort_requested.emit(*order)

    def letters_of(self, column: Column) -> int:
        """The only label of a group has room to be wider than the same column elsewhere."""
        if self.table.keys[1:2] == ["count"]:
            return _LABEL_LETTERS
        return _NAME_LETTERS if column.key == "name" else _TEXT_LETTERS

    def fewest_letters(self) -> int:
        """The list of kernels has more columns than any window holds, so it keeps its names."""
        return super().fewest_letters() if "count" in self.table.keys else _NAME_LETTERS

    def least_width_px(self, column: Column) -> int:
        digit_px = self.fontMetrics().horizontalAdvance("0")
        return _SHARE_LETTERS * digit_px if column.unit is Unit.SHARE else 0


class _ShareBar(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if share := cast(TableModel, index.model()).value(index):
            text_px = option.fontMetrics.horizontalAdvance("100.0%") + CELL_MARGIN_PX // 2
            bar = option.rect.adjusted(CELL_MARGIN_PX, 5, -text_px, -5)
            bar.setWidth(max(round(bar.width() * share), 1))
            selected = option.state & QStyle.StateFlag.State_Selected
            palette = option.palette
            painter.fillRect(bar, palette.highlightedText() if selected else palette.highlight())
