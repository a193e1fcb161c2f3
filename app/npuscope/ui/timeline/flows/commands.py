"""The commands for flows, and the jobs that fetch their arrows."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton

from npuscope.analysis.launch.chain import Hop
from npuscope.analysis.launch.links import Links, links_of
from npuscope.model.progress import Progress
from npuscope.model.timeline import FlowRole, Role, Track, Window
from npuscope.store.flows import FlowSample
from npuscope.store.timeline_data import TimelineData
from npuscope.ui.jobs import Job
from npuscope.ui.time_axis import Span
from npuscope.ui.timeline.flows.arrows import ArrowLayer, selection_ends
from npuscope.ui.timeline.widget import Feature, TimelineWidget
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import action_button
from npuscope.ui.widgets.labels import plain_menu_text

MAX_ARROWS = 250
_LISTED_KINDS = 40
_TO_KERNEL = (FlowRole.OPERATOR, FlowRole.LAUNCH)

_Request = tuple[str, Span, list[Track]]


class FlowArrows(Feature):
    def __init__(self, panel: TimelineWidget) -> None:
        super().__init__(panel)
        self.layer = self._view.add_layer(ArrowLayer)
        self._links_job, self._sample_job = Job(self), Job(self)
        self._links: Links | None = None
        self._followed: Sequence[Hop] = ()
        self._moves: list[bool] = []  # keys pressed before the links were known; True is forwards
        self._kind = ""
        self._asked: _Request | None = None
        self._follow_actions = [
            panel.add_action(tr("Follow Flow Backwards"), lambda: self._follow(False), "["),
            panel.add_action(tr("Follow Flow Forwards"), lambda: self._follow(True), "]"),
        ]
        self._all = panel.add_action(tr("Show All Flows"), self._toggle, ">")
        self._all.setCheckable(True)
        self._all.setToolTip(tr("Show all flows of one kind (>)"))
        self.button = action_button(self._all, tr("Flows"))
        self.button.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self._menu = QMenu(self.button)
        self._kinds = QActionGroup(self)
        self._menu.aboutToShow.connect(self._list_kinds)
        self.button.setMenu(self._menu)
        panel.add_action(tr("Next Kind of Flow"), self._next_kind, "<")
        panel.bar.addWidget(self.button)
        self._view.changed.connect(self._fetch)
        panel.menu_opening.connect(self._fill_menu)
        self._state.capture_changed.connect(self._load)
        self._state.selection_changed.connect(self._ask_links)
        self._load()
        self._ask_links()

    @property
    def _counts(self) -> dict[str, int]:
        return {} if self._state.capture is None else self._state.capture.summary.flows_by_kind

    @property
    def _roles(self) -> dict[str, FlowRole]:
        return {} if self._state.capture is None else self._state.capture.summary.flow_roles

    def _load(self) -> None:
        counts = self._counts
        self._followed = ()
        usual = (kind for kind, role in self._roles.items() if role in _TO_KERNEL)
        self._kind = next(iter((*usual, *counts)), "")
        self._all.setChecked(False)
        self._clear_sample()

    def _fill_menu(self, menu: QMenu, _: QPoint) -> None:
        for forwards, action in enumerate(self._follow_actions):
            if self._links is not None and self._links.neighbour(bool(forwards)):
                menu.addAction(action)

    def _ask_links(self) -> None:
        capture, selection = self._state.capture, self._state.selection
        self._links_job.cancel()
        self._links = None
        if selection.origin is not self:
            self._moves.clear()
        self.layer.show_selected(None)
        if capture is not None and (one := selection.slice) is not None and self._counts:
            followed = self._followed
            self._links_job.start(lambda _: links_of(capture, one, followed), self._take_links)

    def _take_links(self, links: Links) -> None:
        self._links, self._followed = links, links.chain
        self.layer.show_selected(selection_ends(links))
        self._move()

    def _follow(self, forwards: bool) -> None:
        if not self._counts:
            self._state.message.emit(tr("This capture has no flows."))
        elif self._state.selection.slice is None:
            self._state.message.emit(tr("Select a slice to follow its flows."))
        else:
            self._moves.append(forwards)
            self._move()

    def _move(self) -> None:
        while self._moves and self._links is not None:
            if found := self._links.neighbour(self._moves.pop(0)):
                self._links = None
                self._state.select_slice(found.id, self)
            else:
                self._state.message.emit(tr("No flow leads further that way."))

    def _list_kinds(self) -> None:
        self._menu.clear()
        if not self._counts:
            self._menu.addAction(tr("This capture has no flows.")).setEnabled(False)
        for kind, count in sorted(self._counts.items(), key=lambda one: -one[1])[:_LISTED_KINDS]:
            action = self._menu.addAction(f"{plain_menu_text(self._title(kind))}\t{count:,}")
            action.setCheckable(True)
            action.setChecked(kind == self._kind)
            action.triggered.connect(partial(self._show_kind, kind))
            self._kinds.addAction(action)

    def _title(self, kind: str) -> str:
        titles = {
            FlowRole.OPERATOR: tr("Operator to kernel"),
            FlowRole.LAUNCH: tr("Launch to kernel"),
            FlowRole.QUEUE: tr("Enqueue to dequeue"),
            FlowRole.BACKWARD: tr("Forward to backward"),
            FlowRole.CAPTURED: tr("Graph capture to kernel"),
        }
        return f"{titles[self._roles[kind]]} ({kind})" if kind in self._roles else kind

    def _next_kind(self) -> None:
        kinds = list(self._counts) or [self._kind]
        self._show_kind(kinds[(kinds.index(self._kind) + self._all.isChecked()) % len(kinds)])

    def _show_kind(self, kind: str) -> None:
        self._kind = kind
        self._all.setChecked(True)
        self._toggle()

    def _toggle(self) -> None:
        self._clear_sample()
        if not self._counts:
            self._all.setChecked(False)
            self._state.message.emit(tr("This capture has no flows."))
        elif self._all.isChecked():
            self._state.message.emit(tr("Flows: {kind}").format(kind=self._title(self._kind)))
            self._fetch()

    def _clear_sample(self) -> None:
        self._sample_job.cancel()
        self._asked = None
        self.layer.show_sample(None)

    def _fetch(self) -> None:
        """One request at a time, so that arrows keep arriving while the view moves."""
        capture = self._state.capture
        if not self._all.isChecked() or self._sample_job.busy or capture is None:
            return
        if capture is not self._model.capture:
            return
        tracks = [
            track
            for lane, _ in self._model.lanes()
            for track in lane.covered_tracks
            if track.role is not Role.COUNTER
        ]
        request = (self._kind, self._model.axis.view, tracks)
        if request != self._asked:
            self._asked = request
            self._sample_job.start(partial(_sample, capture, request), self._take_sample)

    def _take_sample(self, sample: FlowSample) -> None:
        self.layer.show_sample(sample)
        self._fetch()


def _sample(capture: TimelineData, request: _Request, progress: Progress) -> FlowSample:
    kind, view, tracks = request
    rows = []
    for track in tracks:
        progress.check()
        for depth in range(track.rows):
            ids = capture.ids_starting(track.id, depth, view.start_ns, view.end_ns)
            # A flow may leave the middle of a slice that began before the view.
            if (first := capture.slice(ids.start - 1)) and first.end_ns >= view.start_ns:
                ids = range(first.id, ids.stop)
            if ids:
                rows.append(ids)
    return capture.flows.sample(
        kind, rows, Window(view.start_ns, view.end_ns), MAX_ARROWS, progress
    )
