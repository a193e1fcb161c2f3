"""Writing a model as ge_proto text, without weight data."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from npuscope.graph.definitions import (
    Attrs,
    DataType,
    EmbeddedGraph,
    NamedAttrs,
    Tensor,
    TensorDesc,
    Value,
)
from npuscope.graph.formats.content import format_of, head_of
from npuscope.graph.formats.schema import PLAIN_FIELDS
from npuscope.graph.model import SYNTHETIC_ATTR, Graph, Model, Node
from npuscope.model.files import FileKind, OutputFile
from npuscope.model.progress import Progress
from npuscope.store.profile_files import is_profilers

_PLAIN_TEXT = re.compile(rb"[ !#-&(-\[\]-~]*")
_ESCAPES = [chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}" for byte in range(256)]
for _plain, _letter in zip("\n\r\t\"'\\", "nrt\"'\\", strict=True):
    _ESCAPES[ord(_plain)] = f"\\{_letter}"

_KINDS: dict[type, tuple[str, str]] = {
    str: ("s", "STRING"),
    int: ("i", "INT"),
    float: ("f", "FLOAT"),
    bool: ("b", "BOOL"),
    bytes: ("bt", "BYTES"),
    TensorDesc: ("td", "TENSOR_DESC"),
    Tensor: ("t", "TENSOR"),
    EmbeddedGraph: ("g", "GRAPH"),
    NamedAttrs: ("func", "NAMED_ATTRS"),
    DataType: ("dt", "DATA_TYPE"),
}


def save_graph(model: Model, output: OutputFile, progress: Progress | None = None) -> list[str]:
    """Gives what was left out or changed, as sentences."""
    inputs = [*output.inputs, *(model.source.files if model.source else ())]
    kind = FileKind("a text graph", (), _is_text, _is_profilers)
    with OutputFile(output.path, inputs).drafted(kind) as draft, model.lock:
        return write_ge_proto(model, draft, progress or Progress())


def write_ge_proto(model: Model, path: Path, progress: Progress) -> list[str]:
    with path.open("w", encoding="ascii", newline="\n") as stream:
        writer = _Writer(stream, progress)
        writer.model(model)
    return [text.format(f"{count:,}") for text, count in writer.losses.items() if count]


def _is_text(path: Path) -> bool:
    """A graph may be saved under any name, but not over a profile or a model."""
    head = head_of(path)
    return not head or path.suffix in (".txt", ".pbtxt") or format_of(path, head) == "ge_proto"


def _is_profilers(path: Path) -> bool:
    """Its logs and its empty marks of completion would pass for text graphs."""
    return _is_text(path) and is_profilers(path, lambda head: format_of(path, head) == "ge_proto")


def _quoted(value: str | bytes) -> str:
    data = value if isinstance(value, bytes) else value.encode("utf-8", "backslashreplace")
    text = data.decode("latin-1")
    return f'"{text if _PLAIN_TEXT.fullmatch(data) else text.translate(_ESCAPES)}"'


def _free_name(name: str, taken: set[str]) -> str:
    free = next(new for n in itertools.count(2) if (new := f"{name}_{n}") not in taken)
    taken.add(free)
    return free


class _Writer:
    """Indents as GE does, so that the file reads back through the index."""

    def __init__(self, stream: TextIO, progress: Progress) -> None:
        self._write = stream.write
        self._progress = progress
        self._indent = ""
        self._graph_names: dict[Graph, str] = {}
        self.losses: Counter[str] = Counter()

    def model(self, model: Model) -> None:
        description = model.definition.describe()
        self._fields("ModelDef", description.fields, skip=("attr_groups",))
        graphs = model.graphs()
        taken, used = {graph.name for graph in graphs}, {""}
        for graph in graphs:
            clashes = graph.name in used and graph is not model.root
            self._graph_names[graph] = _free_name(graph.name, taken) if clashes else graph.name
            self.losses["Subgraphs were renamed, to tell them apart ({} in all)."] += clashes
            used.add(graph.name)
        for done, graph in enumerate(graphs):
            self._progress.report("Saving the graph", done / len(graphs))
            self._graph(graph)
        marked = model.root.definition.attr(SYNTHETIC_ATTR)
        label = {SYNTHETIC_ATTR: True} if model.synthetic and not marked else {}
        self._attrs({**label, **description.attrs})
        self._fields("ModelDef", description.fields, skip=("name", "version", "custom_version"))

    def _graph(self, graph: Graph) -> None:
        description = graph.definition.describe()
        taken = {node.name for node in graph.nodes}
        fields = dict(description.fields)
        for side in ("input", "output"):
            if isinstance(entries := fields.get(side), tuple):
                kept = tuple(e for e in entries if {e, str(e).rpartition(":")[0]} & taken)
                fields[side] = kept
                text = "Graph inputs and outputs that name no node were left out ({} in all)."
                self.losses[text] += len(entries) - len(kept)
        names: dict[Node, str] = {}
        used: set[str] = set()
        for node in graph.nodes:
            # An edge names its source, and a name leads to the first node that has it.
            clashes = node.name in used and bool(node.out_edges)
            names[node] = _free_name(node.name, taken) if clashes else node.name
            self.losses["Nodes were renamed, to tell them apart ({} in all)."] += clashes
            used.add(node.name)
        with self._message("graph"):
            self._scalar("name", self._graph_names[graph])
            self._fields("GraphDef", fields)
            for node in graph.nodes:
                self._progress.check()
                self._op(node, names)
            self._attrs(description.attrs)

    def _op(self, node: Node, names: dict[Node, str]) -> None:
        description = node.definition.describe()
        entries = [""] * node.input_count
        for edge in node.in_edges:
            entry = f"{names[edge.source]}:{edge.output}"
            if edge.is_control:
                entries.append(entry)
            else:
                entries[edge.input] = entry
        outputs: Sequence[TensorDesc] = description.outputs
        if node.output_count > max((edge.output + 1 for edge in node.out_edges), default=0):
            outputs = [*outputs, *[TensorDesc()] * (node.output_count - len(outputs))]
        with self._message("op"):
            self._scalar("name", names[node])
            self._scalar("type", node.type)
            for entry in entries:
                self._scalar("input", entry)
            self._attrs(description.attrs)
            self._fields("OpDef", description.fields)
            for desc in description.inputs:
                self._desc("input_desc", desc)
            for desc in outputs:
                self._desc("output_desc", desc)
            for subgraph in node.subgraphs:
                self._scalar("subgraph_name", self._graph_names[subgraph])

    def _desc(self, field: str, desc: TensorDesc) -> None:
        with self._message(field):
            if desc.name:
                self._scalar("name", desc.name)
            if desc.dtype:
                is_word = desc.dtype.isascii() and desc.dtype.isidentifier()
                self._line(f"dtype: {desc.dtype if is_word else _quoted(desc.dtype)}")
            if desc.shape is not None:
                self._numbers("shape", "dim", desc.shape)
            if desc.layout:
                self._scalar("layout", desc.layout)
            self._attrs(desc.attrs)
            self._fields("TensorDescriptor", desc.fields)

    def _fields(self, message: str, fields: Attrs, skip: Collection[str] = ()) -> None:
        for name, value in fields.items():
            kind = PLAIN_FIELDS[message].get(name)
            if name in skip:
                continue
            if kind is None:
                self.losses["Fields that ge_proto does not have were left out ({} in all)."] += 1
            elif kind == "Opaque":
                self.losses["Symbolic shapes (attr_groups) were left out ({} in all)."] += 1
                with self._message(name):
                    pass
            else:
                for item in value if isinstance(value, tuple) else (value,):
                    self._scalar(name, item)

    def _attrs(self, attrs: Attrs) -> None:
        for key, value in attrs.items():
            with self._message("attr"):
                self._scalar("key", key)
                with self._message("value"):
                    if isinstance(value, tuple):
                        self._list(value)
                    elif value is not None:
                        self._value(_KINDS[type(value)][0], value)

    def _list(self, items: tuple[Any, ...]) -> None:
        kinds = set(map(type, items))
        if kinds == {tuple}:
            floats = any(isinstance(number, float) for row in items for number in row)
            row_field = "list_f" if floats else "list_i"
            with self._message("list_list_float" if floats else "list_list_int"):
                for row in items:
                    self._numbers(f"list_{row_field}", row_field, row)
            return
        with self._message("list"):
            if len(kinds) == 1 and (kind := _KINDS.get(kinds.pop())):
                for item in items:
                    self._value("na" if kind[0] == "func" else kind[0], item)
                self._line(f"val_type: VT_LIST_{kind[1]}")
            elif items:
                self.losses["Lists that mix kinds of value were emptied ({} in all)."] += 1

    def _value(self, field: str, value: Value) -> None:
        if isinstance(value, TensorDesc):
            self._desc(field, value)
        elif isinstance(value, Tensor):
            self.losses["Weight data was left out ({} bytes)."] += value.data_bytes
            with self._message(field):
                self._desc("desc", value.desc)
        elif isinstance(value, NamedAttrs | EmbeddedGraph):
            with self._message(field):
                self._scalar("name", value.name)
                if isinstance(value, NamedAttrs):
                    self._attrs(value.attrs)
                else:
                    text = "Nodes of graphs inside attributes were left out ({} in all)."
                    self.losses[text] += value.node_count
        else:
            self._scalar(field, value.number if isinstance(value, DataType) else value)

    def _numbers(self, message: str, field: str, numbers: Sequence[Value]) -> None:
        with self._message(message):
            for number in numbers:
                self._scalar(field, number)

    def _scalar(self, field: str, value: Value) -> None:
        text = _quoted(value) if isinstance(value, str | bytes) else str(value).lower()
        self._line(f"{field}: {text}")

    def _line(self, text: str) -> None:
        self._write(f"{self._indent}{text}\n")

    @contextmanager
    def _message(self, field: str) -> Iterator[None]:
        self._line(f"{field} {{")
        self._indent += "  "
        yield
        self._indent = self._indent[2:]
        self._line("}")
