"""A synthetic execute graph of the demo's training step, with the compute graph that it runs."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from npuscope.demo import graph_tables as tables
from npuscope.demo.graph_compute import (
    ON_NPU,
    RUNTIME_DTYPES,
    DemoNode,
    add_node,
    compute_graph,
    training_step,
)
from npuscope.demo.network import DemoTensor
from npuscope.graph.definitions import Definition, Description, TensorDesc, Value
from npuscope.graph.formats.writer import write_ge_proto
from npuscope.graph.model import (
    CONTROL,
    SYNTHETIC_ATTR,
    Graph,
    GraphKind,
    Model,
    Node,
    Port,
    connect,
)
from npuscope.model.progress import Progress

COMPUTE_GRAPH = Path("ge_proto_00000013_graph_1_ComputeGraphBeforeLowering.txt")
EXECUTE_GRAPH = Path("ge_proto_00000015_graph_0_ExecuteGraphAfterSplit.txt")

# GE writes a description for every port, though it says nothing. They are most of a dump's size.
_FORMATS = {"format_for_int": 2, "origin_format_for_int": 2, "origin_shape_initialized": False}
_PLACEHOLDER = TensorDesc("", "DT_FLOAT", (), "ND", _FORMATS, ON_NPU)
_STREAM_FEED = -1


def write_demo_graphs(folder: Path) -> None:
    nodes = training_step()
    write_graph(folder / COMPUTE_GRAPH, compute_graph(nodes))
    write_graph(folder / EXECUTE_GRAPH, execute_graph(nodes))


def write_graph(path: Path, root: Graph) -> None:
    write_ge_proto(Model(root, GraphKind.COMPUTE), path, Progress())


def execute_graph(nodes: Sequence[DemoNode]) -> Graph:
    return _Builder(nodes).root


@dataclass(frozen=True, slots=True)
class _TensorOutputs:
    """The kernel outputs that stand for one tensor in Main."""

    shape: Port
    address: Port
    guarder: Node | None = None


class _Builder:
    def __init__(self, nodes: Sequence[DemoNode]) -> None:
        self._counter = count()
        self._strings = tables.BufferWriter()
        self._kernels = tables.BufferWriter()
        self._infos = tables.BufferWriter()
        self._compute: tuple[DemoNode, int] | None = None
        self._held: dict[str, _TensorOutputs] = {}
        self._exports: list[Port] = []  # Init's outputs, which are Main's inputs
        self._init, self._main, de_init = (
            Graph(f"{stage}_{next(self._counter)}") for stage in ("Init", "Main", "DeInit")
        )
        self._stream = self._add(self._main, "Data", index=_STREAM_FEED)
        pool = self._imported(self._add(self._init, "CreateL1Allocator"))
        self._allocator = self._add(self._main, "SelectL2Allocator", self._stream, pool)
        for node in nodes:
            self._lower(node)
        self._compute = None
        session = self._add(self._init, "CreateSession", GuarderNodeType="DestroySession")
        self._add(self._init, "InnerNetOutput", *self._exports, session, outputs=0)
        ended = self._add(de_init, "InnerData", index=0)
        self._add(de_init, "DestroySession", ended, outputs=0, ReleaseResourceIndex=0)
        self.root = self._root(de_init, nodes)

    def _root(self, de_init: Graph, nodes: Sequence[DemoNode]) -> Graph:
        root = Graph("ROOT")
        *exports, session = _outputs(self._add(root, "Init", outputs=len(self._exports) + 1))
        self._add(root, "Main", *exports, outputs=0)
        self._add(root, "DeInit", session, outputs=0)
        for node, stage in zip(root.nodes, (self._init, self._main, de_init), strict=True):
            node.subgraphs = [stage]
        fed, returned = (
            {tensor.name: (RUNTIME_DTYPES[tensor.dtype], tensor.shape) for tensor in tensors}
            for tensors in (nodes[0].outputs, nodes[-1].inputs)
        )
        attrs: dict[str, Value] = {
            "ComputeNodeInfo": self._infos.packed(),
            "KernelExtendInfo": self._kernels.packed(),
            "ModelDesc": tables.model_desc(fed, returned),
            "buffer": self._strings.packed(),
            SYNTHETIC_ATTR: True,
        }
        root.definition = Definition(Description(attrs))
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
        split = self._add(self._main, "SplitDataTensor", data, self._allocator, outputs=2)
        self._held[node.outputs[0].name] = _TensorOutputs(split, Port(split.node, 1))

    def _weight(self, node: DemoNode) -> None:
        address = self._const(self._init, 0x1240_0000_0000 + (len(self._exports) << 26))
        shape, data = _outputs(self._add(self._init, "SplitConstTensor", address, outputs=2))
        self._held[node.outputs[0].name] = _TensorOutputs(
            self._imported(shape), self._imported(data)
        )

    def _operator(self, node: DemoNode) -> None:
        init, main, inputs = self._init, self._main, [self._held[one.name] for one in node.inputs]
        kind = self._add(init, "Const", value=f"{node.type}\0".encode(), is_string=True)
        infer, tile, binary = (
            self._imported(self._add(init, finder, kind))
            for finder in ("FindInferShapeFunc", "FindTilingFunc", "SinkNodeBinWithHandle")
        )
        shapes = [held.shape for held in inputs]
        inferred = self._add(main, "InferShape", *shapes, infer, outputs=len(node.outputs))
        outputs = list(map(self._allocate, node.outputs, _outputs(inferred)))
        tiling = self._add(main, "Tiling", *shapes, *(held.shape for held in outputs), tile)
        addresses = (held.address for held in inputs + outputs)
        launch = self._add(main, "LaunchKernelWithHandle", self._stream, binary, tiling, *addresses)
        _free_after(launch.node, inputs + outputs)

    def _allocate(self, tensor: DemoTensor, shape: Port) -> _TensorOutputs:
        main = self._main
        dtype = self._const(main, RUNTIME_DTYPES[tensor.dtype])
        size = self._add(main, "CalcTensorSizeFromStorage", dtype, shape)
        memory = self._add(main, "AllocMemHbm", self._allocator, size, GuarderNodeType="FreeMemory")
        guarder = self._add(main, "FreeMemory", memory, outputs=0, ReleaseResourceIndex=0)
        self._held[tensor.name] = _TensorOutputs(shape, memory, guarder.node)
        return self._held[tensor.name]

    def _result(self, node: DemoNode) -> None:
        main, held = self._main, self._held[node.inputs[0].name]
        launch = main.nodes[-1]
        given = self._add(main, "OutputData")
        ensured = self._add(main, "EnsureTensorAtOutMemory", held.shape, held.address, given)
        connect(launch, CONTROL, ensured.node, CONTROL)
        alias = replace(_PLACEHOLDER, attrs={"RefFromIndex": 0, "RefFromNode": given.node.name})
        description = ensured.node.definition.describe()
        ensured.node.definition = Definition(replace(description, outputs=[alias]))
        _free_after(ensured.node, [held])
        self._add(main, "NetOutput", ensured, outputs=0, name="NetOutput")

    def _const(self, graph: Graph, number: int) -> Port:
        return self._add(graph, "Const", value=struct.pack("<q", number), is_string=False)

    def _imported(self, from_init: Port) -> Port:
        self._exports.append(from_init)
        compute, self._compute = self._compute, None  # GE gives InnerData no compute node
        inner = self._add(self._main, "InnerData", index=len(self._exports) - 1)
        self._compute = compute
        return inner

    def _add(
        self,
        graph: Graph,
        kind: str,
        *inputs: Port,
        outputs: int = 1,
        name: str = "",
        **attrs: Value,
    ) -> Port:
        """Gives the new kernel's first output."""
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
        return Port(add_node(graph, name, kind, inputs, attrs, *descs), 0)


def _outputs(first: Port) -> list[Port]:
    return [Port(first.node, number) for number in range(first.node.output_count)]


def _dtypes(tensors: Sequence[DemoTensor]) -> list[int]:
    return [RUNTIME_DTYPES[tensor.dtype] for tensor in tensors]


def _free_after(user: Node, tensors: Sequence[_TensorOutputs]) -> None:
    for held in tensors:
        if held.guarder:
            connect(user, CONTROL, held.guarder, CONTROL)
