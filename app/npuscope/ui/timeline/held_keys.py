"""Moves the view smoothly while a key is down; the keyboard's own repeat would be jerky."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent

_DIRECTIONS: dict[int, tuple[int, int]] = {  # zoom, pan
    Qt.Key.Key_W: (1, 0),
    Qt.Key.Key_S: (-1, 0),
    Qt.Key.Key_A: (0, -1),
    Qt.Key.Key_D: (0, 1),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
_DOUBLINGS_PER_S = 4.0
_VIEWS_PER_S = 1.1
_FRAME_MS = 16
_TAP_S = 0.04  # what the press itself is worth, so that the shortest tap moves
_LONGEST_FRAME_S = 0.1


class HeldKeys(QObject):
    def __init__(self, parent: QObject, move_view: Callable[[float, float], None]) -> None:
        super().__init__(parent)
        self._move_view = move_view  # by a zoom factor, and a share of the view
        self._down: set[int] = set()
        self._last_s = 0.0
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @staticmethod
    def takes(event: QKeyEvent) -> bool:
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return event.key() in _DIRECTIONS and not modifiers

    def press(self, event: QKeyEvent) -> None:
        if event.key() not in self._down:
            self._down.add(event.key())
            self._last_s = time.monotonic()
            self._timer.start()
            self._advance(_TAP_S)

    def release(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._down.discard(event.key())
        if not self._down:
            self._timer.stop()

    def release_all(self) -> None:
        self._down.clear()
        self._timer.stop()

    def _tick(self) -> None:
        before_s, self._last_s = self._last_s, time.monotonic()
        self._advance(min(self._last_s - before_s, _LONGEST_FRAME_S))

    def _advance(self, seconds: float) -> None:
        zoom, pan = map(sum, zip(*(_DIRECTIONS[key] for key in self._down), strict=True))
        self._move_view(2 ** (zoom * _DOUBLINGS_PER_S * seconds), pan * _VIEWS_PER_S * seconds)
