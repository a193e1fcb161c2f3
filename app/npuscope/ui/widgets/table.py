"""A table of results that are all in memory: sortable, with copy and CSV export."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from npuscope.model.arrays import NONE, Array, Ints
from npuscope.model.columns import Texts
from npuscope.model.files import drafted
from npuscope.model.text import printable
from npuscope.model.units import decimal, exact_duration, short_duration, short_size
from npuscope.output.csv import pasteable, write_csv
from npuscope.ui.jobs import Job
from npuscope.ui.widgets.file_dialogs import ask_to_save
from npuscope.ui.widgets.labels import plain_tooltip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_SHOWN_CHARACTERS = 300
_MEASURED_ROWS = 40
_MAX_COLUMN_PX = 340
_MAX_COPIED_ROWS = 20_000


class Form(Enum):
    TEXT = auto()
    COUNT = auto()
    DURATION = auto()  # ns
    CHANGE = auto()  # ns, with its sign
    TIME = auto()  # ns on the capture's clock, shown from the origin
    SHARE = auto()  # 0 to 1
    BYTES = auto()
    REAL = auto()
    NUMBER = auto()  # every digit, as it is


@dataclass(frozen=True, slots=True)
class Column:
    """A missing value is None, NONE or NaN. A CHANGE has no NONE, since it can be negative."""

    key: str  # its heading in CSV, with the unit: `total_ns`
    title: str
    form: Form
    values: Sequence[Any] | Array | Texts
    definition: str = ""  # the heading's tooltip

    def value(self, row: int) -> Any:
        values = self.values
        value = values.values[values.codes[row]] if isinstance(values, Texts) else values[row]
        value = value.item() if isinstance(value, np.generic) else value
        is_missing = math.isnan(value) if isinstance(value, float) else value == NONE
        return None if is_missing and (self.form is not Form.CHANGE or value != NONE) else value

    def ascending(self) -> Ints:
        values = self.values
        if isinstance(values, Texts):
            values = np.argsort(np.argsort(np.array(values.values, object)))[values.codes]
        if isinstance(values, np.ndarray):
            return np.argsort(np.nan_to_num(values, nan=-np.inf), kind="stable")
        keys = [(value is not None, value) for value in map(self.value, range(len(values)))]
        return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int64)


def shown(form: Form, value: Any, origin_ns: int = 0) -> str:
    if value is None:
        return ""
    match form:
        case Form.COUNT:
            return f"{value:,}"
        case Form.DURATION:
            return short_duration(value)
        case Form.CHANGE:
            return ("+" if value > 0 else "") + short_duration(value)
        case Form.TIME:
            return f"{decimal(value - origin_ns, 10**6)[:-3]} ms"
        case Form.SHARE:
            return f"{value:.1%}"
        case Form.BYTES:
            return short_size(value)
        case Form.REAL:
            return f"{value:,.2f}"
    return printable(str(value)[:_SHOWN_CHARACTERS])


class _Model(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.rows: Ints = np.arange(0)
        self.origin_ns = 0

    def show(self, columns: Sequence[Column], rows: Ints) -> None:
        self.beginResetModel()
        self.columns, self.rows = columns, rows
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == _Role.ToolTipRole and column.definition:
            return plain_tooltip(column.definition)
        if role == _Role.TextAlignmentRole:
            return _alignment(column)
        return printable(column.title) if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        column = self.columns[index.column()]
        if role == _Role.TextAlignmentRole:
            return _alignment(column)
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        value = column.value(int(self.rows[index.row()]))
        if role == _Role.DisplayRole:
            return shown(column.form, value, self.origin_ns)
        if value is None:
            return None
        is_duration = column.form in (Form.DURATION, Form.CHANGE)
        return plain_tooltip(exact_duration(round(value)) if is_duration else str(value))


class _Spaced(QStyledItemDelegate):
    """Or a number would touch the text in the next column."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = f" {option.text} "


