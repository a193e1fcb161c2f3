import pytest
from hypothesis import given, settings

from npuscope.graph.diagram.hide import Hide, hidden
from npuscope.graph.edit.editor import Editor
from npuscope.graph.model import GraphKind, Group
from tests.support.edits import assert_sound, order_of, state_of
from tests.support.graphs import edges_of, model_of, node_named
from tests.support.random_graphs import models

TYPES = ("Op", "Op", "Cast", "TransData", "Const", "AllocMemHbm", "FreeMemory")


@pytest.mark.parametrize(
    ("kind", "edges"),
    [
        (Hide.CONVERSIONS, "a1>b0 b0>m0 k0>b1 m0>z0"),
        (Hide.CONSTANTS, "a1>c0 b0>m0 c0>t0 m0>z0 t0>b0"),
        (Hide.MEMORY, "a1>c0 b~z c0>t0 k0>b1 t0>b0"),
    ],
)
def test_each_kind_hides_its_own(kind, edges):
    types = {"c": "Cast", "t": "TransData", "k": "Const", "m": "AllocMemHbm"}
    model = model_of("a1>c0 c0>t0 t0>b0 k0>b1 b0>m0 m0>z0", GraphKind.EXECUTE, **types)
    with hidden(model, {kind}):
        assert edges_of(model) == edges.split()


def test_in_an_execute_graph_all_kernels_of_a_conversion_go(monkeypatch):
    model = model_of("a0>shape0 shape0>launch0 launch~b", GraphKind.EXECUTE)
    groups = (Group("trans_Cast_0"),)
    node_named(model, "shape").groups = node_named(model, "launch").groups = groups
    monkeypatch.setattr(
        "npuscope.graph.diagram.hide.compute_node_of",
        lambda _, node: (node.groups[0].title, "Cast"),
    )
    with hidden(model, {Hide.CONVERSIONS}):
        assert edges_of(model) == ["a~b"]


@pytest.mark.parametrize("cyclic", [False, True])
def test_hiding_keeps_the_order_and_is_taken_back(cyclic):
    gone = []

    @settings(max_examples=200)
    @given(models(16, TYPES, cyclic, GraphKind.EXECUTE))
    def check(model):
        state, order = state_of(model), order_of(model)
        with hidden(model, set(Hide)) as outcome:
            assert_sound(model)
            staying = set(model.walk())
            assert {(a, b) for a, b in order_of(model) if a is not b} == {
                (a, b) for a, b in order if a is not b and {a, b} <= staying
            }
            assert all(n.type == "Op" or n.subgraphs or n in outcome.spared for n in staying)
            gone.extend(outcome.nodes)
        assert state_of(model) == state

    check()
    assert len(gone) > 500


@given(models(14, ("Op", "Cast", "Const")))
def test_data_edges_are_those_that_single_edits_leave(model):
    with hidden(model, set(Hide)) as outcome:
        at_once = [edge for edge in edges_of(model) if ">" in edge]
    editor = Editor(model)
    for node in [node for node in model.walk() if node in outcome.nodes]:
        editor.isolate_node(node, [0, 0] if node.type == "Cast" else [])
    assert at_once == [edge for edge in edges_of(model) if ">" in edge]


def test_edges_do_not_multiply():
    size = 300
    junction = " ".join(f"a{at}x~m m~b{at}x" for at in range(size))
    model = model_of(junction, GraphKind.EXECUTE, m="AllocBatchHbm")
    with hidden(model, {Hide.MEMORY}) as outcome:
        assert [node.name for node in outcome.spared] == ["m"]
        assert len(edges_of(model)) == 2 * size

    chain = " ".join(f"a{at}x~c{at}x c{at}x~b{at}x c{at}x~c{at + 1}x" for at in range(size))
    model = model_of(chain, **{f"c{at}x": "Cast" for at in range(size)})
    with hidden(model, {Hide.CONVERSIONS}) as outcome:
        assert len(outcome.nodes) > 0.9 * size
        assert len(edges_of(model)) < 12 * size  # all pairs would be 150 times


def test_an_error_inside_takes_it_back_too():
    model = model_of("a0>c0 c0>b0", c="Cast")
    state = state_of(model)
    with pytest.raises(KeyError), hidden(model, set(Hide)):
        raise KeyError
    assert state_of(model) == state
