"""The commands that reach and arrange the panels without a mouse."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from npuscope.ui.shell.lazy_panel import LazyPanel
from npuscope.ui.shell.panel_area import PanelArea
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import new_action

_NUMBER_KEYS = 9


class PanelKeys(QObject):
    def __init__(self, panels: PanelArea) -> None:
        super().__init__(panels)
        self._panels = panels
        add, go_to = partial(new_action, self), tr("Go to {panel}")
        self.go_actions = [
            add(go_to.format(panel=panels.titles[name]), partial(self._go_to, name))
            for name in panels.panel_names()
        ]
        for number, action in enumerate(self.go_actions[:_NUMBER_KEYS], 1):
            action.setShortcut(f"Ctrl+{number}")
        self.go_actions += [
            add(tr("&Next Panel"), partial(self._go_on, 1), "F6"),
            add(tr("&Previous Panel"), partial(self._go_on, -1), "Shift+F6"),
        ]
        self.layout_actions = [
            add(tr("Show or Hide the &Bottom Panels"), panels.toggle_bottom, "Q"),
            panels.show_side,
            add(tr("&Move the Side Pane to the Other Side"), panels.move_side),
            add(tr("&Reset Layout"), panels.reset_layout),
        ]

    def _focused(self) -> str | None:
        panels = self._panels
        focus = panels.window().focusWidget() or panels
        return next((n for n in panels.panel_names() if panels.panel(n).isAncestorOf(focus)), None)

    def _go_to(self, name: str) -> None:
        if name in self._panels.usable_names():
            self._panels.bring(name)
            _focus(self._panels.panel(name))

    def _go_on(self, step: int) -> None:
        names, now = self._panels.usable_names(), self._focused()
        self._go_to(names[(names.index(now) + step) % len(names) if now in names else 0])


def _focus(panel: QWidget) -> None:
    """On the part that the panel names, or else on its first one that takes keys."""
    if panel.focusProxy() is None and not isinstance(panel, LazyPanel):
        for part in panel.findChildren(QWidget):
            takes_keys = part.focusPolicy() & Qt.FocusPolicy.TabFocus
            if takes_keys and part.isVisible() and part.isEnabled():
                part.setFocus()
                return
    panel.setFocus()
