import random
from itertools import accumulate, pairwise

import pytest

from npuscope.analysis.steps.inferred import infer_steps
from npuscope.model.progress import Progress
from tests.support.kernel_sheets import kernel, write_kernels

LAYER = ["Norm", "MatMul", "Rope", "Attention", "MatMul", "Add", "Norm", "MatMul", "Silu", "Add"]
DECODE = ["Embed", *LAYER * 6, "Norm", "Head", "Sample"]
PREFILL = ["Embed", *[*LAYER, "Mask", "Pad"] * 6, "Norm", "Head", "Sample"]
WARM_UP = ["Fill", "Cast", "Fill", "Random", "Cast", "Cast", "Copy"]


def with_extra(name, at):
    return [*DECODE[:at], name, *DECODE[at:]]


@pytest.fixture
def infer(tmp_path, open_capture):
    def run(names):
        kernels = [kernel(f"{name}_{n}", 10_000 * n, 9000) for n, name in enumerate(names)]
        return infer_steps(open_capture(write_kernels(tmp_path, kernels)), Progress())

    return run


@pytest.mark.parametrize(
    "steps",
    [
        [DECODE] * 3,
        [PREFILL, *[DECODE] * 8],
        [WARM_UP, *[DECODE] * 8],
        [WARM_UP, *[DECODE] * 8, DECODE[:25]],
        [DECODE, with_extra("Cast", 9), DECODE, DECODE, with_extra("Add", 40), DECODE],
        [DECODE, DECODE, with_extra("Log", 30)] * 4,
        [["Embed", *LAYER * 6]] * 5,
        [["Load", "MatMul", "Store"]] * 20,
    ],
    ids=["plain", "prefill", "warm-up", "cut", "extras", "periodic extra", "no head", "flat"],
)
def test_planted_steps_are_found(infer, steps):
    expected = list(pairwise([0, *accumulate(map(len, steps))]))
    assert infer([name for step in steps for name in step]) == expected


@pytest.mark.parametrize("kinds", [1, 3, 8, 26])
def test_nothing_is_inferred_when_nothing_repeats(infer, kinds):
    assert infer(random.Random(kinds).choices("abcdefghijklmnopqrstuvwxyz"[:kinds], k=400)) == []


def test_each_call_of_a_lone_kernel_is_a_step(tmp_path, open_capture):
    path = write_kernels(tmp_path, [kernel("MatMul", 10_000 * n, 9000) for n in range(10)])
    assert infer_steps(open_capture(path), Progress()) == [(n, n + 1) for n in range(10)]
