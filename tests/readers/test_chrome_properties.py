"""The chunked reader against a slow one that holds the whole trace in memory."""

import gzip
import json
import random
import zlib
from collections import Counter, defaultdict
from decimal import Decimal

import numpy as np
import pytest

from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.receipt import Receipt
from npuscope.model.timeline import Role, Window
from npuscope.readers.chrome import chunks, events, repair, scan, stream
from npuscope.readers.chrome.pairs import FINISH, START, flow_hops
from npuscope.workers import Pool
from tests.support.traces import all_slices, complete, flow, named, slice_named

AWKWARD = ['}, {"ph": "X"', '"', "\\", "]", "], ", "前向", "\U0001f600", "\n", "plain"]


def random_events(rng, count):
    made = []
    for number in range(count):
        args = rng.choice(
            [
                None,
                [1, {"a": 2}, {"b": 3}],
                {"text": rng.choice(AWKWARD)},
                {
                    "inner": [
                        complete("decoy", 1, 1),
                        complete("decoy", 2, 1),
                        complete("decoy", 3, 1),
                    ]
                },
            ]
        )
        event = complete(
            f"{rng.choice(AWKWARD)}{number}",
            rng.randrange(10**6),
            rng.randrange(10**4),
            tid=rng.choice([1, "1", "stream 2", 2**70]),
            args=args,
        )
        if rng.random() < 0.2:
            event |= {"ph": "C", "name": "load", "args": {"a": rng.random(), "b": str(number)}}
        made.append(dict(rng.sample(list(event.items()), len(event))))
    return made


def document(rng, made):
    """The bytes of a trace, and the offset after each event."""
    wrapped = rng.random() < 0.5
    data = b'{"note": "\\"traceEvents\\": [", "x": [{}], "traceEvents": [' if wrapped else b"["
    ends = []
    for event in made:
        data += rng.choice([b",", b", ", b",\r\n  "]) if ends else b""
        data += json.dumps(
            event, indent=rng.choice([None, 1]), ensure_ascii=rng.random() < 0.5
        ).encode()
        ends.append(len(data))
    return data + (b'], "after": [{"a": 1}, {"b": 2}]}' if wrapped else b"]"), ends


def scanned(path):
    """The number of events, and the warnings, without building an index."""
    counts, receipt = [], Receipt()
    scan.scan_trace(
        path, Pool(0, Progress()), receipt, lambda _, got, __: counts.append(got.event_count)
    )
    return sum(counts), [remark.text for remark in receipt.warnings]


