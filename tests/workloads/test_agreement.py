"""Steps, lanes, gaps, groups, communication and findings all go by the same roles."""

from collections import Counter
from contextlib import closing
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from npuscope.analysis.communication.table import communication_table
from npuscope.analysis.findings.communication_checks import sends_and_receives, unexplained
from npuscope.analysis.findings.work import Work
from npuscope.analysis.idle.table import gap_table
from npuscope.analysis.kernels.operators import operator_table
from npuscope.analysis.kernels.query import kernel_table
from npuscope.analysis.steps.breakdown import StepMode, step_breakdown
from npuscope.model.progress import Progress
from npuscope.model.timeline import Meaning
from npuscope.run.choice import Choice
from npuscope.run.resolve import resolve
from tests.support.traces import EPOCH_NS, complete, flow, named, write_trace

ROLES = {
    "MatMul": "compute",
    "MatmulAllReduce": "fused",
    "hcom_allReduce__1_0_1": "collective",
    "hcom_send__1_0_1": "p2p",
    "allreduceAicpuKernel": "carrier",
    "__amd_rocclr_copyBuffer": "copy",
    "own_exchange": "collective",  # by the user's rule
}
STEP_NS = 100
KERNELS = st.lists(
    st.tuples(
        st.sampled_from(list(ROLES)), st.integers(0, 2), st.integers(0, 60), st.integers(1, 39)
    ),
    max_size=14,
)
_numbers = count()


def write(folder, kernels):
    """Each kernel has a stream of its own, and runs within the step that launched it."""
    events = [*named(1, "Python"), *named(2, "Ascend Hardware")]
    events += (
        complete(f"ProfilerStep#{step}", EPOCH_NS + step * STEP_NS, STEP_NS - 1, cat="cpu_op")
        for step in range(3)
    )
    for number, (name, step, offset_ns, duration_ns) in enumerate(kernels):
        step_ns, args = EPOCH_NS + step * STEP_NS, {"Task Type": "AI_CORE"}
        operator = complete("aclnnOp", step_ns, 1, tid=100 + number, cat="cpu_op")
        task = complete(name, step_ns + offset_ns, duration_ns, 2, number, args=args)
        events += [operator, task, *flow("async_npu", number, operator, task)]
    (folder / "rules.toml").write_text('[[kernel]]\nname = "own_*"\nrole = "collective"\n')
    return write_trace(folder / "trace.json", events)


def instants(kernels, *roles):
    return {
        step * STEP_NS + offset_ns + at
        for name, step, offset_ns, duration_ns in kernels
        if ROLES[name] in roles
        for at in range(duration_ns)
    }


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("agreement")


@settings(max_examples=40)
@given(kernels=KERNELS)
def test_every_figure_agrees_with_counting_each_ns(folder, kernels):
    kernels = [("MatMul", 1, 30, 5), *kernels]
    computing = instants(kernels, "compute", "fused")
    communication = instants(kernels, "collective", "p2p")
    busy = computing | communication
    exposed_ns, free_ns = len(communication - computing), max(busy) + 1 - min(busy) - len(busy)
    counted = [one for one in kernels if ROLES[one[0]] not in ("carrier", "copy")]

    (own := folder / str(next(_numbers))).mkdir()
    progress, choice = Progress(), Choice(rules=[own / "rules.toml"])
    with closing(resolve([write(own, kernels)], choice, progress).open(progress)) as capture:
        listed = kernel_table(capture, progress).records()
        assert sorted((one["name"], one["role"]) for one in listed) == sorted(
            (one[0], ROLES[one[0]]) for one in kernels
        )

        for mode in (StepMode.MARKED, StepMode.WHOLE):
            steps = step_breakdown(capture, progress, mode)
            assert sum(one.computing_ns for one in steps) == len(computing)
            assert sum(one.communication_ns for one in steps) == len(communication)
            assert sum(one.not_overlapped_ns for one in steps) == exposed_ns
            assert sum(one.free_ns + (one.gap_after_ns or 0) for one in steps) == free_ns

        lanes = Counter()
        for track in capture.tracks:
            if track.is_computed:
                lanes[track.meaning] += int(capture.row_columns(track.id, 0)[1].sum())
        assert lanes == Counter(
            {
                Meaning.COMPUTING: len(computing),
                Meaning.COMMUNICATION: len(communication),
                Meaning.EXPOSED: exposed_ns,
                Meaning.FREE: free_ns,
            }
        )

        assert sum(gap_table(capture, progress).values("duration_ns")) == free_ns

        totals = Counter()
        for name, _, _, duration_ns in counted:
            totals[name] += duration_ns
        groups = kernel_table(capture, progress, "name").records()
        assert {one["name"]: one["total_ns"] for one in groups} == totals
        assert sum(operator_table(capture, progress).values("total_ns")) == totals.total()

        collectives = [one for one in kernels if ROLES[one[0]] in ("collective", "p2p")]
        assert sorted(communication_table(capture, progress).values("exposed_ns")) == sorted(
            len(instants([one], "collective", "p2p") - computing) for one in collectives
        )
        work = Work(capture, progress)
        assert unexplained(work).at_stake_ns + sends_and_receives(work).at_stake_ns == exposed_ns
