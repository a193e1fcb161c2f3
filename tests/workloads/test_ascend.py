"""Graph mode, ACL graphs, current task types and implausible data, in Ascend captures."""

import shutil
from pathlib import Path

import apsw
import pytest

import npuscope
from npuscope.model.timeline import Meaning, Role
from tests.support.samples import sample
from tests.support.sheets import kernel_row, write_sheet
from tests.support.traces import complete, flow, named, write_trace

CASES = Path(__file__).parents[1] / "cases" / "workloads"
NO_ID = 4294967295
US = 1000


def rows(path, question, *keys):
    with npuscope.open(path) as profile:
        return [tuple(row[key] for key in keys) for row in getattr(profile, question)()]


def texts(capture, key):
    return capture.kernels.texts(key).tolist()


def numbers(capture, key):
    return capture.kernels.numbers(key).tolist()


def warnings(capture):
    return [str(one) for one in capture.receipt.warnings]


def test_a_2023_export_has_collectives_and_iterations():
    found = rows(
        CASES / "mindspore_allreduce.json", "steps", "step", "computing_ns", "not_overlapped_ns"
    )
    assert found == [("1", 200_000, 800_000)]


@pytest.mark.parametrize("cells", [{}, {"Step Id": 1}])
def test_collectives_that_the_table_lacks_come_from_the_trace(tmp_path, open_capture, cells):
    folder = tmp_path / "mindstudio_profiler_output"
    table = [
        kernel_row("Default/net/MatMul-op1", 10_000 * US, 100 * US, **cells),
        kernel_row("Default/opt/Add-op3", 10_900 * US, 100 * US, **cells),
    ]
    write_sheet(folder / "op_summary_1.csv", table)
    shutil.copy(CASES / "mindspore_allreduce.json", folder / "msprof_1.json")
    capture = open_capture(tmp_path)
    assert texts(capture, "role") == ["compute", "collective", "compute"]
    assert (texts(capture, "step"), warnings(capture)) == (["1"] * 3, [])


def test_a_real_2023_iteration():
    folder = sample("ascend/mindspore_2023")
    (path,) = folder.glob("*/device_0/timeline/msprof_0_2_1.json")
    ((computing_ns, exposed_ns),) = rows(path, "steps", "computing_ns", "not_overlapped_ns")
    assert computing_ns == pytest.approx(5_914_580, abs=2000)
    assert exposed_ns == pytest.approx(41_534_300, abs=2000)


def test_a_step_trace_sheet_marks_steps(open_capture):
    capture = open_capture(CASES / "om_step_trace")
    spans = [(one.name, one.start_ns, one.end_ns) for one in capture.steps]
    assert spans == [("1", 995_000, 1_205_000), ("2", 1_995_000, 2_205_000)]
    assert rows(CASES / "om_step_trace", "steps", "computing_ns", "free_ns") == [(200_000, 0)] * 2


def test_a_step_trace_of_another_time_is_left_out(tmp_path, open_capture):
    shutil.copytree(CASES / "om_step_trace", tmp_path / "run")
    (sheet,) = tmp_path.rglob("step_trace*.csv")
    sheet.write_text(sheet.read_text().replace("205.000", "205000.000"))
    capture = open_capture(tmp_path)
    assert not capture.steps
    assert "step trace was left out" in warnings(capture)[0]


@pytest.mark.parametrize(
    ("models", "runs", "steps"),
    [
        ([7, 1, 1, 1], [1, 1, 1, 2], ["", "1", "1", "2"]),
        ([NO_ID] * 4, [1] * 4, [""] * 4),
    ],
)
def test_infer_ids_are_steps(tmp_path, open_capture, models, runs, steps):
    table = [
        kernel_row("mm", at * 10 * US, US, **{"Model ID": model, "Infer ID": run})
        for at, (model, run) in enumerate(zip(models, runs, strict=True))
    ]
    assert texts(open_capture(write_sheet(tmp_path / "op_summary.csv", table)), "step") == steps


def test_current_task_types_name_cores(tmp_path, open_capture):
    cores = ["AI_CORE", "AI_VECTOR_CORE", "MIX_AIC", "MIX_AIV", "AI_CPU", "SIMT"]
    trace = open_capture(CASES / "level0_task_types.json")
    assert (texts(trace, "core"), warnings(trace)) == (cores, [])
    types = [name.removeprefix("k_") for name in texts(trace, "name")]
    table = [kernel_row("k", at * US, US, core) for at, core in enumerate(types)]
    assert texts(open_capture(write_sheet(tmp_path / "op_summary.csv", table)), "core") == cores
    path = edited("aclgraph_late.db", tmp_path, "UPDATE COMPUTE_TASK_INFO SET taskType = 3")
    assert set(texts(open_capture(path), "core")) == {"AI_CORE"}


