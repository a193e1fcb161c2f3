"""Layouts, names and marks that the cases lack."""

import json

import pytest

from npuscope.cli.main import main
from npuscope.model.progress import Progress
from tests.support.databases import Profile
from tests.support.gpu_runs import GpuRun
from tests.support.traces import complete
from tests.workloads.test_finding_the_run import read_names, run_at, write
from tests.workloads.test_gpu_traces import CASES, lost, totals_us

DECODE = "execute_context_0(0)_generation_4(4)"


@pytest.fixture
def read(tmp_path, open_capture):
    return lambda run: open_capture(run.write(tmp_path / "trace.json"))


def mark(run, name, start_ns, lane=(100, 100), cat="user_annotation"):
    """From then until now."""
    run.events.append(complete(name, start_ns, run.now_ns - start_ns, *lane, cat=cat))


def serve(names, **where):
    run = GpuRun()
    for name in names:
        start_ns = run.now_ns
        run.eager(2)
        mark(run, name, start_ns, **where)
    return run


@pytest.mark.parametrize("declared", [False, True])
def test_data_parallel_workers_are_ranks(tmp_path, declared):
    for dp in (0, 1):
        for tp in (0, 1):
            job = {"rank": tp, "world_size": 2, "pg_config": [{"pg_name": "0", "ranks": [0, 1]}]}
            name = f"dp{dp}_pp0_tp{tp}_dcp0_ep0_rank{tp}.17700000100000000{dp}{tp}.pt.trace.json"
            top = {"distributedInfo": job} if declared else {}
            write(tmp_path / name, serve([DECODE]).events, deviceProperties=[], **top)
    run = run_at(tmp_path)
    found = [one.identity for one in run.captures(Progress())]
    assert ([one.rank for one in found], run.rank_problems) == ([0, 1, 2, 3], [])
    if declared:
        assert [one.groups["0"].members for one in found] == [(0, 1), (0, 1), (2, 3), (2, 3)]


@pytest.mark.parametrize(
    ("first", "second", "count"), [("prefill_rank0", "decode_rank0", 2), ("a_100", "b_200", 1)]
)
def test_only_one_worker_s_traces_replace_each_other(tmp_path, first, second, count):
    write(tmp_path / f"{first}.1770000010000000000.pt.trace.json", distributedInfo={"rank": 0})
    write(tmp_path / f"{second}.1770000090000000000.pt.trace.json", distributedInfo={"rank": 0})
    assert len(read_names(run_at(tmp_path))) == count


@pytest.mark.parametrize(("second", "warns"), [(11, True), (89, False)])
def test_a_rank_that_lacks_the_newest_recording(tmp_path, second, warns):
    for rank, time in ((0, 10), (0, 90), (1, second)):
        write(tmp_path / f"rank{rank}.17700000{time}000000000.pt.trace.json")
    last = run_at(tmp_path).problems[-1]
    assert ("different recordings" in last and "rank1." in last) == warns


def test_the_highest_iteration_folder_is_the_newest(tmp_path):
    for number in (10, 20, 100):
        write(tmp_path / f"iteration_{number}" / "rank0_trace.json")
    run = run_at(tmp_path)
    assert [(one.path.parent.name[10:], one.is_superseded) for one in run.sources] == [
        ("100", False),
        ("20", True),
        ("10", True),
    ]
    assert "iteration_20/rank0_trace.json" in run.sources[0].left_out[0]


@pytest.mark.parametrize(
    ("name", "operator", "role"),
    [
        ("gemm", "symm_mem::fused_all_gather_matmul", "compute"),
        ("gemm", "symm_mem::fused_scaled_matmul_reduce_scatter", "compute"),
        ("multimem_all_reduce_kernel", "symm_mem::fused_all_gather_matmul", "collective"),
        ("void at::native::CatArrayBatchedCopy", "c10d::allgather_", "compute"),
        ("_ZN2at6native18elementwise_kernelILi128EEEv", "c10d::send", "compute"),
        ("two_shot_kernel", "symm_mem::two_shot_all_reduce_", "collective"),
        ("_ZN7deep_ep9intranode8dispatchILi8EEEv", "op", "collective"),
        ("_ZN4dpsk2ep9internode7combineEv", "op", "collective"),
        ("_ZN11quickreduce27allreduce_prototype_twoshotEv", "op", "collective"),
        ("void flashinfer::allreduce_fusion_kernel_oneshot_lamport", "op", "collective"),
    ],
)
def test_roles_of_gpu_kernels(read, name, operator, role):
    run = GpuRun()
    run.operator(operator)
    run.eager(1, name)
    assert totals_us(read(run), "role") == {role: 2}


