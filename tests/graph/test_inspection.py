import struct

import pytest

from npuscope.demo.graph import COMPUTE_GRAPH
from npuscope.graph.definitions import DataType, Definition, Description, Tensor, TensorDesc
from npuscope.graph.details import model_sections, node_sections
from npuscope.model.errors import Cancelled, InputError
from npuscope.model.fields import Link
from npuscope.model.progress import Progress
from tests.support.execute_graphs import LAUNCH, compute_op, execute_model, launch, tables
from tests.support.graph_text import Op, tensor_desc
from tests.support.graphs import model_of, node_named


def as_dicts(sections):
    return {section.title: dict(section.fields) for section in sections}


def shown(model, name):
    return as_dicts(node_sections(model, node_named(model, name)))


def test_a_kernel_shows_its_context(tmp_path):
    sections = shown(execute_model(tmp_path, compute=[compute_op()]), LAUNCH)
    assert sections["Node"]["Role"] == "launch"
    assert sections["Node"]["Stage"] == "Main: runs on every execution"
    assert sections["Kernel context"]["Compute node"] == "a/mix"
    assert sections["Compute node inputs"] == {
        "0 x (required)": "input 0: DT_FLOAT ND",
        "1 bias (optional)": "not connected",
        "2 rest (dynamic) [0]": "input 1: DT_FLOAT16 ND",
        "2 rest (dynamic) [1]": "input 2: DT_INT32 ND",
        "2 rest (dynamic) [2]": "input 3: DT_INT64 ND",
    }
    assert sections["Compute node outputs"]["Declared 0 [1]"] == "output 1: DT_BOOL ND"
    assert sections["Compute node attributes"] == {
        "axis": "-3",
        "scale": "0.5",
        "mode": "fast",
        "sizes": "[4, 5]",
        "on": "true",
        "Unnamed 5": "ab cd (2 B)",
    }


def test_formats_inserted_axes_and_absent_outputs_are_read_from_their_places(tmp_path):
    def change(record):
        record, descs_at = bytearray(record), 80 + 3 * 48
        struct.pack_into("<iiiiQ", record, descs_at, 1, -1, 0, 3, 0b1001 << 8 | 4)
        record[descs_at + 5 * 144 + 104] = 1
        return bytes(record)

    sections = shown(execute_model(tmp_path, root_attrs=tables(change_record=change)), LAUNCH)
    first = "input 0: DT_FLOAT16 NC1HWC0 (origin NCHW), with axes [0, 3] inserted"
    assert sections["Compute node inputs"]["Declared 0"] == first
    assert sections["Compute node outputs"]["Declared 0 [1]"] == "output 1: absent"


def test_without_the_compute_graph_attributes_are_hex_and_the_remedy_is_given(tmp_path):
    attrs = shown(execute_model(tmp_path), LAUNCH)["Compute node attributes"]
    assert attrs["Unnamed 4"] == "01 (1 B)"
    assert "ComputeGraphBeforeLowering" in attrs["Names"]


def test_a_compute_graph_that_has_gone_is_named(tmp_path):
    model = execute_model(tmp_path, compute=[compute_op()])
    (tmp_path / COMPUTE_GRAPH).unlink()
    assert COMPUTE_GRAPH.name in shown(model, LAUNCH)["Compute node attributes"]["Names"]


def test_reading_the_compute_graph_can_be_cancelled_and_tried_again(tmp_path):
    model, progress = execute_model(tmp_path, compute=[compute_op()]), Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        node_sections(model, node_named(model, LAUNCH), progress)
    assert "axis" in shown(model, LAUNCH)["Compute node attributes"]


def test_a_declared_input_that_claims_too_much_is_marked(tmp_path):
    model = execute_model(tmp_path, root_attrs=tables(anchors=[(1, 2**32 - 1)]))
    assert shown(model, LAUNCH)["Compute node inputs"]["Declared 0"].startswith("damaged")


@pytest.mark.parametrize(
    ("kind", "attrs", "key", "words"),
    [
        ("Const", {}, "value", "DUMP_GE_GRAPH=1"),
        ("Const", {"value": b"Add\0", "is_string": True}, "value", '"Add"'),
        ("Const", {"value": b"\xfe\xff"}, "value", "as an integer, -2"),
        ("Data", {"index": -2}, "index", "the allocator"),
        ("Data", {"index": 1}, "index", "input 1 of the model"),
        ("ConstData", {"index": 2}, "index", "constant input 2"),
        ("InnerData", {"index": 0}, "index", "input 0 of Main_0, from Maker_1:0"),
        ("InnerData", {"index": 7}, "index", "not connected"),
        ("InnerData", {"NodeWithGuarderOutside": "Free"}, "NodeWithGuarderOutside", "outer graph"),
        ("NoOp", {"priority": 19}, "priority", "19: among kernels"),
        ("NoOp", {"stage": 1}, "stage", "1: the stage"),
        ("NoOp", {"_pass_changed_info": "x"}, "_pass_changed_info", "only in memory"),
        ("NoOp", {"KernelExtendInfoIndex": 9}, "KernelExtendInfoIndex", "missing or damaged"),
        ("NoOp", {"unheard_of": [1, 2]}, "unheard_of", "[1, 2]"),
    ],
)
def test_attributes_are_put_in_words(tmp_path, kind, attrs, key, words):
    model = execute_model(tmp_path, [Op("n", kind, attrs=attrs)])
    assert words in shown(model, "n")["Attributes"][key]


