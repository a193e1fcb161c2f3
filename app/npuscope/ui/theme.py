"""The window's colours, spacing and type, for the light and the dark theme."""

from functools import cache

import numpy as np
from PySide6.QtGui import QColor, QFont, QFontInfo, QPalette

from npuscope.model.arrays import Array
from npuscope.output.colours import PART_COLOURS, PEER_COLOUR, SYNTHETIC_COLOUR

Margins = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""
FLUSH: Margins = (0, 0, 0, 0)
INSET: Margins = (4, 3, 2, 0)
"""For the edge of a panel."""
HEADING: Margins = (10, 6, 10, 6)
"""Around the sentence that heads a page."""
TOOL_BAR: Margins = (10, 0, 4, 3)
DIALOG: Margins = (11, 11, 11, 11)

_Role = QPalette.ColorRole
# Our own (light, dark) colours: bare X11 and the offscreen platform offer no dark palette.
_PALETTE = {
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

INK, WHITE = QColor("#15181d"), QColor("#ffffff")
"""For text on a fill that is the same in both themes."""
_MID_LUMINANCE = 0.195  # where the two stand out equally
SYNTHETIC, WHAT_IF = SYNTHETIC_COLOUR, "#b4530a"
FLAG, FLAG_POLE = QColor("#f5c04a"), QColor("#c98500")
HEAT_SCALE = "#fff4d6", "#d95f0e"  # the lowest and the highest differ in lightness alone too
OFF_SCALE = QColor("#d9dce1")
# Lightness alone orders each scale, so it reads without colour vision; slow boxes stand out.
_LIGHT_MARKS = ("#17803d", "#cf222e", "#0b7a99", "#8250df")  # in the order of `Tone`
_DARK_MARKS = ("#56d364", "#ff7b72", "#56d4dd", "#d2a8ff")
_LIGHT_SCALE = ("#fff6cf", "#fed98e", "#fe9f3c", "#d4560e", "#7f2704")
_DARK_SCALE = ("#35306b", "#74348a", "#b8446f", "#f08541", "#f9e26b")
# Of the map, where the warm colours are those of communication.
# Both pass quickly through the middle tones, on which no text reads well.
_LIGHT_MAP_SCALE = ("#f4f9fe", "#dcebf9", "#c0dcf5", "#9fc9ef", "#79b2e6", "#1f62ad", "#0b3f85")
_DARK_MAP_SCALE = ("#222b38", "#243a55", "#254b77", "#275b97", "#2c69ad", "#86bff0", "#bfe2ff")
# Translucent, so that they suit both themes.
GROOVE_TINT = QColor(128, 128, 128, 70)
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
CHIP_STYLE = """
QToolBar { border: none; padding: 0; spacing: 4px; background: transparent; }
QToolButton[chip="true"] {
    border: 1px solid rgba(60, 130, 230, 170); border-radius: 9px; padding: 0 4px;
    background: rgba(60, 130, 230, 48);
}
QToolButton[chip="true"]:hover { background: rgba(60, 130, 230, 100); }
"""
WARNING_STYLE = f"QLabel {{ background: rgba{WARNING_TINT.getRgb()}; padding: 3px 6px }}"
WARNING_FRAME_STYLE = f"#warning {{ background: rgba{WARNING_TINT.getRgb()}; border-radius: 3px }}"
BADGE_STYLE = """
QLabel {{ background: {0}; color: white; font-weight: bold; border-radius: 4px; padding: 2px 10px }}
"""
CHECK_BOX_STYLE = "*::indicator:unchecked { border: 1px solid gray; margin: 1px; }"
"""Fusion's own outline cannot be seen on a dark palette."""

COMPUTING, COMMUNICATION, IDLE = PART_COLOURS
"""Each has this one colour throughout."""
SENDS, BETWEEN_STEPS = PEER_COLOUR, "#808080"
WAITING = "#f5d999"
"""For another rank, within a collective: a pale COMMUNICATION."""

SERIES = "#3d9be0", "#d55e00", "#009e73", "#cc79a7"
"""For the series of a chart that have no colour of their own, on either background."""
LOSS, GAIN = SERIES[1:3]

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


def palette_of(dark: bool) -> QPalette:
    palette = QPalette(QColor(_PALETTE[_Role.Window,][dark]))
    for roles, colours in _PALETTE.items():
        for role in roles:
            palette.setColor(role, QColor(colours[dark]))
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED_TEXT[dark]))
    return palette


class Theme:
    """Ask `theme_of` for one: it takes milliseconds to make, too long for each paint."""

    def __init__(self, base_rgb: int, text_rgb: int) -> None:
        self.background = base = QColor(base_rgb)
        self.text = text = QColor(text_rgb)
        dark = base.lightness() < 128
        self.accent = accent = QColor("#6cb0ff" if dark else "#1c5fc0")
        fills = [QColor(f"#{code}") for code in (_DARK_FILLS if dark else _LIGHT_FILLS).split()]
        self.label = WHITE if dark else INK  # readable on the hues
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
        self.faint_text = mix(base, text, 0.68)
        self.counter = mix(base, accent, 0.22)  # the area under its line
        self.activity = mix(base, mix(text, accent, 0.55), 0.45)
        self.time_scale = _DARK_SCALE if dark else _LIGHT_SCALE  # this and the rest: of graphs
        self.fusion = QColor("#7fb2f5" if dark else "#3b6fc4")
        self.marks = [QColor(code) for code in (_DARK_MARKS if dark else _LIGHT_MARKS)]
        self.map_scale = _DARK_MAP_SCALE if dark else _LIGHT_MAP_SCALE
        self.match = self.label  # every hue has a meaning already
        self.path = QColor("#ff7ad9" if dark else "#c2188f")


_theme = cache(Theme)


def theme_of(palette: QPalette) -> Theme:
    base, text = (
        palette.color(QPalette.ColorGroup.Active, one) for one in (_Role.Base, _Role.Text)
    )
    return _theme(base.rgb(), text.rgb())


def strong_font(usual: QFont) -> QFont:
    font = QFont(usual)
    font.setWeight(QFont.Weight.DemiBold)
    return font


def heading_font(usual: QFont, scale: float = 1.25) -> QFont:
    font = strong_font(usual)
    font.setPointSizeF(QFontInfo(usual).pointSizeF() * scale)
    return font


def text_on(fill: QColor) -> QColor:
    channels = fill.redF(), fill.greenF(), fill.blueF()
    red, green, blue = (channel**2.2 for channel in channels)
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > _MID_LUMINANCE else WHITE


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
