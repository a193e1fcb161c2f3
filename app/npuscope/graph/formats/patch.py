"""The source's own text, with only the fields replaced that edits have changed."""

from collections.abc import Iterable, Iterator, Sequence
from mmap import mmap

from npuscope.graph.formats.described import NAME_NO_NODE, Describer, NewNames, names_one_of
from npuscope.graph.formats.files import BLOCK_BYTES, DamagedError
from npuscope.graph.formats.printer import Fields, Losses, Printer
from npuscope.graph.formats.spans import Field, fields_in
from npuscope.graph.formats.text import BOM, parse, text_of
from npuscope.graph.model import Edge, Graph, Model, Node, Original
from npuscope.model.progress import Progress

Change = tuple[range, Iterable[bytes]]
"""A part of the text, and what stands in its place."""

_DEPTHS = {"GraphDef": 1, "OpDef": 2}


def is_edited(model: Model, original: Original) -> bool:
    return set(model.graphs()) != original.nodes.keys() or any(
        tuple(graph.nodes) != nodes or any(_is_rewired(node, original) for node in nodes)
        for graph, nodes in original.nodes.items()
    )


def _is_rewired(node: Node, original: Original) -> bool:
    return tuple(node.in_edges) != original.in_edges[node]


class Patcher:
    """Raises `DamagedError` at once if the text cannot be matched with the nodes read from it."""

    def __init__(
        self, text: mmap, original: Original, names: NewNames, progress: Progress, losses: Losses
    ) -> None:
        self._text, self._original, self._new_names = text, original, names
        self._progress, self._losses = progress, losses
        self._newline = b"\r\n" if text[text.find(b"\n") - 1] == ord("\r") else b"\n"
        everything = range(len(BOM) if text[: len(BOM)] == BOM else 0, len(text))
        graphs = _messages(fields_in(text, everything, progress)["graph"], len(original.nodes))
        self._graphs = dict(zip(original.nodes, graphs, strict=True))
        self._graph_fields = {graph: self._fields(one) for graph, one in self._graphs.items()}
        self._ops: dict[Node, Field] = {}
        for graph, nodes in original.nodes.items():
            ops = _messages(self._graph_fields[graph]["op"], len(nodes))
            self._ops.update(zip(nodes, ops, strict=True))
        self._owned: dict[Node | None, list[Graph]] = {}
        for graph, owner in original.owners.items():
            self._owned.setdefault(owner, []).append(graph)

    def pieces(self, model: Model) -> Iterator[bytes]:
        kept = set(model.graphs())
        changes: list[Change] = []
        for graph, field in self._graphs.items():
            changes += self._graph_changes(graph) if graph in kept else [(field.whole, ())]
        return self._changed(range(len(self._text)), changes)

    def _graph_changes(self, graph: Graph) -> Iterator[Change]:
        field, fields = self._graphs[graph], self._graph_fields[graph]
        before = self._original.nodes[graph]
        if graph in self._new_names:
            yield from self._set("GraphDef", field, "name", [self._new_names[graph].encode()])
        gone = {node.name for node in before} - {node.name for node in graph.nodes}
        for side in ("input", "output") if gone else ():
            entries = self._values(fields[side], side)
            kept = [entry for entry in entries if not names_one_of(text_of(entry), gone)]
            self._losses[NAME_NO_NODE] += len(entries) - len(kept)
            yield from self._set("GraphDef", field, side, kept)
        # Edits put nodes last, so those before keep their places.
        stays = 0
        for node in before:
            if stays < len(graph.nodes) and graph.nodes[stays] is node:
                stays += 1
                yield from self._op_changes(node)
            else:
                yield self._ops[node].whole, ()
        yield _after(field, fields["op"]), (p for n in graph.nodes[stays:] for p in self._op(n))

    def _op(self, node: Node) -> Iterator[bytes]:
        if node in self._ops:
            return self._changed(self._ops[node].whole, self._op_changes(node))
        op = {**Describer(self._new_names, self._losses).op(node)}
        op["input"] = self._inputs(node, [b""] * node.input_count, ())
        return self._printed("GraphDef", {"op": [op]})

    def _op_changes(self, node: Node) -> Iterator[Change]:
        op, names = self._ops[node], self._new_names
        if node in names:
            yield from self._set("OpDef", op, "name", [self._name(node)])
        if _is_rewired(node, self._original) or any(one.source in names for one in node.in_edges):
            entries = self._values(self._fields(op)["input"], "input")
            inputs = self._inputs(node, entries, self._original.in_edges[node])
            yield from self._set("OpDef", op, "input", inputs)
        owned = self._owned.get(node, [])
        if any(graph in names or graph not in node.subgraphs for graph in owned):
            entries = []
            for entry in self._values(self._fields(op)["subgraph_name"], "subgraph_name"):
                graph = next((one for one in owned if one.name == text_of(entry)), None)
                owned = [one for one in owned if one is not graph]
                if graph is None or graph in node.subgraphs:
                    entries.append(names[graph].encode() if graph and graph in names else entry)
            yield from self._set("OpDef", op, "subgraph_name", entries)

    def _inputs(self, node: Node, entries: list[bytes], before: Sequence[Edge]) -> list[bytes]:
        """Entries that never became an edge, as those that name no node, stay as they are."""
        data = [entry for entry in entries if entry.rpartition(b":")[2] != b"-1"]
        controls = [entry for entry in entries if entry.rpartition(b":")[2] == b"-1"]
        for edge in before:
            if not edge.is_control:
                data[edge.input] = b""
        now = [self._name(edge.source) + b":-1" for edge in node.in_edges if edge.is_control]
        old = {f"{edge.source.name}:-1" for edge in before if edge.is_control}
        cut = old - set(map(text_of, now))
        for edge in node.in_edges:
            if not edge.is_control:
                data += [b""] * (edge.input + 1 - len(data))
                data[edge.input] = b"%b:%d" % (self._name(edge.source), edge.output)
        kept = [entry for entry in controls if text_of(entry) not in cut]
        present = set(kept)
        return [*data, *kept, *(entry for entry in now if entry not in present)]

    def _name(self, node: Node) -> bytes:
        """A name that is not UTF-8 is shown with escapes, but must be written as it was."""
        if "\\x" in node.name and node in self._ops and node not in self._new_names:
            return self._values(self._fields(self._ops[node])["name"], "name")[-1]
        return self._new_names.get(node, node.name).encode("utf-8", "backslashreplace")

    def _set(self, message: str, of: Field, name: str, values: list[bytes]) -> Iterator[Change]:
        fields = self._fields(of)
        old = fields[name]
        if values != self._values(old, name):
            place = old[0].whole if old else _after(of, fields["type"] or fields["name"])
            yield place, self._printed(message, {name: values})
            yield from ((one.whole, ()) for one in old[1:])

    def _fields(self, message: Field) -> dict[str, list[Field]]:
        return fields_in(self._text, message.body or range(0), self._progress)

    def _values(self, fields: list[Field], name: str) -> list[bytes]:
        tree = parse(b"\n".join(self._text[one.whole.start : one.whole.stop] for one in fields))
        return [v if isinstance(v, bytes) else text_of(v).encode() for v in tree.get(name, ())]

    def _printed(self, message: str, fields: Fields) -> Iterator[bytes]:
        pieces = Printer(self._progress, self._losses).pieces(message, fields, _DEPTHS[message])
        return (piece.replace(b"\n", self._newline) for piece in pieces)

    def _changed(self, span: range, changes: Iterable[Change]) -> Iterator[bytes]:
        at = span.start
        ordered = sorted(changes, key=lambda change: (change[0].start, change[0].stop))
        for old, new in (*ordered, (range(span.stop, span.stop), ())):
            for start in range(at, old.start, BLOCK_BYTES):
                yield self._text[start : min(start + BLOCK_BYTES, old.start)]
            yield from new
            at = old.stop


def _messages(fields: list[Field], count: int) -> list[Field]:
    if len(fields) != count or any(field.body is None for field in fields):
        raise DamagedError("its nodes are not one to a field")
    return fields


def _after(message: Field, fields: list[Field]) -> range:
    """The place after the last of these fields, or else at the message's end."""
    assert message.body is not None
    at = fields[-1].whole.stop if fields else message.body.stop
    return range(at, at)
