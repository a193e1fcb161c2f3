"""Where the panels stand, as plain data and back."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QStyle

from npuscope.ui.shell.panel_area import PanelArea, is_in_front
from npuscope.ui.shell.workspace.document import Dock, Layout, Side

_AREAS: dict[Side, Qt.DockWidgetArea] = {
    "left": Qt.DockWidgetArea.LeftDockWidgetArea,
    "right": Qt.DockWidgetArea.RightDockWidgetArea,
    "top": Qt.DockWidgetArea.TopDockWidgetArea,
    "bottom": Qt.DockWidgetArea.BottomDockWidgetArea,
}
_SIDES = {area: side for side, area in _AREAS.items()}
_UPRIGHT = ("left", "right")
_MOST_PERCENT = 90


def layout_of(panels: PanelArea, has_graph: bool) -> Layout:
    docks: list[Dock] = []
    for name, dock in panels.docks.items():
        side = _SIDES.get(panels.dockWidgetArea(dock), "bottom")
        tabs = {one.objectName() for one in panels.tabifiedDockWidgets(dock)}
        shown = not dock.isHidden()
        in_front = shown and is_in_front(dock)
        percent = _percent(panels, side) if in_front else 0
        # Qt does not tell which tabs a hidden dock belongs to.
        mates = (one.name for one in docks if one.name in tabs or (one.side == side and not shown))
        docks.append(Dock(name, side, shown, in_front, percent, next(mates, "")))
    return Layout(
        tuple(docks), panels.page_name(), panels.side_by_side.isChecked() if has_graph else None
    )


def apply_layout(panels: PanelArea, layout: Layout, has_graph: bool) -> None:
    """Panels that it does not name stay as they are; names that are no panel are passed over."""
    now = layout_of(panels, has_graph)
    if has_graph and layout.graph_beside not in (None, now.graph_beside):
        panels.side_by_side.setChecked(bool(layout.graph_beside))
        panels.arrange()
    if layout.page != now.page and (has_graph or layout.page != "graph"):
        panels.show_page(layout.page)
    if layout.docks == now.docks:
        return
    known = [(one, panels.docks[one.name]) for one in layout.docks if one.name in panels.docks]
    placed: dict[str, QDockWidget] = {}
    for wanted, dock in known:
        panels.addDockWidget(_AREAS[wanted.side], dock)
        if (mate := placed.get(wanted.tab_of)) not in (None, dock):
            panels.tabifyDockWidget(mate, dock)
        dock.setVisible(wanted.shown)
        placed[wanted.name] = dock
    for wanted, dock in known:
        if wanted.shown and wanted.in_front:
            dock.raise_()
        if wanted.shown and wanted.percent:
            upright = wanted.side in _UPRIGHT
            whole_px = _whole_px(panels, wanted.side)
            way = Qt.Orientation.Horizontal if upright else Qt.Orientation.Vertical
            size_px = round(whole_px * min(wanted.percent, _MOST_PERCENT) / 100)
            panels.resizeDocks([dock], [size_px], way)


def _percent(panels: PanelArea, side: Side) -> int:
    """Of all that lies beside the centre, since `resizeDocks` counts a dock's tabs as its own."""
    centre = (panels.centralWidget() or panels).geometry()
    size_px = {
        "left": centre.x(),
        "right": panels.width() - centre.x() - centre.width(),
        "top": centre.y(),
        "bottom": panels.height() - centre.y() - centre.height(),
    }[side] - panels.style().pixelMetric(QStyle.PixelMetric.PM_DockWidgetSeparatorExtent)
    return max(0, min(round(100 * size_px / _whole_px(panels, side)), 100))


def _whole_px(panels: PanelArea, side: Side) -> int:
    window = panels.window()  # the panels' own height changes as the strips above them show
    return max(window.width() if side in _UPRIGHT else window.height(), 1)
