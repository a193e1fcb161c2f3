import json

import pytest

import npuscope
from npuscope.cli.main import main
from npuscope.graph.matches import matches
from npuscope.model.progress import Progress
from tests.support.graph_files import read
from tests.support.graph_text import GraphDef, Op, tensor_desc, write_model

ATTRS = {"_datadump_original_op_names": ["bn_1"], "strides": [1, 2], "eps": 1e-5, "mode": "Same"}


@pytest.fixture
def path(tmp_path):
    taken, made = tensor_desc("DT_FLOAT16", (1, 3)), tensor_desc("DT_FLOAT", (4,))
    ops = [
        Op("x", "Data", attrs={"note": "before bn_1", "index": 12}),
        Op("conv", "Conv2D", ["x:0"], {**ATTRS, "limit": float("inf")}, [taken], [made]),
        Op("bn_10", "Relu", ["conv:0"]),
    ]
    write_model(tmp_path / "graph.txt", [GraphDef("net", ops)])
    return tmp_path / "graph.txt"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("bn_1", {"bn_10": "its name", "conv": "fused from bn_1"}),
        ("before bn_1", {"x": "note = before bn_1"}),
        ("SAM", {"conv": "mode = Same"}),
        ("[1,2]", {"conv": "strides = [1, 2]"}),
        ("1e-05", {"conv": "eps = 1e-05"}),
        ("index = 12", {"x": "index = 12"}),
        ("index=1", {}),
        ("strides", {}),
    ],
)
def test_a_search_reads_origins_and_attributes(path, text, found):
    got = matches(read(path), text, Progress())
    assert [(node.name, why) for node, why in got.items()] == list(found.items())


def test_the_command_and_the_api_give_the_same_nodes(path, capsys):
    def printed(*words):
        assert main(["graph", str(path), *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    graph = npuscope.open_graph(path)
    assert printed("--nodes") == graph.nodes()
    assert [one["fused_from"] for one in graph.nodes()] == [[], ["bn_1"], []]
    assert [one["name"] for one in printed("--nodes", "--type", "Relu")] == ["bn_10"]
    node = printed("--node", "conv")
    assert node == graph.node_info("conv")
    assert node["inputs"] == [
        {
            "input": 0,
            "node": "x",
            "output": 0,
            "shape": [1, 3],
            "dtype": "DT_FLOAT16",
            "format": "ND",
        }
    ]
    assert node["outputs"][0]["shape"] == [4]
    assert node["attributes"] == {**ATTRS, "limit": "inf"}
    assert list(node["attributes"])[-1] == "_datadump_original_op_names"
