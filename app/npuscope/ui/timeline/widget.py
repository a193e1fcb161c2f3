"""The canvas with its scroll bar and basic commands, and its side of the shared state."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QScrollBar, QWidget

from npuscope.model.timeline import Slice
from npuscope.ui.state import TimelineState
from npuscope.ui.theme import TOOL_BAR
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline.canvas import Canvas
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import add_action
from npuscope.ui.widgets.layouts import column, row

_ZOOM_STEP = 1.5
_PAN_STEP = 0.2
_FIT_MARGIN = 0.1
_VISIBLE_PX = 4  # a narrower slice is zoomed to when another panel selects it
_REVEAL_MARGIN = 4.5  # which leaves it a tenth of the view


class TimelineWidget(QWidget):
    menu_opening = Signal(QMenu, QPoint)  # features add their entries for this place on the canvas

    def __init__(self, state: TimelineState) -> None:
        super().__init__()
        self.state = state
        self.view = Canvas(self)
        self._model = self.view.model
        self.canvas: QWidget = self.view.viewport()
        """The widget that takes mouse events."""
        self._scroll_bar = QScrollBar(Qt.Orientation.Vertical)
        self.bar = row(margins=TOOL_BAR, spacing_px=4)
        """The row of controls above the canvas."""
        body = row((self.view, 1), self._scroll_bar, spacing_px=0)
        self.setLayout(column(self.bar, (body, 1), spacing_px=0))
        self.setMinimumSize(320, 140)
        self.setFocusProxy(self.view)
        self.view.setAccessibleName(tr("Timeline"))
        self._add_actions()
        self._scroll_bar.valueChanged.connect(self.view.scroll_to)
        self.view.changed.connect(self._publish)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)
        self.view.pointer.picked.connect(self._select)
        state.capture_changed.connect(self._load)
        state.selection_changed.connect(self._show_selection)
        state.zoom_requested.connect(self._zoom_to)

    def sizeHint(self) -> QSize:
        return QSize(1000, 520)

    def _add_actions(self) -> None:
        view, add = self.view, self.add_action
        add(tr("Zoom In"), lambda: view.move_view(_ZOOM_STEP, 0), "W")
        add(tr("Zoom Out"), lambda: view.move_view(1 / _ZOOM_STEP, 0), "S")
        add(tr("Pan Left"), lambda: view.move_view(1, -_PAN_STEP), "A")
        add(tr("Pan Right"), lambda: view.move_view(1, _PAN_STEP), "D")
        add(tr("Fit Selection or All"), self._fit, "F", "Shift+Z")
        add(tr("Reset Zoom"), lambda: view.show_span(self._model.focus), "Ctrl+0")
        add(tr("Clear Selection"), self._clear, "Esc")
        self.begin_group(tr("&Tracks"))
        self.expand_all = add(tr("Expand All Tracks"), lambda: self._open_all(True), "E")
        self.collapse_all = add(tr("Collapse All Tracks"), lambda: self._open_all(False), "C")

    def add_action(self, text: str, run: Callable[[], None], *keys: str) -> QAction:
        return add_action(self, text, run, *keys)

    def begin_group(self, title: str) -> None:
        """The actions added from now on stand in this submenu of the Timeline menu."""
        self.add_action(title, lambda: None).setSeparator(True)

    def _show_menu(self, point: QPoint) -> None:
        if self._model.capture is None:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.menu_opening.emit(menu, point)
        menu.addSeparator()
        menu.addActions([self.expand_all, self.collapse_all])
        menu.popup(self.canvas.mapToGlobal(point))

    def _load(self) -> None:
        self.view.pointer.cancel_pick()
        self._model.load(self.state.capture)
        self._model.time_mark = self.state.time_mark
        for action in self.actions():
            action.setEnabled(self.state.capture is not None)
        self.view.fit_tracks()

    def _publish(self) -> None:
        model, bar = self._model, self._scroll_bar
        with QSignalBlocker(bar):
            bar.setRange(0, max(model.tree.height_px - model.plot.height(), 0))
            bar.setPageStep(model.pane(pinned=False).height())
            bar.setSingleStep(model.tree.row_px)
            bar.setValue(model.scroll_px)
        if model.capture is not None:
            self.state.set_view(model.axis.view.start_ns, model.axis.view.end_ns)

    def _select(self, one: Slice | None) -> None:
        if one is None:
            self.view.pointer.cancel_pick()
            self.state.clear_selection(self)
        else:
            self.state.select_slice(one.id, self)

    def _show_selection(self) -> None:
        selection = self.state.selection
        self._model.selected = selection.slice
        shown = list(selection.evidence or ())
        if (
            selection.slice is not None
            and selection.origin is not self
            and not selection.is_carried
        ):
            shown.insert(0, selection.slice)  # only the first is sure to be in view
            if selection.evidence is None:
                self._bring_into_view(selection.slice)
        self._model.reveal_rows([(one.track_id, one.depth) for one in shown])
        self.view.refresh()

    def _bring_into_view(self, one: Slice) -> None:
        axis = self._model.axis
        view = axis.view
        if 0 < one.duration_ns * self._model.plot.width() < _VISIBLE_PX * view.length_ns:
            axis.show(Span.around(one.start_ns, one.end_ns, _REVEAL_MARGIN))
        elif one.duration_ns > view.length_ns:
            axis.show(Span.around(one.start_ns, one.end_ns, _FIT_MARGIN))
        elif not view.holds(Span(one.start_ns, one.end_ns)):
            axis.show(view.centred_on(one.start_ns + one.duration_ns // 2))

    def _clear(self) -> None:
        self._select(None)
        self.state.set_range(None)

    def _fit(self) -> None:
        if self._model.selected is None and (chosen := self.state.range):
            self.view.show_span(Span.around(chosen.start_ns, chosen.end_ns, _FIT_MARGIN))
        elif (one := self._model.selected) is None:
            self.view.show_span(self._model.axis.whole)
        else:
            self._model.reveal_row(one.track_id, one.depth)
            self.view.show_span(Span.around(one.start_ns, one.end_ns, _FIT_MARGIN))

    def _zoom_to(self, start_ns: int, end_ns: int) -> None:
        self.view.show_span(Span(int(start_ns), int(end_ns)))

    def _open_all(self, is_open: bool) -> None:
        self._model.tree.open_all(is_open)
        self.view.refresh()


class Feature(QObject):
    """Adds its layers, tools, actions and widgets to a timeline. `TimelinePanel` lists them."""

    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._panel, self._state = panel, panel.state
        self._view, self._model = panel.view, panel.view.model
