import json

import pytest

from npuscope.model import side_tables
from npuscope.model.arrays import NONE
from npuscope.model.receipt import Receipt
from npuscope.model.timeline import Meaning, Role, Window
from npuscope.readers.sheets import csv_file
from npuscope.readers.vendor import memory
from npuscope.readers.vendor.analysis_db import read_analysis_db
from npuscope.readers.vendor.communication import read_communication
from npuscope.readers.vendor.sheets import read_sheet
from npuscope.store.side_tables.details import VENDOR
from tests.support.databases import EPOCH_NS, Profile
from tests.support.samples import sample
from tests.support.traces import complete, slice_named, write_trace

OP, GROUP = "hcom_allReduce__271_0_1", "11022204950826225271"
START_US = 1736414119000000.2
BLOCKS = (
    "Name,Size(KB),Allocation Time(us),Release Time(us),Active Release Time(us),Duration(us),"
    "Active Duration(us),Allocation Total Allocated(MB),Allocation Total Reserved(MB),"
    "Allocation Total Active(MB),Release Total Allocated(MB),Release Total Reserved(MB),"
    "Release Total Active(MB),Stream Ptr,Device Type\n"
    "aten::empty,0.5,1736414119000000.011\t,1736414119000000.051\t,1736414119000000.061\t,"
    "0.040,0.050,1.5,2.0,3.0,4.0,5.0,6.0,77,NPU:0\n"
    "old,2.0,,1736414119000000.071\t,,,,,,,,,,,NPU:0\n"
)
RECORDS = (
    "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Device Type\n"
    "APP,1.0\t,,9.0,NPU:0\nGE,1.0\t,0.5,1.0,NPU:0\nPTA+GE,1.0\t,2.0,5.0,NPU:0\n"
    "PTA,1.0\t,1.5,4.0,NPU:0\nPTA,2.001\t,2.5,4.0,NPU:0\nGE,2.0\t,7.0,8.0,NPU:1\n"
)
STEPS = (
    "Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free,Stage,Bubble,"
    "Communication(Not Overlapped and Exclude Receive)\n50,8868.240000000003,2,3,5,6,7,0,1.9999\n"
)


def rows(table):
    columns = [column.tolist() for column in table.values()]
    return [dict(zip(table, cells, strict=True)) for cells in zip(*columns, strict=True)]


def moved(size_mb, time_ms):
    return {"Transit Size(MB)": size_mb, "Transit Time(ms)": time_ms}


def write_json(path, entries):
    path.write_text(json.dumps({"step50": {"p2p": {}, "collective": entries}}))
    return path


def communication(folder, wait_ms=2.5635312187499997, sdma=(28.647232000000002, 1.5)):
    times = {"Elapse": 86.4709076875, "Transit": 0.25, "Wait": wait_ms, "Idle": 1}
    entry = {
        "Communication Time Info": {f"{name} Time(ms)": ms for name, ms in times.items()}
        | {"Start Timestamp(us)": START_US},
        "Communication Bandwidth Info": {
            "RDMA": moved(0, 0),
            "HCCS": moved(28.647232000000002, 1.5),
            "SDMA": moved(*sdma),
        },
    }
    entries = {f"{OP}@{GROUP}": entry, "Total Op Info": entry}
    return write_json(folder / "communication.json", entries)


def analysis(folder):
    db = Profile()
    op = {"hccl_op_name": OP, "step": "step50", "type": "collective"}
    op["group_name"] = GROUP.encode()  # the builder's INTEGER columns would round a text
    times = {"elapse_time": 86.4709076875, "transit_time": 0.25, "idle_time": 1}
    db.add("CommAnalyzerTime", **op, **times, wait_time=2.56353121875, start_timestamp=START_US)
    for link, packet_mb in (("HCCS", 2.0), ("HCCS", 1.9), ("SDMA", 0)):
        totals = {"transit_size": 28.647232, "transit_time": 1.5, "package_size": packet_mb}
        db.add("CommAnalyzerBandwidth", **op, **totals, transport_type=link)
    db.add("StepTraceTime", step="50", computing=8868.24, free=6)
    return db.write(folder / "analysis.db")


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "rank0_ascend_pt" / "ASCEND_PROFILER_OUTPUT"
    path.mkdir(parents=True)
    return path


