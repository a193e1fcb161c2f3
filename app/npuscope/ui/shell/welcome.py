"""The empty window: what to drop, and other ways to begin."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from npuscope.ui.shell.bars import ProgressRow
from npuscope.ui.shell.opener import Opener
from npuscope.ui.shell.theme import app_icon
from npuscope.ui.theme import GROOVE_TINT, heading_font
from npuscope.ui.translation import tr
from npuscope.ui.widgets.controls import push_button
from npuscope.ui.widgets.labels import plain_label, plain_menu_text, plain_tooltip, without_mnemonic

_RECENT_SHOWN = 4
_COLUMN_PX = 600
_CENTRE = Qt.AlignmentFlag.AlignHCenter


class WelcomePage(QWidget):
    def __init__(self, opener: Opener, actions: Sequence[QAction]) -> None:
        super().__init__()
        self._opener = opener
        self._is_highlighted = False
        icon = QLabel(pixmap=app_icon().pixmap(80, 80))
        heading = plain_label(tr("Drop a capture here"))
        heading.setFont(heading_font(self.font(), 2))
        self.progress = ProgressRow(opener)
        self.progress.setFixedWidth(_COLUMN_PX)
        groove = QPalette()  # on this page's own colour, a dark bar would have no visible end
        groove.setColor(QPalette.ColorRole.Base, GROOVE_TINT)
        self.progress.bar.setPalette(groove)
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        self._recent = [self._recent_button(number) for number in range(_RECENT_SHOWN)]
        self._recent_title = _muted(tr("Recent"))

        column = QVBoxLayout(self)
        column.setContentsMargins(30, 30, 30, 30)
        column.addStretch(3)
        promise = _muted(tr("It is only read, and never leaves this computer."))
        for widget in (icon, heading, promise):
            column.addWidget(widget, alignment=_CENTRE)
        for part in (self._kinds(), _buttons(actions)):
            column.addSpacing(14)
            column.addWidget(part, alignment=_CENTRE)
        for below in (self.progress, self._recent_title, *self._recent):
            column.addWidget(below, alignment=_CENTRE)
        column.addStretch(3)

    def show_recent(self, paths: Sequence[Path]) -> None:
        self._recent_paths = paths
        self._recent_title.setVisible(bool(paths))
        for button in self._recent:
            button.hide()
        for button, path in zip(self._recent, paths, strict=False):
            text = self.fontMetrics().elidedText(str(path), Qt.TextElideMode.ElideLeft, _COLUMN_PX)
            button.setText(plain_menu_text(text))
            button.setToolTip(plain_tooltip(str(path)))
            button.show()

    def set_highlighted(self, is_highlighted: bool) -> None:
        """Light up while something that can be dropped is over the window."""
        self._is_highlighted = is_highlighted
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        edge = palette.highlight() if self._is_highlighted else palette.mid()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(edge, 2, Qt.PenStyle.DashLine))
            painter.setBrush(palette.alternateBase() if self._is_highlighted else palette.base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(18, 18, -18, -10), 14, 14)

    def _kinds(self) -> QWidget:
        kinds = QWidget()
        form = QFormLayout(kinds)
        form.setHorizontalSpacing(16)
        form.setLabelAlignment(Qt.AlignmentFlag.AlignRight)
        for kind, names in (
            (tr("Profiler folder"), tr("*_ascend_pt, PROF_*, or a folder of ranks")),
            (tr("Database"), "ascend_pytorch_profiler*.db, msprof*.db"),
            (tr("Trace"), tr("trace_view.json, msprof*.json, a PyTorch trace")),
            (tr("Kernel table"), "kernel_details.csv, op_summary*.csv"),
            (tr("GE graph"), tr("ge_proto*.txt, ge_onnx*.pbtxt, *.om, or a dump folder")),
        ):
            form.addRow(_muted(kind), plain_label(names))
        return kinds

    def _recent_button(self, number: int) -> QPushButton:
        button = push_button("", lambda: self._opener.open_paths([self._recent_paths[number]]))
        button.setFlat(True)
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        return button


def _muted(text: str) -> QLabel:
    label = plain_label(text)
    label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def _buttons(actions: Sequence[QAction]) -> QWidget:
    buttons = QWidget()
    row = QHBoxLayout(buttons)
    for action in actions:
        button = push_button(without_mnemonic(action.text()), action.trigger)
        button.setMinimumSize(130, 32)
        row.addWidget(button)
    return buttons
