"""Asks where to save a file, and writes it in the background."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QProgressDialog, QWidget

from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.model.table import Paged
from npuscope.model.windows_paths import legal_name
from npuscope.output.csv import save_csv
from npuscope.ui.jobs import Job
from npuscope.ui.state import TimelineState
from npuscope.ui.translation import tr

Write = Callable[[OutputFile, Progress], str | None]
"""Runs in a job. It may return a sentence about what it wrote."""
_DIALOG_AFTER_MS = 400


class Exporter(QObject):
    """One file at a time, and only while the capture is open. A long export can be cancelled."""

    def __init__(self, widget: QWidget, state: TimelineState) -> None:
        super().__init__(widget)
        self._widget, self._state = widget, state
        self._job = Job(self)
        self._dialog: QProgressDialog | None = None
        self._job.progressed.connect(self._show_progress)
        state.capture_changed.connect(self._cancel)

    def ask(self, title: str, name: str, kinds: str, write: Write) -> None:
        """It starts in the home folder, so that nothing lands beside a capture by default."""
        if self._job.busy:
            self._state.message.emit(tr("A file is being written. Wait, or cancel it."))
            return
        dialog = QFileDialog(self._widget, title, str(Path.home() / legal_name(name)), kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.fileSelected.connect(lambda chosen: self._start(title, Path(chosen), write))
        self._state.capture_changed.connect(dialog.reject)
        dialog.open()

    def ask_for_csv(self, stem: str, source: Paged) -> None:
        count = tr("Rows: {0:,}")

        def write(output: OutputFile, progress: Progress) -> str:
            return count.format(save_csv(output, source, progress))

        self.ask(tr("Export as CSV"), f"{stem}.csv", tr("CSV files (*.csv)"), write)

    def _start(self, title: str, path: Path, write: Write) -> None:
        output = OutputFile(path, self._state.input_files())
        saved = tr("Saved {path}.").format(path=path)
        if self._state.is_partial:
            saved += " " + tr("Its figures are provisional, as the capture is still loading.")
        self._dialog = QProgressDialog(tr("Writing…"), tr("Cancel"), 0, 100, self._widget)
        self._dialog.setWindowTitle(title)
        self._dialog.setMinimumDuration(_DIALOG_AFTER_MS)
        self._dialog.setValue(0)
        self._dialog.canceled.connect(self._cancel)
        self._job.start(
            lambda progress: write(output, progress),
            lambda more: self._end(self._state.message.emit, f"{saved} {more or ''}".strip()),
            lambda problem: self._end(self._state.failed.emit, problem),
        )

    def _show_progress(self, _: str, fraction: float) -> None:
        if self._dialog is not None:
            self._dialog.setValue(min(int(100 * fraction), 99))

    def _cancel(self) -> None:
        if self._dialog is not None:
            self._job.cancel()
            text = tr("The export was cancelled. No file was written.")
            self._end(self._state.message.emit, text)

    def _end(self, tell: Callable[[str], object], message: str) -> None:
        dialog, self._dialog = self._dialog, None
        if dialog is not None:
            dialog.reset()
            dialog.deleteLater()
        tell(message)
