"""GE's dump in ONNX text, where tensor descriptions are flattened into attributes."""

import contextlib
import json
import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from npuscope.graph.definitions import Description, Tensor, TensorDesc, Value
from npuscope.graph.formats.assembly import MAX_PORTS, FlatGraph, FlatModel, texts
from npuscope.graph.formats.files import GraphFile
from npuscope.graph.formats.messages import LazyDefinition, float32, last, plain_fields
from npuscope.graph.formats.schema import PLAIN_FIELDS
from npuscope.graph.formats.text import Tree, parse_file, text_of
from npuscope.graph.model import Graph, Node
from npuscope.model.progress import Progress

_PORT_KEY = re.compile(r"(input|output)_desc_(?:(.+):)?(\d{1,5})")
_SINGLE: dict[str, Callable[[Any], Value]] = {"i": int, "f": float32, "s": text_of}
_LISTS: dict[str, Callable[[Any], Value]] = {"ints": int, "floats": float32, "strings": text_of}
_EMPTY: dict[str, Value] = {"INT": 0, "FLOAT": 0.0, "STRING": ""}
_GE_KEYS = {
    "origin_dtype": "origin_data_type",
    "origin_layout": "origin_format",
}
_TENSOR_PARTS = ("_desc_dtype", "_desc_shape", "_desc_layout", "_desc_device_type", "_data")


def read_ge_onnx(file: GraphFile, progress: Progress) -> FlatModel:
    tree, damage = parse_file(file, progress)
    flat = FlatModel(damage=damage, records_owners=False)
    graphs = tree.get("graph", [])[:1]
    for graph_tree in graphs:
        graph = FlatGraph(Graph(text_of(last(graph_tree, "name"))))
        flat.graphs.append(graph)
        for node in graph_tree.get("node", ()):
            progress.check()
            type_, attributes = text_of(last(node, "op_type")), node.get("attribute", ())
            if type_ in ("subgraph", "ge:subgraph"):
                graphs += [inner for one in attributes for inner in one.get("g", ())]
                continue
            definition = _OnnxNode(attributes)
            name, type_ = text_of(last(node, "name")), type_.removeprefix("ge:")
            ports = definition.port_count("input"), definition.port_count("output")
            graph.add(Node(name, type_, *ports, definition), texts(node, "input"), [])
    flat.receipt.note(
        "A ge_onnx dump has no graph attributes or execute tables, and does not say which node"
        " owns a subgraph. For those, dump with DUMP_GRAPH_FORMAT=ge_proto"
    )
    return flat


class _OnnxNode(LazyDefinition):
    __slots__ = ("_attributes",)

    def __init__(self, attributes: list[Tree]) -> None:
        self._attributes = {text_of(last(one, "name")): one for one in attributes}
        for key, attribute in self._attributes.items():
            if key.endswith("_data") and f"{key[:-5]}_desc_dtype" in self._attributes:
                size = int(last(attribute, "data_bytes", 0)) + len(last(attribute, "s"))
                self._attributes[key] = {"i": [size]}

    def port_count(self, side: str) -> int:
        count = int(last(self._attributes.get(f"{side}_desc_nums", {}), "i", 0))
        return count if 0 <= count <= MAX_PORTS else 0

    def _attr(self, key: str) -> Value:
        if f"{key}_desc_dtype" in self._attributes:
            return self._describe().attrs.get(key)
        return _value(self._attributes[key]) if key in self._attributes else None

    def _describe(self) -> Description:
        attrs: dict[str, Value] = {}
        fields: Tree = {}
        ports: defaultdict[tuple[str, int], dict[str, Value]] = defaultdict(dict)
        for key, attribute in self._attributes.items():
            value = _value(attribute)
            if (port := _PORT_KEY.fullmatch(key)) and int(port[3]) < self.port_count(port[1]):
                ports[port[1], int(port[3])] |= {port[2]: value} if port[2] else _from_json(value)
            elif key in PLAIN_FIELDS["OpDef"]:
                fields[key] = _values(value)
            elif key not in ("input_desc_nums", "output_desc_nums"):
                attrs[key] = value
        tensors = [key.removesuffix("_desc_dtype") for key in attrs if key.endswith("_desc_dtype")]
        for key in tensors:
            parts = {part: attrs.pop(key + part) for part in _TENSOR_PARTS if key + part in attrs}
            size = parts.pop("_data", 0)
            desc = _desc({part.removeprefix("_desc_"): value for part, value in parts.items()})
            attrs[key] = Tensor(desc, size if isinstance(size, int) else 0)
        inputs, outputs = (
            tuple(_desc(ports[side, number]) for number in range(self.port_count(side)))
            for side in ("input", "output")
        )
        return Description(attrs, inputs, outputs, plain_fields("OpDef", fields))


def _value(attribute: Tree) -> Value:
    for name, values in attribute.items():
        if name in _SINGLE:
            return _SINGLE[name](values[-1])
        if name in _LISTS:
            return tuple(map(_LISTS[name], values))
    kind = text_of(last(attribute, "type"))
    return () if kind.endswith("S") else _EMPTY.get(kind)


def _values(value: Value) -> list[Any]:
    return list(value) if isinstance(value, tuple) else [value]


def _from_json(text: Value) -> dict[str, Value]:
    """A node with many ports has one JSON object for each."""
    with contextlib.suppress(ValueError):
        if isinstance(parts := json.loads(str(text)), dict):
            return {key: _json_value(value) for key, value in parts.items()}
    return {"description": text}


def _json_value(value: Any) -> Value:
    if isinstance(value, list):
        return tuple(map(_json_value, value))
    if isinstance(value, float):
        return float32(value)
    return value if isinstance(value, int | str) else json.dumps(value)


def _desc(parts: dict[str, Value]) -> TensorDesc:
    name, dtype, layout = (str(parts.pop(key, "")) for key in ("name", "dtype", "layout"))
    dims = parts.pop("shape", None)
    if isinstance(dims, str):
        dims = tuple(re.findall(r"-?\d+", dims))
    shape = None if dims is None else tuple(map(int, _values(dims)))
    plain = PLAIN_FIELDS["TensorDescriptor"]
    fields = {key: _values(value) for key, value in parts.items() if key in plain}
    attrs = {
        _GE_KEYS.get(key, key.removeprefix("attr_")): value
        for key, value in parts.items()
        if key not in plain
    }
    return TensorDesc(name, dtype, shape, layout, attrs, plain_fields("TensorDescriptor", fields))
