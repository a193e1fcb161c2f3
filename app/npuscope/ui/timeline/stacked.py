"""A timeline of several captures, with a state of its own."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from npuscope.model.progress import Progress
from npuscope.model.timeline import Slice
from npuscope.model.workspace import Workspace
from npuscope.run.model import Rank
from npuscope.store.capture import Capture
from npuscope.store.combined import CombinedCapture
from npuscope.ui.state import SharedState, TimelineState
from npuscope.ui.timeline.panel import TimelinePanel
from npuscope.ui.widgets.layouts import column


class Captures:
    """Those that a stack shows. Only jobs open them."""

    def __init__(self) -> None:
        self._open: dict[Rank, Capture] = {}

    def get(self, rank: Rank, progress: Progress) -> Capture:
        if rank not in self._open:
            self._open[rank] = rank.open(progress)
        return self._open[rank]

    def close(self) -> None:
        for capture in list(self._open.values()):
            capture.close()


class StackState(TimelineState):
    capture: CombinedCapture | None

    def set_capture(self, capture: CombinedCapture | None) -> None:
        if capture is not self.capture:
            self.capture = capture
            self._announce_capture()
            self.selection_changed.emit()


class StackedTimeline(QWidget):
    def __init__(self, outer: SharedState, *, offers_markers: bool = True) -> None:
        super().__init__()
        self.state = StackState(self)
        self.state.search = outer.search
        self.panel = TimelinePanel(self.state, offers_markers=offers_markers)
        self.is_loading = False
        """While set, changes to the state are not the user's."""
        self.captures = Captures()
        self.state.inputs = outer.inputs
        self.state.message.connect(outer.message)
        self.state.failed.connect(outer.failed)
        self.setLayout(column(self.panel))
        self.setFocusProxy(self.panel)

    @property
    def capture(self) -> CombinedCapture | None:
        return self.state.capture

    def clear(self) -> None:
        self.load(None, Workspace())
        self.captures.close()
        self.captures = Captures()

    def reveal(self, slices: Sequence[Slice], lead_ns: int = 0, selected: int = 0) -> None:
        """Pins their tracks, selects one, and shows them all with some time before."""
        start_ns = min(one.start_ns for one in slices) - lead_ns
        end_ns = max(one.end_ns for one in slices)
        tree, margin_ns = self.panel.view.model.tree, (end_ns - start_ns) // 8 + 1
        self.panel.tracks.pin(tree.lane_of(one.track_id).path for one in slices)
        self.state.select_slice(slices[selected].id, self.panel)
        self.state.zoom_requested.emit(start_ns - margin_ns, end_ns + margin_ns)

    def load(self, combined: CombinedCapture | None, workspace: Workspace) -> None:
        before, view_ns = self.capture, self.state.view_ns
        if before and view_ns != (before.summary.focus_start_ns, before.summary.focus_end_ns):
            workspace = replace(workspace, view_ns=view_ns)
        self.is_loading = True
        self.state.set_capture(combined)
        if combined is not None:
            self.state.load_workspace(workspace)
        self.is_loading = False
