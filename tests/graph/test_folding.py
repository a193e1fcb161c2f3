from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from npuscope.graph.diagram.fold import HUB_READERS, HUB_SOURCES, fold, toggled, with_node_shown
from npuscope.graph.diagram.model import Folding
from npuscope.graph.diagram.scopes import BIG_GRAPH_NODES, assign_scopes
from npuscope.graph.model import Group, connect
from tests.support.graphs import model_of, node_named
from tests.support.random_graphs import grouped_graphs

PADDING = " ".join(f"pad/n{at}" for at in range(BIG_GRAPH_NODES))


def titles(diagram):
    return [box.title for box in diagram.boxes]


def foldings(graph):
    groups = list(dict.fromkeys(group for node in graph.nodes for group in node.groups))
    return st.builds(
        Folding,
        toggled=st.frozensets(st.sampled_from(groups) if groups else st.nothing()),
        all_folded=st.none() | st.booleans(),
        hide_hubs=st.booleans(),
        focus=st.frozensets(st.sampled_from(graph.nodes), max_size=1),
        focus_hops=st.integers(0, 2),
    )


@given(grouped_graphs(), st.data())
def test_every_edge_is_inside_a_box_or_in_one_link_or_counted(graph, data):
    folding = data.draw(foldings(graph))
    diagram = fold(graph, folding)
    whole = fold(graph, Folding(folding.toggled, folding.all_folded, hide_hubs=False))
    assert Counter(node for box in whole.boxes for node in box.nodes) == Counter(graph.nodes)
    assert Counter(edge for link in whole.links for edge in link.edges) == Counter(
        edge
        for node in graph.nodes
        for edge in node.out_edges
        if whole.box_of[node] != whole.box_of[edge.target]
    )
    assert diagram.box_of == {n: at for at, box in enumerate(diagram.boxes) for n in box.nodes}
    shown = {(link.source, link.target): Counter(link.edges) for link in diagram.links}
    assert len(shown) == len(diagram.links)
    hidden = Counter()
    for link in whole.links:
        ends = diagram.box_of.get(link.edges[0].source), diagram.box_of.get(link.edges[0].target)
        if ends in shown:
            assert shown.pop(ends) == Counter(link.edges)
        else:
            hidden.update(ends)
    assert not shown
    assert all(box.hidden_links == hidden[at] for at, box in enumerate(diagram.boxes))


@given(grouped_graphs(), st.data())
def test_a_revealed_node_has_its_own_box(graph, data):
    node = data.draw(st.sampled_from(graph.nodes))
    diagram = fold(graph, with_node_shown(data.draw(foldings(graph)), node))
    box = diagram.boxes[diagram.box_of[node]]
    assert (box.nodes, box.group, box.inside) == ((node,), None, node.groups)


def test_toggling_opens_one_level():
    graph = model_of("a~b b~c c~d").root
    outer, inner = Group("outer"), Group("inner")
    a, b, c, _ = graph.nodes
    a.groups, b.groups, c.groups = (outer,), (outer, inner), (outer, inner)
    assert titles(fold(graph, Folding())) == ["outer", "d"]
    assert fold(graph, Folding()).boxes[0].subtitle == "3 nodes"
    assert titles(fold(graph, toggled(Folding(), outer))) == ["a", "inner", "d"]
    assert toggled(toggled(Folding(), outer), outer) == Folding()


def test_a_focus_keeps_the_neighbours_and_survives_revealing_one():
    model = model_of("a~b b~c c~d d~e")
    folding = Folding(focus=frozenset({node_named(model, "c")}), focus_hops=1)
    boxes = fold(model.root, folding).boxes
    assert [(box.title, box.hidden_links) for box in boxes] == [("b", 1), ("c", 0), ("d", 1)]
    assert with_node_shown(folding, node_named(model, "d")) == folding
    assert with_node_shown(folding, node_named(model, "e")) == Folding(focus_hops=1)


def test_only_the_busy_output_of_a_hub_is_hidden_unless_it_is_the_focus():
    count = HUB_READERS + 1
    model = model_of("hub1>other0 " + " ".join(f"hub0>n{at}x0" for at in range(count)))
    diagram = fold(model.root, Folding())
    assert (len(diagram.links), diagram.boxes[0].hidden_links) == (1, count)
    for folding in (Folding(hide_hubs=False), Folding(focus=frozenset(model.root.nodes[:1]))):
        assert len(fold(model.root, folding).links) == count + 1


def test_a_node_that_everything_leads_to_is_a_hub():
    graph = model_of(" ".join(f"n{at}~end" for at in range(HUB_SOURCES + 1))).root
    diagram = fold(graph, Folding())
    assert (len(diagram.links), diagram.boxes[1].hidden_links) == (0, HUB_SOURCES + 1)


def test_a_small_graph_gets_no_scopes():
    model = model_of("a/x a/y")
    assign_scopes(model)
    assert titles(fold(model.root, Folding())) == ["a/x", "a/y"]


def test_a_big_graph_starts_with_its_layers_folded():
    names = [f"net/body/layer{layer}/op{at}" for layer in range(30) for at in range(8)]
    model = model_of(" ".join([*names, "net/body/head/out", "loss"]))
    assign_scopes(model)
    diagram = fold(model.root, Folding())
    assert titles(diagram) == [*(f"layer{layer}" for layer in range(30)), "head/out", "loss"]
    assert [group.title for group in diagram.boxes[0].inside] == ["net/body"]
    assert titles(fold(model.root, Folding(all_folded=False)))[:2] == ["op0", "op1"]


def test_constants_that_one_node_uses_fold_together():
    notation = "w0>cast0 cast0>conv1 b~conv x0>conv0 shared~conv shared~relu conv0>relu0 "
    model = model_of(notation + PADDING, w="Const", b="Const", shared="Const")
    assign_scopes(model)
    diagram = fold(model.root, Folding())
    assert titles(diagram)[:5] == ["Constants of conv", "conv", "x", "shared", "relu"]
    assert [node.name for node in diagram.boxes[0].nodes] == ["w", "cast", "b"]


def test_absurd_names_and_cycles_do_no_harm():
    deep = "s/" * 5000
    model = model_of(f"{deep}a {deep}b /// {PADDING}")
    first, second = model.root.nodes[:2]
    connect(first, 0, second, 0)
    connect(second, 0, first, 0)
    assign_scopes(model)
    diagram = fold(model.root, Folding(all_folded=False))
    assert [title[-2:] for title in titles(diagram)[:3]] == ["/a", "/b", "//"]
    assert len(diagram.links) == 2


def test_a_kernel_does_not_repeat_the_title_of_its_frame():
    graph = model_of("LaunchKernelWithHandle_fc/MatMul_66").root
    graph.nodes[0].groups = (Group("fc/MatMul", starts_folded=False),)
    assert titles(fold(graph, Folding())) == ["LaunchKernelWithHandle_66"]
