import json
import struct
from dataclasses import replace
from random import Random

import pytest

from npuscope.demo import graph_tables as pack
from npuscope.graph.definitions import DataType, Definition, Description, Tensor, TensorDesc
from npuscope.graph.details import model_sections, node_sections
from npuscope.graph.execute.buffers import ContinuousBuffer
from npuscope.graph.execute.context import compute_node_of, kernel_context
from npuscope.graph.execute.lowering import lowering_of
from npuscope.graph.execute.roles import role_of
from npuscope.graph.execute.runtime_attrs import runtime_attrs
from npuscope.graph.formats.files import DamagedError
from npuscope.graph.model import GraphKind
from tests.support.execute_graphs import (
    ATTRS,
    LAUNCH,
    compute_op,
    execute_model,
    launch,
    open_file,
    tables,
)
from tests.support.graph_text import Op
from tests.support.graphs import model_of, node_named
from tests.support.samples import sample

HUGE = 2**64 - 1


def patched(data, at, number):
    return data[:at] + struct.pack("<Q", number) + data[at + 8 :]


def context_in(model):
    return kernel_context(model, node_named(model, LAUNCH))


def warnings_of(model):
    return " ".join(map(str, model.receipt.warnings))


def test_the_tables_packed_by_ge_read_as_expected():
    folder = sample("graphs/synthetic")
    expected = json.loads((folder / "expected-tables.json").read_text("utf-8"))
    model = open_file(next(folder.glob("*AfterSplit.txt")))
    assert model.kind is GraphKind.EXECUTE
    assert not model.receipt.warnings
    contexts = {node: kernel_context(model, node) for node in model.walk()}
    kernels = [[one.kernel_name, one.kernel_type] for one in contexts.values()]
    assert kernels == [[node.name, node.type] for node in contexts]
    assert sorted(kernels) == sorted(expected["kernels"])

    def descs(get, count):
        return [desc and list(desc[:3]) for desc in map(get, range(count))]

    by_name = {one.node_name: one for one in contexts.values()}
    for wanted in expected["compute_nodes"]:
        one = by_name[wanted["name"]]
        found = {
            "name": one.node_name,
            "type": one.node_type,
            "inputs": descs(one.input_desc, one.compute_node_input_num),
            "outputs": descs(one.output_desc, one.compute_node_output_num),
            "ir_inputs": one.compute_node_info.ir_inputs,
            "ir_outputs": one.compute_node_info.ir_outputs,
            "optional_input_desc_0_to_4": descs(one.optional_input_desc, 5),
            "dynamic_input_desc_ir0_0_to_3": descs(lambda j, c=one: c.dynamic_input_desc(0, j), 4),
            "attrs": [attr.value for attr in one.attrs()],
        }
        assert json.dumps(found) == json.dumps(wanted)

    desc = lowering_of(model).tables.model_desc
    for ports, key in ((desc.inputs, "model_inputs"), (desc.outputs, "model_outputs")):
        found = [
            [p.name, p.dtype, p.storage_format, p.storage_shape, p.storage_min, p.storage_max]
            for p in ports
        ]
        assert json.dumps(found) == json.dumps([list(port.values()) for port in expected[key]])


def test_inputs_are_found_by_declared_index(tmp_path):
    context = context_in(execute_model(tmp_path))
    assert (context.node_name, context.node_type) == ("a/mix", "Mix")
    assert (context.kernel_name, context.kernel_type) == (LAUNCH, "LaunchKernelWithHandle")
    assert (context.compute_node_input_num, context.compute_node_output_num) == (4, 2)
    assert context.required_input_desc(0).dtype == 0
    assert context.optional_input_desc(1) is None
    assert context.ir_input_instance_info(1) == (1, 0)
    assert context.dynamic_input_desc(2, 2) == context.input_desc(3)
    assert context.input_desc(3).dtype == 9
    assert context.output_desc(1).dtype == 12
    assert context.ir_output_instance_info(0) == (0, 2)
    assert context.dynamic_input_slot(2, 1, offset=10) == 12
    assert context.dynamic_output_slot(0, 1, offset=10) == 15


@pytest.mark.parametrize("bad", [-1, 4, HUGE])
def test_a_bad_index_gives_none(tmp_path, bad):
    context = context_in(execute_model(tmp_path))
    assert {
        context.input_desc(bad),
        context.output_desc(bad),
        context.ir_input_instance_info(bad),
        context.ir_output_instance_info(bad),
        context.required_input_desc(bad),
        context.dynamic_input_desc(2, bad),
        context.dynamic_input_slot(2, bad),
        context.dynamic_output_slot(0, bad),
    } == {None}


