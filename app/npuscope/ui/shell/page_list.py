"""The list of pages at the window's edge."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QButtonGroup, QSizePolicy, QToolButton, QWidget

from npuscope.ui.shell.panel_table import PAGES
from npuscope.ui.theme import PAGE_LIST_STYLE
from npuscope.ui.translation import tr
from npuscope.ui.widgets.layouts import column

_ICON_PX = 18
_SHARPNESS = 4
# Each icon is some boxes on a grid of 18: left, top, width and height.
_ICONS = {
    "timeline": ((1, 2, 10, 3), (12, 2, 5, 3), (4, 7, 11, 3), (1, 12, 4, 3), (7, 12, 10, 3)),
    "kernels": ((1, 2, 16, 2.5), (1, 6, 11, 2.5), (1, 10, 7, 2.5), (1, 14, 4, 2.5)),
    "graph": ((6, 1, 6, 4), (8.4, 5, 1.2, 4), (3.4, 8.4, 11.2, 1.2), (3.4, 9, 1.2, 4),
              (13.4, 9, 1.2, 4), (1, 13, 6, 4), (11, 13, 6, 4)),
    "ranks": ((2, 2, 6, 6), (10, 2, 6, 6), (2, 10, 6, 6), (10, 10, 6, 6)),
    "memory": ((1, 12, 3.5, 4), (5, 7, 3.5, 9), (9, 2, 3.5, 14), (13, 9, 3.5, 7)),
    "compare": ((1, 2, 15, 2.5), (1, 5, 10, 2.5), (1, 10.5, 8, 2.5), (1, 13.5, 13, 2.5)),
    "sql": ((2, 2, 14, 3.5), (2, 7, 4, 4), (7, 7, 9, 4), (2, 12, 4, 4), (7, 12, 9, 4)),
}  # fmt: skip


class PageList(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.buttons = {name: QToolButton() for name in PAGES}
        group = QButtonGroup(self)
        for name, button in self.buttons.items():
            button.setText(tr(PAGES[name]))
            button.setCheckable(True)
            button.setIconSize(QSize(_ICON_PX, _ICON_PX))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            group.addButton(button)
        names = {button: name for name, button in self.buttons.items()}
        group.buttonClicked.connect(lambda button: self.chosen.emit(names[button]))
        self.setLayout(column(*self.buttons.values(), None, margins=(4, 6, 4, 4), spacing_px=2))
        self.setStyleSheet(PAGE_LIST_STYLE)
        self._take_colours()

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.PaletteChange:
            self._take_colours()
        return super().event(event)

    def _take_colours(self) -> None:
        palette = QApplication.palette()
        colours = {QIcon.State.Off: palette.placeholderText(), QIcon.State.On: palette.link()}
        for name, button in self.buttons.items():
            icon = QIcon()
            for state, brush in colours.items():
                picture = QPixmap(_ICON_PX * _SHARPNESS, _ICON_PX * _SHARPNESS)
                picture.fill(Qt.GlobalColor.transparent)
                with QPainter(picture) as painter:
                    painter.scale(_SHARPNESS, _SHARPNESS)
                    for box in _ICONS[name]:
                        painter.fillRect(QRectF(*box), brush)
                icon.addPixmap(picture, QIcon.Mode.Normal, state)
            button.setIcon(icon)
