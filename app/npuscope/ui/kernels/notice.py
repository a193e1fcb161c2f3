"""A line under the table, for a failure or for why the selected kernel has no row."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QToolButton

from npuscope.ui.translation import tr
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import row


class Notice(QFrame):
    show_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setStyleSheet("#notice { background: rgba(235, 170, 40, 60); border-radius: 3px; }")
        self.label = plain_label()
        self.label.setWordWrap(True)
        self.show_button = QToolButton()
        self.show_button.setText(tr("Show its row"))
        self.show_button.clicked.connect(self.show_requested)
        close = QToolButton(autoRaise=True)
        close.setText("×")
        close.setToolTip(tr("Dismiss"))
        close.clicked.connect(self.hide)
        self.setLayout(row((self.label, 1), self.show_button, close, margins=(6, 1, 1, 1)))

    def show_reason(self, text: str) -> None:
        self.show_failure(text)
        self.show_button.show()

    def show_failure(self, text: str) -> None:
        self.label.setText(text)
        self.show_button.hide()
        self.show()
