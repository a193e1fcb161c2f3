"""Takes rows out of the table: to the clipboard as shown, or to a CSV file."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from npuscope.analysis.kernels.columns import Sheet
from npuscope.model.columns import Unit
from npuscope.output.csv import inert, pasteable, save_sheet
from npuscope.ui.jobs import Job
from npuscope.ui.kernels import cells
from npuscope.ui.kernels.model import ResultModel
from npuscope.ui.widgets.file_dialogs import ask_to_save

MAX_COPIED_ROWS = 20_000


class Transfer(QObject):
    message = Signal(str)
    failed = Signal(str)

    def __init__(self, parent: QWidget, model: ResultModel) -> None:
        super().__init__(parent)
        self._widget, self._model = parent, model
        self.button = QPushButton()
        self.button.clicked.connect(self._press)
        self.bar = QProgressBar(maximum=100)
        self.bar.setFixedSize(130, parent.fontMetrics().height() + 2)
        self.bar.setFormat(self.tr("Exporting %p%"))
        self._copying, self._exporting = Job(self), Job(self)
        self._copying.failed.connect(self.failed)
        self._exporting.progressed.connect(self._show_progress)
        self._show_state()

    def cancel(self) -> None:
        self._copying.cancel()
        if self._exporting.busy:
            self._exporting.cancel()
            self._finish(self.tr("The export was cancelled. No file was written."))

    def copy(self, spans: Sequence[tuple[int, int]]) -> None:
        """Tab-separated, under the headings, in the units on screen."""
        result, origin_ns = self._model.result, self._model.origin_ns
        if result is None or not spans:
            return
        chosen = np.zeros(len(result.rows), np.bool_)
        for first, last in spans:
            chosen[first : last + 1] = True
        sheet = Sheet(result.table, result.rows[chosen], self._model.keys)
        if len(sheet.rows) > MAX_COPIED_ROWS:
            text = self.tr("Nothing was copied: the limit is {0:,} rows. Export them instead.")
            self.failed.emit(text.format(MAX_COPIED_ROWS))
            return
        headings = "\t".join(inert(cells.heading(column)) for column in sheet.columns)

        def done(lines: list[str]) -> None:
            QGuiApplication.clipboard().setText("\n".join([headings, *lines, ""]))
            self.message.emit(self.tr("Rows copied: {0:,}").format(len(lines)))

        self._copying.start(lambda _: _tabbed(sheet, origin_ns), done)

    def export(self, path: Path) -> None:
        """Every row of the result, with the columns on screen."""
        if (result := self._model.result) is None:
            return
        sheet = Sheet(result.table, result.rows, self._model.keys)
        written = self.tr("Rows written to {0}: {1:,}").format(path, len(sheet.rows))
        self._exporting.start(
            lambda progress: save_sheet(path, sheet, progress),
            lambda _: self._finish(written),
            self._fail,
        )
        self._show_state()

    def _press(self) -> None:
        if self._exporting.busy:
            self.cancel()
            return
        by = self._model.result and self._model.result.query.by
        name = f"kernels_by_{by}.csv" if by else "kernels.csv"
        title, kinds = self.tr("Export as CSV"), self.tr("CSV files (*.csv)")
        ask_to_save(self._widget, title, name, kinds, self.export)

    def _show_progress(self, _: str, fraction: float) -> None:
        self.bar.setValue(round(100 * fraction))

    def _finish(self, message: str) -> None:
        self._show_state()
        self.message.emit(message)

    def _fail(self, message: str) -> None:
        self._show_state()
        self.failed.emit(message)

    def _show_state(self) -> None:
        busy = self._exporting.busy
        self.button.setText(self.tr("Cancel") if busy else self.tr("Export…"))
        self.bar.setValue(0)
        self.bar.setVisible(busy)


def _tabbed(sheet: Sheet, origin_ns: int) -> list[str]:
    lines: list[str] = []
    for chunk in sheet.chunks():
        texts = [
            [pasteable(value or "") for value in values]
            if column.unit is Unit.TEXT
            else [cells.exact(column, value, origin_ns) for value in values]
            for column, values in zip(sheet.columns, chunk, strict=True)
        ]
        lines.extend(map("\t".join, zip(*texts, strict=True)))
    return lines
