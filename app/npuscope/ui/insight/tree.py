"""Device time as a tree of Python frames, operators and kernels. Items are made as they open."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QTreeWidget, QTreeWidgetItem

from npuscope.analysis.kernels.operators import COLUMNS, Branch, roll_up
from npuscope.model.columns import Column, Unit
from npuscope.model.text import printable
from npuscope.model.units import short_duration
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import plain_tooltip
from npuscope.ui.widgets.layouts import column, row
from npuscope.ui.widgets.panel import Panel, Work
from npuscope.ui.widgets.table_model import show_headings

_LISTED = 300


class RollUpPanel(Panel[Branch]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.by, self.tree = QComboBox(), RollUpTree()
        self.by.addItems([tr("By framework operator"), tr("By Python stack")])
        self.setLayout(column(row((self.status, 1), self.by), self.tree))
        self.by.activated.connect(self.start_over)
        self.tree.picked.connect(lambda kernel_row: state.select_kernel(kernel_row, self))

    def measure(self) -> Work[Branch] | None:
        return self.on_capture(partial(roll_up, by_stack=self.by.currentIndex() == 1))

    def present(self, root: Branch) -> None:
        self.say("")
        self.tree.show_root(root)

    def clear(self) -> None:
        self.tree.show_root(None)


class RollUpTree(QTreeWidget):
    picked = Signal(int)  # the row of a branch's longest kernel

    def __init__(self) -> None:
        super().__init__()
        self._branches: list[Branch] = []
        self._whole_ns = 1
        _, count, total = COLUMNS
        name, share = Column("name", "Name", Unit.TEXT), Column("share", "Share", Unit.SHARE)
        show_headings(self, [name, total, share, count])
        self.setIndentation(10)
        self.setUniformRowHeights(True)
        self.itemExpanded.connect(self._open)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: self.picked.emit(self._branch(item).longest[1]))

    def show_root(self, root: Branch | None) -> None:
        self.clear()
        self._branches = []
        if root is not None:
            self._whole_ns = max(root.total_ns, 1)
            self._fill(self.invisibleRootItem(), root)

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
            share = f"{one.total_ns / self._whole_ns:.1%}"
            item = QTreeWidgetItem(
                parent, [name, short_duration(one.total_ns), share, f"{one.count:,}"]
            )
            item.setData(0, Qt.ItemDataRole.UserRole, len(self._branches))
            item.setToolTip(0, plain_tooltip(name))
            for at in (1, 2, 3):
                item.setTextAlignment(at, Qt.AlignmentFlag.AlignRight)
            if one.children:
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            self._branches.append(one)