class RecordTable(QTableView):
    """Rows are named by their place in the columns given, however the user has sorted them."""

    picked = Signal(int)  # by a click or the arrow keys
    opened = Signal(int)  # by a double click or Enter
    message = Signal(str)

    def __init__(self, file_stem: str) -> None:
        super().__init__()
        self._file_stem = file_stem
        self._model = _Model(self)
        self._is_quiet = False
        self._sorting, self._exporting = Job(self), Job(self)
        self._sorted_by: tuple[int, bool] | None = None  # column, descending
        self.setModel(self._model)
        self.setItemDelegate(_Spaced(self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.sectionClicked.connect(self._sort_by)
        self.doubleClicked.connect(lambda index: self.opened.emit(self._row_at(index)))
        self.clicked.connect(self._click)
        self.copy_action = QAction(self.tr("Copy"), self, shortcut=QKeySequence("Ctrl+C"))
        self.copy_action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.copy_action.triggered.connect(self._copy)
        self.export_action = QAction(self.tr("Export as CSV…"), self)
        self.export_action.triggered.connect(self._ask_where)
        self.addActions([self.copy_action, self.export_action])
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def show_columns(self, columns: Sequence[Column], origin_ns: int = 0) -> None:
        """In the order given. No columns empty the table."""
        self._sorting.cancel()
        self._sorted_by, self._model.origin_ns = None, origin_ns
        self.horizontalHeader().setSortIndicatorShown(False)
        self._model.show(columns, np.arange(len(columns[0].values) if columns else 0))
        advance = self.fontMetrics().horizontalAdvance
        for at, column in enumerate(columns):
            rows = range(min(len(column.values), _MEASURED_ROWS))
            texts = [shown(column.form, column.value(row), origin_ns) for row in rows]
            width_px = max(advance(column.title) + 26, *(advance(text) + 20 for text in texts), 0)
            self.setColumnWidth(at, min(width_px, _MAX_COLUMN_PX))

    def select_row(self, row: int) -> None:
        """Without `picked`."""
        for position in np.flatnonzero(self._model.rows == row).tolist():
            self._is_quiet = True
            self.selectRow(position)
            self._is_quiet = False

    def export(self, path: Path) -> None:
        columns, rows = self._model.columns, self._model.rows

        def write(_: object) -> None:
            with drafted(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
                cells = ([column.value(row) for column in columns] for row in rows.tolist())
                write_csv(file, (column.key for column in columns), cells)

        written = self.tr("Rows written to {0}: {1:,}").format(path, len(rows))
        self._exporting.start(write, lambda _: self.message.emit(written), self.message.emit)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        by_mouse = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        # Taking the focus makes the first row current, without selecting it.
        chosen = self.selectionModel().isSelected(current)
        if chosen and current.row() != previous.row() and not (self._is_quiet or by_mouse):
            self.picked.emit(self._row_at(current))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.opened.emit(self._row_at(self.currentIndex()))
        else:
            super().keyPressEvent(event)

    def _click(self, index: Index) -> None:
        self.picked.emit(self._row_at(index))

    def _row_at(self, index: Index) -> int:
        return int(self._model.rows[index.row()])

    def _sort_by(self, at: int) -> None:
        columns = self._model.columns
        descending = columns[at].form not in (Form.TEXT, Form.TIME)
        if self._sorted_by and self._sorted_by[0] == at:
            descending = not self._sorted_by[1]
        self._sorted_by = at, descending
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicatorShown(True)
        self.horizontalHeader().setSortIndicator(at, order)
        self._sorting.start(
            lambda _: columns[at].ascending()[:: -1 if descending else 1],
            lambda rows: self._model.show(columns, rows),
        )

    def _copy(self) -> None:
        chosen = self.selectionModel().selection()
        spans = [(chosen.at(n).top(), chosen.at(n).bottom() + 1) for n in range(chosen.count())]
        if sum(end - first for first, end in spans) > _MAX_COPIED_ROWS:
            text = self.tr("Nothing was copied: the limit is {0:,} rows. Export them instead.")
            self.message.emit(text.format(_MAX_COPIED_ROWS))
            return
        columns, positions = self._model.columns, {at for span in spans for at in range(*span)}
        rows = self._model.rows[sorted(positions)].tolist()
        lines = [[column.key for column in columns]]
        lines += [[column.value(row) for column in columns] for row in rows]
        text = "".join("\t".join(map(_pasted, line)) + "\n" for line in lines)
        QGuiApplication.clipboard().setText(text)

    def _ask_where(self) -> None:
        title, kinds = self.tr("Export as CSV"), self.tr("CSV files (*.csv)")
        ask_to_save(self, title, f"{self._file_stem}.csv", kinds, self.export)


def _pasted(value: object) -> str:
    return pasteable(value) if isinstance(value, str) else "" if value is None else str(value)


def _alignment(column: Column) -> int:
    side = Qt.AlignmentFlag.AlignLeft if column.form is Form.TEXT else Qt.AlignmentFlag.AlignRight
    return int(side | Qt.AlignmentFlag.AlignVCenter)
