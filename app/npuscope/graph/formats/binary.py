"""A binary ModelDef, decoded by `protobuf` one level at a time.

A message inside another stays undecoded until it is asked for, so damage in an attribute spoils
only its node. Large messages are split into their fields first, so weights stay in the file.
docs/performance.md has the measurements against decoding the whole file.
"""

import contextlib
from collections.abc import Iterator, Sequence
from functools import partial

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessages
from google.protobuf.unknown_fields import UnknownFieldSet

from npuscope.graph.definitions import Description, Value
from npuscope.graph.formats.assembly import FlatGraph, FlatModel
from npuscope.graph.formats.files import BLOCK_BYTES, DamagedError, GraphFile
from npuscope.graph.formats.messages import Codes, Decoder, LazyDefinition, last
from npuscope.graph.formats.printer import Fields, Losses, Printer
from npuscope.graph.formats.schema import FIELDS, KINDS
from npuscope.graph.formats.text import MAX_MESSAGE_NESTING, Tree, text_of
from npuscope.graph.formats.wire import LONGEST_HEADER_BYTES, field_at
from npuscope.graph.model import Graph
from npuscope.model.progress import Progress

Encoded = bytes | range
"""A message that is not decoded yet: its bytes, or where they are in the file."""

_UNKNOWN = "unknown fields"  # as a name in a tree
_PARTS = {"ModelDef": "graph", "GraphDef": "op"}  # which have definitions of their own
_LEFT_IN_FILE = {*FIELDS, "weights", "Opaque"}
_NUMBER_TYPES = {
    "int": FieldDescriptorProto.TYPE_INT64,
    "bool": FieldDescriptorProto.TYPE_BOOL,
    "float": FieldDescriptorProto.TYPE_FLOAT,
}


def _message_classes() -> dict[str, type[Message]]:
    """Every field is repeated, as in a `Tree`. Text and inner messages are declared as bytes."""
    file = FileDescriptorProto(name="ge.proto")
    for message, fields in FIELDS.items():
        descriptor = file.message_type.add(name=message)
        for number, (name, kind) in fields.items():
            descriptor.field.add(
                name=name,
                number=number,
                type=_NUMBER_TYPES.get(kind.rstrip("*"), FieldDescriptorProto.TYPE_BYTES),
                label=FieldDescriptorProto.LABEL_REPEATED,
            )
    return GetMessages([file], DescriptorPool())


_CLASSES = _message_classes()


def _decode(message: str, data: bytes) -> Tree:
    try:
        decoded = _CLASSES[message].FromString(data)
    except DecodeError:
        raise DamagedError(f"a message ({message}) is not in protobuf's form") from None
    unknown = UnknownFieldSet(decoded)  # where protobuf also puts fields of the wrong type
    for at in range(len(unknown)):
        if known := FIELDS[message].get(unknown[at].field_number):
            raise DamagedError(f"the field {known[0]} has the wrong kind of value")
    tree = {field.name: values[:] for field, values in decoded.ListFields()}
    return tree | {_UNKNOWN: [None] * len(unknown)} if len(unknown) else tree


class _ModelFile:
    """One ModelDef's file, and the decoder that knows its coded attributes."""

    def __init__(self, file: GraphFile) -> None:
        self.file = file
        self.decoder = Decoder()

    def split(self, message: str, span: range) -> Iterator[tuple[str, int, range]]:
        """Each field's name, start and content. A cut graph is yielded as far as it goes."""
        at = span.start
        while at < span.stop:
            header = self.file.read(at, min(at + LONGEST_HEADER_BYTES, span.stop))
            number, content_start, end = field_at(header, at)
            name, kind = FIELDS[message].get(number, ("", ""))
            if name and content_start is None and kind.rstrip("*") not in _NUMBER_TYPES:
                raise DamagedError(f"a number stands for {name}, at byte {at:,}")
            if name == "graph" or end <= span.stop:
                yield name or _UNKNOWN, at, range(content_start or at, min(end, span.stop))
            if end > span.stop:
                raise DamagedError(f"the field at byte {at:,} reaches past the end")
            at = end

    def before_damage(self, message: str, span: range) -> "_BinaryDefinition":
        """Of a damaged message, up to its last whole field that is not a graph."""
        end = span.start
        with contextlib.suppress(DamagedError):
            for name, _, content in self.split(message, span):
                end = end if name in ("graph", _UNKNOWN) else content.stop
        return _BinaryDefinition(self, message, range(span.start, end))

    def fields(self, message: str, encoded: Encoded) -> Tree:
        """One level: inner messages and weights are left `Encoded`."""
        if isinstance(encoded, bytes):
            return _decode(message, encoded)
        if len(encoded) <= BLOCK_BYTES:
            return _decode(message, self.file.read(encoded.start, encoded.stop))
        tree: Tree = {}
        for name, start, content in self.split(message, encoded):
            if name == _UNKNOWN or KINDS[message][name] in _LEFT_IN_FILE:
                values = [content]
            else:
                values = _decode(message, self.file.read(start, content.stop)).get(name, [])
            tree.setdefault(name, []).extend(values)
        return tree

    def tree(self, message: str, encoded: Encoded, depth: int = 0) -> Tree:
        if depth > MAX_MESSAGE_NESTING:
            raise DamagedError(f"messages nest more than {MAX_MESSAGE_NESTING} deep")
        tree: Tree = {}
        for name, values in self.fields(message, encoded).items():
            kind = KINDS[message].get(name)
            if name == _PARTS.get(message) or kind == "Opaque":
                tree[name] = [{} for _ in values]
            elif kind in FIELDS:
                tree[name] = [self.tree(kind, value, depth + 1) for value in values]
            elif kind == "weights":
                tree["data_bytes"] = [len(value) for value in values]
            elif kind:
                tree[name] = values
        return tree

    def opened(self, losses: Losses, message: str, encoded: Encoded | Tree) -> Fields:
        """For printing. Codes are spelled out, as only a binary file can have them."""
        if isinstance(encoded, dict):
            return encoded
        fields = self.fields(message, encoded)
        if message == "Entry" and self.decoder.codes and last(fields, "key").startswith(b"\0"):
            losses["Coded attributes were written out in full ({} in all)."] += 1
            return fields | self.decoder.in_full(self.tree(message, encoded))
        return fields


