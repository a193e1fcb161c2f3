"""A synthetic execute graph of the demo's forward pass, with the compute graph that it runs."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from pathlib import Path

from npuscope.demo import graph_tables as tables
from npuscope.demo import network
from npuscope.demo.graph_compute import RUNTIME_DTYPES, DemoNode, compute_graph, forward_pass
from npuscope.demo.graph_text import Attribute, GraphDef, Op, tensor_desc, write_model
from npuscope.demo.network import DemoTensor

COMPUTE_GRAPH = Path("ge_proto_00000013_graph_1_ComputeGraphBeforeLowering.txt")
EXECUTE_GRAPH = Path("ge_proto_00000015_graph_0_ExecuteGraphAfterSplit.txt")

# GE writes a description for every port, though it says nothing. They are most of a dump's size.
_PLACEHOLDER_ATTRS: dict[str, Attribute] = {
    "format_for_int": 2,
    "origin_format_for_int": 2,
    "origin_shape_initialized": False,
}
_PLACEHOLDER = tensor_desc("DT_FLOAT", (), _PLACEHOLDER_ATTRS)
_STREAM_FEED = -1


def write_demo_graphs(folder: Path) -> None:
    nodes = forward_pass(network.LAYERS)
    write_model(folder / COMPUTE_GRAPH, [compute_graph(nodes)])
    write_model(folder / EXECUTE_GRAPH, _ExecuteGraphBuilder(nodes).graphs)


def write_execute_graph(path: Path, nodes: int) -> None:
    """With as few transformer blocks as give at least that many nodes."""
    bare, with_one = (
        sum(len(graph.ops) for graph in _ExecuteGraphBuilder(forward_pass(blocks)).graphs)
        for blocks in (0, 1)
    )
    blocks = max(ceil((nodes - bare) / (with_one - bare)), 0)
    write_model(path, _ExecuteGraphBuilder(forward_pass(blocks)).graphs)


@dataclass(frozen=True, slots=True)
class _TensorOutputs:
    """The kernel outputs that stand for one tensor in Main."""

    shape: str
    address: str
    guarder: Op | None = None


class _ExecuteGraphBuilder:
    def __init__(self, nodes: Sequence[DemoNode]) -> None:
        self._counter = count()
        self._strings, self._kernels, self._infos = (
            tables.BufferWriter(),
            tables.BufferWriter(),
            tables.BufferWriter(),
        )
        self._compute: tuple[DemoNode, int] | None = None
        self._held: dict[DemoTensor, _TensorOutputs] = {}
        self._exports: list[str] = []  # Init's outputs, which are Main's inputs
        self._init, self._main, de_init = (
            GraphDef(f"{stage}_{next(self._counter)}") for stage in ("Init", "Main", "DeInit")
        )
        self._stream = _out(self._add(self._main, "Data", index=_STREAM_FEED))
        pool = self._imported(_out(self._add(self._init, "CreateL1Allocator")))
        self._allocator = _out(self._add(self._main, "SelectL2Allocator", self._stream, pool))
        for node in nodes:
            self._lower(node)
        self._compute = None
        session = self._add(self._init, "CreateSession", GuarderNodeType="DestroySession")
        self._add(self._init, "InnerNetOutput", *self._exports, _out(session), outputs=0)
        ended = self._add(de_init, "InnerData", index=0)
        self._add(de_init, "DestroySession", _out(ended), outputs=0, ReleaseResourceIndex=0)
        self.graphs = [self._root(de_init, nodes), self._init, de_init, self._main]

    def _root(self, de_init: GraphDef, nodes: Sequence[DemoNode]) -> GraphDef:
        root, exported = GraphDef("ROOT"), len(self._exports)
        init = self._add(root, "Init", outputs=exported + 1)
        init.subgraph = self._init.name
        inputs = (_out(init, port) for port in range(exported))
        self._add(root, "Main", *inputs, outputs=0).subgraph = self._main.name
        self._add(root, "DeInit", _out(init, exported), outputs=0).subgraph = de_init.name
        fed, returned = (
            {tensor.name: (RUNTIME_DTYPES[tensor.dtype], tensor.shape) for tensor in tensors}
            for tensors in (nodes[0].outputs, nodes[-1].inputs)
        )
        root.attrs = {
            "ComputeNodeInfo": self._infos.packed(),
            "KernelExtendInfo": self._kernels.packed(),
            "ModelDesc": tables.model_desc(fed, returned),
            "buffer": self._strings.packed(),
        }
        return root

    def _lower(self, node: DemoNode) -> None:
        anchors = node.input_anchors, [(port, 1) for port in range(len(node.outputs))]
        dtypes = _dtypes(node.inputs), _dtypes(node.outputs)
        attrs = tables.runtime_attrs([tables.attr_value(one) for one in node.attrs.values()])
        info = tables.compute_node_info(self._strings, node.name, node.type, anchors, dtypes, attrs)
        self._compute = node, self._infos.add(info)
        lower = {"Data": self._feed, "Const": self._weight, "NetOutput": self._result}
        lower.get(node.type, self._operator)(node)

    def _feed(self, node: DemoNode) -> None:
        data = self._add(self._main, "Data", index=0)
        split = self._add(self._main, "SplitDataTensor", _out(data), self._allocator, outputs=2)
        self._held[node.outputs[0]] = _TensorOutputs(_out(split), _out(split, 1))

    def _weight(self, node: DemoNode) -> None:
        address = self._const(self._init, 0x1240_0000_0000 + (len(self._exports) << 26))
        split = self._add(self._init, "SplitConstTensor", address, outputs=2)
        shape, data = self._imported(_out(split)), self._imported(_out(split, 1))
        self._held[node.outputs[0]] = _TensorOutputs(shape, data)

    def _operator(self, node: DemoNode) -> None:
        init, main, inputs = self._init, self._main, [self._held[one] for one in node.inputs]
        kind = _out(self._add(init, "Const", value=f"{node.type}\0".encode(), is_string=True))
        infer, tile, binary = (
            self._imported(_out(self._add(init, finder, kind)))
            for finder in ("FindInferShapeFunc", "FindTilingFunc", "SinkNodeBinWithHandle")
        )
        shapes = [held.shape for held in inputs]
        inferred = self._add(main, "InferShape", *shapes, infer, outputs=len(node.outputs))
        outputs = [self._allocate(one, _out(inferred, n)) for n, one in enumerate(node.outputs)]
        tiling = self._add(main, "Tiling", *shapes, *(held.shape for held in outputs), tile)
        addresses = (held.address for held in inputs + outputs)
        arguments = self._stream, binary, _out(tiling), *addresses
        _free_after(self._add(main, "LaunchKernelWithHandle", *arguments), inputs + outputs)

    def _allocate(self, tensor: DemoTensor, shape: str) -> _TensorOutputs:
        main = self._main
        dtype = self._const(main, RUNTIME_DTYPES[tensor.dtype])
        size = _out(self._add(main, "CalcTensorSizeFromStorage", dtype, shape))
        memory = self._add(main, "AllocMemHbm", self._allocator, size, GuarderNodeType="FreeMemory")
        guarder = self._add(main, "FreeMemory", _out(memory), outputs=0, ReleaseResourceIndex=0)
        self._held[tensor] = _TensorOutputs(shape, _out(memory), guarder)
        return self._held[tensor]

    def _result(self, node: DemoNode) -> None:
        main, held = self._main, self._held[node.inputs[0]]
        launch = main.ops[-1]
        given = self._add(main, "OutputData")
        ensured = self._add(main, "EnsureTensorAtOutMemory", held.shape, held.address, _out(given))
        ensured.inputs.append(_out(launch, -1))
        alias: dict[str, Attribute] = {"RefFromIndex": 0, "RefFromNode": given.name}
        ensured.output_descs = [tensor_desc("DT_FLOAT", (), alias)]
        _free_after(ensured, [held])
        self._add(main, "NetOutput", _out(ensured), outputs=0, name="NetOutput")

    def _const(self, graph: GraphDef, number: int) -> str:
        return _out(self._add(graph, "Const", value=struct.pack("<q", number), is_string=False))

    def _imported(self, from_init: str) -> str:
        self._exports.append(from_init)
        compute, self._compute = self._compute, None  # GE gives InnerData no compute node
        inner = self._add(self._main, "InnerData", index=len(self._exports) - 1)
        self._compute = compute
        return _out(inner)

    def _add(
        self,
        graph: GraphDef,
        kind: str,
        *inputs: str,
        outputs: int = 1,
        name: str = "",
        **attrs: Attribute,
    ) -> Op:
        prefix = kind
        if self._compute:
            node, index = self._compute
            prefix, attrs["ComputeNodeIndex"] = f"{kind}_{node.name}", index
            if graph is self._main:
                attrs["priority"] = 10 * index + (9 if kind.startswith("Launch") else 0)
        name = name or f"{prefix}_{next(self._counter)}"
        record = tables.kernel_extend_info(self._strings, name, kind)
        attrs["KernelExtendInfoIndex"] = self._kernels.add(record)
        descs = [_PLACEHOLDER] * len(inputs), [_PLACEHOLDER] * outputs
        graph.ops.append(Op(name, kind, list(inputs), attrs, *descs))
        return graph.ops[-1]


def _out(op: Op, port: int = 0) -> str:
    return f"{op.name}:{port}"


def _dtypes(tensors: Sequence[DemoTensor]) -> list[int]:
    return [RUNTIME_DTYPES[tensor.dtype] for tensor in tensors]


def _free_after(user: Op, tensors: Sequence[_TensorOutputs]) -> None:
    for held in tensors:
        if held.guarder:
            held.guarder.inputs.append(_out(user, -1))
