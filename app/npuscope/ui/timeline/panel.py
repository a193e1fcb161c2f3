"""The timeline with all its features."""

from npuscope.ui.jobs import Job
from npuscope.ui.state import TimelineState
from npuscope.ui.timeline.colour_by import ColourBy
from npuscope.ui.timeline.exports import Exports
from npuscope.ui.timeline.flows.commands import FlowArrows
from npuscope.ui.timeline.group_activity import GroupActivity
from npuscope.ui.timeline.kernel_roles import KernelRoles
from npuscope.ui.timeline.markers.commands import Markers
from npuscope.ui.timeline.navigation.drag_tools import MeasureTool, ZoomDrag
from npuscope.ui.timeline.navigation.history import ViewHistory
from npuscope.ui.timeline.navigation.place import SavedPlace
from npuscope.ui.timeline.navigation.slice_keys import SliceKeys
from npuscope.ui.timeline.navigation.steps import Steps
from npuscope.ui.timeline.navigation.touchpad import Touchpad
from npuscope.ui.timeline.ranges import RangeSelection
from npuscope.ui.timeline.search import SliceSearch
from npuscope.ui.timeline.track_mouse import TrackMouse
from npuscope.ui.timeline.tracks import Tracks
from npuscope.ui.timeline.widget import TimelineWidget
from npuscope.ui.translation import tr


class TimelinePanel(TimelineWidget):
    def __init__(self, state: TimelineState, *, offers_markers: bool = True) -> None:
        super().__init__(state)
        KernelRoles(self)
        self.begin_group(tr("&Search"))
        self.search = SliceSearch(self, state)
        self.begin_group(tr("&Tracks"))
        self.tracks = Tracks(self)
        TrackMouse(self, self.tracks)
        GroupActivity(self)
        self.begin_group(tr("&Colour"))
        self.colour_by = ColourBy(self)
        self.begin_group(tr("&Flows"))
        self.flows = FlowArrows(self)
        self.begin_group(tr("&Go"))
        ViewHistory(self)
        SliceKeys(self)
        Steps(self)
        self.begin_group(tr("&Markers and Range"))
        if offers_markers:
            Markers(self)
        MeasureTool(self)
        ZoomDrag(self)
        Touchpad(self.view)
        self.ranges = RangeSelection(self)
        SavedPlace(self)
        self.begin_group(tr("&Export"))
        self.exports = Exports(self)
        for job in self.findChildren(Job):
            job.failed.connect(state.message)
        self._load()
        self._show_selection()
