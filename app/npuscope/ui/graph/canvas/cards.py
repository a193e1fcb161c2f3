"""The boxes and frames of a map of the model, in full detail."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from npuscope.analysis.parts.model import Part
from npuscope.graph.layout.result import FRAME_TITLE_HEIGHT
from npuscope.graph.model import Group, Node
from npuscope.graph.parts.cards import Card
from npuscope.model.units import short_duration
from npuscope.ui.graph.canvas.colours import COMMUNICATES, NO_TASK, DiagramColours
from npuscope.ui.graph.canvas.scene import GraphScene
from npuscope.ui.graph.canvas.surface import Stroke, Surface, TextStyle
from npuscope.ui.theme import COMPUTING, LOSS, mix, translucent

_RADIUS, _PADDING, _MARK = 4.0, 6.0, 10.0
_STRIPE = 4.0
_BAR, _BARS_HEIGHT = 6.0, 14.0


class CardPainter:
    def __init__(self, surface: Surface, scene: GraphScene, colours: DiagramColours) -> None:
        self._surface, self._scene, self._colours = surface, scene, colours
        self._cards: Mapping[Group | Node, Card] = colours.appearance.cards

    def frame(self, index: int) -> None:
        surface, colours, theme = self._surface, self._colours, self._colours.theme
        group, rect = self._scene.layout.groups[index], self._scene.frames.rect(index)
        card, shade = self._cards[group], colours.frame_shades[index]
        edge = Stroke(colours.link if card.lacks_module else colours.faint_link)
        wash = translucent(theme.activity, 0.05)
        surface.rect(rect, _RADIUS, wash, edge._replace(dashed=card.lacks_module))
        fill, label = colours.fills[shade], colours.labels[shade]
        if shade == NO_TASK:
            fill, label = theme.band, theme.text
        strip = QRectF(rect.left() + 1, rect.top() + 1, rect.width() - 2, FRAME_TITLE_HEIGHT - 1)
        surface.rect(strip, _RADIUS - 1, fill, None)
        x, y = rect.left() + _PADDING, strip.center().y()
        surface.polygon(((x, y - 2), (x + 7, y - 2), (x + 3.5, y + 3)), label)
        figures = f"{self._time(card)} · {card.share:.1%}"
        self._line(strip, y + 4, _MARK, (card.title, TextStyle.TITLE), figures, label)
        if card.part.layers:
            self._spread(card, QRectF(x, strip.bottom() + 3, rect.width() - 2 * _PADDING, 14))
        if group in colours.appearance.matched_groups:
            surface.rect(rect, _RADIUS, None, Stroke(colours.match, 2.5))

    def box(self, index: int) -> None:
        surface, colours, box = self._surface, self._colours, self._scene.diagram.boxes[index]
        card, rect = self._cards[box.group or box.nodes[0]], self._scene.boxes.rect(index)
        shade, part = colours.shades[index], card.part
        fill, label = colours.fills[shade], colours.labels[shade]
        edge = Stroke(colours.outlines[shade])
        if card.lacks_module:
            edge = Stroke(colours.theme.faint_text, dashed=True)
        if part.odd_layer:
            edge = Stroke(QColor(LOSS), 2)
        surface.rect(rect, _RADIUS, fill, edge)
        if part.communication_ns and shade != COMMUNICATES and colours.appearance.is_device:
            width = max((rect.width() - 2) * part.communication_ns / part.device_ns, _STRIPE)
            stripe = QRectF(rect.left() + 1, rect.bottom() - _STRIPE, width, _STRIPE - 0.5)
            surface.rect(stripe, 1, colours.fills[COMMUNICATES], None)
        x, top = rect.left() + _PADDING, rect.top()
        if box.group is not None:
            surface.polygon(((x, top + 7), (x + 5, top + 10.5), (x, top + 14)), label)
        indent = _MARK - 1 if box.group else 0
        self._line(rect, top + 14.5, indent, (card.title, TextStyle.TITLE), _percent(card), label)
        note, faint = (card.note, TextStyle.SMALL), mix(fill, label, 0.88)
        self._line(rect, top + 29, 0, note, self._time(card), faint, TextStyle.SMALL)
        if colours.is_match[index]:
            surface.rect(rect, _RADIUS, None, Stroke(colours.match, 2.5))

    def _time(self, card: Card) -> str:
        time_ns = card.part.device_ns if self._colours.appearance.is_device else card.part.host_ns
        return "–" if time_ns is None else short_duration(time_ns)

    def _line(
        self,
        rect: QRectF,
        baseline: float,
        indent: float,
        words: tuple[str, TextStyle],
        figure: str,
        colour: QColor,
        figure_style: TextStyle = TextStyle.PLAIN,
    ) -> None:
        """Words on the left give way to a figure on the right. Shapes lose the second tensor."""
        surface, (text, style) = self._surface, words
        left = rect.left() + _PADDING + indent
        right = rect.right() - _PADDING - surface.width_of(figure, figure_style)
        surface.text(right, baseline, figure, figure_style, colour)
        room = right - left - 4
        if surface.fitted(text, style, room) != text:
            if style is TextStyle.TITLE:
                style = TextStyle.TIGHT_TITLE
            else:
                text = text.partition(", ")[0]
        surface.text(left, baseline, surface.fitted(text, style, room), style, colour)

    def _spread(self, card: Card, line: QRectF) -> None:
        surface, theme = self._surface, self._colours.theme
        width = min(len(card.part.layers) * _BAR, line.width() * 0.4)
        self._bars(card.part, QRectF(line.left(), line.top(), width, _BARS_HEIGHT))
        colour = QColor(LOSS) if card.part.odd_layer else theme.faint_text
        style = TextStyle.TITLE if card.part.odd_layer else TextStyle.SMALL
        text = surface.fitted(card.note, style, line.width() - width - _PADDING)
        surface.text(line.left() + width + _PADDING, line.bottom() - 3, text, style, colour)

    def _bars(self, part: Part, area: QRectF) -> None:
        """One for each layer: its computing, and on top of that its communication."""
        longest_ns, odd = max(1, *(one.device_ns for one in part.layers)), part.odd_layer
        step = area.width() / len(part.layers)
        for at, layer in enumerate(part.layers):
            own = QColor(LOSS if layer is odd else COMPUTING)
            whole = layer.device_ns, self._colours.fills[COMMUNICATES]
            stacked = [whole] if layer.device_ns > layer.computing_ns else []
            for time_ns, colour in (*stacked, (layer.computing_ns, own)):
                height = max(area.height() * time_ns / longest_ns, 1)
                bar = QRectF(area.left() + at * step, area.bottom() - height, step * 0.75, height)
                self._surface.rect(bar, 0, colour, None)


def _percent(card: Card) -> str:
    return f"{card.share:.0%}" if card.share >= 0.0995 else f"{card.share:.1%}"
