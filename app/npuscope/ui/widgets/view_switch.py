"""Small tabs that choose between views which share a place."""

from PySide6.QtWidgets import QTabBar, QWidget

from npuscope.ui.theme import TAB_STYLE

ROOMY_PX = 1350
"""A panel of this width has room for its views side by side."""


class ViewSwitch(QTabBar):
    def __init__(self, *views: tuple[str, QWidget]) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        self.setStyleSheet(TAB_STYLE)
        self._views = [view for _, view in views]
        self._shows_all = False
        for title, _ in views:
            self.addTab(title)
        self.currentChanged.connect(self._arrange)

    def arrange(self, shows_all: bool) -> None:
        """Call it once the views have their place. With all on show, the tabs hide."""
        self._shows_all = shows_all
        self._arrange()

    def _arrange(self) -> None:
        self.setVisible(not self._shows_all)
        for at, view in enumerate(self._views):
            view.setVisible(self._shows_all or at == self.currentIndex())
