import gzip
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

import npuscope
from npuscope.analysis.ranks.links import traffic_matrix
from npuscope.analysis.ranks.model import Link, RankSummary
from npuscope.analysis.ranks.pairing import pair_collectives
from npuscope.cli.main import main
from npuscope.model.errors import Cancelled, InputError
from npuscope.model.progress import Progress
from npuscope.model.timeline import Window
from npuscope.run import summaries as summarizing
from npuscope.run.summaries import summaries_of, summarize
from npuscope.store.combined import CapturePart, CombinedCapture
from tests.support.clusters import run_at, write_cluster
from tests.support.faults import write_gpu, write_npu
from tests.support.systems import not_under_wine
from tests.support.traces import EPOCH_NS, all_slices, slice_named


def summaries(path):
    return summaries_of(run_at(path), Progress())[0]


@pytest.mark.parametrize("late", [None, 3])
def test_a_planted_late_rank_is_found_and_no_other(tmp_path, late):
    found = npuscope.ranks(write_cluster(tmp_path, 6, late=late))
    assert found["late"] == ([] if late is None else [late])
    assert len(found["steps"]) == 18
    for one in found["evidence"]:
        assert one["votes"] == 3
        assert abs(one["extra_computing_ns"] - 60_000) < 2000


def test_planted_clock_offsets_are_recovered(tmp_path):
    folder = write_cluster(tmp_path, 2, late=1, offsets_ns={1: -12_345_678_901})
    offsets = [one.offsets_ns({}) for one in pair_collectives(summaries(folder)).shared]
    assert offsets == [{"Rank 0": 0, "Rank 1": 12_345_678_901}] * 3


def test_a_broken_rank_is_reported_and_one_with_only_summaries_counts(tmp_path):
    write_cluster(tmp_path, 3)
    (tmp_path / "rank1_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json").write_text("[]")
    output = tmp_path / "rank2_ascend_pt/ASCEND_PROFILER_OUTPUT"
    (output / "trace_view.json").unlink()
    (output / "step_trace_time.csv").write_text("Step,Computing,Free,Stage\n1,5.5,2,7.5\n")
    found = npuscope.ranks(tmp_path)
    assert {(row["rank"], row["vendor"]) for row in found["steps"]} == {(0, False), (2, True)}
    assert found["steps"][-1]["computing_ns"] == 5500
    assert any("rank1_ascend_pt" in text for text in found["warnings"])


def test_the_text_form_of_a_cluster_analysis_opens(tmp_path):
    (tmp_path / "cluster_step_trace_time.csv").write_text(
        "Step,Type,Index,Computing,Communication(Not Overlapped)\n"
        '1,rank,0,9,4\n1,rank,1,12,1\n1,stage,"(0,1)",12,4\n'
    )
    times = {
        str(rank): {"Communication Time Info": {"Start Timestamp(us)": 5, "Elapse Time(ms)": ms}}
        for rank, ms in enumerate((4, 1))
    }
    moved = {"0-1": {"Transport Type": "HCCS", "Transit Size(MB)": 2, "Transit Time(ms)": 1}}
    for name, entry in (("", {"hcom_allReduce@7": times}), ("_matrix", {"a-total@7": moved})):
        text = json.dumps({"(0, 1)": {"step1": entry}})
        (tmp_path / f"cluster_communication{name}.json").write_text(text)
    found = npuscope.ranks(tmp_path)
    assert ([row["not_overlapped_ns"] for row in found["steps"]], found["late"]) == (
        [4000, 1000],
        [1],
    )
    assert traffic_matrix(summaries(tmp_path)) == {(0, 1): (2_000_000, 1_000_000)}


def test_places_in_a_group_become_ranks_only_when_they_can_be_told():
    link = Link("1", "allreduce@g", "g", 0, 1, 8, 2)
    pair = [RankSummary(f"Rank {n}", n, None, [], [], [link]) for n in (2, 6)]
    assert (traffic_matrix(pair), traffic_matrix(pair[:1])) == ({(2, 6): (8, 2)}, {})
    some = [RankSummary("", n, None, [], [], [Link("1", "a@g", "g", n, 7, 8, 2)]) for n in (0, 1)]
    assert traffic_matrix(some) == {(0, 7): (8, 2), (1, 7): (8, 2)}


def test_only_much_work_starts_workers_and_they_give_the_same(tmp_path, monkeypatch):
    folder, counts, pool = write_cluster(tmp_path, 3, late=1), [], summarizing.Pool
    monkeypatch.setattr(summarizing, "usable_cores", lambda: 1)
    monkeypatch.setattr(summarizing, "Pool", lambda n, told: counts.append(n) or pool(n, told))
    here = npuscope.ranks(folder)
    monkeypatch.setattr(summarizing, "_WORKERS_BYTES", 1)
    assert (npuscope.ranks(folder), counts) == (here, [0, 1])


def test_a_summary_opens_like_its_folder_and_resumes(tmp_path, monkeypatch):
    folder, out, reduced = write_cluster(tmp_path / "in", 4, late=2), tmp_path / "run", []
    reduce = summarizing._reduce
    monkeypatch.setattr(summarizing, "_reduce", lambda one: reduced.append(one.key) or reduce(one))
    stopping = Progress(lambda _, done: done >= 0.5 and stopping.cancel())
    with pytest.raises(Cancelled):
        summarize(run_at(folder), out, None, stopping)
    assert not out.exists()
    assert main(["summarize", str(folder), "-o", str(out)]) == 0
    assert reduced == [f"Rank {n}" for n in range(4)]
    assert npuscope.ranks(out) == npuscope.ranks(folder)


