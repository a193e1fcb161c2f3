"""A tree of names with their time and its share. Items are made as they open."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem

from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table
from npuscope.model.text import natural_key, printable, short_name
from npuscope.output.cells import rounded
from npuscope.output.csv import tab_separated
from npuscope.ui.state import SharedState
from npuscope.ui.theme import LOSS
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import add_action
from npuscope.ui.widgets.clipboard import Tree
from npuscope.ui.widgets.export import Exporter
from npuscope.ui.widgets.labels import plain_tooltip
from npuscope.ui.widgets.table_model import Index, show_headings, translated
from npuscope.ui.widgets.table_style import ARROW_PX, BAR_PX, ShareBar

_LISTED = 300
_SHARE_AT = 2
_NARROW_PX, _NAME_PX = 600, 190
_LEVEL = Column("level", "Level", Unit.INTEGER)
_DATA = Qt.ItemDataRole.UserRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True, slots=True)
class Twig:
    """One row."""

    key: Hashable  # what it stands for
    name: str
    figures: tuple[Any, ...]  # time, share, and the tree's further columns
    children: Callable[[], Sequence["Twig"]] | None = None
    stands_out: bool = False


class _TwigBar(ShareBar):
    def share(self, index: Index) -> float:
        return float(index.data(_DATA) or 0)


class ShareTree(Tree):
    """Its columns begin with a name, a time and a share."""

    picked = Signal(object)  # a twig's key

    def __init__(self, state: SharedState, columns: Sequence[Column], file_stem: str) -> None:
        super().__init__()
        self._exporter, self._columns, self._file_stem = Exporter(self, state), columns, file_stem
        self._tops: Sequence[Twig] = ()
        self._twigs: list[Twig] = []
        self._items: dict[Hashable, QTreeWidgetItem] = {}
        self._wanted: Sequence[Hashable] = ()  # listed even beyond the limit
        self._is_revealing = False
        show_headings(self, columns)
        header = self.header()
        for at in range(_SHARE_AT + 1):
            header.setSectionResizeMode(at, QHeaderView.ResizeMode.Interactive)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(1, Qt.SortOrder.DescendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        header.sectionResized.connect(lambda at: self._fit_columns() if at > _SHARE_AT else None)
        self.setItemDelegateForColumn(_SHARE_AT, _TwigBar(self))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        add_action(self, tr("Copy rows"), self.copy_row, "Ctrl+C")
        self.export_action = add_action(self, tr("Export as CSV…"), self._export)
        self.export_action.setEnabled(False)
        self.setFrameShape(Tree.Shape.NoFrame)
        self.setHorizontalScrollMode(Tree.ScrollMode.ScrollPerPixel)
        self.setIndentation(11)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # names differ at both ends
        self.setUniformRowHeights(True)
        self.itemExpanded.connect(self._open)
        self.currentItemChanged.connect(self._pick_by_key)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: self.picked.emit(self._twig(item).key))

    def show_twigs(self, tops: Sequence[Twig]) -> None:
        self._is_revealing = True
        self.clear()
        self._tops, self._twigs, self._items = tops, [], {}
        self.export_action.setEnabled(bool(tops))
        self._fill(self.invisibleRootItem(), tops)
        self._is_revealing = False

    def unfold(self, keys: Sequence[Hashable]) -> None:
        """Each must come after those around it."""
        self._is_revealing = True
        for key in keys:
            if item := self._items.get(key):
                item.setExpanded(True)
        self._is_revealing = False

    def reveal(self, trail: Sequence[Hashable]) -> None:
        """Selects the last of these keys, without picking it."""
        self._wanted = trail
        self.unfold(trail[:-1])
        if trail and trail[-1] not in self._items:
            self._refill()
            self.unfold(trail[:-1])
        self._is_revealing = True
        if item := self._items.get(trail[-1]) if trail else None:
            self.setCurrentItem(item)
        else:
            self.selectionModel().clear()
        self._is_revealing = False

    def copy_row(self) -> None:
        if item := self.currentItem():
            twig = self._twig(item)
            row = twig.name or item.text(0), *twig.figures
            table = Table.of_rows(list(map(translated, self._columns)), [row])
            QGuiApplication.clipboard().setText(tab_separated(table, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        """Name, time and share always fit. Each further column is in view whole, or not at all."""
        width_px, metrics = self.viewport().width(), self.fontMetrics()
        share_px = metrics.horizontalAdvance("100.0%") + min(max(width_px // 10, 48), 2 * BAR_PX)
        time_px = max(map(metrics.horizontalAdvance, ("888.8 ms", self.headerItem().text(1)))) + 10
        time_px += ARROW_PX if width_px > _NARROW_PX else 0
        self.setColumnWidth(1, time_px)
        room_px = width_px - time_px - share_px
        for at in range(_SHARE_AT + 1, self.columnCount()):
            if room_px - self.columnWidth(at) < _NAME_PX:
                break
            room_px -= self.columnWidth(at)
        self.setColumnWidth(_SHARE_AT, share_px)
        self.setColumnWidth(0, max(room_px, _NAME_PX // 2))

    def _pick_by_key(self, item: QTreeWidgetItem | None) -> None:
        if item and not self._is_revealing and not QGuiApplication.mouseButtons():
            self.picked.emit(self._twig(item).key)

    def _sort(self) -> None:
        current = self.currentItem()
        key = self._twig(current).key if current else None
        self._refill()
        self.reveal([key] if key in self._items else [])

    def _refill(self) -> None:
        opened = [key for key, item in self._items.items() if item.isExpanded()]
        self.show_twigs(self._tops)
        self.unfold(opened)

    def _sorted(self, twigs: Sequence[Twig]) -> list[Twig]:
        at, order = self.header().sortIndicatorSection(), self.header().sortIndicatorOrder()
        if not 0 <= at < len(self._columns):
            return list(twigs)

        def value(twig: Twig) -> tuple[bool, Any]:
            own = (twig.name, *twig.figures)[at]
            return own is not None, natural_key(own) if isinstance(own, str) else own or 0

        return sorted(twigs, key=value, reverse=order is Qt.SortOrder.DescendingOrder)

    def _export(self) -> None:
        """Every row, open or not, with its children after it."""
        rows, waiting = [], [(1, one) for one in reversed(self._sorted(self._tops))]
        while waiting:
            level, twig = waiting.pop()
            rows.append((level, twig.name or None, *twig.figures))
            inside = self._sorted(twig.children()) if twig.children else []
            waiting += ((level + 1, one) for one in reversed(inside))
        self._exporter.ask_for_csv(self._file_stem, Table.of_rows([_LEVEL, *self._columns], rows))

    def _twig(self, item: QTreeWidgetItem) -> Twig:
        return self._twigs[int(item.data(0, _DATA))]

    def _open(self, item: QTreeWidgetItem) -> None:
        if not item.childCount() and (children := self._twig(item).children):
            self._fill(item, children())
        if item.childCount() == 1 and not self._is_revealing and (only := item.child(0)):
            only.setExpanded(self._twig(only).children is not None)

    def _fill(self, parent: QTreeWidgetItem, twigs: Sequence[Twig]) -> None:
        ranked = self._sorted(twigs)
        listed = ranked[:_LISTED] + [one for one in ranked[_LISTED:] if one.key in self._wanted]
        if rest := [one for one in ranked[_LISTED:] if one.key not in self._wanted]:
            sums = (
                None if column.unit is Unit.TEXT else sum(one.figures[at] or 0 for one in rest)
                for at, column in enumerate(self._columns[1:])
            )
            listed.append(Twig(None, tr("{0:,} more").format(len(rest)), tuple(sums)))
        for twig in listed:
            name = printable(twig.name) or tr("(not recorded)")
            figures = map(rounded, self._columns[1:], twig.figures)
            item = QTreeWidgetItem(parent, [short_name(name), *map(printable, figures)])
            item.setData(0, _DATA, len(self._twigs))
            item.setData(_SHARE_AT, _DATA, twig.figures[1])
            item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 7))  # as in the tables
            item.setToolTip(0, plain_tooltip(name))
            for at in range(1, len(self._columns)):
                item.setTextAlignment(at, _RIGHT)
            if twig.stands_out:
                item.setForeground(0, QColor(LOSS))
            if twig.children:
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            self._twigs.append(twig)
            self._items[twig.key] = item