def test_a_kernel_of_no_compute_node_has_an_empty_context(tmp_path):
    model = execute_model(tmp_path, [Op("Tiling_looks/named_3", "Tiling")])
    node = node_named(model, "Tiling_looks/named_3")
    context = kernel_context(model, node)
    assert context.compute_node_input_num == context.compute_node_output_num == 0
    assert {context.node_name, context.kernel_name, context.attrs(), context.input_desc(0)} == {
        None
    }
    assert compute_node_of(model, node) is None


def test_a_compute_graph_has_no_kernels():
    model = model_of("Op_a_1")
    assert compute_node_of(model, model.root.nodes[0]) is None
    assert kernel_context(model, model.root.nodes[0]).node_name is None


def test_the_compute_graph_names_the_attributes_but_the_table_gives_the_values(tmp_path):
    model = execute_model(tmp_path, compute=[compute_op(axis=99)])
    declared = [(name, tuple(v) if isinstance(v, list) else v) for name, v in ATTRS.items()]
    assert context_in(model).attrs() == [*declared, (None, b"\xab\xcd")]


@pytest.mark.parametrize(
    "compute",
    [[], [compute_op("Other")], [compute_op(), compute_op()], [compute_op(_ir_attr_names=["no"])]],
    ids=["no graph", "another type", "two of the name", "a declared one is missing"],
)
def test_attributes_stay_bytes_unless_the_compute_node_is_certain(tmp_path, compute):
    attrs = context_in(execute_model(tmp_path, compute=compute)).attrs()
    assert len(attrs) == 6
    assert attrs[0] == (None, struct.pack("<q", -3))


def listed(count, elements):
    return struct.pack("<8xQ40x", count) + elements + bytes(8)


ROWS = listed(2, struct.pack("<2q", 1, 2)), listed(0, b"")


@pytest.mark.parametrize(
    ("raw", "like", "value"),
    [
        (struct.pack("<i", 27), DataType(0), DataType(27)),
        (listed(2, b"a\0bc\0"), ("",), ("a", "bc")),
        (listed(2, b"\1\0"), (False,), (True, False)),
        (listed(1, struct.pack("<f", 1.5)), (0.0,), (1.5,)),
        (listed(1, struct.pack("<i", 9)), (DataType(0),), (DataType(9),)),
        (listed(0, b""), (), ()),
        (
            struct.pack("<8xQ40x2Q", 2, 72, 72 + len(ROWS[0])) + b"".join(ROWS),
            ((), (0,)),
            ((1, 2), ()),
        ),
        (bytes(760), Tensor(TensorDesc()), Tensor(TensorDesc(), 8)),
        (b"\1", 0, None),
        (b"no end", "", None),
        (listed(1, bytes(8)), 0, None),
        (listed(1, bytes(8)), "", None),
        (listed(HUGE, b""), (0,), None),
        (listed(HUGE, b"a\0"), ("",), None),
        (listed(HUGE, b""), ((0,),), None),
        (listed(4, bytes(32)), (False,), None),
    ],
    ids=lambda _: "",
)
def test_each_kind_of_attribute_is_decoded_or_left_as_bytes(raw, like, value):
    attrs = runtime_attrs(pack.runtime_attrs([raw]), {"_ir_attr_names": ("a",), "a": like})
    assert attrs == [("a", raw if value is None else value)]


@pytest.mark.parametrize(("at", "number"), [(0, HUGE), (48, 0), (48, HUGE), (56, 1000)])
def test_attribute_offsets_are_checked(at, number):
    with pytest.raises(DamagedError):
        runtime_attrs(patched(pack.runtime_attrs([b"a", b"b"]), at, number), {})


@pytest.mark.parametrize(("at", "number"), [(0, HUGE), (0, 1), (16, 0), (24, HUGE), (24, 8)])
def test_the_counts_and_offsets_of_a_table_are_checked(at, number):
    table = pack.BufferWriter()
    table.add_string("a")
    table.add_string("b")
    assert ContinuousBuffer(table.packed()).string(1) == "b"
    with pytest.raises(DamagedError):
        ContinuousBuffer(patched(table.packed(), at, number))


