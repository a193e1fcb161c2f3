"""The JSON that `atc --mode=1` and `--mode=5` write: a ModelDef by field name."""

import json
from typing import Any

from npuscope.graph.formats.assembly import FlatModel, flat_model
from npuscope.graph.formats.files import DamagedError, GraphFile
from npuscope.graph.formats.printer import Printer
from npuscope.graph.formats.schema import KINDS
from npuscope.graph.formats.text import MAX_PARSED_BYTES, Tree
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress


def read_atc_json(file: GraphFile, progress: Progress) -> FlatModel:
    if file.size > MAX_PARSED_BYTES:
        raise InputError(
            f"{file.path.name} has over {MAX_PARSED_BYTES >> 20} MB of JSON."
            " Open the .om or ge_proto file that it was made from."
        )

    def tree(pairs: list[tuple[str, Any]]) -> Tree:
        progress.check()
        return {
            name: [*map(_item, value)] if isinstance(value, list) else [_item(value)]
            for name, value in pairs
            if value is not None
        }

    progress.report("Reading the graph", 0.1)
    text = file.read(0, file.size).decode("utf-8-sig", "surrogateescape")
    try:
        model = json.loads(text, object_pairs_hook=tree, strict=False)
    except json.JSONDecodeError as error:
        raise DamagedError(f"its JSON is cut off or broken at line {error.lineno:,}") from error
    except RecursionError as error:
        raise DamagedError("its JSON nests too deep") from error
    flat = flat_model(model)
    flat.text = lambda progress, losses: Printer(progress, losses).pieces(
        "ModelDef", _ordered(model)
    )
    flat.receipt.note(
        "atc leaves bytes attributes, execute tables, sizes and offsets out of its JSON."
        " For those, open the file that it was made from"
    )
    return flat


def _ordered(model: Tree) -> Tree:
    """atc sorts by name, but a text graph is recognised by how it begins."""

    def by_number(message: str, tree: Tree) -> Tree:
        return {name: tree[name] for name in KINDS[message] if name in tree} | tree

    graphs = [by_number("GraphDef", graph) for graph in model["graph"]]
    return by_number("ModelDef", model) | {"graph": graphs}


def _item(value: Any) -> Any:
    return value.encode("utf-8", "surrogateescape") if isinstance(value, str) else value
