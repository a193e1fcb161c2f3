"""The place of a panel that is imported and built only when it is first shown or asked for."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState
from npuscope.ui.widgets.layouts import column

Panel = TypeVar("Panel", bound=QWidget)


class LazyPanel(QWidget, Generic[Panel]):
    """The panel misses every earlier signal, so it must begin from the state as it finds it."""

    built = Signal()

    def __init__(self, target: str, state: SharedState, *more: object) -> None:
        """The target is a class, as "module:class". It is given the other arguments."""
        super().__init__()
        self._target, self._arguments = target, (state, *more)
        self._panel: Panel | None = None
        self._import_job = Job(self)
        self._import_job.failed.connect(state.message)
        self._column = column()
        self.setLayout(self._column)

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
            panel.show()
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
