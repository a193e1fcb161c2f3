"""Finds every table and column of the database in the product, and nothing in silence."""

import apsw
import pytest

from npuscope.model.side_tables import ALLOCATIONS
from npuscope.model.timeline import ARGUMENTS, CALL_STACK, PMU, SHAPES, Meaning, Role, Window
from tests.readers.test_ascend_db import column, details, flows, opened, remarks, slices
from tests.support.databases import EPOCH_NS, Profile, span
from tests.support.traces import source_tracks
from tests.support.whole_database import AT_NS, COUNTERS, DEVICE, RANK, whole_profile

__all__ = ["opened"]

HARDWARE, GROUP = "Ascend Hardware (NPU 3)", "Communication (NPU 3)/Group world"
OVERLAP = "Vendor's Overlap Analysis (NPU 3)"
ENDLESS = (
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i AS startNs FROM n"
)


def thread(tid):
    return {"Process id": "4000", "Thread id": str(tid)}


def task(number, kind):
    return {
        "Device id": "3", "Global task id": f"70{number}", "Process id": "4000", "Task type": kind,
        "Context id": f"2{number}", "Stream id": f"4{number}", "Task id": f"80{number}",
        "Model id": f"9{number}",
    }  # fmt: skip


TRANSFER = {
    ARGUMENTS: task(2, "SDMA") | {"Connection id": "602"},
    "Communication": {
        "Collective": "hcom_allReduce_1", "Task type": "Reduce_Inline", "Plane id": "6",
        "Group name": "world", "Notify id": "9001", "RDMA type": "RDMA_SEND_PAYLOAD",
        "Src rank": "14", "Dst rank": "15", "Transport type": "LOCAL", "Size (bytes)": "65536",
        "Data type": "FP16", "Link type": "HCCS_SW", "Op id": "55", "Is master": "1",
        "Bandwidth (B/s)": "1250.5",
    },
}  # fmt: skip
# (lane, name, start in µs, end in µs): the details
SLICES = {
    ("Python/Thread 71", "aten::mm", 10, 90): {
        ARGUMENTS: thread(71) | {
            "Name": "aten::mm", "Connection id": "601", "Type": "op", "Sequence number": "4242",
            "Fwd thread id": "17",
        },
        SHAPES: {"Input shapes": "2,3;3,5", "Input types": "float;int"},
        CALL_STACK: {"0": "net.py(8): forward", "1": "main"},
    },
    ("CANN/Thread 72", "Node@launch", 35, 70): {
        ARGUMENTS: thread(72) | {"Name": "launch", "Type": "node", "Connection id": "601"}
    },
    ("MSTX/Thread 71 io", "loading", 100, 180): {
        ARGUMENTS: thread(71) | {
            "Event type": "start/end", "Range id": "31", "Category": "32", "Message": "loading",
            "End thread id": "73", "Domain": "io", "Connection id": "603",
        }
    },
    ("Python GC/Thread 71", "GC", 200, 260): {ARGUMENTS: thread(71)},
    ("OS Runtime/Thread 71", "futex", 300, 370): {ARGUMENTS: thread(71) | {"Name": "futex"}},
    (f"{HARDWARE}/Stream 41", "MatMul_1", 100, 180): {
        ARGUMENTS: task(1, "KERNEL_MIX_AIC") | {
            "Name": "MatMul_1", "Blocks": "24", "Mix blocks": "48", "Core": "MIX_AIC",
            "Op type": "MatMulV2", "Attributes": "transpose:1", "Op state": "dynamic",
            "HF32 eligible": "YES", "Grid dim": "4,2,1", "Thread block size": "8,8,1",
            "Connection id": "601",
        },
        SHAPES: {
            "Input shapes": "2,3;3,5", "Input types": "FLOAT;INT8", "Input formats": "ND;NZ",
            "Output shapes": "2,5", "Output types": "BF16", "Output formats": "NCHW",
        },
        PMU: {"aic_mac_time": "1.5 µs", "aic_mac_ratio": "0.625"},
    },
    (f"{HARDWARE}/Stream 42", "SDMA", 410, 490): TRANSFER,
    (f"{GROUP}/Plane 6", "Reduce_Inline", 410, 490): TRANSFER,
    (f"{GROUP}/Collectives", "hcom_allReduce_1", 400, 600): {
        ARGUMENTS: {
            "Op name": "hcom_allReduce_1", "Connection id": "602", "Group name": "world",
            "Op id": "55", "Relay": "1", "Retry": "2", "Data type": "BFP16",
            "Alg type": "MESH-RING", "Count (elements)": "4097000", "Op type": "hcom_allReduce_",
            "Device id": "3", "Rank size": "16",
        }
    },
    (f"{HARDWARE}/Stream 43", "allreduceAicpuKernel", 500, 580): {
        ARGUMENTS: task(3, "KERNEL_AICPU")
        | {"Name": "allreduceAicpuKernel", "Core": "AI_CPU", "Op type": "HcclAicpu"}
    },
    (f"{HARDWARE}/Stream 44", "MEMCPY_ASYNC", 620, 700): {
        ARGUMENTS: task(4, "MEMCPY_ASYNC")
        | {"Size (bytes)": "12288", "Memcpy operation": "host to device"}
    },
    (f"{HARDWARE}/Stream 45 MSTX io", "loading", 190, 270): {
        ARGUMENTS: task(5, "MSTX") | {"Connection id": "603"}
    },
    (f"{HARDWARE}/CCU", "LoopGroup", 700, 790): {
        ARGUMENTS: {"Global task id": "706", "Name": "LoopGroup", "Arguments": '{"Die Id": 1}'}
    },
    (f"{HARDWARE}/DPU", "dpuSend", 800, 870): {
        ARGUMENTS: {"Global task id": "707", "Op name": "dpuSend", "Arguments": '{"Peer": 2}'}
    },
    **{
        (f"{OVERLAP}/{name}", name, *times): {ARGUMENTS: {"Id": str(key), "Device id": "3"}}
        for key, name, *times in (
            (61, "Computing", 100, 180), (62, "Communication", 400, 600),
            (63, "Communication(Not Overlapped)", 401, 599), (64, "Free", 181, 399),
        )
    },
    ("Counters (NPU 3)/Memory/Allocations", "aten::empty", 20, 20): {
        ARGUMENTS: {
            "Name": "aten::empty", "Stream pointer": "572920208", "Device id": "3",
            "Size (bytes)": "19268096", "Allocation time (ns)": str(EPOCH_NS + 20_000),
            "Release time (ns)": str(EPOCH_NS + 520_000),
            "Active release time (ns)": str(EPOCH_NS + 530_000),
            "Held for": "500 µs", "Active duration": "510 µs",
            "Allocated at allocation (bytes)": "5001", "Reserved at allocation (bytes)": "5002",
            "Active at allocation (bytes)": "5003", "Allocated at release (bytes)": "5004",
            "Reserved at release (bytes)": "5005", "Active at release (bytes)": "5006",
        }
    },
    ("Counters (NPU 3)/Operator memory/Allocations", "Workspace_9", 150, 150): {
        ARGUMENTS: thread(74) | {
            "Operator name": "Workspace_9", "Component": "GE", "Type": "release", "Device id": "3",
            "Address": "20617629794304", "Size (bytes)": "51445760",
            "Total allocated (bytes)": "10.25", "Total reserved (bytes)": "11.25",
        }
    },
}  # fmt: skip


