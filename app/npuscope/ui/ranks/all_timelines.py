"""One timeline of all ranks, with their clocks aligned."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QToolButton

from npuscope.analysis.ranks.pairing import Shared, pair_collectives
from npuscope.model.progress import Progress
from npuscope.model.timeline import Slice
from npuscope.model.units import exact_duration
from npuscope.run.model import Rank
from npuscope.store.combined import CapturePart, CombinedCapture
from npuscope.ui.jobs import delay
from npuscope.ui.ranks.offsets import OffsetsDialog
from npuscope.ui.state import SharedState
from npuscope.ui.timeline.stacked import StackedTimeline
from npuscope.ui.translation import tr
from npuscope.ui.widgets.actions import action_button, add_action
from npuscope.ui.widgets.layouts import column, row
from npuscope.ui.widgets.panel import Panel, Work

_REFRESH_MS = 4000
_OFFSETS_LISTED = 16


class AllRanksPage(Panel[CombinedCapture]):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._job = self.new_job()
        self._drawn: object = None  # the keys and offsets on show
        self.stack = StackedTimeline(state)
        self._later = delay(self, _REFRESH_MS, self.refresh)
        self.pin = self._button(tr("Pin on All Ranks"), self._pin_across, "Ctrl+P")
        self.align = self._button(tr("Align on Collective"), self._align, "R")
        self.edit = self._button(tr("Offsets…"), self._ask_for_offsets, "L")
        self.undo = self._button(tr("Undo Offsets"), self._undo, "Ctrl+Z")
        bar = self.stack.panel.bar
        middle = next(at for at in range(bar.count()) if (it := bar.itemAt(at)) and it.spacerItem())
        bar.setStretch(middle, 0)
        own = row(self.pin, self.align, self.edit, self.undo, (self.status, 1))
        bar.insertLayout(middle, own, 1)
        self.setLayout(column(self.stack))
        self.setFocusProxy(self.stack)
        self.stack.state.workspace_changed.connect(self._keep)
        self.stack.state.selection_changed.connect(self._share_selection)
        self._follow_cluster()

    def follow_state(self) -> None:
        self.state.cluster_changed.connect(self._follow_cluster)

    def measure(self) -> Work[CombinedCapture] | None:
        if (cluster := self.state.cluster) is None:
            return None
        ranks = [cluster.ranks[one.key] for one in cluster.summaries]
        ranks, offsets_ns = [one for one in ranks if one.source], cluster.offsets_ns
        shown, captures = self.result, self.stack.captures
        if shown is not None and (ranks, offsets_ns) == self._drawn:
            return lambda _: shown

        def part_of(rank: Rank, progress: Progress) -> CapturePart:
            capture = captures.get(rank, progress)
            groups = tuple(filter(None, (capture.identity.host, rank.key)))
            return CapturePart(capture, groups, offsets_ns.get(rank.key, 0))

        self._say_shown(len(ranks))
        if not ranks:
            return None
        return lambda progress: CombinedCapture([part_of(one, progress) for one in ranks])

    def present(self, combined: CombinedCapture) -> None:
        cluster = self.state.cluster
        assert cluster is not None
        if combined is not self.stack.capture:
            self.stack.load(combined, cluster.workspace)
        keys = self._keys()
        self._drawn = [cluster.ranks[key] for key in keys], cluster.offsets_ns
        self._say_shown(len(keys))
        self.undo.defaultAction().setEnabled(cluster.can_undo)
        wanted, cluster.to_reveal = cluster.to_reveal, ()
        ids = [combined.id_of(keys.index(key), one) for key, one in wanted if key in keys]

        def reveal(slices: list[Slice]) -> None:
            if slices:
                self.stack.reveal(slices, max(one.duration_ns for one in slices) // 2)

        self._job.start(lambda _: list(filter(None, map(combined.slice, ids))), reveal)

    def clear(self) -> None:
        self.stack.clear()

    def _button(self, text: str, run: Callable[[], None], key: str) -> QToolButton:
        action = add_action(self.stack.panel, text, run, key)
        action.setToolTip(f"{text} ({key})")
        button = action_button(action, text)
        button.setAutoRaise(False)
        return button

    def _follow_cluster(self) -> None:
        if cluster := self.state.cluster:
            cluster.progressed.connect(self._refresh_soon)
            cluster.offsets_changed.connect(self.refresh)
            cluster.workspace_loaded.connect(self._load_workspace)
            cluster.reveal_requested.connect(self.refresh)
        self.start_over()

    def _load_workspace(self) -> None:
        if self.state.cluster and self.stack.capture:
            self.stack.state.load_workspace(self.state.cluster.workspace)

    def _refresh_soon(self) -> None:
        if (cluster := self.state.cluster) and not (cluster.pending and self.result):
            self.refresh()
        elif not self._later.isActive():
            self._later.start()

    def _say_shown(self, count: int) -> None:
        if cluster := self.state.cluster:
            offsets = list(cluster.offsets_ns.items())[:_OFFSETS_LISTED]
            moved = ", ".join(f"{key} {exact_duration(ns)}" for key, ns in offsets)
            shown = tr("Showing {0} of {1} ranks").format(count, len(cluster.ranks))
            clocks = tr("clocks shifted: {0}").format(moved) if moved else tr("clocks as recorded")
            self.say(f"{shown} · {clocks}")

    def _keys(self) -> list[str]:
        return [part.groups[-1] for part in self.result.parts] if self.result else []

    def _keep(self) -> None:
        if (cluster := self.state.cluster) and not self.stack.is_loading:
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
            select = partial(self.state.select_slice, chosen[1], self)
            self.state.rank_requested.emit(chosen[0], select)

    def _pin_across(self) -> None:
        capture, one = self.stack.capture, self.stack.state.selection.slice
        if capture is None or one is None:
            self.state.message.emit(tr("Select a slice first."))
            return
        tree = self.stack.panel.view.model.tree
        ids = capture.counterparts(one.track_id)
        self.stack.panel.tracks.pin(tree.lane_of(track_id).path for track_id in ids)

    def _align(self) -> None:
        cluster, chosen = self.state.cluster, self._selected()
        if cluster is None:
            return
        summaries = cluster.summaries

        def find(_: Progress) -> Shared | None:
            for one in pair_collectives(summaries).shared if chosen else ():
                if chosen and chosen[0] in one.on and one.on[chosen[0]].slice_id == chosen[1]:
                    return one
            return None

        def align(found: Shared | None) -> None:
            if found is None:
                self.state.message.emit(tr("Select a collective that several ranks share."))
            else:
                cluster.set_offsets(found.offsets_ns(cluster.offsets_ns))

        self._job.start(find, align)

    def _ask_for_offsets(self) -> None:
        if cluster := self.state.cluster:
            dialog = OffsetsDialog(self, dict.fromkeys(self._keys(), 0) | cluster.offsets_ns)
            dialog.accepted.connect(lambda: cluster.set_offsets(dialog.offsets_ns()))
            dialog.open()

    def _undo(self) -> None:
        if cluster := self.state.cluster:
            cluster.undo_offsets()
