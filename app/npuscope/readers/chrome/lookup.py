"""The `args` of one event, fetched by decoding its chunk again: some ms, and no copy to keep."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path

import msgspec
import numpy as np
from isal import isal_zlib

from npuscope.model.arrays import NONE, Ints, no_ints, positions_in
from npuscope.model.timeline import ARGUMENTS, CALL_STACK, SHAPES, Section
from npuscope.readers.chrome.chunks import TraceChunk
from npuscope.readers.chrome.events import Event, decode_events
from npuscope.readers.chrome.repair import Value, as_text, parse_value
from npuscope.readers.collector import Collector, Kept, Lookup

_PLACES, _PACKED, _ENDS = "chunks", "packed chunk", "ends"
_KEPT_CHUNKS = 3  # analyses ask for many neighbours in a row
_ITEMS = re.compile(r";\r?\n?")


class _Place(msgspec.Struct, array_like=True):
    first_ref: int
    file_name: bytes
    start: int
    stop: int
    last: bool
    packed: bool


class DetailsWriter:
    def __init__(self, collector: Collector) -> None:
        self._keep = collector.keep
        self._places: list[_Place] = []
        self._ends = np.array([no_ints(), no_ints()])

    def add_chunk(self, chunk: TraceChunk, first_ref: int, packed: bytes | None) -> None:
        if packed is not None:
            self._keep(_PACKED, len(self._places), packed)
        self._places.append(
            _Place(first_ref, bytes(chunk.path), chunk.start, chunk.stop, chunk.last, bool(packed))
        )

    def add_ends(self, begin_refs: Ints, end_refs: Ints) -> None:
        """End events that have `args` of their own, by ascending begin."""
        self._ends = np.array([begin_refs, end_refs], np.int64)

    def finish(self, event_count: int) -> None:
        self._keep(_PLACES, 0, msgspec.msgpack.encode((event_count, self._places)))
        self._keep(_ENDS, 0, self._ends.tobytes())


class TraceLookup(Lookup):
    def __init__(self, files: Sequence[Path], kept: Kept) -> None:
        self._files = {bytes(path): path for path in files}
        self._kept = kept
        self._event_count, self._places = msgspec.msgpack.decode(
            kept(_PLACES, 0), type=tuple[int, list[_Place]]
        )
        self._ends = np.frombuffer(kept(_ENDS, 0), np.int64).reshape(2, -1)
        self._events = lru_cache(_KEPT_CHUNKS)(self._decode)

    def details(self, ref: int) -> list[Section]:
        if ref >= self._event_count:
            return []  # a row of a kernel table
        args = self._args(ref)
        end = positions_in(self._ends[0], np.array([ref]))[0]
        if end != NONE:
            args |= self._args(int(self._ends[1][end]))
        return sections(args)

    def close(self) -> None:
        self._events.cache_clear()  # no file stays open between look-ups

    def _args(self, ref: int) -> dict[str, Value]:
        number = bisect_right(self._places, ref, key=lambda place: place.first_ref) - 1
        event = self._events(number)[ref - self._places[number].first_ref]
        args = parse_value(bytes(event.args))
        return args if isinstance(args, dict) else {} if args is None else {"args": args}

    def _decode(self, number: int) -> list[Event]:
        place = self._places[number]
        data = isal_zlib.decompress(self._kept(_PACKED, number)) if place.packed else None
        chunk = TraceChunk(self._files[place.file_name], place.start, place.stop, place.last, data)
        return decode_events(chunk.read(), chunk.start, chunk.last).events


def sections(args: dict[str, Value]) -> list[Section]:
    """Every argument, with PyTorch's shapes and call stack set apart."""
    rest = dict(args)
    shapes = zip_longest(*(_items(rest, key) for key in ("Input Dims", "Input type")), fillvalue="")
    fields = {
        SHAPES: [
            (f"Input {number}", "  ".join(filter(None, (dims and f"[{dims.strip('[]')}]", dtype))))
            for number, (dims, dtype) in enumerate(shapes)
        ],
        CALL_STACK: [("", frame) for frame in _items(rest, "Call stack") if frame],
    }
    fields = {ARGUMENTS: [(key, as_text(value)) for key, value in rest.items()], **fields}
    return [Section(title, tuple(found)) for title, found in fields.items() if found]


def _items(args: dict[str, Value], key: str) -> list[str]:
    """Takes a list out of the arguments. Ascend writes one as text."""
    value = args.get(key)
    if not isinstance(value, str | list):
        return []
    del args[key]
    if isinstance(value, list):
        return [as_text(item) for item in value]
    return _ITEMS.split(value) if value else []
