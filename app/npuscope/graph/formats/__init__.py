"""Reading and writing graph files. docs/graph-formats.md describes them."""

from collections.abc import Callable

from npuscope.graph.formats.assembly import FlatModel, assemble
from npuscope.graph.formats.atc_json import read_atc_json
from npuscope.graph.formats.binary import read_air
from npuscope.graph.formats.files import DamagedError, GraphFile
from npuscope.graph.formats.ge_onnx import read_ge_onnx
from npuscope.graph.formats.ge_proto import read_ge_proto
from npuscope.graph.formats.messages import MALFORMED, cause_of
from npuscope.graph.formats.om import read_om
from npuscope.graph.formats.torchair import read_torchair, read_torchair_pbtxt
from npuscope.graph.formats.writer import save_graph
from npuscope.graph.model import SYNTHETIC_ATTR, GraphKind, GraphSource, Model
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress

__all__ = ["read_graph", "save_graph"]

_READERS: dict[str, Callable[[GraphFile, Progress], FlatModel]] = {
    "ge_proto": read_ge_proto,
    "ge_onnx": read_ge_onnx,
    "torchair": read_torchair,
    "torchair_pbtxt": read_torchair_pbtxt,
    "om": read_om,
    "air": read_air,
    "atc_json": read_atc_json,
}


def read_graph(source: GraphSource, progress: Progress) -> Model:
    """The structure is read now, and attributes when they are asked for."""
    name = source.path.name
    if source.format not in _READERS:
        raise InputError(
            f"{name} is in the {source.format} format, which npuscope does not read."
            " Dump the graph with DUMP_GRAPH_FORMAT=ge_proto."
        )
    try:
        flat = _READERS[source.format](GraphFile(source.path), progress)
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
    return Model(
        root, GraphKind.COMPUTE, source, flat.definition, detached, flat.receipt, synthetic
    )