class _BinaryDefinition(LazyDefinition):
    __slots__ = ("_message", "_source", "_span")

    def __init__(self, source: _ModelFile, message: str, span: range) -> None:
        self._source, self._message, self._span = source, message, span

    def printed(
        self, progress: Progress, losses: Losses, graphs: Sequence[Graph]
    ) -> Iterator[bytes]:
        """Of a ModelDef. Its graphs are given, since further models can add some."""
        fields = self._source.fields(self._message, self._span)
        for name, values in fields.items():
            if name != "graph":
                yield from self._printed(progress, losses, {name: values})
                continue
            for graph in graphs:
                own = graph.definition
                assert isinstance(own, _BinaryDefinition)
                yield from own._printed(progress, losses, {name: [own._span]})
        self._source.file.check()

    def _printed(self, progress: Progress, losses: Losses, fields: Fields) -> Iterator[bytes]:
        opened = partial(self._source.opened, losses)
        return Printer(progress, losses, opened, self._source.file).pieces("ModelDef", fields)

    def _describe(self) -> Description:
        tree = self._source.tree(self._message, self._span)
        return self._source.decoder.description(self._message, tree)

    def _attr(self, key: str) -> Value:
        source, span = self._source, self._span
        spellings = [key.encode(), *source.decoder.coded_keys(key)]
        if len(span) <= BLOCK_BYTES:  # most nodes lack the key, and need no decoding
            data = source.file.read(span.start, span.stop)
            if not any(spelling in data for spelling in spellings):
                return None
        for entry in source.fields(self._message, span).get("attr", ()):
            if any(one in spellings for one in source.fields("Entry", entry).get("key", ())):
                return source.decoder.attrs({"attr": [source.tree("Entry", entry)]}).get(key)
        return None


def read_air(file: GraphFile, progress: Progress) -> FlatModel:
    return with_text(read_model_def(file, range(file.size), progress), {})


def with_text(flat: FlatModel, left_out: dict[str, int]) -> FlatModel:
    """`left_out` counts what the file holds besides the message."""
    definition, graphs = flat.definition, [one.graph for one in flat.graphs]
    assert isinstance(definition, _BinaryDefinition)

    def text(progress: Progress, losses: Losses) -> Iterator[bytes]:
        losses.update(left_out)
        return definition.printed(progress, losses, graphs)

    flat.text = None if flat.damage else text
    return flat


def read_model_def(file: GraphFile, span: range, progress: Progress) -> FlatModel:
    source = _ModelFile(file)
    flat = FlatModel(definition=_BinaryDefinition(source, "ModelDef", span))
    try:
        for name, _, content in source.split("ModelDef", span):
            if name == "graph":
                graph_span = content
                graph = FlatGraph(Graph("", _BinaryDefinition(source, "GraphDef", graph_span)))
                flat.graphs.append(graph)
                _read_graph(source, graph, graph_span, progress)
    except DamagedError as error:
        flat.damage = str(error)
        flat.definition = source.before_damage("ModelDef", span)
        if flat.graphs:
            flat.graphs[-1].graph.definition = source.before_damage("GraphDef", graph_span)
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


def _read_graph(source: _ModelFile, graph: FlatGraph, span: range, progress: Progress) -> None:
    for name, start, content in source.split("GraphDef", span):
        if name == "name":
            graph.graph.name = text_of(source.file.read(content.start, content.stop))
        elif name == "op":
            try:
                op = source.fields("OpDef", content)
            except DamagedError as error:
                raise DamagedError(f"{error}, in the node at byte {start:,}") from None
            graph.add_op(op, _BinaryDefinition(source, "OpDef", content))
            if len(graph.inputs) % 1024 == 1:
                progress.report("Reading the graph", 0.9 * start / source.file.size)
