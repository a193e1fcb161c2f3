from dataclasses import replace
from pathlib import Path

import pytest

import npuscope
from npuscope.analysis.ranks.diagnosis import diagnose
from npuscope.analysis.ranks.model import Collective, RankSummary
from npuscope.analysis.ranks.pairing import pair_collectives
from npuscope.analysis.steps.model import StepRow
from npuscope.model.progress import Progress
from npuscope.run.summaries import summaries_of
from tests.support.clusters import run_at
from tests.support.jobs import FAULT_NS, MICRO_BATCHES, Job
from tests.support.samples import sample

SHAPES = [(2, 2, 2), (4, 1, 3), (1, 3, 4), (2, 3, 2)]  # tensor, pipeline and data parallel
CASES = Path(__file__).parents[1] / "cases/workloads"


def named(found):
    links = [(one["source"], one["target"]) for one in found["slow_links"]]
    return found["late"], found["slow_stage"], links


@pytest.mark.parametrize("shape", SHAPES)
def test_nothing_is_named_in_a_healthy_job(tmp_path, shape):
    job = Job(*shape, seed=sum(shape))
    found = npuscope.ranks(job.write(tmp_path))
    assert (named(found), found["verdict"]) == (([], None, []), "No rank is late.")
    assert found["world_size"] == found["loaded"] == len(job.ranks)
    stages = [list(one) for one in job.stages if len(job.stages) > 1]
    assert [one["ranks"] for one in found["stages"]] == stages


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("rank", [1, 6])
def test_a_late_rank_is_named_and_not_those_that_it_delays(tmp_path, shape, rank):
    found = npuscope.ranks(Job(*shape, late=rank).write(tmp_path))
    assert named(found) == ([rank], None, [])
    assert f"for rank {rank}, which computes" in found["verdict"]
    assert found["evidence"][0]["cause_ns"] == pytest.approx(MICRO_BATCHES * FAULT_NS, rel=0.03)


@pytest.mark.parametrize(("shape", "stage"), [((2, 2, 2), 0), ((2, 2, 2), 1), ((1, 3, 4), 1)])
def test_a_slow_stage_is_named_and_none_of_its_ranks(tmp_path, shape, stage):
    found = npuscope.ranks(Job(*shape, stage=stage).write(tmp_path))
    assert named(found) == ([], stage, [])
    assert found["verdict"].startswith(f"Stage {stage} computes")


@pytest.mark.parametrize(("shape", "link"), [((2, 2, 2), (5, 7)), ((4, 1, 3), (6, 10))])
def test_a_slow_link_is_named_and_no_rank(tmp_path, shape, link):
    found = npuscope.ranks(Job(*shape, link=link).write(tmp_path))
    assert named(found) == ([], None, [link])
    assert "link from rank {} to rank {} carries 3.33 GB/s".format(*link) in found["verdict"]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_slow_loader_is_named(tmp_path, shape):
    found = npuscope.ranks(Job(*shape, loader=2).write(tmp_path / "one"))
    assert named(found) == ([2], None, [])
    assert "for rank 2, which loads data" in found["verdict"]
    found = npuscope.ranks(Job(*shape, loader="all").write(tmp_path / "all"))
    assert named(found) == ([], None, [])
    assert "every rank waits at least 60.1 ms a step for data" in found["verdict"]


def test_no_rank_is_blamed_for_one_that_is_absent(tmp_path):
    job = Job(2, 2, 2, late=5)
    found = npuscope.ranks(job.write(tmp_path, [rank for rank in job.ranks if rank != 5]))
    assert (found["late"], found["loaded"], found["world_size"]) == ([], 7, 8)
    assert found["verdict"].endswith("may be waiting for a rank that is not loaded.")


def test_one_rank_does_not_speak_for_its_stage(tmp_path):
    found = npuscope.ranks(Job(2, 2, 2, late=4).write(tmp_path, [0, 4]))
    assert found["verdict"].endswith("cannot tell whether its whole stage does.")


@pytest.mark.parametrize(
    ("ranks", "is_slow", "late", "words"),
    [
        (8, lambda rank, step: rank >= 3, [3, 4, 5, 6, 7], "5 ranks are late"),
        (4, lambda rank, step: 3 * ((rank, step) == (2, 5)), [2], "In step 5 alone"),
        (4, lambda rank, step: rank == step % 4, [], "for whichever is last"),
    ],
    ids=["most are slow", "one stall", "in turns"],
)
def test_the_verdict_tells_how_the_delay_is_spread(tmp_path, ranks, is_slow, late, words):
    job = Job(1, 1, ranks, steps=10, extra_ns=lambda *place: FAULT_NS * is_slow(*place))
    found = npuscope.ranks(job.write(tmp_path))
    assert sorted(found["late"]) == late
    assert words in found["verdict"]


