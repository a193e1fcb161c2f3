"""Saving a model as ge_proto text. What was not edited is copied from its source."""

import itertools
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import IO

from npuscope.graph.formats.content import format_of, head_of
from npuscope.graph.formats.described import Describer, NewNames
from npuscope.graph.formats.files import DamagedError
from npuscope.graph.formats.messages import MALFORMED, cause_of
from npuscope.graph.formats.patch import Patcher, is_edited
from npuscope.graph.formats.printer import Losses, Printer
from npuscope.graph.model import Graph, Model, Node, Original
from npuscope.model.errors import InputError
from npuscope.model.files import FileKind, OutputFile
from npuscope.model.progress import Progress
from npuscope.store.profile_files import is_profilers

_WRITTEN_ANEW = (
    "The source is damaged or has an unusual layout, so the graph was written anew. Unknown fields,"
    " unresolved edges and the types of empty lists were left out."
)
_UNRESOLVED = "Edges from unknown nodes or ports were left out ({} in all)."


def save_graph(model: Model, output: OutputFile, progress: Progress | None = None) -> list[str]:
    """Gives what was left out or changed, as sentences."""
    inputs = [*output.inputs, *(model.source.files if model.source else ())]
    kind = FileKind("a text graph", (), _is_text, _is_profilers)
    with OutputFile(output.path, inputs).drafted(kind) as draft, model.lock:
        return write_ge_proto(model, draft, progress or Progress())


def write_ge_proto(model: Model, path: Path, progress: Progress) -> list[str]:
    losses: Losses = Counter()
    try:
        with path.open("wb") as stream:
            _write(_pieces(model, path.parent, progress, losses), stream, model, progress)
    except MALFORMED as error:
        raise InputError(
            f"This part of the file is damaged: {cause_of(error)}. Dump or copy the graph again."
        ) from error
    return [text.format(f"{count:,}") for text, count in losses.items() if count]


def _write(pieces: Iterable[bytes], stream: IO[bytes], model: Model, progress: Progress) -> None:
    """The size is not known before, so progress goes by the nodes."""
    done, total = 0, sum(len(graph.nodes) for graph in model.graphs()) + 1
    for piece in pieces:
        stream.write(piece)
        if ops := piece.count(b"  op {"):
            done += ops
            progress.report("Saving the graph", min(done / total, 1))
        elif len(piece) > 1000:
            progress.check()


def _pieces(model: Model, folder: Path, progress: Progress, losses: Losses) -> Iterator[bytes]:
    original = model.original
    if original and original.text and not is_edited(model, original):
        yield from original.text(progress, losses)
        return
    names = _new_names(model, losses)
    if original and original.text:
        # A copy of our own, since a mapped file that another program cuts short would kill us.
        with tempfile.TemporaryFile(dir=folder) as copy:
            _write(original.text(progress, losses), copy, model, progress)
            copy.flush()
            with mmap(copy.fileno(), 0, access=ACCESS_READ) as text:
                patcher = None
                with suppress(DamagedError):
                    patcher = Patcher(text, original, names, progress, losses)
                if patcher:
                    yield from patcher.pieces(model)
                    return
    if original:
        losses[_WRITTEN_ANEW] = bool(original.text or original.is_damaged)
        losses[_UNRESOLVED] = 0 if losses[_WRITTEN_ANEW] else original.unresolved_edges
    tree = Describer(names, losses).model(model)
    yield from Printer(progress, losses).pieces("ModelDef", tree)


def _new_names(model: Model, losses: Losses) -> NewNames:
    names: dict[Node | Graph, str] = {}
    graphs = model.graphs()
    taken, used = {graph.name for graph in graphs}, {""}
    in_order = model.original and _owners_are_in_place(model.original)
    for graph in graphs:
        if graph.name in used and graph is not model.root and not in_order:
            names[graph] = _free_name(graph.name, taken)
            losses["Subgraphs were renamed, to tell them apart ({} in all)."] += 1
        used.add(graph.name)
    for graph in graphs:
        taken, used = {node.name for node in graph.nodes}, set()
        for node in graph.nodes:
            # An edge names its source, and a name leads to the first node that has it.
            if node.name in used and node.out_edges:
                names[node] = _free_name(node.name, taken)
                losses["Nodes were renamed, to tell them apart ({} in all)."] += 1
            used.add(node.name)
    return names


def _owners_are_in_place(original: Original) -> bool:
    """Owners take subgraphs of one name in the file's order, which holds until one moves."""
    return bool(original.text and not original.is_damaged) and all(
        [node for node in nodes if node.subgraphs] == [n for n in graph.nodes if n.subgraphs]
        for graph, nodes in original.nodes.items()
    )


def _free_name(name: str, taken: set[str]) -> str:
    free = next(new for n in itertools.count(2) if (new := f"{name}_{n}") not in taken)
    taken.add(free)
    return free


def _is_text(path: Path) -> bool:
    """A graph may be saved under any name, but not over a profile or a model."""
    head = head_of(path)
    return not head or path.suffix in (".txt", ".pbtxt") or format_of(path, head) == "ge_proto"


def _is_profilers(path: Path) -> bool:
    """Its logs and its empty marks of completion would pass for text graphs."""
    return _is_text(path) and is_profilers(path, lambda head: format_of(path, head) == "ge_proto")
