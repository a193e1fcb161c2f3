"""Shows a `Table`, with sorting, copy and export. It keeps Qt from visiting every row."""

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
)
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from npuscope.model.columns import Column, Unit
from npuscope.model.table import Paged, Table
from npuscope.output.cells import exact
from npuscope.output.csv import tab_separated
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.theme import theme_of
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import add_action
from npuscope.ui.widgets.clipboard import copy_cell
from npuscope.ui.widgets.export import Exporter
from npuscope.ui.widgets.table_model import Page, TableModel
from npuscope.ui.widgets.table_style import ARROW_PX, BAR_PX, ChangeBar, Header, Indented, ShareBar

Order = tuple[str, bool]
"""The key of a column, and whether it descends."""

MAX_COPIED_ROWS = 20_000
CELL_MARGIN_PX = 16
_FEWEST_LETTERS = 12
_MARK_PX = 8
_MOST_AIR_PX = 28
_ASCENDING_FIRST = (Unit.TEXT, Unit.TIME, Unit.INTEGER)


class TableView(QTableView):
    """Signals and methods name a row by its number in the table's store, whatever the order."""

    picked = Signal(int)  # by a click or the arrow keys
    opened = Signal(int)  # by a double click or Enter
    menu_opening = Signal(QMenu, QModelIndex)  # to add commands for a cell

    def __init__(self, state: SharedState, file_stem: str, text_letters: int = 44) -> None:
        """A column of text is no wider than so many letters, unless there is width to spare."""
        super().__init__()
        self.file_stem, self.text_letters = file_stem, text_letters
        self.placeholder = ""
        """Shown while there are no rows."""
        self.exported: Paged | None = None
        """What an export writes, if that is more than is shown."""
        self.order: Order | None = None
        self.fills_width = False
        """Whether the first column takes the width that no column needs."""
        self.items = TableModel(self)
        self._state, self._exporter = state, Exporter(self, state)
        self._sorting, self._copying = Job(self), Job(self)
        self._needed_px: dict[str, int] = {}
        self._dragged_px: dict[str, int] = {}
        self._share_bar, self._indented = ShareBar(self), Indented(self)
        self._change_bar = ChangeBar(self)
        self._by_program = False
        self.setHorizontalHeader(Header(self))
        self.setModel(self.items)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setIconSize(QSize(_MARK_PX, _MARK_PX))
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # names differ at either end
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        header = self.horizontalHeader()
        # A header asks whether each column is wholly selected, which calls the model per row.
        header.setSelectionModel(QItemSelectionModel(self.items, header))
        header.setResizeContentsPrecision(0)  # a double click fits the visible rows only
        header.sectionResized.connect(self._remember_width)
        header.sectionClicked.connect(self._sort_by)
        self.doubleClicked.connect(lambda index: self.opened.emit(self.row_at(index)))
        self.copy_action = add_action(self, tr("Copy rows"), self._copy, "Ctrl+C")
        self.export_action = add_action(self, tr("Export as CSV…"), self._export)
        self.export_action.setEnabled(False)
        for job in (self._copying, self.items.paging):
            job.failed.connect(state.failed)

    @property
    def table(self) -> Table:
        return self.items.table

    def show_table(
        self, table: Table, order: Order | None = None, first_page: Page | None = None
    ) -> None:
        """`order` says how it is sorted. A table in files comes with its first page."""
        self._sorting.cancel()
        capture, (key, descending) = self._state.capture, order or (None, False)
        self.order, self.items.origin_ns = order, capture.summary.start_ns if capture else 0
        self.items.time_mark = self._state.time_mark
        self.items.show(table, first_page)
        for at, column in enumerate(table.columns):
            delegate = self._share_bar if column.unit is Unit.SHARE else self.itemDelegate()
            if at and table.columns[at - 1].unit.is_number and not column.unit.is_number:
                delegate = self._indented
            elif at and (table.columns[at - 1].unit, column.unit) == (Unit.CHANGE, Unit.SHARE):
                delegate, changes_ns = self._change_bar, table.values(table.keys[at - 1])
                self._change_bar.largest_ns = max(map(abs, filter(None, changes_ns)), default=1)
            self.setItemDelegateForColumn(at, delegate)
        self.export_action.setEnabled(bool(table.columns))
        self.horizontalHeader().setSortIndicator(
            table.keys.index(key) if key in table.keys else -1,
            Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder,
        )
        self._fit_columns()

    def clear(self) -> None:
        self._needed_px.clear()
        self._dragged_px.clear()
        self.drop_rows()

    def drop_rows(self) -> None:
        """Before another table of the same things, whose columns keep their widths."""
        self._copying.cancel()
        self.show_table(Table.of())

    def forget_needed_widths(self) -> None:
        """Before a table of other things. Widths that the user dragged stay."""
        self._needed_px.clear()

    def sort(self, order: Order) -> None:
        table = self.table
        self._sorting.start(lambda _: table.sorted_by(*order), lambda t: self.show_table(t, order))

    def row_at(self, index: QModelIndex) -> int:
        return int(self.table.rows[index.row()])

    def select_row(self, row: int | None, reveal: bool = True) -> None:
        """Selects one row, or none, without `picked`."""
        self._by_program = True
        if row is None or not len(found := np.flatnonzero(self.table.rows == row)):
            self.selectionModel().clear()
        else:
            index = self.items.index(int(found[0]), max(self.columnAt(0), 0))
            left_px, flags = self.horizontalScrollBar().value(), QItemSelectionModel.SelectionFlag
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
            self.setAutoScroll(True)
            lowest_px = self.viewport().height() - self.rowHeight(index.row())
            if reveal and not 0 <= self.rowViewportPosition(index.row()) <= lowest_px:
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
        if not self._by_program:
            self._pick()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        before = self.selected_spans()
        super().mousePressEvent(event)
        if self.selected_spans() == before and event.button() == Qt.MouseButton.LeftButton:
            self._pick()  # again, as the user may have gone elsewhere since

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.opened.emit(self.row_at(self.currentIndex()))
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and len(self.table):
            self.selectRow(0 if event.key() == Qt.Key.Key_Home else len(self.table) - 1)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Off: Qt would read every row."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.new_menu()
        if (index := self.indexAt(event.pos())).isValid():
            self.menu_opening.emit(menu, index)
            column, value = self.table.columns[index.column()], self.items.value(index)
            text = exact(column, value, self.items.origin_ns)
            menu.addAction(tr("Copy cell"), lambda: copy_cell(text))
        menu.addActions([self.copy_action, self.export_action])
        menu.popup(event.globalPos())

    def new_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._state.capture_changed.connect(menu.close)
        return menu

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._share_width()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setPen(theme_of(self.palette()).grid)
            row_px, size = self.verticalHeader().defaultSectionSize(), self.viewport().size()
            top_px = self.rowViewportPosition(first := max(self.rowAt(0), 0))
            end_px = min(top_px + (len(self.table) - first) * row_px, size.height())
            for y_px in range(top_px + row_px - 1, end_px, row_px):
                painter.drawLine(0, y_px, size.width(), y_px)
            if not len(self.table):
                painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                area = self.viewport().rect().adjusted(24, 0, -24, 0)
                painter.drawText(area, flags, self.placeholder)

    def _pick(self) -> None:
        index = self.currentIndex()
        if self.selected_spans() == [(index.row(), index.row())]:
            self.picked.emit(self.row_at(index))

    def _sort_by(self, at: int) -> None:
        column = self.table.columns[at]
        descending = column.unit not in _ASCENDING_FIRST
        if self.order and self.order[0] == column.key:
            descending = not self.order[1]
        self.order = column.key, descending
        self.sort(self.order)

    def _fit_columns(self) -> None:
        """Columns ask for what the widest first page so far needed."""
        advance, capture = self.fontMetrics().horizontalAdvance, self._state.capture
        page = self.items.page(0) or []
        for at, column in enumerate(self.table.columns):
            samples = [row[at] for row in page]
            if column.unit is Unit.TIME and capture:
                samples = [capture.summary.end_ns]
            texts = sorted({self.items.text(column, value) for value in samples}, key=len)
            text_px = max(map(advance, texts[-5:]), default=0)
            if column.unit is Unit.SHARE:
                text_px = max(text_px, advance("100.0%")) + BAR_PX
            elif at == 0 and self.items.marks is not None:
                text_px += 2 * _MARK_PX
            needed_px = max(text_px + CELL_MARGIN_PX, self._title_px(column))
            self._needed_px[column.key] = max(needed_px, self._needed_px.get(column.key, 0))
        self._share_width()

    def _share_width(self) -> None:
        """Texts and bars give way until the last figure is in view; texts take what is spare."""
        columns, letter_px = self.table.columns, self.fontMetrics().horizontalAdvance("0")
        needed_px = [self._needed_px.get(one.key, 0) for one in columns]
        widths_px = [
            self._dragged_px.get(one.key, px) for one, px in zip(columns, needed_px, strict=True)
        ]
        free = [at for at, one in enumerate(columns) if one.key not in self._dragged_px]
        least_px = {}
        for at in free:
            title_px = self._title_px(columns[at])
            if columns[at].unit is Unit.SHARE:
                least_px[at] = max(title_px, needed_px[at] - BAR_PX * 3 // 4)
            elif not columns[at].unit.is_number:
                least_px[at] = max(title_px, self.fewest_letters(at) * letter_px + CELL_MARGIN_PX)
                most_px = max(least_px[at], self.text_letters * letter_px + CELL_MARGIN_PX)
                widths_px[at] = min(widths_px[at], most_px)
        end = max((at + 1 for at, one in enumerate(columns) if one.unit.is_number), default=0)
        end = len(columns) if self.fills_width else end
        for _ in range(sum(widths_px[:end]) - self.viewport().width()):
            if not (wide := [at for at, px in least_px.items() if at < end and widths_px[at] > px]):
                break
            widths_px[max(wide, key=widths_px.__getitem__)] -= 1
        spare_px = max(self.viewport().width() - sum(widths_px), 0)
        for at in free:
            more_px = min(needed_px[at] - widths_px[at], spare_px)
            widths_px[at], spare_px = widths_px[at] + more_px, spare_px - more_px
        for at in free:
            widths_px[at] += min(spare_px // (2 * len(free)), _MOST_AIR_PX)
        last = len(columns) - 1
        if (self.fills_width and 0 in free) or (last in free and not columns[last].unit.is_number):
            rest_px = max(self.viewport().width() - sum(widths_px), 0)
            widths_px[0 if self.fills_width else last] += rest_px
        before, self._by_program = self._by_program, True
        for at, width_px in enumerate(widths_px):
            self.setColumnWidth(at, width_px)
        self._by_program = before

    def fewest_letters(self, at: int) -> int:
        """That a column of text keeps when the width is short."""
        return _FEWEST_LETTERS

    def _title_px(self, column: Column) -> int:
        return self.fontMetrics().horizontalAdvance(column.title) + ARROW_PX

    def _remember_width(self, at: int, _: int, width_px: int) -> None:
        if not self._by_program and at < len(self.table.columns) and width_px:
            self._dragged_px[self.table.columns[at].key] = width_px
            self._state.touch()

    def _copy(self) -> None:
        is_chosen = np.zeros(len(self.table), np.bool_)
        for first, last in self.selected_spans():
            is_chosen[first : last + 1] = True
        chosen, origin_ns = self.table[is_chosen], self.items.origin_ns

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._state.message.emit(tr("Rows copied: {0:,}").format(len(chosen)))

        if len(chosen) > MAX_COPIED_ROWS:
            text = tr("Nothing was copied: the limit is {0:,} rows. Export them instead.")
            self._state.failed.emit(text.format(MAX_COPIED_ROWS))
        elif len(chosen):
            self._copying.start(lambda _: tab_separated(chosen, origin_ns), done)

    def _export(self) -> None:
        self._exporter.ask_for_csv(self.file_stem, self.exported or self.table)
