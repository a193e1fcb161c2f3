import csv
import io
import json
import random

import pytest

import npuscope
from npuscope.analysis.steps.breakdown import StepMode, step_breakdown, step_of_kernels
from npuscope.cli.main import main
from npuscope.model.progress import Progress
from npuscope.model.units import decimal
from tests.support.kernel_sheets import kernel, write_kernels
from tests.support.traces import EPOCH_NS, complete, flow, named, write_trace

NAMES = ["Add", "Add", "hcom_allReduce_1", "hcom_receive_2", "hcom_batchSendRecv", "xAivKernel"]


def instants(kernels, *prefixes):
    return {
        at
        for _, _, name, start_ns, duration_ns in kernels
        if name.startswith(prefixes)
        for at in range(start_ns, start_ns + duration_ns)
    }


def slow_figures(own, on_device, earlier_end_ns):
    """Counts each ns."""
    computing, communication = instants(own, "Add"), instants(own, "hcom")
    first_ns, last_ns = min(one[3] for one in own), max(one[3] + one[4] for one in own)
    bubble_ns = sum(one[4] for one in own if one[2] == "hcom_receive_2")
    span = set(range(max(first_ns, earlier_end_ns), last_ns))
    return {
        "start_ns": EPOCH_NS + first_ns,
        "end_ns": EPOCH_NS + last_ns,
        "computing_ns": len(computing),
        "communication_ns": len(communication),
        "not_overlapped_ns": len(communication - instants(on_device, "Add")),
        "overlapped_ns": len(communication & instants(on_device, "Add")),
        "free_ns": len(span - instants(on_device, "Add", "hcom")),
        "stage_ns": last_ns - first_ns - bubble_ns,
        "bubble_ns": bubble_ns,
    }


@pytest.mark.parametrize("seed", range(12))
def test_the_breakdown_equals_counting_each_ns(tmp_path, open_capture, seed):
    rng = random.Random(seed)
    kernels = [
        (
            rng.choice([0, 3]),
            rng.choice(["9", "10", "11", ""]) if at else "9",
            rng.choice(NAMES) if at else "Add",
            rng.randrange(400),
            rng.choice([0, 5, rng.randrange(90)]),
        )
        for at in range(rng.randrange(1, 70))
    ]
    lines = ["Device_id,Step Id,Name,Type,Accelerator Core,Start Time(us),Duration(us)"]
    for device, step, name, start_ns, duration_ns in kernels:
        core = "COMMUNICATION" if name.startswith("hcom") else "AI_CORE"
        times = f"{decimal(EPOCH_NS + start_ns)},{decimal(duration_ns)}"
        lines.append(f"{device},{step},{name},{name},{core},{times}")
    (path := tmp_path / "kernel_details.csv").write_text("\n".join(lines) + "\n")
    capture = open_capture(path)
    work = [one for one in kernels if one[2] != "xAivKernel"]
    for mode in (StepMode.MARKED, StepMode.WHOLE):
        groups = {}
        for one in work:
            groups.setdefault((one[0], one[1] if mode is StepMode.MARKED else None), []).append(one)
        rows = step_breakdown(capture, Progress(), mode)
        assert sorted((r.device, r.step) for r in rows) == sorted(k for k in groups if k[1] != "")
        for at, row in enumerate(rows):
            ends_ns = [one.end_ns - EPOCH_NS for one in rows[:at] if one.device == row.device]
            on_device = [one for one in work if one[0] == row.device]
            wanted = slow_figures(groups[row.device, row.step], on_device, max(ends_ns, default=0))
            assert {key: getattr(row, key) for key in wanted} == wanted
        assert rows == sorted(rows, key=lambda row: (row.device, row.start_ns))
    rows, index = step_breakdown(capture, Progress()), step_of_kernels(capture, Progress())
    steps = [rows[at].step if at >= 0 else "" for at in index]
    listed = zip(*(capture.kernels.texts(key).tolist() for key in ("step", "name")), strict=True)
    assert steps == ["" if name == "xAivKernel" else step for step, name in listed]


