import json
import random
from collections import Counter

import pytest

import npuscope
from npuscope.analysis.parts.tables import coverage_text, title_of
from npuscope.analysis.parts.tree import model_tree
from npuscope.cli.main import main
from npuscope.model.progress import Progress
from tests.support.model_runs import ModelRun
from tests.support.samples import sample


def blocks(run, durations_us):
    """Returns the places of the forward operators."""
    places = []
    with run.module("Net_0"):
        for at, duration_us in enumerate(durations_us):
            with run.module(f"Block_{at}"):
                with run.module(f"Linear_{2 * at}"):
                    places.append(run.operator("aten::mm", duration_us))
                with run.module("Rotary_0"):
                    places.append(run.operator("aten::mul", 1, "mul"))
                with run.module(f"Linear_{2 * at + 1}"):
                    places.append(run.operator("aten::mm", 2))
    return places


def outline(profile, deepest=9):
    tree = model_tree(profile._capture, Progress())
    return [
        ("  " * (len(trail) - 1) + title_of(trail[-1]), trail[-1].device_ns // 1000)
        for trail in tree.walk()
        if trail[-1].kind not in ("operator", "kernel") and len(trail) <= deepest
    ]


def test_layers_fold_and_backward_counts_for_the_forward_module(tmp_path):
    run = ModelRun()
    for place, duration_us in reversed(
        list(zip(blocks(run, [10] * 3), [20, 3, 5] * 3, strict=True))
    ):
        with run.backward("SomeBackward0", place):
            run.operator("aten::mm", duration_us)
    with run.backward("AccumulateGrad"):
        run.operator("aten::add_", 4)
        run.operator("c10d::allreduce_", 100, "ncclDevKernel_AllReduce")
    with run.span("Optimizer.step#SGD.step", "user_annotation"):
        run.operator("aten::_foreach_add_", 7)
    run.operator("aten::copy_", 6)
    with npuscope.open(run.write(tmp_path)) as profile:
        assert outline(profile) == [
            *[("Forward", 39), ("  Net", 39), ("    Block × 3", 39)],
            *[("      Linear", 30), ("      Rotary", 3), ("      Linear #2", 6)],
            *[("Backward", 188), ("  Net", 84), ("    Block × 3", 84)],
            *[("      Linear #2", 15), ("      Rotary", 9), ("      Linear", 60)],
            *[("  No link to a forward module", 4), ("  Communication outside the modules", 100)],
            *[("Optimizer", 7), ("Other", 6), ("  Outside the modules", 6)],
        ]
        classes = {one["class"]: one for one in profile.model(by="class")}
        assert [classes[name]["instances"] for name in ("Block", "Linear", "Rotary")] == [3, 6, 1]
        assert (classes["Linear"]["forward_ns"], classes["Linear"]["backward_ns"]) == (
            36_000,
            75_000,
        )
        # A leaf module takes 6 µs, a block 20, and a backward function 8, or 12 with two operators.
        assert [one["host_ns"] for one in profile.model(by="phase")] == [
            62_000,
            84_000,
            6_000,
            None,
        ]
        assert coverage_text(model_tree(profile._capture, Progress())).startswith(
            "117 µs (48.8%) found no module: Communication outside the modules 41.7% · The opt"
        )


def test_a_recomputation_takes_its_outer_modules_from_the_forward_call(tmp_path):
    run = ModelRun()
    with run.module("Net_0"):
        with run.module("Block_0"), run.module("Linear_0"):
            run.operator("aten::mm", 10)
        with run.module("ReLU_0"):
            last = run.operator("aten::relu", 1)
    with run.backward("ReluBackward0", last):
        with run.module("Block_0"), run.module("Linear_0"):
            again = run.operator("aten::mm", 11)
        with run.backward("MmBackward0", again):  # as a reentrant checkpoint does
            run.operator("aten::mm", 20)
        run.operator("aten::threshold_backward", 2)
    with npuscope.open(run.write(tmp_path)) as profile:
        assert [(one["phase"], one["module"]) for one in profile.kernels()][2:] == [
            ("recompute", "Net_0/Block_0/Linear_0"),
            ("backward", "Net_0/Block_0/Linear_0"),
            ("backward", "Net_0/ReLU_0"),
        ]
        host_ns = {one["phase"]: one["host_ns"] for one in profile.model(by="phase")}
        assert (host_ns["recompute"], host_ns["backward"]) == (8_000, 16_000)


@pytest.mark.parametrize(
    ("durations_us", "odd"), [([10, 10, 30, 11], "Block_2"), ([10, 30, 10, 30], None)]
)
def test_an_odd_layer_is_named(tmp_path, durations_us, odd):
    blocks(run := ModelRun(), durations_us)
    with npuscope.open(run.write(tmp_path)) as profile:
        (row,) = profile.model(by="layer")
    assert (row["layers"], row["odd_layer"], row["inferred"]) == (4, odd, False)
    assert (row["min_layer_ns"], row["max_layer_ns"]) == (13_000, 33_000)


def test_modules_of_other_shapes_do_not_fold(tmp_path):
    run = ModelRun()
    for at, size in enumerate((8, 8, 16)):
        with run.module(f"Stage_{at}"), run.module(f"Conv_{at}"):
            run.operator("aten::conv2d", 5, **{"Input Dims": [[size]], "Input type": ["float"]})
    with npuscope.open(run.write(tmp_path)) as profile:
        assert outline(profile, 2) == [("Forward", 15), ("  Stage × 2", 10), ("  Stage #2", 5)]


def test_earlier_work_and_missing_module_events_are_told_apart(tmp_path):
    run = ModelRun()
    run.kernel(None, 10, 40)
    run.operator("aten::mm", 10)
    with npuscope.open(run.write(tmp_path)) as profile:
        assert outline(profile) == [
            *[("Forward", 10), ("  Modules were not recorded", 10)],
            *[("Other", 30), ("  Launched before the recording", 30)],
        ]
        assert "with_modules=True" in coverage_text(model_tree(profile._capture, Progress()))


@pytest.mark.parametrize("seed", range(8))
def test_random_nests_agree_with_a_plain_count(tmp_path, seed):
    rng, run, paths, by_class = random.Random(seed), ModelRun(), [], Counter()

    def nest(outer):
        for _ in range(rng.randint(1, 4)):
            if len(outer) < 4 and rng.random() < 0.6:
                with run.module(name := f"{rng.choice('AB')}_{rng.randrange(4)}"):
                    nest([*outer, name])
            else:
                run.operator("aten::mm", duration_us := rng.randint(1, 9))
                paths.append("/".join(outer) or None)
                by_class.update(dict.fromkeys((one[0] for one in outer), duration_us * 1000))

    with run.module("A_0"):
        nest(["A_0"])
    with npuscope.open(run.write(tmp_path)) as profile:
        assert [one["module"] for one in profile.kernels()] == paths
        assert {one["class"]: one["device_ns"] for one in profile.model(by="class")} == by_class
        tree = model_tree(profile._capture, Progress())
    for *_, part in tree.walk():
        assert sum(one.device_ns for one in part.children or [part]) == part.device_ns
        assert sum(one.device_ns for one in part.layers or [part]) == part.device_ns
    assert all(row in tree.kernel_rows(tree.trail_of(row)[-1]) for row in range(len(paths)))


def test_the_command_takes_a_step_and_refuses_a_wrong_one(tmp_path, capsys):
    run = ModelRun()
    for step, duration_us in ((1, 10), (2, 20)):
        with run.span(f"ProfilerStep#{step}", "user_annotation"):
            blocks(run, [duration_us] * 2)
    path = str(run.write(tmp_path))
    assert main(["model", path, "--by", "phase", "--step", "2", "--json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)
    assert (row["device_ns"], row["host_ns"]) == (46_000, 42_000)
    assert main(["model", path]) == 0
    assert "    Block × 2\n" in capsys.readouterr().out
    assert main(["model", path, "--step", "3"]) == 1
    assert "no step '3'" in capsys.readouterr().err


def test_checkpointed_resnet():
    with npuscope.open(sample("kineto/resnet_checkpointed.json.gz")) as profile:
        (relu,) = (one for one in profile.model(by="class") if one["class"] == "ReLU")
    assert (relu["backward_ns"], relu["recompute_ns"]) == (239_389, 229_068)
