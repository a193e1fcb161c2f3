"""Protobuf's text form, in any layout, as a tree.

Unlike `google.protobuf.text_format`, it needs no schema, so it also reads the ONNX and TensorFlow
dumps. It keeps what came before damage, and can be cancelled.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any, BinaryIO

from npuscope.graph.formats.files import DamagedError, GraphFile
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress

Tree = dict[str, list[Any]]
"""A message of any format: each field's values, which are trees, bytes, numbers or bare words."""

MAX_MESSAGE_NESTING = 64
MAX_PARSED_BYTES = 256 << 20
BOM = b"\xef\xbb\xbf"

_PIECE_BYTES = 1 << 16
_STRING = rb""""[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"|'[^'\\]*+(?:\\.[^'\\]*+)*+'"""
_TOKEN = re.compile(
    rb"(?:[\s,;]++|#[^\n]*+)*+(?:(\w++)\s*+(?::\s*+)?+)?+"
    rb"(?:([{<])|([}>])|(" + _STRING + rb")|([-+.\w]++)|(\[)|(\])|(.|\Z))",
    re.DOTALL,
)
_OPEN, _CLOSE, _QUOTED, _WORD, _OPEN_LIST, _CLOSE_LIST, _OTHER = range(2, 9)
_WEIGHTS = re.compile(rb'\s*data: ?"')
_ONNX_WEIGHTS = re.compile(rb'\s*s: "')  # on the line after their attribute's name
_BAD_ESCAPE = re.compile(rb"""\\(?![0-3]|[4-7](?![0-7]{2})|x[0-9a-fA-F]{2}|[abfnrtv'"])""")
_BYTES_FIELD = re.compile(rb'\n *bt: "')
_MANY_ESCAPES = re.compile(rb'[^"\\\n]*+(?:\\.[^"\\\n]*+){20000}+(?=\\)')


ENDS_EARLY = "the text ends early"


class UnfinishedError(DamagedError):
    """Parsing stopped. `tree` has the messages that were whole, also those of an open graph."""

    def __init__(self, cause: str, tree: Tree) -> None:
        super().__init__(cause)
        self.tree = tree


def unescape(raw: bytes) -> bytes:
    if b"\\" not in raw:
        return raw
    if _BAD_ESCAPE.search(raw.replace(b"\\\\", b"")):
        raise DamagedError("a string has an unknown escape")
    return raw.decode("unicode_escape").encode("latin-1")


def with_short_literals(text: bytes) -> bytes:
    """The same message, with its first `bt` string cut into adjacent ones, which `parse` joins.

    No other thread runs while one literal is matched or decoded, and a table can fill megabytes.
    """
    cuts = [0]
    found = _BYTES_FIELD.search(text)
    while found and (found := _MANY_ESCAPES.match(text, found.end())):
        cuts.append(found.end())
    return b'" "'.join(text[start:end] for start, end in pairwise([*cuts, len(text)]))


