"""The colours of slices and of what surrounds them, for light and dark palettes."""

import numpy as np
from PySide6.QtGui import QColor, QFont, QFontInfo, QPalette, qGray

from npuscope.model.arrays import Array

HUES = 12
"""The first shades, which tell kinds apart. More could not all differ without red-green vision."""
NEUTRAL = HUES
DURATION_SHADES = range(NEUTRAL + 1, NEUTRAL + 7)
DIMMED = DURATION_SHADES.stop
CALM_SHADES = range(DIMMED + 1, DIMMED + 1 + HUES)
"""The hues again, faded: for the host, which must not outshine the device."""
COMPUTING_SHADE, COMMUNICATION_SHADE, IDLE_SHADE, WAIT_SHADE, PEER_WAIT_SHADE = range(
    CALM_SHADES.stop, CALM_SHADES.stop + 5
)
SHADES = PEER_WAIT_SHADE + 1
OPACITIES = (1, 0.88, 0.76, 0.65, 0.53, 0.41, 0.3)
"""Of slices too narrow to fill a pixel, from a stretch that is all busy to one that hardly is."""

SYNTHETIC = "#7a3fd1"
# Translucent, so that they suit both themes.
FAILURE_TINT = QColor(225, 60, 60, 56)
WARNING_TINT = QColor(240, 170, 20, 64)

PAGE_LIST_STYLE = """
QToolButton { border: none; border-radius: 6px; padding: 7px 2px 4px 2px }
QToolButton:hover, QToolButton:focus { background: rgba(128, 128, 128, 40) }
QToolButton:checked { background: rgba(60, 130, 230, 48) }
"""
TAB_STYLE = """
QTabBar::tab { border: none; border-bottom: 2px solid transparent; padding: 4px 10px }
QTabBar::tab:hover { background: rgba(128, 128, 128, 40) }
QTabBar::tab:selected { border-bottom-color: #3c82e6 }
"""
CHECK_BOX_STYLE = "*::indicator:unchecked { border: 1px solid gray; margin: 1px; }"
"""Fusion's own outline cannot be seen on a dark palette."""

COMPUTING, COMMUNICATION, IDLE = "#0072b2", "#e69f00", "#a0a0a0"
"""Each has this one colour throughout."""

SERIES = "#3d9be0", "#d55e00", "#009e73", "#cc79a7"
"""For the series of a chart that have no colour of their own, on either background."""

STEP_COLOURS = {
    "computing_ns": "#0072b2",
    "overlapped_ns": "#56b4e9",
    "not_overlapped_ns": "#e69f00",
    "free_ns": "#a0a0a0",
    "gap_after_ns": "#808080",
    "preparing_ns": "#009e73",
    "bubble_ns": "#a86400",  # a shade of COMMUNICATION, which it is part of
}
"""A step's parts, in the order drawn. Okabe and Ito's colours differ without red-green vision."""

# The hues and the neutral grey lie as far apart as one label colour allows, for normal vision,
# protanopia and deuteranopia at once. Lightness alone orders the durations.
_LIGHT_FILLS = (
    "73c6fb c9b654 9df5b5 c07f77 738edc dda9b7 67e8fd c09231 aad491 a687a8 c1a381 b29ccb d1d1d1 "
    "cce5fb adddd9 b6cc93 dbaa52 e9874d e26c5f"
)
_DARK_FILLS = (
    "2d6fb2 865d07 29836e 6b4089 7e5145 1e7f95 342d78 9c6942 4d5002 7a4e6e 324118 1c3d5b 484848 "
    "3d2462 33387c 204a80 145c6c 366c4a 827516"
)


class Theme:
    def __init__(self, palette: QPalette) -> None:
        self.background = base = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Base)
        self.text = text = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Text)
        dark = base.lightness() < 128
        self.accent = accent = QColor("#6cb0ff" if dark else "#1f6fd0")
        fills = [QColor(f"#{code}") for code in (_DARK_FILLS if dark else _LIGHT_FILLS).split()]
        self.label = QColor("#ffffff" if dark else "#15181d")  # readable on the hues
        calm = [mix(base, one, 0.8 if dark else 0.5) for one in fills[:HUES]]
        kinds = [QColor(code) for code in (COMPUTING, COMMUNICATION, IDLE)]
        waits = [mix(base, text, 0.05), mix(base, kinds[1], 0.2)]
        edges = [one.darker(150 if dark else 128) for one in fills]
        edges += [mix(base, text, 0.2), *(one.darker(150 if dark else 118) for one in calm)]
        edges += [mix(base, one, 0.45) for one in kinds]
        edges += [mix(base, text, 0.2), mix(base, kinds[1], 0.5)]
        fills += [mix(base, text, 0.09), *calm, *kinds, *waits]
        self.fills = _packed(fills)  # of slices, as 0xAARRGGBB
        self.edges = _packed(edges)  # part a slice from its neighbour, and hatch a wait
        self.faded = _packed([mix(base, one, share) for share in OPACITIES for one in fills])
        """All the fills at each opacity in turn."""
        self.pins = _packed([one.darker(100 if dark else 128) for one in fills])
        self.labels = _packed([text_on(one) for one in fills])
        self.hit = QColor("#ffe58a" if dark else "#a83c00")  # where a hit of the search begins
        self.band = mix(base, mix(text, accent, 0.4), 0.075)  # behind groups and the ruler
        self.grid = mix(base, text, 0.07)
        self.border = mix(base, text, 0.16)
        self.faint_text = mix(base, text, 0.64)
        self.counter = mix(base, accent, 0.22)  # the area under its line
        self.activity = mix(base, mix(text, accent, 0.55), 0.45)


def strong_font(usual: QFont) -> QFont:
    font = QFont(usual)
    font.setWeight(QFont.Weight.DemiBold)
    return font


def heading_font(usual: QFont) -> QFont:
    font = strong_font(usual)
    font.setPointSizeF(QFontInfo(usual).pointSizeF() * 1.25)
    return font


def text_on(fill: QColor) -> QColor:
    return QColor("#ffffff" if qGray(fill.rgb()) < 128 else "#15181d")


def shades_of(tints: Array) -> Array:
    """Where each of `Capture.tints` stands in a theme's `fills` and `edges`."""
    shades: Array = tints % HUES
    return shades


def mix(under: QColor, over: QColor, share: float) -> QColor:
    """The opaque colour that lies a share of the way from one to the other."""
    pairs = (under.red(), over.red()), (under.green(), over.green()), (under.blue(), over.blue())
    red, green, blue = (round(low + (high - low) * share) for low, high in pairs)
    return QColor(red, green, blue)


def translucent(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def _packed(colours: list[QColor]) -> Array:
    return np.array([colour.rgb() for colour in colours], np.uint32)
