"""The panels, and where each stands. To add one, add a line to `Panels.__init__`.

Give `_add_tab` or `_add_dock` a `LazyPanel`, unless the panel shows whenever a capture opens.
"""

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QHBoxLayout,
    QMainWindow,
    QSplitter,
    QTabWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from npuscope.ui.details.panel import DetailsPanel
from npuscope.ui.kernels.panel import KernelPanel
from npuscope.ui.shell.lazy_panel import LazyPanel
from npuscope.ui.state import SharedState
from npuscope.ui.timeline.panel import TimelinePanel
from npuscope.ui.widgets.labels import plain_label

if TYPE_CHECKING:
    from npuscope.ui.graph.panel import GraphPanel

_Area = Qt.DockWidgetArea
_LAYOUT_VERSION = 1
_BOTTOM_SHARE = 0.38
_SIDE_SHARE = 0.24
_FEATURED_SHARE = 0.7
_FEATURED_GRAPH_SHARE = 0.58
_UNDER_GRAPH_SHARE = 0.24
_LONE_PANELS = ("graph", "details")
_RANK_PAGES = ("ranks", "all")
_SUMMARY_PAGES = ("ranks", "compare")
_LATER_PAGES = (*_RANK_PAGES, "compare")


class Panels(QMainWindow):
    """Tabs in the centre and docks around them. A panel's name is its snapshot view.

    The graph is a tab, or stands beside the tabs. Without a capture, it stands alone.
    """

    def __init__(self, state: SharedState, saved_layout: QByteArray) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.setDocumentMode(True)
        self._saved_layout: QByteArray | None = saved_layout
        self._tabs = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self._centre = QSplitter(childrenCollapsible=False)
        self._centre.addWidget(self._tabs)
        self.setCentralWidget(self._centre)
        self._state = state
        self._had_both = False
        self._lone = False
        self._hidden_while_lone: list[QDockWidget] = []
        self._hidden_by_toggle: list[QDockWidget] = []
        self.titles: dict[str, str] = {}
        self.show_graph = QAction(self.tr("&Show Graph"), self)
        self.show_graph.setShortcut(QKeySequence("Ctrl+G"))
        self.show_graph.triggered.connect(self._bring_graph)
        self.beside = QAction(self.tr("Side by Si&de"), self, checkable=True)
        self.beside.setToolTip(self.tr("Show the graph and the timeline at once"))
        self.beside.triggered.connect(self._bring_graph)
        self._pages: dict[str, QWidget] = {}
        self._tidying = QTimer(self, singleShot=True, interval=0)
        self._tidying.timeout.connect(self._tidy_docks)
        self._panels_in_docks: dict[str, QWidget] = {}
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
        overview: LazyPanel[QWidget] = LazyPanel(
            "npuscope.ui.overview.panel", "OverviewPanel", state
        )
        self._add_dock("overview", self.tr("Overview"), overview, _Area.BottomDockWidgetArea)
        gaps: LazyPanel[QWidget] = LazyPanel("npuscope.ui.gaps.panel", "GapsPanel", state)
        self._add_dock("gaps", self.tr("Gaps"), gaps, _Area.BottomDockWidgetArea)
        findings: LazyPanel[QWidget] = LazyPanel(
            "npuscope.ui.findings.panel", "FindingsPanel", state
        )
        self._add_dock("findings", self.tr("Findings"), findings, _Area.BottomDockWidgetArea)
        insight: LazyPanel[QWidget] = LazyPanel("npuscope.ui.insight.panel", "InsightPanel", state)
        self._add_dock("insight", self.tr("Insight"), insight, _Area.BottomDockWidgetArea)
        memory: LazyPanel[QWidget] = LazyPanel("npuscope.ui.memory.panel", "MemoryPanel", state)
        self._add_dock("memory", self.tr("Memory"), memory, _Area.BottomDockWidgetArea)
        communication: LazyPanel[QWidget] = LazyPanel(
            "npuscope.ui.communication.panel", "CommunicationPanel", state
        )
        self._add_dock(
            "communication", self.tr("Communication"), communication, _Area.BottomDockWidgetArea
        )
        self.range_place: LazyPanel[QWidget] = LazyPanel(
            "npuscope.ui.range.panel", "RangePanel", state
        )
        self._add_dock("range", self.tr("Range"), self.range_place, _Area.BottomDockWidgetArea)
        self.sql_place: LazyPanel[QWidget] = LazyPanel("npuscope.ui.sql.panel", "SqlPanel", state)
        self._add_dock("sql", self.tr("SQL"), self.sql_place, _Area.BottomDockWidgetArea)
        self._add_dock("details", self.tr("Details"), self.details, _Area.RightDockWidgetArea)
        for name, title, module, page in (
            ("ranks", self.tr("Ranks"), "ranks.panel", "RanksPage"),
            ("all", self.tr("All Timelines"), "ranks.all_timelines", "AllRanksPage"),
            ("compare", self.tr("Compare"), "compare.panel", "ComparePage"),
        ):
            self._add_tab(name, title, LazyPanel(f"npuscope.ui.{module}", page, state))
        state.panel_requested.connect(self.bring)
        for place in self.findChildren(LazyPanel):
            place.failed.connect(state.message)

    @property
    def graph(self) -> "GraphPanel":
        return self.graph_place.build()

    def dock_actions(self) -> list[QAction]:
        return [dock.toggleViewAction() for dock, _ in self._docks.values()]

    def panel_names(self) -> list[str]:
        """Those that every capture has come first, and so keep their number keys."""
        return sorted([*self._pages, *self._docks], key=_LATER_PAGES.__contains__)

    def usable_names(self) -> list[str]:
        """A graph without a capture leaves most panels nothing to show."""
        if self._lone:
            return [*_LONE_PANELS * bool(self._state.graph), *_SUMMARY_PAGES * self._has_cluster]
        return [name for name in self.panel_names() if self._has_cluster or name not in _RANK_PAGES]

    @property
    def _has_cluster(self) -> bool:
        return self._state.cluster is not None

    def panel(self, name: str) -> QWidget:
        return self._pages[name] if name in self._pages else self._panels_in_docks[name]

    def toggle_bottom(self) -> None:
        docks = [
            dock
            for name, (dock, _) in self._docks.items()
            if self.dockWidgetArea(dock) == _Area.BottomDockWidgetArea
            and name in self.usable_names()
        ]
        if shown := [dock for dock in docks if not dock.isHidden()]:
            self._hidden_by_toggle = sorted(shown, key=_is_in_front)
            for dock in shown:
                dock.hide()
            self.take_focus()
        else:
            _show_docks([dock for dock in self._hidden_by_toggle if dock in docks] or docks[::-1])

    def move_dock(self, name: str) -> bool:
        """From the bottom to the right, or from elsewhere to the bottom. False if it is no dock."""
        if name not in self._docks:
            return False
        dock, bottom = self._docks[name][0], _Area.BottomDockWidgetArea
        at_bottom = self.dockWidgetArea(dock) == bottom
        self._place_dock(dock, _Area.RightDockWidgetArea if at_bottom else bottom)
        return True

    def page_name(self) -> str:
        front = self._tabs.currentWidget()
        return next((name for name, page in self._pages.items() if page is front), "")

    def show_page(self, name: str) -> None:
        if name in self._pages and name in self.usable_names():
            self._tabs.setCurrentWidget(self._pages[name])

    def arrange(self) -> None:
        """Suit what is open. A graph that has just met a profile goes beside the timeline."""
        has_capture, has_graph = self._state.capture is not None, self._state.graph is not None
        if (both := has_capture and has_graph) != self._had_both:
            self._had_both = both
            self.beside.setChecked(both)
        was_lone = self._lone
        self._set_lone(not has_capture)
        self._place_graph()
        usable = self.usable_names()
        for name in ("timeline", *_LATER_PAGES):
            self._tabs.setTabVisible(self._tabs.indexOf(self._pages[name]), name in usable)
        if self.page_name() not in usable or (was_lone and has_capture):
            self.show_page("timeline" if has_capture else "ranks")

    def take_focus(self) -> None:
        graph = self.graph_place
        if not graph.isAncestorOf(self.focusWidget() or self) or not graph.isVisible():
            (graph if self._lone and self._state.graph else self._tabs.currentWidget()).setFocus()

    def bring(self, name: str) -> None:
        """Bring a panel to the front."""
        if name == "graph":
            self._bring_graph()
        elif name in self._pages:
            self._tabs.setCurrentWidget(self._pages[name])
        else:
            if self._docks[name][0].isHidden() and self._docks[name][0] in self._hidden_by_toggle:
                _show_docks(self._hidden_by_toggle)
                self._hidden_by_toggle = []
            self._docks[name][0].show()
            self._docks[name][0].raise_()
            self.panel(name).show()

    def feature(self, name: str) -> None:
        """Bring a panel to the front, with most of the room."""
        if name == "graph":
            self._bring_graph()
            if not self._lone:
                self._size_dock(self._docks["kernels"][0], _UNDER_GRAPH_SHARE)
                self._share_centre(_FEATURED_GRAPH_SHARE)
        elif name not in self.usable_names():
            return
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
        for dock, _ in self._docks.values():
            self.removeDockWidget(dock)
        for dock, area in self._docks.values():
            self._place_dock(dock, area)
        firsts = {area: dock for dock, area in reversed(self._docks.values())}
        _show_docks([dock for dock, _ in self._docks.values()])
        for area, dock in firsts.items():
            dock.raise_()
            self._size_dock(
                dock, _BOTTOM_SHARE if area == _Area.BottomDockWidgetArea else _SIDE_SHARE
            )
        self._share_centre(0.5)
        self._hide_docks_if_lone()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Not before: only now is there a size to share out.
        layout, self._saved_layout = self._saved_layout, None
        if layout is None:
            return
        if self.restoreState(layout, _LAYOUT_VERSION):
            for name, (dock, area) in self._docks.items():
                if name.encode("utf-16-be") not in bytes(layout.data()):  # newer than the layout
                    self._place_dock(dock, area)
            self._hide_docks_if_lone()
        else:
            self.reset_layout()

    def _set_lone(self, lone: bool) -> None:
        if lone == self._lone:
            return
        self._lone = lone
        for name, (dock, _) in self._docks.items():
            dock.toggleViewAction().setEnabled(name in self.usable_names())
        self._offer_beside()
        if lone:
            self._hide_docks_if_lone()
        else:
            _show_docks(self._hidden_while_lone[::-1])
            self._tabs.show()
            self._share_centre(0.5)

    def _offer_beside(self) -> None:
        self.beside.setVisible(not self._lone)
        if self.graph_place.is_built:
            self.graph.controls.beside.setVisible(not self._lone)

    def _hide_docks_if_lone(self) -> None:
        if self._lone:
            self._hidden_while_lone = [
                dock
                for name, (dock, _) in self._docks.items()
                if name not in self.usable_names() and not (dock.isHidden() and self.isVisible())
            ]
            for dock in self._hidden_while_lone:
                dock.hide()

    def _place_graph(self) -> None:
        apart, tab = self._lone or self.beside.isChecked(), self._tabs.indexOf(self.graph_place)
        self._tabs.setVisible(not self._lone or self._has_cluster)
        if apart and tab >= 0:
            if self._tabs.currentIndex() == tab:
                self._tabs.setCurrentWidget(self.timeline)
            self._tabs.removeTab(tab)
            self._centre.addWidget(self.graph_place)
            self._share_centre(0.5)
        elif not apart and tab < 0:
            self._tabs.insertTab(1, self.graph_place, self.tr("Graph"))
        if apart:
            self.graph_place.setVisible(not self._lone or self._state.graph is not None)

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
        self._pages[name], self.titles[name] = panel, title
        self._tabs.addTab(panel, title)

    def _add_dock(self, name: str, title: str, panel: QWidget, area: Qt.DockWidgetArea) -> None:
        dock = QDockWidget(title, self)
        dock.setObjectName(name)
        features = QDockWidget.DockWidgetFeature
        dock.setFeatures(features.DockWidgetClosable | features.DockWidgetMovable)
        dock.setTitleBarWidget(_TitleBar(dock))
        holder = QWidget()  # a dock whose own widget is hidden would hold its tabs small
        column = QVBoxLayout(holder)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(panel)
        dock.setWidget(holder)
        if isinstance(panel, LazyPanel):  # Qt keeps a tab that is behind shown, off the screen
            panel.hide()
        dock.visibilityChanged.connect(self._tidy_soon)
        dock.dockLocationChanged.connect(self._tidy_soon)
        self._docks[name] = dock, area
        self._panels_in_docks[name], self.titles[name] = panel, title
        self._place_dock(dock, area)

    def _place_dock(self, dock: QDockWidget, area: Qt.DockWidgetArea) -> None:
        """The docks of one side are tabs, with the first in front."""
        there = [one for one, _ in self._docks.values() if self.dockWidgetArea(one) == area]
        first = next((one for one in there if one is not dock), None)
        self.addDockWidget(area, dock)
        if first is not None:
            self.tabifyDockWidget(first, dock)
            first.raise_()

    def _tidy_soon(self) -> None:
        self._tidying.start()

    def _tidy_docks(self) -> None:
        """A dock that is a tab needs no title, and builds its panel only when in front."""
        for name, (dock, _) in self._docks.items():
            is_tab = any(not other.isHidden() for other in self.tabifiedDockWidgets(dock))
            cast(_TitleBar, dock.titleBarWidget()).set_folded(is_tab)
            if isinstance(panel := self.panel(name), LazyPanel):
                panel.setVisible(dock.isVisible() and _is_in_front(dock))


class _TitleBar(QWidget):
    """Fusion's own has a close button that cannot be seen on a dark palette."""

    def __init__(self, dock: QDockWidget) -> None:
        super().__init__()
        close = QToolButton()
        close.setText("×")
        close.setAutoRaise(True)
        close.setFixedSize(20, 18)
        close.setToolTip(self.tr("Hide. View > Panels shows it again."))
        close.clicked.connect(dock.close)
        self._parts = (plain_label(dock.windowTitle()), close)
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 0, 2, 0)
        row.addWidget(self._parts[0], 1)
        row.addWidget(close)

    def set_folded(self, folded: bool) -> None:
        for part in self._parts:
            part.setVisible(not folded)


def _is_in_front(dock: QDockWidget) -> bool:
    return dock.geometry().right() >= 0


def _show_docks(docks: list[QDockWidget]) -> None:
    """The last comes to the front."""
    for dock in docks:
        dock.show()
    if docks and (window := docks[-1].parentWidget()) and (layout := window.layout()):
        layout.activate()  # only now are they tabs again
        docks[-1].lower()  # Qt changes the tab only if the order changes
        docks[-1].raise_()
