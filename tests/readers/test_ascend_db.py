import random
from contextlib import closing

import apsw
import numpy as np
import pytest

from npuscope.model.errors import InputError
from npuscope.model.timeline import CALL_STACK, PMU, SHAPES, Role, Window, first_slice_id
from npuscope.readers.ascend_db import database
from tests.support.databases import (
    ACL,
    EPOCH_NS,
    NOT_SET,
    PYTHON_CALL,
    QUEUE,
    Profile,
    global_tid,
    span,
)
from tests.support.samples import sample
from tests.support.traces import source_tracks


@pytest.fixture
def opened(tmp_path, open_capture):
    def open_(profile, without=(), sql=""):
        path = profile.write(tmp_path / f"{len(list(tmp_path.iterdir()))}.db", without)
        with closing(apsw.Connection(str(path))) as db:
            db.execute(sql)
        return open_capture(path)

    return open_


def training_step():
    p = Profile()
    p.step(7, 0, 1000)
    p.add("RANK_DEVICE_MAP", rankId=3, deviceId=0)
    p.add("HOST_INFO", hostUid="0", hostName="node1")
    p.add("NPU_INFO", id=0, name="Ascend910B")
    p.operator("ProfilerStep#7", 0, 1000)
    p.operator("train.py(1): main", 5, 1100, type=PYTHON_CALL)
    p.operator(
        "aten::mm", 10, 90, connections=[1, 2], stack=["inner", "outer"], sequenceNumber=4,
        fwdThreadId=0, inputShapes="float;\r\nint", inputDtypes="2,3;\r\n",
    )  # fmt: skip
    # Old writers reuse launch ids for other flows: 1 is also the queue's, 2 also backward's.
    p.operator("Enqueue", 20, 25, connections=[1], type=QUEUE)
    p.operator("Dequeue@mm", 30, 60, tid=2, connections=[1], type=QUEUE)
    p.operator("MmBackward", 300, 350, tid=3, connections=[2], sequenceNumber=4, fwdThreadId=1)
    p.operator("HcclAllreduce", 400, 450, connections=[2], sequenceNumber=-1, fwdThreadId=0)
    p.call("aclnnMm", 32, 58, tid=2, level=ACL)
    p.call("launch", 35, 40, tid=2, connection=1)
    p.call("launch", 410, 420, tid=2, connection=2)
    p.task("AI_CORE", 99, 201, connection=1)
    kernel = p.kernel("Mm_1", 100, 200, connection=1, opType="MatMul", inputShapes='"2,3;"')
    p.pmu(kernel, aic_mac_time=1500, aic_mac_ratio=0.1 + 0.2)
    p.collective("allReduce_1", 500, 600, connection=2, opType="allReduce")
    p.add("ENUM_HCCL_LINK_TYPE", id=1, name="HCCS")
    p.event(
        "COMMUNICATION_TASK_INFO", globalTaskId=p.task("SDMA", 510, 520, stream=4, connection=2),
        taskType="Memcpy", planeId=1, groupName="world", linkType=1, rdmaType=65535,
        dstRank=NOT_SET, size=NOT_SET,
    )  # fmt: skip
    p.event("HBM", deviceId=0, timestampNs=EPOCH_NS, hbmId=1, type="read", bandwidth=2.5)
    return p


def slices(capture):
    """(track, slice) for every slice."""
    return [
        (track, capture.slice(first_slice_id(track.id, depth) + at))
        for track in source_tracks(capture)
        if track.role is not Role.COUNTER
        for depth in range(track.rows)
        for at in range(len(capture.row_columns(track.id, depth)[0]))
    ]


def details(capture, name):
    one = next(one for _, one in slices(capture) if one.name == name)
    return {section.title: dict(section.fields) for section in capture.sections(one.id)}


def flows(capture):
    return {
        (flow.kind, one.name, capture.slice(flow.target_id).name)
        for _, one in slices(capture)
        for flow in capture.flows_of(one.id)
        if flow.source_id == one.id
    }


def column(capture, key):
    return capture.kernels.column(key).tolist()


def remarks(found):
    return " ".join(map(str, found))


def test_rows_land_in_their_lanes_with_exact_times(opened):
    capture = opened(training_step())
    found = {
        (track.groups[0], track.name, one.name, one.start_ns - EPOCH_NS, one.duration_ns)
        for track, one in slices(capture)
    }
    assert found >= {
        ("Python", "Thread 1", "aten::mm", 10, 80),
        ("Python", "Thread 1 Python stack", "train.py(1): main", 5, 1095),
        ("CANN", "Thread 2", "AscendCL@aclnnMm", 32, 26),
        ("Ascend Hardware (NPU 0)", "Stream 2", "Mm_1", 100, 100),
        ("Ascend Hardware (NPU 0)", "Stream 4", "SDMA", 510, 10),
        ("Communication (NPU 0)", "Collectives", "allReduce_1", 500, 100),
        ("Communication (NPU 0)", "Plane 1", "Memcpy", 510, 10),
    }
    assert (len(found), capture.summary.slices) == (15, 14)
    assert not capture.receipt.warnings + capture.receipt.notes
    identity = capture.identity
    assert (identity.rank, identity.device, identity.host) == (3, 0, "node1")
    assert identity.facts["Chip"] == "Ascend910B"