def test_a_current_database_is_read_whole(open_capture):
    capture = open_capture(CASES / "schema_1_2.db")
    assert "ENUM_" not in str(capture.receipt)
    assert [one.unit for one in capture.tracks if one.role is Role.COUNTER] == ["B/s"]


def test_memory_is_on_the_device_that_ran(open_capture):
    ((device, size, alive),) = rows(
        CASES / "memory_wrong_device", "memory", "device", "allocated_bytes", "alive"
    )
    assert (device, size, [one["size_bytes"] for one in alive]) == (1, 164 << 20, [64 << 20])
    assert "name NPU 0" in str(open_capture(CASES / "memory_wrong_device").receipt.notes)


def test_memory_on_several_devices_stays_there(tmp_path):
    shutil.copytree(CASES / "memory_wrong_device", tmp_path / "run")
    (sheet,) = tmp_path.rglob("memory_record.csv")
    sheet.write_text(sheet.read_text().replace("NPU:1", "NPU:0", 1))
    found = rows(tmp_path, "memory", "device", "alive")
    assert [(device, len(alive)) for device, alive in found] == [(0, 0), (1, 0)]


def edited(name, folder, sql):
    path = Path(shutil.copy(CASES / name, folder))
    db = apsw.Connection(str(path))
    db.execute(sql)
    db.close()
    return path


def graph_export(folder, call="aclmdlRIExecuteAsync", *, table=False, drawn=False):
    """As `aclgraph_late.db`, in text, with an eager kernel during the first replay."""
    events, listed = named(1, "CANN") + named(2, "Ascend Hardware", {40: "Stream 40"}), []

    def task(name, start_us, duration_us, stream, kind, model=NO_ID, number=0, connection=-1):
        args = {"Task Type": kind, "Model Id": model, "Task Id": number}
        args["connection_id"] = connection
        events.append(complete(name, start_us * US, duration_us * US, 2, stream, args=args))
        if kind == "AI_CORE":
            listed.append(kernel_row(name, start_us * US, duration_us * US))
        return events[-1]

    for at, start_us in enumerate((100, 6100, 12100)):
        args = {"level": "acl", "connection_id": at}
        events.append(host := complete(f"AscendCL@{call}", start_us * US, 50 * US, args=args))
        begin = task("MODEL_EXECUTE", start_us + 90, 5, 2, "MODEL_EXECUTE", connection=at)
        events += flow("HostToDevice", at, host, begin) if drawn else []
        task("NOTIFY_WAIT", start_us + 96, 914, 2, "NOTIFY_WAIT", connection=at)
        for node, name in enumerate(("RmsNorm", "MatMulV2", "SwiGlu")):
            task(name, start_us + 100 + 300 * node, 300, 40, "AI_CORE", 48, node)
    task("eager", 1000, 10, 3, "AI_CORE")
    if table:
        write_sheet(folder / "mindstudio_profiler_output" / "op_summary_1.csv", listed)
    write_trace(folder / "mindstudio_profiler_output" / "msprof_1.json", events)
    return folder


@pytest.mark.parametrize("form", ["late", "captured", "trace", "table", "drawn"])
def test_acl_replays(tmp_path, open_capture, form):
    if is_database := form in ("late", "captured"):
        capture = open_capture(CASES / f"aclgraph_{form}.db")
    else:
        capture = open_capture(graph_export(tmp_path, table=form == "table", drawn=form == "drawn"))
    replayed = capture.kernels.numbers("replay") > 0

    def own(key):
        return capture.kernels.numbers(key)[replayed].tolist()

    assert own("replay") == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert own("model_id") == own("graph") == [48] * 9
    assert capture.kernels.numbers("model_id")[~replayed].tolist() == ([] if is_database else [-1])
    assert own("graph_node") == [40 << 32 | task for task in range(3)] * 3
    calls = [capture.slice(one) for one in own("launch_id")]
    assert all(one.name.endswith("aclmdlRIExecuteAsync") for one in calls)
    leads_ns = [start - one.start_ns for start, one in zip(own("start_ns"), calls, strict=True)]
    assert leads_ns == [100 * US, 400 * US, 700 * US] * 3
    if form == "captured":
        captured = [capture.slice(one) for one in own("captured_id")]
        assert [one.start_ns % 10**6 for one in captured] == [100 * US, 150 * US, 200 * US] * 3
    else:
        assert own("captured_id") == [-1] * 9
    assert capture.summary.flows_by_kind["HostToDevice"] == 3
    assert [one.count for one in capture.tracks if one.meaning == Meaning.REPLAY] == [3]
    assert warnings(capture) == []


