from npuscope.model.timeline import Role, Track
from npuscope.ui.timeline.tree import Tree


def tree_of(*tracks):
    return Tree([Track(number, *track, count=1) for number, track in enumerate(tracks)], 10)


def shown(tree):
    return [lane.name for lane in tree.lanes_between(0, tree.height_px)]


def test_planes_counters_and_deep_stacks_start_folded():
    tree = tree_of(
        (("Python",), "Stack", Role.PYTHON, 500),
        (("Group",), "Collectives", Role.COLLECTIVE, 1),
        (("Group",), "Plane 0", Role.PLANE, 1),
        (("Counters",), "Frequency", Role.COUNTER, 1),
    )
    assert shown(tree) == ["Python", "Stack", "Group", "Collectives", "Planes", "Counters"]
    assert tree.row_top_px(0, 499) is None
    tree.uncover(0, 499)
    tree.uncover(2, 0)
    top_px = tree.row_top_px(0, 499)
    assert tree.depths_between(tree.lane_of(0), top_px - 1, top_px + 99) == range(498, 500)
    assert "Plane 0" in shown(tree)


def test_the_host_folds_only_as_far_as_the_device_needs_and_never_against_the_user():
    tree = tree_of(
        (("Python",), "Operators", Role.OPERATOR, 10),
        (("CANN",), "Calls", Role.RUNTIME, 3),
        (("Hardware",), "Stream", Role.STREAM, 1),
    )
    for height_px, rows, shows_calls in ((100, 2, False), (150, 2, True), (300, 10, True)):
        tree.fit(height_px)
        assert tree.row_top_px(2, 0) + 10 <= height_px
        assert (tree.lane_of(0).shown_rows, "Calls" in shown(tree)) == (rows, shows_calls)
    tree.open_all(True)
    tree.fit(100)
    assert tree.lane_of(0).shown_rows == 10


def test_a_capture_of_counters_alone_starts_open():
    assert shown(tree_of((("Counters",), "HBM", Role.COUNTER, 1))) == ["Counters", "HBM"]


def test_every_height_leads_to_one_lane_among_thousands():
    tree = tree_of(*(((f"Group {n // 50}",), f"T{n}", Role.STREAM, 1 + n % 3) for n in range(5000)))
    for track_id in (0, 49, 50, 4999):
        lane = tree.lane_of(track_id)
        for y_px in (lane.top_px, lane.top_px + lane.height_px - 1):
            assert tree.lanes_between(y_px, y_px + 1) == [lane]
