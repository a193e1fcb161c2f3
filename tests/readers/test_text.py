"""Ascend's text output: the dialect of its traces, and the join with its kernel tables."""

import json

import pytest

from npuscope.model.kernels import Trait
from npuscope.model.timeline import ARGUMENTS, CALL_STACK, SHAPES, Role
from npuscope.model.trace_marks import TRACK_MARK
from npuscope.model.units import decimal
from tests.support.samples import sample
from tests.support.traces import (
    EPOCH_NS,
    complete,
    flow,
    named,
    slice_named,
    source_tracks,
    write_trace,
)

PYTHON, CANN, HARDWARE, HCCL, HBM = 1, 2, 3, 4, 5
HEADER = "Name,Type,Accelerator Core,Start Time(us),Duration(us),Input Shapes\n"


def at(name, start_ns, duration_ns, pid, tid=1, **fields):
    return complete(name, EPOCH_NS + start_ns, duration_ns, pid, tid, **fields)


def task(name, start_ns, task_type="AI_CORE"):
    return at(name, start_ns, 100, HARDWARE, 7, args={"Task Type": task_type})


def on_npu(pid):
    return {"ph": "M", "name": "process_labels", "pid": pid, "args": {"labels": "NPU 3"}}


def ascend_events():
    op_args = {
        "Sequence number": 4,
        "Input Dims": "2,3;\r\n",
        "Input type": "float;\r\nScalar",
        "Call stack": "net.py(9): forward;\r\ntrain.py(2): step",
    }
    launches = [at("Node@launch", start_ns, 10, CANN) for start_ns in (120, 1900, 2100)]
    kernels = [task("mm", 115), task("add", 2500), task("mm", 5000)]
    sample_ts = decimal(EPOCH_NS)
    return [
        at("ProfilerStep#1", 0, 2000, PYTHON, cat="cpu_op"),
        at("ProfilerStep#2", 2000, 2000, PYTHON, cat="cpu_op"),
        at("aten::mm", 100, 50, PYTHON, cat="cpu_op", args=op_args),
        at("net.py(9): forward", 90, 30, PYTHON, cat="python_function"),
        *launches,
        *kernels,
        *(p for n in range(3) for p in flow("HostToDevice", n, launches[n], kernels[n])),
        task("MEMCPY_ASYNC", 700, "MEMCPY_ASYNC"),
        at("hcom_allReduce__12_0_1", 300, 200, HCCL, 9),
        at("Notify_Wait", 300, 50, HCCL, 10),
        {"ph": "C", "name": "HBM 0/Read", "pid": HBM, "ts": sample_ts, "args": {"Read(MB/s)": 5}},
        {"ph": "C", "name": "ost", "pid": HBM, "ts": sample_ts, "args": {"value": 1, "acc_id": 2}},
        *named(PYTHON, "Python"),
        *named(CANN, "CANN"),
        *named(HARDWARE, "Ascend Hardware", {7: "Stream 7"}),
        *named(
            HCCL, "HCCL", {2: "Group a Communication", 9: "Group b Communication", 10: "Plane 0"}
        ),
        *named(HBM, "HBM"),
        *map(on_npu, (HARDWARE, HCCL, HBM)),
    ]


def row(name, op_type, core, start_ns, duration_ns):
    return (
        f'{name},{op_type},{core},{decimal(EPOCH_NS + start_ns)}\t,{duration_ns / 1000},"""2,3"""\n'
    )


def table(capture, *keys):
    return list(zip(*(capture.kernels.column(key).tolist() for key in keys), strict=True))


@pytest.fixture
def trace(tmp_path):
    return write_trace(tmp_path / "trace_view.json", ascend_events())


def test_processes_become_the_track_tree(trace, open_capture):
    capture = open_capture(trace)
    assert [
        (*track.groups, track.name, track.role, track.unit) for track in source_tracks(capture)
    ] == [
        ("Python", "Thread 1", Role.OPERATOR, ""),
        ("Python", "Thread 1 Python stack", Role.PYTHON, ""),
        ("CANN", "Thread 1", Role.RUNTIME, ""),
        ("Ascend Hardware (NPU 3)", "Stream 7", Role.STREAM, ""),
        ("Communication (NPU 3)", "Group b", "Collectives", Role.COLLECTIVE, ""),
        ("Communication (NPU 3)", "Group b", "Plane 0", Role.PLANE, ""),
        ("Counters (NPU 3)", "HBM", "HBM 0/Read", Role.COUNTER, "MB/s"),
        ("Counters (NPU 3)", "HBM", "ost [2]", Role.COUNTER, ""),
    ]
    assert capture.identity.device == 3


def test_kernels_steps_and_waits_come_from_the_trace_alone(trace, open_capture):
    capture = open_capture(trace)
    assert table(capture, "name", "type", "core", "stream", "step", "wait_ns") == [
        ("mm", "", "AI_CORE", 7, "1", 0),  # before its own launch: the clocks are skewed
        ("hcom_allReduce__12_0_1", "hcom_allReduce_", "COMMUNICATION", -1, "1", 85),
        ("add", "", "AI_CORE", 7, "1", 2000),  # launched in step 1, run during the host's step 2
        ("mm", "", "AI_CORE", 7, "2", 2400),
    ]
    assert capture.kernels.row_of_slice(slice_named(capture, "add").id) == 2
    assert capture.kernels.row_of_slice(slice_named(capture, "MEMCPY_ASYNC").id) is None