def test_a_collective_of_a_graph_is_replayed(tmp_path, open_capture):
    path = edited(
        "aclgraph_captured.db",
        tmp_path,
        "INSERT INTO COMMUNICATION_OP SELECT 5, startNs + 1, endNs, 3, 5, rowid, 5, 0 "
        "FROM TASK WHERE connectionId = 3",
    )
    capture = open_capture(path)
    assert numbers(capture, "replay") == [1] * 4 + [2] * 4 + [3] * 4
    nodes = numbers(capture, "graph_node")
    assert (nodes, len(set(nodes) - {-1})) == (nodes[:4] * 3, 4)


def test_a_static_model_is_no_replay(tmp_path, open_capture):
    capture = open_capture(graph_export(tmp_path, "aclmdlExecuteAsync"))
    assert (set(numbers(capture, "model_id")), set(numbers(capture, "replay"))) == ({48, -1}, {-1})


def test_a_static_model_beside_a_graph_is_no_replay(tmp_path, open_capture):
    path = edited(
        "aclgraph_late.db",
        tmp_path,
        "INSERT INTO STRING_IDS VALUES (99, 'aclmdlExecute');"
        "UPDATE CANN_API SET name = 99 WHERE connectionId = 11",
    )
    assert numbers(open_capture(path), "replay") == [1, 1, 1, -1, -1, -1, 2, 2, 2]


def test_an_impossible_duration_is_named(open_capture):
    (warning,) = warnings(open_capture(CASES / "impossible_duration.json"))
    assert "implausible" in warning
    assert warning.endswith("(1 in all; at add_a)")


@pytest.mark.parametrize(
    ("kernels", "warns"),
    [
        ([("a", 0, 900, 2, 1), ("b", 100, 50, 2, 2), ("c", 200, 50, 2, 3)], True),
        ([("a", 0, 9000, 2, 1), ("b", 100, 50, 2, 2)], True),
        ([("a", 0, 9000, 2, 1), ("b", 100, 50, 3, 2), ("c", 200, 50, 3, 3)], False),
        ([("sub", 0, 9000, 2, 1), ("b", 100, 50, 2, 1), ("c", 200, 50, 2, 1)], False),
        ([("AivKernel", 0, 9000, 2, 1), ("b", 100, 50, 2, 2), ("c", 200, 50, 2, 3)], False),
        ([("early", 0, 9000, 2, 1), ("b", 100, 8950, 2, 2), ("c", 200, 8900, 2, 3)], False),
    ],
)
def test_only_an_overrun_warns(tmp_path, open_capture, kernels, warns):
    table = [
        kernel_row(name, start * US, length * US, **{"Stream ID": stream, "Task ID": task})
        for name, start, length, stream, task in kernels
    ]
    assert bool(warnings(open_capture(write_sheet(tmp_path / "k.csv", table)))) == warns


def test_mixed_decimal_marks(open_capture):
    capture = open_capture(CASES / "mixed_decimal_marks")
    assert numbers(capture, "duration_ns") == [2780, 4260]
    assert "mixes decimal commas and points" in warnings(capture)[0]


@pytest.mark.parametrize(
    ("cells", "durations_ns", "warns"),
    [
        (["0.5", "88.16", "2,780"], [500, 88_160, 2780], True),
        (["0,5", "88,16", "2.780"], [500, 88_160, 2780], True),
        (["0.5", "1,234.5", "2,780"], [500, 1_234_500, 2_780_000], False),
        (["5", "88", "2,780"], [5000, 88_000, 2_780_000], False),
    ],
)
def test_marks_within_a_column(tmp_path, open_capture, cells, durations_ns, warns):
    lines = [f"k;{at}.25;{cell};0.5\n" for at, cell in enumerate(cells)]
    path = tmp_path / "k.csv"
    path.write_text("Name;Start Time(us);Duration(us);aiv_vec_ratio\n" + "".join(lines))
    capture = open_capture(path)
    assert (numbers(capture, "duration_ns"), bool(warnings(capture))) == (durations_ns, warns)


def test_a_carrier_counts_for_nothing():
    found = rows(CASES / "aicpu_carrier", "steps", "computing_ns", "not_overlapped_ns", "free_ns")
    assert found == [(200_000, 20_000, 10_000)]


def test_dispatch_and_combine_are_fused(open_capture):
    assert texts(open_capture(CASES / "mc2_dispatch"), "role") == ["compute", "fused"] * 2


def test_real_notes_are_true(open_capture):
    assert "no memory records" not in str(open_capture(sample("ascend/insight_cache")).receipt)
    pipeline = open_capture(sample("ascend/pipeline/rank_0_ascend_pt"))
    assert [one.name for one in pipeline.steps] == ["13"]
    assert "Record" not in str(pipeline.receipt)
