import pytest
from PySide6.QtGui import QColor, QPalette

from npuscope.ui.colours import Theme


def luminance(colour):
    parts = colour.redF(), colour.greenF(), colour.blueF()
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("window", ["#efefef", "#303030"])
def test_labels_have_wcag_contrast_on_every_fill(qapp, window):
    theme = Theme.of(QPalette(QColor(window)))
    assert len(set(theme.fills.tolist())) == len(theme.fills)
    for fill in theme.fills.tolist():
        darker, lighter = sorted([luminance(QColor.fromRgb(fill)), luminance(theme.label)])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5
