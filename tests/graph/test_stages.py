import json
import random

import pytest

import npuscope
from npuscope.cli.main import main
from npuscope.graph.formats.outline import decoded, outline_of
from npuscope.graph.model import GraphKind
from npuscope.graph.stages.compare import compare
from npuscope.graph.stages.matching import counterparts
from npuscope.graph.stages.tables import summary_lines, type_table
from npuscope.model.progress import Progress
from npuscope.run.choice import Choice
from npuscope.run.resolve import resolve
from tests.support.execute_graphs import LAUNCH, compute_op, execute_model, open_file
from tests.support.graph_stages import ORIGINS, block_ops, write_dump, write_stage
from tests.support.graph_text import GraphDef, Op, tensor_desc, write_model
from tests.support.graphs import model_of, node_named


def printed(capsys, *words):
    assert main(["graph", *map(str, words)]) == 0
    return capsys.readouterr().out


def between(folder, before, after):
    paths = write_stage(folder, 1, "A", before), write_stage(folder, 2, "B", after)
    return npuscope.open_graph(paths[0]).compare(npuscope.open_graph(paths[1]))


def changes(found):
    return {one["name"]: [tuple(c.values()) for c in one["changes"]] for one in found["changed"]}


def test_the_command_and_the_api_name_every_difference(tmp_path, capsys):
    before, after = write_dump(tmp_path, blocks=1)
    found = json.loads(printed(capsys, before, "--against", after, "--json"))
    assert (found["added"], found["removed"]) == (["trans_Cast_0"], ["b0/bn"])
    assert found["fused"] == [{"name": "b0/conv", "type": "Conv2D", "fused_from": ["b0/bn"]}]
    half = [("dtype", port, "DT_FLOAT", "DT_FLOAT16") for port in ("output 0", "input 0")]
    assert changes(found) == {
        "b0/conv": half,
        "b0/relu": half,
        "b0/pool": [("attribute", "mode", "0", "1")],
    }
    assert found["bookkeeping"] == {
        "_fe_imply_type": 4, "imply_type": 4, "*_pattern": 4, "_topo_index": 1, ORIGINS: 1,
    }  # fmt: skip
    stages = "--stage", "PreRunBegin", "--against-stage", "Build"
    assert json.loads(printed(capsys, tmp_path, *stages, "--json")) == found
    assert npuscope.open_graph(before).compare(npuscope.open_graph(after)) == found
    text = printed(capsys, tmp_path, *stages)
    assert "1 added, 0 removed, 1 fused, 3 changed.\n-1 BatchNorm, +1 Cast\n" in text
    assert "fused,b0/bn,BatchNorm,into b0/conv" in printed(capsys, tmp_path, *stages, "--csv")
    assert "No node was added, removed or changed." in printed(capsys, after, "--against", after)


def test_shapes_formats_types_and_attributes_that_come_and_go(tmp_path):
    plain = tensor_desc("DT_FLOAT", (2, 3))
    tiled = tensor_desc("DT_FLOAT", (1, 16)).replace('"ND"', '"FRACTAL_NZ"')
    before = [Op("a", "Relu", [], {"gone": 1, "fusion_scope": 1}, [], [plain]), Op("b", "Add")]
    after = [
        Op("a", "LeakyRelu", [], {"slope": 0.5, "fusion_scope": 7}, [], [tiled]),
        Op("b", "Add", attrs={"fusion_scope": 7}),
    ]
    assert changes(between(tmp_path, before, after)) == {
        "a": [
            ("type", "", "Relu", "LeakyRelu"),
            ("shape", "output 0", "[2, 3]", "[1, 16]"),
            ("format", "output 0", "ND", "FRACTAL_NZ"),
            ("attribute", "gone", "1", None),
            ("attribute", "slope", None, "0.5"),
        ],
        "b": [("attribute", "fusion_scope", None, "7")],
    }


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("a b0>c0", [("edge", "input 0", "a:0", "b:0")]),
        ("a0>c0 b~c", [("edge", "control inputs", None, "b")]),
        ("a0>x0 x0>c0 b", []),
    ],
)
def test_an_edge_counts_unless_a_new_node_explains_it(after, expected):
    found = compare(model_of("a0>c0 b"), model_of(after), Progress())
    assert [one for listed in found.changed.values() for one in listed] == expected


def test_namesakes_pair_within_their_own_subgraph(tmp_path):
    def model(name, order):
        owners = [Op(f"if_{one}", "If", subgraph=one) for one in order]
        subgraphs = [GraphDef(one, [Op("x", one.upper())]) for one in order]
        write_model(tmp_path / name, [GraphDef("root", owners), *subgraphs])
        return open_file(tmp_path / name)

    found = compare(model("a.txt", "pq"), model("b.txt", "qp"), Progress())
    assert (found.added, found.removed, found.changed) == ([], [], {})


