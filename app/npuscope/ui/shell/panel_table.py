"""Every panel of the window. A new panel is one more line of `PANELS`."""

from dataclasses import dataclass
from enum import Flag, auto

from PySide6.QtCore import Qt

from npuscope.model.translation import QT_TRANSLATE_NOOP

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
    title: str
    area: Qt.DockWidgetArea | None  # None: a tab in the centre
    target: str  # "module:class" in npuscope.ui; the class takes the `SharedState`
    needs: Needs = Needs.CAPTURE
    is_lazy: bool = True  # built when first shown, unless it shows whenever a capture opens


# In the order of the tabs. The first nine have the number keys.
# ruff: noqa: E501
# fmt: off
PANELS = (
    PanelEntry("timeline", QT_TRANSLATE_NOOP("Panels", "Timeline"), TAB, "timeline.panel:TimelinePanel", is_lazy=False),
    PanelEntry("graph", QT_TRANSLATE_NOOP("Panels", "Graph"), TAB, "graph.panel:GraphPanel", Needs.CAPTURE | Needs.GRAPH),
    PanelEntry("kernels", QT_TRANSLATE_NOOP("Panels", "Kernels"), BOTTOM, "kernels.panel:KernelPanel", is_lazy=False),
    PanelEntry("overview", QT_TRANSLATE_NOOP("Panels", "Overview"), BOTTOM, "overview.panel:OverviewPanel"),
    PanelEntry("gaps", QT_TRANSLATE_NOOP("Panels", "Gaps"), BOTTOM, "gaps.panel:GapsPanel"),
    PanelEntry("findings", QT_TRANSLATE_NOOP("Panels", "Findings"), BOTTOM, "findings.panel:FindingsPanel"),
    PanelEntry("insight", QT_TRANSLATE_NOOP("Panels", "Insight"), BOTTOM, "insight.panel:InsightPanel"),
    PanelEntry("memory", QT_TRANSLATE_NOOP("Panels", "Memory"), BOTTOM, "memory.panel:MemoryPanel"),
    PanelEntry("communication", QT_TRANSLATE_NOOP("Panels", "Communication"), BOTTOM, "communication.panel:CommunicationPanel"),
    PanelEntry("range", QT_TRANSLATE_NOOP("Panels", "Range"), BOTTOM, "range.panel:RangePanel"),
    PanelEntry("sql", QT_TRANSLATE_NOOP("Panels", "SQL"), BOTTOM, "sql.panel:SqlPanel"),
    PanelEntry("details", QT_TRANSLATE_NOOP("Panels", "Details"), RIGHT, "details.panel:DetailsPanel", Needs.CAPTURE | Needs.GRAPH, is_lazy=False),
    PanelEntry("ranks", QT_TRANSLATE_NOOP("Panels", "Ranks"), TAB, "ranks.panel:RanksPage", Needs.RANKS),
    PanelEntry("all", QT_TRANSLATE_NOOP("Panels", "All Timelines"), TAB, "ranks.all_timelines:AllRanksPage", Needs.RANK_CAPTURES),
    PanelEntry("compare", QT_TRANSLATE_NOOP("Panels", "Compare"), TAB, "compare.panel:ComparePage", Needs.CAPTURE | Needs.RANKS),
)
# fmt: on
