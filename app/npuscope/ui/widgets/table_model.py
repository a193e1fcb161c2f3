"""A `Table` as an item model. `data` never waits for a file: a job fetches such pages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QHeaderView, QTreeWidget

from npuscope.model.columns import Column, Texts, Unit
from npuscope.model.table import Table
from npuscope.model.text import printable, shapes_text, short_name
from npuscope.model.units import exact_duration
from npuscope.output.cells import exact, rounded
from npuscope.ui.jobs import Job
from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import plain_tooltip

Index = QModelIndex | QPersistentModelIndex
Page = list[tuple[Any, ...]]

PAGE_ROWS = 256
_KEPT_PAGES = 64
_SHOWN_CHARACTERS = 500
_ROOT = QModelIndex()
# Looked up once: a repaint calls `data` thousands of times.
_DISPLAY = int(Qt.ItemDataRole.DisplayRole)
_TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
_MARK = int(Qt.ItemDataRole.DecorationRole)
_ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


def translated(column: Column) -> Column:
    """In the window's language."""
    return column.translated(tr)


def show_headings(tree: QTreeWidget, columns: Sequence[Column]) -> None:
    """For a tree of names, with figures to their right."""
    tree.setColumnCount(len(columns))
    tree.header().setStretchLastSection(False)
    tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    for at, column in enumerate(map(translated, columns)):
        tree.headerItem().setText(at, column.title)
        tree.headerItem().setToolTip(at, column.definition and plain_tooltip(column.definition))
        tree.headerItem().setTextAlignment(at, Qt.AlignmentFlag(_RIGHT if at else _LEFT))


def read_page(table: Table, number: int) -> Page:
    return table[number * PAGE_ROWS : (number + 1) * PAGE_ROWS].tuples()


@cache
def _swatch(colour: str) -> QIcon:
    """On a selected row it has a rim, or it would vanish in the like colour."""
    plain = QPixmap(8, 8)
    plain.fill(QColor(colour))
    icon, rimmed = QIcon(plain), plain.copy()
    with QPainter(rimmed) as painter:
        painter.setPen(Qt.GlobalColor.white)
        painter.drawRect(rimmed.rect().adjusted(0, 0, -1, -1))
    icon.addPixmap(rimmed, QIcon.Mode.Selected)
    return icon


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table = Table.of()
        self.origin_ns, self.time_mark = 0, ""
        """Times on the capture's clock are shown from this one."""
        self.marks: Texts | None = None
        """A colour for each row of the store, shown before its first cell."""
        self.shortens_names = True
        self.paging = Job(self)
        self._alignments: list[int] = []
        self._pages: dict[int, Page] = {}
        self._wanted: int | None = None
        self._failed = False

    def show(self, table: Table, first_page: Page | None) -> None:
        self.paging.cancel()
        self.beginResetModel()
        self.table = replace(table, columns=list(map(translated, table.columns)))
        self._alignments = [_RIGHT if one.unit.is_number else _LEFT for one in table.columns]
        self._pages = {} if first_page is None else {0: first_page}
        self._wanted, self._failed = None, False
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation is not Qt.Orientation.Horizontal or not 0 <= section < self.columnCount():
            return None
        column = self.table.columns[section]
        if role == _ALIGNMENT:
            return self._alignments[section]
        if role == _TOOLTIP and column.definition:
            return plain_tooltip(column.definition)
        return printable(column.title) if role == _DISPLAY else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _ALIGNMENT, _TOOLTIP, _MARK) or not index.isValid():
            return None
        at = index.column()
        if role == _ALIGNMENT:
            return self._alignments[at]
        if role == _MARK:
            if at or self.marks is None:
                return None
            return _swatch(self.marks.values[self.marks.codes[self.table.rows[index.row()]]])
        number, offset = divmod(index.row(), PAGE_ROWS)
        if (page := self.page(number)) is None:
            return "…" if role == _DISPLAY else None
        column, value = self.table.columns[at], page[offset][at]
        if role == _DISPLAY:
            return self.text(column, value)
        return None if value is None else plain_tooltip(self._tooltip(column, value))

    def text(self, column: Column, value: Any) -> str:
        """To read at a glance. The tooltip, copy and export have every digit and letter."""
        text = rounded(column, value, self.origin_ns)
        if column.unit is Unit.TIME and text:
            text = self.time_mark + text
        if column.unit is Unit.TEXT and self.shortens_names:
            text = shapes_text(text) if column.key.endswith("shapes") else short_name(text)
        return printable(text[:_SHOWN_CHARACTERS])

    def value(self, index: Index) -> Any:
        """None if it is missing, or not fetched yet."""
        number, offset = divmod(index.row(), PAGE_ROWS)
        page = self.page(number)
        return None if page is None else page[offset][index.column()]

    def page(self, number: int) -> Page | None:
        if number not in self._pages:
            if self.table.is_loaded:
                self._keep({number: read_page(self.table, number)})
            else:
                self._fetch(number)
        return self._pages.get(number)

    def _tooltip(self, column: Column, value: Any) -> str:
        if column.unit is Unit.TIME:
            text = tr("{0} after the start of the capture\n{1} ns on its own clock")
            return text.format(exact_duration(value - self.origin_ns), value)
        if column.key.endswith("shapes") and self.shortens_names:
            return shapes_text(value)
        if column.unit is Unit.SHARE:
            return f"{value:.3%}"
        return exact_duration(value) if column.unit.is_time else exact(column, value)

    def _fetch(self, number: int) -> None:
        """One read at a time, then the page asked for last: a fast scroll queues nothing."""
        self._wanted, table = number, self.table
        if self.paging.busy or self._failed:
            return
        near = range(max(number - 1, 0), min(number + 2, -(-len(table) // PAGE_ROWS)))
        missing = [one for one in near if one not in self._pages]
        self.paging.start(
            lambda _: {one: read_page(table, one) for one in missing}, self._add_pages, self._fail
        )

    def _keep(self, pages: dict[int, Page]) -> None:
        self._pages.update(pages)
        for number in list(self._pages)[:-_KEPT_PAGES]:
            del self._pages[number]

    def _add_pages(self, pages: dict[int, Page]) -> None:
        self._keep(pages)
        last_row = min((max(pages) + 1) * PAGE_ROWS, len(self.table)) - 1
        self.dataChanged.emit(
            self.index(min(pages) * PAGE_ROWS, 0), self.index(last_row, self.columnCount() - 1)
        )
        if self._wanted is not None and self._wanted not in self._pages:
            self._fetch(self._wanted)

    def _fail(self, message: str) -> None:
        self._failed = True  # or every repaint would try, and fail, again
        self.paging.failed.emit(message)