def test_flows_that_share_an_id_are_told_apart(opened):
    assert flows(opened(training_step())) == {
        ("async_task_queue", "Enqueue", "Dequeue@mm"),
        ("fwdbwd", "aten::mm", "MmBackward"),
        ("async_npu", "aten::mm", "Mm_1"),
        ("async_npu", "HcclAllreduce", "allReduce_1"),
        ("HostToDevice", "Node@launch", "Mm_1"),
        ("HostToDevice", "Node@launch", "allReduce_1"),
    }


@pytest.mark.parametrize("without", [(), ("STEP_TIME",)])
def test_kernels(opened, without):
    capture = opened(training_step(), without)
    for key, values in {
        "name": ["Mm_1", "allReduce_1"],
        "step": ["7", "7"],
        "type": ["MatMul", "allReduce"],
        "core": ["AI_CORE", "COMMUNICATION"],
        "device": [0, 0],
        "input_shapes": ["2,3;", ""],
        "model_id": [-1, -1],
        "aic_mac_time_ns": [1500, -1],
    }.items():
        assert column(capture, key) == values
    np.testing.assert_equal(column(capture, "aic_mac_ratio"), [0.1 + 0.2, np.nan])


def test_details(opened):
    capture = opened(training_step())
    operator, kernel = details(capture, "aten::mm"), details(capture, "Mm_1")
    assert operator[SHAPES] == {"Input shapes": "2,3;", "Input types": "float;int"}
    assert list(operator[CALL_STACK].values()) == ["inner", "outer"]
    assert operator["Arguments"]["Connection id"] == "1, 2"
    assert kernel[PMU] == {"aic_mac_time": "1.5 µs", "aic_mac_ratio": str(0.1 + 0.2)}
    assert kernel["Arguments"]["Op type"] == "MatMul"
    assert "Model id" not in kernel["Arguments"]
    assert details(capture, "Memcpy") == details(capture, "SDMA")
    assert details(capture, "Memcpy")["Communication"] == {
        "Task type": "Memcpy",
        "Plane id": "1",
        "Group name": "world",
        "Link type": "HCCS",
        "Size (bytes)": str(NOT_SET),
    }


def test_newer_columns(opened):
    p = Profile()
    p.kernel("k", 0, 1, blockNum=24, blockDim="8,8,1")
    p.operator("op", 0, 1, inputShapes="2,3", inputDtypes="float")
    capture = opened(p)
    assert column(capture, "block_count") == [24]
    assert details(capture, "k")["Arguments"]["Thread block size"] == "8,8,1"
    assert details(capture, "op")[SHAPES] == {"Input shapes": "2,3", "Input types": "float"}


def test_notes_say_how_to_record_what_is_missing(opened):
    p = Profile()
    p.kernel("k", 0, 1, taskType="N/A")
    p.operator("op", 0, 1)
    capture = opened(p)
    assert column(capture, "type") == column(capture, "core") == [""]
    for remedy in ("Level1", "with_stack", "record_shapes"):
        assert remedy in remarks(capture.receipt.notes)


def test_a_collective_takes_the_device_of_its_tasks(opened):
    p = Profile()
    for device in (4, 5):
        p.task("SDMA", 0, 1, device=device, connection=device)
        p.collective("op", device, 9, connection=device)
    capture = opened(p)
    assert column(capture, "device") == [4, 5]
    assert capture.identity.device is None


def test_markers_and_rare_tables(opened):
    p = Profile()
    tid = global_tid(1)
    p.event("MSTX_EVENTS", **span(0, 9), message="range", globalTid=tid, connectionId=5)
    p.event("MSTX_EVENTS", startNs=EPOCH_NS, message="mark", globalTid=tid, domainId="io")
    p.task("MSTX", 3, 4, connection=5)
    p.add("GC_RECORD", **span(1, 2), globalTid=tid)
    p.event("CCU", **span(1, 2), name="loop")
    p.add("FUTURE", **span(1, 2))
    capture = opened(p)
    assert {(track.name, one.name) for track, one in slices(capture)} == {
        ("Thread 1", "range"),
        ("Thread 1 io", "mark"),
        ("Stream 2 MSTX", "range"),
        ("Thread 1", "GC"),
        ("CCU", "loop"),
    }
    assert flows(capture) == {("MsTx", "range", "range")}
    (warning,) = capture.receipt.warnings
    assert "FUTURE" in warning.text


def test_counters(opened):
    p = training_step()
    for at, total in ((5, 1 << 40), (2, 512), (3, None)):
        p.event(
            "MEMORY_RECORD", component="PTA", timestamp=EPOCH_NS + at, totalAllocated=total,
            streamPtr=at, deviceId=0,
        )  # fmt: skip
    capture = opened(p)
    window = Window(EPOCH_NS, EPOCH_NS + 9)
    assert {
        (track.name, track.unit): capture.counter_items(track.id, window).last.tolist()
        for track in capture.tracks
        if track.role is Role.COUNTER
    } == {("HBM 1 read bandwidth", "B/s"): [2.5], ("PTA totalAllocated", "B"): [512, 1 << 40]}


