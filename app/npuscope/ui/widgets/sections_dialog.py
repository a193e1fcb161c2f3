"""A dialog of titled lists, such as the warnings and notes of what was opened."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from npuscope.model.receipt import Receipt
from npuscope.model.timeline import Section
from npuscope.ui.theme import DIALOG
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.layouts import column
from npuscope.ui.widgets.sections import SectionsView


def remark_sections(receipt: Receipt) -> list[Section]:
    return [
        Section(tr("Warnings"), tuple(("•", tr_remark(one)) for one in receipt.warnings)),
        Section(tr("Notes"), tuple(("•", tr_remark(one)) for one in receipt.notes)),
    ]


class SectionsDialog(QDialog):
    def __init__(
        self, title: str, heading: str, sections: Sequence[Section], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.resize(760, 520)
        self.view = SectionsView()
        self.view.show_sections(heading, sections)
        buttons = QDialogButtonBox()
        buttons.addButton(tr("Close"), QDialogButtonBox.ButtonRole.RejectRole).setDefault(True)
        buttons.rejected.connect(self.reject)
        copy = buttons.addButton(tr("Copy All"), QDialogButtonBox.ButtonRole.ActionRole)
        copy.clicked.connect(self.view.copy_all)
        self.setLayout(column(self.view, buttons, margins=DIALOG, spacing_px=6))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.view.verticalScrollBar().setValue(0)  # Qt went to the cursor, at the end
