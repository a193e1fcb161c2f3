"""A query's result as an item model. `data` only looks at pages that a job has fetched."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from npuscope.analysis.kernels.columns import plain_values
from npuscope.analysis.kernels.query import Result
from npuscope.model.columns import Column, Unit
from npuscope.ui.jobs import Job
from npuscope.ui.kernels import cells
from npuscope.ui.widgets.labels import plain_tooltip

Index = QModelIndex | QPersistentModelIndex
Page = list[list[Any]]
"""A list of columns."""

PAGE_ROWS = 256
_KEPT_PAGES = 64
_ROOT = QModelIndex()
# Looked up once: a repaint calls `data` thousands of times.
_DISPLAY = int(Qt.ItemDataRole.DisplayRole)
_TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
_ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


def read_page(result: Result, keys: Sequence[str], number: int) -> Page:
    rows = result.rows[number * PAGE_ROWS : (number + 1) * PAGE_ROWS]
    return [plain_values(result.table, key, rows) for key in keys]


class ResultModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.result: Result | None = None
        self.keys: list[str] = []
        self.columns: list[Column] = []
        self.origin_ns = 0
        """Start times are shown relative to this."""
        self.paging = Job(self)
        self._row_count = 0
        self._headings: list[str] = []
        self._pages: dict[int, Page] = {}
        self._wanted: int | None = None
        self._failed = False

    def show(self, result: Result | None, keys: Sequence[str], first_page: Page) -> None:
        self.paging.cancel()
        self.beginResetModel()
        self.result, self.keys = result, list(keys)
        self.columns = [result.table.columns[key] for key in keys] if result else []
        # The style draws the sort arrow over right-aligned text, so a space keeps it clear.
        sort_key = result.query.order[0] if result else None
        self._headings = [
            cells.heading(column) + "\N{EM SPACE}" * (column.key == sort_key)
            for column in self.columns
        ]
        self._row_count = len(result.rows) if result else 0
        self._pages, self._wanted, self._failed = {0: first_page}, None, False
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._row_count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation is not Qt.Orientation.Horizontal or not 0 <= section < len(self.keys):
            return None
        if role == _ALIGNMENT:
            return self._alignment(section)
        if role == _TOOLTIP:
            return self._definition(self.keys[section])
        return self._headings[section] if role == _DISPLAY else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _ALIGNMENT, _TOOLTIP) or not index.isValid():
            return None
        at = index.column()
        if role == _ALIGNMENT:
            return self._alignment(at)
        number, offset = divmod(index.row(), PAGE_ROWS)
        if (page := self._pages.get(number)) is None:
            self._fetch(number)
            return "…" if role == _DISPLAY else None
        value = page[at][offset]
        if role == _DISPLAY:
            return cells.shown(self.columns[at], value, self.origin_ns)
        if value is None:
            return None
        return plain_tooltip(cells.explained(self.columns[at], value, self.origin_ns))

    def value(self, index: Index) -> Any:
        """None if it is missing, or not fetched yet."""
        number, offset = divmod(index.row(), PAGE_ROWS)
        page = self._pages.get(number)
        return None if page is None else page[index.column()][offset]

    def _alignment(self, at: int) -> int:
        return _LEFT if self.columns[at].unit is Unit.TEXT else _RIGHT

    def _definition(self, key: str) -> str | None:
        return {
            "start_ns": self.tr("From the start of the capture"),
            "share": self.tr("Of the total duration of the kernels that match the filters"),
            "median_ns": self.tr("The shortest duration that half of the kernels do not exceed"),
            "p99_ns": self.tr("The shortest duration that 99% of the kernels do not exceed"),
        }.get(key)

    def _fetch(self, number: int) -> None:
        """One read at a time, then the page asked for last: a fast scroll queues nothing."""
        self._wanted = number
        result, keys = self.result, self.keys
        if result is None or self.paging.busy or self._failed:
            return
        near = range(max(number - 1, 0), min(number + 2, -(-self._row_count // PAGE_ROWS)))
        missing = [one for one in near if one not in self._pages]
        self.paging.start(
            lambda _: {one: read_page(result, keys, one) for one in missing},
            self._add_pages,
            self._fail,
        )

    def _add_pages(self, pages: dict[int, Page]) -> None:
        self._pages.update(pages)
        for number in list(self._pages)[:-_KEPT_PAGES]:
            del self._pages[number]
        last_row = min((max(pages) + 1) * PAGE_ROWS, self._row_count) - 1
        self.dataChanged.emit(
            self.index(min(pages) * PAGE_ROWS, 0), self.index(last_row, len(self.keys) - 1)
        )
        if self._wanted is not None and self._wanted not in self._pages:
            self._fetch(self._wanted)

    def _fail(self, message: str) -> None:
        self._failed = True  # or every repaint would try, and fail, again
        self.paging.failed.emit(message)
