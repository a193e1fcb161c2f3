"""What the colours of a timed diagram mean."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from npuscope.model.units import short_duration
from npuscope.ui.graph.canvas.colours import NO_TASK, SCALE_STEPS, DiagramColours
from npuscope.ui.graph.canvas.surface import Stroke, Surface, TextStyle
from npuscope.ui.translation import tr

LEGEND_SIZE = QSizeF(248, 58)
_STEP = 7


def draw_legend(surface: Surface, colours: DiagramColours, corner: QPointF) -> None:
    theme, card = colours.theme, QRectF(corner, LEGEND_SIZE)
    left, top, right = card.left() + 10, card.top(), card.right() - 10
    surface.rect(card, 6, theme.background, Stroke(theme.border))
    title = colours.appearance.legend_title
    if colours.range_ns:
        title = tr("{title} (log scale)").format(title=title)
        for step in range(SCALE_STEPS):
            swatch = QRectF(left + step * _STEP, top + 25, _STEP + 1, 10)
            surface.rect(swatch, 0, colours.fills[step], None)
        low, high = map(short_duration, colours.range_ns)
        low = f"≤ {low}" if colours.range_ns[0] else low
        surface.text(left, top + 49, low, TextStyle.SMALL, theme.text)
        x = left + SCALE_STEPS * _STEP - surface.width_of(high, TextStyle.SMALL)
        surface.text(x, top + 49, high, TextStyle.SMALL, theme.text)
    title = surface.fitted(title, TextStyle.PLAIN, right - left)
    surface.text(left, top + 17, title, TextStyle.PLAIN, theme.text)
    swatch = QRectF(right - 38, top + 25, 32, 10)
    surface.rect(swatch, 3, colours.fills[NO_TASK], Stroke(colours.link, dashed=True))
    none = tr("no task")
    x = swatch.center().x() - surface.width_of(none, TextStyle.SMALL) / 2
    surface.text(x, top + 49, none, TextStyle.SMALL, theme.text)