def shown(capture):
    return {
        (
            "/".join((*track.groups, track.name)),
            one.name,
            (one.start_ns - EPOCH_NS) / 1000,
            (one.end_ns - EPOCH_NS) / 1000,
        ): {section.title: dict(section.fields) for section in capture.sections(one.id)}
        for track, one in slices(capture)
    }


def samples(capture):
    window = Window(EPOCH_NS, AT_NS + 1)
    return {
        (*track.groups, track.name): (track.unit, *capture.counter_items(track.id, window).last)
        for track in source_tracks(capture)
        if track.role is Role.COUNTER
    }


def meanings(capture):
    return [(one.device, one.name, one.meaning) for one in source_tracks(capture) if one.meaning]


def test_every_event_is_in_its_lane_with_every_column_in_its_details(opened):
    capture = opened(whole_profile())
    assert shown(capture) == SLICES
    assert capture.summary.slices == 13
    assert not capture.receipt.warnings + capture.receipt.notes
    assert flows(capture) == {
        ("async_npu", "aten::mm", "MatMul_1"),
        ("HostToDevice", "Node@launch", "MatMul_1"),
        ("MsTx", "loading", "loading"),
    }
    assert column(capture, "block_count")[0] == 24
    assert column(capture, "aic_mac_ratio")[0] == 0.625


