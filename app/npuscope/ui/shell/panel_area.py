"""Lays out the panels of `panel_table` as tabs and docks."""

from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QSplitter, QTabWidget, QWidget

from npuscope.ui.jobs import delay
from npuscope.ui.shell.lazy_panel import LazyPanel
from npuscope.ui.shell.panel_table import BOTTOM, PANELS, RIGHT, Needs, PanelEntry
from npuscope.ui.state import SharedState
from npuscope.ui.timeline.panel import TimelinePanel
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import new_action
from npuscope.ui.widgets.controls import tool_button
from npuscope.ui.widgets.labels import plain_label
from npuscope.ui.widgets.layouts import column, holder, row

if TYPE_CHECKING:
    from npuscope.ui.graph.panel import GraphPanel

_HOME_AREAS = {entry.name: entry.area for entry in PANELS if entry.area is not None}
_LAYOUT_VERSION = 1
_BOTTOM_SHARE = 0.38
_SIDE_SHARE = 0.24
_FEATURED_SHARE = 0.7
_FEATURED_GRAPH_SHARE = 0.58
_UNDER_GRAPH_SHARE = 0.24


class PanelArea(QMainWindow):
    """Tabs in the centre and docks around them. A panel's name is its snapshot view.

    The graph is a tab, or stands beside the tabs. Without a capture, it stands alone.
    """

    def __init__(self, state: SharedState, saved_layout: QByteArray) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setCorner(Qt.Corner.BottomRightCorner, RIGHT)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.setDocumentMode(True)
        self._saved_layout: QByteArray | None = saved_layout
        self._tabs = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self._centre = QSplitter(childrenCollapsible=False)
        self._centre.addWidget(self._tabs)
        self.setCentralWidget(self._centre)
        self._state = state
        self._had_both = False
        self._has_capture = True  # as far as the layout goes
        self._hidden_as_unusable: list[QDockWidget] = []
        self._hidden_by_toggle: list[QDockWidget] = []
        self.titles = {one.name: tr(one.title) for one in PANELS}
        self.show_graph = new_action(self, tr("&Show Graph"), self._bring_graph, "Ctrl+G")
        self.side_by_side = new_action(self, tr("Side by Si&de"), self._bring_graph)
        self.side_by_side.setCheckable(True)
        self.side_by_side.setToolTip(tr("Show the graph and the timeline at once"))
        self._pages: dict[str, QWidget] = {}
        self._tidy_timer = delay(self, 0, self._tidy_docks)
        self.docks: dict[str, QDockWidget] = {}
        self._panels = {entry.name: self._add(entry) for entry in PANELS}
        self.timeline = cast(TimelinePanel, self._panels["timeline"])
        self.graph_place = cast("LazyPanel[GraphPanel]", self._panels["graph"])
        self.graph_place.built.connect(self._offer_side_by_side)
        state.panel_requested.connect(self.bring)

    @property
    def graph(self) -> "GraphPanel":
        return self.graph_place.build()

    def dock_actions(self) -> list[QAction]:
        return [dock.toggleViewAction() for dock in self.docks.values()]

    def panel_names(self) -> list[str]:
        return list(self._panels)

    def usable_names(self) -> list[str]:
        """A graph without a capture leaves most panels nothing to show."""
        is_open = {
            Needs.CAPTURE: self._has_capture,
            Needs.GRAPH: self._state.graph is not None,
            Needs.RANKS: self._has_cluster,
            Needs.RANK_CAPTURES: self._has_cluster and self._has_capture,
        }
        return [entry.name for entry in PANELS if any(is_open[need] for need in entry.needs)]

    @property
    def _has_cluster(self) -> bool:
        return self._state.cluster is not None

    def panel(self, name: str) -> QWidget:
        return self._panels[name]

    def toggle_bottom(self) -> None:
        unusable = self._unusable_docks()
        docks = [dock for dock in self._docks_in(BOTTOM) if dock not in unusable]
        if shown := [dock for dock in docks if not dock.isHidden()]:
            self._hidden_by_toggle = sorted(shown, key=is_in_front)
            for dock in shown:
                dock.hide()
            self.take_focus()
        else:
            _show_docks([dock for dock in self._hidden_by_toggle if dock in docks] or docks[::-1])

    def move_dock(self, name: str) -> bool:
        """From the bottom to the right, or from elsewhere to the bottom. False if it is no dock."""
        if name not in self.docks:
            return False
        dock = self.docks[name]
        self._place_dock(dock, RIGHT if self.dockWidgetArea(dock) == BOTTOM else BOTTOM)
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
            self.side_by_side.setChecked(both)
        had_capture = self._has_capture
        self._set_has_capture(has_capture)
        self._place_graph()
        usable = self.usable_names()
        pages = [name for name in self._pages if name != "graph"]
        for name in pages:
            self._tabs.setTabVisible(self._tabs.indexOf(self._pages[name]), name in usable)
        if self.page_name() not in usable or (has_capture and not had_capture):
            self.show_page(next((name for name in pages if name in usable), ""))

    def take_focus(self) -> None:
        graph = self.graph_place
        if not graph.isAncestorOf(self.focusWidget() or self) or not graph.isVisible():
            is_alone = self._state.graph is not None and not self._has_capture
            (graph if is_alone else self._tabs.currentWidget()).setFocus()

    def bring(self, name: str) -> None:
        """Bring a panel to the front."""
        if name == "graph":
            self._bring_graph()
        elif name in self._pages:
            self._tabs.setCurrentWidget(self._pages[name])
        else:
            dock = self.docks[name]
            if dock.isHidden() and dock in self._hidden_by_toggle:
                _show_docks(self._hidden_by_toggle)
                self._hidden_by_toggle = []
            dock.show()
            dock.raise_()
            self.panel(name).show()

    def feature(self, name: str) -> None:
        """Bring a panel to the front, with most of the room."""
        if name == "graph":
            self._bring_graph()
            if self._has_capture:
                self._size_dock(self.docks["kernels"], _UNDER_GRAPH_SHARE)
                self._share_centre(_FEATURED_GRAPH_SHARE)
        elif name not in self.usable_names():
            return
        elif name in self._pages:
            self.side_by_side.setChecked(False)
            self._place_graph()
            self._tabs.setCurrentWidget(self._pages[name])
        else:
            self.bring(name)
            self._size_dock(self.docks[name], _FEATURED_SHARE)

    def saved_layout(self) -> QByteArray:
        if self._saved_layout is not None:
            return self._saved_layout
        had_capture = self._has_capture
        self._set_has_capture(True)  # or the next capture would open without its docks
        layout = self.saveState(_LAYOUT_VERSION)
        self._set_has_capture(had_capture)
        return layout

    def reset_layout(self) -> None:
        for dock in self.docks.values():
            self.removeDockWidget(dock)
        for name, dock in self.docks.items():
            self._place_dock(dock, _HOME_AREAS[name])
        _show_docks(list(self.docks.values()))
        for area, share in ((RIGHT, _SIDE_SHARE), (BOTTOM, _BOTTOM_SHARE)):
            first = self._docks_in(area)[0]
            first.raise_()
            self._size_dock(first, share)
        self._share_centre(0.5)
        self._hide_unusable_docks()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Not before: only now is there a size to share out.
        layout, self._saved_layout = self._saved_layout, None
        if layout is None:
            return
        if self.restoreState(layout, _LAYOUT_VERSION):
            for name, dock in self.docks.items():
                if name.encode("utf-16-be") not in bytes(layout.data()):  # newer than the layout
                    self._place_dock(dock, _HOME_AREAS[name])
            self._hide_unusable_docks()
        else:
            self.reset_layout()

    def _set_has_capture(self, has_capture: bool) -> None:
        if has_capture == self._has_capture:
            return
        self._has_capture = has_capture
        for name, dock in self.docks.items():
            dock.toggleViewAction().setEnabled(name in self.usable_names())
        self._offer_side_by_side()
        if not has_capture:
            self._hide_unusable_docks()
        else:
            _show_docks(self._hidden_as_unusable[::-1])
            self._tabs.show()
            self._share_centre(0.5)

    def _offer_side_by_side(self) -> None:
        self.side_by_side.setVisible(self._has_capture)
        if self.graph_place.is_built:
            self.graph.controls.beside.setVisible(self._has_capture)

    def _docks_in(self, area: Qt.DockWidgetArea) -> list[QDockWidget]:
        return [dock for dock in self.docks.values() if self.dockWidgetArea(dock) == area]

    def _unusable_docks(self) -> list[QDockWidget]:
        return [dock for name, dock in self.docks.items() if name not in self.usable_names()]

    def _hide_unusable_docks(self) -> None:
        if not self._has_capture:
            self._hidden_as_unusable = [
                one for one in self._unusable_docks() if not (one.isHidden() and self.isVisible())
            ]
            for dock in self._hidden_as_unusable:
                dock.hide()

    def _place_graph(self) -> None:
        apart = not self._has_capture or self.side_by_side.isChecked()
        tab = self._tabs.indexOf(self.graph_place)
        self._tabs.setVisible(self._has_capture or self._has_cluster)
        if apart and tab >= 0:
            if self._tabs.currentIndex() == tab:
                self._tabs.setCurrentWidget(self.timeline)
            self._tabs.removeTab(tab)
            self._centre.addWidget(self.graph_place)
            self._share_centre(0.5)
        elif not apart and tab < 0:
            self._tabs.insertTab(1, self.graph_place, self.titles["graph"])
        if apart:
            self.graph_place.setVisible(self._has_capture or self._state.graph is not None)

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
        if self.dockWidgetArea(dock) == BOTTOM:
            self.resizeDocks([dock], [int(self.height() * share)], Qt.Orientation.Vertical)
        else:
            self.resizeDocks([dock], [int(self.width() * share)], Qt.Orientation.Horizontal)

    def _add(self, entry: PanelEntry) -> QWidget:
        target, title = f"npuscope.ui.{entry.target}", self.titles[entry.name]
        more = [self.side_by_side] if entry.name == "graph" else []
        kind = partial(LazyPanel, target) if entry.is_lazy else resolve_name(target)
        panel: QWidget = kind(self._state, *more)
        if entry.area is None:
            self._pages[entry.name] = panel
            self._tabs.addTab(panel, title)
        else:
            self._add_dock(entry.name, title, panel, entry.area)
        return panel

    def _add_dock(self, name: str, title: str, panel: QWidget, area: Qt.DockWidgetArea) -> None:
        dock = QDockWidget(title, self)
        dock.setObjectName(name)
        features = QDockWidget.DockWidgetFeature
        dock.setFeatures(features.DockWidgetClosable | features.DockWidgetMovable)
        dock.setTitleBarWidget(_TitleBar(dock))
        # Not the panel itself: a dock whose own widget is hidden would hold its tabs small.
        dock.setWidget(holder(column(panel)))
        if isinstance(panel, LazyPanel):  # Qt keeps a tab that is behind shown, off the screen
            panel.hide()
        dock.visibilityChanged.connect(self._tidy_soon)
        dock.dockLocationChanged.connect(self._tidy_soon)
        self.docks[name] = dock
        self._place_dock(dock, area)

    def _place_dock(self, dock: QDockWidget, area: Qt.DockWidgetArea) -> None:
        """The docks of one side are tabs, with the first in front."""
        first = next((one for one in self._docks_in(area) if one is not dock), None)
        self.addDockWidget(area, dock)
        if first is not None:
            self.tabifyDockWidget(first, dock)
            first.raise_()

    def _tidy_soon(self) -> None:
        self._tidy_timer.start()

    def _tidy_docks(self) -> None:
        """A dock that is a tab needs no title, and builds its panel only when in front."""
        for name, dock in self.docks.items():
            is_tab = any(not other.isHidden() for other in self.tabifiedDockWidgets(dock))
            cast(_TitleBar, dock.titleBarWidget()).set_folded(is_tab)
            if isinstance(panel := self.panel(name), LazyPanel):
                panel.setVisible(dock.isVisible() and is_in_front(dock))


class _TitleBar(QWidget):
    """Fusion's own has a close button that cannot be seen on a dark palette."""

    def __init__(self, dock: QDockWidget) -> None:
        super().__init__()
        tip = tr("Hide. View > Panels shows it again.")
        close = tool_button("×", dock.close, tip, flat=True)
        close.setFixedSize(20, 18)
        self._parts = (plain_label(dock.windowTitle()), close)
        self.setLayout(row((self._parts[0], 1), close, margins=(6, 0, 2, 0)))

    def set_folded(self, folded: bool) -> None:
        for part in self._parts:
            part.setVisible(not folded)


def is_in_front(dock: QDockWidget) -> bool:
    """Qt parks the other tabs off to the left."""
    return dock.geometry().right() >= 0


def _show_docks(docks: list[QDockWidget]) -> None:
    """The last comes to the front."""
    for dock in docks:
        dock.show()
    if docks and (window := docks[-1].parentWidget()) and (layout := window.layout()):
        layout.activate()  # only now are they tabs again
        docks[-1].lower()  # Qt changes the tab only if the order changes
        docks[-1].raise_()
