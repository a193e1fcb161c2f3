import json
import random

import pytest

import npuscope
from npuscope.analysis.idle.causes import Cause
from npuscope.analysis.idle.explanation import explain
from npuscope.analysis.idle.gaps import find_gaps
from npuscope.analysis.steps.breakdown import StepMode, step_breakdown
from npuscope.cli.main import main
from npuscope.model.progress import Progress
from tests.support.faults import write_gpu
from tests.support.traces import EPOCH_NS, complete, flow, named, write_trace

PYTHON, CANN, DEVICE, GC = 1, 2, 3, 4
MAIN, LAUNCHER = 11, 12
LINE = "train.py(7): step"


def at(name, start_us, end_us, pid, tid, **fields):
    return complete(
        name, EPOCH_NS + start_us * 1000, (end_us - start_us) * 1000, pid, tid, **fields
    )


def kernel(name, start_us, end_us):
    return at(name, start_us, end_us, DEVICE, 2, args={"Task Type": "AI_CORE"})


def planted(path, enqueue_us, launch_us, extra=(), linked=True):
    """The device is idle from 1,000 to 2,000 µs."""
    after = kernel("after", 2000, 2100)
    operator = at("aten::mm", enqueue_us - 5, enqueue_us + 5, PYTHON, MAIN, cat="cpu_op")
    enqueue = at("Enqueue@mm", enqueue_us, enqueue_us + 2, PYTHON, MAIN, cat="enqueue")
    dequeue = at("Dequeue@mm", launch_us - 2, launch_us + 8, PYTHON, LAUNCHER, cat="dequeue")
    launch = at("Node@launch", launch_us, launch_us + 5, CANN, LAUNCHER)
    events = [
        *named(PYTHON, "Python"),
        *named(CANN, "CANN"),
        *named(DEVICE, "Ascend Hardware", {2: "Stream 2"}),
        *named(GC, "Python GC"),
        at(LINE, 0, 3000, PYTHON, MAIN, cat="python_function"),
        at("torch/nn/modules/linear.py(9): forward", 1, 2999, PYTHON, MAIN, cat="python_function"),
        *(kernel("first", 500, 600), kernel("before", 650, 1000), after),
        *(operator, enqueue, dequeue, launch, *extra),
        *flow("async_task_queue", 1, enqueue, dequeue),
    ]
    if linked:
        events += [*flow("async_npu", 2, operator, after), *flow("HostToDevice", 3, launch, after)]
    return write_trace(path / "trace.json", events)


@pytest.mark.parametrize(
    ("cause", "enqueue_us", "launch_us", "holder"),
    [
        (Cause.LATE, 1960, 1980, None),
        (Cause.LATE, 1960, 1980, at("load_batch", 1000, 1900, PYTHON, MAIN, cat="cpu_op")),
        (Cause.QUEUE, 900, 1980, None),
        (Cause.DEVICE, 800, 900, None),
        (Cause.GC, 1960, 1980, at("PythonGC", 1100, 1900, GC, MAIN, cat="GC")),
        (Cause.COMPILATION, 900, 1980, at("AscendCL@opCompile", 1000, 1900, CANN, LAUNCHER)),
        (Cause.COPY, 1960, 1980, at("AscendCL@aclrtMemcpy", 1100, 1900, CANN, MAIN)),
        (Cause.COPY, 800, 900, at("MEMCPY_ASYNC", 1001, 1990, DEVICE, 2)),
        (Cause.SYNCHRONISATION, 1960, 1980, at("aclrtSynchronizeStream", 700, 1010, CANN, MAIN)),
    ],
)
def test_the_top_gap_names_its_planted_cause(
    tmp_path, open_capture, cause, enqueue_us, launch_us, holder
):
    capture = open_capture(planted(tmp_path, enqueue_us, launch_us, [holder] * bool(holder)))
    gaps = find_gaps(capture, Progress())
    assert gaps.duration_ns.tolist() == [1_000_000, 50_000]
    assert gaps.cause.tolist() == [cause.code, Cause.UNKNOWN.code]
    told = explain(capture, gaps, 0)
    assert (told.operator, told.python_line) == ("aten::mm", LINE)
    evidence = [capture.slice(one).name for one in told.evidence]
    chain = ["aten::mm", "Enqueue@mm", "Dequeue@mm", "Node@launch"]
    assert evidence == ([holder["name"], *chain] if holder else chain)