def with_trace(folder):
    write_trace(folder / "trace_view.json", [complete("ProfilerStep#50", 1000, 5000)])
    return folder


def with_database(folder, profile=None, start_ns=0):
    profile = profile or Profile()
    profile.kernel("MatMul", 30, 90)
    profile.collective(OP, start_ns, start_ns + 500)
    profile.write(folder / "ascend_pytorch_profiler_0.db")
    return folder


def sections(capture, name):
    return {one.title: dict(one.fields) for one in capture.sections(slice_named(capture, name).id)}


def curve(capture, meaning, device):
    (track,) = [one for one in capture.tracks if (one.meaning, one.device) == (meaning, device)]
    items = capture.counter_items(track.id, Window(0, 1 << 61))
    assert track.unit == "B"
    return list(zip(items.time_ns.tolist(), items.last.tolist(), strict=True))


def test_database_and_json_give_the_same_figures_in_ns_and_bytes(folder):
    receipt = Receipt()
    for found in (
        read_analysis_db(analysis(folder), receipt),
        read_communication(communication(folder), receipt),
    ):
        op = {"step": "50", "name": OP, "group": GROUP}
        assert rows(found[side_tables.VENDOR_COLLECTIVES]) == [
            op
            | {"kind": "collective", "start_ns": 1736414119000000200, "elapse_ns": 86_470_908}
            | {"transit_ns": 250_000, "wait_ns": 2_563_531, "synchronization_ns": NONE}
            | {"idle_ns": 1_000_000}
        ]
        assert rows(found[side_tables.VENDOR_LINKS]) == [
            op | {"link": "HCCS", "size_bytes": 28_647_232, "transit_ns": 1_500_000}
        ]
    assert not receipt.warnings


def test_sdma_keeps_what_its_parts_leave_over(folder):
    found = read_communication(communication(folder, sdma=(30, 2)), Receipt())
    _, sdma = rows(found[side_tables.VENDOR_LINKS])
    assert (sdma["link"], sdma["size_bytes"], sdma["transit_ns"]) == ("SDMA", 1_352_768, 500_000)


def test_a_collective_shows_the_vendors_figures(folder, open_capture):
    communication(folder)
    pair = {"0-7": moved(2, 0.1) | {"Transport Type": "HCCS", "Op Name": OP}}
    samples = {f"allreduce-{sample}@{GROUP}": pair for sample in ("top1", "middle")}
    write_json(folder / "communication_matrix.json", samples)
    capture = open_capture(with_database(folder))
    shown = sections(capture, OP)[VENDOR]
    assert shown["Wait"] == "2.563531 ms"
    assert shown["HCCS"] == "27.32 MiB in 1.5 ms, 19.1 GB/s"
    assert shown["Member 0 to 7 (HCCS)"] == "1.907 MiB in 100 µs, 20 GB/s"
    assert "Synchronization" not in shown
    assert VENDOR not in sections(capture, "MatMul")
    assert capture.table(side_tables.VENDOR_MATRIX)["sample"].tolist() == ["top1", "middle"]


def test_figures_of_another_run_are_not_shown(folder, open_capture):
    communication(folder)
    assert VENDOR not in sections(open_capture(with_database(folder, start_ns=10**9)), OP)


def test_the_database_stands_in_for_the_json(folder, open_capture):
    communication(folder, wait_ms=9)
    analysis(folder)
    table = open_capture(with_trace(folder)).table(side_tables.VENDOR_COLLECTIVES)
    assert table["wait_ns"].tolist() == [2_563_531]


