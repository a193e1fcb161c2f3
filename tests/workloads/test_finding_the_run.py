"""Which traces of a folder are its run, and that the user hears of all the others."""

import gzip
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import npuscope
from npuscope.model.progress import Progress
from npuscope.readers.chrome import chunks
from npuscope.run.choice import Choice
from npuscope.run.opened import open_paths
from npuscope.run.resolve import resolve
from npuscope.store.loader import find_sources
from npuscope.ui.shell.workspace.subjects import subject_of
from tests.support.samples import sample

CASES = Path(__file__).parents[1] / "cases" / "workloads"
MERGED = CASES / "sglang_merged.trace.json"
CYCLES = CASES / "repeat_two_cycles"
ITERATIONS = CASES / "per_iteration"


def run_at(path, **choice):
    return resolve([path], Choice(**choice), Progress())


def read_names(run):
    return [capture.source.path.name for capture in run.captures(Progress())]


def write(path, events=({"ph": "X", "name": "a", "pid": 1, "tid": 1, "ts": 1, "dur": 1},), **top):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps({**top, "traceEvents": list(events)}).encode()
    path.write_bytes(gzip.compress(text) if path.suffix == ".gz" else text)
    return path


def test_the_newest_trace_of_each_rank_is_used():
    run = run_at(CYCLES)
    assert read_names(run) == [
        "node_4000.1770000020000000000.pt.trace.json",
        "node_4001.1770000020000000001.pt.trace.json",
    ]
    (warning,) = run.rank_problems
    assert "older traces: node_4000.1770000010000000000.pt.trace.json, node_4001." in warning
    assert "--run N" in warning


def test_an_older_trace_can_be_chosen():
    run = run_at(CYCLES, rank=1, run=2)
    assert read_names(run) == ["node_4001.1770000010000000001.pt.trace.json"]
    assert not run.problems
    with npuscope.open(CYCLES, rank=0) as profile:
        assert "1770000020000000000" in repr(profile)


def test_the_window_opens_the_newest_and_offers_all():
    opened = open_paths([CYCLES], Progress())
    with closing(opened.capture) as capture:
        assert capture.source.recorded == "2026-02-02 02:40:20 UTC"
        assert "older traces" in capture.source.left_out[0]
    assert len(opened.run.sources) == 4


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("z.1770000010000000001.pt.trace.json", "z.1770000010000000002.pt.trace.json"),
        ("w.1620000000001.pt.trace.json.gz", "w.1620000000002.pt.trace.json.gz"),
        ("1770000010.25-TP-0.trace.json.gz", "1770000010.3-TP-0.trace.json.gz"),
    ],
)
def test_traces_without_a_rank_go_by_their_worker(tmp_path, older, newer):
    write(tmp_path / older)
    write(tmp_path / newer)
    run = run_at(tmp_path)
    assert (read_names(run), len(run.ranks)) == ([newer], 1)


def test_other_workers_are_not_older_runs(tmp_path):
    write(tmp_path / "host_1.1770000010000000001.pt.trace.json")
    write(tmp_path / "host_2.1770000010000000002.pt.trace.json")
    assert len(read_names(run_at(tmp_path))) == 2


def test_graph_capture_traces_open_only_by_name():
    folder = CASES / "vllm_capture_traces"
    run = run_at(folder)
    assert [(one.rank, one.path.parent) for one in run.sources] == [(0, folder), (1, folder)]
    assert not run.problems
    for rank, source in enumerate(run.sources):
        assert [one.name[:20] for one in source.capture_traces] == [f"graph_capture_rank_{rank}"]
        assert find_sources(source.path)[0].capture_traces == source.capture_traces
    assert [one.rank for one in find_sources(folder / "capture_traces")] == [0, 1]


@pytest.mark.parametrize(
    "name",
    [
        "graph_capture_profile/any.json.gz",
        "graph_capture_rank_0.1770000030000000000.pt.trace.json.gz",
        "DecodeCudaGraphRunner_bs_8_rank0.json.gz",
    ],
)
def test_other_spellings_of_graph_capture(tmp_path, name):
    capture = write(tmp_path / name)
    with pytest.raises(npuscope.InputError, match="graph capture"):
        find_sources(tmp_path)
    write(tmp_path / "bs_8_rank0.json")
    assert read_names(run_at(tmp_path)) == ["bs_8_rank0.json"]
    assert read_names(run_at(capture)) == [capture.name]


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("sglang_decode", "sglang_Qwen3-8B_decode.json.gz"),
        ("vllm_piecewise", "graph_execution.json.gz"),
    ],
)
def test_real_serving_folders(folder, name):
    assert [one.path.name for one in find_sources(sample(f"kineto/{folder}"))] == [name]


def test_iterations_are_joined(open_capture):
    capture = open_capture(ITERATIONS)
    assert [file.name for file in capture.source.files] == [
        f"msprof_0_1_{number}.json" for number in (1, 2, 3)
    ]
    assert capture.summary.slices == 12