def test_details_set_shapes_and_call_stack_apart(trace, open_capture):
    capture = open_capture(trace)
    sections = capture.sections(slice_named(capture, "aten::mm").id)
    assert {section.title: section.fields for section in sections} == {
        ARGUMENTS: (("Sequence number", "4"),),
        SHAPES: (("Input 0", "[2,3]  float"), ("Input 1", "Scalar")),
        CALL_STACK: (("", "net.py(9): forward"), ("", "train.py(2): step")),
    }


def test_a_table_joins_on_name_and_nearest_start(trace, open_capture):
    rows = [
        row("mm", "MatMul", "AI_CORE", 5120, 100),
        row("mm", "MatMul", "AI_CORE", 115, 100),
        row("hcom_allReduce__12_0_1", "hcom_allReduce_", "HCCL", 299, 200),
        row("other", "Cast", "AI_VECTOR_CORE", 2500, 100),
    ]
    trace.with_name("kernel_details.csv").write_text(HEADER + "".join(rows))
    capture = open_capture(trace.parent)
    found = [
        (
            op_type,
            start_ns - EPOCH_NS,
            getattr(capture.slice(slice_id), "start_ns", None) == start_ns,
        )
        for op_type, start_ns, slice_id in table(capture, "type", "start_ns", "slice_id")
    ]
    assert found == [
        ("MatMul", 115, True),
        ("hcom_allReduce_", 300, True),
        ("Cast", 2500, False),
        ("MatMul", 5000, True),
    ]
    assert [(remark.text[:11], remark.count) for remark in capture.receipt.warnings] == [
        ("Rows of the", 1),
        ("Kernels of ", 1),
    ]
    assert capture.summary.slices == 13


def test_starts_that_a_spreadsheet_rounded_still_join_one_row_to_a_slice(trace, open_capture):
    rows = [row("add", "Add", "AI_CORE", 0, 100), row("add", "Add", "AI_CORE", 10_000, 100)]
    trace.with_name("kernel_details.csv").write_text(HEADER + "".join(rows))
    capture = open_capture(trace.parent)
    assert table(capture, "start_ns", "slice_id") == [
        (EPOCH_NS + 300, slice_named(capture, "hcom_allReduce__12_0_1").id),  # from the trace
        (EPOCH_NS + 2500, slice_named(capture, "add").id),
        (EPOCH_NS + 10_000, -1),
    ]


def test_a_table_alone_is_its_own_timeline(tmp_path, open_capture):
    path = tmp_path / "k.csv"
    path.write_text(
        HEADER + row("mm", "MatMul", "AI_CORE", 1, 9) + row("hcom_x", "x", "HCCL", 3, 4)
    )
    capture = open_capture(path)
    assert [track.role for track in source_tracks(capture)] == [Role.STREAM, Role.COLLECTIVE]
    assert slice_named(capture, "mm").start_ns == EPOCH_NS + 1
    assert capture.sections(slice_named(capture, "mm").id) == []


def test_untyped_tasks_are_guessed_by_name_with_a_warning(tmp_path, open_capture):
    tasks = [task(name, 200 * n, "Other") for n, name in enumerate(("Add", "EVENT_WAIT", "Mul"))]
    capture = open_capture(
        write_trace(tmp_path / "t.json", named(HARDWARE, "Ascend Hardware") + tasks)
    )
    assert table(capture, "name") == [("Add",), ("Mul",)]
    assert "guessed" in capture.receipt.warnings[0].text


@pytest.mark.parametrize(
    "run", ["text/level0/rank0_ascend_pt", "text/level2/rank1_ascend_pt", "ten_steps"]
)
def test_a_real_trace_alone_gives_the_kernels_and_steps_of_its_table(run, open_capture):
    folder = sample(f"ascend/{run}/ASCEND_PROFILER_OUTPUT")
    joined, alone = open_capture(folder), open_capture(folder / "trace_view.json")
    keys = ("name", "kind", "step", "start_ns", "duration_ns", "slice_id")
    assert table(alone, *keys) == table(joined, *keys)
    assert joined.receipt.warnings == []


def test_an_unset_id_is_missing_as_in_a_database(tmp_path, open_capture):
    path = tmp_path / "k.csv"
    path.write_text("Model ID," + HEADER + "4294967295," + row("mm", "MatMul", "AI_CORE", 1, 9))
    assert "model_id" in open_capture(path).kernels.empty_keys


def test_columns_named_like_the_hidden_ones_of_the_index_keep_their_values(tmp_path, open_capture):
    path = tmp_path / "kernel_details.csv"
    path.write_text("Name,Start Time(us),Duration(us),Traits,Work Call\nCast,1,2,fast,7\n")
    kernels = open_capture(path).kernels
    keys = {column.title: key for key, column in kernels.columns.items()}
    assert kernels.column(keys["Traits"]).tolist() == ["fast"]
    assert kernels.column(keys["Work Call"]).tolist() == [7]
    assert kernels.has_trait(Trait.CONVERSION).tolist() == [True]


@pytest.mark.parametrize(("mirror", "meaning"), [(True, "unheard of"), (False, "allocated")])
def test_a_declared_track_loses_a_meaning_that_cannot_be(tmp_path, open_capture, mirror, meaning):
    track = {"groups": ["g"], "name": "n", "role": "other", "mirror": mirror, "meaning": meaning}
    mark = {"ph": "M", "name": TRACK_MARK, "pid": 1, "tid": 1, "args": {"track": json.dumps(track)}}
    events = [mark, at("a", 0, 5, 1, args={"size": 3})]
    capture = open_capture(write_trace(tmp_path / "range.json", events))
    assert [(one.name, one.meaning) for one in capture.tracks] == [("n", "")]
    (section,) = capture.sections(slice_named(capture, "a").id)
    assert section.fields == (("size", "3"),)