def test_a_step_shows_the_vendors_figures(folder, open_capture):
    (folder / "step_trace_time.csv").write_text(STEPS)
    capture = open_capture(with_trace(folder))
    (row,) = rows(capture.table(side_tables.VENDOR_STEPS))
    assert list(row.values()) == [
        "50",
        NONE,
        8_868_240,
        2000,
        3000,
        5000,
        6000,
        7000,
        0,
        2000,
        NONE,
    ]
    assert sections(capture, "ProfilerStep#50")[VENDOR]["Computing"] == "8.86824 ms"


def test_allocations_are_the_same_from_database_and_text(folder, tmp_path, open_capture):
    profile = Profile()
    totals = {
        f"{moment}Total{total}": round(mb * 2**20)
        for moment, amounts in (("allocation", (1.5, 2, 3)), ("release", (4, 5, 6)))
        for total, mb in zip(("Allocated", "Reserved", "Active"), amounts, strict=True)
    }
    times = {"allocationTime": 10, "releaseTime": 50, "activeReleaseTime": 60}
    row = {name: EPOCH_NS + time_ns for name, time_ns in times.items()} | totals
    row |= {"duration": 40, "activeDuration": 50, "streamPtr": 77}
    profile.event("OP_MEMORY", name="aten::empty", size=512, deviceId=0, **row)
    profile.event("OP_MEMORY", name="old", size=2048, deviceId=0, releaseTime=EPOCH_NS + 70)
    (folder / "operator_memory.csv").write_text(BLOCKS)
    text = open_capture(with_trace(folder))
    other = tmp_path / "other"
    other.mkdir()
    (other / "operator_memory.csv").write_text(BLOCKS)  # not to be read twice
    database = open_capture(with_database(other, profile))

    first, second = rows(text.table(side_tables.ALLOCATIONS))
    assert rows(database.table(side_tables.ALLOCATIONS)) == [first, second]
    assert NONE not in first.values()
    assert (second["start_ns"], second["end_ns"]) == (NONE, EPOCH_NS + 70)
    assert (text.summary.slices, text.summary.end_ns, text.receipt.warnings) == (1, 6000, [])
    for capture in (text, database):
        assert slice_named(capture, "old").start_ns == EPOCH_NS + 70
        (shown,) = sections(capture, "aten::empty").values()
        assert len(shown) == len(first)
        assert (shown["Size (bytes)"], shown["Held for"]) == ("512", "40 ns")


def test_a_saved_sheet_reads_like_the_original(tmp_path):
    clean, saved = tmp_path / "a.csv", tmp_path / "b.csv"
    clean.write_text(BLOCKS)
    saved.write_text("Title\n" + BLOCKS.replace(",", ";").replace(".", ","), "utf-16")
    assert rows(read_sheet(saved, Receipt())) == rows(read_sheet(clean, Receipt()))


def test_each_device_has_one_curve_of_each_meaning(folder, open_capture):
    (folder / "memory_record.csv").write_text(RECORDS)
    modules = "Device_id,Component,Timestamp(us),Total Reserved(KB)\n0,HCCL,1.0\t,3.0\n"
    (folder / "npu_module_mem.csv").write_text(modules)
    capture = open_capture(with_trace(folder))
    assert curve(capture, Meaning.ALLOCATED, 0) == [(1000, 1.5 * 2**20), (2001, 2.5 * 2**20)]
    assert curve(capture, Meaning.RESERVED, 0) == [(1000, 4 << 20), (2001, 4 << 20)]
    assert curve(capture, Meaning.ALLOCATED, 1) == [(2000, 7 << 20)]
    (module,) = [one for one in capture.tracks if "Module memory" in one.groups]
    assert (module.name, module.value_range) == ("HCCL totalReserved", (3072, 3072))
    assert not capture.receipt.warnings


