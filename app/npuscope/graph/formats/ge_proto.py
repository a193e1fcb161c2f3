"""GE's text dump: an index of the structure, with the rest left in the file until asked for.

`google.protobuf.text_format` is not used. It takes 30 to 40 times as long to open a dump, holds the
weights in memory, and cannot be cancelled or give the nodes before a cut. docs/performance.md has
the measurement.
"""

import contextlib
import re
from collections.abc import Iterator

from npuscope.graph.definitions import Description, Value
from npuscope.graph.formats.assembly import FlatGraph, FlatModel, flat_model
from npuscope.graph.formats.files import BLOCK_BYTES, DamagedError, GraphFile
from npuscope.graph.formats.messages import PLAIN, LazyDefinition
from npuscope.graph.formats.text import (
    BOM,
    ENDS_EARLY,
    UnfinishedError,
    parse,
    parse_file,
    text_of,
    unescape,
    with_short_literals,
    without_weights,
)
from npuscope.graph.model import Graph, Node
from npuscope.model.progress import Progress

CHUNK_BYTES = 1 << 20

# Skips only the lines that are known to say nothing of structure. Any other line is matched, so
# that an unexpected one is noticed.
_LINE = re.compile(
    rb"\n(?!      (?!input:|op )|    (?:\}|attr \{|(?:id|stream_id|has_out_attr|input_name|src_name"
    rb"|src_index|dst_name|dst_index|input_i|output_i|is_input_const): [^\n]*+)\r?\n)"
    rb'(?:(    (?:name|type|input|subgraph_name)): "([^"\\\n]*+(?:\\.[^"\\\n]*+)*+)"\r?(?=\n)'
    rb"|([^\n]*+))"
)
_ITEM = re.compile(rb'( *)(?:(\w+)(?: \{|: (?:"([^"\\]*+(?:\\.[^"\\]*+)*+)"|[-+.\w]+))|\})')
_INTEGER = re.compile(rb"\s+value \{\s+i: (-?\d+)\s+\}")
_STRUCTURE = (b"graph", b"op", b"type", b"input", b"input_desc", b"output_desc", b"subgraph_name")

Span = tuple[int, int]


class _OtherLayout(Exception):
    """The text is not indented as GE indents it."""


def read_ge_proto(file: GraphFile, progress: Progress) -> FlatModel:
    flat = _read(file, progress)
    flat.text = lambda *_: file.blocks()
    return flat


def _read(file: GraphFile, progress: Progress) -> FlatModel:
    with contextlib.suppress(_OtherLayout):
        flat = _index(file, progress)
        if any(graph.graph.nodes for graph in flat.graphs):
            return flat
    return flat_model(*parse_file(file, progress))


class _Spans(LazyDefinition):
    """A message, as the parts of the file that hold its own fields."""

    __slots__ = ("_file", "_message", "_spans")

    def __init__(self, file: GraphFile, message: str, spans: list[Span]) -> None:
        self._file, self._message, self._spans = file, message, spans

    def _text(self, start: int, end: int) -> bytes:
        if end - start <= BLOCK_BYTES:
            return self._file.read(start, end)
        return without_weights(self._file, start, end, Progress())

    def op_text(self) -> bytes | None:
        return self._text(*self._spans[0]) if self._message == "OpDef" else None

    def _describe(self) -> Description:
        text = b"\n".join([self._text(*span) for span in self._spans])
        return PLAIN.description(self._message, parse(text.removeprefix(BOM)))

    def _attr(self, key: str) -> Value:
        if not (key.isascii() and key.isidentifier()):
            return self._describe().attrs.get(key)
        indent = _ATTR_INDENTS[self._message]
        needle = b'%b  key: "%b"' % (indent, key.encode())
        for start, end in self._spans:
            if end - start > BLOCK_BYTES and not self._file.contains(needle, start, end):
                continue
            text = self._text(start, end)
            if (at := text.rfind(needle)) >= 0:
                if integer := _INTEGER.match(text, at + len(needle)):
                    return int(integer[1])
                entry = parse(with_short_literals(text[at : text.index(indent + b"}", at)]))
                return PLAIN.attrs({"attr": [entry]})[key]
        return None


_ATTR_INDENTS = {"ModelDef": b"\n", "GraphDef": b"\n  ", "OpDef": b"\n    "}