def test_every_counter_has_a_lane_with_its_unit(opened):
    p = whole_profile()
    capture, expected = opened(p), {}
    for table, _, family, prefix, units in COUNTERS:
        row = p.tables[table].pop(0)
        top = "Counters (NPU 3)" if "deviceId" in row else "Host counters"
        for name, unit in units.items():
            expected[top, family, f"{prefix} {name}".strip()] = (unit, row[name])
    assert samples(capture) == expected
    assert meanings(capture) == [
        (DEVICE, "PTA totalAllocated", Meaning.ALLOCATED),
        (DEVICE, "PTA totalReserved", Meaning.RESERVED),
        (DEVICE, "Die 1 freq", Meaning.CORE_FREQUENCY),
    ]


def test_everything_else_is_a_fact_or_a_step(opened):
    capture = opened(whole_profile())
    identity, (step,) = capture.identity, capture.steps
    assert (identity.rank, identity.device, identity.host) == (RANK, DEVICE, "synthetic-host")
    assert (step.name, step.start_ns - EPOCH_NS, step.end_ns - EPOCH_NS) == ("50", 1000, 999_000)
    assert identity.facts == {
        "Chip": "Synthetic910",
        "Host id": "3538958389648580163",
        "Schema version": "1.2.0",
        "Recording start": "2025-01-09 09:15:19.000000001 UTC",
        "Recording end": "2025-01-09 09:15:19.002000001 UTC",
        "ENV_VARIABLES": '{"HCCL_RDMA_TC": "132"}',
        "Sampled PMU, AIV core 12 (NPU 3)": "aiv_vec_ratio 0.375, aiv_mte2_ratio 0.125",
        "Allocator stream pointers (NPU 3)": "572920208",
    }


def test_allocations_are_a_side_table_too(opened):
    table = opened(whole_profile()).table(ALLOCATIONS)
    assert table["name"].tolist() == ["aten::empty"]
    assert table["size_bytes"].tolist() == [19268096]
    assert (table["end_ns"] - table["start_ns"]).tolist() == [500_000]


def test_what_insight_adds_changes_nothing(opened):
    depths = ("TASK", "CANN_API", "PYTORCH_API", "MSTX_EVENTS")
    capture = opened(
        whole_profile(),
        sql="".join(f"ALTER TABLE {table} ADD depth DEFAULT 9;" for table in depths)
        + """ALTER TABLE COMPUTE_TASK_INFO ADD waitNs DEFAULT 9;
        ALTER TABLE COMMUNICATION_OP ADD waitNs DEFAULT 9;
        ALTER TABLE COMMUNICATION_OP ADD opConnectionId TEXT DEFAULT '9';
        CREATE TABLE connectionCats AS SELECT 601 AS connectionId, 'fwdbwd' AS cat;
        CREATE TABLE status_info AS SELECT 1 AS id, 'DEPTH' AS key, 'NOT_FINISH' AS value;
        PRAGMA user_version = 7; PRAGMA journal_mode = WAL""",
    )
    assert shown(capture) == SLICES
    assert not capture.receipt.warnings + capture.receipt.notes


def test_rows_in_a_pending_log_are_read_and_the_files_left_alone(tmp_path, open_capture):
    folder = tmp_path / "capture"
    folder.mkdir()
    writer = apsw.Connection(str(whole_profile().write(folder / "msprof_1.db")))
    writer.pragma("journal_mode", "wal")
    writer.execute("UPDATE STRING_IDS SET value = 'epoll' WHERE value = 'futex'")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert details(open_capture(folder / "msprof_1.db"), "epoll")[ARGUMENTS]["Name"] == "epoll"
    assert {file: file.read_bytes() for file in folder.iterdir()} == before
    writer.close()


@pytest.mark.parametrize("table", ["TASK", "STRING_IDS", "RANK_DEVICE_MAP", "OP_MEMORY", "HBM"])
def test_views_and_triggers_never_run(opened, table):
    capture = opened(
        whole_profile(),
        without=[table],
        sql=f"""CREATE VIEW {table} AS {ENDLESS};
        CREATE TRIGGER t AFTER INSERT ON CANN_API BEGIN SELECT count(*) FROM {table}; END""",
    )
    assert f"never run, so these are not shown: {table}" in remarks(capture.receipt.warnings)
    assert len(shown(capture)) > 10


