"""Replayed kernels take what is known of the launches that were captured."""

import pytest

import npuscope
from npuscope.store.build.captured_graphs import CaptureTraces
from npuscope.store.loader import find_sources
from tests.support.databases import Profile, span
from tests.support.model_runs import ModelRun

PLAIN = ("norm", "gemm")


def captured(folder, name, size, graphs=(PLAIN,), named=True, marked=False, modules=True):
    """Each node is launched by `aten::<name>` in a module of its own, with `size` rows."""
    run = ModelRun()
    run.operator("aten::warm_up", 5)
    with run.span(f"capture_{size}_FULL" if marked else "start", "user_annotation"):
        for piece, graph in enumerate(graphs):
            with run.span("cudaStreamBeginCapture", "cuda_runtime"):
                pass
            for kernel in graph:
                inputs = {"Input Dims": [[size, 8], [8, 4]], "Input type": ["float", "float"]}
                operator = "aten::mm" if kernel == "gemm" else f"aten::{kernel}"
                args = {"correlation": len(run.events) + 1} | ({"kernel": kernel} if named else {})
                with (
                    run.module(f"{kernel}_{piece}") if modules else run.span("work"),
                    run.span(operator, **inputs),
                    run.span("cudaLaunchKernel", "cuda_runtime", **args),
                    run.span("cuLaunchKernel", "cuda_driver"),
                ):
                    pass
            with run.span("cudaStreamEndCapture", "cuda_runtime"):
                pass
    (folder / "capture_traces").mkdir(exist_ok=True)
    return run.write(folder / "capture_traces").replace(folder / "capture_traces" / name)


def replayed(folder, *sizes, graphs=(PLAIN,), streams=1):
    """A step for each batch size; None has no mark."""
    run = ModelRun()
    for size in sizes:
        with run.span(f"step[DECODE bs={size}]" if size else "loop", "user_annotation"):
            for graph in graphs:
                args = {"correlation": len(run.events) + 1, "device": 0}
                with run.span("cudaGraphLaunch", "cuda_runtime", **args):
                    pass
                for at, kernel in enumerate(graph):
                    run.now_us += 2
                    stream = 7 + at % streams
                    span_us = run.now_us, run.now_us + 1
                    run.add(kernel, *span_us, "kernel", 0, stream, stream=stream, **args)
    return run.write(folder)


def texts(capture, key):
    return capture.kernels.texts(key).tolist()


def rows(capture):
    return [shapes.partition(",")[0] for shapes in texts(capture, "input_shapes")]


def warned(capture):
    return " ".join(one.text for one in capture.receipt.warnings)


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("marked", [True, False])
def test_each_batch_takes_its_own_graph(tmp_path, open_capture, monkeypatch, named, marked):
    for size in (4, 8, 16, 32):
        name = f"t{size}.json" if marked else f"bs_{size}_rank0.json"
        captured(tmp_path, name, size, named=named, marked=marked)
    read, passes_in = [], CaptureTraces._passes_in
    monkeypatch.setattr(
        CaptureTraces, "_passes_in", lambda self, path: read.append(path) or passes_in(self, path)
    )
    capture = open_capture(replayed(tmp_path, 16, 7, 16))
    assert rows(capture) == ["16", "16", "8", "8", "16", "16"]
    assert texts(capture, "framework_operator") == ["aten::norm", "aten::mm"] * 3
    assert texts(capture, "module") == ["norm_0", "gemm_0"] * 3
    assert texts(capture, "work_shapes")[:2] == ["", "16,8;8,4"]
    assert texts(capture, "type") == [*PLAIN] * 3
    assert set(texts(capture, "module_source")) == {"captured"}
    assert (len(read), warned(capture)) == (2, "")
    assert any("names were not compared" in one.text for one in capture.receipt.notes) != named


@pytest.mark.parametrize(
    ("sizes", "size", "named", "why"),
    [
        ((8, 16), None, True, "several captured graphs with different shapes"),
        ((8,), None, False, "number of kernels alone"),
        ((64,), 8, True, "another batch size"),
    ],
)
def test_no_shapes_that_may_be_wrong(tmp_path, open_capture, sizes, size, named, why):
    for one in sizes:
        captured(tmp_path, f"bs_{one}.json", one, named=named)
    capture = open_capture(replayed(tmp_path, size))
    assert texts(capture, "module") == ["norm_0", "gemm_0"]
    assert rows(capture) == texts(capture, "work_shapes") == ["", ""]
    assert why in warned(capture)


