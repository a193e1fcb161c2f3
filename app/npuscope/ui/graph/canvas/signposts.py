"""Far out, the names and times of blocks, in letters that keep their size."""

from PySide6.QtCore import QRectF

from npuscope.model.units import short_duration
from npuscope.ui.graph.canvas.colours import DiagramColours
from npuscope.ui.graph.canvas.scene import GraphScene, grown
from npuscope.ui.graph.canvas.surface import PainterSurface, TextStyle
from npuscope.ui.theme import translucent
from npuscope.ui.translation import tr

_LEAST_FRAME_PX, _LEAST_BOX_PX = 40, 10  # the width of one, the height of the other
_HEIGHT_PX = 14
_LEAST_CHARACTERS = 4
_MOST = 300


def name_boxes(
    surface: PainterSurface, scene: GraphScene, colours: DiagramColours, area: QRectF
) -> None:
    """Part of the cached picture, so a box must get the same name whichever area is drawn."""
    painter, at = surface.painter, scene.boxes
    to_px = painter.worldTransform()
    boxes = at.touching(grown(area, _LEAST_BOX_PX / to_px.m11()))  # letters may stick out
    boxes = boxes[(at.bottom[boxes] - at.top[boxes]) * to_px.m11() >= _LEAST_BOX_PX]
    painter.save()
    painter.resetTransform()
    for box in boxes.tolist():
        _name_box(surface, to_px.mapRect(at.rect(box)), scene, colours, box)
    painter.restore()


def name_frames(
    surface: PainterSurface, scene: GraphScene, colours: DiagramColours, area: QRectF
) -> None:
    """Over the cached picture. Outer frames first; one that would cover another is left out."""
    painter, theme, times = surface.painter, colours.theme, colours.appearance.frame_ns
    to_px, at, style = painter.worldTransform(), scene.frames, TextStyle.TITLE
    frames = at.touching(area)
    is_wide = (at.right[frames] - at.left[frames]) * to_px.m11() >= _LEAST_FRAME_PX
    is_tall = (at.bottom[frames] - at.top[frames]) * to_px.m11() >= 4 * _HEIGHT_PX
    painter.save()
    painter.resetTransform()
    taken: list[QRectF] = []
    for frame in frames[is_wide & is_tall & ~scene.frame_is_fusion[frames]][:_MOST].tolist():
        rect, group = to_px.mapRect(scene.frames.rect(frame)), scene.layout.groups[frame]
        text = group.title
        if (time_ns := times.get(group)) is not None:
            timed = f"{text} · {short_duration(time_ns)}"
            text = timed if surface.width_of(timed, style) + 6 <= rect.width() else text
        post = QRectF(rect.left(), rect.top() - 7, surface.width_of(text, style) + 6, _HEIGHT_PX)
        if post.width() <= rect.width() and not any(map(post.intersects, taken)):
            taken.append(post)
            surface.rect(post, 3, translucent(theme.band, 0.92), None)
            surface.text(post.left() + 3, post.top() + 11, text, style, theme.text)
    painter.restore()


def _name_box(
    surface: PainterSurface, rect: QRectF, scene: GraphScene, colours: DiagramColours, index: int
) -> None:
    """Without the name of its block; and with its time, if there is room for a second line."""
    box, style, times = scene.diagram.boxes[index], TextStyle.SMALL, colours.appearance.time_ns
    title = box.title
    for group in box.inside:
        title = title if group.is_fusion else title.replace(f"{group.title}_", "", 1)
    lines = [surface.fitted(title, style, round(rect.width(), 3) - 2)]  # the same at any place
    if len(lines[0]) < min(len(title), _LEAST_CHARACTERS):
        return
    if times and rect.height() >= 2 * _LEAST_BOX_PX:
        if (time_ns := times[index]) is not None:
            lines.append(short_duration(time_ns))
        elif index in colours.appearance.runs_in:
            lines.append(tr("fused"))
    centre = rect.center()
    for at, line in enumerate(lines):
        x = centre.x() - surface.width_of(line, style) / 2
        y = centre.y() + 3.5 + (at - (len(lines) - 1) / 2) * (_LEAST_BOX_PX + 1)
        surface.text(x, y, line, style, colours.labels[colours.shades[index]])
