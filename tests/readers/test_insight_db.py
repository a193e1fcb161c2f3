"""MindStudio Insight's cache reads like the files that it was made from."""

import json
import shutil
from contextlib import closing

import apsw
import numpy as np
import pytest

from npuscope.model.arrays import NONE
from npuscope.model.side_tables import ALLOCATIONS
from npuscope.model.timeline import ARGUMENTS, CALL_STACK, Role
from npuscope.readers.ascend_db import database
from npuscope.store.loader import find_sources
from tests.support.samples import sample
from tests.support.traces import (
    EPOCH_NS,
    all_slices,
    complete,
    slice_named,
    source_tracks,
    write_trace,
)

NAME = "mindstudio_insight_data.db"
T = EPOCH_NS + 1
OP_ARGS = json.dumps({"Sequence number": "4", "Call stack": "net.py(9): f;\r\ntrain.py(2): g"})
SCRIPT = f"""
CREATE TABLE slice (id INTEGER PRIMARY KEY AUTOINCREMENT, timestamp INTEGER, duration INTEGER,
    name TEXT, track_id INTEGER, cat TEXT, args TEXT, end_time INTEGER);
CREATE TABLE thread (track_id INTEGER PRIMARY KEY, tid TEXT, pid TEXT, thread_name TEXT);
CREATE TABLE process (pid TEXT PRIMARY KEY, process_name TEXT, label TEXT);
CREATE TABLE flow (flow_id TEXT, name TEXT, cat TEXT, track_id INTEGER, timestamp INTEGER, type);
CREATE TABLE counter (name TEXT, pid TEXT, timestamp INTEGER, args TEXT);
CREATE TABLE status_info (key TEXT, value TEXT);
CREATE TABLE kernel_detail (id INTEGER PRIMARY KEY, deviceId TEXT, name TEXT, op_type TEXT,
    accelerator_core TEXT, start_time INTEGER, duration INTEGER, input_shapes TEXT,
    aicore_time_us_ TEXT, aic_mac_ratio TEXT);
INSERT INTO process VALUES ('1', 'Python', 'CPU'), ('2', 'Ascend Hardware', 'NPU 3'),
    ('3', 'HBM', 'NPU 3');
INSERT INTO thread VALUES (1, '9', '1', '9'), (2, '7', '2', '7');
INSERT INTO slice VALUES
    (1, {T}, 9000, 'ProfilerStep#1', 1, 'cpu_op', '', {T + 9000}),
    (2, {T + 100}, 50, 'aten::mm', 1, 'cpu_op', '{OP_ARGS}', {T + 150}),
    (7, {T + 500}, 1234, 'mm', 2, NULL, '{{"Task Type":"AI_CORE"}}', {T + 1734});
INSERT INTO flow VALUES ('5', 'torch_to_npu', 'async_npu', 1, {T + 100}, 's'),
    ('5', 'torch_to_npu', 'async_npu', 2, {T + 500}, 'f');
INSERT INTO counter VALUES ('Read[2]', '3', {T}, '{{"KB":"1.5"}}');
INSERT INTO status_info VALUES ('Timeline files parsing status', 'trace_view.json');
INSERT INTO kernel_detail VALUES
    (1, '11', 'mm', 'MatMul', 'AI_CORE', {T + 500}, 1.234, '"2,3;3,4"', '1.1', '0.5');
"""


