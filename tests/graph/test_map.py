import random
from itertools import combinations

import pytest

from npuscope.analysis.parts.tree import model_tree
from npuscope.graph.diagram.fold import fold
from npuscope.graph.diagram.model import Folding
from npuscope.graph.parts.build import model_map
from npuscope.graph.parts.layout import first_folding, lay_out_map, page_width
from npuscope.model.progress import Progress
from tests.support.model_runs import ModelRun
from tests.support.samples import sample


def map_of(capture, step=None):
    return model_map(model_tree(capture, Progress(), step), step, False, Progress())


def random_calls(run, rng, depth):
    for _ in range(rng.randint(1, 5)):
        if depth and rng.random() < 0.5:
            with run.module(f"{rng.choice('ABC') * rng.randint(1, 40)}_{rng.randrange(4)}"):
                random_calls(run, rng, depth - 1)
            continue
        place = run.operator(f"aten::op{rng.randrange(30)}", rng.choice([1, 1, 900]))
        if not depth and rng.random() < 0.2:
            with run.backward("SomeBackward0", place):
                run.operator("aten::mm", 5)


@pytest.mark.parametrize("seed", range(12))
def test_boxes_hold_all_the_time_and_lie_apart_within_their_frames(seed, tmp_path, open_capture):
    rng, run = random.Random(seed), ModelRun()
    random_calls(run, rng, 3)
    made = map_of(open_capture(run.write(tmp_path)))
    width = rng.choice([150, 600, 1400])
    for folding in (first_folding(made, (width, 500)), Folding(all_folded=False)):
        layout = lay_out_map(made, fold(made.model.root, folding), width)
        boxes = layout.diagram.boxes
        cards = [made.cards[box.group or box.nodes[0]] for box in boxes]
        assert sum(one.part.device_ns for one in cards) == made.tree.device_ns
        frames = dict(zip(layout.groups, layout.frames, strict=True))
        for box, rect in zip(boxes, layout.boxes, strict=True):
            for frame in ([0, 0, layout.width, layout.height], *map(frames.get, box.inside)):
                assert (rect[:2] >= frame[:2]).all()
                assert (rect[2:] - 0.1 <= frame[2:]).all()
        for one, other in combinations(layout.boxes, 2):
            assert (one[2:] <= other[:2]).any() or (other[2:] <= one[:2]).any()
    assert all(trail[-1] in made.item_of for trail in made.tree.walk())


def test_qwen_opens_on_its_attention_in_a_small_window(open_capture):
    made = map_of(open_capture(sample("kineto/qwen_h100.json.gz")), "6")
    folding = first_folding(made, (600, 560))
    width = page_width(made, folding, (600, 560))
    layout = lay_out_map(made, fold(made.model.root, folding), width)
    assert {"Qwen2DecoderLayer × 24", "Qwen2Attention"} <= {one.title for one in layout.groups}
    assert 0.9 <= 600 / width <= 560 / layout.height
    assert made.headline == (
        "Qwen2Attention costs most: 15.47 ms (48.7%), in Qwen2DecoderLayer × 24"
    )


def test_the_costliest_part_need_not_lie_in_the_costliest_pass(tmp_path, open_capture):
    run = ModelRun()
    for name in "ABC":
        with run.module(f"{name}_0"):
            run.operator("aten::mm", 20)
    with run.span("Optimizer.step#SGD.step", "user_annotation"):
        run.operator("aten::add_", 40)
    made = map_of(open_capture(run.write(tmp_path)))
    assert made.headline == "aten::add_ costs most: 40 µs (40.0%), in Optimizer"
    assert [made.cards[one].lacks_module for one in made.children[None]] == [False, True]


def test_the_module_around_the_layers_is_never_the_costliest_part(tmp_path, open_capture):
    run = ModelRun()
    with run.module("Net_0"):
        for at in range(2):
            with run.module(f"Block_{at}"), run.module(f"MLP_{at}"):
                run.operator("aten::mm", 20)
        run.operator("aten::add", 25)
    with run.span("Optimizer.step#SGD.step", "user_annotation"):
        run.operator("aten::add_", 35)
    made = map_of(open_capture(run.write(tmp_path)))
    assert made.headline == "MLP costs most: 40 µs (40.0%), in Forward › Block × 2"
