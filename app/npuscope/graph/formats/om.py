"""The .om container: a header, then for each model a table of partitions and the partitions."""

import struct
from collections import Counter
from collections.abc import Iterator

from npuscope.graph.formats.assembly import FlatModel
from npuscope.graph.formats.binary import read_model_def, with_text
from npuscope.graph.formats.files import DamagedError, GraphFile
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress

MAX_PARTITIONS = 4096

_HEADER_BYTES = 256
_SEVERAL_MODELS = 0x20000000
_MODEL_DEF = 0
_FLOW_SUBMODEL = 7
_OTHER_PARTITIONS = "The weights, kernels and tasks beside the graph were left out ({} bytes)."
_FURTHER_MODELS = "Of further models, only new subgraphs were saved ({} in all)."
_REMEDY = "Compile the model again with DUMP_GE_GRAPH=2, and open the dump."


def read_om(file: GraphFile, progress: Progress) -> FlatModel:
    header = file.read(0, min(file.size, _HEADER_BYTES))
    name = file.path.name
    if header.startswith(b"PICO"):
        raise InputError(
            f"{name} is a PICO model, which holds no GE graph. Open a model compiled for Ascend."
        )
    if not header.startswith(b"IMOD"):
        raise InputError(f"{name} is an OM2 archive, which npuscope does not read. {_REMEDY}")
    if len(header) < _HEADER_BYTES:
        raise DamagedError("it ends inside its header")
    if header[80] == 1:
        raise InputError(f"{name} is encrypted. Open the model as it was before encryption.")
    flat: FlatModel | None = None
    names: set[str] = set()
    left_out: Counter[str] = Counter()
    try:
        for span, submodels, other_bytes in _model_defs(file, header):
            model = read_model_def(file, span, progress)
            left_out[_OTHER_PARTITIONS] += other_bytes
            if flat is None:
                flat = model
            else:
                left_out[_FURTHER_MODELS] += 1
                # Later models repeat the first one's subgraphs; anything else is kept.
                flat.graphs += [graph for graph in model.graphs if graph.graph.name not in names]
                flat.damage = flat.damage or model.damage
                flat.receipt.note("Further models repeat subgraphs, which are shown once", 1)
            if submodels:
                flat.receipt.note("The submodels of a flow model are not shown", submodels)
            names.update(graph.graph.name for graph in model.graphs)
    except DamagedError as error:
        if flat is None:
            raise
        flat.damage = flat.damage or str(error)
    if flat is None:
        raise InputError(f"{name} has no partition with a graph. {_REMEDY}")
    return with_text(flat, left_out)


def _model_defs(file: GraphFile, header: bytes) -> Iterator[tuple[range, int, int]]:
    """Where each ModelDef is, with the flow submodels and the bytes of the other partitions."""
    at, version = struct.unpack_from("<II", header, 4)
    (model_count,) = struct.unpack_from("<I", header, 156)
    is_wide = any(header[184:192])
    count_bytes, entry = (8, struct.Struct("<I4xQQ")) if is_wide else (4, struct.Struct("<III"))
    if at < _HEADER_BYTES:
        raise DamagedError(f"its header claims to be only {at} bytes long")
    for _ in range(max(model_count, 1) if version >= _SEVERAL_MODELS else 1):
        if at + count_bytes > file.size:
            raise DamagedError("a table of partitions lies outside the file")
        count = int.from_bytes(file.read(at, at + 4), "little")
        base = at + count_bytes + count * entry.size
        if not 0 < count <= MAX_PARTITIONS or base > file.size:
            raise DamagedError(f"a table claims {count:,} partitions")
        table = list(entry.iter_unpack(file.read(at + count_bytes, base)))
        submodels = sum(kind == _FLOW_SUBMODEL for kind, _, _ in table)
        for kind, offset, size in table:
            if kind == _MODEL_DEF and base + offset < file.size:
                span = range(base + offset, min(base + offset + size, file.size))
                yield span, submodels, sum(one for _, _, one in table) - size
                break
        at = base + max(offset + size for _, offset, size in table)
        if at > file.size:
            raise DamagedError("a partition reaches past the end of the file")
