"""Save Workspace As, and the question of where a received workspace's capture is."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox, QWidget

from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.ui.shell.opener import Opener
from npuscope.ui.shell.workspace.document import SUFFIX, write_document
from npuscope.ui.shell.workspace.ranks import saved_markers
from npuscope.ui.shell.workspace.received import WorkspaceFile
from npuscope.ui.shell.workspace.subjects import seen_from
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.dialogs import FileMode, ask_to_open, message_box
from npuscope.ui.widgets.export import Exporter

_NAME_CHARACTERS = 200


class WorkspaceCommands(QObject):
    def __init__(self, opener: Opener, state: SharedState, window: QWidget) -> None:
        super().__init__(window)
        self._opener, self._state, self._window = opener, state, window
        self._exporter = Exporter(window, state)
        opener.capture_missing.connect(self._ask_for_capture)

    def save_as(self) -> None:
        autosave, run = self._opener.autosave, self._state.run
        document = autosave.document()

        def write(output: OutputFile, progress: Progress) -> None:
            capture, graph = (
                seen_from(one, output.path) for one in (document.capture, document.graph)
            )
            if (cluster := document.cluster) and run:
                places = tuple(
                    filter(None, (seen_from(one, output.path) for one in cluster.places))
                )
                ranks = saved_markers(run, capture, autosave.store, progress)
                cluster = replace(cluster, places=places, ranks=ranks)
            write_document(output, replace(document, capture=capture, graph=graph, cluster=cluster))

        if subject := document.capture or document.graph:
            subject = next(iter(document.cluster.places), subject) if document.cluster else subject
            title, kinds = tr("Save Workspace As"), tr("Workspaces") + f" (*{SUFFIX})"
            self._exporter.ask(title, Path(subject.name).stem + SUFFIX, kinds, write)

    def _ask_for_capture(self, received: WorkspaceFile) -> None:
        subject = received.document.capture or received.document.graph
        assert subject
        if received.hints:
            words = tr(
                "{other} does not match: {file} was made for {name}, which has other content. "
                "Where is your copy of that?"
            )
        else:
            words = tr(
                "{file} was made for {name}. Nothing that is open, or at the recorded path, "
                "matches it. Where is your copy?"
            )
        other = ", ".join(hint.name for hint in received.hints)[:_NAME_CHARACTERS]
        name = subject.name[:_NAME_CHARACTERS]
        words = words.format(other=other, file=received.path.name, name=name)
        question = message_box(self._window, tr("Open Workspace"), words)
        for text, mode in (
            (tr("Choose Folder…"), FileMode.Directory),
            (tr("Choose File…"), FileMode.ExistingFile),
        ):
            button = question.addButton(text, QMessageBox.ButtonRole.AcceptRole)
            button.clicked.connect(partial(self._choose, received.path, mode))
        question.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
        question.open()

    def _choose(self, file: Path, mode: FileMode, _checked: bool = False) -> None:
        def take(paths: list[Path]) -> None:
            self._opener.open_paths([file, *paths])

        ask_to_open(self._window, tr("Open Workspace"), mode, take, file.parent)
