from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from npuscope.graph.edit.editor import Editor
from npuscope.graph.model import MAX_SUBGRAPH_NESTING, Graph, Group, Node
from npuscope.model.errors import EditError
from tests.support.edits import assert_sound, order_of, state_of
from tests.support.graphs import edges_of, model_of
from tests.support.random_graphs import models


def editing(notation):
    model = model_of(notation)
    return model, Editor(model), {node.name: node for node in model.walk()}


@pytest.mark.parametrize(
    ("before", "edit", "label", "after"),
    [
        (
            "a1>o0 b0>o1 o0>c0 o1>d1",
            lambda e, n: e.bypass(n["o"]),
            "Bypass o",
            "a1>c0 a1>d1 b~c b~d",
        ),
        ("a0>o0 o0>c0 a~c", lambda e, n: e.remove(n["o"]), "Remove o", "a~c"),
        (
            "a0>b1 k~b",
            lambda e, n: e.insert_before((n["b"], 1), "Cast", "x"),
            "Insert x",
            "a0>x0 k~x x0>b1",
        ),
        (
            "a0>b0 a0>c1 a1>d0 a~k",
            lambda e, n: e.insert_after((n["a"], 0), "Cast", "x"),
            "Insert x",
            "a0>x0 a1>d0 x0>b0 x0>c1 x~k",
        ),
        (
            "a0>o1 o1>c0 k~o o~m",
            lambda e, n: e.replace(n["o"], "Relu", "x"),
            "Replace o",
            "a0>x1 k~x x1>c0 x~m",
        ),
        ("a0>c0 b", lambda e, n: e.rewire((n["c"], 0), (n["b"], 1)), "Rewire c", "b1>c0"),
        ("a0>c0", lambda e, n: e.rewire((n["c"], 1), (n["a"], 1)), "Rewire c", "a0>c0 a1>c1"),
        # Graphs that have a cycle already.
        (
            "a0>b0 b0>a0",
            lambda e, n: e.insert_before((n["b"], 0), "Cast", "x"),
            "Insert x",
            "a0>x0 b0>a0 x0>b0",
        ),
        ("a0>b0 b0>a0", lambda e, n: e.replace(n["b"], "Op", "x"), "Replace b", "a0>x0 x0>a0"),
        (
            "a0>b0 b0>a0 c",
            lambda e, n: e.rewire((n["a"], 0), (n["c"], 0)),
            "Rewire a",
            "a0>b0 c0>a0",
        ),
        ("a0>b0 b0>a0 b~b", lambda e, n: e.bypass(n["b"]), "Bypass b", ""),
    ],
)
def test_what_if_edits(before, edit, label, after):
    model, editor, nodes = editing(before)
    edit(editor, nodes)
    assert (edges_of(model), editor.undo_label) == (after.split(), label)
    editor.undo()
    assert (edges_of(model), editor.undo_label) == (edges_of(model_of(before)), None)
    assert editor.redo_label == label


@pytest.mark.parametrize(
    ("before", "edit", "message"),
    [
        ("a0>b0 b0>c0", lambda e, n: e.rewire((n["a"], 0), (n["c"], 0)), "cycle"),
        ("a0>b0 k~a b~c", lambda e, n: e.copy_out_ctrl_edges(n["k"], n["c"]), "cycle"),
        ("a0>b0 x~a", lambda e, n: e.insert_node_before((n["b"], 0), n["x"]), "cycle"),
        ("a~b b~a b~c", lambda e, n: e.rewire((n["a"], 0), (n["c"], 0)), "cycle"),
        ("a", lambda e, n: e.rewire((n["a"], 0), (n["a"], 0)), "itself"),
        ("a b", lambda e, n: e.rewire((n["a"], 2), (n["b"], 0)), "no data input 2.*0 to 1"),
        ("a", lambda e, n: e.insert_before((n["a"], 0), "Cast"), "not connected"),
        ("a b", lambda e, n: e.replace(n["a"], "Relu", "b"), "named b already"),
        ("a", lambda e, n: e.replace(n["a"], " "), "needs a type"),
        ("a", lambda e, n: e.remove(model_of("z").root.nodes[0]), "another model"),
        ("a", lambda e, n: e.bypass(None), "node is needed"),
        ("a", lambda e, n: e.undo(), "nothing to undo"),
    ],
)
def test_refusals_say_why(before, edit, message):
    model, editor, nodes = editing(before)
    state = state_of(model)
    with pytest.raises(EditError, match=message):
        edit(editor, nodes)
    assert (state_of(model), editor.undo_label) == (state, None)


def test_a_group_is_one_step_and_survives_a_failure_that_was_caught():
    model, editor, nodes = editing("a0>b0 b0>c0 c0>d0")
    state = state_of(model)
    with editor.group("Shorten"):
        editor.bypass(nodes["b"])
        with pytest.raises(EditError, match="cycle"):
            editor.rewire((nodes["a"], 0), (nodes["d"], 0))
        with pytest.raises(EditError, match="group"):
            editor.undo()
        editor.bypass(nodes["c"])
    assert (edges_of(model), editor.undo_label) == (["a0>d0"], "Shorten")
    editor.undo()
    assert state_of(model) == state

    def remove_twice():
        with editor.group("Twice"):
            editor.remove(nodes["b"])
            editor.remove(nodes["b"])

    with pytest.raises(EditError, match="was removed"):
        remove_twice()
    assert (state_of(model), editor.redo_label) == (state, "Shorten")
    editor.remove(nodes["d"])
    assert editor.redo_label is None


