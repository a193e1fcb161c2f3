"""A sound capture with one damaged file beside it."""

import json
from contextlib import closing

import npuscope
from npuscope.graph.timing.link import link
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.store import cache
from npuscope.store.loader import find_sources, open_source
from tests.fuzz.mutation import mutated, overwritten
from tests.readers import test_vendor as vendor
from tests.support.executor_logs import log_block
from tests.support.graphs import model_of
from tests.support.sheets import kernel_row, sheet_text
from tests.support.traces import EPOCH_NS, all_slices, complete, named, write_trace

_PAIR = {"0-1": vendor.moved(2, 0.1) | {"Transport Type": "HCCS", "Op Name": vendor.OP}}
_GROUPS = {vendor.GROUP: {"group_name": "tp", "global_ranks": [0, 1]}}
_CONFIG = {"experimental_config": {"_profiler_level": "Level1"}}
_TEXTS = {
    "step_trace_time.csv": vendor.STEPS,
    "step_trace_1.csv": "Device_id,Iteration ID,Iteration End(us),Iteration Time(us),Model ID\n"
    f"0,1,{EPOCH_NS // 1000 + 9},8.5,2\n0,2,{EPOCH_NS // 1000 + 20},8,2\n",
    "operator_memory.csv": vendor.BLOCKS,
    "memory_record.csv": vendor.RECORDS,
    "npu_module_mem.csv": "Component,Timestamp(us),Total Reserved(MB),Device\nHCCL,1.0,4.0,NPU:0\n",
    "communication_matrix.json": json.dumps(
        {
            "step50": {
                "collective": {f"allreduce-{s}@{vendor.GROUP}": _PAIR for s in ("top1", "total")}
            }
        }
    ),
    "../profiler_metadata.json": json.dumps(
        {"distributed_args": {"world_size": 2}, "parallel_group_info": _GROUPS}
    ),
    "../profiler_info.json": json.dumps({"config": _CONFIG, "rank_id": 1}),
    "fusion_op_1.csv": 'Model ID,Fusion Op,Original Ops\n1,ab,a;b\n1,c,"c;ab"\n',
    "ge_profiling_1.txt": log_block(
        ("a", "LaunchKernelWithHandle", 100, 900),
        ("b", "InferShape", 200, 300),
        ("c", "Tiling", 950),
    ),
}
_WRITTEN = {"communication.json": vendor.communication, "analysis.db": vendor.analysis}


def damage_one_of(names, rng, folder):
    name = rng.choice(names)
    output = folder / "rank_ascend_pt" / "ASCEND_PROFILER_OUTPUT"
    output.mkdir(parents=True)
    data = _WRITTEN[name](output).read_bytes() if name in _WRITTEN else _TEXTS[name].encode()
    (output / name).write_bytes((overwritten if name.endswith(".db") else mutated)(data, rng))
    if name.startswith("ge_profiling"):
        return _view(output / name)
    if "communication" in name or name in ("analysis.db", "step_trace_time.csv"):
        json.dumps(_unless_refused(npuscope.ranks, folder), allow_nan=False)  # summaries alone
    events = [
        *named(3, "HCCL", {1: f"Group {vendor.GROUP} Communication"}),
        complete(vendor.OP, EPOCH_NS, 5000, pid=3, tid=1),
        *[complete("ProfilerStep#50", EPOCH_NS, 20_000)] * (name != "step_trace_1.csv"),
    ]
    write_trace(output / "trace_view.json", events)
    rows = [kernel_row(one, EPOCH_NS + 6000 * n, 1500) for n, one in enumerate([vendor.OP, "ab"])]
    (output / "kernel_details.csv").write_text(sheet_text(rows))
    return _view(output.parent)


def _unless_refused(ask, *arguments):
    try:
        return ask(*arguments)
    except InputError:
        return None


def _view(path):
    sources = find_sources(path)
    with closing(open_source(sources[0])) as capture:
        for one in all_slices(capture)[:50]:
            capture.sections(one.id)
        link(model_of("a0>b0 c"), capture, Progress())
        profile = npuscope.Profile(capture)
        for ask in (profile.info, profile.steps, profile.communication, profile.memory):
            json.dumps(_unless_refused(ask), allow_nan=False)
    cache.discard(capture.folder)


SIDE_FILES = {
    "steps": ["step_trace_time.csv", "step_trace_1.csv"],
    "communication": ["communication.json", "communication_matrix.json"],
    "memory": ["operator_memory.csv", "memory_record.csv", "npu_module_mem.csv"],
    "analysis": ["analysis.db"],
    "metadata": ["../profiler_metadata.json", "../profiler_info.json"],
    "fusion": ["fusion_op_1.csv"],
    "log": ["ge_profiling_1.txt"],
}
