"""A slow, forgiving JSON parser, for the single values that the strict decoder rejects.

Numbers stay text, so no digit of a time is lost.
"""

import json
import re

from npuscope.model.errors import InputError

MAX_NESTING = 200

NOT_UTF8 = "Bytes that are not UTF-8 are shown as \ufffd"
CONTROL = "Text with raw control characters was kept as written"
QUOTES = "Quotes that were not escaped were taken as part of the text"
BACKSLASHES = "Backslashes that were not escaped were taken literally"


class Number(str):
    """A number as it was written; `NaN` and `inf` too."""


Value = dict[str, "Value"] | list["Value"] | Number | str | bool | None


class Incomplete(Exception):
    """The data ends inside the value."""


class Broken(Exception):
    """No repair makes this a value."""


_BLANKS = re.compile(rb"\s*")
_STRING = re.compile(rb'"((?:[^"\\]++|\\.)*+)"', re.DOTALL)
_LEGAL_ESCAPES = re.compile(rb'(?:[^\\]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+')
_WORD = re.compile(rb"[-+.\w#]+")
_NUMBER = re.compile(
    rb"[-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?|nan|inf(?:inity)?)", re.IGNORECASE
)
_CONTROL = re.compile(rb"[\x00-\x1f]")
_LITERALS: dict[bytes, Value] = {b"null": None, b"true": True, b"false": False}
# What may follow the quote that really ends a text, in an object and in a list.
_AFTER_MEMBER = rb'\s*+(?:,\s*+"(?:[^"\\]|\\.){0,200}+"\s*+:|,?\s*+\}\s*+(?:[,\]}{]|\Z))'
_ENDS_MEMBER = re.compile(rb'"(?=' + _AFTER_MEMBER + rb")")
_ENDS_ITEM = re.compile(rb'"(?=\s*+[,\]])')
_PLAUSIBLE_END = re.compile(rb'\s*+(?:,\s*+["}]|\}|,?\s*+\Z)')
_SEARCHED_BYTES = 1 << 16


class Parser:
    """Parses one value at a time, and lists the repairs that the last one needed."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0
        self.repairs: set[str] = set()

    def parse(self, at: int) -> tuple[Value, int]:
        """The value that starts at an offset, and the offset after it."""
        self._at, self.repairs = at, set()
        return self._value(0, in_object=False), self._at

    @property
    def reached(self) -> int:
        """How far the last `parse` looked, even if it failed."""
        return self._at

    def _next(self) -> bytes:
        blanks = _BLANKS.match(self._data, self._at)
        self._at = blanks.end() if blanks else self._at
        if self._at >= len(self._data):
            raise Incomplete
        return self._data[self._at : self._at + 1]

    def _value(self, nesting: int, in_object: bool) -> Value:
        if nesting > MAX_NESTING:
            raise InputError(
                f"An event nests more than {MAX_NESTING} levels deep, which is the limit. "
                "Check that the file is a trace."
            )
        first = self._next()
        if first == b"{":
            return self._object(nesting)
        if first == b"[":
            return self._list(nesting)
        if first == b'"':
            return self._text(in_object)
        word = _WORD.match(self._data, self._at)
        if word is None:
            raise Broken
        self._at = word.end()
        if nesting and self._at == len(self._data):
            raise Incomplete
        if word[0] in _LITERALS:
            return _LITERALS[word[0]]
        if not _NUMBER.fullmatch(word[0]):
            raise Broken
        return Number(word[0].decode())

    def _object(self, nesting: int) -> Value:
        members: dict[str, Value] = {}
        self._at += 1
        while self._next() != b"}":
            if self._next() != b'"':
                raise Broken
            key = self._decode(self._strict_text())
            if self._next() != b":":
                raise Broken
            self._at += 1
            members[key] = self._value(nesting + 1, in_object=True)
            self._separator(b"}")
        self._at += 1
        return members

    def _list(self, nesting: int) -> Value:
        items = []
        self._at += 1
        while self._next() != b"]":
            items.append(self._value(nesting + 1, in_object=False))
            self._separator(b"]")
        self._at += 1
        return items

    def _separator(self, closer: bytes) -> None:
        if self._next() == b",":
            self._at += 1
        elif self._next() != closer:
            raise Broken

    def _strict_text(self) -> bytes:
        found = _STRING.match(self._data, self._at)
        if found is None:
            self._at = len(self._data)
            raise Incomplete
        self._at = found.end()
        return found[1]

    def _text(self, in_object: bool) -> str:
        start = self._at + 1
        raw = self._strict_text()
        if in_object:
            ended = _PLAUSIBLE_END.match(self._data, self._at)
        else:
            ended = _ENDS_ITEM.match(self._data, self._at - 1)
        if ended or self._at == len(self._data):
            return self._decode(raw)

        # Either a quote inside was not escaped, or a path ends in a backslash.
        limit = self._at + _SEARCHED_BYTES
        end = (_ENDS_MEMBER if in_object else _ENDS_ITEM).search(self._data, start, limit)
        if end is None:
            self._at = min(limit, len(self._data))
            raise Incomplete if limit > len(self._data) else Broken
        raw, self._at = self._data[start : end.start()], end.end()
        if b'{"' in raw and b'":' in raw:
            raise Broken  # it would swallow the next event
        if b'"' in raw:
            self.repairs.add(QUOTES)
        return self._decode(raw)

    def _decode(self, raw: bytes) -> str:
        try:
            text = raw.decode()
        except UnicodeDecodeError:
            self.repairs.add(NOT_UTF8)
            text = raw.decode(errors="replace")
        if _CONTROL.search(raw):
            self.repairs.add(CONTROL)
        if b"\\" not in raw:
            return text
        if not _LEGAL_ESCAPES.fullmatch(raw):
            self.repairs.add(BACKSLASHES)
            return text
        escaped = re.sub(r'\\.|"', lambda found: '\\"' if found[0] == '"' else found[0], text)
        unescaped: str = json.loads(f'"{escaped}"', strict=False)
        # Half of a surrogate pair cannot be stored.
        return unescaped.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def as_json(value: Value) -> str:
    """Strict JSON. Numbers that it cannot spell become text."""
    if isinstance(value, dict):
        members = (f"{as_json(key)}: {as_json(item)}" for key, item in value.items())
        return "{" + ", ".join(members) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(as_json(item) for item in value) + "]"
    if isinstance(value, Number) and re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?", value):
        return str(value)
    return json.dumps(value, ensure_ascii=False)


def as_text(value: Value) -> str:
    """Text as it is, and anything else as JSON."""
    return str(value) if isinstance(value, str) else as_json(value)


def parse_value(data: bytes) -> Value:
    """One whole value, such as the `args` of an event. None if there is none."""
    try:
        return Parser(data).parse(0)[0]
    except (Incomplete, Broken):
        return None
