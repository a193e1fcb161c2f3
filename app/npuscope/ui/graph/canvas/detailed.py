"""The diagram in full detail, one shape at a time, in the layout's own units."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from npuscope.graph.layout.result import FRAME_TITLE_HEIGHT
from npuscope.model.arrays import Ints
from npuscope.model.progress import Progress
from npuscope.model.units import short_duration
from npuscope.ui.graph.canvas.cards import CardPainter
from npuscope.ui.graph.canvas.coarse import CoarsePainter
from npuscope.ui.graph.canvas.colours import NO_TASK, DiagramColours
from npuscope.ui.graph.canvas.scene import GraphScene, grown
from npuscope.ui.graph.canvas.surface import Stroke, Surface, TextStyle
from npuscope.ui.theme import mix, text_on, translucent
from npuscope.ui.translation import tr

OVERHANG = 24.0
"""How far badges, rings and arrowheads may reach beyond what they belong to."""

_MOST_SEGMENTS = 3000  # more are a solid bundle, in which dashes and arrowheads are lost anyway
_RADIUS = 7.0
_PADDING = 8.0
_STACK = 3.5  # by which the card behind a folded group shows
_ARROW_LENGTH, _ARROW_HALF_WIDTH = 7.0, 3.5


class DetailedPainter:
    def __init__(
        self,
        surface: Surface,
        scene: GraphScene,
        colours: DiagramColours,
        progress: Progress | None = None,
    ) -> None:
        self._surface, self._scene, self._colours = surface, scene, colours
        self._check = (progress or Progress()).check

    def draw_all(self, area: QRectF, bulk: CoarsePainter | None = None) -> None:
        """`bulk` takes over the links where they are very many."""
        scene, colours, theme = self._scene, self._colours, self._colours.theme
        frames, segments = scene.frames.touching(area).tolist(), scene.segments.touching(area)
        if colours.appearance.cards:
            cards = CardPainter(self._surface, scene, colours)
            for draw, own in ((cards.frame, frames), (cards.box, scene.boxes.touching(area))):
                for index in own:
                    self._check()
                    draw(index)
            return
        wash = translucent(theme.activity, 0.1)
        edge = Stroke(mix(theme.border, theme.activity, 0.5))
        fused = colours.fusion_wash, Stroke(theme.fusion)
        for frame in frames:
            self._check()
            look = fused if scene.frame_is_fusion[frame] else (wash, edge)
            self._surface.rect(scene.frames.rect(frame), _RADIUS, *look)
        if bulk and len(segments) > _MOST_SEGMENTS:
            bulk.segments(segments, colours.link)
        else:
            self.segments(segments, colours.link, 1)
        self.segments(segments[colours.segment_is_on_path[segments]], colours.path, 2.5)
        for mark in colours.marks:
            self.segments(segments[mark.has_segment[segments]], mark.colour, 2.5)
        for frame in frames:
            if scene.frames.top[frame] + FRAME_TITLE_HEIGHT >= area.top():
                self._frame_title(frame)
        for box in scene.boxes.touching(area).tolist():
            self._box(box)
        self.link_words(segments)

    def link_words(self, segments: Ints) -> None:
        """Of the marks, where each marked link ends."""
        scene = self._scene
        last = segments[scene.segment_is_last[segments]]
        for mark in self._colours.marks:
            for _, _, x, y in scene.segment_ends[last[mark.has_segment[last]]].tolist():
                draw_pill(self._surface, x + 5, y - 23, mark.placed.mark.word, mark.colour)

    def _frame_title(self, frame: int) -> None:
        self._check()
        surface, theme = self._surface, self._colours.theme
        rect, group = self._scene.frames.rect(frame), self._scene.layout.groups[frame]
        x, y = rect.left() + _PADDING, rect.top() + FRAME_TITLE_HEIGHT / 2
        words = (tr("Fused"),) if group.is_fusion else (group.title, group.subtitle)
        room = rect.width() - 2 * _PADDING - 12
        fill = translucent(self._colours.fusion_wash if group.is_fusion else theme.band, 0.85)
        time_ns = self._colours.appearance.frame_ns.get(group)
        time = "" if time_ns is None else f" · {short_duration(time_ns)}"
        room -= surface.width_of(time, TextStyle.PLAIN)
        title = surface.fitted(" · ".join(filter(None, words)), TextStyle.PLAIN, room) + time
        backing = QRectF(x + 9, y - 7, surface.width_of(title, TextStyle.PLAIN) + 6, 15)
        surface.rect(backing, 3, fill, None)  # links pass beneath
        surface.polygon(((x, y - 2), (x + 8, y - 2), (x + 4, y + 4)), theme.faint_text)
        surface.text(x + 12, y + 4.5, title, TextStyle.PLAIN, theme.text)

    def segments(self, segments: Ints, colour: QColor, width: float) -> None:
        scene, surface = self._scene, self._surface
        strokes = Stroke(colour, width), Stroke(colour, width, dashed=True)
        half_width = _ARROW_HALF_WIDTH + (width - 1) / 2
        for (x0, y0, x1, y1), link, is_last in zip(
            scene.segment_ends[segments].tolist(),
            scene.segment_link[segments].tolist(),
            scene.segment_is_last[segments].tolist(),
            strict=True,
        ):
            self._check()
            if is_last and y0 == y1:
                tip, x1 = x1, x1 - (_ARROW_LENGTH if x1 > x0 else -_ARROW_LENGTH)
                surface.polygon(((tip, y1), (x1, y1 - half_width), (x1, y1 + half_width)), colour)
            elif is_last:
                tip, y1 = y1, y1 - (_ARROW_LENGTH if y1 > y0 else -_ARROW_LENGTH)
                surface.polygon(((x1, tip), (x1 - half_width, y1), (x1 + half_width, y1)), colour)
            surface.segment((x0, y0, x1, y1), strokes[scene.diagram.links[link].is_control])

    def ring(self, box: int, colour: QColor, gap: float) -> None:
        rect = grown(self._scene.boxes.rect(box), gap)
        if self._scene.diagram.boxes[box].group is not None and not self._colours.appearance.cards:
            rect.adjust(0, 0, _STACK, _STACK)
        self._surface.rect(rect, _RADIUS + gap, None, Stroke(colour, 2.5))

    def _box(self, index: int) -> None:
        self._check()
        surface, colours, box = self._surface, self._colours, self._scene.diagram.boxes[index]
        rect, shade = self._scene.boxes.rect(index), colours.shades[index]
        time_ns = None if colours.appearance.time_ns is None else colours.appearance.time_ns[index]
        kernel_box = colours.appearance.runs_in.get(index)
        has_no_task = colours.appearance.time_ns is not None and shade == NO_TASK
        fill, label = colours.fills[shade], colours.labels[shade]
        edge = Stroke(colours.outlines[shade], dashed=has_no_task)
        left, right, top = rect.left() + _PADDING, rect.right() - _PADDING, rect.top()
        indent = 0
        if box.loops:
            self._loop(rect, all(edge.is_control for edge in box.loops))
        if box.group is not None:
            surface.rect(rect.translated(_STACK, _STACK), _RADIUS, fill, edge)
        surface.rect(rect, _RADIUS, fill, edge)
        if box.group is not None:
            surface.polygon(((left, top + 10), (left + 6, top + 14), (left, top + 18)), label)
            indent = 10
        elif box.nodes[0].subgraphs:
            surface.rect(grown(rect, -3), _RADIUS - 3, None, Stroke(label))
        room, style = right - left - indent + _PADDING / 2, TextStyle.TITLE
        if (title := surface.fitted(box.title, style, room)) != box.title:
            style = TextStyle.TIGHT_TITLE
            title = surface.fitted(box.title, style, room)
        surface.text(left + indent, top + 18.5, title, style, label)
        if time_ns is not None:
            time = short_duration(time_ns)
            right -= surface.width_of(time, TextStyle.PLAIN)
            surface.text(right, top + 35, time, TextStyle.PLAIN, label)
            right -= 6
        elif kernel_box is not None:
            room = right - left - surface.width_of(box.subtitle, TextStyle.PLAIN) - 8
            within = tr("in {name}").format(name=self._scene.diagram.boxes[kernel_box].title)
            if surface.width_of(within, TextStyle.SMALL) > room:
                within = tr("fused")
            right -= surface.width_of(within, TextStyle.SMALL)
            surface.text(right, top + 35, within, TextStyle.SMALL, label)
            right -= 6
        subtitle = surface.fitted(box.subtitle, TextStyle.PLAIN, right - left)
        surface.text(left, top + 35, subtitle, TextStyle.PLAIN, mix(fill, label, 0.85))
        if mark := next((one for one in colours.marks if one.has_box[index]), None):
            surface.rect(rect, _RADIUS, None, Stroke(mark.colour, 2))
        if colours.is_on_path[index]:
            self.ring(index, colours.path, 0.5)
        if colours.is_match[index]:
            self.ring(index, colours.match, 3 if colours.is_on_path[index] else 1)
        self.badge(index)

    def _loop(self, rect: QRectF, is_control: bool) -> None:
        """Out of the right side and back. The box is drawn over its left half."""
        x, y, colour = rect.right(), rect.top() + 13, self._colours.link
        self._surface.rect(QRectF(x - 17, y, 34, 20), 9, None, Stroke(colour, 1, is_control))
        back = x + _ARROW_LENGTH
        corners = (x, y), (back, y - _ARROW_HALF_WIDTH), (back, y + _ARROW_HALF_WIDTH)
        self._surface.polygon(corners, colour)

    def badge(self, box: int) -> None:
        """Along the top edge: the marks from the left, and the count of links that are left out."""
        surface, scene, colours = self._surface, self._scene, self._colours
        rect = scene.boxes.rect(box)
        x, y = rect.left() - 4, rect.top() - 8
        for mark in colours.marks:
            if mark.has_box[box]:
                word = mark.placed.word_at(scene.diagram, box)
                x = draw_pill(surface, x, y, word, mark.colour) + 2
        if hidden_links := scene.diagram.boxes[box].hidden_links:
            text = f"+{hidden_links}"
            x = max(x, rect.right() + 4 - pill_width(surface, text))
            draw_pill(surface, x, y, text, colours.theme.band, Stroke(colours.link))


def pill_width(surface: Surface, text: str) -> float:
    return surface.width_of(text, TextStyle.SMALL) + 8


def draw_pill(
    surface: Surface, left: float, top: float, text: str, fill: QColor, edge: Stroke | None = None
) -> float:
    """Returns its right end."""
    pill = QRectF(left, top, pill_width(surface, text), 14)
    surface.rect(pill, 7, fill, edge)
    surface.text(left + 4, top + 10.5, text, TextStyle.SMALL, text_on(fill))
    return pill.right()