@pytest.mark.parametrize("seed", range(24))
def test_a_valid_trace_reads_the_same_for_any_chunk_size(seed, tmp_path, open_capture, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(chunks, "CHUNK_BYTES", int(2 ** rng.uniform(3, 13)))
    monkeypatch.setattr(chunks, "_CUT_SEARCH_BYTES", rng.choice([0, 40, 4000]))
    monkeypatch.setattr(events, "PIECE_BYTES", rng.choice([1, 300]))
    monkeypatch.setattr(stream, "_BLOCK_BYTES", rng.choice([32, 4096]))
    made = random_events(rng, 40)
    data, _ = document(rng, made)
    path = tmp_path / "trace"
    path.write_bytes([data, gzip.compress(data), data.decode().encode("utf-16")][seed % 3])
    capture = open_capture(path)

    slices = [event for event in made if event["ph"] == "X"]
    assert Counter(
        (one.name, one.start_ns, one.duration_ns, capture.tracks[one.track_id].thread)
        for one in all_slices(capture)
    ) == Counter(
        (e["name"], Decimal(e["ts"]) * 1000, Decimal(str(e["dur"])) * 1000, f"1/{e['tid']}")
        for e in slices
    )
    values = [
        capture.counter_items(track.id, Window(0, 10**7)).last.tolist()
        for track in capture.tracks
        if track.role is Role.COUNTER
    ]
    samples = sorted((e for e in made if e["ph"] == "C"), key=lambda e: Decimal(e["ts"]))
    assert values == [[float(e["args"][key]) for e in samples] for key in "ab"]
    for event in slices:
        if isinstance(event["args"], dict) and "text" in event["args"]:
            (section,) = capture.sections(slice_named(capture, event["name"]).id)
            assert section.fields == (("text", event["args"]["text"]),)
    assert capture.receipt.warnings == []


def paired_events(rng):
    """Events that mean something only together, so that a chunk's end falls between them."""
    made, open_depth = named(1, "process", {1: "one", 2: "two"}), {1: 0, 2: 0}
    for time_ns in range(0, 40_000, 1000):
        tid = rng.choice([1, 2])
        phase = "E" if open_depth[tid] and rng.random() < 0.5 else "B"
        open_depth[tid] += 1 if phase == "B" else -1
        made.append({"ph": phase, "name": f"b{time_ns}", "pid": 1, "tid": tid, "ts": time_ns})
    for tid, depth in open_depth.items():
        made += [{"ph": "E", "pid": 1, "tid": tid, "ts": 50_000 + n} for n in range(depth)]
    for n in range(6):
        ends = [complete(f"x{n}.{tid}", 9000 * n + tid, 500, tid=tid) for tid in (3, 4)]
        span = {"name": f"a{n}", "cat": "c", "id": n, "pid": 1, "tid": 5}
        spans = [span | {"ph": "b", "ts": n}, span | {"ph": "e", "ts": n + rng.randrange(1, 9)}]
        instant = {"ph": "i", "name": f"i{n}", "pid": 1, "tid": 6, "ts": n}
        for event in (*ends, *flow("f", n, *ends), *spans, instant):
            made.insert(rng.randrange(len(made) + 1), event)
    return made


def slow_reading(data):
    """Slices as (name, start, duration), and flows as the names at their ends."""
    parsed = json.loads(data, parse_float=Decimal)
    made = parsed["traceEvents"] if isinstance(parsed, dict) else parsed
    slices, stacks, names, points = [], defaultdict(list), {}, defaultdict(dict)
    for e in sorted((e for e in made if e["ph"] != "M"), key=lambda e: Decimal(e["ts"])):
        time_ns, stack = int(Decimal(e["ts"]) * 1000), stacks[e["tid"], e.get("id")]
        if e["ph"] in "Xi":
            slices.append((e["name"], time_ns, int(e.get("dur", 0) * 1000)))
            names[e["tid"], time_ns] = e["name"]
        elif e["ph"] in "Bb":
            stack.append((e["name"], time_ns))
        elif e["ph"] in "Ee":
            name, start_ns = stack.pop()
            slices.append((name, start_ns, time_ns - start_ns))
        else:
            points[e["id"]][e["ph"]] = e["tid"], time_ns
    return sorted(slices), sorted((names[p["s"]], names[p["f"]]) for p in points.values())


@pytest.mark.parametrize("seed", range(4))
def test_pairs_and_flows_read_the_same_across_chunks(seed, tmp_path, open_capture, monkeypatch):
    rng = random.Random(seed)
    data, _ = document(rng, paired_events(rng))
    tracks = []
    for chunk_bytes in (1, rng.randrange(50, 500), rng.randrange(500, 5000), 1 << 20):
        monkeypatch.setattr(chunks, "CHUNK_BYTES", chunk_bytes)
        path = tmp_path / f"{chunk_bytes}.json"
        path.write_bytes(data)
        capture = open_capture(path)
        slices = {one.id: one for one in all_slices(capture)}
        flows = zip(*capture.flow_columns("f")[:2], strict=True)
        assert slow_reading(data) == (
            sorted((one.name, one.start_ns, one.duration_ns) for one in slices.values()),
            sorted((slices[source].name, slices[target].name) for source, target in flows),
        )
        assert capture.receipt.warnings == []
        tracks.append(capture.tracks)
    assert all(one == tracks[0] for one in tracks)


@pytest.mark.parametrize("seed", range(4))
def test_a_trace_cut_at_any_byte_yields_exactly_its_whole_events(seed, tmp_path, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(chunks, "CHUNK_BYTES", [150, 1 << 20][seed % 2])
    made = [event | {"ph": "X"} for event in random_events(rng, 4)]
    data, ends = document(rng, made)
    path = tmp_path / "trace"
    found = []

    def take(_, got, __):
        names = (got.strings[name] for name in got.slices["name"])
        found.extend(zip(names, got.slices["start_ns"], got.slices["end_ns"], strict=True))

    for cut in range(len(data) + 1):
        with path.open("ab") as file:  # writing a file anew waits for the disk
            file.write(data[file.tell() : cut])
        found.clear()
        receipt = Receipt()
        try:
            scan.scan_trace(path, Pool(0, Progress()), receipt, take)
        except InputError:
            assert cut < ends[0]
            continue
        assert found == [
            (e["name"], start_ns := Decimal(e["ts"]) * 1000, start_ns + round(e["dur"] * 1000))
            for e, end in zip(made, ends, strict=True)
            if end <= cut
        ], data[:cut]
        assert len(receipt.warnings) == (cut <= ends[-1]), data[:cut]


def test_a_cut_gzip_stream_yields_the_whole_events_before_the_cut(tmp_path):
    rng = random.Random(0)
    data, ends = document(rng, random_events(rng, 60))
    packed = gzip.compress(data)
    path = tmp_path / "trace"
    for cut in range(300, len(packed), 37):
        path.write_bytes(packed[:cut])
        readable = len(zlib.decompressobj(31).decompress(packed[:cut]))
        count, warnings = scanned(path)
        assert count == sum(end <= readable for end in ends)
        assert any("gzip" in text for text in warnings)


@pytest.mark.parametrize(
    "damage", [b"\0" * 300, b'{"ph": "X", "name": "hal', b"17", b"] [", b'{"a": [{"b": 1}], oops}']
)
def test_damage_costs_no_other_event_and_only_it_is_read_slowly(damage, tmp_path, monkeypatch):
    good = b", ".join(json.dumps(complete("op", n, 1)).encode() for n in range(2000))
    path = tmp_path / "trace"
    path.write_bytes(b"[" + good + b", " + damage + b", " + good + b"]")
    slow_calls, parse = [], repair.Parser.parse
    monkeypatch.setattr(repair.Parser, "parse", lambda *a: slow_calls.append(1) or parse(*a))
    assert scanned(path) == (4000, [events.DAMAGED])
    assert len(slow_calls) < 10


@pytest.mark.parametrize(
    "field", [b'"args": {"a": NaN}', b'"name": "\xff"', b'"name": "a"b"', b'"name": "C:\\x"']
)
def test_one_repaired_event_leaves_the_rest_to_be_decoded_in_bulk(field, tmp_path, monkeypatch):
    good = b", ".join(json.dumps(complete("op", n, 1)).encode() for n in range(3000))
    path = tmp_path / "trace"
    path.write_bytes(b'[%s, {"ph": "X", %s, "ts": 1, "dur": 1}, %s]' % (good, field, good))
    slow_calls, parse = [], repair.Parser.parse
    monkeypatch.setattr(repair.Parser, "parse", lambda *a: slow_calls.append(1) or parse(*a))
    strict_calls, strict = [], events._strict
    monkeypatch.setattr(events, "_strict", lambda data: strict_calls.append(1) or strict(data))
    assert scanned(path)[0] == 6001
    assert 0 < len(slow_calls) < 10
    # One for each piece, and for each event of the two pieces that may hold the bad one.
    piece_events = events.PIECE_BYTES * 3000 / len(good)
    assert len(strict_calls) < 6000 / piece_events + 2 * piece_events + 10


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (rb"C:\Users\new\file.py", r"C:\Users\new\file.py"),
        (b"C:\\data\\", "C:\\data\\"),
        (b'say "a", then "b"', 'say "a", then "b"'),
        (rb"half \ud800 pair", "half \ufffd pair"),
    ],
)
def test_badly_escaped_names_are_kept(written, meant, tmp_path, open_capture):
    path = tmp_path / "trace"
    event = b'{"ph": "X", "name": "%s", "ts": %d, "dur": 1}'
    path.write_bytes(b"[" + event % (written, 1) + b", " + event % (b"after", 5) + b"]")
    assert [one.name for one in all_slices(open_capture(path))] == [meant, "after"]


