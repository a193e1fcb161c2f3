"""A collective's parts, and the finding that each planted cause of exposed time gives."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import npuscope
from npuscope.analysis.communication.collectives import Collectives, LinkTotal
from npuscope.analysis.communication.exposure import exposure_of
from npuscope.analysis.communication.parts import parts_of
from npuscope.model import side_tables
from npuscope.model.arrays import NONE
from npuscope.model.columns import Texts
from npuscope.model.intervals import union
from tests.support.host_runs import Run
from tests.support.samples import sample
from tests.support.traces import complete, named, write_trace

MS = 1_000_000


def npu_rank(folder, wait_ns, transfer_ns, name="allReduce", group="dp", count=4_000_000, times=4):
    """Rank 1. Each collective follows 1 ms of computing, and waits for place 3."""
    events = named(9, "HCCL", {0: "Group 0 Communication", 1: "Plane 0"})
    events += named(2, "Ascend Hardware")
    task = {"src rank": 1, "dst rank": 3, "size(Byte)": count}
    task |= {"transport type": "SDMA", "link type": "HCCS"}
    for at in range(times):
        start_ns = MS + at * (MS + wait_ns + transfer_ns)
        kernel = {"Task Id": at, "Task Type": "AI_CORE"}
        args = {"count": count, "data_type": "BFP16"}
        events += [
            complete("MatMul", start_ns - MS, MS, 2, 5, args=kernel),
            complete(f"hcom_{name}__128_{at}_1", start_ns, wait_ns + transfer_ns, 9, 0, args=args),
            complete("Notify_Wait", start_ns, wait_ns, 9, 1, args=task),
            complete("Memcpy", start_ns + wait_ns, transfer_ns, 9, 1, args=task),
        ]
    write_trace(folder / "ASCEND_PROFILER_OUTPUT" / "trace_view.json", events)
    (folder / "profiler_info_1.json").write_text("{}")
    groups = {"group_name_19": {"group_name": group, "global_ranks": [9, 1, 5, 7]}}
    metadata = {"distributed_args": {"world_size": 16}, "parallel_group_info": groups}
    if group is None:
        del metadata["parallel_group_info"]
    (folder / "profiler_metadata.json").write_text(json.dumps(metadata))
    return folder


def gpu_rank(folder, durations_ns, name="allreduce"):
    args = {"device": 0, "stream": 7, "Collective name": name, "dtype": "Half"}
    args |= {"In msg nelems": 4_000_000, "Process Group Name": "0"}
    args |= {"Process Group Ranks": "[0, 1, 2, 3]"}
    events, now_ns = [], 0
    for duration_ns in durations_ns:
        events += [
            complete("mm", now_ns, MS, 0, 7, cat="kernel", args={"device": 0, "stream": 7}),
            complete("ncclDevKernel", now_ns + MS, duration_ns, 0, 7, cat="kernel", args=args),
        ]
        now_ns += MS + duration_ns
    return write_trace(folder / "trace.json", events)


@pytest.mark.parametrize(
    ("write", "kind", "title", "at_stake_ns", "words"),
    [
        (lambda f: npu_rank(f, MS, 1000), "peer_wait", "for rank 7", 4 * MS, "itself have been"),
        (lambda f: npu_rank(f, MS, 1000, group=None), "peer_wait", "3 of a group", 4 * MS, "late"),
        (lambda f: npu_rank(f, 1000, MS), "transfer_bound", "transfers", 4 * MS, "12.0 GB/s"),
        (
            lambda f: npu_rank(f, MS, 1000, "batchSendRecv", "pp"),
            *("exposed_p2p", "pipeline stage", 4 * MS, "micro-batches"),
        ),
        (lambda f: npu_rank(f, MS, 1000, "send"), "exposed_p2p", "receives", 4 * MS, "isend"),
        (
            lambda f: npu_rank(f, 1000, 90_000, count=8, times=10),
            *("small_collectives", "small", 900_000, "Merge"),
        ),
        (
            lambda f: gpu_rank(f, [50_000, MS, 60_000, MS]),
            *("peer_wait", "other ranks", 1_900_000, "does not say which"),
        ),
        (
            lambda f: gpu_rank(f, [MS, 3 * MS // 2, MS]),
            *("exposed_communication", "Exposed", 7 * MS // 2, "cannot tell"),
        ),
        (
            lambda f: gpu_rank(f, [5 * MS, MS], "broadcast"),
            *("exposed_communication", "Exposed", 6 * MS, "first collective"),
        ),
    ],
)
def test_a_planted_cause_is_the_only_finding(tmp_path, write, kind, title, at_stake_ns, words):
    with npuscope.open(write(tmp_path)) as profile:
        (found,) = profile.findings()
    assert (found["kind"], found["at_stake_ns"]) == (kind, at_stake_ns)
    assert title in found["title"]
    text = found["summary"] + found["next_step"]
    assert words in text
    assert ("bandwidth" in text) == (kind == "transfer_bound")


@pytest.mark.parametrize(
    ("write", "expected"),
    [
        (lambda f: npu_rank(f, 5 * MS, MS), (5 * MS, 7, MS, 0, 12)),
        (lambda f: npu_rank(f, 5 * MS, MS, "allGather"), (5 * MS, 7, MS, 0, 24)),
        (lambda f: npu_rank(f, 5 * MS, MS, group=None), (5 * MS, None, MS, 0, 4)),
        (lambda f: gpu_rank(f, [MS]), (None, None, None, MS, 12)),
        (lambda f: gpu_rank(f, [MS], "_allgather_base"), (None, None, None, MS, 6)),
        (lambda f: gpu_rank(f, [MS], "broadcast"), (None, None, None, MS, 8)),
    ],
)
def test_the_parts_and_the_bus_bandwidth(tmp_path, write, expected):
    with npuscope.open(write(tmp_path)) as profile:
        first = profile.communication()[0]
    keys = ("peer_wait_ns", "waited_for_rank", "transfer_ns", "rest_ns", "bus_gb_per_s")
    assert tuple(first[key] for key in keys) == expected


SPAN = st.tuples(st.integers(0, 200), st.integers(0, 60))
RECORDED = st.just(NONE) | st.integers(0, 80)
OPERATION = st.sampled_from(["all_reduce", "send", ""])


@given(
    st.lists(st.tuples(SPAN, RECORDED, RECORDED, RECORDED, OPERATION), min_size=1, max_size=14),
    st.lists(SPAN, min_size=1, max_size=5),
)
def test_parts_add_up_and_no_exposed_instant_counts_twice(drawn, computing):
    spans, waits, transits, sizes, operations = zip(*sorted(drawn), strict=True)
    start_ns, duration_ns = np.array(spans).T
    rows, (busy_ns, busy_for_ns) = np.arange(len(spans)), np.array(sorted(computing)).T
    columns = {"peer_wait_ns": np.array(waits), "message_bytes": np.array(sizes)}
    columns |= {"operation": Texts.of(operations), "group_key": Texts.repeat("g", len(rows))}
    found = Collectives(
        *(rows, rows * 0, Texts.repeat("", len(rows)), start_ns, duration_ns, duration_ns),
        side_tables.joined(side_tables.COLLECTIVE, [columns]),
        {row: [LinkTotal("HCCS", 8, ns)] for row, ns in enumerate(transits) if ns != NONE},
        {0: union(busy_ns, busy_ns + busy_for_ns)},
    )
    parts = parts_of(found)
    known_ns = np.maximum([parts.wait_ns, parts.transfer_ns, parts.rest_ns], 0)
    assert known_ns.sum(axis=0).tolist() == duration_ns.tolist()
    assert (parts.wait_ns == NONE).tolist() == [wait == NONE for wait in waits]

    def instants(spans):
        return {at for start, length in spans for at in range(start, start + length)}

    one = exposure_of(found, 1, False)
    split_ns = np.array([one.waiting_ns, one.p2p_ns, one.small_ns, one.transfer_ns, one.unknown_ns])
    assert split_ns.min() >= 0
    assert split_ns.sum() == len(instants(spans) - instants(computing))


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("db/level2/rank0_ascend_pt", "Waiting for rank 4"),
        ("db/level0/rank0_ascend_pt", "Waiting for other ranks"),
        ("pipeline/rank_0_ascend_pt", "Waiting for another pipeline stage"),
    ],
)
def test_the_first_finding_of_a_real_capture(path, title):
    with npuscope.open(sample(f"ascend/{path}")) as profile:
        assert profile.findings()[0]["title"] == title


@pytest.mark.parametrize(
    ("each", "kind"), [(5, "exposed_communication"), (10, "small_collectives")]
)
def test_small_collectives_are_counted_for_each_device(tmp_path, each, kind):
    run, args = Run(), {"Collective name": "allreduce", "dtype": "Half", "In msg nelems": 8}
    for device in range(2):
        for at in range(each):
            run.kernel(None, 50 * at, 50 * at + 50, "ncclDevKernel", device=device, **args)
    with npuscope.open(run.write(tmp_path)) as profile:
        assert [one["kind"] for one in profile.findings()] == [kind]
