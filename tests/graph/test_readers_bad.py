import contextlib
import json
import random
import re
import struct

import pytest

from npuscope.graph.formats import read_graph, save_graph
from npuscope.graph.formats.discover import find_graphs
from npuscope.graph.model import MAX_SUBGRAPH_NESTING, GraphSource
from npuscope.model.errors import Cancelled, InputError
from npuscope.model.files import OutputFile
from npuscope.model.progress import Progress
from tests.graph.test_readers import onnx_text
from tests.support.graph_files import (
    DESC,
    MODEL,
    as_binary,
    as_om,
    as_text,
    attrs,
    graph,
    op,
    read,
    warnings_of,
)  # fmt: skip
from tests.support.graphs import edges_of

TEXT = as_text(MODEL).encode()
OM = as_om(MODEL)
JSON = json.dumps({"graph": [graph("g", op("a", input_desc=[DESC]), op("b", "a:0"))]}).encode()


def read_graphs(tmp_path, *graphs):
    return read(tmp_path / "graph", as_text({"graph": list(graphs)}))


def patched(data, at, layout, value):
    data = bytearray(data)
    struct.pack_into(layout, data, at, value)
    return data


@pytest.mark.parametrize("data", [TEXT, as_text(MODEL, "\t").encode(), as_binary(MODEL), OM])
def test_a_cut_file_shows_the_nodes_before_the_cut(tmp_path, data):
    model = read(tmp_path / "graph", data[: data.rindex(b"a:b:0")])
    assert [node.name for node in model.walk()] == ["a:b", "if"]
    assert "truncated" in warnings_of(model)
    assert model.root.nodes[0].definition.attr("f") == 0.1
    save_graph(model, OutputFile(tmp_path / "saved"))
    assert edges_of(read(tmp_path / "saved")) == ["a:b1>if1"]


def test_a_run_of_zeros_across_nodes_is_noticed(tmp_path):
    start, end = TEXT.rindex(b"dtype"), TEXT.index(b"is_input_const")
    model = read(tmp_path / "graph", TEXT[:start] + bytes(end - start) + TEXT[end:])
    assert [node.name for node in model.walk()] == ["a:b"]
    assert "damaged" in warnings_of(model)


