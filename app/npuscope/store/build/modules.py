"""Gives each kernel its phase and its module."""

import numpy as np

from npuscope.model.arrays import NONE
from npuscope.model.columns import Texts
from npuscope.model.kernels import COMPUTE_ROLES
from npuscope.model.modules import ModelPhase, ModuleSource
from npuscope.model.side_tables import MODULE_CALLS, SideTable, row_count
from npuscope.model.timeline import FlowRole
from npuscope.store.build.flows import BoundFlows
from npuscope.store.build.kernel_rows import KernelRows
from npuscope.store.modules import has_module_calls, model_places
from npuscope.store.slices import StoredSlices


def add_modules(
    kernels: KernelRows, flows: BoundFlows, slices: StoredSlices
) -> dict[str, list[SideTable]]:
    """Sets `phase`, `module`, `module_source` and `module_id`. Returns the table of host times."""
    operator, launch = (
        slices.host_slices(kernels.numbers(key)) for key in ("operator_id", "launch_id")
    )
    # An operator can hold modules, so its launch says more. A task queue's launch says nothing.
    asker_id = np.where(
        (operator.id == NONE) | (launch.thread == operator.thread), launch.id, operator.id
    )
    places = model_places(slices, asker_id, *flows.ends(FlowRole.BACKWARD))
    phase = places.phase
    if not has_module_calls(slices):  # what else the framework computes is the forward pass
        is_rest = phase.where(ModelPhase.OTHER.__eq__) & (asker_id != NONE)
        phase = phase.replaced(is_rest & kernels.has_role(*COMPUTE_ROLES), ModelPhase.FORWARD.value)
    kernels.derived |= {
        "phase": phase,
        "module": places.module,
        "module_source": Texts((places.call_id != NONE) * 1, ["", ModuleSource.RECORDED.value]),
        "module_id": places.call_id,
    }
    return {MODULE_CALLS: [places.host_times]} if row_count(places.host_times) else {}
