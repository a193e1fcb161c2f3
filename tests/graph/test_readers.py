import json
import subprocess
import sys
import tracemalloc

import pytest

from npuscope.graph.definitions import DataType, EmbeddedGraph, NamedAttrs, Tensor, TensorDesc
from npuscope.graph.enums import format_name, proto_dtype_name, runtime_dtype_name
from npuscope.graph.formats import binary, ge_proto
from tests.support.graph_files import (
    DESC,
    MODEL,
    Word,
    as_binary,
    as_om,
    as_text,
    attrs,
    everything,
    graph,
    op,
    read,
)  # fmt: skip
from tests.support.graphs import edges_of
from tests.support.samples import sample

X = TensorDesc("x", "DT_INT4", (-1, 3), "ND", {"origin_format": "NCHW", "i": 99}, {"size": 64})
TEXT = as_text(MODEL)


def test_structure_and_every_kind_of_attribute(tmp_path):
    model = read(tmp_path / "any", TEXT)
    data, branch, late = model.root.nodes
    assert edges_of(model) == ["a:b0>late0", "a:b1>if1", "late0>end0", "late~if"]
    assert [(one.name, one.parent) for one in branch.subgraphs] == [("then", branch)]
    assert (data.input_count, data.output_count, branch.input_count) == (1, 2, 2)
    assert data.definition.describe().attrs == {
        "s": '卷积 "a"\\\n', "i": -(2**63), "f": 0.1, "b": False, "bt": b"\0\xff",
        "dt": DataType(1), "td": X, "t": Tensor(X), "g": EmbeddedGraph("inner", 0),
        "func": NamedAttrs("fn", {"k": 1}), "ints": (1, -2), "floats": (1.5, 1e-7),
        "bools": (True, False), "texts": ("a", ""), "named": (NamedAttrs("n", {}),), "empty": (),
        "rows": ((1, 2), ()), "float_rows": ((0.5,),), "unset": None,
    }  # fmt: skip
    assert data.definition.describe().outputs == (X, TensorDesc())
    assert late.definition.describe().fields == {
        "is_input_const": (True,),
        "workspace_bytes": (0, 5),
    }
    assert model.root.definition.attr("table") == b"\1\2"
    assert model.definition.describe().fields == {"name": "model", "version": 2}
    assert not model.receipt.warnings and not model.synthetic


FORMS = {
    "text": TEXT,
    "windows": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "no last line feed": TEXT.rstrip(),
    "one line": TEXT.replace("\n", " "),
    "comments": f"# by hand\n{TEXT}# end",
    "one line moved": TEXT.replace('    input: "late:0"', '      input: "late:0"'),
    "short lists": TEXT.replace("dim: -1\n", "dim: [-1,").replace("dim: 3", "3]"),
    **{f"indent {step!r}": as_text(MODEL, step) for step in ("", " ", "\t", " " * 4, " " * 8)},
    "air": as_binary(MODEL),
    "air unpacked": as_binary(MODEL, packed=False),
    "om": as_om(MODEL),
    "old om": as_om(MODEL, wide=False),
    "om of two": as_om(MODEL, {"graph": MODEL["graph"][1]}),
}


@pytest.mark.parametrize("form", FORMS)
def test_all_forms_agree_and_attr_agrees_with_describe(tmp_path, form):
    model = read(tmp_path / "graph", FORMS[form])
    assert everything(model) == everything(read(tmp_path / "plain", TEXT))
    assert not model.receipt.warnings
    for thing in (model, *model.graphs(), *model.walk()):
        described = thing.definition.describe().attrs
        for key in (*described, "i", "origin_format", "k", "table", "no such"):
            assert thing.definition.attr(key) == described.get(key)


@pytest.mark.parametrize("chunk_bytes", [37, 64, 101, 1000])
def test_the_index_needs_no_help_wherever_chunks_are_cut(tmp_path, monkeypatch, chunk_bytes):
    expected = everything(read(tmp_path / "tabs", as_text(MODEL, "\t")))
    monkeypatch.setattr(ge_proto, "CHUNK_BYTES", chunk_bytes)
    monkeypatch.delattr(ge_proto, "parse_file")
    assert everything(read(tmp_path / "graph", TEXT)) == expected