def test_guarders_and_aliases_name_the_other_kernel(tmp_path):
    alias = tensor_desc("DT_FLOAT", (), {"RefFromNode": "alloc", "RefFromIndex": 1})
    main = [
        Op("alloc", "AllocMemHbm", attrs={"GuarderNodeType": "FreeMemory"}),
        launch(["alloc:0"]),
        Op("free", "FreeMemory", ["alloc:0", f"{LAUNCH}:-1"], {"ReleaseResourceIndex": 0}),
        Op("ref", "NoOp", output_descs=[alias]),
    ]
    model = execute_model(tmp_path, main)
    assert shown(model, "alloc")["Attributes"]["GuarderNodeType"].endswith("resource, free")
    alloc, link = shown(model, "alloc"), Link("free", node_named(model, "free"))
    assert alloc["Outputs"]["0"] == f"→ {LAUNCH}; freed by free"
    assert (
        link == alloc["Outputs"]["0"].parts[-1] == alloc["Attributes"]["GuarderNodeType"].parts[-1]
    )
    assert shown(model, "free")["Attributes"]["ReleaseResourceIndex"].endswith("from alloc:0")
    assert shown(model, "free")["Order"] == {"Runs after": LAUNCH}
    aliases = shown(model, "ref")["Attributes"]["RefFromNode, RefFromIndex"]
    assert "output 0 is an alias of output 1 of alloc" in aliases


def test_the_model_shows_its_ports_and_tables(tmp_path):
    model = execute_model(tmp_path, root_attrs=tables() | {"ExternalFileConstantDir": "/w"})
    sections = as_dicts(model_sections(model))
    assert "Synthetic" in sections["Model"]
    assert sections["Model inputs"] == {"x": "DT_FLOAT16 [-1, 8] ND"}
    assert sections["Model resources"]["Reusable streams"] == "1"
    assert "4 entries" in sections["Graph attributes"]["buffer"]
    assert sections["Graph attributes"]["ExternalFileConstantDir"].startswith("/w: the folder")


@pytest.mark.parametrize("names", ["_input_name", "_input_name_idx"])
def test_a_compute_node_shows_ports_tensors_origins_and_attributes(names):
    model = model_of("a1>b0 b0>c0 b~d")
    tensor = TensorDesc("", "DT_FLOAT16", (1, -1), "NCHW", {"origin_format": "NHWC"}, {"size": 64})
    attrs = {
        f"{names}_key": ("filter", "x"),
        f"{names}_value": (1, 0),
        "_datadump_original_op_names": ("conv", "relu"),
        "to": DataType(27),
        "value": Tensor(tensor, 2048),
        "long": tuple(range(10_000)),
    }
    description = Description(attrs, [tensor], [TensorDesc(shape=(-2,))], {"id": 3})
    node_named(model, "b").definition = Definition(description)
    sections = shown(model, "b")
    assert sections["Inputs"] == {
        "0 x": "DT_FLOAT16 [1, -1] NCHW  ← a:1",
        "1 filter": "not connected",
    }
    assert sections["Outputs"]["0"] == "[unknown rank]  → c"
    assert sections["Order"] == {"Runs before": "d"}
    assert list(sections["Fused from"].values()) == ["conv", "relu"]
    assert list(sections["Attributes"]) == ["long", "to", "value"]
    assert sections["Compiler's attributes"].keys() == {key for key in attrs if key[0] == "_"}
    assert sections["Attributes"]["to"] == "DT_BF16"
    assert sections["Attributes"]["value"].endswith("2 KiB not loaded")
    assert sections["Attributes"]["long"].endswith("199, … 10,000 in all]")
    assert sections["Tensor attributes"] == {"Input 0": "origin_format: NHWC\nsize: 64 B"}
    assert sections["Fields"] == {"id": "3"}


def test_what_cannot_be_decoded_is_said_and_the_edges_remain():
    class Broken(Definition):
        def describe(self):
            raise InputError("The file has changed.")

    model = model_of("a0>b0")
    model.definition = node_named(model, "b").definition = Broken()
    sections = shown(model, "b")
    assert sections["Node"]["Unreadable"] == "The file has changed."
    assert sections["Inputs"]["0"] == "← a:0"
    assert "Unreadable" in as_dicts(model_sections(model))["Model"]
