import gzip
import json

import numpy as np
import pytest

from npuscope.graph.launch.build import launch_graph
from npuscope.model.arrays import NONE
from npuscope.model.progress import Progress
from npuscope.model.side_tables import ALLOCATIONS
from npuscope.model.timeline import Meaning, Role
from npuscope.readers.chrome import chunks
from npuscope.readers.kineto.operators import innermost
from npuscope.readers.meaning.flows import FlowKind
from tests.support.traces import complete, flow, named, slice_named, source_tracks, write_trace

HOST, BACKWARD_THREAD, GPU = 100, 101, 1
OLD = {
    "cpu_op": "Operator",
    "user_annotation": "Operator",
    "cuda_runtime": "Runtime",
    "cuda_driver": "Runtime",
    "kernel": "Kernel",
    "gpu_memcpy": "Memcpy",
}


def host(category, name, start_ns, duration_ns, tid=HOST, **args):
    return complete(name, start_ns, duration_ns, HOST, tid, cat=category, args=args)


def device(category, name, start_ns, duration_ns, stream=7, **args):
    args = {"device": GPU, "stream": stream, **args}
    return complete(name, start_ns, duration_ns, GPU, stream, cat=category, args=args)


def memory(time_ns, address, change, allocated, device_type=1):
    args = {"Device Type": device_type, "Device Id": GPU if device_type else -1, "Addr": address}
    args |= {"Bytes": change, "Total Allocated": allocated, "Total Reserved": 4096 * device_type}
    return {**host("cpu_instant_event", "[memory]", time_ns, 0), "ph": "i", "args": args}


def training(flows=True, correlations=True):
    forward = host("cpu_op", "aten::linear", 1000, 2000)
    backward = host("cpu_op", "LinearBackward", 5000, 1000, BACKWARD_THREAD)
    launches = [
        (
            host("cuda_runtime", "cudaLaunchKernel", 1500, 100),
            device("kernel", "gemm", 2000, 500, grid=[4, 3, 2], block=[128, 1, 1]),
        ),
        (
            host("cuda_runtime", "cudaMemcpyAsync", 3500, 100),
            device("gpu_memcpy", "Memcpy HtoD", 3700, 100),
        ),
        (
            host("cuda_driver", "cuLaunchKernel", 5100, 100, BACKWARD_THREAD),
            device("kernel", "gemm_grad", 5300, 500),
        ),
        (
            host("cuda_runtime", "cudaLaunchKernelExC", 7000, 100),
            device("kernel", "ncclKernel_AllReduce", 10_500, 900, stream=20),
        ),
    ]
    events = [
        host("user_annotation", "ProfilerStep#3", 0, 10_000),
        forward,
        host("cpu_op", "aten::addmm", 1200, 1000),
        host("cpu_op", "aten::empty", 1250, 100),
        backward,
        *flow("fwdbwd", 1, forward, backward),
    ]
    for number, (call, task) in enumerate(launches, 1):
        if correlations:
            call["args"]["correlation"] = task["args"]["correlation"] = number
        events += [task, call, *(flow("ac2g", number, call, task) if flows else ())]
    return events


@pytest.fixture
def opened(tmp_path, open_capture):
    def open_(events, **after):
        document = {"schemaVersion": 1, "traceEvents": events, **after}
        path = tmp_path / "trace.json.gz"
        path.write_bytes(gzip.compress(json.dumps(document).encode()))
        return open_capture(path)

    return open_


def texts(capture, key):
    return capture.kernels.texts(key).tolist()


def linked(capture, key):
    ids = capture.kernels.numbers(key).tolist()
    return [None if one == NONE else capture.slice(one).name for one in ids]


def notes(capture):
    return " ".join(remark.text for remark in capture.receipt.notes)


