"""Saving changes only what was edited, as the `protobuf` library sees it."""

import json
import os
import random
import re
import struct
import zlib

import pytest

from npuscope.graph.edit.editor import Editor
from npuscope.graph.formats import binary, save_graph, spans
from npuscope.model.errors import InputError
from npuscope.model.files import OutputFile
from tests.graph.test_readers import FORMS, TEXT
from tests.graph.test_readers_save import edit, random_model
from tests.support.graph_files import as_binary, as_om, as_text, attrs, everything, graph, op, read
from tests.support.graphs import edges_of, node_named
from tests.support.protobuf_graphs import from_binary, from_text
from tests.support.samples import sample

NOT_IN_OUR_MODEL = attrs(
    rows={"list_list_int": {}},
    typed={"list": {"val_type": 2}},
    symbol={"expression": "s0"},
    weights={"t": {"data": bytes(range(256)) * 2}},
    inner={"g": graph("inner", op("x"))},
)
ODD = {
    "graph": graph(
        "g",
        op("a", attr=NOT_IN_OUR_MODEL, id=0, input_desc=[{}, {}], output_desc={}),
        op(b"\xff", "a:0", output_desc={}),
        op("b", b"\xff:0", output_desc={}),
        op("c", "nowhere:0", "b:0", "", "nowhere:-1", "a:-1", attr=NOT_IN_OUR_MODEL),
        output=["nowhere:0"],
    )
}
BYPASSED = [b"nowhere:0", b"\xff:0", b"", b"nowhere:-1", b"a:-1"]


def saved(model, folder):
    notes = save_graph(model, OutputFile(folder / "saved"))
    return (folder / "saved").read_bytes(), notes


def from_digested_text(text):
    """The library is slow, so a checksum stands for each attribute and description of a node."""
    inner = re.compile(rb"(?m)^    (?:attr|\w+_desc) \{\n(?:      .*\n)++    \}\n")
    return from_text(inner.sub(lambda one: b"workspace: %d\n" % zlib.crc32(one[0]), text))


def spell_out(message, lists):
    """The codes of a compressed model. Those of the samples have one digit."""
    if message.DESCRIPTOR.name == "Entry" and message.key[0].startswith(b"\0"):
        number, value = message.key[0][1] - 1, message.value[0]
        message.key[0] = lists[b"attr_name_enum"].list[0].s[number]
        if lists[b"attrs_use_string_value"].list[0].b[number]:
            coded = value.list[0] if value.list else value
            coded.s.extend(lists[b"attr_value_enum"].list[0].s[code] for code in coded.i)
            del coded.i[:]
            if value.list:
                coded.val_type[:] = [1]
    for field, values in message.ListFields():
        for inner in values if field.message_type else ():
            spell_out(inner, lists)


def state(model):
    return {node: (list(node.in_edges), list(node.subgraphs)) for node in model.walk()}


def check_only_edits_differ(source, model, folder, change, load=from_text):
    """`source` is the library's message, and is used up."""
    old_graphs = dict(zip(model.original.nodes, source.graph, strict=True))
    old_ops = {
        node: old
        for one, message in old_graphs.items()
        for node, old in zip(one.nodes, message.op, strict=True)
    }
    before = state(model)
    change(model)
    assert state(model) != before
    result = load(saved(model, folder)[0])
    kept = [one for one in old_graphs if one in model.graphs()]
    for one, message in zip(kept, result.graph, strict=True):
        for node, new in zip(one.nodes, message.op, strict=True):
            if node in before:
                old, (edges, subgraphs) = old_ops[node], before[node]
                if edges != node.in_edges:
                    old.input[:] = new.input
                if subgraphs != node.subgraphs:
                    old.subgraph_name[:] = new.subgraph_name
                assert new == old
        del message.op[:], old_graphs[one].op[:]
        assert message == old_graphs[one]
    del source.graph[:], result.graph[:]
    assert result == source
    assert sorted(edges_of(read(folder / "saved"))) == sorted(edges_of(model))


def bypass_and_insert(model):
    edges = [edge for node in model.walk() for edge in node.in_edges if not edge.is_control]
    if edges:
        Editor(model).insert_before(edges[-1][2:], "Cast")
        Editor(model).bypass(edges[0].target if edges[1:] else edges[0].source)
    else:
        Editor(model).add_node(model.root, "NoOp")


