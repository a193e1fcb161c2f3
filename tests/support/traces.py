"""Small traces, written inline by the tests, and a slow way to read a whole capture back."""

import json

from npuscope.model.timeline import Role, first_slice_id
from npuscope.model.units import decimal

EPOCH_NS = 1_750_000_000_000_000_000


def complete(name, start_ns, duration_ns, pid=1, tid=1, **fields):
    """A slice as Ascend writes it: `ts` is decimal text in µs."""
    times = {"ts": decimal(start_ns), "dur": duration_ns / 1000}
    return {"ph": "X", "name": name, "pid": pid, "tid": tid, **times, **fields}


def flow(kind, flow_id, source, target):
    """The two points of a flow between the starts of two slices."""
    shared = {"cat": kind, "name": kind, "id": flow_id, "bp": "e"}
    return [
        {"ph": phase, **shared, **{key: end[key] for key in ("pid", "tid", "ts")}}
        for phase, end in (("s", source), ("f", target))
    ]


def named(pid, process, threads=None):
    """The metadata events that name a process and its threads."""
    return [{"ph": "M", "name": "process_name", "pid": pid, "args": {"name": process}}] + [
        {"ph": "M", "name": "thread_name", "pid": pid, "tid": tid, "args": {"name": name}}
        for tid, name in (threads or {}).items()
    ]


def write_trace(path, events):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(events), encoding="utf-8")
    return path


def source_tracks(capture):
    return [track for track in capture.tracks if not track.is_computed]


def all_slices(capture):
    """Those of the source, so not the overlap lanes."""
    found = []
    for track in source_tracks(capture):
        for depth in range(track.rows if track.role is not Role.COUNTER else 0):
            slice_id = first_slice_id(track.id, depth)
            while (one := capture.slice(slice_id)) is not None:
                found.append(one)
                slice_id += 1
    return found


def slice_named(capture, name):
    (found,) = (one for one in all_slices(capture) if one.name == name)
    return found
