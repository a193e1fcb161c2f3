"""Buttons, combo boxes and tabs, each set up in one call."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QComboBox, QMenu, QPushButton, QTabWidget, QToolButton

from npuscope.ui.theme import CHECK_BOX_STYLE, TAB_STYLE


def combo_box(*choices: tuple[str, object], name: str = "", grows: bool = False) -> QComboBox:
    """Each choice is a text and its data. One that `grows` makes room for later items too."""
    box = QComboBox()
    box.setAccessibleName(name)
    if grows:
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    for text, data in choices:
        box.addItem(text, data)
    return box


def check_box(text: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setStyleSheet(CHECK_BOX_STYLE)
    return box


def push_button(text: str, run: Callable[[], object], tip: str = "") -> QPushButton:
    button = QPushButton(text)
    button.setToolTip(tip)
    button.clicked.connect(run)
    return button


def tool_button(
    text: str, run: Callable[[], object], tip: str = "", flat: bool = False
) -> QToolButton:
    button = QToolButton(autoRaise=flat)
    button.setText(text)
    button.setToolTip(tip)
    button.clicked.connect(run)
    return button


def menu_button(text: str, menu: QMenu) -> QPushButton:
    button = QPushButton(text, flat=True)
    button.setMenu(menu)
    return button


def tab_widget() -> QTabWidget:
    tabs = QTabWidget(documentMode=True)
    tabs.tabBar().setStyleSheet(TAB_STYLE)
    tabs.tabBar().setDrawBase(False)
    return tabs
