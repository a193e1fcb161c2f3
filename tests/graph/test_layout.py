import copy
import random
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from npuscope.graph.diagram.fold import fold
from npuscope.graph.diagram.model import Folding
from npuscope.graph.layout import frames, lay_out
from npuscope.graph.layout.items import Effort
from npuscope.graph.layout.result import FRAME_TITLE_HEIGHT
from npuscope.model.errors import Cancelled
from npuscope.model.progress import Progress
from tests.support.graphs import model_of
from tests.support.random_graphs import grouped_graphs


def laid_out(graph):
    return lay_out(fold(graph, Folding(hide_hubs=False)), Progress())


def routes(layout):
    return [layout.points[low:high] for low, high in pairwise(layout.first_point)]


def boxes_by_title(layout):
    return {box.title: place for box, place in zip(layout.diagram.boxes, layout.boxes, strict=True)}


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def holds(outer, inner):
    return (outer[:2] <= inner[:2]).all() and (inner[2:] <= outer[2:]).all()


def pierced(route, rectangles):
    """Which rectangles have the route in their interior, by clipping each segment."""
    hit = np.zeros(len(rectangles), bool)
    for start, end in pairwise(route):
        step = np.where(end == start, 1e-12, end - start)
        near, far = (
            (rectangles[:, :2] + 0.01 - start) / step,
            (rectangles[:, 2:] - 0.01 - start) / step,
        )
        enters = np.maximum(np.minimum(near, far).max(axis=1), 0)
        hit |= enters < np.minimum(np.maximum(near, far).min(axis=1), 1)
    return hit


def crossings(layout):
    def side(a, b, c):
        return np.sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))

    return sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for one, other in combinations(routes(layout), 2)
        for a, b in pairwise(one)
        for c, d in pairwise(other)
    )


@given(grouped_graphs(), st.booleans())
def test_nothing_covers_what_it_should_not(graph, with_detours):
    with pytest.MonkeyPatch.context() as patch:
        if with_detours:  # as in a huge diagram
            patch.setattr(frames, "_effort", lambda wires: Effort(2, 0.3))
        layout = laid_out(graph)
    boxes, whole = layout.diagram.boxes, np.array([0, 0, layout.width, layout.height])
    assert not any(overlap(*pair) for pair in combinations(layout.boxes, 2))
    assert all(holds(whole, place) for place in (*layout.boxes, *layout.frames))
    assert ((layout.points >= 0) & (layout.points <= whole[2:])).all()
    for group, frame in zip(layout.groups, layout.frames, strict=True):
        body = frame + np.array([0, FRAME_TITLE_HEIGHT, 0, 0])
        for box, place in zip(boxes, layout.boxes, strict=True):
            assert holds(body, place) if group in box.inside else not overlap(frame, place)
    for earlier, later in combinations(layout.frames, 2):
        assert holds(earlier, later) or not overlap(earlier, later)

    for link, route in zip(layout.diagram.links, routes(layout), strict=True):
        for (x, y), box in ((route[0], link.source), (route[-1], link.target)):
            left, top, right, bottom = layout.boxes[box]
            assert left < x < right
            assert y in (pytest.approx(top), pytest.approx(bottom))
        assert not pierced(route, layout.boxes).any()
        around = boxes[link.source].inside + boxes[link.target].inside
        assert {layout.groups[at] for at in np.flatnonzero(pierced(route, layout.frames))} <= {
            *around
        }
        assert len(route) <= 6 + 4 * len(around)


@settings(max_examples=20)
@given(grouped_graphs())
def test_equal_graphs_get_equal_layouts(graph):
    one, other = laid_out(graph), laid_out(copy.deepcopy(graph))
    for field in ("boxes", "points", "first_point", "frames"):
        assert np.array_equal(getattr(one, field), getattr(other, field))


def test_only_a_link_that_closes_a_cycle_runs_upwards():
    layout = laid_out(model_of("e c d b a a~b b~c c~d d~b d~e").root)
    upward = [
        (link.edges[0].source.name, link.edges[0].target.name)
        for link, route in zip(layout.diagram.links, routes(layout), strict=True)
        if route[0, 1] > route[-1, 1]
    ]
    assert upward == [("d", "b")]


def test_the_main_chain_is_straight_and_sources_sit_just_above_their_consumer():
    layout = laid_out(model_of("w~cast cast~e k~d a~b b~c c~d d~e a~e").root)
    place = boxes_by_title(layout)
    assert len({round(place[name][0] + place[name][2], 3) for name in "abcde"}) == 1
    assert place["k"][1] == place["w"][1] == place["c"][1]
    assert place["cast"][1] == place["d"][1]
    assert crossings(layout) == 0


@pytest.mark.parametrize("seed", range(5))
def test_a_shuffled_tree_has_no_crossings(seed):
    chance = random.Random(seed)
    words = [f"n{at}~n{chance.randrange(at)}" for at in range(1, 30)]
    chance.shuffle(words)
    assert crossings(laid_out(model_of(" ".join(words)).root)) == 0


def test_links_into_one_box_have_their_own_ports():
    layout = laid_out(model_of("a~z b~z c~z d~z").root)
    assert np.diff(sorted(route[-1, 0] for route in routes(layout))).min() > 10


def test_loose_nodes_are_packed_and_not_lined_up():
    layout = laid_out(model_of(" ".join(f"n{at}" for at in range(200))).root)
    assert 1 < layout.width / layout.height < 3


def test_an_empty_graph_has_an_empty_layout():
    layout = laid_out(model_of("").root)
    assert (layout.boxes.shape, layout.points.shape) == ((0, 4), (0, 2))
    assert layout.first_point.tolist() == [0]


def test_layout_can_be_cancelled_midway():
    progress = Progress(lambda stage, fraction: fraction and progress.cancel())
    with pytest.raises(Cancelled):
        lay_out(fold(model_of("a~b").root, Folding()), progress)


def test_overlapping_side_chains_do_not_step_ever_further_out():
    words = [f"m{at}~m{at + 1} a{at}~b{at} b{at}~c{at} c{at}~m{at}" for at in range(100)]
    assert laid_out(model_of(" ".join(words)).root).width < 1500


def test_overlapping_skips_do_not_step_ever_further_out():
    chance = random.Random(1)
    words = [
        f"m{at}~m{at + 1} k{at}~m{at} j{at}~k{at} m{at}~f{at} m{at}~m{at + chance.randrange(2, 9)}"
        for at in range(600)
    ]
    layout = laid_out(model_of(" ".join(words)).root)
    assert layout.width < 4000
    assert not any(pierced(route, layout.boxes).any() for route in routes(layout)[::20])


def test_data_runs_down_and_the_control_link_against_it_runs_up():
    place = boxes_by_title(laid_out(model_of("c b a a0>b0 b0>c0 b~a c~b hub~c hub~a").root))
    assert place["a"][1] < place["b"][1] < place["c"][1]
