"""A line under the table, for a failure or for why the selected kernel has no row."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from npuscope.ui.theme import WARNING_FRAME_STYLE
from npuscope.ui.translation import tr, tr_remark
from npuscope.ui.widgets.controls import tool_button
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import row


class Notice(QFrame):
    def __init__(self, show_row: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("warning")
        self.setStyleSheet(WARNING_FRAME_STYLE)
        self.label = plain_label(wraps=True)
        self.show_button = tool_button(tr("Show its row"), show_row)
        close = tool_button("×", self.hide, tr("Dismiss"), flat=True)
        self.setLayout(row((self.label, 1), self.show_button, close, margins=(6, 1, 1, 1)))

    def show_reason(self, text: str) -> None:
        self.show_failure(text)
        self.show_button.show()

    def show_failure(self, text: str) -> None:
        self.label.setText(tr_remark(text))
        self.show_button.hide()
        self.show()