def write_cache(path, changes=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(apsw.Connection(str(path))) as db, db:
        db.execute(SCRIPT + changes)
    return path


def warnings(capture):
    return " | ".join(remark.text for remark in capture.receipt.warnings)


def details(capture, name):
    found = capture.sections(slice_named(capture, name).id)
    return {section.title: section.fields for section in found}


def kernel_values(capture, key):
    return capture.kernels.column(key).tolist()


@pytest.mark.parametrize("chunk_rows", [1, 2, 1 << 16])
def test_a_cache_opens_under_any_name(tmp_path, open_capture, monkeypatch, chunk_rows):
    monkeypatch.setattr(database, "CHUNK_ROWS", chunk_rows)
    capture = open_capture(write_cache(tmp_path / "renamed.bin"))
    assert not warnings(capture)
    assert [(track.name, track.role) for track in source_tracks(capture)] == [
        ("Thread 9", Role.OPERATOR),
        ("Stream 7", Role.STREAM),
        ("Read [2]", Role.COUNTER),
    ]
    kernel = slice_named(capture, "mm")
    assert (kernel.start_ns, kernel.duration_ns, kernel.category) == (T + 500, 1234, "AI_CORE")
    (launch,) = capture.flows_of(kernel.id)
    assert launch.source_id == slice_named(capture, "aten::mm").id
    assert [(step.start_ns, step.end_ns) for step in capture.steps] == [(T, T + 9000)]
    assert details(capture, "ProfilerStep#1") == {}
    assert details(capture, "mm")[ARGUMENTS] == (("Task Type", "AI_CORE"),)
    assert details(capture, "aten::mm")[CALL_STACK] == (
        ("", "net.py(9): f"),
        ("", "train.py(2): g"),
    )
    for key, value in {
        "type": "MatMul",
        "device": 3,  # not the rank, which the table holds
        "input_shapes": "2,3;3,4",
        "aic_total_time_ns": 1100,
        "aic_mac_ratio": 0.5,
    }.items():
        assert kernel_values(capture, key) == [value]
    assert [path.name for path in tmp_path.iterdir()] == ["renamed.bin"]
    assert not list(capture.folder.rglob("trace_view.json"))


@pytest.mark.parametrize(
    ("folder", "cache"),
    [("", NAME), ("", f"trace_view_{NAME}"), ("r_ascend_pt/ASCEND_PROFILER_OUTPUT", NAME)],
)
def test_the_source_beside_a_cache_wins(tmp_path, folder, cache):
    write_cache(tmp_path / folder / cache)
    assert [source.format for source in find_sources(tmp_path)] == ["insight_db"]
    trace = write_trace(tmp_path / folder / "trace_view.json", [complete("a", 0, 1)])
    (source,) = find_sources(tmp_path)
    assert source.files == (trace,)
    assert any(cache in note for note in source.notes)


def test_the_cache_of_another_trace_is_a_capture_of_its_own(tmp_path):
    write_cache(tmp_path / f"before_{NAME}")
    write_trace(tmp_path / "after.json", [complete("a", 0, 1)])
    assert {one.format for one in find_sources(tmp_path)} == {"text", "insight_db"}


def test_a_pending_log_is_read_and_left_alone(tmp_path, open_capture):
    copy = tmp_path / "copy"
    copy.mkdir()
    with closing(apsw.Connection(str(tmp_path / NAME))) as db:
        db.pragma("journal_mode", "wal")
        db.execute(SCRIPT)
        for name in (NAME, f"{NAME}-wal"):
            shutil.copy(tmp_path / name, copy)
    before = {path: path.read_bytes() for path in copy.iterdir()}
    assert ARGUMENTS in details(open_capture(copy), "aten::mm")
    assert {path: path.read_bytes() for path in copy.iterdir()} == before


@pytest.mark.parametrize(
    ("change", "warning", "slices"),
    [
        ("UPDATE status_info SET value = 'UNFINISHED'", "had not finished", 3),
        ("DELETE FROM status_info", "had not finished", 3),
        ("DROP TABLE flow", "lacks the table flow", 3),
        ("DROP TABLE thread; DROP TABLE kernel_detail", "unknown process", 3),
        ("ALTER TABLE slice DROP args", "lacks columns: args", 3),
        ("ALTER TABLE kernel_detail DROP duration", "was left out", 3),
        ("UPDATE slice SET timestamp = 'soon, \"x' WHERE id = 1", "usable time", 2),
        ("UPDATE slice SET timestamp = x'ff00' WHERE id = 1", "usable time", 2),
        ("UPDATE slice SET timestamp = 1000.5 WHERE id = 1", "floating point", 3),
        ("UPDATE slice SET duration = 'long' WHERE id = 1", "usable duration", 3),
        ("UPDATE flow SET type = 'X'", "valid phase", 3),
        ("UPDATE counter SET args = '{'", "not numbers", 3),
        ("UPDATE kernel_detail SET aic_mac_ratio = x'ff'", "hold no number", 3),
    ],
)
def test_what_is_missing_or_wrong_is_reported(tmp_path, open_capture, change, warning, slices):
    capture = open_capture(write_cache(tmp_path / NAME, change))
    assert warning in warnings(capture)
    assert len(all_slices(capture)) == slices
    assert isinstance(details(capture, "mm"), dict)


def test_odd_cells_stay_with_their_slice(tmp_path, open_capture):
    changes = """UPDATE slice SET name = x'61ff', args = '{"cut', duration = NULL WHERE id = 1"""
    capture = open_capture(write_cache(tmp_path / NAME, changes))
    assert slice_named(capture, "a\ufffd").duration_ns == 9000
    assert details(capture, "a\ufffd") == {ARGUMENTS: (("args", '{"cut'),)}
    assert CALL_STACK in details(capture, "aten::mm")


def test_memory_tables_give_allocations_and_curves(tmp_path, open_capture):
    changes = f"""
    CREATE TABLE operator (name, size, allocationTime, releaseTime, deviceId);
    INSERT INTO operator VALUES ('kept', 0.5, {T}, 0, '3'), ('early', 2, 0, {T + 7}, '3');
    CREATE TABLE record (component, total_allocated, total_reserve, deviceId, timestamp);
    INSERT INTO record VALUES ('PTA', 1.5, 2, '3', {T}), ('APP', 0, 4, '3', {T});
    CREATE TABLE module (component, timestamp, total_reserved, deviceId);
    INSERT INTO module VALUES ('HCCL', {T}, 3, '3');
    CREATE TABLE static_op (size); INSERT INTO static_op VALUES (1);
    """
    capture = open_capture(write_cache(tmp_path / NAME, changes))
    assert not warnings(capture)
    assert any("static_op" in note.text for note in capture.receipt.notes)
    table = capture.table(ALLOCATIONS)
    keys = ("name", "device", "size_bytes", "start_ns", "end_ns")
    assert set(zip(*(table[key].tolist() for key in keys), strict=True)) == {
        ("kept", 3, 512, T, NONE),
        ("early", 3, 2048, NONE, T + 7),
    }
    peaks = {one.name: one.value_range[1] / 2**20 for one in capture.tracks if one.unit == "B"}
    assert peaks == {
        "PTA totalAllocated": 1.5,
        "PTA totalReserved": 2,
        "APP totalReserved": 4,
        "HCCL totalReserved": 3,
    }


def test_a_real_cache_reads_like_its_source(open_capture):
    cache = open_capture(sample("ascend/insight_cache"))
    source = open_capture(sample("ascend/text/level2/rank0_ascend_pt"))
    assert not warnings(cache)
    assert cache.tracks == source.tracks
    assert cache.steps == source.steps
    slices = all_slices(source)
    assert all_slices(cache) == slices
    for kind in ("HostToDevice", "async_npu", "async_task_queue", "fwdbwd"):
        ours, theirs = (
            sorted(zip(*one.flow_columns(kind), strict=True)) for one in (cache, source)
        )
        assert ours == theirs
    for one in slices[::97]:
        # Those figures come from the step and communication summaries, which are not cached.
        expected = [
            part for part in source.sections(one.id) if part.title != "The vendor's figures"
        ]
        assert cache.sections(one.id) == expected
    for key, values in source.table(ALLOCATIONS).items():
        np.testing.assert_equal(cache.table(ALLOCATIONS)[key].tolist(), values.tolist(), key)
    dropped = {"model_id", "context_id", "op_state", "hf32_eligible", "mix_block_count"}
    for key in source.kernels.columns.keys() - dropped:
        assert cache.kernels.columns[key] == source.kernels.columns[key]
        np.testing.assert_equal(kernel_values(cache, key), kernel_values(source, key), key)
