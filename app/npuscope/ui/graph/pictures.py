"""Asks where to put a picture of the graph, and writes it in the background."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog

from npuscope.ui.graph.canvas.view import GraphView
from npuscope.ui.jobs import Job


class PictureExport(QObject):
    message = Signal(str)

    def __init__(self, view: GraphView) -> None:
        super().__init__(view)
        self._view = view
        self._job = Job(self)
        self._job.failed.connect(self.message)

    def ask(self, suffix: str) -> None:
        write = self._view.picture_job()

        def save(name: str) -> None:
            path = Path(name)
            done = self.tr("Saved {path}").format(path=path)
            self._job.start(
                lambda progress: write(path, progress), lambda _: self.message.emit(done)
            )
            self.message.emit(self.tr("Saving {path}…").format(path=path))

        start = str(Path.home() / f"graph.{suffix}")
        dialog = QFileDialog(self._view, self.tr("Export Graph"), start)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilter(f"{suffix.upper()} (*.{suffix})")
        dialog.setDefaultSuffix(suffix)
        dialog.fileSelected.connect(save)
        dialog.open()
