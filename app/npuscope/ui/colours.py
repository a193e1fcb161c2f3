"""The colours of slices and of what surrounds them, for light and dark palettes."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QColor, QPalette

from npuscope.model.arrays import Array

_SHADES = 30
_OKLAB_TO_LMS = np.array(
    [
        [1, 0.3963377774, 0.2158037573],
        [1, -0.1055613458, -0.0638541728],
        [1, -0.0894841775, -1.291485548],
    ]
)
_LMS_TO_RGB = np.array(
    [
        [4.0767416621, -3.3077115913, 0.2309699292],
        [-1.2684380046, 2.6097574011, -0.3413193965],
        [-0.0041960863, -0.7034186147, 1.707614701],
    ]
)


@dataclass(frozen=True, slots=True)
class Theme:
    fills: Array  # of slices, as 0xAARRGGBB
    edges: Array  # a darker shade of each fill
    pins: Array  # whichever of the two stands out more from the background
    label: QColor  # readable on every fill
    background: QColor
    band: QColor  # behind groups and the ruler
    grid: QColor
    border: QColor
    text: QColor
    faint_text: QColor
    accent: QColor
    activity: QColor
    counter: QColor  # the area under its line

    @classmethod
    def of(cls, palette: QPalette) -> "Theme":
        base = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Base)
        text = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Text)
        dark = base.lightness() < 128
        lightness = np.array([0.45, 0.53] if dark else [0.75, 0.83])
        accent = QColor("#6cb0ff" if dark else "#1f6fd0")
        fills, edges = _wheel(lightness, 0.088), _wheel(lightness - 0.14, 0.08)
        return cls(
            fills=fills,
            edges=edges,
            pins=fills if dark else edges,
            label=QColor("#ffffff" if dark else "#15181d"),
            background=base,
            band=mix(base, mix(text, accent, 0.4), 0.075),
            grid=mix(base, text, 0.07),
            border=mix(base, text, 0.16),
            text=text,
            faint_text=mix(base, text, 0.64),
            accent=accent,
            counter=mix(base, accent, 0.22),
            activity=mix(base, mix(text, accent, 0.55), 0.45),
        )


def shades_of(tints: Array) -> Array:
    """Where each of `Capture.tints` stands in a theme's `fills` and `edges`."""
    shades: Array = tints % _SHADES
    return shades


def mix(under: QColor, over: QColor, share: float) -> QColor:
    """The opaque colour that lies a share of the way from one to the other."""
    pairs = (under.red(), over.red()), (under.green(), over.green()), (under.blue(), over.blue())
    red, green, blue = (round(low + (high - low) * share) for low, high in pairs)
    return QColor(red, green, blue)


def translucent(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def _wheel(lightness: Array, chroma: float) -> Array:
    """Hues evenly spaced in OKLCH, so that none shouts and one label colour suits them all."""
    steps = np.arange(_SHADES)
    angle = 2 * np.pi * steps / len(steps)
    lab = np.stack([np.resize(lightness, _SHADES), chroma * np.cos(angle), chroma * np.sin(angle)])
    linear = np.clip(_LMS_TO_RGB @ (_OKLAB_TO_LMS @ lab) ** 3, 0, 1)
    encoded = np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    red, green, blue = np.rint(encoded * 255).astype(np.uint32)
    packed: Array = np.uint32(0xFF000000) | red << 16 | green << 8 | blue
    return packed
