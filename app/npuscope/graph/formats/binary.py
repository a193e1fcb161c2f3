"""A binary ModelDef, walked by byte ranges so that weights are stepped over."""

import contextlib
import struct
from collections.abc import Iterator
from typing import Any

from npuscope.graph.definitions import Description, Value
from npuscope.graph.formats.assembly import FlatGraph, FlatModel
from npuscope.graph.formats.content import varint
from npuscope.graph.formats.files import DamagedError, GraphFile
from npuscope.graph.formats.messages import Codes, Decoder, LazyDefinition
from npuscope.graph.formats.schema import FIELDS
from npuscope.graph.formats.text import MAX_MESSAGE_NESTING, Tree, text_of
from npuscope.graph.model import Graph
from npuscope.model.progress import Progress

_VARINT, _FIXED64, _SIZED, _FIXED32 = 0, 1, 2, 5
_WINDOW_BYTES = 4096
_LONGEST_HEADER_BYTES = 20
_PARTS = {"ModelDef": "graph", "GraphDef": "op"}  # which have definitions of their own
_OP_NAMES = ("name", "type", "input", "subgraph_name")


class _Source:
    """One ModelDef's file, and the decoder that knows its coded attributes."""

    def __init__(self, file: GraphFile) -> None:
        self.file = file
        self.decoder = Decoder()

    def fields(
        self, message: str, start: int, end: int, open_end: bool = False
    ) -> Iterator[tuple[str, str, int, int, int]]:
        """Name, kind, wire type, and either the bytes' range or a number twice.

        With `open_end`, a graph that is cut off is yielded as far as it goes.
        """
        known = FIELDS[message]
        at = base = refill = start
        window = b""
        while at < end:
            if at >= refill:
                base, window = at, self.file.read(at, min(at + _WINDOW_BYTES, end))
                refill = at + _WINDOW_BYTES - _LONGEST_HEADER_BYTES
            try:
                tag, position = varint(window, at - base)
                wire = tag & 7
                if wire in (_VARINT, _SIZED):
                    number, position = varint(window, position)
            except IndexError:
                raise DamagedError(f"a number does not end, at byte {at:,}") from None
            if tag < 8 or wire not in (_VARINT, _FIXED64, _SIZED, _FIXED32):
                raise DamagedError(f"byte {at:,} does not start a field")
            first = base + position
            at = first + (number if wire == _SIZED else {_FIXED32: 4, _FIXED64: 8}.get(wire, 0))
            name, kind = known.get(tag >> 3, ("", ""))
            if at > end:
                if open_end and name == "graph":
                    yield name, kind, wire, first, end
                raise DamagedError(f"the field at byte {first:,} reaches past the end")
            if name and wire == _VARINT:
                if kind.rstrip("*") not in ("int", "bool"):
                    raise DamagedError(f"a number stands for {name}, before byte {at:,}")
                yield name, kind, wire, number, number
            elif name:
                yield name, kind, wire, first, at

    def whole_part(self, message: str, start: int, end: int) -> "_Range":
        """Of a damaged message: the fields before the damage."""
        whole_end = start
        with contextlib.suppress(DamagedError):
            for _, _, wire, _, last in self.fields(message, start, end):
                whole_end = whole_end if wire == _VARINT else last
        return _Range(self, message, start, whole_end)

    def tree(self, message: str, start: int, end: int, depth: int = 0) -> Tree:
        if depth > MAX_MESSAGE_NESTING:
            raise DamagedError(f"messages nest more than {MAX_MESSAGE_NESTING} deep")
        tree: Tree = {}
        for name, kind, wire, first, last in self.fields(message, start, end):
            values: list[Any]
            if wire == _VARINT:
                values = [_signed(first)]
            elif name == _PARTS.get(message) or kind == "Opaque":
                values = [{}]
            elif kind in FIELDS:
                values = [self.tree(kind, first, last, depth + 1)]
            elif kind == "weights":
                name, values = "data_bytes", [last - first]
            else:
                values = _scalars(kind.rstrip("*"), self.file.read(first, last))
            tree.setdefault(name, []).extend(values)
        return tree