def test_a_stall_that_one_capture_missed_is_not_put_down_to_it(tmp_path):
    job = Job(1, 1, 4, steps=6, extra_ns=lambda *place: 3 * FAULT_NS * (place == (1, 2)))
    found = summaries_of(run_at(job.write(tmp_path)), Progress())[0]
    found[0].steps = found[0].steps[2:]
    found[0].collectives = [one for one in found[0].collectives if int(one.step) > 2]
    assert [one.rank for one in diagnose(found).late] == [1]


def test_waiting_that_computing_hides_is_no_lateness():
    waits = [(at * 10**7, 9 * 10**6, 8) for at in range(3)]
    joins = [(at * 10**7 + 8 * 10**6, 10**6, 8) for at in range(3)]
    assert not diagnose([rank_with(0, *waits), rank_with(1, *joins)]).late


def test_a_pipeline_that_names_no_stages_blames_nobody(tmp_path):
    found = npuscope.ranks(Job(2, 2, 2, stage=1).write(tmp_path, with_groups=False))
    assert (found["late"], found["stages"]) == ([], [])
    assert "which rank is in which stage" in found["verdict"]


def rank_with(rank, *times):
    step = StepRow("1", 0, False, False, 0, 0, 10**7, 0, 0, 0, 0, 0, 0, None)
    collectives = [
        Collective("1", "g", "c", start_ns, duration_ns, -1, "all_reduce", "", at, size_bytes)
        for at, (start_ns, duration_ns, size_bytes) in enumerate(times)
    ]
    return RankSummary(f"Rank {rank}", rank, None, [step], collectives, [])


@pytest.mark.parametrize(
    "other",
    [[(0, 10**5, 4), (10**6, 10**5, 4)], [(0, 10**5, 8), (9 * 10**6, 10**5, 8)]],
    ids=["sizes differ", "ends differ"],
)
def test_collectives_that_do_not_line_up_blame_nobody(other):
    ranks = [rank_with(0, (0, 10**6, 8), (10**6, 10**6, 8)), rank_with(1, *other)]
    assert pair_collectives(ranks).unsure == ["g"]
    found = diagnose(ranks)
    assert not found.late
    assert "do not line up" in str(found.verdict)


@pytest.mark.parametrize(
    ("case", "late"),
    [
        ("custom_allreduce", [2]),
        ("mc2_dispatch", [2]),
        ("all_to_all", [2]),
        ("hccl_numbers_shifted", [0]),
        ("process_groups", []),
        ("seq_numbers", []),
        ("profiler_start_skew", [0]),
    ],
)
def test_the_synthetic_workloads(case, late):
    assert npuscope.ranks(CASES / case)["late"] == late


def test_a_real_job_waits_for_a_rank_that_is_absent():
    found = npuscope.ranks(sample("ascend/db/level2"))
    assert (found["late"], found["world_size"]) == ([], 8)
    assert found["waited_for"][0] == {"rank": 4, "loaded": False, "wait_ns": 95_855_615}
    assert "rank 4" in found["verdict"]


def test_a_real_pipeline_has_a_slow_stage_and_no_late_rank():
    found = npuscope.ranks(sample("ascend/pipeline"))
    assert named(found) == ([], 1, [])
    assert [one["ranks"] for one in found["stages"]] == [[0, 1], [2, 3]]


def test_a_real_rank_whose_profiler_began_later_is_not_late():
    assert npuscope.ranks(sample("ascend/text/level0"))["late"] == []


def test_a_real_custom_all_reduce_has_the_size_of_its_input():
    with npuscope.open(sample("kineto/vllm_tensor_parallel.json.gz")) as profile:
        own = [one for one in profile.communication() if "multimem" in one["name"]]
    assert {one["size_bytes"] for one in own} == {2 * 2_557_440, 2 * 2_727_936}


def test_a_stray_kernel_on_a_second_device_names_no_stage(tmp_path):
    summaries, _ = summaries_of(run_at(Job(1, 2, 1).write(tmp_path)), Progress())
    own = summaries[1]
    parts_ns, run_ns = own.mean_parts_ns, own.run_ns
    stray = {"device": 7, "wall_computing_ns": 1000, "wall_exposed_ns": 0}
    own.steps = [
        *own.steps,
        *(replace(one, **stray, idle_ns=one.wall_ns - 1000) for one in own.steps),
    ]
    assert (own.mean_parts_ns, own.run_ns) == (parts_ns, run_ns)
    assert str(diagnose(summaries).verdict) == "No rank is late."
