"""The timeline with all its features."""

from npuscope.ui.state import TimelineState
from npuscope.ui.timeline.colour_by import ColourBy
from npuscope.ui.timeline.exports import Exports
from npuscope.ui.timeline.flows.commands import FlowArrows
from npuscope.ui.timeline.markers.commands import Markers
from npuscope.ui.timeline.navigation.drag_tools import MeasureTool, ZoomDrag
from npuscope.ui.timeline.navigation.history import ViewHistory
from npuscope.ui.timeline.navigation.slice_keys import SliceKeys
from npuscope.ui.timeline.navigation.steps import Steps
from npuscope.ui.timeline.navigation.touchpad import Touchpad
from npuscope.ui.timeline.ranges import RangeSelection
from npuscope.ui.timeline.search import SliceSearch
from npuscope.ui.timeline.tracks import Tracks
from npuscope.ui.timeline.widget import TimelineWidget
from npuscope.ui.translation import tr


class TimelinePanel(TimelineWidget):
    def __init__(self, state: TimelineState) -> None:
        super().__init__(state)
        self.begin_group(tr("&Search"))
        self.search = SliceSearch(self, state)
        self.begin_group(tr("&Tracks"))
        self.tracks = Tracks(self, state)
        self.begin_group(tr("&Colour"))
        self.colour_by = ColourBy(self, state)
        self.begin_group(tr("&Flows"))
        self.flows = FlowArrows(self, state)
        self.begin_group(tr("&Go"))
        ViewHistory(self, state)
        SliceKeys(self, state)
        Steps(self, state)
        self.begin_group(tr("&Markers and Range"))
        Markers(self, state)
        MeasureTool(self, state)
        ZoomDrag(self)
        Touchpad(self.view)
        self.ranges = RangeSelection(self, state)
        self.begin_group(tr("&Export"))
        self.exports = Exports(self, state)
        self._load()
        self._show_selection()