def test_a_version_1_summary_opens_and_a_bad_one_says_why(tmp_path):
    text, path = (Path(__file__).parents[1] / "cases/summary-1.json").read_bytes(), tmp_path / "s"
    path.write_bytes(gzip.compress(text))
    assert npuscope.ranks(path)["late"] == [1]
    assert summaries(path)[0].kernels()[0].operator == "aten::mm"
    for data, cause in (
        (gzip.compress(text.replace(b'"version":1', b'"version":2')), "newer"),
        (gzip.compress(text[:-9]), "damaged"),
    ):
        path.write_bytes(data)
        with pytest.raises(InputError, match=cause):
            npuscope.ranks(path)


@not_under_wine("Dask waits for ever for the coarse clock of Windows")
def test_dask_gives_the_local_result_though_a_worker_is_killed(tmp_path):
    folder, scheduler_file = write_cluster(tmp_path / "in", 40, late=5), tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def start(module, *words):
        command = [sys.executable, "-m", f"distributed.cli.{module}", *local, *words]
        return subprocess.Popen(
            [*command, "--scheduler-file", str(scheduler_file)],
            stderr=subprocess.DEVNULL,
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)},
        )

    processes = [start("dask_scheduler", "--port", "0")]
    try:
        processes += [start("dask_worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
        for _ in range(600):
            if scheduler_file.exists() and scheduler_file.read_text("utf-8").strip().endswith("}"):
                break
            time.sleep(0.1)
        address = json.loads(scheduler_file.read_text("utf-8"))["address"]
        script = (
            "import os, sys, pathlib, distributed\n"
            "from npuscope.run.summaries import summarize, Progress\n"
            "folder, out, address, victim = sys.argv[1:]\n"
            "with distributed.Client(address) as client: client.wait_for_workers(2)\n"
            "kill = lambda _, done: done == 0.1 and os.kill(int(victim), 9)\n"
            "from tests.support.clusters import run_at\n"
            "summarize(run_at(pathlib.Path(folder)), pathlib.Path(out), address, Progress(kill))"
        )
        words = [folder, tmp_path / "dask", address, str(processes[1].pid)]
        subprocess.run([sys.executable, "-c", script, *words], check=True, timeout=200)
        assert processes[1].wait(10) != 0
    finally:
        for process in processes:
            process.kill()
            process.wait()
    summarize(run_at(folder), tmp_path / "local", None, Progress())
    assert (tmp_path / "dask").read_bytes() == (tmp_path / "local").read_bytes()


def test_a_comparison_marks_change_noise_added_and_removed(tmp_path, capsys):
    before = write_cluster(tmp_path / "a", 1, extra=[("Old", 700), ("Add", 1000)])
    after = write_cluster(tmp_path / "b", 1, steps=5, extra=[("<b>New</b>", 900), ("Add", 3000)])
    found = {one["name"]: one for one in npuscope.compare(before, after, by="name")}
    changes = {name: found[name]["change"] for name in ("Add", "Old", "<b>New</b>", "MatMul")}
    assert list(changes.values()) == ["slower", "removed", "added", "noise"]
    assert [found["Add"][key] for key in ("before_count", "after_count", "delta_ns")] == [
        1,
        1,
        2000,
    ]
    words = ["compare", str(before), str(after), "--after-step", "4", "--csv"]
    assert main([*words, "--report", str(tmp_path / "r.html")]) == 0
    assert "Add,1,1000,0,1,3000,,2000,slower" in capsys.readouterr().out
    assert "&lt;b&gt;New" in (tmp_path / "r.html").read_text("utf-8")
    assert main([*words[:4], "9"]) == 1


def test_an_npu_and_a_gpu_compare_by_host_operator(tmp_path):
    (one,) = npuscope.compare(write_npu(tmp_path / "npu.json"), write_gpu(tmp_path / "gpu.json"))
    assert (one["operator"], one["before_count"]) == ("aten::mm", one["after_count"])


def test_a_combined_capture_answers_as_its_parts_do(tmp_path, open_capture):
    write_cluster(tmp_path, 2)
    first, second = (open_capture(tmp_path / f"rank{n}_ascend_pt") for n in range(2))
    whole = CombinedCapture([CapturePart(first, ("A",)), CapturePart(second, ("B",), 77)])
    moved = [(one.name, one.start_ns + 77) for one in all_slices(second)]
    expected = [(one.name, one.start_ns) for one in all_slices(first)] + moved
    assert [(one.name, one.start_ns) for one in all_slices(whole)] == expected
    for one in random.Random(0).sample(all_slices(whole), 20):
        assert whole.slice_at(one.track_id, one.depth, one.start_ns + 1) == one
        items = whole.row_items(one.track_id, one.depth, Window(EPOCH_NS, one.start_ns))
        assert (items.slice_id[-1], whole.strings(items.name_id[-1:])) == (one.id, [one.name])
        assert all(one.id in (f.source_id, f.target_id) for f in whole.flows_of(one.id))
    track_id = slice_named(first, "hcom_allReduce__7_0_1").track_id
    assert whole.counterparts(track_id) == [track_id, track_id + len(first.tracks)]
