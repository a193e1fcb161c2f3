"""torchair's dumps: a bare GraphDef as text, and its TensorFlow-like .pbtxt."""

from itertools import chain

from npuscope.graph.definitions import Description, TensorDesc, Value
from npuscope.graph.formats.assembly import FlatGraph, FlatModel, flat_model, texts
from npuscope.graph.formats.files import GraphFile
from npuscope.graph.formats.messages import MALFORMED, PLAIN, LazyDefinition, last
from npuscope.graph.formats.text import BOM, Tree, parse, parse_file, text_of
from npuscope.graph.model import Graph, Node
from npuscope.model.progress import Progress

_INPUT, _OUTPUT = "[i]", "[o]"


def read_torchair(file: GraphFile, progress: Progress) -> FlatModel:
    graph, damage = parse_file(file, progress)
    flat = flat_model({"graph": [graph]}, damage)
    start = len(BOM) if file.read(0, min(len(BOM), file.size)) == BOM else 0
    if not damage:
        flat.text = lambda *_: chain([b"graph {\n"], file.blocks(start), [b"\n}\n"])
    return flat


def read_torchair_pbtxt(file: GraphFile, progress: Progress) -> FlatModel:
    tree, damage = parse_file(file, progress)
    graph = FlatGraph(Graph(file.path.stem))
    for node in tree.get("node", ()):
        progress.check()
        values = {text_of(last(one, "key")): last(one, "value", {}) for one in node.get("attr", ())}
        inputs, outputs = (sum(key.startswith(s) for key in values) for s in (_INPUT, _OUTPUT))
        name, type_ = text_of(last(node, "name")), text_of(last(node, "op"))
        entries = [_ge_input(entry) for entry in texts(node, "input")]
        graph.add(Node(name, type_, inputs, outputs, _Quoted(values)), entries, [])
    return FlatModel([graph], damage=damage)


def _ge_input(entry: str) -> str:
    if entry.startswith("^"):
        return f"{entry[1:].removesuffix(':-1')}:-1"
    _, colon, port = entry.rpartition(":")
    return entry if not entry or (colon and port.lstrip("-").isdecimal()) else f"{entry}:0"


class _Quoted(LazyDefinition):
    """Each value is a string that holds the text of another message."""

    __slots__ = ("_values",)

    def __init__(self, values: dict[str, Tree]) -> None:
        self._values = values

    def _describe(self) -> Description:
        attrs = {key: self._attr(key) for key in self._values if key[:3] not in (_INPUT, _OUTPUT)}
        return Description(attrs, self._ports(_INPUT), self._ports(_OUTPUT))

    def _attr(self, key: str) -> Value:
        quoted = self._values.get(key, {})
        try:
            value = PLAIN.value(parse(last(quoted, "s")))
        except MALFORMED:
            value = None
        return PLAIN.value(quoted) if value is None else value

    def _ports(self, side: str) -> tuple[TensorDesc, ...]:
        return tuple(
            PLAIN.tensor_desc({"name": [key[len(side) :]], **parse(last(quoted, "s"))})
            for key, quoted in self._values.items()
            if key.startswith(side)
        )
