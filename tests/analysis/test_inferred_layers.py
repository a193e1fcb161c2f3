"""Layers from the kernel sequence, modules from name scopes, and the lane of modules."""

import random

import numpy as np
import pytest

from npuscope.analysis.parts.lane import module_span
from npuscope.analysis.parts.tables import coverage_text, layer_table, title_of
from npuscope.analysis.parts.tree import model_tree
from npuscope.analysis.search.slices import search
from npuscope.model.progress import Progress
from npuscope.model.repeats import periodic_stretches
from npuscope.model.timeline import Meaning, first_slice_id
from npuscope.ui.details.module_lane import module_lane_sections
from npuscope.ui.timeline.row_cache import ActivityOverview
from tests.support.kernel_sheets import kernel, write_kernels
from tests.support.model_runs import ModelRun
from tests.support.samples import sample

LAYER = ["RmsNorm", "MatMul", "FlashAttentionScore", "Add", "SwiGlu"]
BACK = ["SwiGluGrad", "FlashAttentionScoreGrad", "MatMul", "RmsNormGrad"]


@pytest.fixture
def of_steps(tmp_path, open_capture):
    def opened(*steps):
        named = [(str(step), name) for step, names in enumerate(steps, 1) for name in names]
        rows = [
            kernel(name, at * 1000, 500, step=step, type=name.rpartition("/")[2].split("__")[0])
            for at, (step, name) in enumerate(named)
        ]
        for row in rows:
            row["core"] = "COMMUNICATION" if row["name"].startswith("hcom") else row["core"]
        return open_capture(write_kernels(tmp_path, rows))

    return opened


def layers(capture):
    return sorted(row[:3] for row in layer_table(model_tree(capture, Progress())).tuples())


def modules(capture):
    return capture.kernels.texts("module").tolist()


def lane_rows(capture):
    (track,) = (one for one in capture.tracks if one.meaning == Meaning.MODULES)
    counts = [len(capture.row_columns(track.id, depth)[0]) for depth in range(track.rows)]
    return [
        [capture.slice(first_slice_id(track.id, depth) + at) for at in range(count)]
        for depth, count in enumerate(counts)
    ]


def test_micro_batches_share_layers_and_backward_counts_down(of_steps):
    batch = ["Gather", *LAYER * 3, "Cast", *BACK * 3]
    capture = of_steps([*batch * 4, "ApplyAdam"])
    up, down = ([f"Inferred layer_{n}" for n in order] for order in ((0, 1, 2), (2, 1, 0)))
    assert modules(capture) == ["", *np.repeat(up, 5), "", *np.repeat(down, 4)] * 4 + [""]
    assert layers(capture) == [("Inferred layer", "backward", 3), ("Inferred layer", "forward", 3)]
    assert "Outside the inferred layers" in coverage_text(model_tree(capture, Progress()))
    labels = [*up, *(f"{one} backward" for one in down)] * 4
    assert [[one.name for one in row] for row in lane_rows(capture)] == [labels]


def test_the_lane_is_no_work_of_the_host(of_steps):
    capture = of_steps(LAYER * 3)
    assert capture.summary.slices == 15
    assert ActivityOverview(capture, [], Progress()).host is None
    hits = search(capture, "inferred layer", False, Progress())
    assert (hits.count, hits.on_host.any(), hits.on_device.any()) == (3, False, True)


def test_two_stacks_of_one_depth_meet_their_own_gradients(of_steps):
    other, other_back = [*LAYER[:4], "Gelu"], ["GeluGrad", *BACK[1:]]
    capture = of_steps([*LAYER * 3, "A", *other * 3, "B", *other_back * 3, "C", *BACK * 3])
    found = dict(zip(capture.kernels.texts("name").tolist(), modules(capture), strict=True))
    assert [found[one] for one in ("SwiGlu", "SwiGluGrad", "Gelu", "GeluGrad")] == [
        *("Inferred layer_2", "Inferred layer_0", "Inferred layer B_2", "Inferred layer B_0")
    ]


@pytest.mark.parametrize(
    "steps",
    [
        [LAYER] * 6,
        [[*LAYER, "NLLLoss"] * 6],
        [["Mul", "Sqrt", "Div", "Sub"] * 9],
        [LAYER * 2],
        [[*["Conv2D", "BN", "Add", "Relu"] * 3, *(f"Conv{n}" for n in range(20))]],
    ],
    ids=["steps", "unmarked steps", "optimizer", "too few", "a small part of a CNN"],
)
def test_other_repeats_are_no_layers(of_steps, steps):
    capture = of_steps(*steps)
    assert not any(modules(capture))
    assert Meaning.MODULES not in [one.meaning for one in capture.tracks]


