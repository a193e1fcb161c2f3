"""Where a diagram's boxes and links lie. Flow runs downwards; units are pixels at zoom 1."""

from collections.abc import Sequence
from dataclasses import dataclass

from npuscope.graph.diagram.model import Diagram
from npuscope.graph.model import Group
from npuscope.model.arrays import Floats, Ints

BOX_HEIGHT = 44.0  # a title, and a subtitle with the time beside it
MIN_BOX_WIDTH = 110.0
MAX_BOX_WIDTH = 300.0
CHARACTER_WIDTH = 7.0  # a guess: the canvas elides what does not fit
FRAME_TITLE_HEIGHT = 20.0


@dataclass(frozen=True, eq=False, slots=True)
class GraphLayout:
    diagram: Diagram
    boxes: Floats  # left, top, right, bottom for each box
    points: Floats  # x, y: every link's route, from its source's edge to its target's
    first_point: Ints  # link i has points[first_point[i] : first_point[i + 1]]
    groups: Sequence[Group]  # the open ones, each before those inside it; once per column
    frames: Floats  # left, top, right, bottom for each open group, its title strip included
    width: float
    height: float
    unwrapped_tops: Floats | None = None  # of the boxes; set if it is cut into columns

    @property
    def depths(self) -> Floats:
        """How far along the flow each box lies."""
        return self.boxes[:, 1] if self.unwrapped_tops is None else self.unwrapped_tops
