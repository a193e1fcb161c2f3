"""Fields found by array operations, against those that a JSON decoder finds."""

import json
import random
from pathlib import Path

import msgspec
import pytest

from npuscope.readers.chrome.chunks import TraceChunk
from npuscope.readers.chrome.columns import read_chunk
from npuscope.readers.chrome.fields import NAMES, Irregular, fields_in

PIECES = ['"', "\\", "\\\\", '}, {"ph": "X"', "]", "[", ":", ",", " ", "\n", "前", "ts", "x" * 61]
KEYS = [*NAMES, "", "p", "phase", "id3", "names", "tts", "Ts", "a" * 9 + '"ts']
decode = msgspec.json.Decoder(list[dict[str, msgspec.Raw]]).decode


def random_json(rng, depth, is_event=False):
    def spaced(text):
        return "".join((rng.choice(["", "", " ", "\r\n\t "]), text, rng.choice(["", "", "", " "])))

    kind = "object" if is_event else rng.choice(["text", "text", "bare", "object", "array"])
    if kind == "text" or not depth:
        text = "".join(rng.choices(PIECES, k=rng.randrange(4)))
        return spaced(json.dumps(text, ensure_ascii=rng.random() < 0.5))
    if kind == "bare":
        return spaced(rng.choice(["0", "-1.5e3", "null", "true", "1736412477866161.452"]))
    items = [
        random_json(rng, depth - 1)
        for _ in range(rng.randrange(1, 8) if is_event else rng.randrange(3))
    ]
    if kind == "array":
        return spaced(f"[{','.join(items)}]")
    members = (f"{spaced(json.dumps(rng.choice(KEYS)))}:{item}" for item in items)
    return spaced(f"{{{spaced(','.join(members))}}}")


def random_chunk(rng, count):
    return ",".join(random_json(rng, 3, is_event=True) for _ in range(count)).encode()


def assert_same(fields, data):
    events = decode(b"[%s]" % data)
    assert len(fields) == len(events)
    for name in NAMES:
        assert fields[name].texts() == [bytes(event.get(name, b"null")) for event in events]


@pytest.mark.parametrize("seed", range(5))
def test_fields_equal_decoding(seed):
    rng = random.Random(seed)
    for count in (0, 1, 2, 3, 300):
        data = random_chunk(rng, count)
        assert_same(fields_in(data + rng.choice([b"", b", "])), data)


@pytest.mark.parametrize("seed", range(5))
def test_a_changed_byte_is_refused_or_read_as_a_decoder_reads_it(seed):
    rng = random.Random(seed)
    taken = 0
    for _ in range(300):
        data = bytearray(random_chunk(rng, 3).replace("前".encode(), b"?"))
        data[rng.randrange(len(data) - 1)] = rng.choice(b'"\\,:[]{} 1')
        try:
            fields = fields_in(bytes(data))
        except (Irregular, msgspec.DecodeError):
            continue
        assert_same(fields, data)
        taken += 1
    assert 20 < taken < 280


@pytest.mark.parametrize("item", [b"1", b"{}", b'[{"ph": "X"}]', b'"a"', b"[]"])
@pytest.mark.parametrize("around", [b"%s", b'{"a": 1}, %s', b'%s, {"a": 1}'])
def test_what_is_no_event_is_left_to_the_decoder(item, around):
    with pytest.raises(Irregular):
        fields_in(around % item)


def columns_of(data):
    return read_chunk(TraceChunk(Path(), 0, len(data), False, data))


@pytest.mark.parametrize("member", [rb'"t\u0073": 5', b'"ts":' + b" " * 100 + b"5", b'"ts": " 5"'])
def test_unusual_spelling_reads_the_same(member):
    columns = columns_of(b'{"ph": "X", "dur": 1, %s}' % member)
    assert columns.slices["start_ns"].tolist() == [5000]
    assert columns.receipt.warnings == []


def test_flow_keys_do_not_depend_on_spelling():
    point = b'{"ph": "s", "ts": 1, "cat": %s, "name": %s, %s}'
    same = [
        point % (b"1", '"é"'.encode(), b'"id": 7'),
        point % (b'"1"', rb'"\u00e9"', b'"id": "7"'),
        point % (b"1", rb'"\u00E9"', b'"id2": {"global": "7"}'),
    ]
    others = [point % (b"1", b'"e"', b'"id": 7'), point % (b'"e"', b"1", b'"id": 7')]
    keys = columns_of(b",".join(same + others)).flow_points["key"].tolist()
    assert keys[:3] == [columns_of(same[0]).flow_points["key"][0]] * 3
    assert len(set(keys)) == 3
