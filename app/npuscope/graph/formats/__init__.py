"""Reading and writing graph files. docs/formats.md describes them."""

from pkgutil import resolve_name

from npuscope.graph.formats.assembly import FlatModel, assemble
from npuscope.graph.formats.files import DamagedError, GraphFile
from npuscope.graph.formats.messages import MALFORMED, cause_of
from npuscope.graph.formats.writer import save_graph
from npuscope.graph.model import SYNTHETIC_ATTR, GraphKind, GraphSource, Model, Original
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress

__all__ = ["read_graph", "save_graph"]

# Imported when they are needed, so that only binary files pay for importing protobuf.
_READERS = {
    "ge_proto": "ge_proto:read_ge_proto",
    "ge_onnx": "ge_onnx:read_ge_onnx",
    "torchair": "torchair:read_torchair",
    "torchair_pbtxt": "torchair:read_torchair_pbtxt",
    "om": "om:read_om",
    "air": "binary:read_air",
    "atc_json": "atc_json:read_atc_json",
}


def read_graph(source: GraphSource, progress: Progress) -> Model:
    """The structure is read now, and attributes when they are asked for."""
    name = source.path.name
    if source.format not in _READERS:
        raise InputError(
            f"{name} is in the {source.format} format, which npuscope does not read."
            " Dump the graph with DUMP_GRAPH_FORMAT=ge_proto."
        )
    read = resolve_name(f"{__name__}.{_READERS[source.format]}")
    try:
        flat: FlatModel = read(GraphFile(source.path), progress)
        if not flat.graphs or (flat.damage and not any(g.graph.nodes for g in flat.graphs)):
            raise DamagedError(flat.damage or "it holds no graph")
    except MALFORMED as error:
        raise InputError(f"{name} is damaged: {cause_of(error)}. Dump or copy it again.") from error
    if flat.damage:
        flat.receipt.warn(
            f"The file is truncated or damaged: {flat.damage}. Only what comes before is shown"
        )
    root, *detached = assemble(flat, progress)
    synthetic = any(one.attr(SYNTHETIC_ATTR) for one in (flat.definition, root.definition))
    graphs = [one.graph for one in flat.graphs]
    original = Original(
        {graph: tuple(graph.nodes) for graph in graphs},
        {node: tuple(node.in_edges) for graph in graphs for node in graph.nodes},
        {graph: graph.parent for graph in graphs},
        flat.text,
        bool(flat.damage),
        flat.unresolved_edges,
    )
    kind = GraphKind.COMPUTE
    return Model(root, kind, source, flat.definition, detached, flat.receipt, synthetic, original)
