"""Where the panels stand."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Arrangement:
    page: str = ""  # or "all", the second tab of the ranks; "" leaves it as it is
    graph_beside: bool | None = None
    tab: str = "kernels"
    shows_tabs: bool = True
    tabs_percent: int = 38
    shows_side: bool = True
    side_is_left: bool = False
    side_percent: int = 23