@pytest.mark.parametrize(
    "name",
    [
        "ge_proto_00017_OptimizeOriginalGraph_FeGraphFusionAfter.txt",
        "ge_proto_00026_afterUBMatch.txt",
        "origin.txt",
        "synthetic/ge_proto_00000013_graph_1_ComputeGraphBeforeLowering.txt",
        "synthetic/ge_proto_00000015_graph_0_ExecuteGraphAfterSplit.txt",
    ],
)
def test_text_samples(tmp_path, name):
    path = sample(f"graphs/{name}")
    model, text = read(path), path.read_bytes()
    assert saved(model, tmp_path) == (text, [])
    load = from_digested_text if len(text) > 200_000 else from_text
    check_only_edits_differ(load(text), model, tmp_path, bypass_and_insert, load)


@pytest.mark.parametrize(
    "name", ["SobelCustom", "dynamic_and_static_graph_without_unfold", "flow_model", "root_model"]
)
def test_om_samples(tmp_path, name):
    path = sample(f"graphs/{name}.om")
    model, data = read(path), path.read_bytes()
    count_bytes, entry = (8, "<I4xQQ") if any(data[184:192]) else (4, "<III")
    base = 256 + count_bytes + data[256] * struct.calcsize(entry)
    table = struct.iter_unpack(entry, data[256 + count_bytes : base])
    message = next(data[base + at :][:size] for kind, at, size in table if kind == 0)
    source = from_binary(message)
    spell_out(source, {entry.key[0]: entry.value[0] for entry in source.attr})
    assert from_text(saved(model, tmp_path)[0]) == source
    check_only_edits_differ(source, model, tmp_path, bypass_and_insert)


@pytest.mark.parametrize("form", [name for name, one in FORMS.items() if isinstance(one, str)])
def test_every_layout_is_kept(tmp_path, monkeypatch, form):
    monkeypatch.setattr(spans, "BLOCK_BYTES", 7)
    text = FORMS[form].encode()
    model = read(tmp_path / "source", text)
    assert saved(model, tmp_path) == (text, [])
    check_only_edits_differ(from_text(text), model, tmp_path, bypass_and_insert)
    assert b"\r" not in text or b"\n" not in saved(model, tmp_path)[0].replace(b"\r\n", b"")


@pytest.mark.parametrize("seed", range(12))
def test_random_edits(tmp_path, seed):
    rng = random.Random(seed)
    message = random_model(rng)
    model = read(tmp_path / "source", (as_text, as_binary)[seed % 2](message))
    check_only_edits_differ(
        from_binary(as_binary(message)), model, tmp_path, lambda m: edit(m, rng)
    )


def test_an_edit_changes_only_its_lines_and_undo_brings_them_back(tmp_path):
    text = as_text(ODD).replace("    id: 0\n", '    # a } "\n    future {\n      x: 1\n    }\n')
    model = read(tmp_path / "source", text)
    editor = Editor(model)
    editor.bypass(node_named(model, "b"))
    b = as_text({"op": ODD["graph"]["op"][2]}, indent="  ")
    expected = text.replace(b, "").replace('"b:0"', r'"\377:0"')
    assert saved(model, tmp_path) == (expected.encode(), [])
    editor.undo()
    assert saved(model, tmp_path) == (text.encode(), [])


def test_fields_that_share_lines_stay_apart(tmp_path):
    text = b"""graph { op { name: "a" } op: < name: 'b' input: ["a:0", "a:" '1']; > # }
op { name: "c" input: "b:0", id: 1 input: "b:-1"
stream_id: 2 } }"""
    model = read(tmp_path / "source", text)
    check_only_edits_differ(from_text(text), model, tmp_path, bypass_and_insert)


@pytest.mark.parametrize("block_bytes", [0, 1 << 17])
def test_a_binary_message_loses_nothing(tmp_path, monkeypatch, block_bytes):
    monkeypatch.setattr(binary, "BLOCK_BYTES", block_bytes)
    model = read(tmp_path / "source", as_binary(ODD))
    text, notes = saved(model, tmp_path)
    assert (from_text(text), notes) == (from_binary(as_binary(ODD)), [])
    Editor(model).bypass(node_named(model, "b"))
    assert from_text(saved(model, tmp_path)[0]).graph[0].op[-1].input == BYPASSED