@pytest.mark.parametrize(
    "bystander",
    [
        at("aclrtSynchronizeStream", 700, 1900, CANN, 99),
        at("aclrtSynchronizeStream", 100, 400, CANN, MAIN),
        at("AscendCL@aclopCompileAndExecute", 1000, 1900, CANN, MAIN),
        at("PythonGC", 1100, 1300, GC, MAIN, cat="GC"),
    ],
)
def test_what_did_not_hold_the_launch_up_is_no_cause(tmp_path, open_capture, bystander):
    capture = open_capture(planted(tmp_path, 1960, 1980, [bystander]))
    assert find_gaps(capture, Progress()).cause[0] == Cause.LATE.code


def test_without_a_link_to_the_host_the_cause_is_unknown(tmp_path, open_capture):
    capture = open_capture(planted(tmp_path, 1960, 1980, linked=False))
    gaps = find_gaps(capture, Progress())
    assert "cannot tell" in str(explain(capture, gaps, 0))


@pytest.mark.parametrize(
    ("fault", "cause"), [("late", Cause.LATE), ("sync", Cause.SYNCHRONISATION)]
)
def test_gpu_traces_get_causes_too(tmp_path, open_capture, fault, cause):
    capture = open_capture(write_gpu(tmp_path / "gpu.json", fault))
    assert find_gaps(capture, Progress()).cause[0] == cause.code


@pytest.mark.parametrize("seed", range(5))
def test_gaps_are_exactly_the_free_time(tmp_path, open_capture, seed):
    rng = random.Random(seed)
    spans = [(start := rng.randrange(300), start + rng.randrange(1, 12)) for _ in range(40)]
    events = [*named(DEVICE, "Ascend Hardware"), *(kernel("k", *span) for span in spans)]
    capture = open_capture(write_trace(tmp_path / "t.json", events))
    gaps = find_gaps(capture, Progress())
    busy = {us for span in spans for us in range(*span)}
    starts_us, lengths_us = (gaps.start_ns - EPOCH_NS) // 1000, gaps.duration_ns // 1000
    idle = [us + n for us, length in zip(starts_us, lengths_us, strict=True) for n in range(length)]
    assert sorted(idle) == sorted(set(range(min(busy), max(busy))) - busy)
    assert lengths_us.tolist() == sorted(lengths_us, reverse=True)
    assert gaps.duration_ns.sum() == step_breakdown(capture, Progress(), StepMode.WHOLE)[0].free_ns


def test_the_command_and_the_api_agree(tmp_path, capsys):
    path = str(planted(tmp_path, 1960, 1980))
    assert main(["gaps", path, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    with npuscope.open(path) as profile:
        assert profile.gaps() == printed
        assert profile.gaps(top=1) == printed[:1]
    assert (printed[0]["cause"], printed[0]["next_kernel"]) == ("launched_late", "after")
    assert main(["gaps", path]) == 0
    assert LINE in capsys.readouterr().out


def test_a_capture_without_kernels_has_no_gaps(tmp_path, capsys):
    assert (
        main(["gaps", str(write_trace(tmp_path / "t.json", [complete("f", 0, 5)])), "--json"]) == 0
    )
    assert json.loads(capsys.readouterr().out) == []


def test_the_command_warns_of_what_it_left_out(tmp_path, capsys):
    planted(tmp_path / "rank0_ascend_pt", 1960, 1980)
    (tmp_path / "rank1_ascend_pt" / "FRAMEWORK").mkdir(parents=True)
    assert main(["gaps", str(tmp_path)]) == 0
    assert "rank1_ascend_pt" in capsys.readouterr().err