@pytest.mark.parametrize("form", ["text", "tabs", "air"])
def test_weights_are_measured_but_not_loaded(tmp_path, form):
    unit, repeats = b'\0a\\\\"1\xff\\0', 800_000
    data = unit * repeats if form == "air" else "DATA"
    const = op("w", attr=attrs(value={"t": {"desc": DESC, "data": data}}, after={"i": 1}))
    message, path = {"graph": graph("g", const, op("b", "w:0"))}, tmp_path / "graph"
    if form == "air":
        path.write_bytes(as_binary(message))
    else:
        text = as_text(message, "  " if form == "text" else "\t")
        path.write_text(text.replace("DATA", as_text({"d": unit})[4:-2] * repeats))
    tracemalloc.start()
    try:
        weights = read(path).root.nodes[0].definition
        assert weights.describe().attrs["value"] == Tensor(X, len(unit) * repeats)
        assert (weights.attr("after"), weights.attr("none")) == (1, None)
        assert tracemalloc.get_traced_memory()[1] < len(unit) * repeats
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("packed", [True, False])
def test_splitting_a_binary_message_changes_nothing(tmp_path, monkeypatch, packed):
    expected = everything(read(tmp_path / "text", TEXT))
    monkeypatch.setattr(binary, "BLOCK_BYTES", 0)
    assert everything(read(tmp_path / "air", as_binary(MODEL, packed=packed))) == expected


def test_only_a_binary_file_imports_protobuf(tmp_path):
    (tmp_path / "text").write_text(TEXT)
    (tmp_path / "air").write_bytes(as_binary(MODEL))
    script = (
        "import sys, npuscope, npuscope.ui.shell.main_window, npuscope.ui.graph.panel\n"
        "for path in sys.argv[1:]:\n"
        "    npuscope.open_graph(path)\n"
        "    print('google.protobuf' in sys.modules)"
    )
    command = [sys.executable, "-c", script, tmp_path / "text", tmp_path / "air"]
    assert subprocess.check_output(command, text=True).split() == ["False", "True"]


def test_coded_attributes(tmp_path):
    keys = [f"key{number}" for number in range(200)]
    coded = [
        {"key": b"\0\x1f", "value": {"i": 1}},
        {"key": b"\0\x02\x02", "value": {"list": {"i": [1, 0]}}},
        {"key": b"\0\x01", "value": {"i": 1}},
        {"key": "plain", "value": {"i": 7}},
    ]
    lists = attrs(
        om_compress_version={"i": 1},
        attr_name_enum={"list": {"s": keys}},
        attrs_use_string_value={"list": {"b": [number in (30, 128) for number in range(200)]}},
        attr_value_enum={"list": {"s": ["zero", "one"]}},
    )
    message = {"graph": graph("g", op("a", attr=coded, input_desc={"attr": coded})), "attr": lists}
    definition = read(tmp_path / "m", as_om(message)).root.nodes[0].definition
    expected = {"key30": "one", "key128": ("one", "zero"), "key0": 1, "plain": 7}
    assert definition.describe().attrs == definition.describe().inputs[0].attrs == expected
    assert {key: definition.attr(key) for key in expected} == expected


def test_a_later_model_with_a_graph_of_its_own_is_kept(tmp_path):
    model = read(tmp_path / "m", as_om(MODEL, {"graph": graph("other", op("x"))}))
    assert [one.name for one in model.detached] == ["other"]


def test_atc_json(tmp_path):
    values = attrs(f={"f": "0.100000"}, l={"list": {"i": [1, 2], "val_type": 2}}, b={"b": True})
    ops = (
        op("a", attr=values, output_desc=[{**DESC, "dtype": 28}]),
        op("b", "a:0", input_desc=[DESC]),
    )
    message = {"attr": attrs(npuscope_synthetic={"b": True}), "graph": [graph("g", *ops)]}
    model = read(tmp_path / "m", json.dumps(message, indent=4, sort_keys=True))
    first, second = (node.definition.describe() for node in model.root.nodes)
    assert first.attrs == {"f": 0.1, "l": (1, 2), "b": True}
    assert first.outputs == second.inputs == (X,)
    assert edges_of(model) == ["a0>b0"] and model.synthetic


def test_torchair_text(tmp_path):
    model = read(tmp_path / "t", as_text(MODEL["graph"][1]))
    assert (model.source.format, model.root.name) == ("torchair", "then")
    assert edges_of(model) == ["late0>end0"]


