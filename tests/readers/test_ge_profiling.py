import random

import pytest

from npuscope.readers.ge_profiling import reader
from npuscope.store.loader import find_sources
from tests.support import databases
from tests.support.executor_logs import log_block, write_log
from tests.support.kernel_sheets import kernel, write_kernels
from tests.support.samples import sample
from tests.support.traces import EPOCH_NS, all_slices, complete, slice_named, write_trace

RUN = log_block(("Model", "Execute", 0, 100), ("fc/w[0]", "Tiling", 11, 34))


def spans(capture):
    return sorted(
        (one.name, one.start_ns - EPOCH_NS, one.duration_ns) for one in all_slices(capture)
    )


def warnings(capture):
    return {remark.text: remark.count for remark in capture.receipt.warnings}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_log_opens_alone_by_content(tmp_path, open_capture, newline):
    path = write_log(tmp_path, f"loading\n{RUN}bye\n".replace("\n", newline))
    capture = open_capture(path.rename(tmp_path / "output"))
    assert spans(capture) == [("Execute [Model]", 0, 100), ("Tiling [fc/w[0]]", 11, 23)]
    tiling = slice_named(capture, "Tiling [fc/w[0]]")
    assert (tiling.depth, tiling.category) == (1, "node: fc/w[0]")
    assert capture.sections(tiling.id)[0].fields == (("Node", "fc/w[0]"), ("Kernel type", "Tiling"))
    assert not warnings(capture)
    assert [note.count for note in capture.receipt.notes if "not records" in note.text] == [2]


def test_threads_and_appended_blocks_pair_apart(tmp_path, open_capture, monkeypatch):
    monkeypatch.setattr(reader, "_BATCH", 7)
    rng = random.Random(3)
    text, expected = "", []
    for block in range(3):
        lines = []
        for thread in (1, 2):
            starts = range(block * 1000, block * 1000 + 900, 50)
            events = [(rng.choice("ab"), "Tiling", at, at + rng.randint(1, 49)) for at in starts]
            expected += [(f"Tiling [{node}]", at, end - at) for node, _, at, end in events]
            first, *records, last = log_block(*events, thread=thread).splitlines(keepends=True)
            lines += records
        text += first.replace("36", "72") + "".join(sorted(lines)) + last
    capture = open_capture(write_log(tmp_path, text))
    assert spans(capture) == sorted(expected)
    assert [track.name for track in capture.tracks] == ["Thread 1", "Thread 2"]
    assert not warnings(capture)


def test_damage_is_counted(tmp_path, open_capture):
    header, start, *inner, _, _ = RUN.splitlines(keepends=True)
    stray = f"{EPOCH_NS + 50} 7 [x] [Tiling] End\n{'9' * 19} 7 [x] [Tiling] Start\n"
    text = header.replace("4", "6") + start + "".join(inner) + stray + "17500"
    capture = open_capture(write_log(tmp_path, text))
    assert spans(capture) == [("Tiling [fc/w[0]]", 11, 23)]
    assert warnings(capture) == {
        "End records without a Start were skipped": 1,
        "Damaged lines of the executor log were skipped": 2,
        "Start records without an End were skipped": 1,
        "A block of the executor log is cut short": 0,
        "Records that the executor log announces are missing": 2,
    }


def test_a_log_without_records_beside_a_profile_does_no_harm(tmp_path, open_capture):
    write_kernels(tmp_path, [kernel("fc", 40, 9)])
    write_log(tmp_path, log_block())
    assert len(open_capture(tmp_path).kernels) == 1


def test_bad_bytes_in_a_name_are_replaced(tmp_path, open_capture):
    capture = open_capture(write_log(tmp_path, log_block(("a\udcff", "Tiling", 0, 5))))
    assert spans(capture) == [("Tiling [a\ufffd]", 0, 5)]


def test_logs_join_a_trace_and_both_keep_their_details(tmp_path, open_capture):
    write_trace(tmp_path / "run/trace_view.json", [complete("mm", EPOCH_NS, 9, args={"k": "v"})])
    write_log(tmp_path, RUN)
    write_log(tmp_path, log_block(("b", "Tiling", 200, 300)), pid=2)
    assert len(find_sources(tmp_path)) == 1
    capture = open_capture(tmp_path)
    assert capture.summary.slices == 4
    assert ("k", "v") in capture.sections(slice_named(capture, "mm").id)[0].fields
    other = slice_named(capture, "Tiling [b]")
    assert ("Node", "b") in capture.sections(other.id)[0].fields
    assert capture.tracks[other.track_id].groups[-1] == "ge_profiling_2.txt"


def test_a_log_joins_a_database(tmp_path, open_capture):
    profile = databases.Profile()
    profile.pmu(profile.kernel("fc", 30, 90), aic_mac_ratio=0.5)
    profile.write(tmp_path / "msprof_1.db")
    write_log(tmp_path, log_block(("fc", "Tiling", 0, 20), epoch_ns=databases.EPOCH_NS))
    capture = open_capture(tmp_path)
    assert slice_named(capture, "Tiling [fc]").duration_ns == 20
    assert capture.sections(slice_named(capture, "fc").id)
    assert capture.kernels.numbers("aic_mac_ratio").tolist() == [0.5]


def test_a_log_among_several_profiles_is_not_given_to_one(tmp_path):
    for run in "ab":
        write_kernels(tmp_path / run, [kernel("fc", 40, 9)])
    log = write_log(tmp_path, RUN)
    assert [one.files for one in find_sources(tmp_path) if log in one.files] == [(log,)]


def test_node_events_of_a_trace_name_their_node(tmp_path, open_capture):
    events = [
        complete("Node@Tiling", 0, 5, args={"level": "node", "item_id": "fc"}),
        complete("Runtime@Sync", 10, 5, args={"level": "runtime", "item_id": "0"}),
        complete("odd", 20, 5, args={"level": [1], "Task Type": "AI_CORE"}),
    ]
    capture = open_capture(write_trace(tmp_path / "trace.json", events))
    assert [one.category for one in all_slices(capture)] == ["node: fc", "", "AI_CORE"]


def test_the_reference_log(open_capture):
    capture = open_capture(sample("graphs/synthetic/ge_profiling_4242.txt"))
    assert capture.summary.slices == 46
    tilings = [one for one in all_slices(capture) if one.name == "Tiling [fc/MatMul]"]
    assert (len(tilings), tilings[0].duration_ns) == (2, 5000)
    assert not warnings(capture)
