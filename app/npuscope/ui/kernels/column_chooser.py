"""Which columns the table shows. The user's choices carry over to the next capture."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QTreeWidget, QTreeWidgetItem, QWidget, QWidgetAction

from npuscope.model.columns import ColumnGroup
from npuscope.model.text import printable
from npuscope.store.kernel_table import KernelTable
from npuscope.ui.colours import CHECK_BOX_STYLE
from npuscope.ui.translation import tr
from npuscope.ui.widgets.clipboard import Tree
from npuscope.ui.widgets.table_model import translated

_HIDDEN_GROUPS = (ColumnGroup.PMU, ColumnGroup.LINKS)
_HIDDEN_KEYS = ("operator", "framework_operator", "replay", "graph", "graph_node")
_KEY_ROLE = Qt.ItemDataRole.UserRole


class ColumnChooser(QMenu):
    changed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.tree = Tree()
        self.tree.setHeaderHidden(True)
        self.tree.setFixedSize(300, 420)
        self.tree.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.tree.setStyleSheet(CHECK_BOX_STYLE)
        self.tree.itemChanged.connect(self._record)
        self.tree.itemPressed.connect(self._note_press)
        self.tree.itemClicked.connect(self._toggle_by_label)
        self._label_pressed = False
        self.items: dict[str, QTreeWidgetItem] = {}
        self._choices: dict[str, bool] = {}
        action = QWidgetAction(self)
        action.setDefaultWidget(self.tree)
        self.addAction(action)

    @property
    def keys(self) -> list[str]:
        """Never empty: a table without columns would look like one without rows."""
        return [key for key, item in self.items.items() if _checked(item)] or ["name"]

    def list_columns(self, table: KernelTable, shows_role: bool) -> None:
        titles = {
            ColumnGroup.KERNEL: tr("Kernel"),
            ColumnGroup.SHAPES: tr("Shapes"),
            ColumnGroup.PMU: tr("PMU"),
            ColumnGroup.LINKS: tr("Links"),
        }
        self.items = {}
        self.tree.clear()
        branches = {group: QTreeWidgetItem([title]) for group, title in titles.items()}
        hidden = _HIDDEN_KEYS if shows_role else (*_HIDDEN_KEYS, "role")
        keys = [key for key in table.columns if key != "role"]
        keys.insert(keys.index("name") + 1, "role")
        for key in keys:
            column = table.columns[key]
            empty, title = key in table.empty_keys, printable(translated(column).title)
            label = tr("{0} (not recorded)").format(title) if empty else title
            item = self.items[key] = QTreeWidgetItem(branches[column.group], [label])
            item.setData(0, _KEY_ROLE, key)
            is_usual = column.group not in _HIDDEN_GROUPS and key not in hidden
            _check(item, not empty and self._choices.get(key, is_usual))
        for group, branch in branches.items():
            if branch.childCount():
                branch.setFlags(branch.flags() | Qt.ItemFlag.ItemIsAutoTristate)
                self.tree.addTopLevelItem(branch)
                branch.setExpanded(group is not ColumnGroup.LINKS)

    def hide_column(self, key: str) -> None:
        _check(self.items[key], False)

    def _note_press(self) -> None:
        self._label_pressed = True

    def _toggle_by_label(self, item: QTreeWidgetItem) -> None:
        """Qt toggles only for a click on the box itself."""
        if self._label_pressed:
            _check(item, not _checked(item))

    def _record(self, item: QTreeWidgetItem) -> None:
        self._label_pressed = False
        if key := item.data(0, _KEY_ROLE):
            self._choices[key] = _checked(item)
            self.changed.emit()


def _checked(item: QTreeWidgetItem) -> bool:
    return item.checkState(0) is Qt.CheckState.Checked


def _check(item: QTreeWidgetItem, checked: bool) -> None:
    item.setCheckState(0, Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked)
