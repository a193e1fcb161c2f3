"""Decodes a stretch of the event array, falling back in ever smaller steps.

The stretch is tried whole, then in pieces, then event by event, and only an event that still
fails is repaired. So one bad event costs about as much as one piece.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec
import numpy as np
from msgspec import Raw
from msgspec.structs import astuple

from npuscope.model.arrays import Array, Ints
from npuscope.model.receipt import Receipt
from npuscope.readers.chrome.repair import Broken, Incomplete, Parser, Value, as_json, as_text
from npuscope.readers.spans import MARGIN, Spans

PIECE_BYTES = 1 << 14
_TAIL_BYTES = 1 << 10
_REREAD_BYTES = 1 << 18
CUT_SHORT = "The trace ends in the middle of an event, which was left out"
DAMAGED = "Damaged stretches of the trace were skipped"

DECODE_ERRORS = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
NULL = b"null"

Scalar = str | int | None  # no float, since a dictionary takes 1.0 for 1
RAW_NULL = Raw(NULL)


class Event(msgspec.Struct, gc=False):
    """Times stay text until they are converted exactly; `args` until someone asks for them.

    The decoder is fastest where a file has its keys in this order.
    """

    ph: Scalar = None
    name: Scalar = None
    pid: Scalar = None
    tid: Scalar = None
    ts: Raw = RAW_NULL
    dur: Raw = RAW_NULL
    cat: Scalar = None
    args: Raw = RAW_NULL
    id: Raw = RAW_NULL
    bp: Scalar = None
    id2: Raw = RAW_NULL


@dataclass(frozen=True, slots=True)
class Events:
    """Some of a chunk's events, chosen by an index array as the rows of a column are."""

    every: Array  # of objects
    index: Ints

    @classmethod
    def of(cls, events: list[Event]) -> "Events":
        return cls(np.fromiter(events, object, len(events)), np.arange(len(events)))

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, chosen: Array) -> "Events":
        return Events(self.every, self.index[chosen])

    def __iter__(self) -> Iterator[Event]:
        chosen: list[Event] = self.every[self.index].tolist()
        return iter(chosen)

    def args_array(self) -> bytes:
        """As JSON, to be decoded in one call."""
        return msgspec.json.encode([one.args for one in self])

    def args_texts(self) -> list[bytes]:
        return [bytes(one.args) for one in self]


_SCALARS = ("ph", "name", "cat", "pid", "tid", "bp")
_RAWS = ("ts", "dur", "id", "id2", "args")
_WITH_FLOATS: Any = msgspec.defstruct(
    "WithFloats", [(key, Scalar | float, None) for key in _SCALARS], bases=(Event,)
)
_decode = msgspec.json.Decoder(list[Event]).decode
_decode_with_floats = msgspec.json.Decoder(list[_WITH_FLOATS]).decode
_encode_lines = msgspec.json.Encoder().encode_lines
_BETWEEN = re.compile(rb'\}\s*+,?\s*+(?=\{\s*+")')
_SEPARATORS = re.compile(rb"[\s,]*")
_EVENT_START = re.compile(rb'\{\s*+"')
_ARRAY_END = re.compile(rb'\]\s*+(?:,?\s*+(?:\}|\Z)|,\s*+")')


@dataclass(slots=True)
class DecodedEvents:
    events: list[Event] = field(default_factory=list)
    used_bytes: int = 0  # what follows is an unfinished event, or comes after the array
    closed: bool = False  # the array ended here
    receipt: Receipt = field(default_factory=Receipt)


def guess_cut(data: bytes, at: int) -> int | None:
    """Where an event seems to start. It may be inside a text or inside `args`."""
    found = _BETWEEN.search(data, at)
    return found.end() if found else None


def decode_events(data: bytes, offset: int, last: bool) -> DecodedEvents:
    """`data` starts between two events, at `offset` in its file; `last` if the file ends there."""
    if (events := _strict(data)) is not None:
        return DecodedEvents(events, len(data))
    return _Recovery(data, offset, last).run()


def _strict(data: bytes) -> list[Event] | None:
    tail = data[-_TAIL_BYTES:]
    stop = len(data) - len(tail) + len(tail.rstrip(b" \t\r\n,"))  # `strip` would copy it all
    text = b"".join((b"[", memoryview(data)[:stop], b"]"))
    try:
        try:
            return _decode(text)
        except msgspec.ValidationError:
            return list(map(_floats_as_text, _decode_with_floats(text)))
    except DECODE_ERRORS:
        return None


