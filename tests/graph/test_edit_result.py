import numpy as np
import pytest

from npuscope import open_graph
from npuscope.graph.definitions import Definition, Description, TensorDesc
from npuscope.graph.document import GraphDocument
from npuscope.graph.model import GraphKind
from npuscope.graph.timing.heaviest_path import heaviest_path
from npuscope.graph.timing.model import NodeWork, Timing
from tests.support.graphs import edges_of, model_of, node_named
from tests.support.samples import sample

PLAIN = TensorDesc("", "DT_FLOAT16", (8, 4), "NCHW")


def timing_of(model, **total_ns):
    """Each letter of a keyword is a node that shares that work."""
    timing = Timing()
    for names, own_ns in total_ns.items():
        nodes = tuple(node_named(model, name) for name in names)
        timing.device.add(NodeWork(nodes, own_ns, np.array([0])))
    return timing


def with_subgraph(model, owner, notation):
    inner, node = model_of(notation).root, node_named(model, owner)
    inner.parent = node
    node.subgraphs.append(inner)
    return model


def times(graph):
    result = graph.edit_result()
    keys = "removed_device_ns shared_device_ns device_path_before_ns device_path_after_ns"
    return tuple(result[key] for key in keys.split())


def chain(given, taken, made, expected, kind=GraphKind.COMPUTE):
    model = model_of("a0>b0 b0>c0", kind)
    for name, into, out in (("a", PLAIN, given), ("b", taken, made), ("c", expected, PLAIN)):
        node_named(model, name).definition = Definition(Description(inputs=[into], outputs=[out]))
    graph = GraphDocument(model, None)
    graph.bypass(graph.node("b"))
    return graph


def test_shared_time_is_no_gain_until_its_last_node_goes_and_undo_takes_it_back():
    model = model_of("a0>b0 b0>c0 c0>e0 a0>d0 d0>e1")
    graph = GraphDocument(model, timing_of(model, a=1, bc=40, b=5, d=20, e=2))
    graph.bypass(graph.node("b"))
    assert times(graph) == (5, 40, 48, 43)
    graph.bypass(graph.node("c"))
    edges = edges_of(model)
    assert times(graph) == (45, 0, 48, 23)
    assert edges_of(model) == edges
    assert graph.edit_result()["removed_host_ns"] is None
    graph.undo()
    graph.undo()
    assert times(graph) == (0, 0, 48, 48)


def test_the_path_goes_through_subgraphs_and_their_time_goes_with_their_owner():
    model = with_subgraph(model_of("a0>f0 f0>e0 a0>d0 d0>e1"), "f", "x0>y0 x0>z0")
    timing = timing_of(model, a=1, d=20, e=2, x=10, y=30, z=5)
    assert "".join(node.name for node in heaviest_path(model.root, timing.device)) == "afxye"
    graph = GraphDocument(model, timing)
    graph.bypass(graph.node("y"))
    assert times(graph) == (30, 0, 43, 23)
    graph.bypass(graph.node("f"))
    assert times(graph) == (45, 0, 43, 23)


@pytest.mark.parametrize(
    ("given", "differs"),
    [
        (PLAIN, []),
        (TensorDesc("", "DT_FLOAT", (8, 4), "NCHW"), ["type"]),
        (TensorDesc("", "DT_FLOAT16", (8, 4, 1), "NHWC"), ["shape", "format"]),
        (TensorDesc("", "DT_FLOAT16", (-1, 5), "NCHW"), ["shape"]),
        (TensorDesc("", "DT_FLOAT16", (-1, 4), "NCHW"), []),
        (TensorDesc("", "DT_UNDEFINED", (-2,), ""), []),
    ],
)
def test_what_is_known_to_differ_is_a_mismatch(given, differs):
    found = chain(given, given, PLAIN, PLAIN).edit_result()["mismatches"]
    assert [aspect for one in found for aspect in one["differs"]] == differs


def test_a_difference_that_the_file_had_is_not_the_edits():
    other = TensorDesc("", "DT_FLOAT16", (32,), "NCHW")
    assert chain(other, other, other, PLAIN).edit_result()["mismatches"] == []
    assert chain(other, PLAIN, PLAIN, PLAIN).edit_result()["mismatches"] == []
    wider = TensorDesc("", "DT_FLOAT", (32,), "NCHW")
    (found,) = chain(wider, wider, other, PLAIN).edit_result()["mismatches"]
    assert found["differs"] == ["type"]


def test_what_cannot_be_checked_is_listed_as_such():
    other = TensorDesc("", "DT_FLOAT", (32,), "ND")
    result = chain(other, other, PLAIN, PLAIN, GraphKind.EXECUTE).edit_result()
    assert (len(result["mismatches"]), len(result["unchecked"])) == (0, 1)
    graph = chain(other, other, PLAIN, PLAIN)
    graph.insert_before((graph.node("c"), 0), "Cast", "n")
    result = graph.edit_result()
    assert (result["added"], result["mismatches"], len(result["unchecked"])) == (["n"], [], 2)


def test_saving_names_the_broken_inputs(tmp_path):
    other = TensorDesc("", "DT_FLOAT", (8, 4), "NCHW")
    graph = chain(other, other, PLAIN, PLAIN)
    assert graph.save(tmp_path / "one.txt")[0] == (
        "a:0 → c:0 no longer fits: it gives DT_FLOAT [8, 4] NCHW, "
        "and the input expects DT_FLOAT16 [8, 4] NCHW."
    )
    graph.remove(graph.node("a"))
    assert graph.save(tmp_path / "two.txt")[0] == "Input 0 of c is no longer connected."


def test_a_real_dump_needs_its_conversion():
    graph = open_graph(sample("graphs/ge_proto_00026_afterUBMatch.txt"))
    graph.bypass(graph.node("trans_TransData_1"))
    (found,) = graph.edit_result()["mismatches"]
    assert found["differs"] == ["shape", "format"]
    assert "FRACTAL_Z" in found["expected"] and "FRACTAL_Z" not in found["given"]