def test_a_fusion_is_followed_in_both_directions_and_through_a_second_one(tmp_path):
    stages = (
        [Op("a", "A"), Op("b", "B"), Op("c", "C")],
        [Op("ab", "A", attrs={ORIGINS: ["a", "b"]}), Op("c", "C")],
        [Op("t", "Cast", attrs={ORIGINS: ["a"]}), Op("abc", "A", attrs={ORIGINS: ["a", "b", "c"]})],
    )
    models = [open_file(write_stage(tmp_path, at, f"S{at}", ops)) for at, ops in enumerate(stages)]

    def followed(name, own, other):
        node = node_named(models[own], name)
        return [
            one.name for one in counterparts([node], models[own], models[other], Progress())[node]
        ]

    assert followed("a", 0, 2) == followed("ab", 1, 2) == ["abc"]
    assert followed("abc", 2, 0) == ["a", "b", "c"]
    assert followed("abc", 2, 1) == ["ab", "c"]
    fused = compare(models[1], models[2], Progress()).fused
    assert {new.name: [old.name for old in olds] for new, olds in fused.items()} == {
        "abc": ["ab", "c"]
    }


def test_a_compute_node_is_followed_into_the_execute_graph_and_back(tmp_path):
    execute = execute_model(tmp_path, compute=[compute_op()])
    compute = open_file(execute.source.compute_graph)
    mix, launch = node_named(compute, "a/mix"), node_named(execute, LAUNCH)
    assert counterparts([mix], compute, execute, Progress()) == {mix: [launch]}
    assert counterparts([launch], execute, compute, Progress()) == {launch: [mix]}
    assert [one["has_node"] for one in npuscope.open_graph(tmp_path).stages("a/mix")] == [True] * 2


@pytest.mark.parametrize("seed", range(6))
def test_the_quick_outline_equals_the_full_description(tmp_path, seed):
    rng = random.Random(seed)

    def desc():
        shape = rng.choices([-1, 1, 16], k=rng.randrange(3))
        text = tensor_desc(rng.choice(["DT_FLOAT", "DT_INT8"]), shape, {"dtype": "layout: }"})
        return rng.choice([text, "", f'      name: "x"\n{text}', f"      size: 4\n{text}"])

    values = [1, 0.25, True, "a\n    }", b"\0\xff", [1, 2], ["x"], []]
    ops = [
        Op(
            f"n{at}",
            "Op",
            [],
            {key: rng.choice(values) for key in rng.sample(["a", "b/c", "_d"], 2)},
        )
        for at in range(12)
    ]
    for op in ops:
        op.input_descs, op.output_descs = [desc() for _ in range(rng.randrange(3))], [desc()]
    path = write_stage(tmp_path, 1, "A", ops)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n" if seed % 2 else b"\n"))
    for node in open_file(path).walk():
        quick, full = outline_of(node.definition), node.definition.describe()
        assert {key: decoded(one) for key, one in quick.attrs.items()} == full.attrs
        for tensors, descs in ((quick.inputs, full.inputs), (quick.outputs, full.outputs)):
            assert list(tensors) == [(one.dtype, one.shape or (), one.layout) for one in descs]


def test_the_stages_of_one_graph_are_counted_and_a_node_traced(tmp_path, capsys):
    write_dump(tmp_path, blocks=1)
    write_stage(tmp_path, 3, "Other", [Op("z", "Data")], graph_id=2)
    cut = write_stage(tmp_path, 5, "Cut", block_ops(1, is_built=False))
    cut.write_bytes(cut.read_bytes()[:900])
    rows = json.loads(printed(capsys, tmp_path, "--stages", "--node", "b0/bn", "--json"))
    assert [tuple(row.values())[:6] for row in rows] == [
        ("PreRunBegin", 5, None, None, True, None),
        ("Cut", None, None, None, None, None),
        ("Build", 5, 1, 1, False, "b0/conv"),
    ]
    assert "truncated" in rows[1]["problem"]
    assert npuscope.open_graph(tmp_path).stages("b0/bn") == rows
    for name, words in (
        ("b0/bn", "b0/bn was fused into b0/conv in Build."),
        ("trans_Cast_0", "trans_Cast_0 appeared in Build."),
        ("z", "z is in none of the stages"),
    ):
        assert words in printed(capsys, tmp_path, "--stages", "--node", name)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--against-stage", "Late"], "Choose from PreRunBegin, Build"),
        (["--against-stage", "Build", "--node", "x"], "--node does not go with a comparison"),
        (["--stages", "--against-stage", "Build"], "--against-stage does not go with --stages"),
    ],
)
def test_a_wrong_request_is_explained(tmp_path, capsys, words, message):
    write_dump(tmp_path, blocks=1)
    assert main(["graph", str(tmp_path), *words]) != 0
    assert message in capsys.readouterr().err


def test_stages_given_in_any_order_are_put_in_the_compilers(tmp_path):
    first, last = write_dump(tmp_path / "b", blocks=1)
    other = write_stage(tmp_path / "a", 0, "Build", [])
    run = resolve([last, first, other], Choice(), Progress(), graphs=True)
    assert [one.path for one in run.graphs] == [first, last, other]


def test_lowering_is_not_mistaken_for_removal():
    before, after = model_of("a>b"), model_of("x>y", GraphKind.EXECUTE)
    found = compare(before, after, Progress())
    assert "lowered" in summary_lines(found, type_table(found))[1]
    assert not compare(before, before, Progress()).is_lowering
