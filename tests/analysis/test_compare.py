import json
from dataclasses import replace

import msgspec
import pytest

import npuscope
from npuscope.analysis.compare.changes import caveats, compare, usual_label
from npuscope.analysis.compare.figures import Sample, figures
from npuscope.analysis.compare.pair import most_different_pair
from npuscope.analysis.compare.side import Side
from npuscope.analysis.ranks.model import KernelTotal
from npuscope.analysis.ranks.summary import summary_of_capture
from npuscope.cli.main import main
from npuscope.model.progress import Progress
from tests.support.clusters import write_cluster
from tests.support.host_runs import Run
from tests.support.samples import sample


@pytest.fixture
def opened(tmp_path, open_capture):
    def make(name, **options):
        capture = open_capture(write_cluster(tmp_path / name, 1, **options))
        return capture, Side(summary_of_capture(name, capture, Progress()), name)

    return make


def changed(side, **fields):
    return Side(msgspec.structs.replace(side.summary, **fields), side.name)


@pytest.mark.parametrize(
    ("before_ns", "after_ns", "step_ns", "change", "share"),
    [
        ([1000], [1040], 1000, "noise", 0.04),
        ([1000], [940], 1000, "faster", -0.06),
        ([1000], [1900], 10**6, "noise", 0.9),
        ([1000, 1000], [1010, 1010], 1000, "noise", 0.01),
        ([1000, 1000], [1040, 1040], 1000, "slower", 0.04),
        ([500, 1500], [1200, 1200], 1000, "noise", 0.2),
        ([1000], [1000], 1000, "same", 0),
        ([0], [500], 1000, "slower", None),
    ],
)
def test_a_trivial_difference_is_noise(before_ns, after_ns, step_ns, change, share):
    found = figures(Sample(before_ns, 1), Sample(after_ns, 1), step_ns)
    assert (found["change"], found["delta_share"]) == (change, share)


def test_folders_of_ranks_pair_the_same_rank_and_start_with_wall_time(tmp_path, capsys):
    runs = write_cluster(tmp_path / "a", 2), write_cluster(tmp_path / "b", 2, late=1)
    for chosen, delta_ns in (({}, 0), ({"before_rank": 1}, 60_000), ({"after_rank": 1}, 60_000)):
        found = {one["type"]: one["delta_ns"] for one in npuscope.compare(*runs, **chosen)}
        assert found["MatMul"] == delta_ns
    assert main(["compare", *map(str, runs), "--report", str(tmp_path / "r.html")]) == 0
    out, err = capsys.readouterr()
    assert "Rank 0 is compared, of 2 that both sides have" in err
    assert out.splitlines()[1].replace("\\", "/") == (
        "After:  Rank 0, b/rank0_ascend_pt, mean of 3 steps"
    )
    assert out.index("Wall time") < out.index("aten::mm") < out.index("MatMul")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert page.index("Wall time") < page.index("MatMul") < page.index("aten::mm")


def test_wall_time_has_parts_that_add_up(tmp_path):
    runs = write_cluster(tmp_path / "a", 1), write_cluster(tmp_path / "b", 1, late=0)
    found = npuscope.compare(*runs, by="wall")
    assert [(one["part"], one["delta_ns"], one["change"]) for one in found] == [
        ("wall", 0, "same"),
        ("computing", 60_000, "slower"),
        ("exposed", 0, "same"),
        ("idle", -60_000, "faster"),
    ]
    assert found[0]["after_ns"] == sum(one["after_ns"] for one in found[1:]) == 900_000


def test_serving_runs_are_compared_by_phase(opened):
    _, side = opened("a")

    def serving(*steps):
        rows = [
            replace(
                row, phase=phase, wall_ns=ns, wall_computing_ns=ns, wall_exposed_ns=0, idle_ns=0
            )
            for row, (phase, ns) in zip(side.rows, steps, strict=True)
        ]
        return changed(side, steps=rows)

    before = serving(("decode", 100), ("prefill", 9000), ("prefill", 9000))
    after = serving(("prefill", 9000), ("decode", 150), ("decode", 150))
    found = compare(before, after, "wall").select("part", "phase", "after_ns", "delta_share")
    assert [row[1:] for row in found.tuples() if row[0] == "wall"] == [
        ("prefill", 9000, 0),
        ("decode", 150, 0.5),
        ("between", 100_000, 0),
    ]


