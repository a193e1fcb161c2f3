"""The index's table of collectives: groups, numbers, sizes and who was waited for."""

import json
from pathlib import Path

import msgspec
import pytest

import npuscope
from npuscope.analysis.communication.table import communication_table
from npuscope.analysis.ranks.model import RankSummary
from npuscope.analysis.ranks.summary import summary_of_capture, summary_of_vendor_rank
from npuscope.model.arrays import NONE
from npuscope.model.collectives import ProcessGroup
from npuscope.model.progress import Progress
from npuscope.model.side_tables import COLLECTIVE, rows_of
from npuscope.readers.meaning.collectives import group_hash, operation_of
from npuscope.readers.vendor_ranks import find_vendor_ranks
from tests.support.samples import sample
from tests.support.traces import complete, named, write_trace

CASES = Path(__file__).parents[1] / "cases" / "workloads"
NO_RANK = 2**32 - 1


def rows(capture, keys):
    return list(rows_of(capture.table(COLLECTIVE), keys))


def write_rank(folder, events, groups=None):
    """Rank 6, whose lane 0 has the collectives and whose lanes 1 and 2 are planes."""
    lanes = named(9, "HCCL", {0: "Group 0 Communication", 1: "Plane 0", 2: "Plane 1"})
    write_trace(folder / "ASCEND_PROFILER_OUTPUT" / "trace_view.json", lanes + events)
    (folder / "profiler_info_6.json").write_text("{}")
    if groups is not None:
        metadata = {"distributed_args": {"world_size": 16}, "parallel_group_info": groups}
        (folder / "profiler_metadata.json").write_text(json.dumps(metadata))
    return folder


def collective(name, start_ns):
    return complete(name, start_ns, 10_000, 9, 0, args={"count": 100, "data_type": "BFP16"})


def task(name, plane, start_ns, duration_ns, target, link="HCCS_SW"):
    args = {"src rank": 1, "dst rank": target, "size(Byte)": 64}
    args |= {"transport type": "SDMA", "link type": link}
    return complete(name, start_ns, duration_ns, 9, plane, args=args)


PIPELINE = {"group_name_19": {"group_name": "pp", "global_ranks": [2, 6, 10, 14]}}
WAITS = [
    collective("hcom_allReduce__128_4_1", 1000),
    task("Notify_Wait", 1, 1000, 9000, NO_RANK),
    task("Notify_Wait", 2, 1000, 5000, 1),
    task("Notify_Wait", 2, 6000, 1000, 0),
    task("Notify_Wait", 2, 7000, 3000, 3),
    task("Memcpy", 1, 10_000, 100, 2),
    task("Memcpy", 1, 10_200, 100, 1, "ON_CHIP"),
    task("Notify_Wait", 2, 12_000, 7000, 2),  # in no collective
    collective("hcom_send__128_5_1", 20_000),
]


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("a3_aicpu_carrier", [("all_gather", "512", "", 0, NONE)]),
        ("aiv_text", [("all_reduce", "503", "", 0, NONE)]),
        ("all_to_all/rank1.json", [("all_to_all", "0", "0,1,2,3", 1, 8192)]),
        ("gpu_bubble.json", [("receive", "0", "0,1", NONE, 8192)]),
        ("process_groups/rank0.json", [("all_reduce", "1", "0,1", 1, 8192)]),
        ("process_groups/rank2.json", [("all_reduce", "2", "2,3", 1, 8192)]),
        ("seq_numbers/rank1.json", [("all_reduce", "0", "0,1", n, 8192) for n in (41, 42, 43)]),
        (
            "hccl_numbers_shifted/rank1_ascend_pt",
            [("all_reduce", "512", "", n, NONE) for n in (1, 2, 3, 4)],
        ),
        ("profiler_start_skew/rank0.json", [("all_reduce", "0", "0,1", NONE, 8192)] * 21),
    ],
)
def test_each_case_lists_its_collectives_once(open_capture, case, expected):
    capture = open_capture(CASES / case)
    assert rows(capture, "operation group_key members sequence size_bytes") == expected
    names, slice_ids = capture.kernels.texts("name").tolist(), capture.kernels.numbers("slice_id")
    for row, name, slice_id in rows(capture, "kernel_row name slice_id"):
        assert (names[row], slice_ids[row]) == (name, slice_id)


@pytest.mark.parametrize(
    ("case", "role"), [("all_to_all/rank1.json", "collective"), ("gpu_bubble.json", "p2p")]
)
def test_a_gpu_kernels_argument_decides_its_role(open_capture, case, role):
    capture = open_capture(CASES / case)
    ((row,),) = rows(capture, "kernel_row")
    assert capture.kernels.texts("role").tolist()[row] == role


def test_the_longest_wait_for_another_rank_names_the_peer(tmp_path, open_capture):
    capture = open_capture(write_rank(tmp_path, WAITS, PIPELINE))
    assert rows(capture, "group_name place peer_wait_ns peer_place peer") == [
        ("pp", 1, 3000, 3, 14),
        ("pp", 1, NONE, NONE, NONE),
    ]
    assert rows(capture, "message_bytes size_bytes") == [(200, 64), (200, NONE)]
    summary = summary_of_capture("a", capture, Progress())
    summary = msgspec.json.decode(msgspec.json.encode(summary), type=RankSummary)
    assert (summary.world_size, summary.declares_world_size) == (16, True)
    assert summary.groups == [ProcessGroup("group_name_19", "pp", (2, 6, 10, 14))]
    first = summary.collectives[0]
    assert (first.group, first.group_key, first.peer) == ("128", "group_name_19", 14)