def test_new_nodes_get_free_names_and_their_neighbours_groups():
    _, editor, nodes = editing("a0>b0")
    nodes["a"].groups = (Group("layer"),)
    first, second = (editor.insert_after((nodes["a"], 0), "Cast") for _ in range(2))
    assert (first.name, second.name) == ("new_Cast_1", "new_Cast_2")
    assert second.groups == nodes["a"].groups


def test_a_node_moves_neither_into_itself_nor_too_deep():
    model, editor, nodes = editing("a b")
    nodes["b"].subgraphs.append(Graph("small", parent=nodes["b"]))
    owner = nodes["a"]
    for _ in range(MAX_SUBGRAPH_NESTING):
        deepest = Graph("inner", parent=owner)
        owner.subgraphs.append(deepest)
        owner = Node("n", "If", graph=deepest)
        deepest.nodes.append(owner)
    with pytest.raises(EditError, match="inside a"):
        editor.move_node_to_graph(nodes["a"], deepest)
    with pytest.raises(EditError, match="deep"):
        editor.move_node_to_graph(nodes["b"], deepest)
    editor.move_node_to_graph(nodes["b"], deepest.parent.graph)
    assert model.root.nodes == [nodes["a"]]


def edits(model):
    """The arguments of each edit, which are often wrong."""
    node, graph = st.sampled_from(list(model.walk())), st.sampled_from(model.graphs())
    edge = st.sampled_from([*(edge for one in model.walk() for edge in one.in_edges), None])
    number, either = st.sampled_from((0, 0, 0, 1, 1, 2, -1)), st.integers(0, 1)
    port, ports, new = st.tuples(node, number), st.lists(number, max_size=3), st.just("New")
    # Ports that are drawn one by one are seldom the ends of an edge, and nodes seldom free.
    source = target = port
    spare = st.just(model.root.nodes[-1]) | node
    owner = st.just(max(model.walk(), key=lambda one: len(one.subgraphs))) | node
    if first := next((e for one in model.walk() for e in one.in_edges if not e.is_control), None):
        source, target = st.just(first[:2]) | port, st.just(first[2:]) | port
    return {
        "insert_node_after": (source, target.map(lambda one: [one]), spare, either, number),
        "insert_node_before": (target, spare, either, either),
        "copy_in_ctrl_edges": (node, node),
        "move_in_ctrl_edges": (node, node),
        "copy_out_ctrl_edges": (node, node),
        "move_out_ctrl_edges": (node, node),
        "replace_node_data_edges": (node, node, ports, ports),
        "replace_node_edges": (node, node, ports, ports),
        "isolate_node": (node, ports),
        "replace_edge_src": (edge, port),
        "remove_node_without_relink": (graph, node),
        "remove_subgraph_recursively": (graph, owner),
        "move_node_to_graph": (owner, graph),
        "add_node": (graph, new),
        "bypass": (node,),
        "insert_before": (port, new),
        "insert_after": (port, new),
        "replace": (node, new),
        "rewire": (target, st.tuples(spare, number)),
    }


def flaws(model):
    """Self-loops and duplicate control edges."""
    edges = Counter(edge for node in model.walk() for edge in node.in_edges)
    return {edge for edge, count in edges.items() if count > 1 or edge.source is edge.target}


@pytest.mark.parametrize("cyclic", [False, True])
def test_random_edits_are_atomic_and_undo_restores_everything(cyclic):
    made, refused = set(), set()

    @settings(max_examples=300)
    @given(models(cyclic=cyclic), st.data())
    def check(model, data):
        model.root.nodes.append(Node("spare", "Op", 2, 2, graph=model.root))
        editor, states = Editor(model), [state_of(model)]
        for _ in range(8):
            if not model.root.nodes:
                break
            choices = edits(model)
            name = data.draw(st.sampled_from(list(choices)))
            arguments = data.draw(st.tuples(*choices[name]))
            old_flaws, label = flaws(model), editor.undo_label
            try:
                with editor.group(str(len(states))):
                    try:
                        getattr(editor, name)(*arguments)
                    except EditError:
                        assert state_of(model) == states[-1]
                        raise
            except EditError:
                refused.add(name)
                continue
            made.add(name)
            assert_sound(model)
            assert flaws(model) <= old_flaws
            assert cyclic or not any(a is b for a, b in order_of(model))
            if editor.undo_label != label:
                states.append(state_of(model))
        for state in reversed(states[:-1]):
            editor.undo()
            assert state_of(model) == state
        for state in states[1:]:
            editor.redo()
            assert state_of(model) == state

    check()
    assert len(made) == 19
    assert made - refused <= {"add_node", "bypass", "replace"}


@given(models(), st.data())
def test_a_bypass_keeps_the_order_of_the_others(model, data):
    node = data.draw(st.sampled_from([node for node in model.walk() if not node.subgraphs]))
    expected = {pair for pair in order_of(model) if node not in pair}
    Editor(model).bypass(node)
    assert order_of(model) == expected