def _signed(number: int) -> int:
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


def _scalars(kind: str, data: bytes) -> list[Any]:
    if kind in ("text", "bytes"):
        return [data]
    try:
        if kind == "float":
            return [number for (number,) in struct.iter_unpack("<f", data)]
        numbers, at = [], 0
        while at < len(data):
            number, at = varint(data, at)
            numbers.append(_signed(number))
    except (IndexError, struct.error):
        raise DamagedError("a list of numbers is cut off") from None
    return numbers


class _Range(LazyDefinition):
    __slots__ = ("_end", "_message", "_source", "_start")

    def __init__(self, source: _Source, message: str, start: int, end: int) -> None:
        self._source, self._message, self._start, self._end = source, message, start, end

    def _describe(self) -> Description:
        tree = self._source.tree(self._message, self._start, self._end)
        return self._source.decoder.description(self._message, tree)

    def _attr(self, key: str) -> Value:
        source = self._source
        spellings = [key.encode(), *source.decoder.coded_keys(key)]
        needles = [bytes([len(spelling) & 0x7F]) + spelling for spelling in spellings]
        if len(spellings[0]) > 0x7F:
            return self._describe().attrs.get(key)
        if self._end - self._start < _WINDOW_BYTES:
            data = source.file.read(self._start, self._end)
            if not any(needle in data for needle in needles):
                return None
        for name, _, _, first, last in source.fields(self._message, self._start, self._end):
            if name == "attr":
                head = source.file.read(first, min(last, first + _WINDOW_BYTES))
                if any(needle in head for needle in needles):
                    attrs = source.decoder.attrs({"attr": [source.tree("Entry", first, last)]})
                    if key in attrs:
                        return attrs[key]
        return None


def read_air(file: GraphFile, progress: Progress) -> FlatModel:
    return read_model_def(file, 0, file.size, progress)


def read_model_def(file: GraphFile, start: int, end: int, progress: Progress) -> FlatModel:
    source = _Source(file)
    flat = FlatModel(definition=_Range(source, "ModelDef", start, end))
    try:
        for name, _, _, first, last in source.fields("ModelDef", start, end, open_end=True):
            if name == "graph":
                flat.graphs.append(FlatGraph(Graph("", _Range(source, "GraphDef", first, last))))
                graph_range = first, last
                _read_graph(source, flat.graphs[-1], first, last, progress)
    except DamagedError as error:
        flat.damage = str(error)
        flat.definition = source.whole_part("ModelDef", start, end)
        if flat.graphs:
            flat.graphs[-1].graph.definition = source.whole_part("GraphDef", *graph_range)
    if flat.definition.attr("om_compress_version") is not None:
        keys, coded, values = (
            found if isinstance(found := flat.definition.attr(key), tuple) else ()
            for key in ("attr_name_enum", "attrs_use_string_value", "attr_value_enum")
        )
        if len(keys) == len(coded):
            codes = Codes([*map(str, keys)], [*map(bool, coded)], [*map(str, values)])
            source.decoder = Decoder(codes)
        else:
            flat.receipt.warn("The lists that name coded attributes are damaged; codes are shown")
    return flat


def _read_graph(
    source: _Source, graph: FlatGraph, start: int, end: int, progress: Progress
) -> None:
    read = source.file.read
    for name, _, _, op_start, op_end in source.fields("GraphDef", start, end):
        if name == "name":
            graph.graph.name = text_of(read(op_start, op_end))
        elif name == "op":
            op: Tree = {}
            for field, _, _, first, last in source.fields("OpDef", op_start, op_end):
                op.setdefault(field, []).append(read(first, last) if field in _OP_NAMES else None)
            graph.add_op(op, _Range(source, "OpDef", op_start, op_end))
            if len(graph.inputs) % 1024 == 1:
                progress.report("Reading the graph", 0.9 * op_end / source.file.size)