def test_fused_kernels_without_a_type(tmp_path, open_capture):
    (path := tmp_path / "k.csv").write_text(
        "Name,Type,Start Time(us),Duration(us)\naclnnAllGatherMatmul_x,N/A,10,5\n"
        "aclnnAllGatherMatmul_CastAiCore_Cast,N/A,20,1\n"
    )
    assert totals_us(open_capture(path), "role") == {"fused": 5, "compute": 1}


def test_a_step_s_only_replay_is_lost(tmp_path, open_capture):
    events = json.loads((CASES / "graph_replay_compiled.json").read_text("utf-8"))["traceEvents"]
    kept = [
        one for one in events if one.get("cat") != "kernel" or one["args"]["correlation"] != 101
    ]
    assert lost(open_capture(write(tmp_path / "t.json", kept, deviceProperties=[]))) == 1


@pytest.mark.parametrize(("sizes", "count"), [((3, 0, 3, 3), 1), ((3, 0, 3, 0, 3), 0)])
def test_a_lost_replay_is_told_from_an_empty_graph(read, sizes, count):
    run = GpuRun()
    for size in sizes:
        run.replay("k", size)
    assert lost(read(run)) == count


@pytest.mark.parametrize(
    ("rows", "warns"),
    [
        ("100.125;2,780 110.250;4.260", True),
        ("100,125;2.780 110,250;4.260", True),
        ("1770000000000100.125;2,780 1770000000000110.250;4.260", True),
        ("1770000000000100.125\t;2,780 1770000000000110.250\t;4,260", False),
        ("100,125;2,780 110,250;4,260", False),
    ],
)
def test_marks_that_no_cell_settles(tmp_path, open_capture, rows, warns):
    lines = "".join(f"k;{row}\n" for row in rows.split(" "))
    (path := tmp_path / "k.csv").write_text("Name;Start Time(us);Duration(us)\n" + lines)
    capture = open_capture(path)
    first_ns, second_ns = capture.kernels.numbers("start_ns").tolist()
    assert second_ns - first_ns == 10_125
    assert capture.kernels.numbers("duration_ns").tolist() == [2780, 4260]
    assert ("mixes decimal" in str(capture.receipt.warnings)) == warns


def test_several_serving_marks_in_a_profiler_step_are_the_steps(read):
    run = serve([DECODE] * 3)
    mark(run, "ProfilerStep#0", 0)
    capture = read(run)
    assert [one.phase for one in capture.steps] == ["decode"] * 3
    assert totals_us(capture, "step") == dict.fromkeys("123", 4)


def test_marks_that_only_the_gpu_has(read):
    capture = read(serve([DECODE] * 3, lane=(1, 7), cat="gpu_user_annotation"))
    assert [(one.phase, one.on_host) for one in capture.steps] == [("decode", False)] * 3
    assert totals_us(capture, "step") == dict.fromkeys("123", 4)


def test_sglang_s_modes(read):
    modes = ("TARGET_VERIFY", "DRAFT_EXTEND", "DRAFT_EXTEND_V2", "SPLIT_PREFILL", "IDLE")
    steps = read(serve(f"step[{mode} bs=4]" for mode in modes)).steps
    assert [one.phase for one in steps] == ["decode"] * 3 + ["prefill", None]
    assert {one.batch_size for one in steps} == {4}


@pytest.mark.parametrize("command", ["steps", "kernels", "info", "ranks", "compare"])
def test_what_rules_did_is_told(tmp_path, capsys, command):
    (rules := tmp_path / "rules.toml").write_text(
        '[[kernel]]\noperator = "Torch-Compiled*"\nrole = "collective"\n'
        '[[kernel]]\nname = "typo"\nrole = "copy"\n'
    )
    paths = [str(CASES / "graph_replay_compiled.json")] * (1 + (command == "compare"))
    main([command, *paths, "--rules", str(rules)])
    out, err = capsys.readouterr()
    assert err.count("rules changed the role") == 1
    assert ('No kernel matches your rule with name = "typo"' in out) == (command == "info")


def test_steps_of_several_runs_are_told_apart(tmp_path, capsys):
    for name in "ab":
        write(tmp_path / name / "rank0.json", serve([DECODE] * 2).events, deviceProperties=[])
    main(["steps", str(tmp_path), "--json"])
    assert [one["run"] for one in json.loads(capsys.readouterr().out)] == [1, 1, 2, 2]


def test_groups_in_a_database(tmp_path, open_capture):
    profile, groups = Profile(), {"key": {"group_name": "tp", "global_ranks": [2, 3]}}
    profile.add("META_DATA", name="parallel_group_info", value=json.dumps(groups))
    profile.kernel("k", 1000, 2000)
    (group,) = open_capture(profile.write(tmp_path / "msprof_1.db")).identity.groups.values()
    assert (group.key, group.name, group.members) == ("key", "tp", (2, 3))
