from collections import Counter
from pathlib import Path

import pytest

from npuscope.model.timeline import Role
from npuscope.readers.chrome import chunks
from tests.support.gpu_runs import GpuRun
from tests.support.traces import flow

CASES = Path(__file__).parents[1] / "cases" / "workloads"


@pytest.fixture
def read(tmp_path, open_capture):
    return lambda run: open_capture(run.write(tmp_path / "trace.json"))


def totals_us(capture, key):
    totals, kernels = Counter(), capture.kernels
    for text, ns in zip(kernels.texts(key).tolist(), kernels.numbers("duration_ns"), strict=True):
        totals[text] += int(ns) // 1000
    return totals


def lost(capture):
    return sum(one.count for one in capture.receipt.warnings if "launches" in one.text)


@pytest.mark.parametrize(
    ("case", "key", "wanted"),
    [
        ("gpu_shapes.json", "input_shapes", {"4096,1024;1024,1024": 900, "64,1024;1024,1024": 100}),
        ("gpu_shapes.json", "input_types", {"c10::BFloat16;c10::BFloat16": 1000}),
        (
            "graph_replay_compiled.json",
            "type",
            {"attention_a": 800, "moe_gemm_a": 400, "norm_a": 100},
        ),
        ("xpu_runtime.json", "type", {"aten::mm": 190}),
        ("host_pid_1.json", "type", {"aten::mm": 150, "aten::add": 10}),
        ("deepep.json", "role", {"compute": 300, "collective": 700}),
        ("custom_allreduce/rank2.json", "role", {"compute": 900, "collective": 50}),
        ("rocm_copies_as_kernels.json", "role", {"compute": 400, "copy": 600}),
        ("vllm_steps.json", "step", {"1": 1200, "2": 120}),
        ("serving_step_marks.json", "step", {"1": 2080, "2": 280, "3": 280}),
        ("side_stream_prefetch.json", "step", dict.fromkeys("0123", 1010)),
        ("dataloader.json", "step", dict.fromkeys("012", 900)),
    ],
)
def test_kernel_time_of_each_case(open_capture, case, key, wanted):
    capture = open_capture(CASES / case)
    assert totals_us(capture, key) == wanted
    assert capture.identity.is_gpu
    assert not capture.receipt.warnings


@pytest.mark.parametrize(
    ("case", "phases"),
    [("vllm_steps.json", "prefill decode"), ("serving_step_marks.json", "prefill decode decode")],
)
def test_serving_marks_give_phases(open_capture, case, phases):
    assert [one.phase for one in open_capture(CASES / case).steps] == phases.split()


def test_a_stream_s_synchronisations_are_beside_it(open_capture):
    tracks = open_capture(CASES / "stream_sync.json").tracks
    names = [one.name for one in tracks if one.groups == ("GPU 0",) and not one.is_computed]
    assert names == ["Stream 7", "Stream 7 syncs"]


@pytest.mark.parametrize("chunk_bytes", [300, chunks.CHUNK_BYTES])
def test_inputs_are_spelled_as_on_ascend(read, monkeypatch, chunk_bytes):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", chunk_bytes)
    inputs = [
        ([[2, 3], [], [4]], ["float", "Scalar", "int"], "2,3;;4", "float;Scalar;int"),
        ([[[1, 2], [3]], []], ["TensorList", "Scalar"], "1,2;3;", "TensorList;TensorList;Scalar"),
        ([[], []], ["", ""], "", ""),
        ([[5], 7, [[[{}]]]], None, "5;;", ""),
        (None, 3, "", ""),
    ]
    run = GpuRun()
    for dims, types, _, _ in inputs:
        run.operator("op", **{"Input Dims": dims, "Input type": types})
        run.eager(1)
    kernels = read(run).kernels
    assert kernels.texts("input_shapes").tolist() == [one[2] for one in inputs]
    assert kernels.texts("input_types").tolist() == [one[3] for one in inputs]


@pytest.mark.parametrize("category", ["xpu_driver", "privateuse1_runtime", "privateuse1_driver"])
def test_other_devices_launches_lead_to_operators(read, category):
    run = GpuRun()
    run.operator("aten::mm")
    run.call("launch", ["gemm"], category=category)
    assert totals_us(read(run), "type") == {"aten::mm": 2}


def test_a_host_thread_with_a_stream_s_pid_and_tid_stays_apart(read):
    run = GpuRun(pid=1, tid=7)
    run.events.append({"ph": "M", "name": "process_labels", "pid": 1, "args": {"labels": "GPU 1"}})
    run.operator("aten::mm")
    run.eager(1)
    capture = read(run)
    assert totals_us(capture, "type") == {"aten::mm": 2}
    assert [
        (*one.groups, one.role, one.count) for one in capture.tracks if not one.is_computed
    ] == [
        ("Host", Role.OPERATOR, 1),
        ("Host", Role.RUNTIME, 1),
        ("GPU 1", Role.STREAM, 1),
    ]


def test_any_flow_can_end_on_a_kernel(read):
    run = GpuRun()
    run.operator("aten::mm")
    run.eager(1)
    run.events += flow("own", 1, run.events[0], run.events[-1])
    assert read(run).summary.flows_by_kind["own"] == 1


def test_lost_kernels_are_counted(open_capture):
    assert lost(open_capture(CASES / "lost_first_kernels.json")) == 3


@pytest.mark.parametrize(
    ("calls", "count"),
    [
        ("kernel cudaLaunchKernel hipLaunchKernel cuLaunchKernelEx kernel", 3),
        ("kernel cudaLaunchKernel cudaLaunchKernel", 0),
        ("kernel cudaLaunchKernel cudaDeviceSynchronize cudaLaunchKernel", 1),
        ("kernel cudaMalloc cudaLaunchHostFunc kernel", 0),
        ("hipStreamBeginCapture hipLaunchKernel hipStreamEndCapture hipLaunchKernel kernel", 1),
        ("cudaLaunchKernel cudaStreamEndCapture kernel", 0),
        ("cudaLaunchKernel cuStreamBeginCapture_v2 cudaLaunchKernel kernel", 1),
        ("hipGraphLaunch hipGraphLaunch kernel", 2),
        ("cudaGraphLaunch replay", 0),
    ],
)
def test_which_launches_count_as_lost(read, calls, count):
    run = GpuRun()
    with_kernel = {"kernel": "cudaLaunchKernel", "replay": "cudaGraphLaunch"}
    for name in calls.split():
        run.call(with_kernel.get(name, name), ["k"] * (name in with_kernel))
    assert lost(read(run)) == count


def test_launches_queued_behind_a_busy_stream_are_not_lost(read):
    run = GpuRun()
    run.call("cudaLaunchKernel", ["long"] * 50)
    run.call("cudaLaunchKernel")
    run.call("cudaLaunchKernel", ["side"], stream=8)
    assert lost(read(run)) == 0


@pytest.mark.parametrize(("answered", "count"), [(None, 1), (1, 0), (2, 0)])
def test_a_driver_call_inside_a_runtime_call_is_the_same_launch(read, answered, count):
    run = GpuRun()
    run.call("cudaLaunchKernel", ["k"] * (answered == 1))
    run.now_ns -= 9000
    run.call("cuLaunchKernel", ["k"] * (answered == 2), category="cuda_driver")
    next(one for one in run.events if one["name"] == "cuLaunchKernel")["dur"] = 2
    run.eager(1)
    assert lost(read(run)) == count