def _floats_as_text(loose: Event) -> Event:
    values: list[Any] = [str(one) if type(one) is float else one for one in astuple(loose)]
    return Event(*values)


class _Recovery:
    def __init__(self, data: bytes, offset: int, last: bool) -> None:
        self._data = data
        self._offset = offset
        self._last = last
        self._parser = Parser(data)
        self._result = DecodedEvents()
        self._at = 0
        self._lost = False  # after damage, until something with a `ph` is read
        self._reread_bytes_left = len(data) + _REREAD_BYTES

    def run(self) -> DecodedEvents:
        data = self._data
        piece_end = event_end = 0
        while True:
            separators = _SEPARATORS.match(data, self._at)
            self._at = separators.end() if separators else self._at
            if self._at == len(data):
                break
            if not self._lost and self._at >= piece_end:
                piece_end = guess_cut(data, self._at + PIECE_BYTES) or len(data)
                if self._take(piece_end):
                    continue
            if not self._lost and self._at >= event_end:
                event_end = guess_cut(data, self._at) or len(data)
                if self._take(event_end):
                    continue
            if not self._step():
                break
        self._result.used_bytes = self._at
        return self._result

    def _take(self, end: int) -> bool:
        events = _strict(self._data[self._at : end])
        if events is not None:
            self._result.events += events
            self._at = end
        return events is not None

    def _step(self) -> bool:
        """Read one value the slow way. False when there is no more to read here."""
        if end := _ARRAY_END.match(self._data, self._at):
            if self._last or end.end() < len(self._data) or end[0].endswith((b"}", b'"')):
                if self._lost and self._data.find(b'"ph"', self._at) >= 0:
                    return self._skip_damage()
                self._result.closed = True
                self._at += 1
            return False
        try:
            value, after = self._parser.parse(self._at)
        except Incomplete:
            if not self._last:
                return False
            if self._parser.repairs and guess_cut(self._data, self._at):
                return self._skip_damage()
            self._warn(CUT_SHORT, count=0)
            self._result.closed = True  # there is nothing more to say about its end
            self._at = len(self._data)
            return False
        except Broken:
            return self._skip_damage()
        if not isinstance(value, dict) or (self._lost and "ph" not in value):
            if not self._last and after == len(self._data):
                return False
            self._lose_track()
        else:
            self._lost = False
            for repair in sorted(self._parser.repairs):
                self._warn(repair)
            self._result.events.append(_event(value))
        self._at = after
        return True

    def _skip_damage(self) -> bool:
        self._lose_track()
        # Whole events may lie in what the parser just gave up on, so it is searched again;
        # but not without end, or dense damage would cost its size squared.
        self._reread_bytes_left -= max(self._parser.reached - self._at, 0)
        resume = self._at + 1
        if self._reread_bytes_left < 0:
            resume = max(resume, self._parser.reached - 1)
        found = _EVENT_START.search(self._data, resume)
        self._at = found.start() if found else len(self._data)
        if not found and self._last:
            self._result.closed = self._data.rstrip().endswith((b"]", b"}"))
        return True

    def _lose_track(self) -> None:
        if not self._lost:
            self._warn(DAMAGED)
        self._lost = True

    def _warn(self, text: str, count: int = 1) -> None:
        self._result.receipt.warn(text, count, f"byte {self._offset + self._at:,}")


def _event(members: dict[str, Value]) -> Event:
    event = Event()
    for key in _SCALARS:
        if members.get(key) is not None:
            setattr(event, key, as_text(members[key]))
    for key in _RAWS:
        if key in members:
            setattr(event, key, Raw(as_json(members[key]).encode()))
    return event


def spans_of(values: list[Raw]) -> Spans:
    """Looking for line ends is twice as fast as asking each value for its length."""
    text = b"".join((MARGIN, _encode_lines(values), MARGIN))
    stop = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
    if len(stop) != len(values):
        return Spans.of(values)
    return Spans(text, np.append(len(MARGIN), stop + 1)[:-1], stop)


def scalar_text(value: Scalar) -> str:
    """`42` and `"42"` are the same thread."""
    return "" if value is None else str(value)
