"""A model as the window shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from npuscope.graph.edit.result import EditResult
from npuscope.graph.model import Model
from npuscope.graph.parts.build import ModelMap
from npuscope.graph.timing.model import Timing


@dataclass(frozen=True, eq=False, slots=True)
class TimedModel:
    """A model, with the times of one step or of the whole capture."""

    model: Model
    timing: Timing | None  # None without a profile
    step: str | None
    steps: Sequence[str]  # to choose from
    node_count: int
    map: ModelMap | None = None  # which has its own times
    edits: EditResult | None = None  # None while the model is as in its file