@pytest.mark.parametrize("chunk_bytes", [300, chunks.CHUNK_BYTES])
@pytest.mark.parametrize("style", ["whole", "no flows", "no correlations", "old"])
def test_kernels_are_linked_to_launches_operators_and_steps(
    opened, monkeypatch, style, chunk_bytes
):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", chunk_bytes)
    events = training(style != "no flows", style != "no correlations")
    for event in events if style == "old" else ():
        event["cat"] = {**OLD, "ac2g": "async"}.get(event["cat"], event["cat"])
        if event["pid"] == GPU:
            event["tid"] = f"stream {event['tid']}"
    capture = opened(events)
    assert texts(capture, "name") == ["gemm", "gemm_grad", "ncclKernel_AllReduce"]
    assert texts(capture, "type") == ["aten::addmm", "LinearBackward", "ncclKernel_AllReduce"]
    assert texts(capture, "kind") == ["compute", "compute", "communication"]
    assert texts(capture, "step") == ["3"] * 3
    assert capture.kernels.numbers("stream").tolist() == [7, 7, 20]
    assert capture.kernels.numbers("device").tolist() == [GPU] * 3
    assert capture.kernels.numbers("block_count").tolist() == [24, NONE, NONE]
    calls = ["cudaLaunchKernel", "cuLaunchKernel", "cudaLaunchKernelExC"]
    assert linked(capture, "launch_id") == calls
    assert linked(capture, "operator_id") == ["aten::addmm", "LinearBackward", None]
    assert capture.summary.flows_by_kind == {"ac2g": 4, "fwdbwd": 1, FlowKind.GPU_OPERATOR: 2}
    assert [one.name for one in capture.tracks if one.role is Role.STREAM] == [
        "Stream 7",
        "Stream 20",
    ]
    assert not capture.receipt.warnings


def test_lanes_keep_annotations_and_syncs_off_the_streams(opened):
    capture = opened(
        [
            device("gpu_user_annotation", "ProfilerStep#3", 2000, 4000),
            device("cuda_sync", "Stream Sync", 2000, 100),
            host("python_function", "train.py(1): main", 0, 20_000),
            *training(),
            *named(HOST, "python3", {BACKWARD_THREAD: "thread 101 (pt_autograd_0)"}),
        ]
    )
    assert [(*one.groups, one.name, one.role, one.device) for one in source_tracks(capture)] == [
        ("Host", "Thread 100", Role.OPERATOR, None),
        ("Host", "Thread 100 Python stack", Role.PYTHON, None),
        ("Host", "Thread 100 runtime calls", Role.RUNTIME, None),
        ("Host", "Thread 101 (pt_autograd_0)", Role.OPERATOR, None),
        ("Host", "Thread 101 runtime calls", Role.RUNTIME, None),
        ("GPU 1", "Stream 7", Role.STREAM, GPU),
        ("GPU 1", "Stream 7 annotations", Role.MARKER, GPU),
        ("GPU 1", "Stream 7 syncs", Role.OTHER, GPU),
        ("GPU 1", "Stream 20", Role.STREAM, GPU),
    ]
    assert len({one.thread for one in capture.tracks[:3]}) == 1
    assert [(step.name, step.start_ns) for step in capture.steps] == [("3", 0)]
    assert "call stacks" not in notes(capture)
    sections = capture.sections(slice_named(capture, "gemm").id)
    assert {"grid", "block"} <= {label for one in sections for label, _ in one.fields}


def test_the_launch_graph_follows_streams(opened):
    model, timing = launch_graph(opened(training()), Progress(), "3")
    assert [node.type for node in model.root.nodes][:2] == ["aten::addmm", "LinearBackward"]
    assert timing.matched_kernels == 3
    assert not any("which operators" in remark.text for remark in model.receipt.notes)


def test_identity_may_follow_the_events(opened):
    identity = opened(
        training(),
        distributedInfo={"pg_config": [{"rank": 9}], "backend": "nccl", "rank": 5},
        deviceProperties=[{"id": 0, "name": "Other"}, {"id": GPU, "name": "A100"}],
        host_name="node-2",
    ).identity
    assert (identity.rank, identity.device, identity.host) == (5, GPU, "node-2")
    assert identity.facts == {"Chip": "A100", "Backend": "nccl"}


