import random
from collections import Counter

import pytest

from npuscope.graph.edit.editor import Editor
from npuscope.graph.model import MAX_SUBGRAPH_NESTING, Graph, Group, Node
from npuscope.model.errors import EditError
from tests.support.edits import assert_sound, order_of, random_model, state_of
from tests.support.graphs import edges_of, model_of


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


def random_edit(rng, model):
    """The name of an edit and its arguments, which are often wrong."""
    nodes = list(model.walk())
    a, b, c = (rng.choice(nodes) for _ in range(3))
    graph = rng.choice(model.graphs())

    def port(node):
        return node, rng.choice((0, 0, 0, 1, 1, 2, -1))

    def ports():
        return [rng.choice((0, 0, 1, 1, -1, 2)) for _ in range(rng.choice((0, 1, 2, 2, 3)))]

    edits = {
        "insert_node_after": (port(a), [port(c)], b, rng.randrange(2), rng.randrange(3)),
        "insert_node_before": (port(a), b, rng.randrange(2), rng.randrange(3)),
        "copy_in_ctrl_edges": (a, b),
        "move_in_ctrl_edges": (a, b),
        "copy_out_ctrl_edges": (a, b),
        "move_out_ctrl_edges": (a, b),
        "replace_node_data_edges": (a, b, ports(), ports()),
        "replace_node_edges": (a, b, ports(), ports()),
        "isolate_node": (a, ports()),
        "replace_edge_src": (rng.choice(a.in_edges or [None]), port(b)),
        "remove_node_without_relink": (graph, a),
        "remove_subgraph_recursively": (graph, a),
        "move_node_to_graph": (a, graph),
        "add_node": (graph, "New"),
        "bypass": (a,),
        "insert_before": (port(a), "New"),
        "insert_after": (port(a), "New"),
        "replace": (a, "New"),
        "rewire": (port(a), port(b)),
    }
    return rng.choice(list(edits.items()))


def flaws(model):
    """Self-loops and duplicate control edges."""
    edges = Counter(edge for node in model.walk() for edge in node.in_edges)
    return {edge for edge, count in edges.items() if count > 1 or edge.source is edge.target}


@pytest.mark.parametrize("cyclic", [False, True])
def test_random_edits_are_atomic_and_undo_restores_everything(cyclic):
    made, refused = set(), set()
    for seed in range(600):
        rng = random.Random(seed)
        model = random_model(rng, cyclic=cyclic)
        editor, states = Editor(model), [state_of(model)]
        for _ in range(8):
            name, arguments = random_edit(rng, model)
            old_flaws, label = flaws(model), editor.undo_label
            try:
                with editor.group(str(len(states))):
                    try:
                        getattr(editor, name)(*arguments)
                    except EditError:
                        assert state_of(model) == states[-1], (seed, name)
                        raise
            except EditError:
                refused.add(name)
                continue
            made.add(name)
            assert_sound(model)
            assert flaws(model) <= old_flaws, (seed, name)
            assert cyclic or not any(a is b for a, b in order_of(model)), (seed, name)
            if editor.undo_label != label:
                states.append(state_of(model))
        for state in reversed(states[:-1]):
            editor.undo()
            assert state_of(model) == state, seed
        for state in states[1:]:
            editor.redo()
            assert state_of(model) == state, seed
    assert len(made) == 19
    assert made - refused <= {"add_node", "bypass", "replace"}


def test_a_bypass_keeps_the_order_of_the_others():
    for seed in range(100):
        rng = random.Random(seed)
        model = random_model(rng)
        node = rng.choice([node for node in model.walk() if not node.subgraphs])
        expected = {pair for pair in order_of(model) if node not in pair}
        Editor(model).bypass(node)
        assert order_of(model) == expected, seed