def test_a_kernel_that_runs_late_stays_in_the_step_that_launched_it(tmp_path, open_capture):
    events = [*named(1, "Python"), *named(2, "Ascend Hardware", {5: "Stream 5"})]
    for step, (host_ns, device_ns) in enumerate([(0, 1200), (1000, 1900)]):
        marker = complete(f"ProfilerStep#{step}", EPOCH_NS + host_ns, 1000, cat="cpu_op")
        operator = complete("aclnnMm", EPOCH_NS + host_ns + 100, 50, cat="cpu_op")
        task = complete("Mm", EPOCH_NS + device_ns, 300, 2, 5, args={"Task Type": "AI_CORE"})
        events += [marker, operator, task, *flow("async_npu", step, operator, task)]
    rows = step_breakdown(open_capture(write_trace(tmp_path / "trace.json", events)), Progress())
    assert [(row.step, row.computing_ns, row.preparing_ns, row.gap_after_ns) for row in rows] == [
        ("0", 300, 1200, 400),
        ("1", 300, 900, None),
    ]


def test_a_long_step_is_an_outlier_and_a_pause_before_a_step_is_apart(tmp_path, open_capture):
    times = [(0, 90), (100, 200), (310, 90), (410, 90), (700, 90), (800, 95)]
    kernels = [kernel("Add", *one, step=str(step)) for step, one in enumerate(times)]
    rows = step_breakdown(open_capture(write_kernels(tmp_path, kernels)), Progress())
    assert [row.step for row in rows if row.is_outlier] == ["1"]
    assert [row.between_ns for row in rows] == [10, 10, 10, 200, 10, None]


def test_without_kernels_the_figures_are_the_vendors(tmp_path):
    write_trace(tmp_path / "trace_view.json", [complete("aten::mm", EPOCH_NS, 50)])
    (tmp_path / "step_trace_time.csv").write_text(
        "Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free,Stage,Bubble\n"
        "7,5,3,1,4,2,10,0\n"
    )
    with npuscope.open(tmp_path) as profile:
        (row,) = profile.steps()
    assert (row["step"], row["vendor"], row["start_ns"]) == ("7", True, None)
    assert (row["computing_ns"], row["not_overlapped_ns"], row["preparing_ns"]) == (
        5000,
        3000,
        None,
    )


def test_the_command_and_the_api_agree_on_unmarked_steps(tmp_path, capsys):
    names = ["Embed", "Norm", "MatMul", "Softmax", "Add", "Sample"] * 8
    kernels = [kernel(name, at * 100, 60, step=None) for at, name in enumerate(names)]
    path = write_kernels(tmp_path, kernels)

    def run(*words):
        assert main(["steps", str(path), *words]) == 0
        return capsys.readouterr()

    with npuscope.open(path) as profile:
        (whole,), inferred = profile.steps(), profile.steps(inferred=True)
        with pytest.raises(ValueError, match="either"):
            profile.steps(whole=True, inferred=True)
    assert (whole["step"], whole["computing_ns"]) == (None, 48 * 60)
    assert [(row["inferred"], row["computing_ns"]) for row in inferred] == [(True, 360)] * 8
    assert json.loads(run("--inferred", "--json").out) == inferred
    (line,) = csv.DictReader(io.StringIO(run("--whole", "--csv").out))
    assert (list(line), line["computing_ns"]) == (list(whole), "2880")
    assert "Try --inferred" in run().err
    assert run("--inferred").out.count("inferred") == 8


def test_layers_are_not_offered_as_steps_inside_a_marked_step(tmp_path, open_capture):
    names = ["Norm", "MatMul", "Softmax", "Add"] * 9
    kernels = [kernel(name, at * 100, 60, step="4") for at, name in enumerate(names)]
    capture = open_capture(write_kernels(tmp_path, kernels))
    (row,) = step_breakdown(capture, Progress(), StepMode.INFERRED)
    assert (row.step, row.inferred, row.computing_ns) == ("4", False, 36 * 60)


def test_work_from_before_the_recording_is_no_part_of_the_first_step(tmp_path, open_capture):
    events = [*named(1, "Python"), *named(2, "Ascend Hardware", {5: "Stream 5"})]
    marker = complete("ProfilerStep#0", EPOCH_NS, 200, cat="cpu_op")
    operator = complete("aclnnMm", EPOCH_NS + 100, 50, cat="cpu_op")
    earlier, task = (
        complete("Mm", EPOCH_NS + at_ns, ns, 2, 5, args={"Task Type": "AI_CORE"})
        for at_ns, ns in ((20, 900), (930, 300))
    )
    events += [marker, operator, earlier, task, *flow("async_npu", 1, operator, task)]
    (row,) = step_breakdown(open_capture(write_trace(tmp_path / "trace.json", events)), Progress())
    assert (row.wall_start_ns, row.parts_ns) == (EPOCH_NS + 920, (300, 0, 10))
