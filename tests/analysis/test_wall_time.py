"""Steps by wall time: their parts, phases and outliers."""

from itertools import accumulate, pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from npuscope.analysis.step_difference import step_difference
from npuscope.analysis.steps.breakdown import marks_by_wall_time, step_breakdown
from npuscope.analysis.steps.phases import phase_table
from npuscope.cli.main import main
from npuscope.model.progress import Progress
from tests.support.host_runs import Run
from tests.support.samples import sample
from tests.support.traces import EPOCH_NS

GEMM, REDUCE, SEND = "gemm", "ncclKernel_AllReduce", "ncclKernel_SendRecv"
KERNELS = st.tuples(st.sampled_from([GEMM, REDUCE, SEND]), st.integers(2, 40), st.integers(1, 25))
STEPS = st.tuples(st.integers(0, 9), st.integers(5, 30), st.lists(KERNELS, min_size=1, max_size=4))


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(STEPS, min_size=1, max_size=4))
def test_wall_time_equals_counting_each_instant(tmp_path_factory, open_capture, steps):
    run, now_us, spans, busy = Run(), 0, [], {GEMM: set(), REDUCE: set(), SEND: set()}
    for number, (pause_us, length_us, kernels) in enumerate(steps):
        start_us, now_us = now_us + pause_us, now_us + pause_us + length_us
        run.mark(number, start_us, now_us)
        ends_us = [now_us]
        for at, (name, delay_us, duration_us) in enumerate(kernels):
            from_us = start_us + at + delay_us
            args = {"Collective name": "send"} if name == SEND else {}
            run.kernel(start_us + at, from_us, from_us + duration_us, name, **args)
            busy[name].update(range(from_us, from_us + duration_us))
            ends_us.append(from_us + duration_us)
        before_us = spans[-1].stop if spans else 0
        spans.append(range(max(start_us, before_us), max(*ends_us, before_us)))
    capture = open_capture(run.write(tmp_path_factory.mktemp("run")))
    rows = sorted(step_breakdown(capture, Progress()), key=lambda row: row.step)
    exposed = (busy[REDUCE] | busy[SEND]) - busy[GEMM]
    for row, span in zip(rows, spans, strict=True):
        own = set(span)
        parts = own & busy[GEMM], own & exposed, own - busy[GEMM] - exposed
        assert row.parts_ns == tuple(len(part) * 1000 for part in parts)
        assert (row.wall_start_ns - EPOCH_NS, row.wall_ns) == (span.start * 1000, len(span) * 1000)
        assert row.p2p_ns == len(own & exposed & busy[SEND]) * 1000
        assert sum(row.stack_ns) == row.wall_ns
    between_ns = [(after.start - span.stop) * 1000 for span, after in pairwise(spans)]
    assert [row.between_ns for row in rows] == [*between_ns, None]
    marks = marks_by_wall_time(capture, Progress())
    assert [one.end_ns - one.start_ns for one in marks] == [len(span) * 1000 for span in spans]


@pytest.fixture
def serving(tmp_path):
    """Two prefills, and five decodes of which the third is slow on both host and device."""
    lengths_us = [900, 100, 102, 300, 101, 1000, 103]
    run, starts_us = Run(), accumulate((one + 20 for one in lengths_us), initial=0)
    for start_us, length_us in zip(starts_us, lengths_us, strict=False):
        name = "step[EXTEND bs=1 toks=9]" if length_us > 500 else "step[DECODE bs=8]"
        run.mark(name, start_us, start_us + length_us)
        run.kernel(start_us + 1, start_us + 10, start_us + 60)
        if length_us == 300:
            run.kernel(start_us + 3, start_us + 60, start_us + 110, "sort_kernel")
            run.add("aten::nonzero", start_us + 100, start_us + 295)
    return run.write(tmp_path)


def test_a_serving_run_is_summed_up_by_phase(open_capture, serving):
    assert list(phase_table(step_breakdown(open_capture(serving), Progress())).tuples()) == [
        ("prefill", 2, 900_000, 1_000_000, 1_900_000),
        ("decode", 5, 102_000, 300_000, 706_000),
        ("between", 6, 20_000, 20_000, 120_000),
    ]


def test_an_outlier_is_judged_and_explained_within_its_phase(open_capture, serving):
    capture = open_capture(serving)
    assert [at for at, row in enumerate(step_breakdown(capture, Progress())) if row.is_outlier] == [
        3
    ]
    found = step_difference(capture, Progress(), 3)
    assert (found.typical.wall_ns, found.parts_ns) == (102_000, (50_000, 0, 148_000))
    assert (found.host, found.device) == ([("aten::nonzero", 195_000)], [("sort_kernel", 50_000)])


def test_the_command_and_the_report_explain_the_outlier(tmp_path, serving, capsys):
    words = (
        "against the median: +198 µs (+148 µs idle, +50 µs computing). "
        "On the host: +195 µs aten::nonzero. On the device: +50 µs sort_kernel."
    )
    assert main(["steps", str(serving)]) == 0
    assert main(["report", str(serving), "-o", str(tmp_path / "report.html")]) == 0
    for text in (capsys.readouterr().out, (tmp_path / "report.html").read_text("utf-8")):
        assert words in text
        assert "Between steps" in text


def test_a_real_run_idles_and_its_first_step_is_the_outlier(capsys):
    assert main(["steps", str(sample("ascend/ten_steps"))]) == 0
    shares, outlier = capsys.readouterr().out.splitlines()[-2:]
    assert shares == "Of the steps' time: 78% idle, 22% computing."
    assert outlier.startswith("Outlier: Step 1 against the median: +448.6 µs (+449.3 µs idle")


def test_the_commands_and_the_report_do_not_call_earlier_work_idle(tmp_path, capsys):
    run = Run()
    run.mark(0, 0, 15)
    run.kernel(10, 5_000, 7_000)
    run.kernel(12, 7_000, 9_000)
    path, page = str(run.write(tmp_path)), tmp_path / "report.html"
    assert main(["steps", path]) == 0
    assert ": 56% probably work from before the recording, 44% comp" in capsys.readouterr().out
    assert main(["gaps", path, "--edges"]) == main(["report", path, "-o", str(page)]) == 0
    for text in (capsys.readouterr().out, page.read_text("utf-8")):
        assert "Earlier work or a wait" in text


def test_a_wrong_step_is_answered_with_the_right_ones(tmp_path, capsys):
    run = Run()
    run.mark(551, 0, 50)
    run.kernel(10, 20, 30)
    assert main(["model", str(run.write(tmp_path)), "--step", "1"]) == 1
    assert "no step '1'. Its steps: 551." in capsys.readouterr().err


def test_a_slow_step_is_put_down_to_the_cause_of_its_idle_time(open_capture, demo_folder):
    capture = open_capture(demo_folder)
    first, second, _, fourth = (step_difference(capture, Progress(), at) for at in range(4))
    causes = [[cause for cause, _ in one.idle] for one in (first, second, fourth)]
    assert causes == [["compilation"], [], ["python_gc"]]
    assert "ms Compilation. On the host: " in first.in_words("Step 1")
    assert second.device == []  # a faster step is not explained by a few µs more
