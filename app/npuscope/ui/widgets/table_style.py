"""How the shared table draws its headings and its shares."""

from typing import cast

from PySide6.QtCore import QLocale, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from npuscope.ui.theme import GAIN, LOSS, Theme, theme_of, translucent
from npuscope.ui.widgets.table_model import Index, TableModel

ARROW_PX = 24
"""What a heading needs besides its title, for its margins and the arrow of the order."""
BAR_PX = 90
_INDENT = "\N{EN SPACE}"
_TEXT_INSET_PX = 3
_BAR_INSET_PX = 12
_BAR_HEIGHT_PX = 7


class Header(QHeaderView):
    """Faint titles over one line. The column that gives the order stands out."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self.setSectionsClickable(True)
        self.setSortIndicatorShown(True)
        self.setFixedHeight(self.fontMetrics().height() + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        """All of it, as the style would draw its own frame past the last column."""
        theme = theme_of(self.palette())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.rect(), theme.background)
            painter.setPen(theme.border)
            painter.drawLine(self.rect().bottomLeft(), self.rect().bottomRight())
            for at in range(self.count()):
                left_px = self.sectionViewportPosition(at)
                rect = QRect(left_px, 0, self.sectionSize(at), self.height())
                if rect.intersects(event.rect()):
                    self._draw_title(painter, rect, at, theme)

    def _draw_title(self, painter: QPainter, rect: QRect, at: int, theme: Theme) -> None:
        model = self.model()
        title = model.headerData(at, self.orientation())
        alignment = model.headerData(at, self.orientation(), Qt.ItemDataRole.TextAlignmentRole)
        if is_sorted := at == self.sortIndicatorSection():
            title += " ▾" if self.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder else " ▴"
        if isinstance(cast(QTableView, self.parent()).itemDelegateForColumn(at), Indented):
            title = _INDENT + title
        area = rect.adjusted(_TEXT_INSET_PX, 0, -_TEXT_INSET_PX, 0)
        title = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, area.width())
        painter.setPen(theme.text if is_sorted else theme.faint_text)
        painter.drawText(area, alignment, title)


class Indented(QStyledItemDelegate):
    """For text after a figure, which it would otherwise touch."""

    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        return f"{_INDENT}{value}"


class ShareBar(QStyledItemDelegate):
    """A bar before the figure."""

    def share(self, index: Index) -> float | None:
        return cast("float | None", cast(TableModel, index.model()).value(index))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if not (share := self.share(index)):
            return
        cell, palette = option.rect, option.palette
        text_px = max(map(option.fontMetrics.horizontalAdvance, ("100.0%", index.data() or "")))
        whole_px = cell.width() - text_px - _BAR_INSET_PX - 2 * _TEXT_INSET_PX
        if whole_px > 0:
            is_selected = option.state & QStyle.StateFlag.State_Selected
            colour = (palette.highlightedText() if is_selected else palette.text()).color()
            top_px = cell.top() + (cell.height() - _BAR_HEIGHT_PX) // 2
            bar = QRectF(cell.left() + _BAR_INSET_PX, top_px, whole_px, _BAR_HEIGHT_PX)
            painter.fillRect(bar, translucent(colour, 0.06))
            self.fill(painter, bar, share, colour)

    def fill(self, painter: QPainter, bar: QRectF, share: float, colour: QColor) -> None:
        bar.setWidth(max(bar.width() * min(abs(share), 1), 1))
        painter.fillRect(bar, translucent(colour, 0.38))


class ChangeBar(ShareBar):
    """Draws the change of time in the column before: a gain to the left, a loss to the right."""

    largest_ns = 1

    def share(self, index: Index) -> float | None:
        model = cast(TableModel, index.model())
        change_ns: int = model.value(model.index(index.row(), index.column() - 1)) or 0
        return change_ns / self.largest_ns

    def fill(self, painter: QPainter, bar: QRectF, share: float, colour: QColor) -> None:
        width_px = max(bar.width() / 2 * abs(share), 1)
        bar.moveLeft(bar.center().x() - width_px * (share < 0))
        bar.setWidth(width_px)
        painter.fillRect(bar, QColor(GAIN if share < 0 else LOSS))
