"""Trees of `ge.proto` from descriptions: for new nodes, and graphs with no message to copy."""

from collections.abc import Mapping, Sequence
from typing import Any

from npuscope.graph.definitions import (
    Attrs,
    DataType,
    EmbeddedGraph,
    NamedAttrs,
    Tensor,
    TensorDesc,
    Value,
)
from npuscope.graph.formats.printer import UNKNOWN_FIELDS, Fields, Losses
from npuscope.graph.formats.schema import PLAIN_FIELDS
from npuscope.graph.formats.text import Tree
from npuscope.graph.model import SYNTHETIC_ATTR, Graph, Model, Node

NewNames = Mapping[Node | Graph, str]
"""Of those that are saved under another name than their own."""

NAME_NO_NODE = "Graph inputs and outputs that name no node were left out ({} in all)."

_KINDS: dict[type, tuple[str, str]] = {
    str: ("s", "STRING"),
    int: ("i", "INT"),
    float: ("f", "FLOAT"),
    bool: ("b", "BOOL"),
    bytes: ("bt", "BYTES"),
    TensorDesc: ("td", "TENSOR_DESC"),
    Tensor: ("t", "TENSOR"),
    EmbeddedGraph: ("g", "GRAPH"),
    NamedAttrs: ("func", "NAMED_ATTRS"),
    DataType: ("dt", "DATA_TYPE"),
}


def names_one_of(entry: str, names: set[str]) -> bool:
    """For an entry of a graph's inputs or outputs, which may lack its port."""
    return entry in names or entry.rpartition(":")[0] in names


class Describer:
    def __init__(self, new_names: NewNames, losses: Losses) -> None:
        self._new_names, self._losses = new_names, losses

    def model(self, model: Model) -> Fields:
        description = model.definition.describe()
        fields = self._fields("ModelDef", description.fields)
        groups = fields.pop("attr_groups", [])
        marked = model.root.definition.attr(SYNTHETIC_ATTR)
        label = {SYNTHETIC_ATTR: True} if model.synthetic and not marked else {}
        attrs = self._attrs({**label, **description.attrs})
        graphs = map(self._graph, model.graphs())
        return {**fields, "graph": graphs, "attr": attrs, "attr_groups": groups}

    def op(self, node: Node) -> Fields:
        description = node.definition.describe()
        entries = [""] * node.input_count
        for edge in node.in_edges:
            entry = f"{self._name(edge.source)}:{edge.output}"
            if edge.is_control:
                entries.append(entry)
            else:
                entries[edge.input] = entry
        outputs: Sequence[TensorDesc] = description.outputs
        if node.output_count > max((edge.output + 1 for edge in node.out_edges), default=0):
            outputs = [*outputs, *[TensorDesc()] * (node.output_count - len(outputs))]
        return {
            "name": [self._name(node)],
            "type": [node.type],
            "input": entries,
            "attr": self._attrs(description.attrs),
            **self._fields("OpDef", description.fields),
            "input_desc": map(self._desc, description.inputs),
            "output_desc": map(self._desc, outputs),
            "subgraph_name": map(self._name, node.subgraphs),
        }

    def _name(self, thing: Node | Graph) -> str:
        return self._new_names.get(thing, thing.name)

    def _graph(self, graph: Graph) -> Fields:
        description = graph.definition.describe()
        names = {node.name for node in graph.nodes}
        fields = self._fields("GraphDef", description.fields)
        for side in fields.keys() & {"input", "output"}:
            kept = [entry for entry in fields[side] if names_one_of(entry, names)]
            self._losses[NAME_NO_NODE] += len(fields[side]) - len(kept)
            fields[side] = kept
        ops, attrs = map(self.op, graph.nodes), self._attrs(description.attrs)
        return {"name": [self._name(graph)], **fields, "op": ops, "attr": attrs}

    def _desc(self, desc: TensorDesc) -> Fields:
        return {
            "name": [desc.name] if desc.name else [],
            "dtype": [desc.dtype] if desc.dtype else [],
            "shape": [] if desc.shape is None else [{"dim": desc.shape}],
            "layout": [desc.layout] if desc.layout else [],
            "attr": self._attrs(desc.attrs),
            **self._fields("TensorDescriptor", desc.fields),
        }

    def _fields(self, message: str, fields: Attrs) -> Tree:
        self._losses[UNKNOWN_FIELDS] += len(fields.keys() - PLAIN_FIELDS[message].keys())
        return {
            name: list(value) if isinstance(value, tuple) else [value]
            for name, value in fields.items()
            if name in PLAIN_FIELDS[message]
        }

    def _attrs(self, attrs: Attrs) -> list[Fields]:
        return [{"key": [key], "value": [self._attr(value)]} for key, value in attrs.items()]

    def _attr(self, value: Value) -> Fields:
        if isinstance(value, tuple):
            return self._list(value)
        return {} if value is None else {_KINDS[type(value)][0]: [self._value(value)]}

    def _list(self, items: tuple[Any, ...]) -> Fields:
        kinds = set(map(type, items))
        numbers = {type(one) for row in items for one in row} if kinds == {tuple} else {str}
        if numbers <= {int, float}:
            whole, row = ("float", "list_f") if float in numbers else ("int", "list_i")
            return {f"list_list_{whole}": [{f"list_{row}": [{row: one} for one in items]}]}
        if len(kinds) == 1 and (kind := _KINDS.get(kinds.pop())):
            field = "na" if kind[0] == "func" else kind[0]
            return {"list": [{field: map(self._value, items), "val_type": [f"VT_LIST_{kind[1]}"]}]}
        self._losses["Lists that mix kinds of value were emptied ({} in all)."] += bool(items)
        return {"list": [{}]}

    def _value(self, value: Value) -> object:
        match value:
            case TensorDesc():
                return self._desc(value)
            case Tensor():
                self._losses["Weight data was left out ({} bytes)."] += value.data_bytes
                return {"desc": [self._desc(value.desc)]}
            case NamedAttrs():
                return {"name": [value.name], "attr": self._attrs(value.attrs)}
            case EmbeddedGraph():
                text = "Nodes of graphs inside attributes were left out ({} in all)."
                self._losses[text] += value.node_count
                return {"name": [value.name]}
            case DataType():
                return value.number
        return value