def test_real_iterations_are_joined_in_order():
    sources = find_sources(sample("ascend/mindspore_2023"))
    numbers = [[int(file.stem.split("_")[-1]) for file in one.files] for one in sources]
    assert numbers == [list(range(1, 11))] * 2
    assert not any(one.warnings for one in sources)


def test_tables_of_iterations_join_their_traces(tmp_path, open_capture):
    device = shutil.copytree(next(ITERATIONS.glob("*/device_0")), tmp_path / "device_0")
    (device / "summary").mkdir()
    for number in (1, 2, 3):
        (device / "summary" / f"op_summary_0_1_{number}.csv").write_text(
            "Op Name,OP Type,Task Type,Stream ID,Task ID,Task Start Time(us),Task Duration(us)\n"
            f"Default/net/MatMul-op1,MatMul,AI_CORE,2,1,{number * 10_000},100\n"
        )
    capture = open_capture(device)
    assert len(capture.source.files) == 6
    assert capture.summary.slices == 12
    with npuscope.open(device) as profile:
        starts_ns = [one["start_ns"] for one in profile.kernels() if one["type"] == "MatMul"]
    assert sorted(starts_ns) == [10_000_000, 20_000_000, 30_000_000]


def test_ids_do_not_link_iterations(tmp_path, open_capture):
    for number, phases in enumerate(("sf", "s", "f"), 1):
        place = {"name": "a", "cat": "link", "pid": 1, "ts": 100 * number}
        events = [{"ph": "X", "dur": 5, "tid": phase, **place} for phase in "sf"]
        events += [{"ph": phase, "id": 7, "bp": "e", "tid": phase, **place} for phase in phases]
        write(tmp_path / f"msprof_0_1_{number}.json", events)
    assert open_capture(tmp_path).summary.flows_by_kind == {"link": 1}


@pytest.mark.parametrize("chunk_bytes", [300, 1 << 20])
def test_a_merged_trace_is_split(monkeypatch, chunk_bytes):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", chunk_bytes)
    run = run_at(MERGED)
    found = [
        (one.identity.rank, one.summary.slices, one.summary.kernels, one.receipt.warnings)
        for one in run.captures(Progress())
    ]
    assert found == [(0, 6, 2, []), (8, 6, 2, [])]
    assert len({subject_of(one).key for one in run.sources}) == 2
    with pytest.raises(npuscope.InputError, match="Choose one with --rank N:"):
        run.open(Progress())


@pytest.mark.parametrize(
    "ranks",
    [
        {"TP00-DP00-EP00": 0, "TP01-DP00-EP01": 1, "TP02-DP01-EP02": 2},
        {"TP00-PP00": 0, "TP01-PP00": 1, "TP00-PP01": 2, "TP01-PP01": 3},
        {"TP00-DP00": 0, "TP01-DP00": 1, "TP00-DP01": 2, "TP01-DP01": 3},
    ],
)
def test_ranks_of_a_merged_trace(tmp_path, ranks):
    pids = [f"[{label}] 1" for label, rank in ranks.items() for _ in range(rank + 1)] + [5]
    events = [{"ph": "X", "name": "a", "pid": pid, "tid": 1, "ts": 1, "dur": 1} for pid in pids]
    run = run_at(write(tmp_path / "all.json.gz", events))
    slices = {one.identity.rank: one.summary.slices for one in run.captures(Progress())}
    assert slices == {rank: rank + 1 for rank in ranks.values()} | {0: 2}  # with the unlabelled


def test_a_merged_trace_yields_to_its_originals(tmp_path):
    shutil.copy(MERGED, tmp_path / "merged-x.trace.json")
    write(tmp_path / "x-TP-0.trace.json.gz")
    run = run_at(tmp_path)
    assert read_names(run) == ["x-TP-0.trace.json.gz"]
    assert "merged-x.trace.json" in run.problems[0]


def test_a_second_trace_in_an_output_folder_gets_a_warning(tmp_path):
    write(tmp_path / "ASCEND_PROFILER_OUTPUT" / "trace_view.json")
    write(tmp_path / "ASCEND_PROFILER_OUTPUT" / "other.json")
    (source,) = find_sources(tmp_path)
    assert "left out" in source.warnings[0]
    assert "other.json" in source.warnings[0]


def test_every_rank_hears_of_damaged_files_and_archives(tmp_path):
    write(tmp_path / "rank0.json")
    write(tmp_path / "rank1.json")
    (tmp_path / "third.json.gz").write_bytes(b"\x1f\x8b damaged")
    (tmp_path / "more.zip").write_bytes(b"PK\x03\x04")
    for source in find_sources(tmp_path):
        damaged, packed = source.left_out
        assert "third.json.gz is a damaged gzip file" in damaged
        assert "more.zip" in packed
