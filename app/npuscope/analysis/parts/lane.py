"""What a slice of the timeline's lane of modules stands for."""

from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Ints
from npuscope.model.kernels import WORK_ROLES
from npuscope.model.modules import SEPARATOR, modules_in
from npuscope.model.timeline import Meaning, Slice
from npuscope.store.capture import Capture
from npuscope.store.modules import calls_outward


@dataclass(frozen=True, slots=True)
class ModuleSpan:
    path: str
    depth: int  # of the module in `ModelTree.trail_of`, where the phase has 0
    kernel_rows: Ints  # in time order, and never empty
    call_id: int | None  # the host's call; in the backward pass, the forward one


def module_span(capture: Capture, chosen: Slice) -> ModuleSpan | None:
    """None for a slice of any other track."""
    track, kernels, path = capture.tracks[chosen.track_id], capture.kernels, chosen.category
    if track.meaning != Meaning.MODULES:
        return None
    rows = np.arange(*kernels.numbers("start_ns").searchsorted([chosen.start_ns, chosen.end_ns]))
    module = kernels.texts("module", rows)
    is_own = module.where(lambda one: (one + SEPARATOR).startswith(path + SEPARATOR))
    is_own &= kernels.numbers("device", rows) == (NONE if track.device is None else track.device)
    is_own &= kernels.texts("role", rows).where(WORK_ROLES.__contains__)
    rows, depth = rows[is_own], len(modules_in(path))
    # The last one, as a backward pass can begin with a recomputation.
    calls = calls_outward(capture, kernels.numbers("module_id", rows[-1:]))[:, 0]
    levels_up = len(modules_in(module[is_own][np.array([-1])].tolist()[0])) - depth
    call_id = int(calls[min(levels_up, len(calls) - 1)])
    return ModuleSpan(path, depth, rows, None if call_id == NONE else call_id)
