"""What the steps of the layout pass to one another. An item is a box or a finished frame."""

from dataclasses import dataclass
from typing import NamedTuple

OUTSIDE = -1
"""The end of a wire that enters the frame at its top, or leaves at its bottom."""

ROUTE_POINTS = 6
ITEM_GAP = 20.0
WIRE_GAP = 9.0

Size = tuple[float, float]

Wire = tuple[int, float | None, int, float | None]
"""A link's stretch within one frame: upper item, port, lower item, port. It makes no cycle.

A frame's port is fixed, as a distance from its centre; a box's is None, and free.
"""


class Effort(NamedTuple):
    """Less for large diagrams, to keep the time bounded."""

    sweeps: int
    spacers_per_wire: float


@dataclass(eq=False, slots=True)
class Placement:
    """Items and wires, placed from a top left corner at zero."""

    width: float
    height: float
    corners: list[tuple[float, float]]
    routes: list[tuple[float, ...]]  # x, y of ROUTE_POINTS points, some of which may coincide
