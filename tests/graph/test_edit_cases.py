"""GE's observed behaviour, case by case. Where ours differs on purpose, the reason is named."""

import json
import re
from pathlib import Path

import pytest

from npuscope.graph import queries
from npuscope.graph.edit.editor import Editor
from npuscope.graph.model import Graph, GraphKind, Model, Node, connect
from npuscope.model.errors import EditError
from tests.support.edits import assert_sound, state_of
from tests.support.graphs import edges_of, model_of

CASES = json.loads((Path(__file__).parents[1] / "cases/graph-edits.json").read_text("utf-8"))[
    "cases"
]

UNCHANGED = "a failed edit changes nothing"
KEEPS_TARGETS = "control edges move to the inserted node, and keep their targets"
NO_DUPLICATE = "no duplicate control edge"
NO_SELF_LOOP = "no self-loop"
ONTO_ITSELF = "moving control edges onto their own node does nothing"
FEEDS_SEVERAL = "one input may feed several outputs"
NO_DANGLING = "a removed node takes its edges along"
KEEPS_SUBGRAPHS = "a moved node takes its subgraphs along"

# By position in the file: the reason, and our edges.
DIFFERENCES = {
    1: (KEEPS_TARGETS, "a0>x0 x0>b0 x0>c0 x~k x~m"),
    2: (KEEPS_TARGETS, "a0>x0 x0>b0 x~k"),
    3: (KEEPS_TARGETS, "a0>b0 a0>x0 x~k"),
    6: (UNCHANGED, "a0>b0"),
    10: (UNCHANGED, "a0>b0"),
    13: (NO_DUPLICATE, "k~a k~a k~b"),
    14: (NO_SELF_LOOP, "b~a"),
    18: (ONTO_ITSELF, "k~a"),
    21: (NO_SELF_LOOP, ""),
    25: (UNCHANGED, "a0>o0 o0>c0"),
    26: (UNCHANGED, "a0>o0 b0>x0"),
    29: (NO_DUPLICATE, "k~o k~x"),
    34: (NO_DUPLICATE, "a~c"),
    36: (FEEDS_SEVERAL, "a0>b0 a0>c0"),
    42: (UNCHANGED, "a0>c0"),
    43: (UNCHANGED, "a0>c0"),
    44: (NO_DANGLING, ""),
    47: (KEEPS_SUBGRAPHS, ""),
}
MOVED_ALONG = {"s1": ["d#2", "q"], "s2": ["f"], "s3": ["e"]}


def build(before):
    """The model, and its graphs and nodes by their ids."""
    things = {}
    for name, given in before["graphs"].items():
        graph = things[name] = Graph(name, parent=things.get(given["parent_node"]))
        if graph.parent:
            graph.parent.subgraphs.append(graph)
        for key, type_ in given["nodes"].items():
            things[key] = Node(key.partition("#")[0], type_, 2, 2, graph=graph)
            graph.nodes.append(things[key])
    for source, output, target, input_ in before["edges"]:
        connect(things[source], output, things[target], input_)
    root, *others = (things[name] for name in before["graphs"] if not things[name].parent)
    return Model(root, GraphKind.EXECUTE, detached=others), things


def resolve(value, things):
    if isinstance(value, list):
        return [resolve(item, things) for item in value]
    return things[value] if isinstance(value, str) else value


def snake_case(name):
    return re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()


def numbered(key):
    return [
        pytest.param(at, id=f"{at}-{case['function']}-{DIFFERENCES.get(at, ['as GE'])[0]}")
        for at, case in enumerate(CASES)
        if key in case
    ]


def test_every_case_is_run():
    assert len(numbered("after")) + len(numbered("returns")) == len(CASES) == 65


@pytest.mark.parametrize("at", numbered("after"))
def test_an_edit(at):
    case = CASES[at]
    model, things = build(case["before"])
    before = state_of(model)
    arguments = resolve(case["args"], things)
    if case["function"] == "ReplaceEdgeSrc":
        arguments[0] = arguments[0][0].edge_into(arguments[0][1])
    edit = getattr(Editor(model), snake_case(case["function"]))
    if case["ok"]:
        edit(*arguments)
    else:
        with pytest.raises(EditError):
            edit(*arguments)
        assert state_of(model) == before

    graphs = case["after"]["graphs"]
    edges = sorted(
        f"{a}~{b}" if i < 0 else f"{a}{i}>{b}{j}" for a, i, b, j in case["after"]["edges"]
    )
    if at in DIFFERENCES:
        reason, notation = DIFFERENCES[at]
        ours = graphs | MOVED_ALONG if reason == KEEPS_SUBGRAPHS else graphs
        assert (ours, edges_of(model_of(notation))) != (graphs, edges), "this is no difference"
        graphs, edges = ours, edges_of(model_of(notation))
    assert edges_of(model) == edges
    assert {graph.name: graph.nodes for graph in model.graphs()} == {
        name: resolve(nodes, things) for name, nodes in graphs.items()
    }
    assert_sound(model)


@pytest.mark.parametrize("at", numbered("returns"))
def test_a_query(at):
    case = CASES[at]
    _, things = build(case["before"])
    graph, *texts = case["args"]
    found = getattr(queries, snake_case(case["function"]))(resolve(graph, things), *texts)
    expected = resolve(case["returns"], things)
    if case["function"] == "GetNodeMapFromAllNodes":
        expected = {node.name: node for node in expected}
    assert found == expected


def test_queries_of_nothing_find_nothing():
    assert queries.find_node_from_all_nodes(None, "a") is None
    assert queries.find_first_node_match_type(model_of("a").root, None) is None
    assert queries.get_node_map_from_all_nodes(None) == {}
    assert queries.find_nodes_by_type_from_all_nodes(None, "Op") == []


def test_search_puts_whole_names_and_types_first():
    model = model_of("precast other typed cast", typed="Cast")
    assert [node.name for node in queries.search(model, " CAST ")] == ["cast", "typed", "precast"]
    assert queries.search(model, " ") == []