def test_a_curve_goes_on_through_blocks_and_files(folder, open_capture, monkeypatch):
    monkeypatch.setattr(csv_file, "BLOCK_BYTES", 100)
    for first in (0, 50):
        lines = (f"{name},{n}.0,{n},,NPU:0\n" for n in range(first, first + 50) for name in "PQ")
        text = RECORDS.splitlines(True)[0] + "".join(lines)
        (folder / f"memory_record_{first}.csv").write_text(text)
    capture = open_capture(with_trace(folder))
    assert curve(capture, Meaning.ALLOCATED, 0) == [(n * 1000, n << 20) for n in range(100)]
    assert capture.summary.counter_samples == 200


@pytest.mark.parametrize(
    ("end", "said"),
    [("x" * 2000, "longer than"), ("".join(f"P{n},1.0,1,1,0\n" for n in range(9)), "curves")],
    ids=["long line", "many curves"],
)
def test_curves_that_fail_late_leave_nothing(folder, open_capture, monkeypatch, end, said):
    monkeypatch.setattr(csv_file, "BLOCK_BYTES", 100)
    monkeypatch.setattr(csv_file, "MAX_LINE_BYTES", 1000)
    monkeypatch.setattr(memory, "_MAX_CURVES", 8)
    (folder / "memory_record.csv").write_text(RECORDS + "PTA,3.0,1,1,NPU:0\n" * 50 + end)
    capture = open_capture(with_trace(folder))
    assert [said in str(warning) for warning in capture.receipt.warnings] == [True]
    assert capture.summary.counter_samples == 0


def test_curves_that_the_events_hold_are_not_doubled(folder, open_capture):
    profile = Profile()
    profile.event("MEMORY_RECORD", component="PTA", timestamp=5, totalAllocated=6, deviceId=0)
    (folder / "memory_record.csv").write_text(RECORDS)
    capture = open_capture(with_database(folder, profile))
    assert [one.count for one in capture.tracks if one.role is Role.COUNTER] == [1]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("communication.json", '{"step1": {"collective', "damaged JSON"),
        ("communication.json", '{"a":' * 100_000, "damaged JSON"),
        ("communication.json", '{"step1": {"p2p": [1]}}', "unknown shape"),
        ("communication.json", '{"":{"":{"\\ud800":{"0-1":{"Transit Size(MB)":NaN}}}}}', "numbers"),
        ("analysis.db", "SQLite format 3\0" + "x" * 200, "analysis.db"),
        ("memory_record.csv", "no,table\n1,2\n", "memory_record.csv"),
        ("memory_record.csv", RECORDS.replace("2.5", "1e999"), "line 6"),
        ("memory_record.csv", RECORDS.replace("1.0\t", "1.73641E+15"), "rounded"),
        ("operator_memory.csv", BLOCKS[:-12], "line 3"),
        ("operator_memory.csv", BLOCKS + BLOCKS.splitlines(True)[-1] * 2000, "implausible"),
    ],
    ids=range(10),
)
def test_a_broken_side_file_is_a_warning(folder, open_capture, name, content, said):
    (folder / name).write_text(content)
    (folder / "step_trace_time.csv").write_text(STEPS)
    capture = open_capture(with_trace(folder))
    assert any(said in str(warning) for warning in capture.receipt.warnings)
    assert capture.summary.slices == 1
    assert capture.table(side_tables.VENDOR_STEPS) is not None


def test_a_real_rank_has_the_same_figures_in_both_forms():
    real = sample("ascend/pipeline/rank_2_ascend_pt/ASCEND_PROFILER_OUTPUT")
    receipt = Receipt()
    database = read_analysis_db(real / "analysis.db", receipt)
    text = read_communication(real / "communication.json", receipt)
    text |= read_communication(real / "communication_matrix.json", receipt)
    assert len(text) == 3
    for name, table in text.items():
        assert sorted(rows(table), key=str) == sorted(rows(database[name]), key=str)
    assert not receipt.warnings