def test_torchair_pbtxt(tmp_path):
    text = f"""
        node {{ name: "a" op: "Data"
          attr {{ key: "[o]y" value {{ s: {as_text(DESC)!r} }} }}
          attr {{ key: "index" value {{ s: 'i: 4\\n' }} }}
          attr {{ key: "note" value {{ s: 'just words' }} }} }}
        node {{ name: "b" op: "Add" input: "a:0" input: "" input: "a" input: "^a" }}"""
    model = read(tmp_path / "t", text)
    description = model.root.nodes[0].definition.describe()
    assert (description.attrs, description.outputs) == ({"index": 4, "note": "just words"}, (X,))
    assert edges_of(model) == ["a0>b0", "a0>b2", "a~b"]


def onnx_text():
    def attribute(name, type, **value):
        return {"name": name, **value, "type": Word(type)}

    const = [
        attribute("id", "INT", i=3),
        attribute("zero", "INT"),
        attribute("none", "INTS"),
        attribute("value_desc_dtype", "STRING", s="DT_FLOAT"),
        attribute("value_data", "STRING", s=b"\0\0\x80?"),
        attribute("output_desc_nums", "INT", i=2),
        attribute("output_desc_dtype:0", "STRING", s="DT_INT4"),
        attribute("output_desc_name:0", "STRING", s="x"),
        attribute("output_desc_shape:0", "INTS", ints=[-1, 3]),
        attribute("output_desc_layout:0", "STRING", s="ND"),
        attribute("output_desc_origin_layout:0", "STRING", s="NCHW"),
        attribute("output_desc_size:0", "INT", i=64),
        attribute("output_desc_attr_i:0", "INT", i=99),
        attribute("output_desc_1", "STRING", s='{"dtype": "DT_BOOL", "shape": [2]}'),
    ]
    inner = {"node": {"name": "in", "op_type": "ge:Data"}, "name": "body"}
    nodes = [
        {"output": "c:0", "name": "c", "op_type": "ge:Const", "attribute": const},
        {"input": ["c:1", "c:-1"], "name": "r", "op_type": "ge:Relu"},
        {"name": "body", "op_type": "subgraph", "attribute": attribute("graph", "GRAPH", g=inner)},
    ]
    return as_text({"ir_version": 4, "producer_name": "GE", "graph": {"node": nodes, "name": "g"}})


def test_ge_onnx(tmp_path):
    model = read(tmp_path / "o", onnx_text())
    assert [node.type for node in model.walk()] == ["Const", "Relu", "Data"]
    assert edges_of(model) == ["c1>r0", "c~r"]
    assert [one.name for one in model.detached] == ["body"] and not model.receipt.warnings
    description = model.root.nodes[0].definition.describe()
    weights = Tensor(TensorDesc(dtype="DT_FLOAT"), 4)
    assert description.attrs == {"zero": 0, "none": (), "value": weights}
    assert description.outputs == (X, TensorDesc(dtype="DT_BOOL", shape=(2,)))
    assert description.fields == {"id": 3}


def test_enums():
    assert [runtime_dtype_name(n) for n in (3, 5, 27, 42)] == [
        "DT_INT32",
        "DT_5",
        "DT_BF16",
        "DT_HIFLOAT4",
    ]
    assert [proto_dtype_name(n) for n in (3, 27, 41)] == ["DT_INT8", "DT_BF16", "DT_HIFLOAT4"]
    names = [format_name(n) for n in (29, 54, 5 << 24 | 32 << 8 | 4, 99)]
    assert names == ["FRACTAL_NZ", "FRACTAL_NZ_C0_8", "FRACTAL_Z:32", "FORMAT_99"]


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("SobelCustom.om", (3, 2, 1)),
        ("flow_model.om", (3, 2, 1)),
        ("root_model.om", (3, 2, 1)),
        ("dynamic_and_static_graph_without_unfold.om", (14, 11, 3)),
        ("origin.txt", (4, 3, 1)),
        ("ge_proto_00017_OptimizeOriginalGraph_FeGraphFusionAfter.txt", (710, 990, 1)),
    ],
)
def test_real_files(name, counts):
    model = read(sample(f"graphs/{name}"))
    nodes = list(model.walk())
    assert (len(nodes), len(edges_of(model)), len(model.graphs())) == counts
    assert all(key.isprintable() for node in nodes for key in node.definition.describe().attrs)
    assert not model.receipt.warnings
