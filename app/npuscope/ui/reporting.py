"""File > Export Report."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QProgressDialog, QWidget

from npuscope.model.progress import Progress
from npuscope.ui.jobs import Job
from npuscope.ui.saving import ask_to_save
from npuscope.ui.state import SharedState


class Reporting(QObject):
    def __init__(self, window: QWidget, state: SharedState) -> None:
        super().__init__(window)
        self._window, self._state = window, state
        self._job = Job(self)
        self._dialog: QProgressDialog | None = None
        self._job.progressed.connect(self._show_progress)
        state.capture_changed.connect(self._cancel)

    def ask(self) -> None:
        title, kinds = self.tr("Export Report"), self.tr("HTML files (*.html)")
        ask_to_save(self._window, title, "report.html", kinds, self._save)

    def _save(self, path: Path) -> None:
        if (capture := self._state.capture) is None:
            return

        def write(progress: Progress) -> None:
            from npuscope.analysis.report import write_report  # not needed at start

            write_report([capture], path, progress)

        self._cancel()
        text, saved = self.tr("Writing the report…"), self.tr("Report saved as {0}").format(path)
        self._dialog = QProgressDialog(text, self.tr("Cancel"), 0, 100, self._window)
        self._dialog.setWindowTitle(self.tr("Export Report"))
        self._dialog.setMinimumDuration(400)
        self._dialog.setValue(0)
        self._dialog.canceled.connect(self._cancel)
        self._job.start(write, lambda _: self._end(saved), self._end)

    def _show_progress(self, _: str, fraction: float) -> None:
        if self._dialog is not None:
            self._dialog.setValue(min(int(100 * fraction), 99))

    def _cancel(self) -> None:
        if self._dialog is not None:
            self._job.cancel()
            self._end(self.tr("The export was cancelled."))

    def _end(self, message: str) -> None:
        dialog, self._dialog = self._dialog, None
        if dialog is not None:
            dialog.reset()
            dialog.deleteLater()
        self._state.message.emit(message)
