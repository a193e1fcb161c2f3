"""The place of a panel that is imported and built only when it is first shown or asked for."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.translation import tr
from npuscope.ui.widgets.cover import Cover
from npuscope.ui.widgets.layouts import column

Panel = TypeVar("Panel", bound=QWidget)


class LazyPanel(QWidget, Generic[Panel]):
    """The panel misses every earlier signal, so it must begin from the state as it finds it."""

    built = Signal()

    def __init__(self, target: str, state: SharedState, *more: object, waits: bool = False) -> None:
        """The target is a class, as "module:class". It is given `state` and `more`.

        One that `waits` is hidden behind a notice while only a first stage is open.
        """
        super().__init__()
        self._target, self._arguments = target, (state, *more)
        self._panel: Panel | None = None
        self._import_job = Job(self)
        self._import_job.failed.connect(state.message)
        self._state, self._waits = state, waits
        self.notice = Cover(self)
        self.notice.setText(tr("This needs the rest of the capture."))
        self._column = column(self.notice)
        self.setLayout(self._column)
        state.capture_changed.connect(self._begin_waiting)  # before the panel hears of it
        state.selection_changed.connect(self._end_waiting)  # after all have heard of the capture
        self._begin_waiting()

    @property
    def is_waiting(self) -> bool:
        return self._waits and self._state.is_partial

    def _begin_waiting(self) -> None:
        if self.is_waiting:
            self.notice.show()
            if self._panel is not None:
                self._panel.hide()

    def _end_waiting(self) -> None:
        if not self.is_waiting and not self.notice.isHidden():
            self.notice.hide()
            if self._panel is not None:
                self._panel.show()

    @property
    def is_built(self) -> bool:
        return self._panel is not None

    def build(self) -> Panel:
        """The panel, built at once if need be."""
        if self._panel is None:
            kind: Callable[..., Panel] = resolve_name(self._target)
            self._panel = panel = kind(*self._arguments)
            self._column.addWidget(panel)
            had_focus = self.window().focusWidget() is self
            self.setFocusProxy(panel)
            self.built.emit()
            panel.setVisible(not self.is_waiting)
            if had_focus:
                panel.setFocus()
        return self._panel

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.build_soon()

    def build_soon(self) -> None:
        """Imports it on another thread first."""
        if not self.is_built:
            self._import_job.start(lambda _: resolve_name(self._target), self._take_class)

    def _take_class(self, _: object) -> None:
        self.build()