@pytest.mark.parametrize("block_bytes", [0, 1 << 17])
def test_what_text_cannot_hold_is_reported(tmp_path, monkeypatch, block_bytes):
    monkeypatch.setattr(binary, "BLOCK_BYTES", block_bytes)
    data = as_binary(
        {"graph": graph("g", op("a", attr_groups=b"\x08\x01"), op("b", attr_groups=b""))}
    )
    assert saved(read(tmp_path / "source", data + b"\xf8\x01\x07"), tmp_path)[1] == [
        "Symbolic shapes (attr_groups) were left out (1 in all).",
        "Fields that ge_proto does not have were left out (1 in all).",
    ]


def test_codes_are_spelled_out_and_further_models_are_reported(tmp_path):
    values = {"i": 1}, {"list": {"i": [1, 0]}}, {"list_list_int": {}}
    coded = [{"key": bytes([0, n + 1]), "value": one} for n, one in enumerate(values)]
    lists = attrs(
        om_compress_version={"i": 1},
        attr_name_enum={"list": {"s": ["x", "y", "z"]}},
        attrs_use_string_value={"list": {"b": [True, True, False]}},
        attr_value_enum={"list": {"s": ["zero", "one"]}},
    )
    first = {"graph": graph("g", op("a", attr=coded)), "attr": lists}
    model = read(tmp_path / "source", as_om(first, {"graph": graph("other", op("x"))}))
    text, notes = saved(model, tmp_path)
    assert everything(read(tmp_path / "saved")) == everything(model)
    assert from_text(text).graph[0].op[0].attr[2].value[0].list_list_int
    assert notes == [
        "The weights, kernels and tasks beside the graph were left out (16 bytes).",
        "Of further models, only new subgraphs were saved (1 in all).",
        "Coded attributes were written out in full (3 in all).",
    ]


def test_torchair_and_atc_keep_what_our_model_does_not_hold(tmp_path):
    inner = graph("g", op("a", attr=NOT_IN_OUR_MODEL[:3], input_desc={}), op("b", "a:0"))
    message = {"name": "m", "graph": [inner], "attr": attrs(k={"i": 1})}
    for text, same in (
        (as_text(inner), {"graph": inner}),
        (json.dumps(message, sort_keys=True), message),
    ):
        model = read(tmp_path / "source", text)
        assert from_text(saved(model, tmp_path)[0]) == from_binary(as_binary(same))
        check_only_edits_differ(from_binary(as_binary(same)), model, tmp_path, bypass_and_insert)


def test_subgraphs_of_one_name_are_renamed_only_when_an_owner_moves(tmp_path):
    owners = [op(name, subgraph_name="s") for name in "abc"]
    inner = [graph("s", op(name)) for name in "xyz"]
    model = read(tmp_path / "source", as_text({"graph": [graph("g", *owners), *inner]}))
    a, b, _ = model.root.nodes
    Editor(model).remove_subgraph_recursively(model.root, a)
    for is_moved in (False, True):
        assert bool(saved(model, tmp_path)[1]) == is_moved
        again = read(tmp_path / "saved").root.nodes
        owned = {node.name: [one.nodes[0].name for one in node.subgraphs] for node in again}
        assert owned == {"a": [], "b": ["y"], "c": ["z"]}
        Editor(model).move_node_to_graph(b, model.root)


def test_a_damaged_source_is_copied_or_else_written_anew_with_a_note(tmp_path):
    text = TEXT[: TEXT.index("is_input_const")]
    model = read(tmp_path / "source", text)
    assert saved(model, tmp_path) == (text.encode(), [])
    Editor(model).insert_before((model.root.nodes[1], 1), "Cast")
    assert "written anew" in saved(model, tmp_path)[1][0]
    assert edges_of(read(tmp_path / "saved")) == edges_of(model)


@pytest.mark.parametrize("write", [as_text, as_binary, as_om])
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_source_that_has_changed_is_not_mixed_in(tmp_path, write, is_edited):
    model = read(tmp_path / "source", write(ODD))
    if is_edited:
        bypass_and_insert(model)
    first, _ = saved(model, tmp_path)
    (tmp_path / "source").write_bytes((tmp_path / "source").read_bytes().replace(b"s0", b"s1"))
    os.utime(tmp_path / "source", (1, 1))
    with pytest.raises(InputError, match="has changed since it was opened"):
        saved(model, tmp_path)
    assert (tmp_path / "saved").read_bytes() == first
    assert {path.name for path in tmp_path.iterdir()} == {"source", "saved"}
