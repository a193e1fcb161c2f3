"""What every chart shares: the theme, the plot, its axes, the legend, text and tooltips."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsSimpleTextItem, QToolTip, QWidget

from npuscope.model.text import printable
from npuscope.ui.theme import Theme, theme_of
from npuscope.ui.widgets.labels import plain_tooltip

Side = Literal["left", "top", "bottom"]
_WIDEST_LABEL_PX = 120
_ELIDED_LABEL_PX = 60  # with this much room, a name is cut short rather than left out
_LABEL_GAP_PX = 10
_NO_PEN = QPen(Qt.PenStyle.NoPen)


@dataclass(frozen=True, slots=True)
class LegendEntry:
    title: str
    colour: QColor
    symbol: str = "■"
    tooltip: str = ""


class Chart(QWidget):
    """A subclass adds items in `draw`, and calls `redraw` when its data changes.

    The items only draw. This widget takes the input, and its pixels are the scene's coordinates.
    Add text through the methods here: pyqtgraph's labels would read a capture's names as HTML.
    """

    def __init__(self) -> None:
        super().__init__()
        self._view = pg.GraphicsView(self)
        self._view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._view.setCacheMode(self._view.CacheModeFlag.CacheNone)  # a chart can be very tall
        # Items change their bounds unannounced, so an index would keep those that were deleted.
        self._view.scene().setItemIndexMethod(self._view.scene().ItemIndexMethod.NoIndex)
        self._box = pg.ViewBox(enableMenu=False)  # a menu would be a stray window
        self._box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        self._view.addItem(self._box)
        self._items: list[QGraphicsItem] = []

    def draw(self, theme: Theme) -> None:
        raise NotImplementedError

    def tooltip_at(self, point: QPointF) -> str:
        return ""

    def click_at(self, point: QPointF) -> None:
        """The left button went down there."""

    def redraw(self) -> None:
        for item in self._items:
            self._view.removeItem(item)
            shiboken6.delete(item)  # or the garbage collector might, on a job's thread
        self._items, self._theme = [], theme_of(self.palette())
        self._legend: pg.TextItem | None = None
        self._view.setBackground(self._theme.background)
        self._view.setGeometry(self.rect())
        self.draw(self._theme)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self.redraw()
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            point = QPointF(event.pos())
            text = self._legend and self._legend.textItem.document().documentLayout().anchorAt(
                point
            )
            text = text or self.tooltip_at(point) or self.toolTip()
            QToolTip.showText(event.globalPos(), text and plain_tooltip(text), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.click_at(event.position())

    @property
    def line_px(self) -> int:
        return self.fontMetrics().height()

    def label_px(self, labels: Iterable[str]) -> int:
        """The room that an axis needs for the longest of these."""
        longest = printable(max(labels, key=len))
        return min(self.fontMetrics().horizontalAdvance(longest), _WIDEST_LABEL_PX) + _LABEL_GAP_PX

    def set_plot(self, area: QRectF, x: tuple[float, float], y: tuple[float, float]) -> None:
        """Left to right, and bottom to top. These are floats: subtract an origin from times."""
        self.plot = QRectF(area.x(), area.y(), max(area.width(), 1), max(area.height(), 1))
        self._box.setGeometry(self.plot)
        self._box.invertY(y[0] > y[1])
        self._box.setRange(xRange=x, yRange=y, padding=0)
        self._box.updateMatrix()

    def to_data(self, point: QPointF) -> QPointF:
        return QPointF(self._box.mapSceneToView(point))

    def to_pixels(self, x: float, y: float, width: float = 0, height: float = 0) -> QRectF:
        return QRectF(self._box.childGroup.mapRectToScene(x, y, width, height))

    def add(self, item: QGraphicsItem, in_pixels: bool = False) -> None:
        """Over what was added before, and by default in the data's coordinates."""
        self._items.append(item)
        self._view.addItem(item)
        if not in_pixels:
            item.setParentItem(self._box.childGroup)

    def add_bars(self, colour: QColor, pen: QPen | QColor = _NO_PEN, **geometry: object) -> None:
        self.add(pg.BarGraphItem(pen=pen, brush=colour, **geometry))

    def add_text(self, text: str, colour: QColor, x_px: float, y_px: float, at: float = 0) -> None:
        """Centred on y, with the share `at` of its width left of x."""
        item = QGraphicsSimpleTextItem(printable(text))
        item.setFont(self.font())
        item.setBrush(colour)
        item.setPos(round(x_px - at * item.boundingRect().width()), round(y_px - self.line_px / 2))
        self.add(item, in_pixels=True)

    def add_ends(self, first: str, last: str) -> None:
        """Under the two ends of the plot, in place of an axis."""
        y_px = self.plot.bottom() + self.line_px / 2 + 2
        self.add_text(first, self._theme.faint_text, self.plot.left(), y_px)
        self.add_text(last, self._theme.faint_text, self.plot.right(), y_px, at=1)

    def add_axis(self, side: Side, ticks: list[tuple[float, str]], is_scale: bool = True) -> None:
        """A scale has faint labels and a grid."""
        plot, theme = self.plot, self._theme
        text = theme.faint_text if is_scale else theme.text
        axis = pg.AxisItem(side, pen=_NO_PEN, textPen=text, tickPen=theme.grid)
        if side == "left":
            axis.setWidth(plot.left())
            axis.setGeometry(0, plot.top(), plot.left(), plot.height())
        else:
            axis.setHeight(self.line_px + 4)
            top_px = plot.bottom() if side == "bottom" else plot.top() - self.line_px - 4
            axis.setGeometry(plot.left(), top_px, plot.width(), self.line_px + 4)
        across_px = int(plot.width() if side == "left" else plot.height())
        axis.setStyle(tickFont=self.font(), tickAlpha=255, tickLength=-across_px if is_scale else 0)
        axis.setTicks([ticks])
        axis.linkedViewChanged(self._box)
        axis.setZValue(self._box.zValue() - 1)
        self.add(axis, in_pixels=True)

    def add_names(self, side: Side, names: Sequence[str]) -> None:
        """An axis with a name for each unit from 0, or for every n-th where they would touch."""
        if side == "left":
            step, room_px = ceil(len(names) * self.line_px / self.plot.height()), _WIDEST_LABEL_PX
        else:
            unit_px = self.plot.width() / len(names)
            step = 1 if unit_px >= _ELIDED_LABEL_PX else ceil(self.label_px(names) / unit_px)
            room_px = int(step * unit_px) - _LABEL_GAP_PX // 2
        metrics, elide = self.fontMetrics(), Qt.TextElideMode.ElideRight
        ticks = [
            (at + 0.5, metrics.elidedText(printable(names[at]), elide, room_px))
            for at in range((step - 1) // 2, len(names), step)
        ]
        self.add_axis(side, ticks, is_scale=False)

    def add_legend(self, entries: Iterable[LegendEntry]) -> int:
        """At the top, in as many lines as it takes. Returns its height.

        An entry is a link to its tooltip, so that the layout can tell which is under the pointer.
        A dashed symbol gets hyphens at which no line breaks.
        """
        style = f"white-space:nowrap; text-decoration:none; color:{self._theme.text.name()}"
        markup = "&nbsp; ".join(
            f'<a href="{html.escape(one.tooltip)}" style="{style}">'
            f'<font color="{one.colour.name()}">{one.symbol.replace("-", "&#8209;")}</font> '
            f"{html.escape(printable(one.title))}</a>"
            for one in entries
        )
        self._legend = self._add_paragraph(markup, self._theme.text)
        return int(self._legend.boundingRect().height()) - 4

    def add_placeholder(self, text: str) -> None:
        item = self._add_paragraph(f"<center>{html.escape(text)}</center>", self._theme.faint_text)
        item.setY(max(self.height() - item.boundingRect().height(), 0) // 2)

    def _add_paragraph(self, markup: str, colour: QColor) -> pg.TextItem:
        item = pg.TextItem(html=markup)
        item.setColor(colour)
        item.setFont(self.font())
        item.setTextWidth(self.width())
        self.add(item, in_pixels=True)
        return item
