"""What the colours of a timed diagram mean: one line, under the view or under a picture."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from npuscope.model.units import short_duration
from npuscope.ui.graph.canvas.colours import (
    COMMUNICATES,
    NO_MODULE,
    NO_TASK,
    SCALE_STEPS,
    DiagramColours,
)
from npuscope.ui.graph.canvas.surface import PainterSurface, Stroke, Surface, TextStyle
from npuscope.ui.translation import tr

LEGEND_HEIGHT = 22
_STEP, _GAP, _NO_TASK_WIDTH = 4, 6, 20


class LegendStrip(QWidget):
    def __init__(self, colours: Callable[[], DiagramColours]) -> None:
        super().__init__()
        self._colours = colours
        self.setFixedHeight(LEGEND_HEIGHT)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (colours := self._colours()).appearance.time_ns is not None:
            with QPainter(self) as painter:
                surface = PainterSurface(painter, self.font().family())
                draw_legend(surface, colours, QRectF(self.rect()).adjusted(6, 1, -6, 0))


def draw_legend(surface: Surface, colours: DiagramColours, line: QRectF) -> None:
    """Where room is short, the title gives way."""
    x, top, style = line.left(), line.center().y() - 5, TextStyle.PLAIN

    def write(text: str) -> None:
        nonlocal x
        surface.text(x, top + 9, text, style, colours.theme.text)
        x += surface.width_of(text, style) + _GAP

    appearance = colours.appearance
    swatches = {NO_TASK: tr("no task")}
    if appearance.cards and appearance.is_device:
        swatches = {COMMUNICATES: tr("communication"), NO_MODULE: tr("no module")}
    elif appearance.cards:
        swatches = {NO_TASK: tr("Not recorded")}
    title, low, high = appearance.legend_title, "", ""
    if colours.range_ns:
        scale = tr("{title} (square-root scale)") if appearance.cards else tr("{title} (log scale)")
        title = scale.format(title=title)
        low, high = map(short_duration, colours.range_ns)
        low = f"≤ {low}" if colours.range_ns[0] else low
    rest = surface.width_of(low + high + "".join(swatches.values()), style) + SCALE_STEPS * _STEP
    rest += len(swatches) * (_NO_TASK_WIDTH + 3 * _GAP)
    room = line.width() - rest - 4 * _GAP
    if surface.width_of(title, style) > room:
        title = colours.appearance.legend_title
    write(surface.fitted(title, style, room))
    if colours.range_ns:
        x += _GAP
        write(low)
        for step in range(SCALE_STEPS):
            surface.rect(QRectF(x + step * _STEP, top, _STEP + 1, 10), 0, colours.fills[step], None)
        x += SCALE_STEPS * _STEP + _GAP
        write(high)
    for shade, meaning in swatches.items():
        swatch = QRectF(x + _GAP, top, _NO_TASK_WIDTH, 10)
        edge = Stroke(colours.link, dashed=shade != COMMUNICATES)
        surface.rect(swatch, 3, colours.fills[shade], edge)
        x = swatch.right() + _GAP
        write(meaning)
