"""Every panel of the window. A new panel is one more line of `PANELS`."""

from dataclasses import dataclass
from enum import Flag, auto

from PySide6.QtCore import Qt

TAB = None
BOTTOM, RIGHT = Qt.DockWidgetArea.BottomDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


class Needs(Flag):
    """What must be open for a panel to be of use. Any one of its flags is enough."""

    CAPTURE = auto()
    GRAPH = auto()
    RANKS = auto()  # several, if only as summaries
    RANK_CAPTURES = auto()


@dataclass(frozen=True, slots=True)
class PanelEntry:
    name: str  # of its snapshot view, and of its dock in saved layouts
    title: str  # a literal, for the translations
    area: Qt.DockWidgetArea | None  # None: a tab in the centre
    target: str  # "module:class" in npuscope.ui; the class takes the `SharedState`
    needs: Needs = Needs.CAPTURE
    is_lazy: bool = True  # built when first shown, unless it shows whenever a capture opens


# In the order of the tabs. The first nine have the number keys.
PANELS = (
    PanelEntry("timeline", "Timeline", TAB, "timeline.panel:TimelinePanel", is_lazy=False),
    PanelEntry("graph", "Graph", TAB, "graph.panel:GraphPanel", Needs.CAPTURE | Needs.GRAPH),
    PanelEntry("kernels", "Kernels", BOTTOM, "kernels.panel:KernelPanel", is_lazy=False),
    PanelEntry("overview", "Overview", BOTTOM, "overview.panel:OverviewPanel"),
    PanelEntry("gaps", "Gaps", BOTTOM, "gaps.panel:GapsPanel"),
    PanelEntry("findings", "Findings", BOTTOM, "findings.panel:FindingsPanel"),
    PanelEntry("insight", "Insight", BOTTOM, "insight.panel:InsightPanel"),
    PanelEntry("memory", "Memory", BOTTOM, "memory.panel:MemoryPanel"),
    PanelEntry("communication", "Communication", BOTTOM, "communication.panel:CommunicationPanel"),
    PanelEntry("range", "Range", BOTTOM, "range.panel:RangePanel"),
    PanelEntry("sql", "SQL", BOTTOM, "sql.panel:SqlPanel"),
    PanelEntry(
        "details",
        "Details",
        RIGHT,
        "details.panel:DetailsPanel",
        Needs.CAPTURE | Needs.GRAPH,
        is_lazy=False,
    ),
    PanelEntry("ranks", "Ranks", TAB, "ranks.panel:RanksPage", Needs.RANKS),
    PanelEntry(
        "all", "All Timelines", TAB, "ranks.all_timelines:AllRanksPage", Needs.RANK_CAPTURES
    ),
    PanelEntry("compare", "Compare", TAB, "compare.panel:ComparePage", Needs.CAPTURE | Needs.RANKS),
)
