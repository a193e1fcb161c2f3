"""The table widget, kept clear of the parts of Qt that visit every row."""

from typing import cast

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from npuscope.model.columns import Unit
from npuscope.ui.kernels import cells
from npuscope.ui.kernels.model import Index, Page, ResultModel

_CELL_MARGIN_PX = 14
_TEXT_CHARACTERS = 19
_NAME_CHARACTERS = 28
_LABEL_CHARACTERS = 44
_SHARE_CHARACTERS = 15


class ResultView(QTableView):
    picked = Signal(int)  # the user has moved the selection to this position
    opened = Signal(int)  # by a double click or Enter
    copy_requested = Signal()

    def __init__(self, model: ResultModel) -> None:
        super().__init__()
        self.placeholder = ""
        """Shown while there are no rows."""
        self._model = model
        self._widths_px: dict[tuple[bool, str], int] = {}
        self._dragged: set[tuple[bool, str]] = set()
        self._by_program = False
        self.setModel(model)
        self.setItemDelegate(QStyledItemDelegate(self))
        self._share_bar = _ShareBar(self)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # names differ at either end
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        # A header asks whether each column is wholly selected, which calls the model per row.
        header.setSelectionModel(QItemSelectionModel(model, header))
        header.setSortIndicatorShown(True)
        header.setResizeContentsPrecision(0)  # a double click fits the visible rows only
        header.sectionResized.connect(self._remember_width)
        self.doubleClicked.connect(lambda index: self.opened.emit(index.row()))

    def forget_widths(self) -> None:
        self._widths_px.clear()
        self._dragged.clear()

    def fit_columns(self, page: Page, end_ns: int) -> None:
        """Columns widen to fit a page, but never narrow, and keep a width that was dragged."""
        metrics, model = self.fontMetrics(), self._model
        digit_px = metrics.horizontalAdvance("0")
        self._by_program = True
        for at, (column, values) in enumerate(zip(model.columns, page, strict=True)):
            is_share = column.key == "share"
            self.setItemDelegateForColumn(at, self._share_bar if is_share else self.itemDelegate())
            slot = self._width_slot(at)
            if slot not in self._dragged:
                samples = {end_ns} if column.unit is Unit.TIME else set(values)
                texts = sorted((cells.shown(column, v, model.origin_ns) for v in samples), key=len)
                text_px = max(map(metrics.horizontalAdvance, texts[-5:]), default=0)
                if is_share:
                    text_px = _SHARE_CHARACTERS * digit_px
                elif column.unit is Unit.TEXT:
                    limit = _NAME_CHARACTERS if column.key == "name" else _TEXT_CHARACTERS
                    text_px = min(text_px, (_LABEL_CHARACTERS if slot[0] else limit) * digit_px)
                title_px = metrics.horizontalAdvance(
                    model.headerData(at, Qt.Orientation.Horizontal)
                )
                needed_px = max(text_px, title_px) + _CELL_MARGIN_PX
                self._widths_px[slot] = max(needed_px, self._widths_px.get(slot, 0))
            self.setColumnWidth(at, self._widths_px[slot])
        self._by_program = False

    def mark(self, position: int | None, reveal: bool) -> None:
        """Select one row, or none, without `picked`."""
        self._by_program = True
        if position is None:
            self.selectionModel().clear()
        else:
            index = self._model.index(position, max(self.columnAt(0), 0))
            left_px = self.horizontalScrollBar().value()
            flags = QItemSelectionModel.SelectionFlag
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
            self.setAutoScroll(True)
            top_px = self.rowViewportPosition(position)
            if reveal and not 0 <= top_px <= self.viewport().height() - self.rowHeight(position):
                self.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)
                self.horizontalScrollBar().setValue(left_px)
        self._by_program = False

    def selected_spans(self) -> list[tuple[int, int]]:
        """First and last positions; `selectedRows` would make an index for each row."""
        selection = self.selectionModel().selection()
        spans = (selection.at(at) for at in range(selection.count()))
        return [(span.top(), span.bottom()) for span in spans]

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        # Not passed on: with a screen reader running, Qt would list every selected cell.
        self.viewport().update()
        position = self.currentIndex().row()
        if not self._by_program and self.selected_spans() == [(position, position)]:
            self.picked.emit(position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_requested.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.opened.emit(self.currentIndex().row())
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and self._model.rowCount():
            self.selectRow(0 if event.key() == Qt.Key.Key_Home else self._model.rowCount() - 1)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Off: Qt would read every row. The search box does this job."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                area = self.viewport().rect().adjusted(24, 0, -24, 0)
                painter.drawText(area, flags, self.placeholder)

    def _width_slot(self, at: int) -> tuple[bool, str]:
        """The only label of a group has room to be wider than the same column elsewhere."""
        return self._model.keys[1:2] == ["count"], self._model.keys[at]

    def _remember_width(self, at: int, _: int, width_px: int) -> None:
        if not self._by_program and at < len(self._model.keys) and width_px:
            self._widths_px[self._width_slot(at)] = width_px
            self._dragged.add(self._width_slot(at))


class _ShareBar(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if share := cast(ResultModel, index.model()).value(index):
            text_px = option.fontMetrics.horizontalAdvance("100.0%") + _CELL_MARGIN_PX // 2
            bar = option.rect.adjusted(_CELL_MARGIN_PX, 5, -text_px, -5)
            bar.setWidth(max(round(bar.width() * share), 1))
            selected = option.state & QStyle.StateFlag.State_Selected
            palette = option.palette
            painter.fillRect(bar, palette.highlightedText() if selected else palette.highlight())
