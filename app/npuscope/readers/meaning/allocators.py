"""Which allocations are from GE's allocator, and so not in the framework's totals."""

from npuscope.model.arrays import NONE, Flags, Ints
from npuscope.model.columns import Texts


def ge_blocks(names: Texts, stream_pointer: Ints) -> Flags:
    """Text exports mark GE's blocks by name. In a database, only the missing stream tells."""
    flags = names.where(lambda name: name.startswith("cann::"))
    if not flags.any():
        flags = stream_pointer == NONE
    return flags & ~flags.all()
