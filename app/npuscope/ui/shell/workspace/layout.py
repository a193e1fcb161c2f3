"""The saved forms of an `Arrangement`.

Version 0.1.0 had docks that went anywhere. Its layouts are mapped to the nearest arrangement.
"""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow

from npuscope.ui.shell.arrangement import Arrangement
from npuscope.ui.shell.panel_table import Place, names_in
from npuscope.ui.shell.workspace.document import Dock, Layout, Side

_PERCENTS = (10, 80)
_PAGE_OF_FORMER_DOCK = {"insight": "kernels", "memory": "memory", "sql": "sql"}
_QT_LAYOUT_VERSION = 1


def layout_of(now: Arrangement) -> Layout:
    side: Side = "left" if now.side_is_left else "right"
    docks = (
        Dock(now.tab, "bottom", now.shows_tabs, True, now.tabs_percent),
        Dock("details", side, now.shows_side, True, now.side_percent),
    )
    return Layout(docks, now.page, now.graph_beside)


def arrangement_of(layout: Layout) -> Arrangement:
    """Names that are no panel are passed over."""
    usual, names = Arrangement(), names_in(Place.UNDER_TIMELINE)
    tabs = [one for one in layout.docks if one.name in names]
    front = [one for one in layout.docks if one.shown and one.in_front]
    details = next((one for one in layout.docks if one.name == "details"), Dock("details", "right"))
    pages = (_PAGE_OF_FORMER_DOCK.get(one.name) for one in front if layout.page == "timeline")
    heights = (one.percent for one in layout.docks if one.side == "bottom" and one is not details)
    width = details.percent * (details.side in ("left", "right"))
    return Arrangement(
        next(filter(None, pages), layout.page),
        layout.graph_beside,
        next((one.name for one in tabs if one.in_front), usual.tab),
        not tabs or any(one.shown for one in tabs),
        _bounded(max(heights, default=0) or usual.tabs_percent),
        details.shown,
        details.side == "left",
        _bounded(width or usual.side_percent),
    )


def layout_of_docks(state: QByteArray) -> Layout:
    """From the settings of version 0.1.0, which hold a `QMainWindow.saveState`."""
    window = QMainWindow()
    docks = {name: QDockWidget(window) for name in (*names_in(Place.UNDER_TIMELINE), "details")}
    for name, dock in docks.items():
        dock.setObjectName(name)
        window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, dock)
    found = []
    for name, dock in docks.items() if window.restoreState(state, _QT_LAYOUT_VERSION) else ():
        area = window.dockWidgetArea(dock)
        side: Side = "left" if area == Qt.DockWidgetArea.LeftDockWidgetArea else "right"
        # A tab that the user gave a place of its own comes to the front.
        is_apart = area != Qt.DockWidgetArea.BottomDockWidgetArea
        found.append(Dock(name, side, not dock.isHidden(), is_apart))
    window.deleteLater()
    return Layout(tuple(found))


def _bounded(percent: int) -> int:
    return min(max(percent, _PERCENTS[0]), _PERCENTS[1])
