"""A small window that lists the markers."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTreeWidgetItem, QWidget

from npuscope.model.units import exact_duration
from npuscope.model.workspace import Marker
from npuscope.ui.theme import DIALOG
from npuscope.ui.timeline.markers.note_editor import NoteEditor
from npuscope.ui.translation import tr
from npuscope.ui.widgets.clipboard import Tree
from npuscope.ui.widgets.labels import plain_label, plain_tooltip
from npuscope.ui.widgets.layouts import column

_NOTE = 2


class MarkerList(QDialog):
    chosen = Signal(Marker)
    changed = Signal(Marker, Marker)  # before, after
    removed = Signal(Marker)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Markers"))
        self.resize(520, 300)
        self._markers: Sequence[Marker] = ()
        self.rows = rows = Tree(self)
        rows.setRootIsDecorated(False)
        rows.setAccessibleName(tr("Markers"))
        rows.setHeaderLabels([tr("Start"), tr("Duration"), tr("Note")])
        self._hint = plain_label(tr("No markers yet. Press K on the timeline to add one."))
        buttons = QDialogButtonBox(self)
        self._row_buttons = []
        for text, key, run in (
            (tr("Edit Note"), "F2", self._edit),
            (tr("Remove"), "Del", self._remove),
        ):
            button = buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
            button.setToolTip(key)
            button.clicked.connect(run)
            QShortcut(QKeySequence(key), rows, run).setContext(Qt.ShortcutContext.WidgetShortcut)
            self._row_buttons.append(button)
        close = buttons.addButton(tr("Close"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.rejected.connect(self.reject)
        for button in (*self._row_buttons, close):
            button.setAutoDefault(False)
        self.setLayout(column(rows, self._hint, buttons, margins=DIALOG, spacing_px=6))
        rows.currentItemChanged.connect(self._choose)
        rows.itemClicked.connect(self._choose)
        rows.itemActivated.connect(self._choose)
        rows.itemDoubleClicked.connect(self._edit)

    def show_markers(self, markers: Sequence[Marker], origin_ns: int, time_mark: str) -> None:
        self._markers, rows = markers, self.rows
        current = min(max(rows.currentIndex().row(), 0), len(markers) - 1)
        with QSignalBlocker(rows):
            # Items are kept, so that the list does not scroll under a note that is being typed.
            while rows.topLevelItemCount() > len(markers):
                rows.takeTopLevelItem(len(markers))
            for number, marker in enumerate(markers):
                item = rows.topLevelItem(number) or QTreeWidgetItem(rows)
                length_ns = marker.end_ns - marker.start_ns
                item.setText(0, time_mark + exact_duration(marker.start_ns - origin_ns))
                item.setText(1, exact_duration(length_ns) if length_ns else "")
                item.setText(_NOTE, marker.note)
                item.setToolTip(_NOTE, plain_tooltip(marker.note) if marker.note else "")
                if number == current:
                    rows.setCurrentItem(item)
        for number in range(_NOTE):
            rows.resizeColumnToContents(number)
            rows.setColumnWidth(number, rows.columnWidth(number) + 16)
        self._hint.setVisible(not markers)
        for button in self._row_buttons:
            button.setEnabled(bool(markers))

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            self.chosen.emit(self._markers[self.rows.indexOfTopLevelItem(item)])

    def _edit(self) -> None:
        if self._markers:
            index = self.rows.currentIndex().siblingAtColumn(_NOTE)
            self.rows.scrollTo(index)
            cell, marker = self.rows.visualRect(index), self._markers[index.row()]
            editor = NoteEditor(self.rows.viewport(), marker, cell.topLeft(), cell.width())
            editor.changed.connect(self.changed)

    def _remove(self) -> None:
        if self._markers:
            self.removed.emit(self._markers[self.rows.currentIndex().row()])
