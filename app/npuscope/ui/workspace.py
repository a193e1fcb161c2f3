"""The panels, and where each stands. To add one, add a line to `Workspace.__init__`."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QHBoxLayout,
    QMainWindow,
    QTabWidget,
    QToolButton,
    QWidget,
)

from npuscope.ui.details.panel import DetailsPanel
from npuscope.ui.kernels.panel import KernelPanel
from npuscope.ui.state import SharedState
from npuscope.ui.text import plain_label
from npuscope.ui.timeline.panel import TimelinePanel

_Area = Qt.DockWidgetArea
_LAYOUT_VERSION = 1
_BOTTOM_SHARE = 0.38
_SIDE_SHARE = 0.24
_FEATURED_SHARE = 0.7


class Workspace(QMainWindow):
    """Tabs in the centre and docks around them. A panel's name is its snapshot view."""

    def __init__(self, state: SharedState, saved_layout: QByteArray) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self._saved_layout: QByteArray | None = saved_layout
        self._tabs = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self.setCentralWidget(self._tabs)
        self._pages: dict[str, QWidget] = {}
        self._docks: dict[str, tuple[QDockWidget, Qt.DockWidgetArea]] = {}

        self.timeline = TimelinePanel(state)
        self.kernels = KernelPanel(state)
        self.details = DetailsPanel(state)
        self._add_tab("timeline", self.tr("Timeline"), self.timeline)
        self._add_dock("kernels", self.tr("Kernels"), self.kernels, _Area.BottomDockWidgetArea)
        self._add_dock("details", self.tr("Details"), self.details, _Area.RightDockWidgetArea)

    def dock_actions(self) -> list[QAction]:
        return [dock.toggleViewAction() for dock, _ in self._docks.values()]

    def panel_names(self) -> list[str]:
        return [*self._pages, *self._docks]

    def feature(self, name: str) -> None:
        """Bring a panel to the front, with most of the room."""
        if name in self._pages:
            self._tabs.setCurrentWidget(self._pages[name])
        else:
            self._size_dock(self._docks[name][0], _FEATURED_SHARE)

    def saved_layout(self) -> QByteArray:
        return self.saveState(_LAYOUT_VERSION) if self._saved_layout is None else self._saved_layout

    def reset_layout(self) -> None:
        for dock, area in self._docks.values():
            self.addDockWidget(area, dock)
            self._size_dock(
                dock, _BOTTOM_SHARE if area == _Area.BottomDockWidgetArea else _SIDE_SHARE
            )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Not before: only now is there a size to share out.
        layout, self._saved_layout = self._saved_layout, None
        if layout is not None and not self.restoreState(layout, _LAYOUT_VERSION):
            self.reset_layout()

    def _size_dock(self, dock: QDockWidget, share: float) -> None:
        dock.show()
        if self.dockWidgetArea(dock) == _Area.BottomDockWidgetArea:
            self.resizeDocks([dock], [int(self.height() * share)], Qt.Orientation.Vertical)
        else:
            self.resizeDocks([dock], [int(self.width() * share)], Qt.Orientation.Horizontal)

    def _add_tab(self, name: str, title: str, panel: QWidget) -> None:
        self._pages[name] = panel
        self._tabs.addTab(panel, title)

    def _add_dock(self, name: str, title: str, panel: QWidget, area: Qt.DockWidgetArea) -> None:
        dock = QDockWidget(title, self)
        dock.setObjectName(name)
        features = QDockWidget.DockWidgetFeature
        dock.setFeatures(features.DockWidgetClosable | features.DockWidgetMovable)
        dock.setTitleBarWidget(self._title_bar(dock))
        dock.setWidget(panel)
        self.addDockWidget(area, dock)
        self._docks[name] = dock, area

    def _title_bar(self, dock: QDockWidget) -> QWidget:
        """Fusion's own has a close button that cannot be seen on a dark palette."""
        close = QToolButton()
        close.setText("×")
        close.setAutoRaise(True)
        close.setFixedSize(20, 18)
        close.setToolTip(self.tr("Hide. View > Panels shows it again."))
        close.clicked.connect(dock.close)
        bar = QWidget()
        row = QHBoxLayout(bar)
        row.setContentsMargins(6, 0, 2, 0)
        row.addWidget(plain_label(dock.windowTitle()), 1)
        row.addWidget(close)
        return bar
