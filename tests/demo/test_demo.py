import json
from collections import defaultdict
from decimal import Decimal
from itertools import pairwise

import pytest

import npuscope
from npuscope.demo import demo_capture, network, training
from npuscope.model.errors import CacheError, Cancelled
from npuscope.model.progress import Progress
from npuscope.store.cache import cache_folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.*")}


def start(event):
    return Decimal(event["ts"])


def end(event):
    return start(event) + event["dur"]


@pytest.fixture(scope="module")
def events(indexed_demo):
    folder, _ = indexed_demo
    return json.loads(contents(folder)["trace_view.json"], parse_float=Decimal)


def test_it_is_written_once_and_again_the_same_if_a_file_goes():
    folder = demo_capture(Progress())
    first = contents(folder)
    reports = []
    assert demo_capture(Progress(lambda *report: reports.append(report))) == folder
    assert not reports
    next(folder.rglob("*.csv")).unlink()
    assert contents(demo_capture(Progress())) == first
    assert "synthetic" in folder.name


def test_a_cancelled_demo_leaves_no_files():
    progress = Progress(lambda _, fraction: fraction and progress.cancel())
    with pytest.raises(Cancelled):
        demo_capture(progress)
    assert not contents(cache_folder())


def test_an_unwritable_cache_is_explained():
    cache_folder().write_text("a file in its place")
    with pytest.raises(CacheError, match="NPUSCOPE_CACHE"):
        demo_capture(Progress())


def test_it_opens_cleanly_and_is_marked_synthetic(open_capture, demo_folder):
    capture = open_capture(demo_folder)
    assert capture.identity.synthetic
    assert not capture.receipt.warnings
    assert set(capture.summary.flows_by_kind) == {
        "HostToDevice",
        "async_npu",
        "async_task_queue",
        "fwdbwd",
    }
    first, *others = (step.end_ns - step.start_ns for step in capture.steps)
    assert len(others) == training.STEPS - 1
    assert first > max(others)


def test_its_layers_fold_and_one_is_odd_in_both_passes(demo_folder):
    with npuscope.open(demo_folder) as profile:
        layers, phases = profile.model(by="layer"), profile.model(by="phase")
    assert [(one["name"], one["phase"], one["layers"], one["odd_layer"]) for one in layers] == [
        ("Block", phase, network.LAYERS, f"Block_{network.ODD_LAYER}")
        for phase in ("backward", "forward")
    ]
    assert {"forward", "backward", "optimizer"} <= {one["phase"] for one in phases}


def test_slices_of_a_thread_nest(events):
    threads = defaultdict(list)
    for event in events:
        if event["ph"] == "X":
            threads[event["pid"], event["tid"]].append(event)
    for slices in threads.values():
        open_ends = []
        for one in sorted(slices, key=lambda event: (start(event), -event["dur"])):
            open_ends = [until for until in open_ends if until > start(one)]
            assert all(end(one) <= until for until in open_ends), one
            open_ends.append(end(one))


def test_flows_join_slices_forwards_in_time(events):
    starts = {(one["pid"], one["tid"], one["ts"]) for one in events if one["ph"] == "X"}
    flows = defaultdict(list)
    for event in events:
        if event["ph"] in "sf":
            assert (event["pid"], event["tid"], event["ts"]) in starts
            flows[event["cat"], event["id"]].append(event)
    assert all(start(source) < start(target) for source, target in flows.values())


def test_the_device_idles_for_the_faults_and_overlaps_some_communication(events):
    slices = sorted((event for event in events if event["ph"] == "X"), key=start)
    tasks = [one for one in slices if one["args"].get("Physic Stream Id") == 2]
    gaps = [(end(a), start(b)) for a, b in pairwise(tasks) if start(b) - end(a) > 2000]
    for cause in ("GC", "multiprocessing/queues.py(98): get"):
        longest = max((one for one in slices if one["name"] == cause), key=lambda one: one["dur"])
        assert any(begin < end(longest) < until for begin, until in gaps), cause
    kernels = [one for one in tasks if "/" in one["name"]]
    assert {
        any(start(one) < start(kernel) < end(one) for kernel in kernels)
        for one in slices
        if one["name"].startswith("hcom_")
    } == {True, False}


def test_every_tensor_of_the_forward_pass_has_a_source():
    known = {network.TOKEN_IDS.name}
    for layer in network.transformer():
        known.update(one.name for one in layer.weights)
        for module in layer.modules:
            assert known.issuperset(one.name for one in module.forward.inputs)
            known.update(one.name for one in module.forward.outputs)