@pytest.mark.parametrize(
    "unit", [b'{"a":"', b'{"a":"x"y ', b'{"a":' * 100 + b"[" + b"1," * 500 + b"!"], ids=len
)
def test_dense_damage_is_not_read_over_and_over(unit, tmp_path, monkeypatch):
    monkeypatch.setattr(events, "_REREAD_BYTES", 0)
    monkeypatch.setattr(repair, "_SEARCHED_BYTES", 1000)
    good = b", ".join(json.dumps(complete("op", n, 1)).encode() for n in range(100))
    damage = unit * (20_000 // len(unit))
    path = tmp_path / "trace"
    path.write_bytes(b"[" + good + b", " + damage + b", " + good + b"]")
    looked_bytes, parse = [], repair.Parser.parse

    def measured(parser, at):
        try:
            return parse(parser, at)
        finally:
            looked_bytes.append(parser.reached - at)

    monkeypatch.setattr(repair.Parser, "parse", measured)
    count, warnings = scanned(path)
    assert count > 180
    assert events.DAMAGED in warnings
    assert sum(looked_bytes) < 3 * path.stat().st_size


def test_past_a_limit_the_trace_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "trace"
    path.write_bytes(b'[{"ph": "X", "ts": 1, "args": ' + b"[" * 10**5 + b"]" * 10**5 + b"}]")
    with pytest.raises(InputError, match="levels deep"):
        scanned(path)

    monkeypatch.setattr(stream, "_EXPANSION_FREE_BYTES", 1000)
    path.write_bytes(gzip.compress(b"[" + b" " * 10**7))
    with pytest.raises(InputError, match="expands"):
        scanned(path)

    monkeypatch.setattr(chunks, "CHUNK_BYTES", 1000)
    monkeypatch.setattr(scan, "MAX_EVENT_BYTES", 10_000)
    path.write_bytes(b'[{"ph": "X", "name": "' + b"a" * 50_000 + b'"}]')
    with pytest.raises(InputError, match="larger than"):
        scanned(path)


def slow_hops(points):
    by_key, hops = defaultdict(list), set()
    for index, (key, time_ns, phase) in enumerate(points):
        by_key[key].append((time_ns, phase, index))
    for group in by_key.values():
        group.sort()
        starts = [index for _, phase, index in group if phase == START]
        previous = starts[0] if len(starts) == 1 else None
        for _, phase, index in group:
            if phase != START and previous is not None:
                hops.add((previous, index))
            if (phase == START and len(starts) > 1) or (
                START < phase < FINISH and previous is not None
            ):
                previous = index
    return hops


@pytest.mark.parametrize("seed", range(30))
def test_flow_hops_equal_walking_each_id(seed):
    rng = random.Random(seed)
    points = [(rng.randrange(25), rng.randrange(20), rng.randrange(3)) for _ in range(1 + 3 * seed)]
    source, target = flow_hops(*np.array(points).T)
    assert sorted(zip(source.tolist(), target.tolist(), strict=True)) == sorted(slow_hops(points))
