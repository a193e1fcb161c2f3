"""Far out, the names and times of blocks, in letters that keep their size."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from npuscope.model.units import short_duration
from npuscope.ui.graph.canvas.colours import DiagramColours
from npuscope.ui.graph.canvas.scene import GraphScene
from npuscope.ui.graph.canvas.surface import PainterSurface, TextStyle
from npuscope.ui.theme import translucent
from npuscope.ui.translation import tr

_LEAST_FRAME_PX, _LEAST_BOX_PX = 40, 10  # the width of one, the height of the other
_HEIGHT_PX = 14
_LEAST_CHARACTERS = 4
_MOST = 300


def draw_signposts(
    painter: QPainter, surface: PainterSurface, scene: GraphScene, colours: DiagramColours
) -> None:
    """Over the cached picture. Outer frames first; one that would cover another is left out."""
    to_px, theme, times = painter.worldTransform(), colours.theme, colours.appearance.frame_ns
    area, zoom = to_px.inverted()[0].mapRect(QRectF(painter.window())), to_px.m11()
    painter.save()
    painter.resetTransform()
    boxes = scene.boxes.touching(area)
    boxes = boxes[(scene.boxes.bottom[boxes] - scene.boxes.top[boxes]) * zoom >= _LEAST_BOX_PX]
    for box in boxes.tolist() if len(boxes) <= _MOST else ():
        _name_box(surface, to_px.mapRect(scene.boxes.rect(box)), scene, colours, box)
    frames, style = scene.frames.touching(area), TextStyle.TITLE
    is_wide = (scene.frames.right[frames] - scene.frames.left[frames]) * zoom >= _LEAST_FRAME_PX
    taken: list[QRectF] = []
    for frame in frames[np.flatnonzero(is_wide)[:_MOST]].tolist():
        rect, group = to_px.mapRect(scene.frames.rect(frame)), scene.layout.groups[frame]
        text = group.title
        if (time_ns := times.get(group)) is not None:
            timed = f"{text} · {short_duration(time_ns)}"
            text = timed if surface.width_of(timed, style) + 6 <= rect.width() else text
        post = QRectF(rect.left(), rect.top() - 7, surface.width_of(text, style) + 6, _HEIGHT_PX)
        is_minor = group.is_fusion or rect.height() < 4 * _HEIGHT_PX
        if not is_minor and post.width() <= rect.width() and not any(map(post.intersects, taken)):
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
    lines = [surface.fitted(title, style, rect.width() - 2)]
    if len(lines[0]) < min(len(title), _LEAST_CHARACTERS):
        return
    if times and rect.height() >= 2 * _LEAST_BOX_PX:
        if (time_ns := times[index]) is not None:
            lines.append(short_duration(time_ns))
        elif index in colours.appearance.runs_in:
            lines.append(tr("fused"))
    for at, line in enumerate(lines):
        x = rect.center().x() - surface.width_of(line, style) / 2
        y = rect.center().y() + 3.5 + (at - (len(lines) - 1) / 2) * (_LEAST_BOX_PX + 1)
        surface.text(x, y, line, style, colours.labels[colours.shades[index]])
