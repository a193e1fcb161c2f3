"""The few `args` that the index needs. All others stay in the file until a slice is selected."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import Any

import msgspec
import numpy as np

from npuscope.model.arrays import Array, Floats, Ints, codes, numbering
from npuscope.model.timeline import NODE_CATEGORY
from npuscope.readers.chrome.events import Event, Scalar
from npuscope.readers.chrome.repair import parse_value

STACKS, SHAPES = "Call stack", "Input "  # how their keys begin
_SERIES_KEY = "acc_id"  # Ascend: it tells series apart, and is no value
DECODE_ERRORS = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Task(msgspec.Struct, gc=False):
    task_type: str = msgspec.field(default="", name="Task Type")
    level: Scalar = None
    item_id: Scalar = None


_NO_TASK = _Task()
_decode_tasks = msgspec.json.Decoder(list[_Task | None]).decode
_decode_counters = msgspec.json.Decoder(list[dict[str, float]], strict=False).decode


@dataclass(frozen=True, slots=True)
class Series:
    origin: int
    name: int
    key: str
    instance: str  # the event's id, or Ascend's accelerator


@dataclass(frozen=True, slots=True)
class Samples:
    series: list[Series]
    series_index: Array
    time_ns: Ints
    value: Floats


def implied_categories(events: list[Event]) -> list[str]:
    """A device task's type, or the compute node of a CANN call at node level."""
    try:
        tasks = _decode_tasks(all_args(events))
    except DECODE_ERRORS:
        tasks = [_loose_task(members_of(event)) for event in events]
    return [
        f"{NODE_CATEGORY}{task.item_id}"
        if task.level == "node" and task.item_id
        else task.task_type
        for task in [task or _NO_TASK for task in tasks]
    ]


def recorded_options(operators: list[Event]) -> set[str]:
    """Which of STACKS and SHAPES these host operators have."""
    text = all_args(operators)
    return {key for key in (STACKS, SHAPES) if f'"{key}'.encode() in text}


def _loose_task(members: dict[str, Any]) -> _Task:
    found = (members.get(key) for key in ("Task Type", "level", "item_id"))
    return _Task(*(str(text) if isinstance(text, str) else "" for text in found))


def counter_samples(
    events: list[Event], origin: Array, name: Array, time_ns: Ints
) -> tuple[Samples, int]:
    """One sample for each number in each event's `args`, and how many values were no number."""
    skipped = 0
    try:
        args = _decode_counters(all_args(events))
    except DECODE_ERRORS:
        loose = [members_of(event) for event in events]
        args = [_numbers(members) for members in loose]
        skipped = sum(map(len, loose)) - sum(map(len, args)) + loose.count({})

    event = np.repeat(np.arange(len(args)), np.fromiter(map(len, args), np.int64, len(args)))
    keys: defaultdict[str, int] = numbering()
    key = codes(keys, chain.from_iterable(args), len(event))
    value = np.fromiter(chain.from_iterable(map(dict.values, args)), np.float64, len(event))

    instances: defaultdict[str, int] = numbering()
    instance = np.full(len(events), instances[""], np.int32)
    if b"".join(map(attrgetter("id"), events)) != b"null" * len(events):
        ids = (bytes(one.id).strip(b'"').decode(errors="replace") for one in events)
        instance = codes(instances, ("" if text == "null" else text for text in ids), len(events))
    if _SERIES_KEY in keys:
        tells = key == keys[_SERIES_KEY]
        numbers, inverse = np.unique(value[tells], return_inverse=True)
        texts = [f"{number:g}" for number in numbers.tolist()]
        instance[event[tells]] = codes(instances, texts, len(texts))[inverse]
        event, key, value = event[~tells], key[~tells], value[~tells]

    parts = (origin[event], name[event], key, instance[event])
    combined = np.zeros(len(event), np.int64)
    for number, part in enumerate(parts):
        if number == len(parts) - 1 and combined.max(initial=0) >> 31:
            combined = np.unique(combined, return_inverse=True)[1]  # or it could overflow
        combined = combined * (int(part.max(initial=0)) + 1) + part
    distinct, series_index = np.unique(combined, return_inverse=True)
    example = np.empty(len(distinct), np.int64)
    example[series_index] = np.arange(len(event))
    key_texts, instance_texts = list(keys), list(instances)
    series = [
        Series(one_origin, one_name, key_texts[one_key], instance_texts[one_instance])
        for one_origin, one_name, one_key, one_instance in zip(
            *(part[example].tolist() for part in parts), strict=True
        )
    ]
    return Samples(series, series_index.astype(np.int32), time_ns[event], value), skipped


def all_args(events: list[Event]) -> bytes:
    return b"".join((b"[", b",".join(map(attrgetter("args"), events)), b"]"))


def members_of(event: Event) -> dict[str, Any]:
    try:
        value = msgspec.json.decode(event.args)
    except DECODE_ERRORS:
        value = parse_value(bytes(event.args))
    return value if isinstance(value, dict) else {}


def _numbers(members: dict[str, Any]) -> dict[str, float]:
    numbers = {}
    for key, value in members.items():
        try:
            numbers[key] = float(value)
        except (TypeError, ValueError, OverflowError):
            continue
    return numbers