@pytest.mark.parametrize("seed", range(3))
def test_replayed_tasks_get_their_own_pmu_values_across_chunks(opened, monkeypatch, seed):
    monkeypatch.setattr(database, "CHUNK_ROWS", 7)
    rng, p, ids = random.Random(seed), Profile(), []
    for at in range(40):
        if ids and rng.random() < 0.6:
            ids.append(p.task("KERNEL_AICORE", at, at + 1, task_id=rng.choice(ids)))
        else:
            ids.append(p.kernel("k", at, at + 1))
        p.call("launch", at, at + 1, connection=rng.randrange(-(1 << 62), 1 << 62))
    for metric, scale in (("a", 1), ("b", 2)):
        for at, task_id in enumerate([*ids, ids[0], 5]):
            p.pmu(task_id, **{metric: at * scale})
    capture = opened(p)
    assert capture.summary.slices == 80
    capture.kernels.prepare(["a", "b"])
    assert column(capture, "a") == list(range(40))
    assert column(capture, "b") == list(range(0, 80, 2))
    for at, slice_id in enumerate(column(capture, "slice_id")):
        assert capture.sections(slice_id)[-1].fields == (("a", str(at)), ("b", str(2 * at)))


def test_bad_values_are_counted(opened):
    p = Profile()
    for at in range(6):
        p.kernel(f"k{at}", at, at + 5)
    capture = opened(
        p,
        sql="""UPDATE TASK SET startNs = NULL WHERE rowid = 1;
        UPDATE TASK SET startNs = '1,2' WHERE rowid = 2;
        UPDATE TASK SET endNs = NULL WHERE rowid = 3;
        UPDATE TASK SET endNs = 0 WHERE rowid = 4;
        UPDATE STRING_IDS SET value = CAST(x'6bff' AS TEXT) WHERE value = 'k5'""",
    )
    assert column(capture, "duration_ns") == [0, 0, 5, 5]
    assert column(capture, "name")[-1] == "k\ufffd"
    for text in ("impossible time were skipped (2", "not numbers", "no end", "negative"):
        assert text in remarks(capture.receipt.warnings)


def test_a_table_without_rowids(opened, monkeypatch):
    monkeypatch.setattr(database, "CHUNK_ROWS", 2)
    capture = opened(
        training_step(),
        sql="""ALTER TABLE CANN_API RENAME TO old;
        CREATE TABLE CANN_API (startNs, endNs, type, globalTid, connectionId PRIMARY KEY, name)
        WITHOUT ROWID; INSERT INTO CANN_API SELECT * FROM old; DROP TABLE old""",
    )
    assert capture.summary.slices == 14
    assert details(capture, "AscendCL@aclnnMm")["Arguments"]["Name"] == "aclnnMm"


@pytest.mark.parametrize("seed", range(30))
def test_every_row_is_shown_or_counted_whatever_is_missing_or_garbled(opened, seed):
    rng, p = random.Random(seed), training_step()
    junk = [None, "", "x", "1,2", "[", b"\xff", 1.5, 1e300, float("inf"), -(1 << 63), (1 << 63) - 1]
    keys = ("STRING_IDS.id", "COMPUTE_TASK_INFO.globalTaskId", "CANN_API.connectionId")
    columns = sorted({f"{t}.{name}" for t, rows in p.tables.items() for r in rows for name in r})
    for one in rng.sample(columns, 25):
        table, name = one.split(".")
        if one not in (*keys, "COMMUNICATION_OP.opId"):
            rng.choice(p.tables[table])[name] = rng.choice(junk)
    needed = ("TASK", "STRING_IDS", "TASK.startNs")  # to be recognised
    without = rng.sample([one for one in (*p.tables, *columns) if one not in needed], 8)
    capture = opened(p, without)
    events = ("TASK", "PYTORCH_API", "CANN_API", "COMMUNICATION_OP")
    skipped = sum(w.count for w in capture.receipt.warnings if w.text.startswith("Events with an"))
    assert capture.summary.slices + skipped == sum(
        len(p.tables[table]) for table in events if table not in without
    )
    for _, one in slices(capture):
        assert capture.sections(one.id) or one.name.endswith("(unnamed)")
    for key in capture.kernels.columns:
        assert len(column(capture, key)) == capture.summary.kernels


def test_a_real_capture(open_capture):
    capture = open_capture(sample("ascend/db/level2/rank0_ascend_pt"))
    assert (capture.summary.slices, capture.summary.kernels) == (4149, 191)
    assert capture.summary.flows_by_kind == {
        "HostToDevice": 191,
        "async_npu": 191,
        "async_task_queue": 159,
        "fwdbwd": 27,
    }
    assert not capture.receipt.warnings
    assert sum(time_ns >= 0 for time_ns in column(capture, "aiv_total_time_ns")) == 185


def test_the_prototype_schema_is_refused(open_capture):
    with pytest.raises(InputError, match="schema"):
        open_capture(sample("ascend/hand_cut/report_0.db"))
