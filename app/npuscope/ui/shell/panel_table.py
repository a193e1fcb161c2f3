"""Every panel of the window. A new panel is one more line of `PANELS`."""

from dataclasses import dataclass
from enum import Enum, Flag, auto

from npuscope.model.translation import translatable

PAGES = {
    "timeline": translatable("Timeline"),
    "kernels": translatable("Kernels"),
    "graph": translatable("Graph"),
    "ranks": translatable("Ranks"),
    "memory": translatable("Memory"),
    "compare": translatable("Compare"),
    "sql": translatable("SQL"),
}
"""Each has the name of its first panel."""


class Place(Enum):
    PAGE = auto()  # the page of its own name
    UNDER_TIMELINE = auto()  # a tab
    UNDER_KERNELS = auto()
    BESIDE_GRAPH = auto()  # a tab
    WITH_KERNELS = auto()  # a tab of their page
    WITH_RANKS = auto()  # a tab
    SIDE = auto()


class Needs(Flag):
    """What must be open for a panel to be of use. Any one of its flags is enough."""

    CAPTURE = auto()
    GRAPH = auto()
    RANKS = auto()  # several, if only as summaries
    RANK_CAPTURES = auto()


@dataclass(frozen=True, slots=True)
class PanelEntry:
    name: str  # of its snapshot view, and in saved layouts
    title: str  # a literal, for the translations
    place: Place
    target: str  # "module:class" in npuscope.ui; the class takes the `SharedState`
    needs: Needs = Needs.CAPTURE
    is_lazy: bool = True  # built when first shown. False for those that show as a capture opens
    waits: bool = True  # if it is lazy: it hides behind a notice while only a first stage is open


_TAB, _EITHER = Place.UNDER_TIMELINE, Needs.CAPTURE | Needs.GRAPH
# In the order of the tabs. The first nine have the number keys.
PANELS = (
    PanelEntry("timeline", "Timeline", Place.PAGE, "timeline.panel:TimelinePanel", is_lazy=False),
    PanelEntry("graph", "Graph", Place.PAGE, "graph.panel:GraphPanel", _EITHER),
    PanelEntry("kernels", "Kernels", _TAB, "kernels.panel:KernelPanel", is_lazy=False),
    PanelEntry("overview", "Steps", _TAB, "overview.panel:OverviewPanel"),
    PanelEntry("gaps", "Idle", _TAB, "gaps.panel:GapsPanel"),
    PanelEntry("findings", "Findings", Place.SIDE, "findings.panel:FindingsPanel"),
    PanelEntry(
        "insight",
        "Kernel Charts",
        Place.UNDER_KERNELS,
        "kernel_charts.panel:KernelChartsPanel",
        waits=False,
    ),
    PanelEntry("memory", "Memory", Place.PAGE, "memory.panel:MemoryPanel"),
    PanelEntry("communication", "Communication", _TAB, "communication.panel:CommunicationPanel"),
    PanelEntry("range", "Selection", _TAB, "range.panel:RangePanel"),
    PanelEntry("efficiency", "Efficiency", Place.WITH_KERNELS, "efficiency.panel:EfficiencyPanel"),
    PanelEntry("sql", "SQL", Place.PAGE, "sql.panel:SqlPanel"),
    PanelEntry("details", "Details", Place.SIDE, "details.panel:DetailsPanel", _EITHER, False),
    PanelEntry(
        "ranks", "Ranks", Place.WITH_RANKS, "ranks.panel:RanksPage", Needs.RANKS, waits=False
    ),
    PanelEntry(
        "all",
        "All Timelines",
        Place.WITH_RANKS,
        "ranks.all_timelines:AllRanksPage",
        Needs.RANK_CAPTURES,
        waits=False,
    ),
    PanelEntry(
        "compare", "Compare", Place.PAGE, "compare.panel:ComparePage", Needs.CAPTURE | Needs.RANKS
    ),
    PanelEntry("nodes", "Nodes", Place.BESIDE_GRAPH, "graph.nodes:NodesPanel", Needs.GRAPH),
    PanelEntry("model", "Model", Place.BESIDE_GRAPH, "graph.tree:ModelPanel"),
    PanelEntry(
        "stages", "Stages", Place.BESIDE_GRAPH, "graph.stages.panel:StagesPanel", Needs.GRAPH
    ),
)


def names_in(place: Place) -> list[str]:
    return [one.name for one in PANELS if one.place is place]
