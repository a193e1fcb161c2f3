"""What the inspector says of a node or of a whole model. It reads the file, so call it in a job."""

from collections.abc import Iterator, Sequence

from npuscope.graph.definitions import Attrs, Definition, Description, TensorDesc
from npuscope.graph.execute.attributes import graph_meanings, node_meanings, releases, stage_of
from npuscope.graph.execute.context import kernel_context
from npuscope.graph.execute.groups import STAGES
from npuscope.graph.execute.lowering import lowering_of
from npuscope.graph.execute.roles import role_of
from npuscope.graph.execute.runtime_attrs import strings_in
from npuscope.graph.execute.sections import context_sections, model_desc_sections
from npuscope.graph.model import ORIGINAL_NAMES_ATTR, GraphKind, Model, Node
from npuscope.graph.value_text import MAX_ROWS, Row, attr_rows, desc_text, is_private, section
from npuscope.model.errors import InputError
from npuscope.model.fields import Link, LinkedText
from npuscope.model.progress import Progress
from npuscope.model.timeline import Section
from npuscope.model.translation import say, translatable
from npuscope.model.units import short_size

_Parts = list[str | Link]

_FUSED_TYPES = "_datadump_original_op_types"
_MAX_CONSUMERS = 40
_KINDS = {
    GraphKind.COMPUTE: translatable("compute graph"),
    GraphKind.EXECUTE: translatable("execute graph"),
    GraphKind.LAUNCH: translatable("launch graph"),
    GraphKind.MAP: translatable("Map of the model"),
}

MAIN_NODE, NOT_CONNECTED = translatable("Main node"), translatable("not connected")
FUSED_FROM = translatable("Fused from")
LABELLED_SECTIONS = ("Node", MAIN_NODE, "Order", "Model", "Kernel context", "Model resources")
"""Their labels are ours, and not the file's."""
MINOR_SECTIONS = ("Tensor attributes", "Fields", "Kernel context", "Compute node attributes")


def node_sections(model: Model, node: Node, progress: Progress | None = None) -> list[Section]:
    """`progress` can cancel the one long step: the first reading of a paired compute graph."""
    description, unreadable = _described(node.definition)
    head = [*_identity(node), *unreadable]
    if model.kind is GraphKind.EXECUTE:
        # The tensor descriptions of kernels are placeholders: their edges carry host objects.
        sections = [
            *_kernel_sections(model, node, description, head, progress or Progress()),
            *_edge_sections(node, Description(), has_guarders=True),
        ]
    else:
        rows = {key: attr_rows({key: value})[0] for key, value in sorted(description.attrs.items())}
        own = (row for key, row in rows.items() if not is_private(key, node.name))
        private = (row for key, row in rows.items() if is_private(key, node.name))
        sections = [
            section(translatable("Node"), head),
            *_edge_sections(node, description),
            section(FUSED_FROM, _fused(description.attrs)),
            section(translatable("Attributes"), own),
            section(translatable("Compiler's attributes"), private),
            section(translatable("Tensor attributes"), _tensor_details(description)),
        ]
    sections.append(section(translatable("Fields"), attr_rows(description.fields)))
    return [one for one in sections if one.fields]


def model_sections(model: Model) -> list[Section]:
    own, own_unreadable = _described(model.definition)
    root, root_unreadable = _described(model.root.definition)
    graphs = model.graphs()
    head = [
        (translatable("Root graph"), model.root.name),
        (translatable("Kind"), say(_KINDS[model.kind])),
    ]
    if model.synthetic:
        head.append((translatable("Synthetic"), say("generated, not dumped from a real run")))
    if model.source:
        head += [
            (translatable("File"), model.source.path.name),
            (translatable("Stage"), model.source.stage),
        ]
    head.append((translatable("Nodes"), f"{sum(len(graph.nodes) for graph in graphs):,}"))
    head.append((translatable("Subgraphs"), f"{len(graphs) - 1:,}"))
    head += [*attr_rows(own.fields), *own_unreadable, *root_unreadable]
    described, root_rows = [], attr_rows(root.attrs)
    if model.kind is GraphKind.EXECUTE:
        lowering = lowering_of(model)
        root_rows = list(graph_meanings(root.attrs, lowering.tables))
        if lowering.compute_graph_path:
            head.append((translatable("Compute graph"), lowering.compute_graph_path.name))
        if lowering.tables.model_desc:
            described = model_desc_sections(lowering.tables.model_desc)
    sections = [
        section(translatable("Model"), (row for row in head if row[1])),
        *described,
        section(translatable("Graph attributes"), root_rows),
        section(translatable("Model attributes"), attr_rows(own.attrs)),
    ]
    return [one for one in sections if one.fields]


def _described(definition: Definition) -> tuple[Description, list[Row]]:
    try:
        return definition.describe(), []
    except InputError as error:
        return Description(), [(translatable("Unreadable"), str(error))]


