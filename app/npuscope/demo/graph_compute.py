"""The demo's forward pass as a compute graph."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from npuscope.demo import network
from npuscope.demo.graph_tables import Anchor
from npuscope.demo.graph_text import Attribute, GraphDef, Op, tensor_desc
from npuscope.demo.network import BF16, FLOAT, INT64, DemoTensor

RUNTIME_DTYPES = {FLOAT: 0, INT64: 9, BF16: 27}
_DTYPE_NAMES = {FLOAT: "DT_FLOAT", INT64: "DT_INT64", BF16: "DT_BF16"}
_REQUIRED, _OPTIONAL = 0, 1
# By type: the declared inputs, with "?" after optional ones, and the attributes.
_DECLARED: dict[str, tuple[str, dict[str, Attribute]]] = {
    "Data": ("", {"index": 0}),
    "GatherV2": ("x indices", {"batch_dims": 0}),
    "LayerNormV4": ("x gamma? beta?", {"normalized_shape": [network.HIDDEN], "epsilon": 1e-5}),
    "MatMulV3": ("x1 x2 bias?", {"transpose_x1": False, "transpose_x2": True, "offset_x": 0}),
    "FlashAttentionScore": ("qkv mask?", {"head_num": network.HEADS, "input_layout": "BSH"}),
    "Gelu": ("x", {}),
    "Add": ("x1 x2", {}),
    "CrossEntropyLoss": ("input target weight?", {"reduction": "mean", "ignore_index": -100}),
}


@dataclass(frozen=True, slots=True)
class DemoNode:
    name: str
    type: str
    inputs: tuple[DemoTensor, ...] = ()
    outputs: tuple[DemoTensor, ...] = ()
    declared_inputs: Sequence[str] = ()
    attrs: dict[str, Attribute] = field(default_factory=dict)

    @property
    def input_anchors(self) -> list[Anchor]:
        """The unconnected inputs are the last ones."""
        count = len(self.inputs)
        return [(min(port, count), int(port < count)) for port in range(len(self.declared_inputs))]


def forward_pass(blocks: int) -> list[DemoNode]:
    """Producers come before their consumers."""
    nodes = [_node(network.TOKEN_IDS.name, "Data", (), (network.TOKEN_IDS,))]
    for layer in network.transformer(blocks):
        for module in layer.modules:
            if module.weight:
                nodes.append(_node(f"{module.scope}/weight", "Const", (), (module.weight,)))
            kernel = module.compiled.kernel
            nodes.append(_node(kernel.name, kernel.type, kernel.inputs, kernel.outputs))
    return [*nodes, _node("Node_Output", "NetOutput", nodes[-1].outputs, ())]


def compute_graph(nodes: Sequence[DemoNode]) -> GraphDef:
    graph, producers = GraphDef("synthetic_transformer"), dict[DemoTensor, str]()
    for node in nodes:
        unused = max(len(node.declared_inputs) - len(node.inputs), 0)
        inputs = [producers[tensor] for tensor in node.inputs] + [""] * unused
        input_descs = [*map(_desc, node.inputs), *[""] * unused]
        output_descs = [*map(_desc, node.outputs)]
        graph.ops.append(Op(node.name, node.type, inputs, _attrs(node), input_descs, output_descs))
        producers |= {tensor: f"{node.name}:{port}" for port, tensor in enumerate(node.outputs)}
    return graph


def _node(
    name: str, kind: str, inputs: tuple[DemoTensor, ...], outputs: tuple[DemoTensor, ...]
) -> DemoNode:
    declared, attrs = _DECLARED.get(kind, ("", {}))
    return DemoNode(name, kind, inputs, outputs, declared.split(), attrs)


def _desc(tensor: DemoTensor) -> str:
    return tensor_desc(_DTYPE_NAMES[tensor.dtype], tensor.shape)


def _attrs(node: DemoNode) -> dict[str, Attribute]:
    names = [name.rstrip("?") for name in node.declared_inputs]
    kinds = [_OPTIONAL if name.endswith("?") else _REQUIRED for name in node.declared_inputs]
    declarations: dict[str, Sequence[str] | Sequence[int]] = {
        "_input_name_key": names,
        "_input_name_value": range(len(names)),
        "_ir_attr_names": list(node.attrs),
        "_ir_inputs_key": names,
        "_ir_inputs_value": kinds,
    }
    return node.attrs | {key: items for key, items in declarations.items() if items}
