"""The panels, and where each stands. To add one, add a line to `Panels.__init__`.

Give `_add_tab` or `_add_dock` a `LazyPanel`, unless the panel shows whenever a capture opens.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QHBoxLayout,
    QMainWindow,
    QSplitter,
    QTabWidget,
    QToolButton,
    QWidget,
)

from npuscope.ui.details.panel import DetailsPanel
from npuscope.ui.kernels.panel import KernelPanel
from npuscope.ui.lazy_panel import LazyPanel
from npuscope.ui.state import SharedState
from npuscope.ui.text import plain_label
from npuscope.ui.timeline.panel import TimelinePanel

if TYPE_CHECKING:
    from npuscope.ui.graph.panel import GraphPanel

_Area = Qt.DockWidgetArea
_LAYOUT_VERSION = 1
_BOTTOM_SHARE = 0.38
_SIDE_SHARE = 0.24
_FEATURED_SHARE = 0.7
_FEATURED_GRAPH_SHARE = 0.58
_UNDER_GRAPH_SHARE = 0.24


class Panels(QMainWindow):
    """Tabs in the centre and docks around them. A panel's name is its snapshot view.

    The graph is a tab, or stands beside the tabs. Without a capture, it stands alone.
    """

    def __init__(self, state: SharedState, saved_layout: QByteArray) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self._saved_layout: QByteArray | None = saved_layout
        self._tabs = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self._centre = QSplitter(childrenCollapsible=False)
        self._centre.addWidget(self._tabs)
        self.setCentralWidget(self._centre)
        self._state = state
        self._had_both = False
        self._lone = False
        self._kernels_were_shown = True
        self.show_graph = QAction(self.tr("&Show Graph"), self)
        self.show_graph.setShortcut(QKeySequence("Ctrl+G"))
        self.show_graph.triggered.connect(self._bring_graph)
        self.beside = QAction(self.tr("Side by Si&de"), self, checkable=True)
        self.beside.setToolTip(self.tr("Show the graph and the timeline at once"))
        self.beside.triggered.connect(self._bring_graph)
        self._pages: dict[str, QWidget] = {}
        self._docks: dict[str, tuple[QDockWidget, Qt.DockWidgetArea]] = {}

        self.timeline = TimelinePanel(state)
        self.kernels = KernelPanel(state)
        self.graph_place: LazyPanel[GraphPanel] = LazyPanel(
            "npuscope.ui.graph.panel", "GraphPanel", state, self.beside
        )
        self.graph_place.built.connect(self._offer_beside)
        self.details = DetailsPanel(state)
        self._add_tab("timeline", self.tr("Timeline"), self.timeline)
        self._add_tab("graph", self.tr("Graph"), self.graph_place)
        self._add_dock("kernels", self.tr("Kernels"), self.kernels, _Area.BottomDockWidgetArea)
        self._add_dock("details", self.tr("Details"), self.details, _Area.RightDockWidgetArea)
        state.panel_requested.connect(self.bring)
        for place in self.findChildren(LazyPanel):
            place.failed.connect(state.message)

    @property
    def graph(self) -> "GraphPanel":
        return self.graph_place.build()

    def dock_actions(self) -> list[QAction]:
        return [dock.toggleViewAction() for dock, _ in self._docks.values()]

    def panel_names(self) -> list[str]:
        return [*self._pages, *self._docks]

    def arrange(self) -> None:
        """Suit what is open. A graph that has just met a profile goes beside the timeline."""
        has_capture, has_graph = self._state.capture is not None, self._state.graph is not None
        if (both := has_capture and has_graph) != self._had_both:
            self._had_both = both
            self.beside.setChecked(both)
        self._set_lone(not has_capture)
        self._place_graph()

    def take_focus(self) -> None:
        graph = self.graph_place
        if not graph.isAncestorOf(self.focusWidget() or self) or not graph.isVisible():
            (graph if self._lone else self._tabs.currentWidget()).setFocus()

    def bring(self, name: str) -> None:
        """Bring a panel to the front."""
        if name == "graph":
            self._bring_graph()
        elif name in self._pages:
            self._tabs.setCurrentWidget(self._pages[name])
        else:
            self._docks[name][0].show()
            self._docks[name][0].raise_()

    def feature(self, name: str) -> None:
        """Bring a panel to the front, with most of the room."""
        if name == "graph":
            self._bring_graph()
            if not self._lone:
                self._size_dock(self._docks["kernels"][0], _UNDER_GRAPH_SHARE)
                self._share_centre(_FEATURED_GRAPH_SHARE)
        elif self._lone:
            return  # there is no other panel to show
        elif name in self._pages:
            self.beside.setChecked(False)
            self._place_graph()
            self._tabs.setCurrentWidget(self._pages[name])
        else:
            self.bring(name)
            self._size_dock(self._docks[name][0], _FEATURED_SHARE)

    def saved_layout(self) -> QByteArray:
        if self._saved_layout is not None:
            return self._saved_layout
        lone = self._lone
        self._set_lone(False)  # or the next capture would open without its kernels
        layout = self.saveState(_LAYOUT_VERSION)
        self._set_lone(lone)
        return layout

    def reset_layout(self) -> None:
        for dock, area in self._docks.values():
            self._place_dock(dock, area)
            self._size_dock(
                dock, _BOTTOM_SHARE if area == _Area.BottomDockWidgetArea else _SIDE_SHARE
            )
        self._share_centre(0.5)
        self._hide_kernels_if_lone()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Not before: only now is there a size to share out.
        layout, self._saved_layout = self._saved_layout, None
        if layout is None:
            return
        if self.restoreState(layout, _LAYOUT_VERSION):
            self._hide_kernels_if_lone()
        else:
            self.reset_layout()

    def _set_lone(self, lone: bool) -> None:
        if lone == self._lone:
            return
        self._lone = lone
        kernels = self._docks["kernels"][0]
        kernels.toggleViewAction().setEnabled(not lone)
        self._offer_beside()
        if lone:
            self._hide_kernels_if_lone()
        else:
            kernels.setVisible(self._kernels_were_shown)
            self._tabs.show()
            self._share_centre(0.5)

    def _offer_beside(self) -> None:
        self.beside.setVisible(not self._lone)
        if self.graph_place.is_built:
            self.graph.controls.beside.setVisible(not self._lone)

    def _hide_kernels_if_lone(self) -> None:
        if self._lone:
            kernels = self._docks["kernels"][0]
            self._kernels_were_shown = not kernels.isHidden() or not self.isVisible()
            kernels.hide()

    def _place_graph(self) -> None:
        apart, tab = self._lone or self.beside.isChecked(), self._tabs.indexOf(self.graph_place)
        self._tabs.setVisible(not self._lone)
        if apart and tab >= 0:
            self._tabs.removeTab(tab)
            self._centre.addWidget(self.graph_place)
            self.graph_place.show()
            self._share_centre(0.5)
        elif not apart and tab < 0:
            self._tabs.addTab(self.graph_place, self.tr("Graph"))

    def _bring_graph(self) -> None:
        self._place_graph()
        if self._tabs.indexOf(self.graph_place) >= 0:
            self._tabs.setCurrentWidget(self.graph_place)
        self.graph_place.setFocus()

    def _share_centre(self, graph_share: float) -> None:
        whole = 10_000  # the splitter scales these to its width
        self._centre.setSizes([int(whole * (1 - graph_share)), int(whole * graph_share)])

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
        self._docks[name] = dock, area
        self._place_dock(dock, area)

    def _place_dock(self, dock: QDockWidget, area: Qt.DockWidgetArea) -> None:
        """The docks of one side are tabs, with the first in front."""
        first = next(one for one, its_area in self._docks.values() if its_area == area)
        self.addDockWidget(area, dock)
        if dock is not first:
            self.tabifyDockWidget(first, dock)
            first.raise_()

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
