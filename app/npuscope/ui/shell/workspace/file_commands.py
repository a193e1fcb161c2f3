"""Save Workspace As, and the question of where a received workspace's capture is."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.ui.jobs import Job
from npuscope.ui.shell.opened import Received
from npuscope.ui.shell.opener import Opener
from npuscope.ui.shell.workspace.document import SUFFIX, read_document, write_document
from npuscope.ui.shell.workspace.subjects import seen_from
from npuscope.ui.widgets.file_dialogs import ask_to_save

_NAME_CHARACTERS = 200


class Sharing(QObject):
    message = Signal(str)
    failed = Signal(str)

    def __init__(self, opener: Opener, window: QWidget) -> None:
        super().__init__(window)
        self._opener = opener
        self._window = window
        self._job = Job(self)
        self._job.failed.connect(self.failed)
        self.save_as = QAction(self.tr("&Save Workspace As…"), self)
        self.save_as.setShortcut(QKeySequence("Ctrl+S"))
        self.save_as.triggered.connect(self._ask_where_to_save)
        opener.homeless.connect(self._ask_for_capture)

    def _ask_where_to_save(self) -> None:
        document = self._opener.keeper.document()
        if subject := document.capture or document.graph:
            title, kinds = self.tr("Save Workspace As"), self.tr("Workspaces") + f" (*{SUFFIX})"
            ask_to_save(self._window, title, Path(subject.name).stem + SUFFIX, kinds, self._save)

    def _save(self, file: Path) -> None:
        document = self._opener.keeper.document()
        refusal = self.tr(
            "{path} is not a workspace that this npuscope can read, so it is left as it is. "
            "Choose another name."
        )

        def write(_: Progress) -> None:
            try:
                if file.exists():
                    read_document(file)
            except InputError as error:
                raise InputError(refusal.format(path=file)) from error
            capture, graph = seen_from(document.capture, file), seen_from(document.graph, file)
            write_document(file, replace(document, capture=capture, graph=graph))

        saved = self.tr("Saved {path}.").format(path=file)
        self._job.start(write, lambda _: self.message.emit(saved))

    def _ask_for_capture(self, received: Received) -> None:
        subject = received.document.capture or received.document.graph
        assert subject
        if received.hints:
            words = self.tr(
                "{other} does not match: {file} was made for {name}, which has other content. "
                "Where is your copy of that?"
            )
        else:
            words = self.tr(
                "{file} was made for {name}. Nothing that is open, or at the recorded path, "
                "matches it. Where is your copy?"
            )
        question = QMessageBox(self._window)
        question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        question.setTextFormat(Qt.TextFormat.PlainText)
        question.setWindowTitle(self.tr("Open Workspace"))
        other = ", ".join(hint.name for hint in received.hints)[:_NAME_CHARACTERS]
        name = subject.name[:_NAME_CHARACTERS]
        question.setText(words.format(other=other, file=received.file.name, name=name))
        for text, mode in (
            (self.tr("Choose Folder…"), QFileDialog.FileMode.Directory),
            (self.tr("Choose File…"), QFileDialog.FileMode.ExistingFile),
        ):
            button = question.addButton(text, QMessageBox.ButtonRole.AcceptRole)
            button.clicked.connect(partial(self._choose, received.file, mode))
        question.addButton(self.tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
        question.open()

    def _choose(self, file: Path, mode: QFileDialog.FileMode, _checked: bool = False) -> None:
        dialog = QFileDialog(self._window, self.tr("Open Workspace"), str(file.parent))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(mode)
        dialog.setOption(QFileDialog.Option.ReadOnly)
        dialog.fileSelected.connect(lambda name: self._opener.open_paths([file, Path(name)]))
        dialog.open()
