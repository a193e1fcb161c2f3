"""What the colours and marks of a diagram mean: one line, under the view or under a picture."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from npuscope.model.units import short_duration
from npuscope.ui.graph.canvas.colours import (
    COMMUNICATES,
    NO_MODULE,
    NO_TASK,
    SCALE_STEPS,
    DiagramColours,
)
from npuscope.ui.graph.canvas.detailed import draw_pill, pill_width
from npuscope.ui.graph.canvas.surface import Lettering, PainterSurface, Stroke, Surface, TextStyle
from npuscope.ui.translation import tr

LEGEND_HEIGHT = 22
_STEP, _GAP, _NO_TASK_WIDTH = 4, 6, 20
_SCALE_WIDTH, _TITLE_WIDTH = 310, 200

_Pill = tuple[str, str, QColor, Stroke | None]  # its word, meaning, fill and edge


class LegendStrip(QWidget):
    def __init__(self, colours: Callable[[], DiagramColours]) -> None:
        super().__init__()
        self._colours = colours
        self.setFixedHeight(LEGEND_HEIGHT)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        if has_legend(colours := self._colours()):
            with QPainter(self) as painter:
                surface = PainterSurface(painter, Lettering(self.font().family()))
                draw_legend(surface, colours, QRectF(self.rect()).adjusted(6, 1, -6, 0))


def has_legend(colours: DiagramColours) -> bool:
    return bool(colours.appearance.time_ns or _pills(colours))


def legend_width(surface: Surface, colours: DiagramColours) -> float:
    """Enough for all of it."""
    scale = _SCALE_WIDTH + _TITLE_WIDTH if colours.appearance.time_ns else 0
    return scale + _pills_width(surface, _pills(colours))


def draw_legend(surface: Surface, colours: DiagramColours, line: QRectF) -> None:
    """Where room is short, the scale's title gives way, then what the marks mean."""
    x, top, pills = line.left(), line.center().y() - 7, _pills(colours)
    scale = _SCALE_WIDTH if colours.appearance.time_ns else 0
    if _pills_width(surface, pills) + scale > line.width():
        pills = [(word, "", fill, edge) for word, _, fill, edge in pills]
    if scale:
        x = _draw_scale(surface, colours, line.adjusted(0, 0, -_pills_width(surface, pills), 0))
    for word, meaning, fill, edge in pills:
        x = draw_pill(surface, x + _GAP, top, word, fill, edge) + _GAP / 2
        surface.text(x, top + 11, meaning, TextStyle.PLAIN, colours.theme.text)
        x += surface.width_of(meaning, TextStyle.PLAIN) + _GAP / 2


def _pills(colours: DiagramColours) -> list[_Pill]:
    pills: list[_Pill] = [
        (one.placed.mark.word, one.placed.mark.meaning, one.colour, None) for one in colours.marks
    ]
    if colours.has_fusions:
        edge = Stroke(colours.theme.fusion)
        pills.append((tr("Fused"), tr("one kernel"), colours.fusion_wash, edge))
    if colours.has_hidden_links:
        pills.append(("+N", tr("links not drawn"), colours.theme.band, Stroke(colours.link)))
    return pills


def _pills_width(surface: Surface, pills: list[_Pill]) -> float:
    return sum(
        pill_width(surface, word) + surface.width_of(meaning, TextStyle.PLAIN) + 2 * _GAP
        for word, meaning, _, _ in pills
    )


def _draw_scale(surface: Surface, colours: DiagramColours, line: QRectF) -> float:
    """Returns its right end."""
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
    if room >= min(surface.width_of(title, style), _TITLE_WIDTH / 2):  # less would not be legible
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
    return x
