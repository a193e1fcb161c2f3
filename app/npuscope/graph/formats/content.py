"""Which format a file has, by its first bytes."""

import re
from pathlib import Path

from npuscope.graph.formats.files import DamagedError
from npuscope.graph.formats.text import BOM
from npuscope.graph.formats.wire import field_at

HEAD_BYTES = 8192

_GAP = rb"(?:\s|#[^\n]*+)*+"
_QUOTED = rb'"(?:[^"\\\n]|\\.)*+"'
_OPENS = rb"\s*+:?\s*+[{<]" + _GAP


def _fields(names: bytes) -> bytes:
    return rb"(?:(?:%b)\s*+:\s*+(?:%b|\d++)%b)*+" % (names, _QUOTED, _GAP)


_GRAPH_START = _fields(b"name|input|output")
_JSON_SCALARS = rb'\{\s*+(?:"(?:name|version|custom_version)"\s*+:\s*+(?:%b|\d++)\s*+,\s*+)*+'
_TEXT_FORMATS = {
    "ge_proto": _fields(b"name|version|custom_version") + b"graph" + _OPENS + _GRAPH_START
    + rb"(?:(?:op|attr|attr_groups)" + _OPENS + rb"|\}|[^{}]*\Z)",
    "ge_onnx": rb'ir_version:\s*+\d++\s++(?:producer_name:\s*+"GE"|(?s:.*?)\bop_type:\s*+"ge:)',
    "torchair": _GRAPH_START + b"op" + _OPENS + _fields(b"name") + rb"type\s*:",
    "torchair_pbtxt": b"node" + _OPENS + _fields(b"name") + rb"op\s*:",
    "ge_readable": rb'graph\("[^\n]*"\):',
    "atc_json": _JSON_SCALARS % _QUOTED
    + rb'(?:"attr"\s*:\s*\[\s*\{\s*"key"|"graph"\s*:\s*\[\s*\{\s*"(?:attr|input|name|op)")',
}  # fmt: skip
_PATTERNS = {name: re.compile(_GAP + pattern) for name, pattern in _TEXT_FORMATS.items()}

# A binary ModelDef has no magic: at most a name and versions, then a graph, with fields of its own.
_MODEL_TAGS, _GRAPH_TAGS = b"\x0a\x10\x1a", b"\x0a\x22\x2a"


def head_of(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as stream:
            return stream.read(HEAD_BYTES)
    except OSError:
        return b""


def format_of(path: Path, head: bytes) -> str | None:
    if head.startswith((b"IMOD", b"PICO")):
        return "om"
    if head.startswith(b"PK\x03\x04"):
        return "om" if path.suffix.lower() in (".om", ".om2") else None
    text = head.removeprefix(BOM)
    found = next((name for name, pattern in _PATTERNS.items() if pattern.match(text)), None)
    return found or ("air" if _is_binary_model(head) else None)


def _is_binary_model(head: bytes) -> bool:
    def past(tags: bytes, at: int) -> int:
        while at < len(head) and head[at] in tags:
            at = field_at(head[at:], at).end
        return at

    def inside(at: int) -> int:
        return field_at(head[at:], at).content_start or len(head)

    try:
        at = past(_MODEL_TAGS, 0)
        if head[at] != 0x3A:
            return False
        first = inside(at)
        at = past(_GRAPH_TAGS, first)
        if at >= len(head):  # a long list of inputs
            return head[first] in _GRAPH_TAGS and head.count(b":0\x22") > 8
        return head[at] == 0x32 and head[inside(at)] == 0x0A
    except (IndexError, DamagedError):
        return False
