"""The few shapes that a diagram is made of, and how a QPainter draws them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from npuscope.model.text import printable

DASHES = (4.0, 3.0)  # in widths of the stroke
_REMEMBERED = 4096
_LONGEST_TEXT = 300  # more never fits, and would be slow to measure


class TextStyle(Enum):
    """Size in the layout's units, and whether it is bold."""

    TITLE = (11, True)
    TIGHT_TITLE = (10, True)
    PLAIN = (11, False)
    SMALL = (10, False)


class Stroke(NamedTuple):
    colour: QColor
    width: float = 1
    dashed: bool = False


class Lettering:
    """For one thread only, as fonts are. It remembers, since a pan meets each box many times."""

    def __init__(self, family: str) -> None:
        self.fonts = {style: _font(family, *style.value) for style in TextStyle}
        metrics = {style: QFontMetricsF(font) for style, font in self.fonts.items()}

        # Not methods: a cycle would leave the fonts for whichever thread collects it.
        def width_of(text: str, style: TextStyle) -> float:
            return metrics[style].horizontalAdvance(text)

        def fitted(text: str, style: TextStyle, width: float) -> str:
            """One line. Names differ at both ends, so it is the middle that goes."""
            if len(text) > 2 * _LONGEST_TEXT:
                text = text[:_LONGEST_TEXT] + text[-_LONGEST_TEXT:]
            return metrics[style].elidedText(printable(text), Qt.TextElideMode.ElideMiddle, width)

        self.width_of = lru_cache(_REMEMBERED)(width_of)
        self.fitted = lru_cache(_REMEMBERED)(fitted)


class Surface(ABC):
    def __init__(self, lettering: Lettering) -> None:
        self.fonts = lettering.fonts
        self.width_of, self.fitted = lettering.width_of, lettering.fitted

    @abstractmethod
    def rect(self, rect: QRectF, radius: float, fill: QColor | None, edge: Stroke | None) -> None:
        """The edge is centred on the outline."""

    @abstractmethod
    def text(self, x: float, baseline: float, text: str, style: TextStyle, colour: QColor) -> None:
        """From its left end."""

    @abstractmethod
    def segment(self, ends: Sequence[float], stroke: Stroke) -> None:
        """A curve from (x0, y0) to (x1, y1) that is upright at both ends."""

    @abstractmethod
    def polygon(self, corners: Sequence[tuple[float, float]], fill: QColor) -> None:
        """Without an edge."""


class PainterSurface(Surface):
    def __init__(self, painter: QPainter, lettering: Lettering) -> None:
        super().__init__(lettering)
        self.painter = painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def rect(self, rect: QRectF, radius: float, fill: QColor | None, edge: Stroke | None) -> None:
        self._use(fill, edge)
        self.painter.drawRoundedRect(rect, radius, radius)

    def text(self, x: float, baseline: float, text: str, style: TextStyle, colour: QColor) -> None:
        self.painter.setFont(self.fonts[style])
        self.painter.setPen(colour)
        self.painter.drawText(QPointF(x, baseline), text)

    def segment(self, ends: Sequence[float], stroke: Stroke) -> None:
        x0, y0, x1, y1 = ends
        path = QPainterPath(QPointF(x0, y0))
        if x0 == x1:
            path.lineTo(x1, y1)
        else:
            path.cubicTo(x0, (y0 + y1) / 2, x1, (y0 + y1) / 2, x1, y1)
        self._use(None, stroke)
        self.painter.drawPath(path)

    def polygon(self, corners: Sequence[tuple[float, float]], fill: QColor) -> None:
        self._use(fill, None)
        self.painter.drawConvexPolygon([QPointF(*corner) for corner in corners])

    def _use(self, fill: QColor | None, stroke: Stroke | None) -> None:
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        if stroke is None:
            self.painter.setPen(Qt.PenStyle.NoPen)
            return
        # A width of 0 is one pixel, which Qt draws many times faster.
        width = stroke.width if stroke.width * self.painter.deviceTransform().m11() >= 1.4 else 0
        self.painter.setPen(_pen(stroke.colour.rgba(), width, stroke.dashed))


@lru_cache(_REMEMBERED)
def _pen(rgba: int, width: float, dashed: bool) -> QPen:
    pen = QPen(QColor.fromRgba(rgba), width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashed:
        pen.setDashPattern(DASHES)
    return pen


def _font(family: str, size: int, bold: bool) -> QFont:
    font = QFont(family)
    font.setPixelSize(size)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # widths scale with zoom
    return font
