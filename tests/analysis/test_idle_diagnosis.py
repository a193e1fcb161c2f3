"""What the host did while the device idled, and the advice that follows from it."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from npuscope.analysis.findings import advice
from npuscope.analysis.findings.finding import Kind
from npuscope.analysis.findings.rules import review
from npuscope.analysis.host import host_time
from npuscope.analysis.idle.causes import Cause
from npuscope.analysis.idle.gaps import find_gaps, host_time_in_gaps
from npuscope.analysis.idle.table import cause_table, gap_table, host_table
from npuscope.analysis.steps.breakdown import step_breakdown
from npuscope.model.progress import Progress
from tests.analysis.test_gaps import CANN, DEVICE, LAUNCHER, MAIN, PYTHON, at, kernel, planted
from tests.support.host_runs import Run
from tests.support.traces import EPOCH_NS, flow, named, write_trace

LOADER = "enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__"
LOADER_CASE = Path(__file__).parents[1] / "cases" / "workloads" / "dataloader.json"
CAUSES = {
    Kind.HOST_BOUND: (Cause.LATE, Cause.QUEUE),
    Kind.DATA_LOADING: (Cause.DATA_LOADING,),
    Kind.GC: (Cause.GC,),
    Kind.COPY: (Cause.COPY,),
    Kind.COMPILATION: (Cause.COMPILATION,),
    Kind.SYNCHRONISATION: (Cause.SYNCHRONISATION,),
    Kind.DEVICE_WAIT: (Cause.DEVICE,),
    Kind.UNEXPLAINED: (Cause.UNKNOWN,),
}


def siblings(children):
    names = st.sampled_from(["aten::mm", "aten::add", "forward", "layer"])
    return st.lists(st.tuples(names, st.integers(0, 3), children), max_size=3)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    siblings(siblings(siblings(st.just([])))),
    st.lists(st.tuples(st.integers(0, 60), st.integers(0, 40)), min_size=1, max_size=4),
)
def test_host_time_equals_counting_each_instant(tmp_path_factory, open_capture, tree, stretches):
    run, stacks = Run(), {0: ["cudaLaunchKernel"]}
    run.kernel(0, 5, 6)

    def lay_out(nodes, now_us, around):
        for name, pause_us, children in nodes:
            start_us = now_us + pause_us
            now_us = lay_out(children, start_us + 1, [*around, name]) + 1
            run.add(name, start_us, now_us)
            for us in range(start_us, now_us):
                stacks.setdefault(us, [*around, name])
        return now_us

    def owner(us):
        stack = stacks.get(us, [""])
        return next((name for name in stack if name.startswith("aten::")), stack[-1])

    lay_out(tree, 1, [])
    capture = open_capture(run.write(tmp_path_factory.mktemp("run")))
    start_ns, length_ns = np.array(stretches).T * 1000
    found = host_time(capture, Progress(), (EPOCH_NS + start_ns, EPOCH_NS + start_ns + length_ns))
    for number, (start_us, length_us) in enumerate(stretches):
        counted = Counter(map(owner, range(start_us, start_us + length_us)))
        own = found.within(np.arange(len(stretches)) == number).totals()
        assert dict(own) == {name: us * 1000 for name, us in counted.items()}
        assert [ns for _, ns in found.of_span(number, 2)] == [ns for name, ns in own if name][:2]


def test_with_the_edges_the_gaps_are_all_of_the_steps_idle_time(tmp_path, open_capture):
    run = Run()
    run.mark(0, 0, 1000)
    run.kernel(290, 300, 400)
    run.kernel(440, 450, 800)
    run.add("aten::item", 820, 990)
    capture = open_capture(run.write(tmp_path))
    assert gap_table(capture, Progress()).values("duration_ns") == [50_000]
    listed = gap_table(capture, Progress(), edges=True)
    assert list(listed.select("duration_ns", "is_edge", "next_kernel").tuples()) == [
        (300_000, True, "gemm"),
        (200_000, True, None),
        (50_000, False, "gemm"),
    ]
    assert listed.values("host")[1] == [{"name": "aten::item", "ns": 170_000}]
    assert step_breakdown(capture, Progress())[0].idle_ns == 550_000


@pytest.mark.parametrize(("early_us", "wrong_links"), [(0, 0), (40, 0), (0, 1), (40, 1)])
def test_clock_skew_is_measured_and_one_wrong_link_is_none(
    tmp_path, open_capture, early_us, wrong_links
):
    run = Run()
    for start_us in range(1000, 21_000, 1000):
        run.kernel(start_us + early_us, start_us, start_us + 500)
    for _ in range(wrong_links):
        run.kernel(90_000, 20_500, 20_600)
    capture = open_capture(run.write(tmp_path))
    assert capture.summary.skew_ns == early_us * 1000
    notes = [str(one) for one in capture.receipt.notes if "skew" in str(one)]
    assert ["up to 40 µs before" in one for one in notes] == [True] * bool(early_us)
    assert set(find_gaps(capture, Progress()).cause.tolist()) == {Cause.LATE.code}


def test_the_loader_is_the_cause_and_the_hosts_longest_operator(open_capture):
    capture = open_capture(LOADER_CASE)
    listed = gap_table(capture, Progress()).select("duration_ns", "cause", "host_operator")
    assert set(listed.tuples()) == {(5_100_000, "data_loading", LOADER)}
    inner = ~find_gaps(capture, Progress()).is_edge
    totals = host_table(host_time_in_gaps(capture, Progress()).within(inner))
    assert next(iter(totals.tuples()))[:2] == (LOADER, 5_000_000 * len(listed))


def test_the_python_line_is_that_of_the_recorded_call(tmp_path, open_capture):
    stack = {"Call stack": "torch/nn/modules/linear.py(12): forward;\r\ntrain.py(31): step"}
    around = at("aten::linear", 1950, 1970, PYTHON, MAIN, cat="cpu_op", args=stack)
    capture = open_capture(planted(tmp_path, 1960, 1980, [around]))
    assert gap_table(capture, Progress(), 1).values("python_line") == ["train.py(31): step"]


def pauses(holder=None, cat="cpu_op", steps=range(4)):
    """Four steps of 1 ms. In those given, the host pauses between the two kernels."""
    run = Run()
    for step in range(4):
        start_us, first_end_us = step * 1000, step * 1000 + (100 if step in steps else 900)
        run.mark(step, start_us, start_us + 1000)
        run.kernel(start_us, start_us + 2, first_end_us)
        run.kernel(start_us + 895, start_us + 900, start_us + 1000)
        if holder and step in steps:
            run.add(holder, start_us + 90, start_us + 890, cat)
    return run


def tiny_kernels(launched_early=False, pause_us=0, pitch_us=10):
    run = Run()
    for number in range(100):
        start_us = 200 + number * pitch_us + pause_us * (number >= 50)
        run.kernel(2 * number if launched_early else start_us - 2, start_us, start_us + 2)
    return run


def scheduler():
    run = Run()
    for start_us in range(0, 4000, 1000):
        run.mark("step[DECODE bs=8]", start_us, start_us + 300)
        run.kernel(start_us + 1, start_us + 5, start_us + 300)
    return run


def earlier_work():
    run = Run()
    run.mark(0, 0, 100)
    run.kernel(10, 50_000, 51_000)
    return run


def unlinked():
    run = Run()
    run.kernel(None, 0, 100)
    run.kernel(None, 900, 1000)
    return run


@pytest.mark.parametrize(
    ("run", "kind", "next_step"),
    [
        (tiny_kernels(), Kind.HOST_BOUND, "GPU_LAUNCHES"),
        (tiny_kernels(pause_us=800), Kind.HOST_BOUND, "PAUSES_AND_LAUNCHES"),
        (pauses("aten::nonzero"), Kind.HOST_BOUND, "LONG_PAUSES"),
        (scheduler(), Kind.HOST_BOUND, "SCHEDULER"),
        (pauses("cuModuleLoadData", "cuda_runtime", [0]), Kind.COMPILATION, "WARM_UP"),
        (pauses("cuModuleLoadData", "cuda_runtime"), Kind.COMPILATION, "RECOMPILATION"),
        (
            pauses("cudaDeviceSynchronize", "cuda_runtime"),
            Kind.SYNCHRONISATION,
            "STEP_SYNCHRONISATION",
        ),
        (pauses(LOADER, "user_annotation"), Kind.DATA_LOADING, "DATA_LOADING"),
        (pauses("Python GC", "user_annotation"), Kind.GC, "GC"),
        (pauses("cudaMemcpyAsync", "cuda_runtime"), Kind.COPY, "COPY"),
        (tiny_kernels(launched_early=True), Kind.DEVICE_WAIT, "DISPATCH"),
        (tiny_kernels(launched_early=True, pitch_us=200), Kind.DEVICE_WAIT, "UNSEEN_WORK"),
        (unlinked(), Kind.UNEXPLAINED, "RECORD_THE_HOST"),
    ],
)
def test_the_evidence_chooses_the_advice_and_the_sums_are_those_of_the_gaps(
    tmp_path, open_capture, run, kind, next_step
):
    capture = open_capture(run.write(tmp_path))
    (finding,) = review(capture, Progress()).findings
    assert (finding.kind, finding.next_step) == (kind, getattr(advice, next_step))
    sums = cause_table(find_gaps(capture, Progress())).select("cause", "duration_ns").tuples()
    assert finding.at_stake_ns == sum(ns for cause, ns in sums if cause in CAUSES[kind])


def test_waiting_behind_earlier_work_gets_a_warning_and_no_finding(tmp_path, open_capture):
    capture = open_capture(earlier_work().write(tmp_path))
    found = review(capture, Progress())
    assert not found.findings
    assert advice.EARLIER_WORK in [one.obstacle for one in found.others]
    assert "ms after its launch" in str(capture.receipt.warnings[0])


def test_many_tiny_launches_on_an_npu_get_its_advice(tmp_path, open_capture):
    events = [*named(CANN, "CANN"), *named(DEVICE, "Ascend Hardware", {2: "Stream 2"})]
    for start_us in range(10, 1000, 10):
        launch = at("Node@launch", start_us - 3, start_us - 1, CANN, MAIN)
        task = kernel("Add", start_us, start_us + 2)
        events += [launch, task, *flow("HostToDevice", start_us, launch, task)]
    capture = open_capture(write_trace(tmp_path / "trace.json", events))
    (finding,) = review(capture, Progress()).findings
    assert (finding.next_step, finding.at_stake_ns) == (advice.NPU_LAUNCHES, 98 * 8000)


@pytest.mark.parametrize(
    ("calls", "kind", "next_step"),
    [
        ([], Kind.HOST_BOUND, advice.ONE_PAUSE),
        (["aclopCompileAndExecute"], Kind.HOST_BOUND, advice.NPU_JIT),
        (["aclopCompileAndExecute", "opCompile"], Kind.COMPILATION, advice.NPU_JIT),
    ],
    ids=["none", "launch", "compilation"],
)
def test_aclop_gets_its_own_advice(tmp_path, open_capture, calls, kind, next_step):
    extra = [
        at(f"AscendCL@{name}", 1000 + depth, 1900 - depth, CANN, LAUNCHER)
        for depth, name in enumerate(calls)
    ]
    finding = review(open_capture(planted(tmp_path, 900, 1980, extra)), Progress()).findings[0]
    assert (finding.kind, finding.next_step, finding.at_stake_ns) == (kind, next_step, 1_000_000)


def test_advice_about_other_ranks_holds_whether_or_not_they_are_open():
    texts = [text for name, text in vars(advice).items() if name.isupper() and "all ranks" in text]
    assert texts and all("Ranks page" in text and "folder of" not in text for text in texts)


def test_a_summary_counts_its_gaps_in_a_sentence(tmp_path, open_capture):
    (finding,) = review(open_capture(unlinked().write(tmp_path)), Progress()).findings
    assert str(finding.summary) == "The device was idle for 800 µs, in 1 gap."


def test_compiling_in_every_step_recurs_on_several_devices_too(tmp_path, open_capture):
    run = pauses("cuModuleLoadData", "cuda_runtime")
    run.kernel(1, 2, 4000, device=1)
    (finding,) = review(open_capture(run.write(tmp_path)), Progress()).findings
    assert (finding.kind, finding.next_step) == (Kind.COMPILATION, advice.RECOMPILATION)
