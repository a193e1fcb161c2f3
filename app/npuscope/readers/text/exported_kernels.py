"""The kernel table that an exported range carries in its metadata."""

from collections.abc import Sequence

import msgspec
import numpy as np

from npuscope.model.columns import ColumnData, Texts, Unit
from npuscope.model.kernels import STORED_COLUMNS
from npuscope.model.timeline import MAX_TIME_NS
from npuscope.readers.collector import Collector

_REQUIRED = {"name", "start_ns", "duration_ns"}


class _Rows(msgspec.Struct):
    events: list[int]
    integers: dict[str, list[int]]
    texts: dict[str, list[str]]


def add_exported_kernels(batches: Sequence[str], collector: Collector) -> None:
    for text in batches:
        try:
            rows = msgspec.json.decode(text, type=_Rows)
            collector.add_kernels(np.array(rows.events, np.int64), _columns(rows))
        except (msgspec.DecodeError, ValueError, OverflowError):
            collector.receipt.warn("Damaged parts of the exported kernel table were skipped", 1)


def _columns(rows: _Rows) -> dict[str, ColumnData]:
    columns: dict[str, ColumnData] = {}
    for key, column in STORED_COLUMNS.items():
        if column.unit is Unit.TEXT and key in rows.texts:
            columns[key] = Texts.of(rows.texts[key])
        elif column.unit is not Unit.TEXT and key in rows.integers:
            columns[key] = np.array(rows.integers[key], np.int64)
            if max(map(abs, rows.integers[key]), default=0) > MAX_TIME_NS:
                raise ValueError(key)
    if _REQUIRED - columns.keys() or any(len(one) != len(rows.events) for one in columns.values()):
        raise ValueError("columns")
    return columns
