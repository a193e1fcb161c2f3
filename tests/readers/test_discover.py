import gzip
import json
import os
import shutil
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from npuscope.model.errors import Cancelled, InputError
from npuscope.model.progress import Progress
from npuscope.readers.discover import discover, layout
from tests.support.samples import sample
from tests.support.sheets import kernel_row, sheet_text
from tests.support.systems import not_on_windows
from tests.support.traces import complete

TRACE = json.dumps([complete("a", 0, 1)])
TABLE = sheet_text([kernel_row("a", 0, 1)])
EVENTS = "CREATE TABLE TASK(startNs, endNs)"
OUTPUT = "ASCEND_PROFILER_OUTPUT"


def lay_out(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str) and content.startswith("CREATE"):
            with closing(apsw.Connection(str(path))) as db:
                db.execute(content)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def find(path):
    return discover(path, Progress())


def names(path):
    return [[file.name for file in source.files] for source in find(path)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (EVENTS, "ascend_db"),
        (TRACE, "text"),
        (f'\ufeff {{"traceEvents": {TRACE}}}', "text"),
        (gzip.compress(TRACE.encode(), mtime=0), "text"),
        (TABLE.encode("utf-16"), "text"),
    ],
    ids=["database", "array", "object", "gzip", "table"],
)
def test_content_decides_under_any_name(tmp_path, monkeypatch, content, expected):
    lay_out(tmp_path, {"x.png": content, "other.json": '{"step": 1}', "other.csv": "a,b\n1,2"})
    monkeypatch.chdir(tmp_path)
    for path in (tmp_path, Path("x.png")):
        (source,) = find(path)
        assert (source.format, source.files) == (expected, (tmp_path / "x.png",))


def test_a_rank_is_the_same_source_from_any_level(tmp_path):
    rank = tmp_path / "cluster" / "node-7_311_20260101120000123_ascend_pt"
    lay_out(
        rank,
        {
            f"{OUTPUT}/trace_view.json": TRACE,
            f"{OUTPUT}/kernel_details.csv": TABLE,
            f"{OUTPUT}/communication.json": '{"step1": {}}',
            f"{OUTPUT}/analysis.db": "CREATE TABLE StepTraceTime(step)",
            "profiler_info.json": '{"rank_id": "2"}',
            "PROF_1_2_x/device_4/info.json.4": "{}",
            "PROF_1_2_x/mindstudio_profiler_output/msprof_20260101120000.json": TRACE,
        },
    )
    (source,) = find(tmp_path)
    assert find(rank) == find(rank / OUTPUT) == [source]
    assert (source.path, source.rank, source.device, source.host) == (rank, 2, 4, "node-7")
    assert names(rank) == [["trace_view.json", "kernel_details.csv"]]
    assert not source.warnings + source.notes
    (alone,) = find(rank / OUTPUT / "kernel_details.csv")
    assert (len(alone.files), alone.rank) == (1, 2)


def test_the_database_wins_and_a_note_says_so(tmp_path):
    files = {"ascend_pytorch_profiler_3.db": EVENTS, "trace_view.json": TRACE}
    (source,) = find(lay_out(tmp_path / OUTPUT, files))
    assert (source.format, source.rank) == ("ascend_db", 3)
    assert "trace_view.json" in source.notes[0]


def test_text_stands_in_for_a_damaged_database_with_a_warning(tmp_path):
    output = lay_out(tmp_path / OUTPUT, {"a.db": EVENTS, "trace_view.json": TRACE})
    os.truncate(output / "a.db", 600)
    (source,) = find(tmp_path)
    assert source.format == "text"
    assert "truncated" in source.warnings[0]


def test_msprof_gives_its_newest_export_with_slices_in_order(tmp_path):
    newest = [f"msprof_slice_{n}_202602020000{n:02}.json" for n in range(11)]
    tables = [f"op_summary_slice_{n}_20260202000030.csv" for n in range(2)]
    older = ["msprof_20260101000000.json", "msprof_slice_0_20260102000000.json"]
    run = tmp_path / "PROF_000001_20260101_abc"
    lay_out(
        run / "mindstudio_profiler_output",
        dict.fromkeys([*newest, *older, "msprof_tx_20260303000000.json"], TRACE)
        | dict.fromkeys([*tables, "op_summary_20260101000000.csv"], TABLE),
    )
    info = '{"rank_id": -1, "hostname": "h"}'
    lay_out(run, {"device_5/info.json.5": info, "device_5/sqlite/task.db": EVENTS})
    assert names(tmp_path) == [newest + tables]
    (source,) = find(run)
    assert (source.rank, source.device, source.host, source.warnings) == (None, 5, "h", ())
    (run / "mindstudio_profiler_output" / newest[3]).unlink()
    assert "missing" in find(run)[0].warnings[0]
    lay_out(run, {"msprof_20260101000000.db": EVENTS, "msprof_20260202000000.db": EVENTS})
    assert names(run) == [["msprof_20260202000000.db"]]


