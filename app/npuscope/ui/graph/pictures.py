"""Asks where to put a picture of the graph, and writes it in the background."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from npuscope.ui.graph.canvas.view import GraphView
from npuscope.ui.jobs import Job
from npuscope.ui.widgets.file_dialogs import ask_to_save


class PictureExport(QObject):
    message = Signal(str)

    def __init__(self, view: GraphView) -> None:
        super().__init__(view)
        self._view = view
        self._job = Job(self)
        self._job.failed.connect(self.message)

    def ask(self, suffix: str) -> None:
        write = self._view.picture_job()

        def save(path: Path) -> None:
            done = self.tr("Saved {path}").format(path=path)
            self._job.start(
                lambda progress: write(path, progress), lambda _: self.message.emit(done)
            )
            self.message.emit(self.tr("Saving {path}…").format(path=path))

        kinds = f"{suffix.upper()} (*.{suffix})"
        ask_to_save(self._view, self.tr("Export Graph"), f"graph.{suffix}", kinds, save)