def text_of(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    if isinstance(value, dict):
        raise DamagedError("a message stands where text belongs")
    return str(value)


def parse(text: bytes, report: Callable[[float], None] | None = None) -> Tree:
    root: Tree = {}
    message = root
    stack: list[tuple[Tree, str, str]] = []  # the outer message, the field, the open list's field
    names: dict[bytes, str] = {}
    name = listed = ""
    previous = 0
    try:
        for count, token in enumerate(_TOKEN.finditer(text)):
            kind, raw_name = token.lastindex or _OTHER, token[1]
            if raw_name:
                name = names.get(raw_name) or names.setdefault(raw_name, raw_name.decode())
            if listed and raw_name and kind != _OPEN:
                # In a list, the start of a bare word was taken for a field's name.
                word = raw_name + (token[kind] if kind == _WORD else b"")
                message.setdefault(listed, []).append(word.decode())
                listed = "" if kind == _CLOSE_LIST else listed
            elif kind == _CLOSE and stack and not raw_name:
                outer, name, listed = stack.pop()
                outer.setdefault(name, []).append(message)
                message = outer
            elif kind == _OPEN and (raw_name or listed):
                if len(stack) == MAX_MESSAGE_NESTING:
                    raise DamagedError(f"messages nest more than {MAX_MESSAGE_NESTING} deep")
                stack.append((message, listed or name, listed))
                message, listed = {}, ""
            elif kind == _QUOTED and (raw_name or listed):
                message.setdefault(listed or name, []).append(unescape(token[kind][1:-1]))
            elif kind == _QUOTED and previous == _QUOTED:
                message[name][-1] += unescape(token[kind][1:-1])
            elif kind == _WORD and (raw_name or listed):
                message.setdefault(listed or name, []).append(token[kind].decode())
            elif kind == _OPEN_LIST and raw_name:
                listed = name
            elif kind == _CLOSE_LIST and listed:
                listed = ""
            elif kind == _OTHER and not (token[kind] or raw_name or stack or listed):
                break
            elif text.find(b"\n", token.start(kind)) < 0:
                raise DamagedError(ENDS_EARLY)
            else:
                raise DamagedError("the text is not in protobuf's form")
            previous = kind
            if report and not count & 0x3FFF:
                report(token.end() / len(text))
    except DamagedError as error:
        if stack and stack[0][1] == "graph":
            root.setdefault("graph", []).append(stack[1][0] if stack[1:] else message)
        line = text.count(b"\n", 0, token.end()) + 1
        raise UnfinishedError(f"{error} at line {line:,}", root) from None
    return root


def without_weights(file: GraphFile, start: int, end: int, progress: Progress) -> bytes:
    """The text, with each line of weights replaced by their size, as `data_bytes`."""
    text = bytearray()
    with file.open() as stream:
        at, fresh_line = stream.seek(start), True
        pattern = _WEIGHTS
        while at < end and (line := stream.readline(min(_PIECE_BYTES, end - at))):
            at += len(line)
            if fresh_line and (weights := pattern.match(line)):
                stream.seek(weights.end() - len(line), 1)
                line = b"data_bytes: %d " % _skip_string(stream, progress)
                at = stream.tell()
            fresh_line = line.endswith(b"\n")
            pattern = _ONNX_WEIGHTS if b'name: "value_data"' in line else _WEIGHTS
            text += line
            progress.check()
            if len(text) > MAX_PARSED_BYTES:
                raise InputError(
                    f"{file.path.name} has over {MAX_PARSED_BYTES >> 20} MB of text that cannot be"
                    " indexed. Dump it with DUMP_GRAPH_FORMAT=ge_proto, and open that unchanged."
                )
    return bytes(text)


def _skip_string(stream: BinaryIO, progress: Progress) -> int:
    """Go past the closing quote, and count the bytes that the string stands for."""
    size = 0
    while piece := stream.readline(_PIECE_BYTES):
        progress.check()
        piece = piece.replace(b"\\\\", b"\\n")
        if piece.endswith(b"\\"):
            piece += stream.read(1).replace(b"\\", b"n")
        inside, quote, rest = piece.replace(b'\\"', b"\\n").partition(b'"')
        long_escapes = sum(map(inside.count, (b"\\0", b"\\1", b"\\2", b"\\3", b"\\x")))
        size += len(inside) - inside.count(b"\\") - 2 * long_escapes
        if quote:
            stream.seek(-len(rest), 1)
            break
    return size


def parse_file(file: GraphFile, progress: Progress) -> tuple[Tree, str]:
    """As much as can be parsed, and why that is not all, if it is not."""
    text = without_weights(file, 0, file.size, progress).removeprefix(BOM)
    try:
        return parse(text, lambda done: progress.report("Reading the graph", 0.9 * done)), ""
    except UnfinishedError as error:
        return error.tree, str(error)