def test_memory_instants_give_curves_and_allocations(opened):
    wide = 2**64 - 512
    capture = opened(
        [
            *training(),
            memory(500, 8, -64, 0),
            memory(1300, wide, 512, 512),
            memory(4000, wide, -512, 0),
            memory(4500, wide, 256, 256),
            memory(4600, 16, 32, 32, device_type=0),
        ]
    )
    curves = [one for one in capture.tracks if one.role is Role.COUNTER]
    assert [(one.meaning, one.device, one.count, one.unit) for one in curves] == [
        ("", None, 1, "B"),
        (Meaning.ALLOCATED, GPU, 4, "B"),
        (Meaning.RESERVED, GPU, 4, "B"),
    ]
    assert curves[1].value_range[1] == 512
    table = capture.table(ALLOCATIONS)
    columns = (table[key].tolist() for key in ("name", "size_bytes", "start_ns", "end_ns"))
    assert list(zip(*columns, strict=True)) == [
        ("", 64, NONE, 500),
        ("aten::empty", 512, 1300, 4000),
        ("", 256, 4500, NONE),
    ]
    assert capture.summary.slices == 13 + 5
    assert "profile_memory" not in notes(capture)


def test_odd_arguments_cost_only_themselves(opened):
    events = training()
    next(one for one in events if one["name"] == "gemm")["args"]["grid"] = "wide"
    events += [{**device("kernel", "bare", 20_000, 5), "args": None}]
    events += [device("kernel", "backwards", 21_000, -5, correlation=10**30)]
    capture = opened(events, distributedInfo=[], deviceProperties=[3, {"id": {}}])
    assert texts(capture, "type")[::3] == ["aten::addmm", "bare"]
    assert capture.kernels.numbers("device").tolist() == [GPU] * 5
    assert capture.kernels.numbers("duration_ns")[-1] == 0


def test_notes_say_what_to_record(opened):
    said = notes(opened([host("cpu_op", "aten::add", 0, 5)]))
    for remedy in ("with_stack", "record_shapes", "profile_memory", "step()", "Activity.CUDA"):
        assert remedy in said


def test_a_plain_trace_is_not_taken_for_kineto(tmp_path, open_capture):
    events = [complete("run", 0, 5, cat="Runtime"), complete("copy", 5, 5, cat="Memcpy")]
    capture = open_capture(write_trace(tmp_path / "plain.json", events))
    assert [one.role for one in capture.tracks] == [Role.OTHER]
    assert "plain Chrome trace" in notes(capture)


@pytest.mark.parametrize(("op_type", "remedy"), [("N/A", "Level1"), ("Add", "aic_metrics")])
def test_a_kernel_table_says_what_it_lacks(tmp_path, open_capture, op_type, remedy):
    path = tmp_path / "kernel_details.csv"
    path.write_text(
        f"Name,Type,Accelerator Core,Start Time(us),Duration(us)\nadd,{op_type},N/A,10.0,2.0\n"
    )
    assert remedy in notes(open_capture(path))


def test_ascend_core_frequency_has_its_meaning(tmp_path, open_capture):
    sample = {"ph": "C", "name": "AI Core Freq", "pid": 2, "ts": 1, "args": {"MHz": 1800}}
    events = [*named(1, "CANN"), complete("call", 0, 5), *named(2, "AI Core Freq"), sample]
    capture = open_capture(write_trace(tmp_path / "trace_view.json", events))
    assert [one.meaning for one in capture.tracks] == ["", Meaning.CORE_FREQUENCY]


def test_an_npu_trace_stays_one_under_kinetos_keys(opened):
    task = complete("add", 0, 5, args={"Task Type": "AI_CORE"})
    capture = opened([*named(1, "Ascend Hardware"), task], distributedInfo={"rank": 1})
    assert texts(capture, "core") == ["AI_CORE"]


@pytest.mark.parametrize("seed", range(20))
def test_innermost_agrees_with_a_search(seed):
    random = np.random.default_rng(seed)
    start_ns = np.sort(random.integers(0, 100, seed * 3))
    end_ns = start_ns + random.integers(0, 40, len(start_ns))
    from_ns = random.integers(0, 140, 100)
    to_ns = from_ns + random.integers(0, 10, 100)
    expected = [
        max(np.flatnonzero((start_ns <= first) & (last <= end_ns)), default=NONE)
        for first, last in zip(from_ns, to_ns, strict=True)
    ]
    assert innermost(start_ns, end_ns, from_ns, to_ns).tolist() == expected
