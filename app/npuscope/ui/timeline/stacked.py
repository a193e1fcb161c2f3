"""A timeline of several captures, with a state of its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from npuscope.model.progress import Progress
from npuscope.model.receipt import Source
from npuscope.model.timeline import Slice
from npuscope.model.workspace import Workspace
from npuscope.store.capture import Capture
from npuscope.store.combined import CapturePart, CombinedCapture
from npuscope.store.loader import open_source
from npuscope.ui.jobs import Job
from npuscope.ui.state import SharedState, TimelineState
from npuscope.ui.timeline.panel import TimelinePanel


class Captures:
    """Those that a stack has opened. Only its job opens them."""

    def __init__(self) -> None:
        self._open: dict[Source, Capture] = {}

    def get(self, source: Source, progress: Progress) -> Capture:
        if source not in self._open:
            self._open[source] = open_source(source, progress)
        return self._open[source]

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
    shown = Signal()

    def __init__(self, outer: SharedState) -> None:
        super().__init__()
        self.state = StackState(self)
        self.panel = TimelinePanel(self.state)
        self.is_loading = False
        """While set, changes to the state are not the user's."""
        self._captures, self._job = Captures(), Job(self)
        self._job.failed.connect(outer.message)
        self.state.message.connect(outer.message)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.panel)
        self.setFocusProxy(self.panel)

    @property
    def capture(self) -> CombinedCapture | None:
        return self.state.capture

    @property
    def busy(self) -> bool:
        return self._job.busy

    def clear(self) -> None:
        self._job.cancel()
        self._load(None, Workspace())
        self._captures.close()
        self._captures = Captures()

    def show_parts(
        self,
        find: Callable[[Captures, Progress], Sequence[CapturePart]],
        workspace: Callable[[], Workspace],
    ) -> None:
        """`find` runs in a job."""
        captures = self._captures

        def show(combined: CombinedCapture) -> None:
            self._load(combined, workspace())
            self.shown.emit()

        self._job.start(lambda progress: CombinedCapture(find(captures, progress)), show)

    def reveal(self, slices: Sequence[Slice], lead_ns: int = 0) -> None:
        """Pins their tracks, selects the first, and shows them all with some time before."""
        start_ns = min(one.start_ns for one in slices) - lead_ns
        end_ns = max(one.end_ns for one in slices)
        tree, margin_ns = self.panel.view.model.tree, (end_ns - start_ns) // 8 + 1
        self.panel.tracks.pin(tree.lane_of(one.track_id).path for one in slices)
        self.state.select_slice(slices[0].id, self.panel)
        self.state.zoom_requested.emit(start_ns - margin_ns, end_ns + margin_ns)

    def _load(self, combined: CombinedCapture | None, workspace: Workspace) -> None:
        before, view_ns = self.capture, self.state.view_ns
        if before and view_ns != (before.summary.focus_start_ns, before.summary.focus_end_ns):
            workspace = replace(workspace, view_ns=view_ns)
        self.is_loading = True
        self.state.set_capture(combined)
        if combined is not None:
            self.state.load_workspace(workspace)
        self.is_loading = False
