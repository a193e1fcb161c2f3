"""Switches between the light and the dark theme; and the icon."""

from enum import StrEnum
from importlib.resources import files

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from npuscope.ui.theme import palette_of


class ThemeChoice(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


_SCHEMES = {
    ThemeChoice.SYSTEM: Qt.ColorScheme.Unknown,
    ThemeChoice.LIGHT: Qt.ColorScheme.Light,
    ThemeChoice.DARK: Qt.ColorScheme.Dark,
}


class ThemeSwitcher(QObject):
    """Keeps the application's palette on the chosen theme, or on the system's as it changes."""

    def __init__(self, theme: ThemeChoice, parent: QObject) -> None:
        super().__init__(parent)
        # Or a widget with a style sheet would keep the palette that it began with.
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
        self.choose(theme)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, theme: ThemeChoice) -> None:
        self._theme = theme
        QApplication.styleHints().setColorScheme(_SCHEMES[theme])
        self._apply()

    def _apply(self) -> None:
        dark = self._theme is ThemeChoice.DARK
        if self._theme is ThemeChoice.SYSTEM:
            dark = QApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
        QApplication.setPalette(palette_of(dark))


def app_icon() -> QIcon:
    return QIcon(str(files("npuscope_resources") / "npuscope.svg"))
