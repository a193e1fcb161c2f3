"""Shapes as SVG. Qt's own generator keeps six digits, too few for a tall diagram."""

from collections.abc import Sequence
from html import escape
from typing import TextIO

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from npuscope.ui.graph.canvas.surface import DASHES, Lettering, Stroke, Surface, TextStyle

_NOT_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


class SvgSurface(Surface):
    def __init__(self, file: TextIO, family: str, page: QRectF) -> None:
        super().__init__(Lettering(family))
        self._write = file.write
        size = f"{page.width():.0f}", f"{page.height():.0f}"
        self._write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<svg xmlns="http://www.w3.org/2000/svg" '
            f'width="{size[0]}" height="{size[1]}" '
            f'viewBox="{page.left():.0f} {page.top():.0f} {size[0]} {size[1]}" '
            f"font-family=\"'{escape(family)}', sans-serif\">\n"
        )

    def finish(self) -> None:
        self._write("</svg>\n")

    def rect(self, rect: QRectF, radius: float, fill: QColor | None, edge: Stroke | None) -> None:
        self._write(
            f'<rect x="{rect.x():.1f}" y="{rect.y():.1f}" width="{rect.width():.1f}" '
            f'height="{rect.height():.1f}" rx="{radius:g}" {_paint(fill, edge)}/>\n'
        )

    def text(self, x: float, baseline: float, text: str, style: TextStyle, colour: QColor) -> None:
        size, bold = style.value
        weight = ' font-weight="600"' if bold else ""
        self._write(
            f'<text x="{x:.1f}" y="{baseline:.1f}" font-size="{size}"{weight} '
            f"{_paint(colour, None)}>{escape(text).translate(_NOT_XML)}</text>\n"
        )

    def segment(self, ends: Sequence[float], stroke: Stroke) -> None:
        x0, y0, x1, y1 = ends
        middle = (y0 + y1) / 2
        self._write(
            f'<path d="M{x0:.1f} {y0:.1f}C{x0:.1f} {middle:.1f} {x1:.1f} {middle:.1f} '
            f'{x1:.1f} {y1:.1f}" {_paint(None, stroke)}/>\n'
        )

    def polygon(self, corners: Sequence[tuple[float, float]], fill: QColor) -> None:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
        self._write(f'<polygon points="{points}" {_paint(fill, None)}/>\n')


def _paint(fill: QColor | None, stroke: Stroke | None) -> str:
    paint = f'fill="{"none" if fill is None else fill.name()}"'
    if fill is not None and fill.alpha() < 255:
        paint += f' fill-opacity="{fill.alphaF():.2f}"'
    if stroke:
        paint += f' stroke="{stroke.colour.name()}" stroke-width="{stroke.width:g}"'
        if stroke.dashed:
            paint += f' stroke-dasharray="{" ".join(f"{n * stroke.width:g}" for n in DASHES)}"'
    return paint
