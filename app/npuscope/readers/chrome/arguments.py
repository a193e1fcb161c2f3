"""The few `args` that the index needs. All others stay in the file until a slice is selected."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain
from typing import Any

import msgspec
import numpy as np

from npuscope.model.arrays import Array, Floats, Ints, codes, numbering
from npuscope.model.timeline import NODE_CATEGORY
from npuscope.readers.chrome.events import DECODE_ERRORS, NULL, RAW_NULL, Events, Scalar, spans_of
from npuscope.readers.chrome.repair import parse_value
from npuscope.readers.spans import Spans, distinct, joint_hashes

STACKS, SHAPES = "Call stack", "Input "  # how their keys begin
_SERIES_KEY = "acc_id"  # Ascend: it tells series apart, and is no value


class _TaskArgs(msgspec.Struct, gc=False):
    task_type: str = msgspec.field(default="", name="Task Type")
    level: Scalar | float = None
    item_id: Scalar | float = None


_NO_TASK = _TaskArgs()
_decode_tasks = msgspec.json.Decoder(list[_TaskArgs | None]).decode
_decode_counters = msgspec.json.Decoder(list[dict[str, float]], strict=False).decode


class CounterSeries(msgspec.Struct, frozen=True):
    origin: int
    name: int
    key: str
    instance: str  # the event's id, or Ascend's accelerator


@dataclass(frozen=True, slots=True)
class Samples:
    series: list[CounterSeries]
    series_index: Array
    time_ns: Ints
    value: Floats


def implied_categories(events: Events) -> list[str]:
    """A device task's type, or the compute node of a CANN call at node level."""
    try:
        tasks = _decode_tasks(events.args_array())
    except DECODE_ERRORS:
        tasks = [_loose_task(members_of(text)) for text in events.args_texts()]
    return [
        f"{NODE_CATEGORY}{task.item_id}"
        if task.level == "node" and task.item_id
        else task.task_type
        for task in [task or _NO_TASK for task in tasks]
    ]


def recorded_options(events: Events) -> set[str]:
    """Which of STACKS and SHAPES these host operators have."""
    text = events.args_array()
    return {key for key in (STACKS, SHAPES) if f'"{key}'.encode() in text}


def _loose_task(members: dict[str, Any]) -> _TaskArgs:
    found = (members.get(key) for key in ("Task Type", "level", "item_id"))
    return _TaskArgs(*(str(text) if isinstance(text, str) else "" for text in found))


def counter_samples(
    events: Events, origin: Array, name: Array, time_ns: Ints
) -> tuple[Samples, int]:
    """One sample for each number in each event's `args`, and how many values were no number."""
    keys: defaultdict[str, int] = numbering()
    args, ids = spans_of([one.args for one in events]), [one.id for one in events]
    event, key, value, skipped = _counter_values(args, keys)

    instances: defaultdict[str, int] = numbering()
    instance = np.full(len(args), instances[""], np.int32)
    if ids.count(RAW_NULL) < len(ids):
        different, code = spans_of(ids).unquoted().distinct()
        texts = [
            "" if text == NULL else text.decode(errors="replace") for text in different.texts()
        ]
        instance = codes(instances, texts, len(texts))[code]
    if _SERIES_KEY in keys:
        tells = key == keys[_SERIES_KEY]
        first, inverse = distinct(value[tells])
        texts = [f"{number:g}" for number in value[tells][first].tolist()]
        instance[event[tells]] = codes(instances, texts, len(texts))[inverse]
        event, key, value = event[~tells], key[~tells], value[~tells]

    parts = (origin[event], name[event], key, instance[event])
    example, series_index = distinct(joint_hashes(*(part.astype(np.uint64) for part in parts)))
    key_texts, instance_texts = list(keys), list(instances)
    series = [
        CounterSeries(one_origin, one_name, key_texts[one_key], instance_texts[one_instance])
        for one_origin, one_name, one_key, one_instance in zip(
            *(part[example].tolist() for part in parts), strict=True
        )
    ]
    return Samples(series, series_index.astype(np.int32), time_ns[event], value), skipped


def _counter_values(every: Spans, keys: defaultdict[str, int]) -> tuple[Ints, Array, Floats, int]:
    """Each number's event, key and value, and how many were no number.

    Counters repeat themselves, so each distinct text is decoded once.
    """
    different, text = every.distinct()
    texts = different.texts()
    skipped = 0
    try:
        args = _decode_counters(b"[%s]" % b",".join(texts))
    except DECODE_ERRORS:
        loose = [members_of(one) for one in texts]
        args = [_numbers(members) for members in loose]
        lost = [(len(all_) or 1) - len(kept) for all_, kept in zip(loose, args, strict=True)]
        skipped = int(np.array(lost)[text].sum())

    sizes = np.fromiter(map(len, args), np.int64, len(args))
    key = codes(keys, chain.from_iterable(args), int(sizes.sum()))
    value = np.fromiter(chain.from_iterable(map(dict.values, args)), np.float64, len(key))
    counts = sizes[text]
    event = np.repeat(np.arange(len(every)), counts)
    place = np.arange(len(event)) + (sizes.cumsum()[text] - counts.cumsum())[event]
    return event, key[place], value[place], skipped


def members_of(args: bytes) -> dict[str, Any]:
    try:
        value = msgspec.json.decode(args)
    except DECODE_ERRORS:
        value = parse_value(args)
    return value if isinstance(value, dict) else {}


def _numbers(members: dict[str, Any]) -> dict[str, float]:
    numbers = {}
    for key, value in members.items():
        try:
            numbers[key] = float(value)
        except (TypeError, ValueError, OverflowError):
            continue
    return numbers
