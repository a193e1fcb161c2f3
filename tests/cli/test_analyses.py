import csv
import json
import os
import shutil

import pytest

import npuscope
from npuscope.cli.main import main
from tests.support.clusters import write_cluster
from tests.support.faults import write_gpu
from tests.support.host_runs import Run
from tests.support.systems import needs_any_bytes_as_name
from tests.support.traces import complete, named, write_trace

ANALYSES = ("findings", "communication", "memory", "operators", "gaps", "steps")


def printed(capsys, *words):
    assert main(list(map(str, words))) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("name", ANALYSES)
def test_a_command_gives_the_apis_records_in_every_format(capsys, name, demo_folder):
    with npuscope.open(demo_folder) as profile:
        records = getattr(profile, name)()
    assert records
    assert json.loads(printed(capsys, name, demo_folder, "--json")) == records
    rows = list(csv.DictReader(printed(capsys, name, demo_folder, "--csv").splitlines()))
    assert [list(row) for row in rows] == [list(record) for record in records]
    assert len(printed(capsys, name, demo_folder).splitlines()) > 1


@pytest.mark.parametrize("name", ANALYSES)
def test_a_capture_without_kernels_gives_no_rows(capsys, tmp_path, name):
    trace = write_trace(tmp_path / "t.json", [complete("a", 0, 5)])
    assert json.loads(printed(capsys, name, trace, "--json")) == []
    assert len(printed(capsys, name, trace, "--csv").splitlines()) == 1


def test_memory_takes_a_time(capsys, demo_folder):
    with npuscope.open(demo_folder) as profile:
        at_ns = profile.memory()[0]["time_ns"] - 500_000
        records = profile.memory(at_ns=at_ns)
    assert records[0]["time_ns"] == at_ns
    assert json.loads(printed(capsys, "memory", demo_folder, "--at-ns", at_ns, "--json")) == records


@pytest.fixture
def two_runs(tmp_path):
    """Of two ranks. In the newer run, rank 1 computes 60 µs longer."""
    (tmp_path / "runs").mkdir()
    for stamp, late in (("20260101000000", None), ("20260102000000", 1)):
        for rank in (0, 1):
            made = write_cluster(tmp_path / stamp, 2, late=late) / f"rank{rank}_ascend_pt"
            folder = shutil.move(made, tmp_path / "runs" / f"host_{rank}_{stamp}_ascend_pt")
            (folder / f"profiler_info_{rank}.json").write_text(f'{{"rank_id": {rank}}}')
    return tmp_path / "runs"


def test_compare_chooses_ranks_runs_and_steps_alike_in_the_api(capsys, two_runs):
    chosen = {"before_rank": 1, "before_run": 2, "before_step": "1"}
    chosen |= {"after_rank": 1, "after_run": 1, "after_step": "1"}
    records = npuscope.compare(two_runs, two_runs, **chosen)
    assert [one["delta_ns"] for one in records if one["type"] == "MatMul"] == [60_000]
    options = [f"--{key.replace('_', '-')}={value}" for key, value in chosen.items()]
    assert json.loads(printed(capsys, "compare", two_runs, two_runs, "--json", *options)) == records
    del chosen["after_rank"]
    assert npuscope.compare(two_runs, two_runs, **chosen) == records


def test_ranks_uses_the_newest_run_unless_another_is_chosen(two_runs):
    newest, older = npuscope.ranks(two_runs), npuscope.ranks(two_runs, run=2)
    assert (newest["late"], len(newest["warnings"])) == ([1], 2)
    assert (older["late"], older["warnings"]) == ([], [])


def test_a_summary_says_which_commands_read_it(capsys, tmp_path):
    printed(capsys, "summarize", write_cluster(tmp_path / "run", 2), "-o", tmp_path / "s")
    assert main(["kernels", str(tmp_path / "s")]) == 1
    assert "is a summary" in capsys.readouterr().err


@needs_any_bytes_as_name
def test_a_capture_whose_name_is_not_utf_8_can_be_summarized(capsys, tmp_path):
    trace = write_trace(tmp_path / os.fsdecode(b"\xff.json"), [complete("a", 0, 5)])
    printed(capsys, "summarize", trace, "-o", tmp_path / "s")
    assert npuscope.ranks(tmp_path / "s") == npuscope.ranks(trace)


def test_a_time_outside_the_capture_is_refused_with_the_range(capsys, demo_folder):
    with npuscope.open(demo_folder) as profile:
        info = profile.info()
        for by in (None, "operator"):
            with pytest.raises(npuscope.InputError, match="outside the capture"):
                profile.memory(at_ns=info["end_ns"] + 10**9, by=by)
    assert main(["memory", str(demo_folder), "--at-ns", "5"]) == 1
    assert f"from {info['start_ns']} to {info['end_ns']} ns" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "key"), [("kernels", "start_ns"), ("communication", "start_ns"), ("memory", "time_ns")]
)
def test_readable_times_count_from_the_start_of_the_capture(capsys, name, key, demo_folder):
    with npuscope.open(demo_folder) as profile:
        since_ns = getattr(profile, name)()[0][key] - profile.info()["start_ns"]
    assert f"{since_ns / 1000:.3f}" in printed(capsys, name, demo_folder).splitlines()[1].split()


@pytest.mark.parametrize(
    ("name", "reason"), [("communication", "no collectives"), ("operators", "No kernel is linked")]
)
def test_an_empty_result_says_what_is_missing(capsys, tmp_path, name, reason, demo_folder):
    kernel = complete("mm", 0, 5, 2, args={"Task Type": "AI_CORE"})
    trace = write_trace(tmp_path / "t.json", [*named(2, "Ascend Hardware"), kernel])
    for path, is_said in ((trace, True), (demo_folder, False)):
        assert main([name, str(path)]) == 0
        assert (reason in capsys.readouterr().err) == is_said


@pytest.mark.parametrize("top", [0, -1])
def test_the_api_refuses_fewer_than_one_gap(top, demo_folder):
    with npuscope.open(demo_folder) as profile, pytest.raises(ValueError, match="top"):
        profile.gaps(top=top)


def test_steps_without_work_do_not_blame_an_option_that_was_not_given(capsys, tmp_path):
    run, rules = Run(), tmp_path / "rules.toml"
    run.kernel(0, 5, 10)
    rules.write_text('[[kernel]]\nname = "*"\nrole = "copy"\n')
    assert main(["steps", str(run.write(tmp_path)), "--rules", str(rules)]) == 0
    assert "no device kernels that compute or communicate" in capsys.readouterr().err


def test_findings_name_the_checks_that_could_not_be_made(capsys, tmp_path):
    write_gpu(path := tmp_path / "trace.json")
    assert main(["findings", str(path), "--json"]) == 0
    said = capsys.readouterr().err
    assert "Not checked: Operators far below the chip's limit. The kernels' shapes" in said
