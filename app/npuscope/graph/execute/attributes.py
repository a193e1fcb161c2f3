"""The attributes that GE puts on an execute graph, in words."""

from collections.abc import Iterator

from npuscope.graph.definitions import Attrs, Description, Value
from npuscope.graph.execute.groups import STAGES
from npuscope.graph.execute.lowering import COMPUTE_NODE_INDEX, KERNEL_INDEX, int_attr
from npuscope.graph.execute.tables import COMPUTE_NODES, KERNELS, MODEL_DESC, STRINGS, Tables
from npuscope.graph.model import Edge, Node
from npuscope.graph.value_text import Row, bytes_text, value_text
from npuscope.model.fields import Link, LinkedText
from npuscope.model.translation import say, translatable
from npuscope.model.units import short_size

_SPECIAL_FEEDS = {
    -1: translatable("the stream"),
    -2: translatable("the allocator"),
    -3: translatable("the events"),
    -4: translatable("the notifies"),
}
_TABLES = {
    STRINGS: translatable("the strings that the other tables refer to"),
    COMPUTE_NODES: translatable("the ports and attributes of each compute node"),
    KERNELS: translatable("the name and type of each kernel"),
    MODEL_DESC: translatable("the model's inputs, outputs and streams"),
    "DfxExtendInfo": translatable("diagnostic data, which is not decoded"),
}
_PLAIN = {
    "is_string": translatable("whether the value is text"),
    "priority": translatable("among kernels that are ready, the lowest runs first"),
    "graph": translatable("the graph that it belongs to; GE declares this and does not use it"),
    "stage": translatable("the stage that it runs in; GE declares this and does not use it"),
    "_compute_graph": translatable(
        "the compute graph that this was lowered from; normally only in memory"
    ),
    "SpaceRegistry": translatable(
        "the registry of operator implementations; normally only in memory"
    ),
    "ExternalFileConstantDir": translatable(
        "the folder of external weights; normally only in memory"
    ),
    "_pass_changed_info": translatable(
        "which outputs a pass replaced by which; normally only in memory"
    ),
}
_NUMBER_BYTES = (1, 2, 4, 8)


def stage_of(node: Node) -> str | None:
    """Init, Main or DeInit: the root's node that this one lies under."""
    while node.graph and node.graph.parent:
        node = node.graph.parent
    return node.type if node.type in STAGES else None


def node_meanings(node: Node, description: Description, tables: Tables) -> Iterator[Row]:
    attrs = description.attrs
    if node.type == "Const" and "value" not in attrs:
        yield "value", say("not in this dump: GE writes it only with DUMP_GE_GRAPH=1")
    for key in sorted(attrs, key=lambda key: (key.startswith("_"), key)):
        if key == "value" and isinstance(data := attrs[key], bytes):
            yield key, _const_text(data, bool(attrs.get("is_string")))
        elif key == "GuarderNodeType":
            released = translatable("the type of the guarder that releases this kernel's resource")
            guarders = (edge.target for edge in node.out_edges if releases(edge))
            links = (part for one in guarders for part in (", ", Link(one.name, one)))
            yield key, LinkedText(_row(key, attrs[key], released)[1], *links)
        else:
            yield _row(key, attrs[key], _meaning(node, key, attrs[key], tables))
    for number, output in enumerate(description.outputs):
        if "RefFromNode" in output.attrs:
            name, index = output.attrs["RefFromNode"], output.attrs.get("RefFromIndex") or 0
            yield (
                "RefFromNode, RefFromIndex",
                say(
                    "output {0} is an alias of output {1} of {2}: it reuses that value, "
                    "with no edge between them",
                    number,
                    value_text(index),
                    value_text(name),
                ),
            )


def graph_meanings(attrs: Attrs, tables: Tables) -> Iterator[Row]:
    for key in sorted(attrs):
        if key in _TABLES and isinstance(data := attrs[key], bytes):
            count = tables.entry_count(key)
            entries = say("not used") if count is None else say("{0:,} entries", count)
            yield key, f"{short_size(len(data))}, {entries}: {say(_TABLES[key])}"
        else:
            yield _row(key, attrs[key], _PLAIN.get(key))


def _row(key: str, value: Value, meaning: str | None) -> Row:
    return key, f"{value_text(value)}: {say(meaning)}" if meaning else value_text(value)


def _meaning(node: Node, key: str, value: Value, tables: Tables) -> str | None:
    if key == "NodeWithGuarderOutside":
        return say("the type of the guarder that releases this value, in an outer graph")
    if type(value) is not int:
        return _PLAIN.get(key)
    if key == "index":
        return _feed(node, value)
    if key == "ReleaseResourceIndex":
        edge = node.edge_into(value) if value >= 0 else None
        held = (
            say("the resource from {0}", _source(edge)) if edge else say("which is not connected")
        )
        return say("this guarder releases its input {0}, {1}", value, held)
    if key == COMPUTE_NODE_INDEX:
        if not tables.has_compute_nodes:
            return say("kernels with the same number belong to one compute node")
        return _entry(COMPUTE_NODES, tables.compute_node_names(value) is not None)
    if key == KERNEL_INDEX:
        return _entry(KERNELS, tables.kernel_extend_info(value) is not None)
    return _PLAIN.get(key)


def _entry(table: str, sound: bool) -> str:
    return (
        say("its entry in {0}", table)
        if sound
        else say("its entry in {0} is missing or damaged", table)
    )


def releases(edge: Edge) -> bool:
    """Whether its target frees what it carries."""
    return not edge.is_control and int_attr(edge.target, "ReleaseResourceIndex") == edge.input


def _source(edge: Edge) -> str:
    return f"{edge.source.name}:{edge.output}"


def _feed(node: Node, index: int) -> str | None:
    if node.type == "Data":
        fed = _SPECIAL_FEEDS.get(index) or (
            say("input {0} of the model", index) if index >= 0 else None
        )
        return fed and say("it is fed {0}", say(fed))
    if node.type == "ConstData":
        return say("it is fed constant input {0}, given when the model is loaded", index)
    parent = node.graph.parent if node.graph else None
    if node.type != "InnerData" or parent is None:
        return None
    edge = parent.edge_into(index) if index >= 0 else None
    if edge is None:
        return say("it is fed input {0} of {1}, which is not connected", index, parent.name)
    return say("it is fed input {0} of {1}, from {2}", index, parent.name, _source(_made_by(edge)))


def _made_by(edge: Edge) -> Edge:
    """Init hands its values on by position, so look inside it for the kernel that made one."""
    if len(edge.source.subgraphs) == 1:
        for inner in edge.source.subgraphs[0].nodes:
            if inner.type == "InnerNetOutput":
                return inner.edge_into(edge.output) or edge
    return edge


def _const_text(data: bytes, is_string: bool) -> str:
    if is_string:
        return '"' + value_text(data.rstrip(b"\0").decode("utf-8", "replace")) + '": a text'
    meaning = "host bytes of no stated type, perhaps an address"
    if len(data) in _NUMBER_BYTES:
        meaning += f"; as an integer, {int.from_bytes(data, 'little', signed=True)}"
    return f"{bytes_text(data)}: {meaning}"