def test_every_export_is_offered_with_its_own_side_files(tmp_path):
    old, new = "20260101000000", "20260202000000"
    memory = [f"operator_memory_slice_{n}_{new}.csv" for n in range(2)]
    files = {f"msprof_{stamp}.json": TRACE for stamp in (old, new)}
    files |= dict.fromkeys([*memory, f"operator_memory_{old}.csv", "api_statistic.csv"], "a,b\n")
    lay_out(tmp_path / "PROF_1" / "mindstudio_profiler_output", files)
    (source,) = find(lay_out(tmp_path / "PROF_1", {f"msprof_{old}.db": EVENTS}))
    assert [
        (one.origin, one.export, one.exported, [file.name for file in one.files + one.side_files])
        for one in source.exports
    ] == [
        ("database", 1, "2026-01-01 00:00:00", [f"msprof_{old}.db", *memory]),
        ("text", 1, "2026-02-02 00:00:00", [f"msprof_{new}.json", *memory]),
        ("text", 2, "2026-01-01 00:00:00", [f"msprof_{old}.json", f"operator_memory_{old}.csv"]),
    ]


def test_mindspore_runs_of_one_rank_come_newest_first(tmp_path):
    for worker in ("h_9_20260101120000123", "h_1_20250101120000123", "h_5_20260301120000123"):
        files = {"ascend_mindspore_profiler_4.db": EVENTS, "communication.json": "{}"}
        lay_out(tmp_path / f"{worker}_ascend_ms" / OUTPUT, files)
    assert [(one.rank, one.host, one.recorded[:7]) for one in find(tmp_path)] == [
        (4, "h", month) for month in ("2026-03", "2026-01", "2025-01")
    ]
    assert [file.name for file in find(tmp_path)[0].side_files] == ["communication.json"]


def test_old_msprof_gives_a_source_for_each_device(tmp_path):
    for device in (0, 1):
        files = {"timeline/msprof_0_1.json": TRACE, "summary/op_summary_0_1.csv": TABLE}
        lay_out(tmp_path / "PROF_1" / f"device_{device}", files | {"timeline/acl_0_1.json": TRACE})
    assert names(tmp_path) == [["msprof_0_1.json", "op_summary_0_1.csv"]] * 2
    assert [source.device for source in find(tmp_path)] == [0, 1]


def test_ranks_ascend_wherever_they_are_written(tmp_path):
    files = {
        "a.json": f'{{"distributedInfo": {{"rank": 10}}, "traceEvents": {TRACE}}}',
        "b_rank-9.json": TRACE,
        "c.json": TRACE,
        "z/d.db": f"{EVENTS}; CREATE TABLE RANK_DEVICE_MAP AS SELECT 2 rankId, 4 deviceId",
    }
    assert [source.rank for source in find(lay_out(tmp_path, files))] == [2, 9, 10, None]


@pytest.mark.parametrize(
    "expected",
    [
        [["mine.json", "yours.csv"]],
        [["kernel_details_after.csv"], ["trace_view_before.json"]],
        [["trace_view_a.json", "kernel_details_a.csv"], ["trace_view_b.json"]],
        [["run_20260202000000.json"], ["run_20260101000000.json"]],
    ],
)
def test_loose_files_are_paired_by_name(tmp_path, expected):
    files = {name: TABLE if name.endswith("csv") else TRACE for run in expected for name in run}
    assert names(lay_out(tmp_path, files)) == expected


def test_a_database_that_is_all_in_its_log_is_found(tmp_path):
    copy = tmp_path / "copy"
    copy.mkdir()
    with closing(apsw.Connection(str(tmp_path / "a.db"))) as db:
        db.execute(f"PRAGMA journal_mode = WAL; {EVENTS}").fetchall()
        for name in ("a.db", "a.db-wal"):
            shutil.copy(tmp_path / name, copy)
    assert names(copy) == names(copy / "a.db") == [["a.db", "a.db-wal"]]
    assert len(list(copy.iterdir())) == 2


