"""One timeline of all ranks, with their clocks aligned."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from npuscope.analysis.ranks.across import Shared, shared_collectives
from npuscope.model.progress import Progress
from npuscope.model.timeline import Slice
from npuscope.model.units import exact_duration
from npuscope.store.combined import CapturePart
from npuscope.ui.jobs import Job
from npuscope.ui.ranks.offsets import OffsetsDialog
from npuscope.ui.state import SharedState
from npuscope.ui.timeline.stacked import Captures, StackedTimeline
from npuscope.ui.widgets.labels import ElidedLabel

_REFRESH_MS = 4000
_OFFSETS_LISTED = 16


class AllRanksPage(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state, self._job = state, Job(self)
        self._keys: list[str] = []
        self._drawn: object = None  # the keys and offsets on show
        self.stack, self.status = StackedTimeline(state), ElidedLabel()
        self._later = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._later.timeout.connect(self._refresh)
        bar = QHBoxLayout()
        self.pin = self._button(bar, self.tr("Pin on All Ranks"), self._pin_across, "Ctrl+P")
        self.align = self._button(bar, self.tr("Align on Collective"), self._align, "R")
        self.edit = self._button(bar, self.tr("Offsets…"), self._ask_for_offsets, "L")
        self.undo = self._button(bar, self.tr("Undo Offsets"), self._undo, "Ctrl+Z")
        bar.addWidget(self.status, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(bar)
        column.addWidget(self.stack, 1)
        self.setFocusProxy(self.stack)
        self.stack.shown.connect(self._reveal)
        self.stack.state.workspace_changed.connect(self._keep)
        self.stack.state.selection_changed.connect(self._share_selection)
        state.cluster_changed.connect(self._start_over)
        self._start_over()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _button(
        self, bar: QHBoxLayout, text: str, run: Callable[[], None], key: str
    ) -> QToolButton:
        action = self.stack.panel.add_action(text, run, key)
        action.setToolTip(f"{text} ({key})")
        button = QToolButton()
        button.setDefaultAction(action)
        bar.addWidget(button)
        return button

    def _start_over(self) -> None:
        self._job.cancel()
        self._drawn, self._keys = None, []
        self.stack.clear()
        if cluster := self._state.cluster:
            cluster.progressed.connect(self._refresh_soon)
            cluster.offsets_changed.connect(self._refresh)
            cluster.reveal_requested.connect(self._refresh)
        self._refresh()

    def _refresh_soon(self) -> None:
        if (cluster := self._state.cluster) and not (cluster.pending and self._keys):
            self._refresh()
        elif not self._later.isActive():
            self._later.start()

    def _refresh(self) -> None:
        if (cluster := self._state.cluster) is None or not self.isVisible():
            return
        ready = (cluster.members[one.key] for one in cluster.summaries)
        members, offsets_ns = [one for one in ready if one.source], cluster.offsets_ns
        listed = (f"{key} {exact_duration(ns)}" for key, ns in offsets_ns.items())
        moved = ", ".join(text for text, _ in zip(listed, range(_OFFSETS_LISTED), strict=False))
        text = self.tr("Ranks shown: {0} of {1}. Clock offsets: {2}")
        self.status.set_line(text.format(len(members), len(cluster.members), moved or "0"))
        keys = [one.key for one in members]
        if not members or (keys, offsets_ns) == self._drawn:
            self._reveal()
            return

        def find(captures: Captures, progress: Progress) -> Sequence[CapturePart]:
            opened = [(one, captures.get(one.source, progress)) for one in members if one.source]
            groups = [tuple(filter(None, (own.identity.host, one.key))) for one, own in opened]
            return [
                CapturePart(own, path, offsets_ns.get(one.key, 0))
                for path, (one, own) in zip(groups, opened, strict=True)
            ]

        self._drawn = keys, offsets_ns
        self.stack.show_parts(find, lambda: cluster.workspace)

    def _reveal(self) -> None:
        cluster, capture = self._state.cluster, self.stack.capture
        if cluster is None or capture is None or self.stack.busy:
            return
        self._keys = [part.groups[-1] for part in capture.parts]
        self.undo.defaultAction().setEnabled(cluster.can_undo)
        wanted, cluster.to_reveal = cluster.to_reveal, ()
        ids = [
            capture.id_of(self._keys.index(key), one) for key, one in wanted if key in self._keys
        ]

        def show(slices: list[Slice]) -> None:
            if slices and capture is self.stack.capture:
                self.stack.reveal(slices, max(one.duration_ns for one in slices) // 2)

        if ids:
            self._job.start(lambda _: list(filter(None, map(capture.slice, ids))), show)

    def _keep(self) -> None:
        if (cluster := self._state.cluster) and not self.stack.is_loading:
            cluster.keep(self.stack.state.workspace)

    def _selected(self) -> tuple[str, int] | None:
        capture, one = self.stack.capture, self.stack.state.selection.slice
        if capture is None or one is None:
            return None
        part, slice_id = capture.origin_of(one.id)
        return capture.parts[part].groups[-1], slice_id

    def _share_selection(self) -> None:
        """The other panels show one rank, so they turn to that of the selected slice."""
        if chosen := self._selected():
            select = partial(self._state.select_slice, chosen[1], self)
            self._state.rank_requested.emit(chosen[0], select)

    def _pin_across(self) -> None:
        capture, one = self.stack.capture, self.stack.state.selection.slice
        if capture is None or one is None:
            self._state.message.emit(self.tr("Select a slice first."))
            return
        tree = self.stack.panel.view.model.tree
        ids = capture.counterparts(one.track_id)
        self.stack.panel.tracks.pin(tree.lane_of(track_id).path for track_id in ids)

    def _align(self) -> None:
        cluster, chosen = self._state.cluster, self._selected()
        if cluster is None:
            return
        summaries = cluster.summaries

        def find(_: Progress) -> Shared | None:
            for one in shared_collectives(summaries) if chosen else ():
                if chosen and chosen[0] in one.on and one.on[chosen[0]].slice_id == chosen[1]:
                    return one
            return None

        def align(found: Shared | None) -> None:
            if found is None:
                self._state.message.emit(self.tr("Select a collective that several ranks share."))
            else:
                cluster.set_offsets(found.offsets_ns(cluster.offsets_ns))

        self._job.start(find, align)

    def _ask_for_offsets(self) -> None:
        if cluster := self._state.cluster:
            dialog = OffsetsDialog(self, dict.fromkeys(self._keys, 0) | cluster.offsets_ns)
            dialog.accepted.connect(lambda: cluster.set_offsets(dialog.offsets_ns()))
            dialog.open()

    def _undo(self) -> None:
        if cluster := self._state.cluster:
            cluster.undo_offsets()
