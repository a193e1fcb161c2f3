"""What the panels share: the open capture and graph, the selection and the visible time range."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from npuscope.graph.model import Group, Model, Node
from npuscope.graph.timing.kernels import kernels_of
from npuscope.graph.timing.model import Timing
from npuscope.model.arrays import NONE
from npuscope.model.progress import Progress
from npuscope.model.scope import InferredStep, Scope
from npuscope.model.timeline import Slice
from npuscope.model.work import NO_USER_PEAKS, UserPeaks
from npuscope.model.workspace import Workspace
from npuscope.run.model import Run
from npuscope.run.opened import OpenGraph
from npuscope.store.capture import Capture
from npuscope.store.timeline_data import TimelineData
from npuscope.ui.jobs import Job
from npuscope.ui.search import SharedSearch

if TYPE_CHECKING:
    from npuscope.analysis.parts.choice import PartChoice
    from npuscope.graph.timed import TimedModel
    from npuscope.ui.cluster_state import OpenCluster

_KERNEL_AND_LAUNCH = ("slice_id", "launch_id")


@dataclass(frozen=True, slots=True)
class NodeChoice:
    """Nodes chosen in the graph panel, with the times that it shows."""

    model: Model
    nodes: tuple[Node, ...]
    group: Group | None  # if they were chosen as one folded box
    timing: Timing | None
    step: str | None
    is_edited: bool = False  # the model is, since the times were measured


class KernelRow(NamedTuple):
    """Where a link leads. A kernel can lack a slice."""

    row: int


@dataclass(frozen=True, slots=True)
class Selection:
    slice: Slice | None = None
    kernel_row: int | None = None  # a kernel can lack a slice, if the trace was cut short
    origin: object = None  # the panel that selected; the others reveal the selection
    nodes: NodeChoice | None = None
    evidence: tuple[Slice, ...] | None = None  # if given: unfold these, and leave the zoom alone
    part: "PartChoice | None" = None  # of the model; the kernel is then its longest
    is_carried: bool = False  # from the index before: no panel moves to show it


@dataclass(frozen=True, slots=True)
class TimeRange:
    start_ns: int
    end_ns: int
    track_ids: frozenset[int] | None = None  # None: all tracks


class TimelineState(QObject):
    """What a timeline observes. A subclass says which kind of capture it holds, and sets it."""

    capture_changed = Signal()
    swap_coming = Signal()  # another index of the capture: put unfinished work in the workspace
    selection_changed = Signal()
    view_changed = Signal()
    range_changed = Signal()
    workspace_changed = Signal(object)  # who changed it; None when it was loaded
    panel_requested = Signal(str)  # its name: bring it to the front
    zoom_requested = Signal(object, object)  # start_ns, end_ns: too big for Qt's int
    message = Signal(str)  # plain text for the status bar
    failed = Signal(str)  # plain text that must not be missed

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.capture: TimelineData | None = None
        self.selection = Selection()
        self.range: TimeRange | None = None
        self.workspace = Workspace()
        self.search = SharedSearch(self)
        self.view_ns = (0, 1)
        """What the timeline shows. Only the timeline sets it; others use `zoom_requested`."""
        self.inputs: dict[object, Sequence[Path]] = {}
        """The files that are being read, by their reader. No export may replace one."""
        self.keeps_place = False
        """Whether the capture is the one before, whole or under other rules: panels stay put."""
        self._selection_job = Job(self)
        self._selection_job.failed.connect(self.message)
        self.is_touched = False
        """Whether the user has moved or chosen anything since a first stage came up."""
        for changed in (self.view_changed, self.selection_changed, self.workspace_changed):
            changed.connect(self.touch)

    @property
    def time_mark(self) -> str:
        """Stands before a time whose origin may still move."""
        return "≈" * self.is_partial

    def touch(self) -> None:
        self.is_touched = True

    def find_selection(self, resolve: Callable[[Progress], Selection]) -> None:
        self._selection_job.start(resolve, self._set_selection)

    @property
    def is_partial(self) -> bool:
        return False

    def input_files(self) -> list[Path]:
        return [file for files in self.inputs.values() for file in files]

    def set_view(self, start_ns: int, end_ns: int) -> None:
        if (start_ns, end_ns) != self.view_ns:
            self.view_ns = (start_ns, end_ns)
            self.view_changed.emit()

    def set_range(self, chosen: TimeRange | None) -> None:
        if chosen != self.range:
            self.range = chosen
            self.range_changed.emit()

    def load_workspace(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.workspace_changed.emit(None)

    def edit_workspace(self, origin: object, **fields: Any) -> None:
        if (edited := replace(self.workspace, **fields)) != self.workspace:
            self.workspace = edited
            self.workspace_changed.emit(origin)

    def select_slice(
        self, slice_id: int, origin: object = None, nodes: NodeChoice | None = None
    ) -> None:
        if (capture := self.capture) is None:
            return

        def resolve(_: Progress) -> Selection:
            row = capture.kernels.row_of_slice(slice_id)
            return Selection(capture.slice(slice_id), row, origin, nodes)

        self.find_selection(resolve)

    def clear_selection(self, origin: object = None) -> None:
        self._set_selection(Selection(origin=origin))

    def _set_selection(self, selection: Selection) -> None:
        self._selection_job.cancel()
        self.selection = selection
        self.selection_changed.emit()

    def _announce_capture(self) -> None:
        """Drops all that belonged to the capture before. Follow it with `selection_changed`."""
        self._selection_job.cancel()
        if (capture := self.capture) is not None:
            self.view_ns = (capture.summary.focus_start_ns, capture.summary.focus_end_ns)
        self.selection, self.range, self.workspace = Selection(), None, Workspace()
        self.capture_changed.emit()
        self.range_changed.emit()
        self.workspace_changed.emit(None)


class SharedState(TimelineState):
    """Panels observe this, and never each other."""

    graph_changed = Signal()
    graph_edited = Signal()
    timed_graph_changed = Signal()
    found_nodes_changed = Signal()
    cluster_changed = Signal()
    step_changed = Signal(object)  # who chose it
    kernel_grouping_changed = Signal()
    kernel_columns_changed = Signal()
    peaks_changed = Signal()
    rank_requested = Signal(str, object)  # a key of the cluster, and what to call once it is open
    role_requested = Signal(object)  # a RoleChange
    stage_requested = Signal(object)  # one of the open graph's sources
    stage_node_requested = Signal(object, object)  # another stage's model, and a node to go to
    marks_offered = Signal(object, object)  # their owner, and its marks for the graph's picture

    capture: Capture | None

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.run: Run | None = None
        """What the capture and the cluster are of. It changes just before they do."""
        self.graph: OpenGraph | None = None
        self.timed_graph: TimedModel | None = None
        """What the graph panel shows, for the tabs beside it. Only that panel sets it."""
        self.found_nodes: dict[Node, str] | None = None
        """That panel's search hits, with why each was found. None without a search."""
        self.cluster: OpenCluster | None = None
        self.scope: Scope = None
        """The step that every page is about, which `set_step` changes. None: all steps."""
        self.kernel_grouping = "type"
        """How the kernel table was last grouped."""
        self.kernel_columns: dict[str, dict[str, bool]] = {}
        """By grouping ("" for none), the columns that the user has shown or hidden."""
        self.peaks: dict[str, UserPeaks] = {}
        """What the user has set, by the name of the chip."""
        self.rule_files: Sequence[Path] = ()
        """For all that this window opens, besides the user's own rules."""

    @property
    def is_partial(self) -> bool:
        """Whether only the first stage of a capture is open."""
        return self.capture is not None and self.capture.is_partial

    @property
    def marked_step(self) -> str | None:
        """For the pages that cannot follow an inferred step, and then show all steps."""
        return None if isinstance(self.scope, InferredStep) else self.scope

    def set_step(self, step: Scope, origin: object = None) -> None:
        if step != self.scope:
            self.scope = step
            if self.selection.part is not None:  # its figures are those of the step before
                self.clear_selection()
            self.step_changed.emit(origin)

    @property
    def own_peaks(self) -> UserPeaks:
        """What the user has set for the open capture's chip."""
        return self.peaks.get(self.capture.chip if self.capture else "", NO_USER_PEAKS)

    def set_peaks(self, chip: str, peaks: UserPeaks) -> None:
        self.peaks[chip] = peaks
        self.peaks_changed.emit()

    def set_capture(self, capture: Capture | None) -> None:
        self.set_open(capture, self.graph)

    def set_open(
        self, capture: Capture | None, graph: OpenGraph | None, *, keeps_place: bool = False
    ) -> None:
        """Takes ownership: a capture that is replaced is closed."""
        self._selection_job.cancel()
        self.keeps_place = keeps_place
        before, self.capture = self.capture, capture
        graph_before, self.graph = self.graph, graph
        self.inputs[self] = [
            *self.rule_files,
            *(self.run.files if self.run else ()),
            *(capture.source.all_files if capture else ()),
            *(file for stage in (graph.sources if graph else ()) for file in stage.files),
        ]
        if capture is not before:
            steps = capture.steps if capture and not capture.is_partial else ()
            if all(one.name != self.marked_step for one in steps):
                self.scope = None
            self._announce_capture()
        elif self.selection.nodes is not None:
            self.selection = Selection()
        if graph is not graph_before:
            self.graph_changed.emit()
        self.selection_changed.emit()
        if before is not None and capture is not before:
            if before.is_partial:  # closing removes its index, which takes a while
                threading.Thread(target=before.close).start()
            else:
                before.close()

    def set_timed_graph(self, timed: "TimedModel | None") -> None:
        if timed is not self.timed_graph:
            self.timed_graph = timed
            self.timed_graph_changed.emit()

    def set_found_nodes(self, found: "dict[Node, str] | None") -> None:
        if found is not self.found_nodes:
            self.found_nodes = found
            self.found_nodes_changed.emit()

    def set_cluster(self, cluster: "OpenCluster | None") -> None:
        before, self.cluster = self.cluster, cluster
        if before is not None:
            before.close()
        if cluster is not before:
            self.cluster_changed.emit()

    def select_kernel(
        self, row: int, origin: object = None, nodes: NodeChoice | None = None
    ) -> None:
        if (capture := self.capture) is None:
            return

        def resolve(_: Progress) -> Selection:
            return Selection(slice_of_kernel(capture, row), row, origin, nodes)

        self.find_selection(resolve)

    def select_part(self, part: "PartChoice", origin: object = None) -> None:
        if (capture := self.capture) is None:
            return

        def resolve(_: Progress) -> Selection:
            row = part.longest_kernel(capture)
            return Selection(slice_of_kernel(capture, row), row, origin, part=part)

        self.find_selection(resolve)

    def show_time(self, start_ns: int, end_ns: int, margin_ns: int) -> None:
        """Bring the timeline to the front, and zoom it to this time with a margin on each side."""
        margin_ns = max(margin_ns, 1)
        self.panel_requested.emit("timeline")
        self.zoom_requested.emit(start_ns - margin_ns, end_ns + margin_ns)

    def show_stretch(
        self,
        stretch: TimeRange,
        row: int,
        evidence_ids: Sequence[int],
        origin: object,
        *,
        with_launch: bool = True,
    ) -> None:
        """Highlight a stretch and select a kernel, by default with its launch in view too."""
        if (capture := self.capture) is None:
            return

        def resolve(_: Progress) -> tuple[Selection, list[int]]:
            ids = (capture.kernels.numbers(key, np.array([row])) for key in _KERNEL_AND_LAUNCH)
            kernel, launch = (capture.slice(int(one[0])) for one in ids)
            launch = launch if with_launch else None
            evidence = tuple(filter(None, (*map(capture.slice, evidence_ids), launch)))
            times_ns = [stretch.start_ns, stretch.end_ns, *([launch.start_ns] if launch else [])]
            # A call that held the host up can end just before a stretch that a step has clipped.
            near_ns = stretch.start_ns - (stretch.end_ns - stretch.start_ns)
            before = (one for one in evidence if near_ns < one.end_ns <= stretch.start_ns)
            times_ns += [max(one.start_ns, near_ns) for one in before]
            return Selection(kernel, row, origin, evidence=evidence), times_ns

        def show(resolved: tuple[Selection, list[int]]) -> None:
            selection, times_ns = resolved
            first_ns, last_ns = min(times_ns), max(times_ns)
            self.show_time(first_ns, last_ns, (last_ns - first_ns) // 5)
            self.set_range(stretch)
            self._set_selection(selection)

        self._selection_job.start(resolve, show)

    def select_nodes(
        self, nodes: NodeChoice, origin: object = None, *, prefers_host: bool = False
    ) -> None:
        """With their main kernel, or their first host slice. One of theirs stays selected."""
        capture, timing, current = self.capture, nodes.timing, self.selection.kernel_row
        if capture is None or timing is None:
            self._set_selection(Selection(origin=origin, nodes=nodes))
            return

        def resolve(_: Progress) -> Selection:
            kernels = kernels_of(capture, timing, nodes.nodes)
            hosts = timing.host.works(nodes.nodes)
            if hosts and (prefers_host or not kernels):
                slice_id = int(hosts[0].ids[0])
                row = capture.kernels.row_of_slice(slice_id)
                return Selection(capture.slice(slice_id), row, origin, nodes)
            if not kernels:
                return Selection(origin=origin, nodes=nodes)
            stays = current is not None and any(current in one.rows for one in kernels)
            row = current if current is not None and stays else int(kernels[0].rows[0])
            return Selection(slice_of_kernel(capture, row), row, origin, nodes)

        self.find_selection(resolve)


def slice_of_kernel(capture: Capture, row: int) -> Slice | None:
    slice_id = int(capture.kernels.numbers("slice_id", np.array([row]))[0])
    return None if slice_id == NONE else capture.slice(slice_id)