def _identity(node: Node) -> Iterator[Row]:
    yield translatable("Name"), node.name
    yield translatable("Type"), node.type
    if node.graph and node.graph.parent:
        yield translatable("In graph"), node.graph.name
    for subgraph in node.subgraphs:
        yield translatable("Subgraph"), say("{0} ({1:,} nodes)", subgraph.name, len(subgraph.nodes))


def _kernel_sections(
    model: Model, node: Node, description: Description, head: list[Row], progress: Progress
) -> list[Section]:
    lowering, context = lowering_of(model), kernel_context(model, node)
    if node.type not in STAGES:
        head.append((translatable("Role"), say(role_of(node.type).value)))
    if stage := stage_of(node):
        head.append((translatable("Stage"), f"{stage}: {say(STAGES[stage])}"))
    if context.compute_node_info:
        lowering.read_compute_graph(progress)
    elif compute := lowering.compute_node_of(node):
        named = f"{compute.name} ({compute.type})" if compute.type else compute.name
        head.append((translatable("Compute node"), say("{0}, going by kernel names", named)))
    return [
        section(translatable("Node"), head),
        section(translatable("Attributes"), node_meanings(node, description, lowering.tables)),
        *context_sections(context, lowering),
    ]


def _edge_sections(
    node: Node, description: Description, has_guarders: bool = False
) -> list[Section]:
    sources: dict[int, _Parts] = {
        edge.input: ["← ", _link(edge.source), f":{edge.output}"]
        for edge in node.in_edges
        if not edge.is_control
    }
    consumers: dict[int, list[Node]] = {}
    guarders: dict[int, list[Node]] = {}
    for edge in node.out_edges:
        if not edge.is_control:
            users = guarders if has_guarders and releases(edge) else consumers
            users.setdefault(edge.output, []).append(edge.target)
    targets = {number: _some("→ ", nodes) for number, nodes in consumers.items()}
    for number, nodes in guarders.items():
        used = targets.setdefault(number, [])
        used += _some(("; " if used else "") + say("freed by") + " ", nodes)
    before = [edge.source for edge in node.in_edges if edge.is_control]
    after = [edge.target for edge in node.out_edges if edge.is_control]
    control = [(translatable("Runs after"), LinkedText(_link(one))) for one in before]
    control += [(translatable("Runs before"), LinkedText(_link(one))) for one in after]
    attrs = description.attrs
    inputs = _ports(node.input_count, description.inputs, _port_names(attrs, "input"), sources)
    outputs = _ports(node.output_count, description.outputs, _port_names(attrs, "output"), targets)
    return [
        section(translatable("Inputs"), inputs),
        section(translatable("Outputs"), outputs),
        section(translatable("Order"), control),
    ]


def _link(node: Node) -> Link:
    return Link(node.name, node)


def _some(lead: str, nodes: list[Node]) -> _Parts:
    parts: _Parts = []
    for node in nodes[:_MAX_CONSUMERS]:
        parts += [", " if parts else lead, _link(node)]
    more = len(nodes) - _MAX_CONSUMERS
    return [*parts, f" … (+{more:,})"] if more > 0 else parts


def _port_names(attrs: Attrs, side: str) -> dict[str, str]:
    older = f"_{side}_name_idx"
    prefix = older if f"{older}_key" in attrs else f"_{side}_name"
    numbers, names = attrs.get(f"{prefix}_value"), attrs.get(f"{prefix}_key")
    return dict(zip(strings_in(numbers), strings_in(names), strict=False))


def _ports(
    count: int, descs: Sequence[TensorDesc], names: dict[str, str], ends: dict[int, _Parts]
) -> Iterator[Row]:
    """A file can claim any port number, so only a bounded run of unused ones is listed."""
    for number in sorted({*range(min(count, MAX_ROWS)), *range(len(descs)), *ends}):
        tensor = desc_text(descs[number]) if number < len(descs) else ""
        text = LinkedText(tensor and f"{tensor}  ", *ends.get(number, [NOT_CONNECTED]))
        yield f"{number} {names.get(str(number), '')}".rstrip(), text


def _fused(attrs: Attrs) -> Iterator[Row]:
    names, types = strings_in(attrs.get(ORIGINAL_NAMES_ATTR)), strings_in(attrs.get(_FUSED_TYPES))
    for number, name in enumerate(names):
        yield types[number] if len(types) == len(names) else str(number), name


def _tensor_details(description: Description) -> Iterator[Row]:
    for side, descs in ((say("Input"), description.inputs), (say("Output"), description.outputs)):
        for number, desc in enumerate(descs):
            details = {**desc.fields, **desc.attrs}
            if isinstance(size_bytes := details.get("size"), int):
                details["size"] = short_size(size_bytes)
            if details:
                lines = (f"{key}: {text}" for key, text in attr_rows(details))
                yield f"{side} {number}", "\n".join(lines)
