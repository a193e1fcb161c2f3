"""Without flows, a backward function belongs to the last earlier operator with its number."""

from contextlib import nullcontext

import pytest

from tests.support.databases import Profile
from tests.support.model_runs import AUTOGRAD, ModelRun


@pytest.mark.parametrize("is_old", [False, True])
def test_in_a_trace(tmp_path, open_capture, is_old):
    run = ModelRun()
    for module, number in (("View_0", 5), ("Linear_0", 5), ("Linear_1", 6)):
        with run.module(module):
            run.operator("aten::mm", 2, **{"Sequence number": number, "Fwd thread id": 0})
    run.thread = AUTOGRAD
    for number in (6, 5, 4):
        args = {"Sequence number": number, "Fwd thread id": 1}
        around = run.span("autograd::engine::evaluate_function: MmBackward0", **args)
        with nullcontext() if is_old else around, run.span("MmBackward0", **args):
            run.operator("aten::mm", 2)
    with run.module("Later_0"):
        run.operator("aten::mm", 2, **{"Sequence number": 5, "Fwd thread id": 0})
    capture = open_capture(run.write(tmp_path))
    assert capture.kernels.texts("module").tolist()[3:6] == ["Linear_1", "Linear_0", ""]
    assert capture.kernels.texts("phase").tolist()[3:6] == ["backward"] * 3
    assert capture.summary.flows_by_kind["fwdbwd"] == 2


def test_in_a_database(tmp_path, open_capture):
    profile = Profile()
    for start_ns, name, thread in (
        (100, "aten::view", 0),
        (200, "aten::mm", 0),
        (300, "MmBackward0", 1),
    ):
        profile.operator(name, start_ns, start_ns + 50, sequenceNumber=5, fwdThreadId=thread)
    capture = open_capture(profile.write(tmp_path / "run.db"))
    assert capture.summary.flows_by_kind == {"fwdbwd": 1}
