"""Which columns the table shows. The user's choices are kept for each grouping."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QTreeWidget, QTreeWidgetItem, QWidget, QWidgetAction

from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.kernels.groups import GROUP_KEYS, STATISTICS, optional_columns
from npuscope.model.columns import ColumnGroup
from npuscope.model.text import printable
from npuscope.ui.state import SharedState
from npuscope.ui.theme import CHECK_BOX_STYLE
from npuscope.ui.translation import tr
from npuscope.ui.widgets.clipboard import Tree
from npuscope.ui.widgets.table_model import translated

_USUAL_KEYS = (
    "name",
    "role",
    "type",
    "start_ns",
    "duration_ns",
    "input_shapes",
    "input_types",
    "core",
    "stream",
    "step",
)
_NOT_ON_GPU = ("core", "input_types")  # it has one kind of core, and its names need the room
_KEY_ROLE = Qt.ItemDataRole.UserRole


class ColumnChooser(QMenu):
    def __init__(self, parent: QWidget, state: SharedState) -> None:
        super().__init__(parent)
        self._state = state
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
        self._by = ""
        action = QWidgetAction(self)
        action.setDefaultWidget(self.tree)
        self.addAction(action)

    @property
    def keys(self) -> list[str]:
        """Never empty: a table without columns would look like one without rows."""
        chosen = [key for key, item in self.items.items() if _checked(item)]
        return [*GROUP_KEYS.get(self._by, ()), *chosen] or ["name"]

    def list_columns(self, kernels: Kernels, by: str | None, shows_role: bool) -> None:
        """Those that name a group always show, so they are not listed."""
        titles = {
            ColumnGroup.KERNEL: tr("Kernel"),
            ColumnGroup.SHAPES: tr("Shapes"),
            ColumnGroup.PMU: tr("PMU"),
            ColumnGroup.LINKS: tr("Related slices"),
        }
        self.items, self._by = {}, by or ""
        self.tree.clear()
        branches = {group: QTreeWidgetItem([title]) for group, title in titles.items()}
        spared: tuple[str, ...]
        if by:
            spared = ("min_ns", "p99_ns") if by == "shape" else ()  # names and shapes need the room
            usual = [one.key for one in STATISTICS if one.key not in spared]
            columns = [*STATISTICS, *optional_columns(kernels, by)]
        else:
            capture = self._state.capture
            spared = _NOT_ON_GPU if capture and capture.is_gpu else ()
            usual = [k for k in _USUAL_KEYS if k not in spared and (k != "role" or shows_role)]
            columns = [
                kernels.columns[key] for key in dict.fromkeys([*_USUAL_KEYS, *kernels.columns])
            ]
        choices = self._state.kernel_columns.get(self._by, {})
        for column in columns:
            key, title = column.key, printable(translated(column).title)
            empty = key in kernels.stored.empty_keys
            label = tr("{0} (not recorded)").format(title) if empty else title
            item = self.items[key] = QTreeWidgetItem(branches[column.group], [label])
            item.setData(0, _KEY_ROLE, key)
            _check(item, not empty and choices.get(key, key in usual))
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
            self._state.kernel_columns.setdefault(self._by, {})[key] = _checked(item)
            self._state.kernel_columns_changed.emit()


def _checked(item: QTreeWidgetItem) -> bool:
    return item.checkState(0) is Qt.CheckState.Checked


def _check(item: QTreeWidgetItem, checked: bool) -> None:
    item.setCheckState(0, Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked)
