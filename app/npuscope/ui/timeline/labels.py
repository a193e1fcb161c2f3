"""Elided plain text, laid out once: layout costs several times as much as drawing."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QStaticText, QTransform

_STEP_PX = 8  # widths are rounded down to this, so that zooming mostly finds its labels again
_MAX_CHARACTERS = 400
_CACHED = 8192


class Labels:
    def __init__(self, font: QFont) -> None:
        self.font = font
        metrics = QFontMetrics(font)
        self.height_px = metrics.height()
        self.digit_px = metrics.horizontalAdvance("0")

        @lru_cache(_CACHED)
        def width_px(text: str) -> int:
            return metrics.horizontalAdvance(_one_line(text)) + 1

        @lru_cache(_CACHED)
        def laid_out(text: str, room_px: int) -> QStaticText:
            elide = Qt.TextElideMode.ElideRight
            shown = metrics.elidedText(_one_line(text), elide, room_px)
            static = QStaticText(shown if shown != "…" else "")
            static.setTextFormat(Qt.TextFormat.PlainText)
            static.prepare(QTransform(), font)
            return static

        self.width_px = width_px
        self._laid_out = laid_out

    def fitted(self, text: str, room_px: int) -> QStaticText:
        whole_px = self.width_px(text)
        return self._laid_out(text, whole_px if whole_px <= room_px else room_px & -_STEP_PX)


def _one_line(text: str) -> str:
    line = " ".join(text[:_MAX_CHARACTERS].splitlines())
    return line + "…" if len(text) > _MAX_CHARACTERS else line
