"""The light and dark looks, and the icon."""

from enum import StrEnum
from importlib.resources import files

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication


class ThemeChoice(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


_SCHEMES = {
    ThemeChoice.SYSTEM: Qt.ColorScheme.Unknown,
    ThemeChoice.LIGHT: Qt.ColorScheme.Light,
    ThemeChoice.DARK: Qt.ColorScheme.Dark,
}
_Role = QPalette.ColorRole
# Our own (light, dark) colours: bare X11 and the offscreen platform offer no dark palette.
_COLOURS = {
    (_Role.Window,): ("#f1f2f4", "#292c31"),
    (_Role.Base, _Role.ToolTipBase): ("#ffffff", "#1c1e22"),
    (_Role.AlternateBase,): ("#f6f7f9", "#23262b"),
    (_Role.Button,): ("#f4f5f7", "#383c43"),
    (_Role.Text, _Role.WindowText, _Role.ButtonText, _Role.ToolTipText): ("#1d2127", "#e2e5ea"),
    (_Role.PlaceholderText,): ("#646c78", "#9aa2ae"),
    (_Role.Highlight, _Role.Accent): ("#2a6fd1", "#3574cc"),
    (_Role.HighlightedText, _Role.BrightText): ("#ffffff", "#ffffff"),
    (_Role.Link, _Role.LinkVisited): ("#1c5fc0", "#79b2ff"),
    (_Role.Light,): ("#ffffff", "#4b505a"),
    (_Role.Midlight,): ("#e3e5e9", "#3d4149"),
    (_Role.Mid,): ("#c3c7ce", "#484d56"),
    (_Role.Dark,): ("#9ba1ab", "#17181b"),
}
_DISABLED_TEXT = ("#a0a5ad", "#6d737d")


class ThemeSwitcher(QObject):
    """Keeps the application's palette on the chosen theme, or on the system's as it changes."""

    def __init__(self, theme: ThemeChoice, parent: QObject) -> None:
        super().__init__(parent)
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
        palette = QPalette(QColor(_COLOURS[_Role.Window,][dark]))
        for roles, colours in _COLOURS.items():
            for role in roles:
                palette.setColor(role, QColor(colours[dark]))
        for role in (_Role.Text, _Role.WindowText, _Role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED_TEXT[dark]))
        QApplication.setPalette(palette)


def app_icon() -> QIcon:
    return QIcon(str(files("npuscope_resources") / "npuscope.svg"))