@pytest.mark.parametrize("groups", [None, "{", {"group_name_19": {"global_ranks": [2, "x"]}}])
def test_without_members_a_peer_has_only_its_place(tmp_path, open_capture, groups):
    capture = open_capture(write_rank(tmp_path, WAITS, groups))
    assert rows(capture, "members peer_place peer")[0] == ("", 3, NONE)


def test_groups_whose_digits_collide_are_told_apart_only_by_the_whole_hash(tmp_path, open_capture):
    other = next(key for n in range(20, 9999) if group_hash(key := f"g{n}").endswith("128"))
    groups = PIPELINE | {other: {"group_name": "tp", "global_ranks": [6, 7]}}
    assert rows(open_capture(write_rank(tmp_path / "a", WAITS, groups)), "group_name")[0] == ("",)
    folder = write_rank(tmp_path / "b", WAITS, groups)
    times = {"Communication Time Info": {"Start Timestamp(us)": 1, "Elapse Time(ms)": 0.01}}
    listed = {"step": {"collective": {f"hcom_allReduce__128_4_1@{group_hash(other)}": times}}}
    (folder / "ASCEND_PROFILER_OUTPUT" / "communication.json").write_text(json.dumps(listed))
    assert rows(open_capture(folder), "group_name")[0] == ("tp",)


def test_a_rank_with_only_the_vendors_tables_has_its_groups(tmp_path):
    output = write_rank(tmp_path, [], PIPELINE) / "ASCEND_PROFILER_OUTPUT"
    (output / "trace_view.json").unlink()
    times = {"Communication Time Info": {"Start Timestamp(us)": 1, "Elapse Time(ms)": 0.01}}
    listed = {"step": {"p2p": {"hcom_send__128_5_1@3985310405473756128": times}}}
    (output / "communication.json").write_text(json.dumps(listed))
    summary = summary_of_vendor_rank("a", find_vendor_ranks(tmp_path, Progress())[0])
    (one,) = summary.collectives
    assert (one.operation, one.group_key, one.sequence) == ("send", "group_name_19", 5)
    assert (summary.world_size, [group.name for group in summary.groups]) == (16, ["pp"])


def test_collectives_sort_by_their_members(tmp_path, open_capture):
    groups = PIPELINE | {"group_name_5": {"global_ranks": [10, 6]}}
    events = [collective("hcom_send__128_0_1", 0), collective("hcom_send__097_0_1", 20_000)]
    capture = open_capture(write_rank(tmp_path, events, groups))
    table = communication_table(capture, Progress()).sorted_by("members", descending=True)
    assert [one["members"] for one in table.records()] == [[10, 6], [2, 6, 10, 14]]


def test_every_size_is_known_however_many_collectives_there_are(tmp_path):
    events = []
    for n in range(1500):
        events.append(collective(f"hcom_allReduce__128_{n}_1", n * 20_000))
        events.append(task("Memcpy", 1, n * 20_000, 100, 2))
    with npuscope.open(write_rank(tmp_path, events)) as profile:
        found = [(one["sequence"], one["size_bytes"]) for one in profile.communication()]
    assert found == [(n, 64) for n in range(1500)]


@pytest.mark.parametrize(
    ("names", "operation"),
    [
        (["_reduce_scatter_base"], "reduce_scatter"),
        (["hcom_alltoallv__1_2_1"], "all_to_all"),
        (["hcom_reduce__1_2_1"], "reduce"),
        (["hcom_batchSendRecv__1_2_1"], "send_receive"),
        (["Default/Broadcast/AllGather-op5_0"], "all_gather"),
        (["ncclDevKernel_SendRecv(x)", "c10d::alltoall_base_"], "all_to_all"),
        (["ncclDevKernel_Generic"], ""),
    ],
)
def test_operations_have_one_spelling(names, operation):
    assert operation_of(*names) == operation


@pytest.mark.parametrize("rank", [0, 1])
def test_both_real_ranks_wait_for_the_fifth(open_capture, rank):
    capture = open_capture(sample(f"ascend/db/level2/rank{rank}_ascend_pt"))
    wait_ns, place, peer_place = rows(capture, "peer_wait_ns place peer_place")[0]
    assert wait_ns > 80_000_000
    assert (place, peer_place) == (rank, 4)
    assert (capture.identity.world_size, capture.identity.declares_world_size) == (8, False)


def test_a_real_pipelines_groups_are_named(open_capture):
    capture = open_capture(sample("ascend/pipeline/rank_0_ascend_pt"))
    found = rows(capture, "operation group_name members sequence")
    assert (found[0], found[3]) == (
        ("send_receive", "pp", "0,2", 3),
        ("reduce_scatter", "dp_cp", "0,1", 4),
    )
