"""Writes a long export in the background, behind a progress dialog that can cancel it."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QProgressDialog, QWidget

from npuscope.model.progress import Progress
from npuscope.ui.jobs import Job, Result
from npuscope.ui.state import TimelineState


class ExportJob(QObject):
    """One at a time, and only while its capture is open. Its end is told in the status bar."""

    def __init__(self, widget: QWidget, state: TimelineState) -> None:
        super().__init__(widget)
        self._widget, self._state = widget, state
        self._job = Job(self)
        self._dialog: QProgressDialog | None = None
        self._job.progressed.connect(self._show_progress)
        state.capture_changed.connect(self._cancel)

    @property
    def busy(self) -> bool:
        return self._dialog is not None

    def start(
        self,
        title: str,
        text: str,
        write: Callable[[Progress], Result],
        describe: Callable[[Result], str],
    ) -> None:
        self._cancel()
        self._dialog = QProgressDialog(text, self.tr("Cancel"), 0, 100, self._widget)
        self._dialog.setWindowTitle(title)
        self._dialog.setMinimumDuration(400)
        self._dialog.setValue(0)
        self._dialog.canceled.connect(self._cancel)
        self._job.start(write, lambda got: self._end(describe(got)), self._end)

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
