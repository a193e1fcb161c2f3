"""A module's place in the model, which is the same in every repeated layer and in every run."""

from collections.abc import Mapping

import numpy as np

from npuscope.analysis.parts.groups import Reason
from npuscope.analysis.parts.model import ModelTree, PartKind
from npuscope.analysis.parts.tables import REASONS
from npuscope.model.columns import Column, Texts, Unit
from npuscope.model.modules import SEPARATOR, class_of, modules_in, path_within


def unplaced(reason: str) -> str:
    """What stands for the place of work that has no module."""
    return f"({reason})"


EARLIER = unplaced(Reason.EARLIER)
PLACE = Column(
    "module",
    "Module",
    Unit.TEXT,
    "Without the modules within it, which have rows of their own. Repeated layers are added up.",
    {unplaced(reason): title for reason, title in REASONS.items()},
)


def module_places(tree: ModelTree) -> dict[str, str]:
    """Such as `Net/Block/Linear #2` for `Net_0/Block_3/Linear_7`. The forward pass decides."""
    places = {"": ""}
    for _, *trail in tree.walk():
        if trail and trail[-1].kind in (PartKind.MODULE, PartKind.LAYERS):
            for path in {tree.groups[number].module for number in trail[-1].groups}:
                *outer, own = modules_in(path)[: len(trail)]
                place = path_within(places[SEPARATOR.join(outer)], trail[-1].name)
                places.setdefault(SEPARATOR.join([*outer, own]), place)
    return places


def place_of(path: str, places: Mapping[str, str]) -> str:
    """A module that ran no kernel is not in the tree, and goes by its class."""
    if path in places:
        return places[path]
    outer, _, own = path.rpartition(SEPARATOR)
    return path_within(place_of(outer, places), class_of(own))


def kernel_places(tree: ModelTree) -> tuple[Texts, Texts]:
    """The pass and the place of each kernel. Work from before the recording is in no pass."""
    places, groups = module_places(tree), tree.groups
    phase = [EARLIER if one.reason == Reason.EARLIER else one.phase for one in groups]
    place = [places[one.module] or unplaced(one.reason) for one in groups]
    at = tree.group_of_kernel.astype(np.int64)
    return Texts.of([*phase, ""])[at], Texts.of([*place, ""])[at]