def test_what_is_unknown_is_shown_or_named(opened):
    p = whole_profile()
    p.add("LATER_EVENTS", **span(1, 2))
    p.add("LATER_INFO", colour=1)
    for table in ("TASK", "COMPUTE_TASK_INFO", "PCIE", "STEP_TIME"):
        p.tables[table][0][f"new{table[:4].title()}"] = 77
    p.add("MEMCPY_INFO", globalTaskId=1)
    p.tables["SESSION_TIME_INFO"][0]["endTimeNs"] = EPOCH_NS + 1800 * 10**9
    capture = opened(p, without=["TASK_PMU_INFO.name"])
    arguments = details(capture, "MatMul_1")[ARGUMENTS]
    assert arguments["New task"] == arguments["New comp"] == "77"
    assert samples(capture)["Counters (NPU 3)", "PCIe", "newPcie"] == ("", 77)
    for text in ("LATER_INFO", "STEP_TIME.newStep"):
        assert text in remarks(capture.receipt.notes)
    for text in ("LATER_EVENTS", "MEMCPY_INFO", "TASK_PMU_INFO", "not stopped"):
        assert text in remarks(capture.receipt.warnings)


def test_each_device_has_its_own_lanes_and_one_allocator(opened):
    p = Profile()
    for device, components in enumerate((("GE", "PTA"), ("GE", "MindSpore"), ("GE",))):
        p.kernel("k", 0, 1, device=device)
        p.add("NPU_INFO", id=device, name=f"chip{device}")
        p.add("RANK_DEVICE_MAP", rankId=8 + device, deviceId=device)
        for component in components:
            for stream in (1, 2):
                p.event(
                    "MEMORY_RECORD", component=component, timestamp=EPOCH_NS + stream,
                    totalAllocated=stream, streamPtr=stream, deviceId=device,
                )  # fmt: skip
    capture = opened(p)
    assert meanings(capture) == [
        (device, f"{component} totalAllocated", Meaning.ALLOCATED)
        for device, component in enumerate(("PTA", "MindSpore", "GE"))
    ]
    assert samples(capture)["Counters (NPU 0)", "Memory", "PTA totalAllocated"] == ("B", 1, 2)
    assert sorted(column(capture, "device")) == [0, 1, 2]
    assert capture.identity.facts["Rank of each device"] == "0: 8, 1: 9, 2: 10"
    assert capture.identity.facts["Chip of each device"] == "0: chip0, 1: chip1, 2: chip2"


def test_the_oldest_schema_and_marks_far_from_the_work(opened):
    p = Profile()
    p.kernel("k", 0, 5, block_dim=48)
    p.add("ENUM_MEMORY", id=5, name="allocate")
    for _ in range(3):
        p.event("NPU_OP_MEM", operatorName="op", type=5, timestampNs=EPOCH_NS + 10**15)
    capture = opened(p, without=["COMPUTE_TASK_INFO.blockDim"])
    assert column(capture, "block_count") == [48]
    assert details(capture, "op")[ARGUMENTS]["Type"] == "allocate"
    assert (capture.summary.start_ns, capture.summary.end_ns) == (EPOCH_NS, EPOCH_NS + 5)


def test_a_replay_may_repeat_a_kernel_s_description(opened):
    p = Profile()
    p.task("KERNEL_AICORE", 5, 6, task_id=p.kernel("k", 0, 1))
    capture = opened(
        p,
        sql="""ALTER TABLE COMPUTE_TASK_INFO RENAME TO old; CREATE TABLE COMPUTE_TASK_INFO
        AS SELECT * FROM old UNION ALL SELECT * FROM old; DROP TABLE old""",
    )
    assert column(capture, "name") == ["k", "k"]
    assert not capture.receipt.warnings


@pytest.mark.parametrize("junk", [None, "x", b"\xff", 1e300, -(1 << 63), (1 << 63) - 1])
@pytest.mark.parametrize("third", range(3))
def test_any_column_may_hold_anything_or_be_missing(opened, junk, third):
    p = whole_profile()
    keys = ("COMPUTE_TASK_INFO.globalTaskId", "CANN_API.connectionId", "COMMUNICATION_OP.opId")
    without = []
    for table in sorted(p.tables.keys() - {"STRING_IDS"}):
        for name in list(p.tables[table][0])[third::3]:
            if junk is None:
                without.append(f"{table}.{name}")
            elif f"{table}.{name}" not in keys:
                p.tables[table][0][name] = junk
    capture = opened(p, without)
    assert shown(capture)
    assert capture.receipt.warnings
    if (junk, third) == (None, 0):  # no counter has a time column
        assert "Counter samples without" in remarks(capture.receipt.warnings)
    else:
        assert samples(capture)
