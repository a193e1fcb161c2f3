"""Lets the user type each rank's clock offset."""

from collections.abc import Mapping
from decimal import Decimal

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QScrollArea, QWidget

from npuscope.model.units import decimal
from npuscope.ui.theme import DIALOG
from npuscope.ui.translation import tr
from npuscope.ui.widgets.dialogs import ok_and_cancel
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import column

_MICROSECONDS = r"-?[0-9]{1,15}(\.[0-9]{0,3})?"


class OffsetsDialog(QDialog):
    def __init__(self, parent: QWidget, offsets_ns: Mapping[str, int]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Clock Offsets"))
        self.fields = {key: QLineEdit(decimal(ns)) for key, ns in offsets_ns.items()}
        validator = QRegularExpressionValidator(QRegularExpression(_MICROSECONDS), self)
        form = QFormLayout(sheet := QWidget())
        for key, field in self.fields.items():
            field.setValidator(validator)
            form.addRow(plain_label(key), field)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(sheet)
        heading = plain_label(tr("Microseconds to add to each rank's times:"))
        self.setLayout(column(heading, scroll, ok_and_cancel(self), margins=DIALOG, spacing_px=6))

    def offsets_ns(self) -> dict[str, int]:
        return {
            key: int(Decimal(field.text()) * 1000) if field.hasAcceptableInput() else 0
            for key, field in self.fields.items()
        }
