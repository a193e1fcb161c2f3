"""How a diagram is to be coloured and marked."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Look:
    time_ns: Sequence[int | None] | None = None  # for each box (None: no task); else by type
    legend_title: str = ""
    matches: frozenset[int] = frozenset()  # boxes that a search found
    path: frozenset[int] = frozenset()  # boxes on the heaviest path
    caption: str = ""  # heads an exported picture
