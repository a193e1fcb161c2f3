"""Asks for the one name, and perhaps the port, that an edit needs."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCompleter,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from npuscope.ui.translation import tr
from npuscope.ui.widgets.dialogs import ok_and_cancel
from npuscope.ui.widgets.labels import plain_label

_MAX_PORT = 1_000_000


class EditDialog(QDialog):
    def __init__(
        self, parent: QWidget, subject: str, prompt: str, choices: Sequence[str], asks_port: bool
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("What-If Edit"))
        self.setMinimumWidth(460)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.name = QLineEdit()
        completer = QCompleter(list(choices), self.name)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.name.setCompleter(completer)
        self.port = QSpinBox(self, maximum=_MAX_PORT)
        buttons = ok_and_cancel(self)
        ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        ok.setEnabled(False)
        self.name.textChanged.connect(lambda text: ok.setEnabled(bool(text.strip())))
        form = QFormLayout(self)
        form.addRow(plain_label(subject, wraps=True))
        form.addRow(prompt, self.name)
        form.addRow(tr("Its output:"), self.port)
        form.setRowVisible(self.port, asks_port)
        form.addRow(buttons)
        self.name.setFocus()