@pytest.mark.parametrize("name", list(tables()))
@pytest.mark.parametrize("spoil", [lambda data: data[:-1], lambda _: b"\1", lambda _: 5])
def test_a_damaged_table_is_reported_and_the_rest_is_used(tmp_path, name, spoil):
    model = execute_model(tmp_path, root_attrs=tables() | {name: spoil(tables()[name])})
    assert f"table {name} is not used" in warnings_of(model)
    context = context_in(model)
    assert (context.node_name is None) == (name in ("buffer", "ComputeNodeInfo"))
    assert (context.kernel_name is None) == (name in ("buffer", "KernelExtendInfo"))
    assert (lowering_of(model).tables.model_desc is None) == (name == "ModelDesc")
    assert node_named(model, LAUNCH).groups[0].title == "a/mix"


@pytest.mark.parametrize("change", [lambda r: r[:40], lambda r: patched(r, 24, HUGE)])
def test_a_record_of_another_layout_gives_only_name_and_type(tmp_path, change):
    model = execute_model(tmp_path, root_attrs=tables(change_record=change))
    context = context_in(model)
    assert (context.node_type, context.compute_node_input_num, context.attrs()) == ("Mix", 0, None)
    assert "only their name and type" in warnings_of(model)


@pytest.mark.parametrize(("index", "name_entry"), [(1, 1), (-1, 1), (0, 99)])
def test_a_reference_outside_a_table_is_reported(tmp_path, index, name_entry):
    spoiled = tables(change_record=lambda record: patched(record, 8, name_entry))
    model = execute_model(tmp_path, [launch(ComputeNodeIndex=index)], spoiled)
    assert context_in(model).node_name is None
    assert f"grouped by their names (1 in all; at {LAUNCH})" in warnings_of(model)


def test_no_change_to_a_table_breaks_the_inspector(tmp_path):
    model, random = execute_model(tmp_path, compute=[compute_op()]), Random(0)
    node, seen = node_named(model, LAUNCH), set()
    for _ in range(400):
        name, data = random.choice(list(tables().items()))
        at = random.randrange(len(data) - 8) // 4 * 4
        changed = patched(data, at, random.choice([0, 1, 60, 2**31, HUGE]))
        model.root.definition = Definition(Description(tables() | {name: changed}))
        model = replace(model)  # the tables of a model are read only once
        seen.add((*node_sections(model, node), *model_sections(model)))
    assert len(seen) > 20


def test_without_tables_names_and_indices_group_the_kernels(tmp_path):
    main = [
        Op("renamed", "Tiling", attrs={"ComputeNodeIndex": 0}),
        launch(),
        Op("InferShape_b_2_9", "InferShape"),
        Op("NoOp_10", "NoOp"),
    ]
    model = execute_model(tmp_path, main, {}, [compute_op()])
    groups = [node_named(model, op.name).groups for op in main]
    assert groups[0] == groups[1]
    assert [[(one.title, one.subtitle) for one in of] for of in groups[1:]] == [
        [("a/mix", "Mix")],
        [("b_2", "")],
        [],
    ]
    assert not model.receipt.warnings
    assert any("no tables" in note.text for note in model.receipt.notes)


def test_a_value_that_one_compute_node_reads_is_folded_with_it(tmp_path):
    feeds = [Op("own", "InnerData"), Op("shared", "InnerData"), Op("other", "NoOp", ["shared:0"])]
    model = execute_model(tmp_path, [*feeds, launch(["own:0", "shared:0"])])
    assert node_named(model, "own").groups == node_named(model, LAUNCH).groups != ()
    assert not node_named(model, "shared").groups


@pytest.mark.parametrize(
    ("role", "types"),
    {
        "plumbing": "Const ConstData InnerData InnerNetOutput NetOutput NoOp SplitDataTensor",
        "shape": "InferShape CompatibleInferShape FindInferShapeFunc",
        "tiling": "Tiling CacheableTiling TilingParse FindTilingFunc",
        "memory": "CalcTensorSizeFromShape AllocBatchHbm SelectL2Allocator FreeMemory",
        "copy": "CopyH2D CopyFlowLaunch MakeSureTensorAtHost EnsureTensorAtOutMemory",
        "launch": "AtomicLaunchKernelWithFlag AicpuLaunchTfKernel ExecuteOpFunc LaunchHcomKernel",
        "sync": "SyncStream WaitEvents BranchPivot",
        "other": "Main CreateSession",
    }.items(),
)
def test_roles(role, types):
    assert {role_of(kind) for kind in types.split()} == {role}
