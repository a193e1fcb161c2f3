import random

import numpy as np
import pytest

from npuscope.graph.definitions import Definition, Description
from npuscope.graph.diagram.blocks import scope_paths
from npuscope.graph.diagram.fold import fold
from npuscope.graph.diagram.hide import Hide, hidden
from npuscope.graph.diagram.model import Folding
from npuscope.graph.diagram.scopes import assign_scopes
from npuscope.graph.edit.editor import Editor
from npuscope.graph.layout import lay_out
from npuscope.graph.layout.wrap import wrapped
from npuscope.graph.model import Graph, GraphKind, Group, Node, connect
from npuscope.model.progress import Progress
from tests.support.graphs import model_of, node_named


def give(model, name, **attrs):
    node_named(model, name).definition = Definition(Description(attrs))


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("res2a_branch2b_relu", ("res2a",)),
        ("res2a", ("res2a",)),
        ("blocks.0.attn.q", ("blocks.0",)),
        ("model_layers_13_mlp", ("model_layers_13",)),
        ("blocks.0/attn/MatMul", ("blocks.0", "attn")),
        ("trans_Cast_12", ()),
        ("relu6_1", ()),
        ("SoftmaxV2_3", ()),
    ],
)
def test_a_name_tells_its_block(name, path):
    node = Node(name, "Relu6")
    assert scope_paths([node]) == {node: path}


def test_an_inserted_node_joins_the_block_on_both_its_sides():
    nodes = [Node(name, "Op") for name in ("b1_x", "Cast", "TransData", "b1_y", "Between", "b2_x")]
    for at in range(5):
        connect(nodes[at], 0, nodes[at + 1], 0)
    assert list(scope_paths(nodes).values()) == [("b1",)] * 4 + [(), ("b2",)]


def test_a_fusion_scope_is_named_by_its_first_node_and_takes_no_inserted_node():
    model = model_of("relu0>lone0 conv0>relu0")
    for name, scope in {"conv": 1, "relu": 1, "lone": 2}.items():
        give(model, name, fusion_scope=scope)
    assign_scopes(model)
    (group,) = node_named(model, "relu").groups
    assert (group.title, group.is_fusion) == ("conv", True)
    assert not node_named(model, "lone").groups
    assert not Editor(model)._add_beside(node_named(model, "relu"), "Cast", None, 1, 1).groups


def test_weight_placeholders_and_their_conversions_are_constants():
    types = {"w": "PlaceHolder", "x": "PlaceHolder", "cw": "Cast", "cx": "Cast", "k": "Const"}
    model = model_of("w0>cw0 cw0>conv1 x0>cx0 cx0>conv0 k0>random0 random0>conv2", **types)
    give(model, "w", parentOpType="Const")
    give(model, "x", parentOpType="Data")
    with hidden(model, {Hide.CONSTANTS}) as gone:
        assert {node.name for node in gone.nodes} == {"w", "cw", "k"}


def test_a_conversion_is_known_though_its_group_begins_with_a_constant(monkeypatch):
    model, groups = model_of("feed0>launch0 launch~b", GraphKind.EXECUTE), (Group("cast"),)
    node_named(model, "feed").groups = node_named(model, "launch").groups = groups
    monkeypatch.setattr(
        "npuscope.graph.diagram.hide.compute_node_of",
        lambda _, node: ("cast", "Cast") if node.name == "launch" else None,
    )
    with hidden(model, {Hide.CONVERSIONS}) as gone:
        assert {node.name for node in gone.nodes} == {"feed", "launch"}


@pytest.mark.parametrize("seed", range(12))
def test_columns_keep_boxes_apart_in_their_frames_and_links_attached(seed):
    chance, outer = random.Random(seed), (Group("net"),) * (seed % 2)
    blocks = [(Group(f"b{at}"),) * chance.randrange(2) for at in range(20)]
    nodes = [Node(f"n{at}", "Op", groups=outer + blocks[at // 4]) for at in range(80)]
    for at in range(79):
        connect(nodes[at], 0, nodes[at + 1], 0)
    for _ in range(3):  # long ones, some upwards
        source, target = chance.sample(nodes, 2)
        connect(source, 0, target, 1)
    tall = lay_out(fold(Graph("", nodes=nodes), Folding(all_folded=False)), Progress())
    layout = wrapped(tall)
    boxes, points, first = layout.boxes, layout.points, layout.first_point
    assert layout.height < tall.height / 2

    def overlaps(rects):
        low, high = rects[:, None, :2] + 0.01, rects[:, None, 2:] - 0.01
        return ((low < boxes[:, 2:]) & (high > boxes[:, :2])).all(axis=2)

    assert overlaps(boxes).sum() == len(boxes)
    assert points.min() >= 0 and (points.max(axis=0) <= (layout.width, layout.height)).all()
    within = [
        {layout.groups[at] for at in np.flatnonzero(one)} for one in overlaps(layout.frames).T
    ]
    assert within == [set(box.inside) for box in layout.diagram.boxes]
    for at, link in enumerate(layout.diagram.links):
        route = points[first[at] : first[at + 1]]
        for (x, y), box in ((route[0], boxes[link.source]), (route[-1], boxes[link.target])):
            assert box[0] <= x <= box[2] and min(abs(y - box[1::2])) < 0.01
        spans = np.hstack([np.minimum(route[1:], route[:-1]), np.maximum(route[1:], route[:-1])])
        assert not overlaps(spans).any()
