"""The dialogs, and the parts of dialogs, that several panels need."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QWidget

FileMode = QFileDialog.FileMode


def ask_to_open(
    parent: QWidget,
    title: str,
    mode: FileMode,
    take: Callable[[list[Path]], object],
    folder: Path | None = None,
    kinds: Sequence[str] = (),
) -> None:
    """`take` gets at least one path, or is not called."""
    dialog = QFileDialog(parent, title, str(folder or ""), ";;".join(kinds), fileMode=mode)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setOption(QFileDialog.Option.ReadOnly)
    dialog.filesSelected.connect(lambda names: take([*map(Path, names)]) if names else None)
    dialog.open()


def message_box(parent: QWidget, title: str, text: str) -> QMessageBox:
    """Of plain text, and not yet shown."""
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText, text=text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(title)
    return box


def ok_and_cancel(dialog: QDialog) -> QDialogButtonBox:
    choice = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(choice.Ok | choice.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons
