import json
from collections import Counter
from random import Random

import numpy as np
import pytest

import npuscope
from npuscope.analysis.findings.finding import Kind
from npuscope.analysis.findings.rules import review
from npuscope.analysis.findings.work import Work
from npuscope.model.kernels import Trait
from npuscope.model.progress import Progress
from tests.support.faults import FAULT_US, FAULTS, KERNEL_US, write_gpu, write_npu
from tests.support.host_runs import Run
from tests.support.traces import EPOCH_NS, complete, named, write_trace

IN_KERNELS_NS = FAULTS * KERNEL_US * 1000
IN_GAPS_NS = FAULTS * FAULT_US * 1000


@pytest.mark.parametrize(
    ("write", "fault", "kind", "at_stake_ns", "advice"),
    [
        (write_npu, "late", Kind.HOST_BOUND, IN_GAPS_NS, "long pauses hold most"),
        (write_npu, "sync", Kind.SYNCHRONISATION, IN_GAPS_NS, "ASCEND_LAUNCH_BLOCKING"),
        (write_npu, "collective", Kind.COMMUNICATION, IN_KERNELS_NS, "HCCL"),
        (write_npu, "ai_cpu", Kind.AI_CPU, IN_KERNELS_NS, "AI Core"),
        (write_npu, "cast", Kind.CONVERSION, IN_KERNELS_NS, "TransData"),
        (write_npu, "clock", Kind.FREQUENCY, IN_KERNELS_NS // 2, "npu-smi"),
        (write_gpu, "late", Kind.HOST_BOUND, IN_GAPS_NS, "long pauses hold most"),
        (write_gpu, "sync", Kind.SYNCHRONISATION, IN_GAPS_NS, "CUDA_LAUNCH_BLOCKING"),
        (write_gpu, "collective", Kind.COMMUNICATION, IN_KERNELS_NS, "NCCL"),
        (write_gpu, "cast", Kind.CONVERSION, IN_KERNELS_NS, "channels_last"),
    ],
)
def test_a_planted_fault_is_the_only_finding(
    tmp_path, open_capture, write, fault, kind, at_stake_ns, advice
):
    capture = open_capture(write(tmp_path / "trace.json", fault))
    (finding,) = review(capture, Progress()).findings
    assert (finding.kind, finding.at_stake_ns) == (kind, at_stake_ns)
    assert advice in finding.next_step
    assert finding.evidence
    assert all(one.kernel_row % 8 == 4 for one in finding.evidence)


@pytest.mark.parametrize(
    "fault", [None, "broadcast", "collective hidden", "ai_cpu hidden", "cast hidden"]
)
def test_a_healthy_capture_passes_every_check(tmp_path, open_capture, fault):
    found = review(open_capture(write_npu(tmp_path / "trace.json", fault)), Progress())
    assert not found.findings
    shares = dict.fromkeys(Kind, 0) | {Kind.BELOW_PEAK: None}  # it has no shapes
    assert {one.kind: one.share for one in found.others} == shares


def test_what_cannot_be_checked_is_not_passed(tmp_path, open_capture):
    found = review(open_capture(write_gpu(tmp_path / "gpu.json")), Progress())
    assert not found.findings
    assert [one.kind for one in found.others if one.share is None] == [
        Kind.FREQUENCY,
        Kind.BELOW_PEAK,
    ]
    host_only = write_trace(tmp_path / "host.json", [complete("f", EPOCH_NS, 10)])
    others = review(open_capture(host_only), Progress()).others
    assert {(one.share, "no kernels" in one.obstacle) for one in others} == {(None, True)}


def test_time_alone_equals_counting_each_instant(tmp_path, open_capture):
    random, events, held = Random(1), named(2, "Ascend Hardware"), {True: set(), False: set()}
    for stream in range(60):
        start, length, chosen = random.randrange(900), random.randrange(1, 40), stream % 2 == 0
        held[chosen].update(range(start, start + length))
        args = {"Task Id": stream, "Task Type": "AI_CPU" if chosen else "AI_CORE"}
        events.append(complete("k", EPOCH_NS + start * 1000, length * 1000, 2, stream, args=args))
    capture = open_capture(write_trace(tmp_path / "trace.json", events))
    work = Work(capture, Progress())
    alone_ns = work.alone_ns(capture.kernels.has_trait(Trait.AI_CPU))
    assert np.sum(alone_ns) == len(held[True] - held[False]) * 1000 > 0
    unchecked = {one.kind for one in review(capture, Progress()).others if one.share is None}
    need_launches = {Kind.HOST_BOUND, Kind.SYNCHRONISATION, Kind.DATA_LOADING, Kind.COMPILATION}
    assert unchecked == {
        *need_launches,
        Kind.GC,
        Kind.COPY,
        Kind.DEVICE_WAIT,
        Kind.FREQUENCY,
        Kind.BELOW_PEAK,
    }


def test_the_api_gives_plain_records(tmp_path):
    with npuscope.open(write_npu(tmp_path / "trace.json", "ai_cpu", "{Index}")) as profile:
        (record,) = json.loads(json.dumps(profile.findings()))
    assert (record["kind"], record["share"]) == ("ai_cpu", 1 / 8)
    assert record["evidence"][0]["text"] == "5 ms in 5 × {Index}"


@pytest.mark.parametrize("seed", range(5))
def test_the_times_of_the_steps_add_up_to_those_of_the_capture(tmp_path, open_capture, seed):
    random, run, at_us = Random(seed), Run(), 100
    for step in range(4):
        first_us = at_us
        for number in range(12):
            name = random.choice(("gemm", "ncclDevKernel_AllReduce_Sum_f32_RING_LL"))
            at_us += random.choice((0, 300)) * (number > 0)
            run.kernel(at_us - 1, at_us, at_us := at_us + random.randint(100, 150), name)
        run.mark(step, first_us - 1, at_us - 1)
    capture = open_capture(run.write(tmp_path))

    def times_ns(step):
        found = review(capture, Progress(), step)
        shares = ((one.kind, one.share or 0) for one in (*found.findings, *found.others))
        return Counter({kind: round(share * found.steps_ns) for kind, share in shares})

    whole, parts = times_ns(None), sum(map(times_ns, "0123"), Counter())
    assert whole[Kind.COMMUNICATION] > 0
    assert parts[Kind.COMMUNICATION] == whole[Kind.COMMUNICATION]
    assert parts[Kind.HOST_BOUND] == pytest.approx(whole[Kind.HOST_BOUND], abs=4000)
