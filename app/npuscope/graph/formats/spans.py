"""Where the fields of a message lie in protobuf's text, in any layout, without decoding them."""

import re
from collections import defaultdict
from mmap import mmap
from typing import NamedTuple

from npuscope.graph.formats.files import BLOCK_BYTES, DamagedError
from npuscope.model.progress import Progress

_GAP = rb"(?:[\s,;]++|#[^\n]*+)*+"
_INSIDE = {quote: rb"[^%c\\]*+(?:\\.[^%c\\]*+)*+" % (quote, quote) for quote in b"\"'"}
_STRING = b"|".join(b"%c%b%c" % (quote, inside, quote) for quote, inside in _INSIDE.items())
_FLAT = rb"""[^][{}<>"'#]++|#[^\n]*+\n|""" + _STRING
_WHOLE = b""
for _ in range(8):  # only for speed: deeper brackets are counted one by one
    _WHOLE = rb"(?:%b|[\[{<]%b[]}>])*+" % (_FLAT, _WHOLE)

_BALANCED = re.compile(_WHOLE, re.DOTALL)
_STRING_REST = {quote: re.compile(inside, re.DOTALL) for quote, inside in _INSIDE.items()}
_SKIP = re.compile(_GAP)
_NAME = re.compile(rb"(\w++)%b:?+%b(?:([-+.\w]++)|([\[{<\"']))" % (_GAP, _GAP))
_NEXT_STRING = re.compile(_GAP + rb"""(?=["'])""")
_LINE_REST = re.compile(rb"(?:\s*+[,;])?+(?:[ \t]*+\r?\n)?+")
_NOT_PROTOBUF = "the text is not in protobuf's form"


class Field(NamedTuple):
    whole: range  # with its indentation and its line feed
    body: range | None  # between the braces, if it is one message


def fields_in(text: mmap, body: range, progress: Progress) -> defaultdict[str, list[Field]]:
    fields = defaultdict(list)
    at = body.start
    while (start := _end_of(_SKIP, text, at, body.stop)) < body.stop:
        progress.check()
        found = _NAME.match(text, start, body.stop)
        if not found:
            raise DamagedError(_NOT_PROTOBUF)
        indented = start
        while indented > at and text[indented - 1] in b" \t":
            indented -= 1
        if text[indented - 1] == ord("\n"):  # else the blanks part it from the field before
            start = indented
        at, inner = found.end(), None
        if found[3] in (b'"', b"'"):
            at = _past_string(text, at - 1, progress)
            while more := _NEXT_STRING.match(text, at, body.stop):
                at = _past_string(text, more.end(), progress)
        elif found[3]:
            at = _past_closing(text, at, progress)
            inner = None if found[3] == b"[" else range(found.end(), at - 1)
        at = _end_of(_LINE_REST, text, at, body.stop)
        fields[found[1].decode()].append(Field(range(start, at), inner))
    return fields


def _end_of(pattern: re.Pattern[bytes], text: mmap, start: int, limit: int) -> int:
    found = pattern.match(text, start, limit)
    return found.end() if found else start


def _past_closing(text: mmap, at: int, progress: Progress) -> int:
    """A block at a time, here and below, since no other thread runs during a match."""
    depth = 1
    while depth:
        progress.check()
        at = _end_of(_BALANCED, text, at, at + BLOCK_BYTES)
        if at >= len(text):
            raise DamagedError(_NOT_PROTOBUF)
        if text[at] in _STRING_REST:
            at = _past_string(text, at, progress)
        elif text[at] == ord("#"):
            at = text.find(b"\n", at) + 1 or len(text)
        else:
            depth += (text[at] in b"[{<") - (text[at] in b"]}>")
            at += 1
    return at


def _past_string(text: mmap, start: int, progress: Progress) -> int:
    quote, at = text[start], start + 1
    while (end := _end_of(_STRING_REST[quote], text, at, at + BLOCK_BYTES)) > at:
        progress.check()
        at = end
    if at >= len(text) or text[at] != quote:
        raise DamagedError(_NOT_PROTOBUF)
    return at + 1