@pytest.mark.parametrize("padding_bytes", [0, 200_000])
@pytest.mark.parametrize(
    ("spoiled", "cause"),
    [
        (b"\x10\x07\x10\x07", "(field type has the wrong kind|number stands for type)"),
        (b"\x17\x02Op", "(not in protobuf's form|does not start a field)"),
    ],
)
def test_a_damaged_binary_node_is_named_by_its_place(tmp_path, padding_bytes, spoiled, cause):
    second = op("b", attr=attrs(padding={"s": "x" * padding_bytes}))
    data = as_binary({"graph": graph("g", op("a"), second)})
    model = read(tmp_path / "graph", data.replace(b"b\x12\x02Op", b"b" + spoiled))
    assert [node.name for node in model.walk()] == ["a"]
    assert re.search(cause + r".* in the node at byte \d+", warnings_of(model))


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace(b"f: 0.1", b"f: x"),
        OM.replace(b"\x25" + struct.pack("<f", 0.1), b"\x27" + bytes(4)),
    ],
    ids=["text", "binary"],
)
def test_a_damaged_attribute_spoils_only_its_node(tmp_path, data):
    first, second, _ = read(tmp_path / "graph", data).root.nodes
    with pytest.raises(InputError, match="damaged"):
        first.definition.describe()
    assert first.definition.attr("f") is None
    assert second.definition.describe().fields == {"id": 1}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (patched(OM, 80, "B", 1), "encrypted"),
        (b"PICO" + bytes(300), "PICO"),
        (b"PK\3\4" + bytes(300), "OM2"),
        (OM[:100], "inside its header"),
        (patched(OM, 4, "<I", 2**31), "outside the file"),
        (patched(OM, 256, "<I", 2**32 - 1), "4,294,967,295 partitions"),
        (patched(OM, 296, "<Q", 2**63), "past the end"),
        (patched(OM, 288, "<I", 2), "no partition with a graph"),
        (JSON[:-20], "cut off"),
        (b'{"graph": [{"op": ' + b"[" * 100_000, "too deep"),
        (b'{"graph": [{"op": [1]}]}', "wrong kind"),
        (b"graph { op { " + b"attr { " * 1000, "nest more than 64"),
        (b'graph {\n  name: "g"\n  op {\n    name: "a', "ends early"),
        (b'graph("g"):\n', "DUMP_GRAPH_FORMAT=ge_proto"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(tmp_path, data, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "model.om", data)


def test_bad_names_and_cycles_are_reported(tmp_path):
    ops = op("a", "b:0"), op("b", "a:0"), op("a"), op("c", "gone:0", "a", "a:99999999999", "a:1")
    model = read_graphs(tmp_path, graph("g", *ops))
    assert edges_of(model) == ["a0>b0", "a1>c3", "b0>a0"]
    for words in ("share a name", "left out (3 in all; first at gone:0 into c)", "cycle"):
        assert words in warnings_of(model)


def test_bad_ownership_is_reported_and_every_graph_is_shown_once(tmp_path):
    model = read_graphs(
        tmp_path,
        graph("root", op("r", subgraph_name=["root", "twin", "twin", "missing"])),
        graph("twin", op("first")),
        graph("twin", op("second")),
        graph("x", op("in x", subgraph_name="y")),
        graph("y", op("in y", subgraph_name="x")),
        graph("stray", op("alone")),
    )
    assert [n.name for n in model.walk()] == ["r", "first", "second", "alone", "in x", "in y"]
    for words in ("in a cycle", "share a name", "not in the file", "no node owns"):
        assert words in warnings_of(model)


def test_deep_nesting_is_shown_apart(tmp_path):
    model = read_graphs(
        tmp_path, *(graph(f"g{n}", op("n", subgraph_name=f"g{n + 1}")) for n in range(1500))
    )
    assert len(list(model.walk())) == 1500
    assert len(list(model.root.walk())) == MAX_SUBGRAPH_NESTING + 1
    assert "more than 100 deep" in warnings_of(model)


@pytest.mark.parametrize("write", [as_text, as_binary])
@pytest.mark.parametrize("vanishes", [True, False])
def test_a_file_that_changes_later_gives_a_message(tmp_path, write, vanishes):
    far = attrs(padding={"s": "x" * 200_000})
    path = tmp_path / "graph"
    model = read(path, write({"graph": graph("g", op("a", attr=far))}))
    path.unlink() if vanishes else path.write_bytes(b"new")
    definition = model.root.nodes[0].definition
    with pytest.raises(InputError, match="cannot be read" if vanishes else "has changed"):
        definition.describe()
    assert definition.attr("padding") is None
    with pytest.raises(InputError):
        save_graph(model, OutputFile(tmp_path / "saved"))
    assert set(tmp_path.iterdir()) <= {path}


@pytest.mark.parametrize("data", [TEXT, TEXT.replace(b"  ", b"\t"), OM, JSON], ids=len)
def test_reading_can_be_cancelled(tmp_path, data):
    (tmp_path / "graph").write_bytes(data)
    (source,) = find_graphs(tmp_path, progress := Progress())
    progress.cancel()
    with pytest.raises(Cancelled):
        read_graph(source, progress)


@pytest.mark.parametrize(
    ("format", "data"),
    [
        ("ge_proto", TEXT),
        ("torchair", as_text(MODEL["graph"][0]).encode()),
        ("ge_onnx", onnx_text().encode()),
        ("om", as_om(MODEL, MODEL)),
        ("atc_json", JSON),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_random_damage_raises_nothing_but_a_message(tmp_path, format, data):
    rng, path, opened = random.Random(1), tmp_path / "graph", 0
    for _ in range(150):
        at = rng.randrange(len(data))
        noise = rng.choice(
            [rng.randbytes(1), b"", b"{", b"}", b'"', b"\\", b"\n", b"7", b"\xff" * 12]
        )
        path.write_bytes(data[:at] + noise + data[at + rng.choice([0, 1, 1, 9, 10**6]) :])
        find_graphs(path, Progress())
        with contextlib.suppress(InputError):
            model = read_graph(GraphSource(path, format), Progress())
            opened += 1
            for thing in (*model.walk(), *model.graphs(), model):
                thing.definition.attr("ints")
                thing.definition.describe()
    assert opened > 10
