import pytest
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from npuscope.ui import theme
from npuscope.ui.shell.theme import ThemeChoice, ThemeSwitcher
from tests.support.windows import drop, settle, write_capture

Role = QPalette.ColorRole
ACTIVE = QPalette.ColorGroup.Active
LEAST_CONTRAST = 4.5


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        parts = QColor(colour).getRgbF()[:3]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    low, high = sorted(map(luminance, colours))
    return (high + 0.05) / (low + 0.05)


def too_faint(pairs):
    return [
        (QColor(text).name(), QColor(ground).name(), round(ratio, 2))
        for text, ground in pairs
        if (ratio := contrast(text, ground)) < LEAST_CONTRAST
    ]


@pytest.mark.parametrize("dark", [False, True])
def test_text_stands_out_from_its_background(dark):
    palette = theme.palette_of(dark)
    own, colour = theme.theme_of(palette), palette.color
    grounds = [*map(colour, (Role.Window, Role.Base, Role.AlternateBase)), own.band]
    texts = [*map(colour, (Role.Text, Role.PlaceholderText, Role.Link)), own.faint_text, own.accent]
    pairs = [(text, ground) for text in texts for ground in grounds]
    pairs += [
        (colour(Role.ButtonText), colour(Role.Button)),
        (colour(Role.HighlightedText), colour(Role.Highlight)),
        (colour(Role.ToolTipText), colour(Role.ToolTipBase)),
    ]
    for tint in (theme.FAILURE_TINT, theme.WARNING_TINT):
        pairs.append((own.text, theme.mix(colour(Role.Window), tint, tint.alphaF())))
    pairs += zip(own.labels.tolist(), own.fills.tolist(), strict=True)
    assert not too_faint(pairs)


def test_text_stands_out_from_the_fills_that_both_themes_share():
    pairs = [(theme.WHITE, fill) for fill in (theme.SYNTHETIC, theme.WHAT_IF)]
    pairs += [(theme.INK, fill) for fill in (theme.FLAG, *theme.HEAT_SCALE)]
    assert not too_faint(pairs)


def test_every_widget_follows_a_switch_of_theme(qtbot, window, tmp_path):
    drop(window, write_capture(tmp_path))
    settle(qtbot, window)
    for choice in (ThemeChoice.DARK, ThemeChoice.LIGHT, ThemeChoice.DARK):
        window.findChild(ThemeSwitcher).choose(choice)
        wanted = theme.palette_of(choice is ThemeChoice.DARK)

        def stale(wanted=wanted):
            return [
                (type(one.parent()).__name__, type(one).__name__)
                for one in window.findChildren(QWidget)
                for role in (Role.WindowText, Role.ButtonText)
                if one.palette().color(ACTIVE, role) != wanted.color(ACTIVE, role)
                and "color" not in one.styleSheet().replace("bottom-color", "")
            ]

        QApplication.processEvents()
        assert not stale()
    window.findChild(ThemeSwitcher).choose(ThemeChoice.SYSTEM)
