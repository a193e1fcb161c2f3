"""One chunk as columns, however its events are spelt."""

from pathlib import Path

import pytest

from npuscope.readers.chrome.chunks import TraceChunk
from npuscope.readers.chrome.columns import read_chunk


def columns_of(data):
    return read_chunk(TraceChunk(Path(), 0, len(data), False, data))


@pytest.mark.parametrize(
    "member",
    [rb'"t\u0073": 5', b'"ts":\n  5\n', b'"ts": " 5"', b'"ts": 4, "ts": 5', b'"ts": 5, "bp": [1]'],
)
def test_unusual_spelling_reads_the_same(member):
    columns = columns_of(b'{"ph": "X", "dur": 1, %s}' % member)
    assert columns.slices["start_ns"].tolist() == [5000]
    assert columns.receipt.warnings == []


def test_numbers_of_equal_value_keep_their_own_text():
    event = b'{"ph": "X", "ts": 1736412477866161.452, "dur": 1, "pid": %s, "name": %s}'
    columns = columns_of(b",".join(event % (one, one) for one in (b"1", b"1.0", b'"1"', b"null")))
    expected = ["1", "1.0", "1", ""]
    assert [columns.origins[at].pid for at in columns.slices["origin"]] == expected
    assert [columns.strings[at] for at in columns.slices["name"]] == expected
    assert columns.slices["start_ns"].tolist() == [1736412477866161452] * 4


def test_values_of_several_lines_leave_their_neighbours_alone():
    event = b'{"ph": "C", "name": "c", "ts": %s, "args": {\n"v": %d\n}}'
    columns = columns_of(b",".join([event % (b"1", 7), event % (b"[\n2]", 8), event % (b"3", 9)]))
    assert columns.samples.time_ns.tolist() == [1000, 3000]
    assert columns.samples.value.tolist() == [7, 9]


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
