"""Finds where the fields of every event stand in a chunk, with no Python object per event.

msgspec first proves the text to be JSON, building nothing. The commas, colons and brackets
outside its strings then give its whole shape.
"""

from dataclasses import dataclass

import msgspec
import numpy as np

from npuscope.model.arrays import Array, Flags, Ints, run_starts
from npuscope.readers.chrome.events import Event, Scalar
from npuscope.readers.spans import FIRST_BYTES, MARGIN, Spans, words_at

NULL = b"null"
NAMES: tuple[str, ...] = Event.__struct_fields__
_HEAD = MARGIN + NULL  # what a missing field points at
_MAX_BLANKS = 64
_CACHED_BYTES = 1 << 18  # what is looked at again and again should fit the processor's cache
_decode_scalars = msgspec.json.Decoder(list[Scalar]).decode
_validate = msgspec.json.Decoder(msgspec.Raw).decode

# A key is told by the bytes after its opening quote: guessed from three, then compared whole.
_KEYS = [f'{name}"'.encode() for name in NAMES]
_KEY_WORDS = np.array([int.from_bytes(key, "little") for key in _KEYS], np.uint64)
_KEY_MASKS = FIRST_BYTES[[len(key) for key in _KEYS]]


def _key_slots(words: Array) -> Ints:
    slots: Ints = ((words ^ (words >> 16 & 0xFF) << 8) & 0xFFFF).view(np.int64)
    return slots


_KEY_GUESS = np.zeros(1 << 16, np.int64)
_KEY_GUESS[_key_slots(_KEY_WORDS)] = range(len(NAMES))


class Irregular(Exception):
    """Valid JSON, but for `decode_events` to read."""


@dataclass(frozen=True, slots=True)
class Fields:
    """`fields["ts"]` is the JSON text of each event's `ts`, or `null`."""

    values: Spans
    places: Array  # in `values`, by field and event

    def __len__(self) -> int:
        return int(self.places.shape[1])

    def __getitem__(self, name: str) -> Spans:
        return self.values[self.places[NAMES.index(name)]]

    def at(self, name: str, index: Ints) -> Spans:
        """Of some events only."""
        return self.values[self.places[NAMES.index(name)][index]]


def fields_in(data: bytes) -> Fields:
    """Of whole events with commas between them. Raises `Irregular`, or msgspec's errors."""
    tail = data[-_MAX_BLANKS:]
    size = len(data) - len(tail) + len(tail.rstrip(b" \t\r\n,"))
    text = _padded(b"[", memoryview(data)[:size], b"]")
    _validate(memoryview(text)[len(_HEAD) :])
    return _scan(text)


def fields_of(events: list[Event]) -> Fields:
    return _scan(_padded(msgspec.json.encode(events)))


def scalars(spans: Spans) -> list[Scalar]:
    """Raises msgspec's errors for what `Event` would not take either."""
    return _decode_scalars(spans.json_array())


def _padded(*parts: bytes | memoryview) -> bytes:
    """To a multiple of 64 bytes, so that a bit for each fills whole words."""
    size = len(_HEAD) + sum(map(len, parts)) + len(MARGIN)
    return b"".join((_HEAD, *parts, MARGIN, b" " * (-size % 64)))


def _scan(text: bytes) -> Fields:
    chars = np.frombuffer(text, np.uint8)
    at = _punctuation(chars)
    sign = chars.take(at)
    folded = sign | 0x20  # square brackets become braces
    closes = folded == ord("}")
    depth = ((folded == ord("{")).view(np.int8) - closes.view(np.int8)).cumsum(dtype=np.int32)
    depth += closes  # so both brackets are at the depth of what they hold
    own = depth == 2  # in an event, and in none of its values
    colon = np.flatnonzero(own & (sign == ord(":")))
    end = np.flatnonzero(own & (closes | (sign == ord(","))))
    before = colon - 1

    first_members = np.flatnonzero(sign.take(before) == ord("{"))
    count = len(first_members)
    commas = np.count_nonzero(depth == 1) - 2
    if count != commas + 1 and text[at[0] + 1 : at[-1]].strip():
        raise Irregular  # something in the array is empty, or no object

    field = _field_numbers(text, _past_blanks(chars, at.take(before) + 1, 1))
    start = _past_blanks(chars, at.take(colon) + 1, 1)
    stop = _past_blanks(chars, at.take(end) - 1, -1) + 1
    members = np.diff(first_members, append=len(colon))
    places = np.full((len(NAMES) + 1) * count, len(colon))
    # Of equal keys, the last stays.
    places[field * count + np.repeat(np.arange(count), members)] = np.arange(len(colon))
    values = Spans(text, np.append(start, len(MARGIN)), np.append(stop, len(_HEAD)))
    return Fields(values, places.reshape(len(NAMES) + 1, count)[:-1])


def _punctuation(chars: Array) -> Ints:
    """Where the commas, colons and brackets outside strings are."""
    parts = [_classes(chars[at : at + _CACHED_BYTES]) for at in range(0, len(chars), _CACHED_BYTES)]
    quotes, slashes, signs = map(np.concatenate, zip(*parts, strict=True))
    if (slashes & quotes >> 1).any() or (slashes[:-1] >> 63 & quotes[1:]).any():
        quotes &= ~_escaped(chars)
    # Whether an odd number of quotes has come so far: first in each word, then across them.
    in_string = quotes
    for shift in (1, 2, 4, 8, 16, 32):
        in_string ^= in_string << shift
    in_string[1:] ^= -np.bitwise_xor.accumulate(in_string[:-1] >> 63)

    signs &= ~in_string
    return np.flatnonzero(np.unpackbits(signs.view(np.uint8), bitorder="little").view(bool))


def _classes(chars: Array) -> tuple[Array, Array, Array]:
    """A bit for each quote, for each backslash, and for each comma, colon or bracket."""
    folded = chars | 0x20  # square brackets become braces
    signs = chars == ord(",")
    signs |= chars == ord(":")
    signs |= folded == ord("{")
    signs |= folded == ord("}")
    return _bits(chars == ord('"')), _bits(chars == ord("\\")), _bits(signs)


def _bits(flags: Flags) -> Array:
    return np.packbits(flags, bitorder="little").view("<u8")


def _escaped(chars: Array) -> Array:
    """A bit for each character after an odd number of backslashes."""
    slashes = np.flatnonzero(chars == ord("\\"))
    runs = run_starts(slashes - np.arange(len(slashes)))
    sizes = np.diff(runs, append=len(slashes))
    escaped = np.zeros(len(chars), bool)
    escaped[(slashes[runs] + sizes)[sizes & 1 == 1]] = True
    return _bits(escaped)


def _past_blanks(chars: Array, at: Ints, step: int) -> Ints:
    for _ in range(_MAX_BLANKS):
        blank = chars.take(at) <= ord(" ")
        if not blank.any():
            return at
        (np.add if step > 0 else np.subtract)(at, blank, out=at)
    raise Irregular


def _field_numbers(text: bytes, key_start: Ints) -> Ints:
    """The place of each key in NAMES, or one past them."""
    words = words_at(text, key_start + 1)
    field = _KEY_GUESS.take(_key_slots(words))
    other = np.flatnonzero(words & _KEY_MASKS.take(field) != _KEY_WORDS.take(field))
    if b"\\u00" in words[other].tobytes():
        raise Irregular  # it may be one of ours, spelt with an escape
    field[other] = len(NAMES)
    return field
