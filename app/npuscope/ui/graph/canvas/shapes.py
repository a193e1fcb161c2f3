"""Tensor shapes on data links."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QRectF

from npuscope.graph.definitions import TensorDesc
from npuscope.graph.diagram.model import BoxLink
from npuscope.model.arrays import Ints
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.ui.graph.canvas.scene import GraphScene
from npuscope.ui.graph.canvas.surface import Surface, TextStyle
from npuscope.ui.theme import Theme, translucent

_WIDEST = 150.0
_MOST_TENSORS = 2  # named on one link


def read_shapes(scene: GraphScene, links: Iterable[int], progress: Progress) -> dict[int, str]:
    """This decodes descriptions, so it belongs in a job."""
    shapes = {}
    for link in links:
        progress.check()
        shapes[link] = _label(scene.diagram.links[link])
    return shapes


def labelled_segments(scene: GraphScene, area: QRectF) -> Ints:
    segments = scene.segments.touching(area)
    return segments[scene.segment_is_first[segments]]


def draw_shapes(
    surface: Surface, scene: GraphScene, segments: Ints, shapes: Mapping[int, str], theme: Theme
) -> None:
    """Each just below its source. One that would cover another is left out."""
    taken: dict[float, list[QRectF]] = {}
    for (x0, y0, _, _), link in zip(
        scene.segment_ends[segments].tolist(), scene.segment_link[segments].tolist(), strict=True
    ):
        if text := shapes.get(link):
            text = surface.fitted(text, TextStyle.SMALL, _WIDEST)
            width = surface.width_of(text, TextStyle.SMALL) + 6
            rect, row = QRectF(x0 - width / 2, y0 + 6, width, 13), taken.setdefault(y0, [])
            if not any(map(rect.intersects, row)):
                row.append(rect)
                surface.rect(rect, 3, translucent(theme.background, 0.88), None)
                surface.text(rect.x() + 3, rect.y() + 10, text, TextStyle.SMALL, theme.faint_text)


def _label(link: BoxLink) -> str:
    ports = list(dict.fromkeys(edge[:2] for edge in link.edges if not edge.is_control))
    texts = []
    for source, output in ports[:_MOST_TENSORS]:
        try:
            outputs = source.definition.describe().outputs
        except InputError:  # the inspector gives the cause
            continue
        if output < len(outputs) and (text := _shape(outputs[output])):
            texts.append(text)
    return ", ".join(texts) + (", …" if texts and len(ports) > _MOST_TENSORS else "")


def _shape(tensor: TensorDesc) -> str:
    if tensor.shape is None:
        return ""
    if tensor.shape == (-2,):
        return "[…]"
    return "×".join("?" if size < 0 else str(size) for size in tensor.shape) or "[]"
