"""The whole diagram as a PNG or SVG file."""

import math
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from npuscope.model.files import FileKind, OutputFile
from npuscope.model.progress import Progress
from npuscope.ui.graph.canvas.coarse import CoarsePainter
from npuscope.ui.graph.canvas.colours import EDITED_FRAME, DiagramColours
from npuscope.ui.graph.canvas.detailed import OVERHANG, DetailedPainter
from npuscope.ui.graph.canvas.legend import LEGEND_HEIGHT, draw_legend, has_legend, legend_width
from npuscope.ui.graph.canvas.renderer import TEXT_ZOOM
from npuscope.ui.graph.canvas.scene import GraphScene, grown
from npuscope.ui.graph.canvas.shapes import draw_shapes, labelled_segments, read_shapes
from npuscope.ui.graph.canvas.surface import Lettering, PainterSurface, Surface, TextStyle
from npuscope.ui.graph.canvas.svg import SvgSurface
from npuscope.ui.translation import tr

LONGEST_SIDE_PX = 32_000
MOST_PIXELS = 40_000_000
_SHARPEST = 2.0
_CAPTION_HEIGHT = 24.0
_LEAST_WIDTH = 480.0  # of a heading


@dataclass(frozen=True, slots=True)
class Picture:
    """Holds nothing of the widget, so any thread may save it."""

    scene: GraphScene
    colours: DiagramColours
    family: str
    with_shapes: bool

    def save(self, output: OutputFile, progress: Progress) -> None:
        """The suffix gives the format."""
        as_svg = output.path.suffix.lower() == ".svg"
        with output.drafted(FileKind("a picture", (".png", ".svg"))) as draft:
            (self._write_svg if as_svg else self._write_png)(draft, progress)
            progress.check()

    @property
    def _heading_height(self) -> float:
        appearance = self.colours.appearance
        legend_height = LEGEND_HEIGHT + 8 if has_legend(self.colours) else 0
        return legend_height + (_CAPTION_HEIGHT if appearance.caption else 0)

    @property
    def _heading_width(self) -> float:
        ruler = SvgSurface(StringIO(), self.family, QRectF())
        return max(legend_width(ruler, self.colours) + 16, _LEAST_WIDTH)

    def _write_svg(self, path: Path, progress: Progress) -> None:
        page = grown(self.scene.bounds, OVERHANG).adjusted(0, -self._heading_height, 0, 0)
        if self._heading_height:
            page.setWidth(max(page.width(), self._heading_width))
        with path.open("w", encoding="utf-8") as file:
            surface = SvgSurface(file, self.family, page)
            surface.rect(page, 0, self.colours.theme.background, None)
            self._draw_details(surface, progress)
            self._draw_heading(surface, page)
            surface.finish()

    def _write_png(self, path: Path, progress: Progress) -> None:
        """The heading stays readable however much the diagram has to shrink."""
        body = grown(self.scene.bounds, OVERHANG)
        most_heading_px = _SHARPEST * self._heading_height + 1
        zoom = min(
            _SHARPEST,
            (LONGEST_SIDE_PX - most_heading_px) / max(body.width(), body.height()),
            math.sqrt(MOST_PIXELS / (body.width() * body.height())),
        )
        heading_zoom = max(zoom, 1)
        heading_px = self._heading_height * heading_zoom
        width_px = max(body.width() * zoom, self._heading_width * heading_zoom if heading_px else 1)
        height_px = body.height() * zoom + heading_px
        image = QImage(math.ceil(width_px), math.ceil(height_px), QImage.Format.Format_RGB32)
        image.fill(self.colours.theme.background)
        with QPainter(image) as painter:
            surface = PainterSurface(painter, Lettering(self.family))
            painter.translate(0, heading_px)
            painter.scale(zoom, zoom)
            painter.translate(-body.topLeft())
            if zoom < TEXT_ZOOM:
                CoarsePainter(painter, self.scene, self.colours).draw_all(body)
            else:
                self._draw_details(surface, progress)
            painter.resetTransform()
            painter.scale(heading_zoom, heading_zoom)
            self._draw_heading(
                surface, QRectF(0, 0, width_px / heading_zoom, height_px / heading_zoom)
            )
        if not image.save(str(path), "PNG"):  # type: ignore[call-overload]
            raise OSError(tr("the picture was not stored"))

    def _draw_details(self, surface: Surface, progress: Progress) -> None:
        scene = self.scene
        DetailedPainter(surface, scene, self.colours, progress).draw_all(
            grown(scene.bounds, OVERHANG)
        )
        if self.with_shapes:
            segments = self.colours.unmarked(labelled_segments(scene, scene.bounds))
            shapes = read_shapes(scene, scene.segment_link[segments].tolist(), progress)
            draw_shapes(surface, scene, segments, shapes, self.colours.theme)

    def _draw_heading(self, surface: Surface, page: QRectF) -> None:
        appearance, left, top = self.colours.appearance, page.left() + 8, page.top()
        if appearance.is_edited:
            surface.rect(page, 0, None, EDITED_FRAME)
        if appearance.caption:
            caption = surface.fitted(appearance.caption, TextStyle.TITLE, page.width() - 16)
            surface.text(left, top + 18, caption, TextStyle.TITLE, self.colours.theme.text)
            top += _CAPTION_HEIGHT
        if has_legend(self.colours):
            draw_legend(
                surface, self.colours, QRectF(left, top + 6, page.width() - 16, LEGEND_HEIGHT)
            )
