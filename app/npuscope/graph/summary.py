"""The facts of a graph and of a node, as plain data."""

import math
from collections.abc import Sequence
from typing import Any

from npuscope.graph.definitions import Description, TensorDesc, Value
from npuscope.graph.execute.context import compute_node_of
from npuscope.graph.model import GraphKind, Model, Node
from npuscope.graph.node_table import sharing_names, task_count
from npuscope.graph.timing.model import Timing, with_contents
from npuscope.graph.timing.origins import original_names
from npuscope.graph.value_text import is_private, value_text
from npuscope.model.errors import InputError
from npuscope.model.receipt import shown_path


def describe_model(model: Model, timing: Timing | None) -> dict[str, Any]:
    nodes = list(model.walk())
    edges = sum(len(node.in_edges) for node in nodes)
    control_edges = sum(edge.is_control for node in nodes for edge in node.in_edges)
    source = model.source
    return {
        "kind": model.kind.value,
        "name": model.root.name,
        "file": str(shown_path(source.path, source.archive)) if source else None,
        "stage": source.stage or None if source else None,
        "synthetic": model.synthetic,
        "nodes": len(nodes),
        "data_edges": edges - control_edges,
        "control_edges": control_edges,
        "subgraphs": len(model.graphs()) - 1,
        "kernels": timing.kernels if timing else None,
        "matched_kernels": timing.matched_kernels if timing else None,
        "warnings": [str(remark) for remark in model.receipt.warnings],
        "notes": [*map(str, model.receipt.notes), *(timing.notes if timing else ())],
    }


def describe_node(model: Model, node: Node, timing: Timing | None) -> dict[str, Any]:
    compute = compute_node_of(model, node)
    itself = node if model.kind is GraphKind.COMPUTE else None
    whole = with_contents([node])
    try:
        description, unreadable = node.definition.describe(), None
    except InputError as error:
        description, unreadable = Description(), str(error)
    attrs = description.attrs
    # The tensor descriptions of an execute graph are placeholders.
    tensors = Description() if model.kind is GraphKind.EXECUTE else description
    data_in = sorted((e for e in node.in_edges if not e.is_control), key=lambda edge: edge.input)
    data_out = sorted((e for e in node.out_edges if not e.is_control), key=lambda edge: edge.output)
    return {
        "name": node.name,
        "type": node.type,
        "graph": node.graph.name if node.graph else None,
        "compute_node": {"name": of.name, "type": of.type} if (of := compute or itself) else None,
        "device_ns": timing.device.total_ns(whole) if timing else None,
        "tasks": task_count(timing, whole),
        "shared_with": sharing_names(timing, node),
        "host_ns": timing.host.total_ns(whole) if timing else None,
        "inputs": [
            {"input": e.input, "node": e.source.name, "output": e.output}
            | _tensor(tensors.inputs, e.input)
            for e in data_in
        ],
        "outputs": [
            {"output": e.output, "node": e.target.name, "input": e.input}
            | _tensor(tensors.outputs, e.output)
            for e in data_out
        ],
        "control_inputs": [edge.source.name for edge in node.in_edges if edge.is_control],
        "control_outputs": [edge.target.name for edge in node.out_edges if edge.is_control],
        "subgraphs": [graph.name for graph in node.subgraphs],
        "fused_from": original_names(node),
        "attributes": {
            key: _plain(attrs[key])
            for key in sorted(attrs, key=lambda key: (is_private(key, node.name), key))
        },
        "unreadable": unreadable,
    }


def _tensor(descs: Sequence[TensorDesc], number: int) -> dict[str, Any]:
    desc = descs[number] if number < len(descs) else TensorDesc()
    shape = None if desc.shape is None else list(desc.shape)
    return {"shape": shape, "dtype": desc.dtype or None, "format": desc.layout or None}


def _plain(value: Value) -> Any:
    """What JSON has no form for becomes text."""
    if isinstance(value, tuple):
        return list(map(_plain, value))
    is_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    return value if is_number or value is None or isinstance(value, str) else value_text(value)
