"""The demo's training step as a compute graph."""

from collections.abc import Sequence
from dataclasses import dataclass

from npuscope.demo import network
from npuscope.demo.graph_tables import Anchor
from npuscope.demo.network import BF16, FLOAT, INT64, DemoTensor, Kernel
from npuscope.graph.definitions import Attrs, Definition, Description, TensorDesc, Value
from npuscope.graph.model import SYNTHETIC_ATTR, Graph, Node, Port, connect

RUNTIME_DTYPES = {FLOAT: 0, INT64: 9, BF16: 27}
ON_NPU = {"device_type": "NPU"}
_DTYPE_NAMES = {FLOAT: "DT_FLOAT", INT64: "DT_INT64", BF16: "DT_BF16"}
_REQUIRED, _OPTIONAL = 0, 1
# By type: the declared inputs, with "?" after optional ones, and the attributes.
_DECLARED: dict[str, tuple[str, Attrs]] = {
    "Data": ("", {"index": 0}),
    "GatherV2": ("x indices", {"batch_dims": 0}),
    "LayerNormV4": ("x gamma? beta?", {"normalized_shape": (network.HIDDEN,), "epsilon": 1e-5}),
    "MatMulV3": ("x1 x2 bias?", {"transpose_x1": False, "transpose_x2": True, "offset_x": 0}),
    "FlashAttentionScore": (
        "query key value mask?",
        {"head_num": network.HEADS, "input_layout": "BSH"},
    ),
    "Const": ("", {}),
    "NetOutput": ("", {}),
    "Gelu": ("x", {}),
    "Add": ("x1 x2", {}),
    "CrossEntropyLoss": ("input target weight?", {"reduction": "mean", "ignore_index": -100}),
    "CrossEntropyLossGrad": ("log_prob target weight?", {"reduction": "mean"}),
    "LayerNormGradV3": ("dy x gamma", {}),
    "GeluGrad": ("dy x", {}),
    "TensorMove": ("x", {}),
    "FlashAttentionScoreGrad": ("query key value dy softmax_sum", {"head_num": network.HEADS}),
    "EmbeddingDenseGrad": ("grad indices", {"num_weights": network.VOCABULARY}),
    "LpNormV2": ("x", {"p": 2.0}),
    "ApplyAdamWV2": ("var m v grad", {"weight_decay": 0.01}),
}


@dataclass(frozen=True, slots=True)
class DemoNode:
    name: str
    type: str
    inputs: tuple[DemoTensor, ...] = ()
    outputs: tuple[DemoTensor, ...] = ()
    transposes: tuple[bool, ...] = ()

    @property
    def declared_inputs(self) -> list[str]:
        return _DECLARED[self.type][0].split()

    @property
    def attrs(self) -> Attrs:
        own = {f"transpose_x{number}": one for number, one in enumerate(self.transposes, 1)}
        return {**_DECLARED[self.type][1], **own}

    @property
    def input_anchors(self) -> list[Anchor]:
        """The unconnected inputs are the last ones."""
        count = len(self.inputs)
        return [(min(port, count), int(port < count)) for port in range(len(self.declared_inputs))]


def forward_pass(blocks: int) -> list[DemoNode]:
    """Producers come before their consumers."""
    nodes = [DemoNode(network.TOKEN_IDS.name, "Data", (), (network.TOKEN_IDS,))]
    for layer in network.transformer(blocks):
        for module in layer.modules:
            if module.weight:
                nodes.append(DemoNode(f"{module.scope}/weight", "Const", (), (module.weight,)))
            nodes.append(_node(module.compiled))
    return [*nodes, DemoNode("Node_Output", "NetOutput", nodes[-1].outputs, ())]


def training_step() -> list[DemoNode]:
    """A node for each kernel that computes, in their order. The result is the loss."""
    *nodes, result = forward_pass(network.LAYERS)
    modules = [module for layer in network.transformer() for module in layer.modules]
    weights = [module.weight for module in modules if module.weight]
    nodes += (_node(kernel) for module in reversed(modules) for kernel in module.gradients)
    nodes += map(_node, map(network.gradient_norm, weights))
    for update in map(network.weight_update, weights):
        nodes += (
            DemoNode(f"{update.name}/{name}", "Const", (), (moment,))
            for name, moment in zip("mv", update.inputs[1:3], strict=True)
        )
        nodes.append(_node(update))
    return [*nodes, result]


def _node(kernel: Kernel) -> DemoNode:
    return DemoNode(kernel.name, kernel.type, kernel.inputs, kernel.outputs, kernel.transposes)


def compute_graph(nodes: Sequence[DemoNode]) -> Graph:
    graph = Graph("synthetic_transformer", Definition(Description({SYNTHETIC_ATTR: True})))
    producers: dict[str, Port] = {}  # by name, which a view shares
    for node in nodes:
        unused = [TensorDesc()] * (len(node.declared_inputs) - len(node.inputs))
        descs = [*map(_desc, node.inputs), *unused], [*map(_desc, node.outputs)]
        sources = [producers[tensor.name] for tensor in node.inputs]
        added = add_node(graph, node.name, node.type, sources, _attrs(node), *descs)
        producers |= {tensor.name: Port(added, port) for port, tensor in enumerate(node.outputs)}
    return graph


def add_node(
    graph: Graph,
    name: str,
    kind: str,
    sources: Sequence[Port],
    attrs: Attrs,
    inputs: Sequence[TensorDesc],
    outputs: Sequence[TensorDesc],
) -> Node:
    description = Description(attrs, inputs, outputs, {"id": len(graph.nodes)})
    node = Node(name, kind, len(inputs), len(outputs), Definition(description), graph)
    graph.nodes.append(node)
    for number, (source, output) in enumerate(sources):
        connect(source, output, node, number)
    return node


def _desc(tensor: DemoTensor) -> TensorDesc:
    return TensorDesc("", _DTYPE_NAMES[tensor.dtype], tensor.shape, "ND", {}, ON_NPU)


def _attrs(node: DemoNode) -> Attrs:
    names = [name.rstrip("?") for name in node.declared_inputs]
    kinds = [_OPTIONAL if name.endswith("?") else _REQUIRED for name in node.declared_inputs]
    declarations: dict[str, Sequence[Value]] = {
        "_input_name_key": names,
        "_input_name_value": range(len(names)),
        "_ir_attr_names": list(node.attrs),
        "_ir_inputs_key": names,
        "_ir_inputs_value": kinds,
    }
    return {**node.attrs, **{key: tuple(items) for key, items in declarations.items() if items}}
