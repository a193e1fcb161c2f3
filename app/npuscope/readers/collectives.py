"""What readers hand over about collectives, beyond their slices. Each is keyed by a slice's ref."""

from dataclasses import dataclass

import msgspec

from npuscope.model.arrays import NONE, Ints
from npuscope.model.columns import Texts


class CollectiveArguments(msgspec.Struct, frozen=True, gc=False):
    data_type: str = ""
    count: int = NONE  # of elements
    # Only a GPU's kernels have the rest.
    name: str = ""
    sequence: int = NONE
    group_key: str = ""
    group_description: str = ""
    group_ranks: str = ""  # as JSON


@dataclass(frozen=True, slots=True)
class PlaneArguments:
    """Of some tasks on planes. Source and target are places in the group."""

    ref: Ints
    source: Ints
    target: Ints
    size_bytes: Ints
    link: Texts  # blank for what does not leave the device