def test_json_without_events_is_left_to_the_reader_only_when_given_alone(tmp_path):
    lay_out(tmp_path, {"settings.json": '{"config": {}}'})
    assert find(tmp_path / "settings.json")[0].format == "text"
    with pytest.raises(InputError, match="no profile"):
        find(tmp_path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("\ufeff \n", "is empty"),
        (b"PK\x03\x04rest", "zip archive. Unpack"),
        (b"\x1f\x8bnot gzip at all", "damaged gzip"),
        (b"\x89PNG\r\n", "picture"),
        ("version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("[INFO] started", "plain text"),
        ("a,b,c\n1,2,3", "a table without"),
        ("CREATE TABLE TASK(start, end); CREATE TABLE API(start, end)", "prototype schema"),
        ("CREATE TABLE recipes(name)", "schema"),
    ],
)
def test_a_file_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        find(lay_out(tmp_path, {"x": content}) / "x")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "is empty"),
        ({"w_ascend_pt/FRAMEWORK/torch.op_range": b"\0"}, r"not been exported.*analyse\("),
        ({"PROF_1/device_0/data/stars.slice_0": b"\0"}, "not been exported.*msprof --export=on"),
        ({"w_ascend_ms/FRAMEWORK/x": b"\0"}, "not been exported.*mindspore"),
        ({"rank0.zip": b"PK\x03\x04"}, r"holds archives.*rank0\.zip"),
        ({f"{OUTPUT}/step_trace_time.csv": "Step,Computing\n"}, "only summaries"),
        ({f"{OUTPUT}/trace_view.json": ""}, r"trace_view\.json is empty"),
    ],
)
def test_a_folder_is_refused_with_its_cause(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        find(lay_out(tmp_path, files))


def test_a_missing_path_is_refused(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        find(tmp_path / "gone")


@not_on_windows("no mode forbids reading")
def test_an_unreadable_file_is_refused(tmp_path):
    path = lay_out(tmp_path, {"trace_view.json": TRACE}) / "trace_view.json"
    path.chmod(0)
    if os.access(path, os.R_OK):
        pytest.skip("this user may read everything")
    for given in (path, tmp_path):
        with pytest.raises(InputError, match="cannot be read"):
            find(given)


def test_a_rank_that_cannot_open_is_reported_with_the_others(tmp_path):
    files = {f"a_ascend_pt/{OUTPUT}/trace_view.json": TRACE, "b_ascend_pt/FRAMEWORK/x": b"\0"}
    (source,) = find(lay_out(tmp_path, files))
    assert not source.warnings
    (warning,) = source.left_out
    assert "b_ascend_pt holds raw data" in warning


@not_on_windows("its folders hold no pipes")
def test_loops_and_pipes_do_not_hang(tmp_path):
    lay_out(tmp_path, {"deep/a.json": TRACE})
    (tmp_path / "deep" / "up").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to(tmp_path / "self")
    (tmp_path / "twin.json").symlink_to(tmp_path / "deep" / "a.json")
    os.mkfifo(tmp_path / "pipe.json")
    assert names(tmp_path) == [["a.json"]]
    for name, cause in (("pipe.json", "is a pipe"), ("self", "cannot be read")):
        with pytest.raises(InputError, match=cause):
            find(tmp_path / name)


def test_the_search_gives_up_on_unrelated_files_but_not_on_ranks(tmp_path, monkeypatch):
    monkeypatch.setattr(layout, "MAX_UNRELATED_ENTRIES", 40)
    files = {f"rank{rank}/{OUTPUT}/trace_view.json": TRACE for rank in range(30)}
    assert [one.rank for one in find(lay_out(tmp_path / "cluster", files))] == list(range(30))
    other = lay_out(tmp_path / "other", {f"{n // 5}/{n}.txt": "x" for n in range(50)})
    with pytest.raises(InputError, match="stopped after"):
        find(other)


def test_the_search_can_be_cancelled(tmp_path):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        discover(lay_out(tmp_path, {"a.json": TRACE}), progress)


@pytest.mark.parametrize(
    ("folder", "ranks"),
    [("ascend/db/level1", [0, 1]), ("ascend/text/level2", [0, 1]), ("kineto/two_ranks", [0, 1])],
)
def test_real_folders(folder, ranks):
    assert [(one.rank, one.warnings) for one in find(sample(folder))] == [(n, ()) for n in ranks]