def _chunks(file: GraphFile, progress: Progress) -> Iterator[tuple[int, bytes]]:
    """Whole lines between two line feeds, with the offset of the first line feed."""
    with file.open() as stream:
        at = stream.seek(len(BOM) if stream.read(len(BOM)) == BOM else 0)
        while chunk := stream.read(CHUNK_BYTES):
            progress.report("Reading the graph", 0.9 * at / file.size)
            if (cut := chunk.rfind(b"\n")) >= 0:
                yield at - 1, b"\n" + chunk[: cut + 1]
                at = stream.seek(at + cut + 1)
            elif len(chunk) < CHUNK_BYTES:
                if b"}" in chunk or b"#" in chunk:
                    yield at - 1, b"\n" + chunk + b"\n"
                elif chunk.strip():
                    yield at - 1, b"\n"  # a line that was cut off
            elif chunk.startswith(b"      "):
                while (rest := stream.readline(CHUNK_BYTES)) and not rest.endswith(b"\n"):
                    progress.check()
                at = stream.tell()
            else:
                # A long line this far left is a model's attribute, or not GE's work.
                line = chunk + stream.readline(CHUNK_BYTES << 8)
                yield at - 1, b"\n" + line
                at += len(line)


def _index(file: GraphFile, progress: Progress) -> FlatModel:
    model_spans: list[Span] = []
    graph_spans: list[Span] = []
    flat = FlatModel(definition=_Spans(file, "ModelDef", model_spans))
    graph: FlatGraph | None = None
    in_op = cut_off = False
    depth = 0  # of the open messages that are neither graph nor op
    mark = 0  # where the text begins that no span holds yet
    name = type_ = ""
    inputs: list[str] = []
    subgraphs: list[str] = []
    input_count = output_count = 0
    try:
        for offset, chunk in _chunks(file, progress):
            cut_off = chunk == b"\n"
            # A run of zeros can swallow whole ops inside a line that is otherwise skipped.
            zero = chunk.find(b"\0")
            for match in _LINE.finditer(chunk if zero < 0 else chunk[: zero + 1] + b"\n\0"):
                field, raw, line = match.groups()
                if field:
                    if not in_op:
                        raise _OtherLayout
                    text = text_of(unescape(raw))
                    if field == b"    input":
                        inputs.append(text)
                    elif field == b"    name":
                        name = text
                    elif field == b"    type":
                        type_ = text
                    else:
                        subgraphs.append(text)
                    continue
                line = line.rstrip()
                if in_op and graph:
                    if line == b"    input_desc {":
                        input_count += 1
                    elif line == b"    output_desc {":
                        output_count += 1
                    elif line == b"  }":
                        definition = _Spans(file, "OpDef", [(mark, offset + match.start())])
                        node = Node(name, type_, input_count, output_count, definition)
                        graph.add(node, inputs, subgraphs)
                        in_op, mark = False, offset + match.end()
                    elif line:
                        item = _ITEM.fullmatch(line)
                        if not item or item[1] != b"    " or item[2] in _STRUCTURE:
                            raise _OtherLayout
                elif graph and not depth and line == b"  op {":
                    if offset + match.start() > mark:
                        graph_spans.append((mark, offset + match.start()))
                    in_op, mark = True, offset + match.end()
                    name = type_ = ""
                    inputs, subgraphs, input_count, output_count = [], [], 0, 0
                elif not graph and not depth and line == b"graph {":
                    model_spans.append((mark, max(mark, offset + match.start())))
                    graph_spans, mark = [], offset + match.end()
                    graph = FlatGraph(Graph("", _Spans(file, "GraphDef", graph_spans)))
                    flat.graphs.append(graph)
                elif graph and not depth and line == b"}":
                    graph_spans.append((mark, offset + match.start()))
                    graph, mark = None, offset + match.end()
                elif line:
                    depth = _pass_line(line, graph, depth)
    except (_OtherLayout, DamagedError):
        if not graph or not _is_broken(file, mark, b"graph { op {" if in_op else b"graph {"):
            raise _OtherLayout from None
        flat.damage = f"the text after byte {mark:,} is not in protobuf's form"
        return flat
    if graph or depth or cut_off:
        flat.damage = ENDS_EARLY
    else:
        model_spans.append((mark, file.size))
    return flat


def _is_broken(file: GraphFile, start: int, opening: bytes) -> bool:
    """Tells damage from another layout, without parsing all that came before."""
    text = file.read(start, min(start + 2 * CHUNK_BYTES, file.size))
    try:
        parse(opening + text[: text.rfind(b"\n") + 1])
    except UnfinishedError as error:
        return not str(error).startswith(ENDS_EARLY)
    return False


def _pass_line(line: bytes, graph: FlatGraph | None, depth: int) -> int:
    """Check a line of a graph's or the model's own fields. Gives 1 if it leaves one open."""
    own_indent = 2 if graph else 0
    item = _ITEM.fullmatch(line)
    if not item:
        raise _OtherLayout
    indent, name, raw = len(item[1]), item[2], item[3]
    if depth and indent > own_indent and name not in _STRUCTURE:
        return depth
    if indent != own_indent or bool(depth) == bool(name) or name in (b"graph", b"op", b"type"):
        raise _OtherLayout
    if graph and name == b"name":
        graph.graph.name = text_of(unescape(raw or b""))
    return int(line.endswith(b"{"))
