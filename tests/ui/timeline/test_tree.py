from dataclasses import replace

from npuscope.model.timeline import Meaning, Purpose, Role, Track
from npuscope.model.workspace import TrackChoices
from npuscope.ui.timeline.tree import Tree


def tree_of(*tracks):
    return Tree([Track(number, *track, count=1) for number, track in enumerate(tracks)], 10)


def shown(tree):
    return [lane.name for lane in tree.lanes_between(0, tree.height_px)]


def track(groups, name, role, rows=1, count=100, **fields):
    return Track(0, groups, name, role, rows, count, **fields)


def device(number):
    hardware, group = (f"Hardware {number}",), (f"Communication {number}", "Group")
    own = {"device": number}
    compute = {"purpose": Purpose.COMPUTE, **own}
    return [
        track(hardware, "Stream 1", Role.STREAM, kernel_ns=1, **compute),
        track(hardware, "Stream 2", Role.STREAM, 6, kernel_ns=1000, **compute),
        track(group, "Collectives", Role.COLLECTIVE, kernel_ns=5000, **own),
        track(group, "Plane 0", Role.PLANE, **own),
        track(("Overlap",), "Busy", Role.OVERLAP, mirror=True, meaning=Meaning.COMPUTING, **own),
        track(("Counters",), "Frequency", Role.COUNTER, **own),
    ]


def run_tree(devices=1):
    tracks = [
        track(("Python",), "Thread 1", Role.OPERATOR, purpose=Purpose.TASK_QUEUE),
        track(("Python",), "Thread 2", Role.OPERATOR, 5, purpose=Purpose.MAIN),
        track(("Python",), "Stack", Role.PYTHON, 500),
        track(("Python",), "Thread 3", Role.OPERATOR, count=1),
        track(("CANN",), "Thread 2", Role.RUNTIME),
        *(one for number in range(devices) for one in device(number)),
    ]
    return Tree([replace(one, id=number) for number, one in enumerate(tracks)], 10)


def test_the_device_comes_first_and_what_few_need_starts_folded():
    tree = run_tree()
    assert shown(tree) == [
        *("NPU 0", "Activity", "Compute", "Collectives", "More: streams, planes, counters"),
        *("Host", "Main", "Task queue", "Python stack", "Runtime calls", "More: threads"),
    ]
    assert (tree.lane_of(1).note, tree.lane_of(1).path) == ("Thread 2", ("Python", "Thread 2"))
    assert tree.row_top_px(2, 499) is None
    tree.uncover(2, 499)
    tree.uncover(8, 0)
    top_px = tree.row_top_px(2, 499)
    assert tree.depths_between(tree.lane_of(2), top_px - 1, top_px + 9) == range(498, 500)
    assert "Plane 0" in shown(tree)


def test_a_workspace_that_names_the_captures_own_groups_still_applies():
    tree = run_tree()
    tree.arrange(TrackChoices(pinned=(("CANN",),), opened=((("Counters",), True),)))
    assert tree.pinned == [tree.lane_of(4)]
    assert "Frequency" in shown(tree)
    tree.toggle(tree.lane_of(5).parent)
    again = run_tree()
    again.arrange(tree.choices)
    assert shown(again) == shown(tree) and "Frequency" not in shown(tree)


def test_devices_fold_only_as_far_as_the_main_thread_needs_and_never_against_the_user():
    tree = run_tree(devices=2)
    for height_px, rows, activities in ((150, 2, 1), (250, 2, 2), (400, 6, 2)):
        tree.fit(height_px)
        assert tree.row_top_px(1, 1) + 10 <= height_px
        assert (tree.lane_of(6).shown_rows, shown(tree).count("Activity")) == (rows, activities)
    tree.open_all(True)
    tree.fit(100)
    assert tree.lane_of(6).shown_rows == 6


def test_a_capture_of_counters_alone_starts_open():
    assert shown(tree_of((("Counters",), "HBM", Role.COUNTER, 1))) == ["Counters", "HBM"]


def test_every_height_leads_to_one_lane_among_thousands():
    tree = tree_of(*(((f"Group {n // 50}",), f"T{n}", Role.OTHER, 1 + n % 3) for n in range(5000)))
    for track_id in (0, 49, 50, 4999):
        lane = tree.lane_of(track_id)
        for y_px in (lane.top_px, lane.top_px + lane.height_px - 1):
            assert tree.lanes_between(y_px, y_px + 1) == [lane]


def test_stacked_captures_unfold_as_far_as_all_stay_in_view():
    own = [track(("Python",), "Thread", Role.OPERATOR, 3, purpose=Purpose.MAIN), *device(0)]
    tracks = [replace(one, groups=(rank, *one.groups)) for rank in "ab" for one in own]
    tree = Tree([replace(one, id=n, part_groups=1) for n, one in enumerate(tracks)], 10)
    for height_px, threads, streams in ((600, 2, 2), (240, 0, 2), (100, 0, 0)):
        tree.fit(height_px)
        assert tree.height_px <= height_px
        assert (shown(tree).count("Main"), shown(tree).count("Compute")) == (threads, streams)
