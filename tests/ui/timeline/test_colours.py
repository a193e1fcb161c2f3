from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QColor, QPalette

from npuscope.ui.theme import DURATION_SHADES, NEUTRAL, theme_of


def luminance(colour):
    parts = colour.redF(), colour.greenF(), colour.blueF()
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("window", ["#efefef", "#303030"])
def test_labels_have_wcag_contrast_on_every_fill(qapp, window):
    theme = theme_of(QPalette(QColor(window)))
    assert len(set(theme.fills.tolist())) == len(theme.fills)
    for fill, label in zip(theme.fills.tolist(), theme.labels.tolist(), strict=True):
        darker, lighter = sorted([luminance(QColor.fromRgb(fill)), luminance(QColor(label))])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "normal": np.eye(3),
    "protanopia": [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]],
    "deuteranopia": [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
}
TO_LMS = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]]
TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]
NOTICEABLE = 0.02  # in Oklab


def seen(packed, vision):
    parts = (np.asarray(packed, np.int64) >> np.array([[16], [8], [0]]) & 255) / 255
    linear = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
    return (TO_OKLAB @ np.cbrt(TO_LMS @ np.clip(VISIONS[vision] @ linear, 0, 1))).T


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("window", ["#efefef", "#303030"])
def test_colours_stay_apart_with_colour_blindness(qapp, window, vision):
    theme = theme_of(QPalette(QColor(window)))
    fills = seen(theme.fills, vision)
    for one, other in combinations(fills[: NEUTRAL + 1], 2):
        assert np.linalg.norm(one - other) > 2.5 * NOTICEABLE
    steps = np.diff(fills[list(DURATION_SHADES), 0])
    assert (steps > NOTICEABLE).all() or (steps < -NOTICEABLE).all()
    assert np.linalg.norm(fills - seen([theme.hit.rgb()], vision), axis=1).min() > 5 * NOTICEABLE
