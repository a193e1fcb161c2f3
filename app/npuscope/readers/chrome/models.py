"""What an Ascend trace's `args` say of models: their kernels, and the calls that run them."""

import re
from collections.abc import Mapping

import msgspec
import numpy as np

from npuscope.model.arrays import NONE, Array, Ints, look_up
from npuscope.readers.chrome.events import Events
from npuscope.readers.chrome.gpu_events import decode_args, int_column
from npuscope.readers.collector import Collector, Points
from npuscope.readers.meaning.flows import FlowKind
from npuscope.readers.meaning.tasks import KERNEL_CORES, MODEL_TASK, NO_ID, UNTYPED

_CALL = re.compile(r"(AscendCL@)?aclmdl\w*Execute")


class _ModelArgs(msgspec.Struct, gc=False):
    model_id: int = msgspec.field(default=NO_ID, name="Model Id")
    collective_model_id: int = msgspec.field(default=NO_ID, name="model id")
    task_id: int = msgspec.field(default=NONE, name="Task Id")
    connection_id: int = NONE


def model_events(
    events: Events, rows: Ints, slices: Mapping[str, Array], string_ids: Mapping[str, int]
) -> dict[str, Array]:
    """Of these slices of a chunk: the kernels of a model, and the calls and tasks that run one."""
    if not len(rows):
        return {}
    name, category = slices["name"][rows], slices["category"][rows]
    is_task = name == string_ids.get(MODEL_TASK, NONE)
    texts = list(string_ids)
    used = [(at, texts[at]) for at in np.flatnonzero(np.bincount(name)).tolist()]
    is_call = np.isin(name, [at for at, text in used if _CALL.match(text)])
    is_kernel = np.isin(category, [string_ids.get(one, NONE) for one in (*KERNEL_CORES, UNTYPED)])
    is_kernel |= np.isin(name, [at for at, text in used if text.startswith("hcom_")])
    chosen = np.flatnonzero(is_task | is_call | is_kernel)
    if not len(chosen):
        return {}
    found = decode_args(events[rows[chosen]], _ModelArgs)
    model_id = np.minimum(int_column(found, "model_id"), int_column(found, "collective_model_id"))
    model_id[(model_id < 0) | (model_id == NO_ID)] = NONE
    kept = np.flatnonzero((model_id != NONE) | ~is_kernel[chosen] | is_task[chosen])
    if not len(kept):
        return {}
    found, chosen = [found[at] for at in kept.tolist()], chosen[kept]
    return {
        "ref": slices["index"][rows[chosen]].astype(np.int64),
        "start_ns": slices["start_ns"][rows[chosen]],
        "is_task": is_task[chosen],
        "is_call": is_call[chosen],
        "model_id": model_id[kept],
        **{key: int_column(found, key) for key in ("task_id", "connection_id")},
    }


def link_model_calls(events: Mapping[str, Array], collector: Collector) -> None:
    """A launch flow from each call to its task, unless the trace has drawn one."""
    connection = events["connection_id"]
    is_linked = (connection != NONE) & (connection != NO_ID)
    calls, tasks = events["is_call"] & is_linked, events["is_task"] & is_linked
    for kind, _, target in collector.flows:
        if kind == FlowKind.LAUNCH and target.time_ns is not None:
            tasks[tasks] = ~np.isin(events["start_ns"][tasks], target.time_ns)
    call = look_up(connection[calls], events["ref"][calls], connection[tasks])
    ends = Points(call[call != NONE]), Points(events["ref"][tasks][call != NONE])
    collector.add_flows(FlowKind.LAUNCH.value, *ends)
