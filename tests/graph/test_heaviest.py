from itertools import combinations, pairwise

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from npuscope.graph.timing.heaviest_path import heaviest_path
from npuscope.graph.timing.model import NodeTimes, NodeWork
from tests.support.graphs import model_of, node_named


def path_of(notation, **total_ns):
    """Each letter of a keyword is a node that shares that work."""
    model, node_times = model_of(notation), NodeTimes()
    for names, own_ns in total_ns.items():
        node_times.add(
            NodeWork(tuple(node_named(model, name) for name in names), own_ns, np.array([0]))
        )
    return "".join(node.name for node in heaviest_path(model.root, node_times))


def all_paths(path):
    yield path
    for edge in path[-1].out_edges:
        yield from all_paths([*path, edge.target])


def test_it_follows_data_and_control_edges_through_nodes_without_work():
    assert path_of("i0>a0 a0>b0 a~c c0>d0 b0>e0 d~e e0>o0", a=1, b=5, d=6, e=1) == "acde"


def test_shared_work_counts_once():
    assert path_of("a0>b0 b0>c0 c0>e0 a0>d0 d0>e1", a=1, bc=4, d=5, e=1) == "ade"


def test_no_work_gives_no_path_but_zero_time_does():
    assert path_of("a0>b0") == ""
    assert path_of("a0>b0", b=0) == "b"


def test_a_cycle_is_not_followed_round():
    assert path_of("a0>b0 b0>c0 c~b", a=1, b=1, c=1) == "abc"


def test_a_long_chain_needs_no_recursion():
    model, node_times = model_of(" ".join(f"n{at}~n{at + 1}" for at in range(3000))), NodeTimes()
    for node in model.root.nodes:
        node_times.add(NodeWork((node,), 1, np.array([0])))
    assert heaviest_path(model.root, node_times) == model.root.nodes


@settings(max_examples=400)
@given(st.lists(st.sampled_from("abcdefghi"), min_size=2, unique=True), st.data())
def test_no_path_is_heavier(names, data):
    edges = data.draw(st.sets(st.sampled_from([f"{a}~{b}" for a, b in combinations(names, 2)])))
    model, node_times = model_of(" ".join(sorted(names) + sorted(edges))), NodeTimes()
    nodes = model.root.nodes
    sharing = st.lists(st.sampled_from(nodes), min_size=1, max_size=3, unique=True)
    works = st.lists(st.tuples(sharing, st.integers(0, 19)), min_size=1, max_size=8)
    for owners, total_ns in data.draw(works):
        node_times.add(NodeWork(tuple(owners), total_ns, np.array([0])))

    path = heaviest_path(model.root, node_times)

    rivals = (one for node in nodes for one in all_paths([node]))
    assert node_times.total_ns(path) == max(node_times.total_ns(one) or 0 for one in rivals)
    assert all(b in [edge.target for edge in a.out_edges] for a, b in pairwise(path))
    assert {path[0], path[-1]} <= node_times.of_node.keys()
