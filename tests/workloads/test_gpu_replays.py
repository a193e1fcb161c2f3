import gzip
import json
from collections import Counter

import pytest

from npuscope.analysis.ranges.trace import write_range
from npuscope.model.arrays import NONE
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from npuscope.model.timeline import Meaning, first_slice_id
from tests.support.gpu_runs import GpuRun
from tests.support.samples import sample


@pytest.fixture
def run():
    return GpuRun()


@pytest.fixture
def read(run, tmp_path, open_capture):
    return lambda: open_capture(run.write(tmp_path / "trace.json"))


def step_sizes(capture):
    steps = Counter(capture.kernels.texts("step").tolist())
    return [] if list(steps) == [""] else list(steps.values())


def spans(capture):
    (track,) = (one for one in capture.tracks if one.meaning == Meaning.REPLAY)
    found = [capture.slice(first_slice_id(track.id, 0) + at) for at in range(track.count)]
    return [(one.name, one.start_ns, one.duration_ns) for one in found]


@pytest.mark.parametrize("call", ["cudaGraphLaunch", "hipGraphLaunch", "cuGraphLaunch"])
def test_a_replayed_kernel_keeps_its_own_type_and_takes_no_shapes(run, read, call):
    for _ in range(2):
        run.operator("Compiled", **{"Input Dims": [[2, 3]], "Input type": ["float"]})
        run.call(call, ["a", "b"], graph=5)
    run.operator("aten::mm", **{"Input Dims": [[4]], "Input type": ["int"]})
    run.call("cudaLaunchKernel", ["c"], graph=0)
    capture = read()
    kernels = capture.kernels
    assert kernels.texts("type").tolist() == ["a", "b", "a", "b", "aten::mm"]
    assert kernels.texts("input_shapes").tolist() == ["", "", "", "", "4"]
    assert kernels.numbers("replay").tolist() == [1, 1, 2, 2, NONE]
    assert kernels.numbers("graph").tolist() == [5, 5, 5, 5, NONE]
    assert kernels.numbers("graph_node").tolist() == [5 << 32, 5 << 32 | 1] * 2 + [NONE]
    assert capture.slice(int(kernels.numbers("launch_id")[3])).name == call
    assert spans(capture) == [("Replay of graph 5", at, 4000) for at in (1_003_000, 1_013_000)]


def test_a_replay_that_was_called_before_the_recording_is_one(run, read):
    run.call(None, ["a", "b"], graph=5)
    run.call("cudaGraphLaunch", ["a", "b"], graph=5)
    assert read().kernels.numbers("replay").tolist() == [1, 1, 2, 2]


def replay_in_pieces(run, batch, numbered, layers=(12, 12, 12, 12)):
    """Attention runs eagerly between the pieces."""
    for at, size in enumerate((4, *layers, 9)):
        run.eager(1)
        run.replay(f"batch{batch}_{size}", size, 100 * batch + at if numbered else None)
    run.eager(2, "sample")


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize("batches", ["111", "1212", "123", "11211"])
def test_each_replay_of_a_whole_model_is_a_step(run, read, batches, numbered):
    for batch in map(int, batches):
        run.eager(3, "prepare")
        run.replay(f"batch{batch}", 120 + batch, batch if numbered else None)
        run.eager(2, "sample")
    capture = read()
    assert step_sizes(capture) == [125 + int(batch) for batch in batches]


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize("layers", [(12, 12, 12, 12), (11, 13, 11, 13)])
@pytest.mark.parametrize("batches", ["1", "111", "12", "121", "1123"])
def test_each_cycle_of_pieces_is_a_step(run, read, batches, layers, numbered):
    for batch in map(int, batches):
        replay_in_pieces(run, batch, numbered, layers)
    assert step_sizes(read()) == [69] * len(batches)


@pytest.mark.parametrize("numbered", [True, False])
def test_prefills_in_pieces_between_whole_decodes(run, read, numbered):
    for kind in "PDDPD":
        if kind == "P":
            replay_in_pieces(run, 1, numbered)
        else:
            run.eager(1)
            run.replay("decode", 110, 7 if numbered else None)
            run.eager(2, "sample")
    assert step_sizes(read()) == [69, 113, 113, 69, 113]


@pytest.mark.parametrize("kinds", ["PDD", "DDPDD", "DDP"])
def test_an_eager_prefill_is_a_step_of_its_own(run, read, kinds):
    for kind in kinds:
        run.eager(300) if kind == "P" else run.replay("decode", 110)
        run.eager(2, "sample")
    assert step_sizes(read()) == [302 if kind == "P" else 112 for kind in kinds]


def test_the_graphs_of_one_training_step_stay_together(run, read):
    for _ in range(3):
        run.replay("forward", 110)
        run.replay("backward", 230)
        run.eager(150, "optimizer")
    assert step_sizes(read()) == [490] * 3


@pytest.mark.parametrize("replays", [1, 6])
def test_a_small_graph_makes_no_steps_of_an_eager_run(run, read, replays):
    for _ in range(replays):
        run.eager(20)
        run.replay("small", 3)
    capture = read()
    assert (step_sizes(capture), len(spans(capture))) == ([], replays)


def test_an_exported_range_keeps_roles_and_replays(run, read, tmp_path, open_capture):
    for _ in range(3):
        run.call("cudaGraphLaunch", ["gemm", "ncclDevKernel_AllReduce"], graph=5)
    capture, out = read(), tmp_path / "out.json"
    write_range(capture, 1_010_000, 1_030_000, None, OutputFile(out), Progress())
    back = open_capture(out)
    assert back.kernels.texts("role").tolist() == ["compute", "collective"] * 2
    assert back.kernels.numbers("replay").tolist() == [1, 1, 2, 2]
    assert back.kernels.numbers("graph_node").tolist() == [5 << 32, 5 << 32 | 1] * 2
    assert spans(back) == spans(capture)[1:]


@pytest.mark.parametrize(
    ("name", "replays"),
    [
        ("sglang_decode/sglang_Qwen3-8B_decode.json.gz", 1),
        ("vllm_piecewise/graph_execution.json.gz", 25),
    ],
)
def test_one_real_pass_without_its_marks_is_one_step(name, replays, tmp_path, open_capture):
    trace = json.loads(gzip.decompress(sample(f"kineto/{name}").read_bytes()))
    events = trace["traceEvents"]
    trace["traceEvents"] = [one for one in events if "annotation" not in one.get("cat", "")]
    (tmp_path / "trace.json").write_text(json.dumps(trace))
    capture = open_capture(tmp_path / "trace.json")
    assert (step_sizes(capture), len(spans(capture))) == ([len(capture.kernels)], replays)
