"""The place of a panel that is imported and built only when it is first shown or asked for."""

from collections.abc import Callable
from importlib import import_module
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from npuscope.ui.jobs import Job

Panel = TypeVar("Panel", bound=QWidget)


class LazyPanel(QWidget, Generic[Panel]):
    """The panel misses every earlier signal, so it must begin from the state as it finds it."""

    built = Signal()
    failed = Signal(str)

    def __init__(self, module: str, class_name: str, *arguments: object) -> None:
        super().__init__()
        self._module, self._class_name, self._arguments = module, class_name, arguments
        self._panel: Panel | None = None
        self._importing = Job(self)
        self._importing.failed.connect(self.failed)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)

    @property
    def is_built(self) -> bool:
        return self._panel is not None

    def build(self) -> Panel:
        """The panel, built at once if need be."""
        if self._panel is None:
            kind: Callable[..., Panel] = getattr(import_module(self._module), self._class_name)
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
        if not self.is_built:
            self._importing.start(lambda _: import_module(self._module), self._take_module)

    def _take_module(self, _: object) -> None:
        self.build()
