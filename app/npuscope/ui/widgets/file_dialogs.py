"""Asks where to save a file, without blocking the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def ask_to_save(
    parent: QWidget, title: str, name: str, kinds: str, save: Callable[[Path], None]
) -> None:
    """It starts in the home folder: nothing lands beside a capture unless the user goes there."""
    dialog = QFileDialog(parent, title, str(Path.home() / name), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.fileSelected.connect(lambda chosen: save(Path(chosen)))
    dialog.open()
