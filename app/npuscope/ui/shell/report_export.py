"""File > Export Report."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from npuscope.model.progress import Progress
from npuscope.ui.state import SharedState
from npuscope.ui.widgets.export import ExportJob
from npuscope.ui.widgets.file_dialogs import ask_to_save


class Reporting(QObject):
    def __init__(self, window: QWidget, state: SharedState) -> None:
        super().__init__(window)
        self._window, self._state = window, state
        self._writing = ExportJob(window, state)

    def ask(self) -> None:
        title, kinds = self.tr("Export Report"), self.tr("HTML files (*.html)")
        ask_to_save(self._window, title, "report.html", kinds, self._save)

    def _save(self, path: Path) -> None:
        if (capture := self._state.capture) is None:
            return

        def write(progress: Progress) -> None:
            from npuscope.report import write_report  # not needed at start

            write_report([capture], path, progress)

        text, saved = self.tr("Writing the report…"), self.tr("Report saved as {0}").format(path)
        self._writing.start(self.tr("Export Report"), text, write, lambda _: saved)
