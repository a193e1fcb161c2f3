"""A drop-down list of steps. Words are made only for the rows on show, as there can be 10,000."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QComboBox, QListView, QWidget

from npuscope.ui.translation import tr

_Index = QModelIndex | QPersistentModelIndex
_MEASURED = 20
"""The last steps have the longest numbers."""


class _Titles(QAbstractListModel):
    def __init__(self, count: int, title: Callable[[int], str], parent: QWidget) -> None:
        super().__init__(parent)
        self._count, self._title = count, title

    def rowCount(self, parent: _Index | None = None) -> int:
        return self._count

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self._title(index.row()) if role == Qt.ItemDataRole.DisplayRole else None


class StepBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.names: Sequence[str | None] = ()
        self.setAccessibleName(tr("Step"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setView(QListView(uniformItemSizes=True))
        self.setStyleSheet("QComboBox { combobox-popup: 0 }")  # a list that scrolls
        self.setMaxVisibleItems(20)

    @property
    def chosen(self) -> str | None:
        return self.names[self.currentIndex()] if self.names else None

    def list_steps(self, names: Sequence[str | None], title: Callable[[str], str] = str) -> None:
        """None stands for all steps."""

        def title_at(at: int) -> str:
            return tr("All steps") if (name := names[at]) is None else title(name)

        self.names = names
        self.setModel(_Titles(len(names), title_at, self))
        titles = map(title_at, range(len(names))[-_MEASURED:])
        self.setMinimumWidth(max(map(self.fontMetrics().horizontalAdvance, titles), default=0) + 36)

    def show_step(self, name: str | None) -> bool:
        """Whether it is listed. If not, the first entry is chosen."""
        is_listed = name in self.names
        self.setCurrentIndex(self.names.index(name) if is_listed else 0)
        return is_listed
