"""Adding, editing, removing and visiting markers. They are kept in the workspace alone."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from npuscope.model.units import exact_duration
from npuscope.model.workspace import Marker
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline.markers.dialog import MarkerList
from npuscope.ui.timeline.markers.flags import FlagLayer
from npuscope.ui.timeline.markers.note_editor import NoteEditor
from npuscope.ui.timeline.navigation.drag_tools import snapped_ns
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr

_EDITOR_PX = 260
_MARGIN = 0.1


class Markers(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self._layer = self._view.add_layer(FlagLayer)
        self._layer.hide()
        self._list: MarkerList | None = None
        panel.add_action(tr("Add Marker"), self._mark, "K")
        self._list_action = panel.add_action(tr("List Markers"), self._open_list, "Shift+K")
        self._view.ruler_clicked.connect(self._click)
        self._view.pointer.ruler_tips.append(self._tip)
        panel.menu_opening.connect(self._fill_menu)
        self._state.workspace_changed.connect(self._follow)
        self._state.capture_changed.connect(self._close_editors)
        self._state.swap_coming.connect(self._close_editors)
        self._follow()

    def _follow(self) -> None:
        markers = tuple(sorted(self._state.workspace.markers, key=_place))
        if markers != self._layer.markers:
            self._layer.markers, self._model.has_markers = markers, bool(markers)
            self._layer.setVisible(bool(markers))
            self._view.refresh()
            if self._list is not None:
                self._list.show_markers(markers, self._model.origin_ns, self._model.time_mark)

    def _keep(self, markers: Iterable[Marker]) -> None:
        self._state.edit_workspace(self, markers=tuple(sorted(markers, key=_place)))

    def _mark(self) -> None:
        """On the range, the slice or the pointer, whichever of them is first found in view."""
        model, at, view = self._model, self._view.pointer_at, self._model.axis.view
        is_over = at is not None and at.x() >= model.header_px
        time_ns = snapped_ns(model, at) if at is not None and is_over else view.time_at(0.5)
        marker = Marker(time_ns, time_ns)
        for chosen in (self._state.selection.slice, self._state.range):
            if chosen and view.overlaps(chosen.start_ns, chosen.end_ns):
                marker = Marker(chosen.start_ns, chosen.end_ns)
        self._add(marker)

    def _add(self, marker: Marker) -> None:
        existing = next((one for one in self._layer.markers if _place(one) == _place(marker)), None)
        if existing is None:
            self._keep([*self._layer.markers, marker])
        self._edit(existing or marker)

    def _remove(self, marker: Marker) -> None:
        self._keep(one for one in self._layer.markers if one != marker)

    def _replace(self, before: Marker, after: Marker) -> None:
        markers = list(self._layer.markers)
        if before in markers:
            markers[markers.index(before)] = after
            self._keep(markers)

    def _edit(self, marker: Marker) -> None:
        model = self._model
        x_px = max(int(model.x_of(marker.start_ns)), model.header_px)
        x_px = max(min(x_px, model.size.width() - _EDITOR_PX), 0)
        corner = self._panel.canvas.mapTo(self._panel, QPoint(x_px, model.flag_band.y()))
        NoteEditor(self._panel, marker, corner, _EDITOR_PX).changed.connect(self._replace)

    def _close_editors(self) -> None:
        for editor in self._panel.findChildren(NoteEditor):
            editor.finish()

    def _visit(self, marker: Marker) -> None:
        if marker.end_ns > marker.start_ns:
            span = Span.around(marker.start_ns, marker.end_ns, _MARGIN)
        else:
            span = self._model.axis.view.centred_on(marker.start_ns)
        self._view.show_span(span)

    def _open_list(self) -> None:
        if self._list is None:
            self._list = MarkerList(self._panel)
            self._list.chosen.connect(self._visit)
            self._list.changed.connect(self._replace)
            self._list.removed.connect(self._remove)
        self._list.show_markers(self._layer.markers, self._model.origin_ns, self._model.time_mark)
        self._list.show()
        self._list.activateWindow()
        self._list.rows.setFocus()

    def _click(self, point: QPoint) -> None:
        if marker := self._layer.marker_at(point):
            self._edit(marker)

    def _tip(self, point: QPoint) -> str:
        if (marker := self._layer.marker_at(point)) is None:
            return ""
        when = self._model.time_mark + exact_duration(marker.start_ns - self._model.origin_ns)
        if length_ns := marker.end_ns - marker.start_ns:
            when = tr("{0}, for {1}").format(when, exact_duration(length_ns))
        return f"{marker.note}\n{when}".strip()

    def _fill_menu(self, menu: QMenu, point: QPoint) -> None:
        menu.addSeparator()
        if marker := self._layer.marker_at(point):
            menu.addAction(tr("Go to Marker"), lambda: self._visit(marker))
            menu.addAction(tr("Edit Note"), lambda: self._edit(marker))
            menu.addAction(tr("Remove Marker"), lambda: self._remove(marker))
        elif point.x() >= self._model.header_px:
            time_ns = snapped_ns(self._model, point)
            menu.addAction(tr("Add Marker Here"), lambda: self._add(Marker(time_ns, time_ns)))
            if chosen := self._state.range or self._state.selection.slice:
                whole = Marker(chosen.start_ns, chosen.end_ns)
                menu.addAction(tr("Mark the Selection"), lambda: self._add(whole))
        if self._layer.markers:
            menu.addAction(self._list_action)


def _place(marker: Marker) -> tuple[int, int]:
    return marker.start_ns, marker.end_ns
