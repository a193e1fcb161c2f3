"""Device time as a tree of Python frames, operators and kernels. Items are made as they open."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidgetItem

from npuscope.analysis.kernels.operators import COLUMNS, Branch, roll_up
from npuscope.model.columns import Column, Unit
from npuscope.model.table import Table
from npuscope.model.text import printable, short_name
from npuscope.output.cells import rounded
from npuscope.output.csv import tab_separated
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import add_action
from npuscope.ui.widgets.clipboard import Tree
from npuscope.ui.widgets.export import Exporter
from npuscope.ui.widgets.labels import plain_tooltip
from npuscope.ui.widgets.layouts import column
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table_model import Index, show_headings, translated
from npuscope.ui.widgets.table_style import BAR_PX, ShareBar

_LISTED = 300
_, _COUNT, _TOTAL = COLUMNS
_COLUMNS = Column("name", "Name", Unit.TEXT), _TOTAL, Column("share", "Share", Unit.SHARE), _COUNT
_SHARE_AT = 2
_LEVEL = Column("level", "Level", Unit.INTEGER)


class RollUpPanel(Panel[Branch]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.by, self.tree = QComboBox(), RollUpTree(state)
        self.by.addItems([tr("By framework operator"), tr("By Python stack")])
        self.setLayout(column(self.tree))  # its owner gives `status` and `by` a place
        state.step_changed.connect(self.refresh)
        self.by.activated.connect(self.start_over)
        self.tree.picked.connect(lambda kernel_row: state.select_kernel(kernel_row, self))

    def measure(self) -> Work[Branch] | None:
        by_stack = self.by.currentIndex() == 1
        return self.on_capture(partial(roll_up, by_stack=by_stack, step=self.state.scope))

    def present(self, root: Branch) -> None:
        self.say("")
        self.tree.show_root(root)

    def clear(self) -> None:
        self.tree.show_root(None)


class _BranchBar(ShareBar):
    def share(self, index: Index) -> float:
        return float(index.data(Qt.ItemDataRole.UserRole))


class RollUpTree(Tree):
    picked = Signal(int)  # the row of a branch's longest kernel

    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._exporter, self._root = Exporter(self, state), Branch("")
        self._branches: list[Branch] = []
        self._whole_ns = 1
        show_headings(self, _COLUMNS)
        self.setItemDelegateForColumn(_SHARE_AT, _BranchBar(self))
        self.header().setSectionResizeMode(_SHARE_AT, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(_SHARE_AT, 2 * BAR_PX + self.fontMetrics().horizontalAdvance("100.0%"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        add_action(self, tr("Copy rows"), self.copy_row, "Ctrl+C")
        self.export_action = add_action(self, tr("Export as CSV…"), self._export)
        self.export_action.setEnabled(False)
        self.setFrameShape(Tree.Shape.NoFrame)
        self.setIndentation(14)
        self.setUniformRowHeights(True)
        self.itemExpanded.connect(self._open)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: self.picked.emit(self._branch(item).longest[1]))

    def show_root(self, root: Branch | None) -> None:
        self.clear()
        self._branches, self._root = [], root or Branch("")
        self.export_action.setEnabled(root is not None)
        if root is not None:
            self._whole_ns = max(root.total_ns, 1)
            self._fill(self.invisibleRootItem(), root)

    def copy_row(self) -> None:
        if item := self.currentItem():
            branch = self._branch(item)
            row = branch.name or item.text(0), *self._figures(branch)
            table = Table.of_rows(list(map(translated, _COLUMNS)), [row])
            QGuiApplication.clipboard().setText(tab_separated(table, 0))

    def _export(self) -> None:
        """Every branch, open or not, with its children after it."""
        rows, waiting = [], [(0, self._root)]
        while waiting:
            level, branch = waiting.pop()
            rows.append((level, branch.name or None, *self._figures(branch)))
            waiting += ((level + 1, one) for one in reversed(branch.ranked()))
        self._exporter.ask_for_csv("operators", Table.of_rows([_LEVEL, *_COLUMNS], rows[1:]))

    def _figures(self, branch: Branch) -> tuple[int, float, int]:
        return branch.total_ns, branch.total_ns / self._whole_ns, branch.count

    def _branch(self, item: QTreeWidgetItem) -> Branch:
        return self._branches[int(item.data(0, Qt.ItemDataRole.UserRole))]

    def _open(self, item: QTreeWidgetItem) -> None:
        if not item.childCount():
            self._fill(item, self._branch(item))
        if item.childCount() == 1 and (only := item.child(0)) and self._branch(only).children:
            only.setExpanded(True)

    def _fill(self, parent: QTreeWidgetItem, branch: Branch) -> None:
        ranked = branch.ranked()
        if rest := ranked[_LISTED:]:
            name = tr("{0:,} more").format(len(rest))
            count, total_ns = sum(one.count for one in rest), sum(one.total_ns for one in rest)
            ranked[_LISTED:] = [Branch(name, count, total_ns, rest[0].longest)]
        for one in ranked:
            name = printable(one.name) or tr("(not recorded)")
            figures = map(rounded, _COLUMNS[1:], self._figures(one))
            item = QTreeWidgetItem(parent, [short_name(name), *figures])
            item.setData(0, Qt.ItemDataRole.UserRole, len(self._branches))
            item.setData(_SHARE_AT, Qt.ItemDataRole.UserRole, one.total_ns / self._whole_ns)
            item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 7))  # as in the tables
            item.setToolTip(0, plain_tooltip(name))
            for at in (1, 2, 3):
                item.setTextAlignment(
                    at, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
            if one.children:
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            self._branches.append(one)