def test_alternating_attention_is_two_layers(of_steps):
    rest = [f"MatMul{n}" for n in range(9)]
    capture = of_steps(["SlidingAttention", *rest, "FullAttention", *rest] * 4)
    assert layers(capture) == [("Inferred layer", "forward", 8)]


def test_a_collective_counts_for_a_layer_only_if_every_layer_waits_there(of_steps):
    names = [one for n in range(4) for one in (*LAYER[:3], f"hcom_allReduce__{n}", *LAYER[3:])]
    names.insert(1, "hcom_allReduce__stray")
    capture = of_steps(names)
    found = dict(zip(names, modules(capture), strict=True))
    assert (found["hcom_allReduce__2"], found["hcom_allReduce__stray"]) == ("Inferred layer_2", "")


@pytest.mark.parametrize(
    ("outer", "inner"), [("GraphModule_0", "/Inferred layer_3"), ("Net_0", "")]
)
def test_only_opaque_modules_get_layers(tmp_path, open_capture, outer, inner):
    run = ModelRun()
    with run.module(outer):
        for name in LAYER * 4:
            run.operator("aten::op", 2, name)
    assert modules(open_capture(run.write(tmp_path)))[-1] == outer + inner


def test_scopes_give_passes_and_keep_their_names(of_steps):
    net = "Default/net-Net"
    capture = of_steps(
        [
            *(f"{net}/layer1/Conv2D", f"{net}/layer2/MatMul"),
            *(f"{net}/{n}-Block/attn/MatMul" for n in range(3)),
            *(f"Gradients/{net}/layer2/gradMatMul-expand/MatMul", "Default/MemSet"),
            *("Default/optimizer-Adam/Adam", "GenMask23/DSAGENBITMASK"),
        ]
    )
    parts = (trail[-1] for trail in model_tree(capture, Progress()).walk())
    assert [title_of(one) for one in parts if one.kind not in ("operator", "kernel")] == [
        *("Forward", "net-Net", "layer1", "layer2", "Block × 3", "attn"),
        *("Backward", "net-Net", "layer2", "Optimizer", "Other", "Outside the modules"),
    ]
    assert capture.kernels.texts("module_source").tolist() == ["scope"] * 6 + [""] * 3


def test_the_lane_has_a_slice_for_each_call_and_none_for_wrappers(tmp_path, open_capture):
    run, places = ModelRun(), []
    with run.module("Net_0"):
        for block in ("Block_0", "Block_0", "Block_1"):
            with run.module(block):
                for linear in ("Linear_0", "Linear_1"):
                    with run.module(linear):
                        places += [run.operator("aten::mm", 3), run.operator("aten::add", 3)]
    with run.backward("MmBackward0", places[-1]):
        run.operator("aten::mm", 5)
    capture = open_capture(run.write(tmp_path))
    blocks, linears = lane_rows(capture)
    assert [one.name for one in blocks] == ["Block_0", "Block_0", "Block_1", "Block_1 backward"]
    assert [one.name for one in linears] == ["Linear_0", "Linear_1"] * 3 + ["Linear_1 backward"]
    spans = [module_span(capture, one) for one in blocks]
    assert (spans[1].kernel_rows.tolist(), spans[1].depth) == ([4, 5, 6, 7], 2)
    assert spans[0].call_id != spans[1].call_id and spans[2].call_id == spans[3].call_id
    fields = dict(module_lane_sections(capture, blocks[2])[0].fields)
    assert (fields["Path"], fields["Call on the host"]) == ("Net_0 › Block_1", "nn.Module: Block_1")
    assert module_span(capture, capture.slice(spans[0].call_id)) is None


@pytest.mark.parametrize("seed", range(10))
def test_stretches_are_true_and_a_planted_one_is_found(seed):
    rng = random.Random(seed)
    block, copies = [rng.randrange(30) for _ in range(rng.randrange(5, 200))], rng.randrange(3, 30)
    noise = [rng.randrange(30, 60) for _ in range(rng.randrange(9000))]
    items = [*noise, *block * copies, 99]
    found = list(periodic_stretches(np.array(items), 4, 3))
    assert (len(block), len(noise), len(items) - 1) in found
    assert all(items[a : b - period] == items[a + period : b] for period, a, b in found)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("ascend/pipeline/rank_0_ascend_pt", [("backward", 14), ("forward", 14)]),
        ("kineto/vllm_piecewise", [("forward", 24)]),
        ("kineto/resnet50_slow_loader.json.gz", []),
        ("kineto/alexnet.json.gz", []),
        ("ascend/older/kernel_details_2023.csv", []),
    ],
)
def test_real_captures(open_capture, path, expected):
    assert [row[1:] for row in layers(open_capture(sample(path)))] == expected