def test_summaries_hold_host_time_and_older_ones_say_what_they_lack(tmp_path, capsys, opened):
    _, side = opened("a")
    file = str(tmp_path / "a.npusummary")
    assert main(["summarize", str(tmp_path / "a"), "-o", file]) == 0
    capsys.readouterr()
    assert main(["compare", file, file, "--by", "host", "--json"]) == 0
    found = {one["host_operator"]: one["after_ns"] for one in json.loads(capsys.readouterr().out)}
    assert found == {"aten::mm": 50, "(none)": 899_950}

    rows = [replace(row, wall_ns=None) for row in side.rows]
    old = changed(side, steps=rows, host_totals=msgspec.Raw(b"null"))
    wall, host = caveats(old, side, "wall", "host")
    assert "no wall times" in wall
    assert "Summarize its capture again" in host
    assert len(compare(old, side, "host")) == 0
    assert set(compare(old, side, "wall").values("delta_ns")) == {0}
    assert caveats(side, side, "wall", "host", "type") == []


def test_the_label_is_one_that_both_sides_have(opened):
    _, side = opened("a")

    def with_type(text):
        kernels = [KernelTotal("0", text, "aclnnMm", "", "", 1, 5)]
        return changed(side, kernel_totals=msgspec.Raw(msgspec.json.encode(kernels)))

    bare, typed = with_type("aclnnMm"), with_type("MatMul")
    assert (usual_label(bare, typed), usual_label(typed, typed)) == ("name", "type")
    assert [len(caveats(bare, typed, by)) for by in ("type", "name")] == [1, 0]


def test_level0_meets_level2_by_name():
    runs = (sample(f"ascend/text/level{n}/rank0_ascend_pt") for n in (0, 2))
    found = npuscope.compare(*runs)
    assert sum(one["change"] not in ("added", "removed") for one in found if one["name"]) > 20
    assert [found[0][key] for key in ("name", "before_count", "after_count")] == [
        "all_reduce",
        4,
        4,
    ]


def test_collectives_with_other_numbers_go_by_their_operation(opened):
    capture, side = opened("a")
    sides = [Side(side.summary, "a", step) for step in "01"]
    (row,) = (one for one in compare(*sides, "name").records() if one["name"] != "MatMul")
    assert (row["name"], row["change"]) == ("all_reduce", "same")
    pair = most_different_pair([capture] * 2, sides, {"name": row["name"]}, True, Progress())
    assert [one.name for one in pair] == ["hcom_allReduce__7_0_1", "hcom_allReduce__7_1_1"]


@pytest.mark.parametrize(("is_slower", "pair_ns"), [(True, [200, 900]), (False, [5000, 4000])])
def test_a_row_leads_to_the_pair_that_differs_most(opened, is_slower, pair_ns):
    captures, sides = zip(
        opened("a", extra=[("Add", 9000), ("Add", 5000), ("Add", 200)]),
        opened("b", extra=[("Add", 9100), ("Add", 4000), ("Add", 900), ("New", 7)]),
        strict=True,
    )
    pair = most_different_pair(captures, sides, {"name": "Add"}, is_slower, Progress())
    assert [one.duration_ns for one in pair] == pair_ns
    missing, new = most_different_pair(captures, sides, {"name": "New"}, is_slower, Progress())
    assert (missing, new.duration_ns) == (None, 7)


def test_a_side_without_kernels_is_not_said_to_differ(tmp_path, capsys):
    sheet = tmp_path / "a/ASCEND_PROFILER_OUTPUT/step_trace_time.csv"
    sheet.parent.mkdir(parents=True)
    sheet.write_text("Step,Computing,Free,Stage\n1,5.5,2,7.5\n")
    after = write_cluster(tmp_path / "b", 1)
    assert main(["compare", str(tmp_path / "a"), str(after), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == []
    assert "Kernels cannot be compared" in err
    assert "differ" not in err


def test_two_runs_that_tell_their_rank_only_when_read_must_be_chosen_between(tmp_path):
    run = Run()
    run.kernel(0, 5, 10)
    late = {"traceEvents": run.events, "padding": " " * 200_000, "distributedInfo": {"rank": 0}}
    for name in ("a.json", "b.json"):
        (tmp_path / name).write_text(json.dumps(late))
    with pytest.raises(npuscope.InputError, match="Choose one with before_run=N"):
        npuscope.compare(tmp_path, tmp_path, before_rank=0, after_rank=0)


@pytest.mark.parametrize(
    ("steps_ns", "lone_ns", "change"),
    [([900, 1100] * 10, 1100, "noise"), ([1000, 1010, 990, 2000], 2000, "slower")],
)
def test_a_lone_step_is_slower_only_if_it_is_unlike_the_others(steps_ns, lone_ns, change):
    many, lone = Sample(steps_ns, len(steps_ns)), Sample([lone_ns], 1)
    assert figures(many, lone, 1000)["change"] == change
    assert figures(lone, many, 1000)["change"] == change.replace("slower", "faster")
