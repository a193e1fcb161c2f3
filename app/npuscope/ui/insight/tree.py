"""Device time as a tree of Python frames, operators and kernels. Items are made as they open."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from npuscope.analysis.kernels.operators import Branch
from npuscope.model.text import printable
from npuscope.model.units import short_duration
from npuscope.ui.widgets.labels import plain_tooltip

_LISTED = 300


class RollUpTree(QTreeWidget):
    picked = Signal(int)  # the row of a branch's longest kernel

    def __init__(self) -> None:
        super().__init__()
        self._branches: list[Branch] = []
        self._whole_ns = 1
        self.setHeaderLabels(
            [self.tr("Name"), self.tr("Total"), self.tr("Share"), self.tr("Count")]
        )
        self.headerItem().setToolTip(1, self.tr("The summed duration of the kernels it launched."))
        self.setIndentation(10)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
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
            name = self.tr("{0:,} more").format(len(rest))
            count, total_ns = sum(one.count for one in rest), sum(one.total_ns for one in rest)
            ranked[_LISTED:] = [Branch(name, count, total_ns, rest[0].longest)]
        for one in ranked:
            name = printable(one.name) or self.tr("(not recorded)")
            share = f"{one.total_ns / self._whole_ns:.1%}"
            item = QTreeWidgetItem(
                parent, [name, short_duration(one.total_ns), share, f"{one.count:,}"]
            )
            item.setData(0, Qt.ItemDataRole.UserRole, len(self._branches))
            item.setToolTip(0, plain_tooltip(name))
            for column in (1, 2, 3):
                item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight)
            if one.children:
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            self._branches.append(one)