PIECES = (("embed",), PLAIN, PLAIN, ("head",))


@pytest.mark.parametrize(
    ("capture_with", "replay_with", "why"),
    [
        ({}, {"graphs": [(*PLAIN, "add")]}, "they run 3 kernels, and the closest graph"),
        ({}, {"graphs": [("norm", "gemv")]}, "kernel 2 of 2 has another name"),
        ({"named": False}, {"streams": 2}, "several streams"),
        ({"named": False, "size": 64}, {}, "their batch size is 8, that of t.json is 64"),
        ({"graphs": PIECES}, {"graphs": PIECES[::-1]}, "all the pieces of t.json in order"),
        ({"graphs": PIECES}, {"graphs": PIECES[1:]}, "all the pieces of t.json in order"),
        ({"graphs": ()}, {}, "t.json holds no whole graph"),
    ],
)
def test_refusals(tmp_path, open_capture, capture_with, replay_with, why):
    captured(tmp_path, "t.json", **{"size": 8, "marked": True} | capture_with)
    capture = open_capture(replayed(tmp_path, 8, **replay_with))
    assert {*texts(capture, "operator"), *rows(capture), *texts(capture, "module_source")} == {""}
    assert why in warned(capture)


@pytest.mark.parametrize("size", [8, None])
def test_equal_pieces_pair_in_order(tmp_path, open_capture, size):
    captured(tmp_path, "bs_8.json", 8, PIECES)
    capture = open_capture(replayed(tmp_path, size, size, graphs=PIECES))
    modules = ["embed_0", "norm_1", "gemm_1", "norm_2", "gemm_2", "head_3"]
    assert texts(capture, "module") == modules * 2


@pytest.mark.parametrize("content", [b"", b"\x1f\x8bbroken", b'{"traceEvents": [{"ph": "X", "na'])
def test_a_broken_capture_trace_is_a_warning_until_it_is_replaced(tmp_path, open_capture, content):
    captured(tmp_path, "bs_8.json", 8).write_bytes(content)
    path = replayed(tmp_path, 8)
    assert "bs_8.json was left out" in warned(open_capture(path))
    trace = captured(tmp_path, "bs_8.json", 8)
    assert rows(open_capture(path)) == ["8", "8"]
    assert trace in find_sources(path)[0].all_files


def test_paired_kernels_without_modules_do_not_lack_a_trace(tmp_path):
    captured(tmp_path, "bs_8.json", 8, modules=False)
    with npuscope.open(replayed(tmp_path, 8)) as profile:
        tree = str(profile.model())
    assert "not_recorded" in tree
    assert "replay" not in tree


def test_a_recorded_acl_capture_with_marked_modules(tmp_path, open_capture):
    profile = Profile()
    for at, name in enumerate(("Norm", "Linear")):
        start_ns = 1000 + 1000 * at
        row = span(start_ns, start_ns + 900) | {"message": name, "domainId": "Module"}
        profile.operator(
            f"aten::{name.lower()}", start_ns + 100, start_ns + 800, connections=[at + 1]
        )
        thread = profile.tables["PYTORCH_API"][-1]["globalTid"]
        profile.event("MSTX_EVENTS", globalTid=thread, **row)
        profile.call("launch", start_ns + 500, start_ns + 600, tid=2, connection=at + 1)
    for start_ns in (10_000, 20_000):
        profile.call("aclmdlRIExecuteAsync", start_ns, start_ns + 50, connection=start_ns)
        profile.task("MODEL_EXECUTE", start_ns + 100, start_ns + 110, connection=start_ns)
        profile.task("NOTIFY_WAIT", start_ns + 110, start_ns + 900, connection=start_ns)
        for at in range(2):
            begin_ns = start_ns + 200 + 200 * at
            profile.kernel(f"k{at}", begin_ns, begin_ns + 100, stream=40, connection=at + 1)
            profile.tables["TASK"][-1]["modelId"] = 48
    capture = open_capture(profile.write(tmp_path / "graph.db"))
    assert texts(capture, "framework_operator") == ["aten::norm", "aten::linear"] * 2
    assert texts(capture, "module") == ["Norm", "Linear"] * 2
    assert set(texts(capture, "module_source")) == {"captured"}
    launches = {capture.slice(one).name for one in capture.kernels.numbers("launch_id").tolist()}
    assert launches == {"Node@aclmdlRIExecuteAsync"}
