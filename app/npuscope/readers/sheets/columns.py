"""Columns that grow batch by batch, without ever being held twice."""

from collections.abc import Iterable, Mapping

import numpy as np

from npuscope.model.arrays import NONE, Array
from npuscope.model.columns import Column, ColumnData, Texts, Unit


class GrowingTable:
    def __init__(self, columns: Iterable[Column]) -> None:
        self._buffers = {column: bytearray() for column in columns}
        self._codes: dict[Column, dict[str, int]] = {
            column: {} for column in self._buffers if column.unit is Unit.TEXT
        }

    def append(self, batch: Mapping[Column, ColumnData]) -> None:
        """A column that the batch lacks is missing in its rows."""
        if count := max(map(len, batch.values()), default=0):
            by_key = {(column.key, column.unit): data for column, data in batch.items()}
            for column, buffer in self._buffers.items():
                data = by_key.get((column.key, column.unit))
                buffer += self._array(column, data, count).tobytes()

    def finish(self) -> dict[str, ColumnData]:
        columns: dict[str, ColumnData] = {}
        for column, buffer in self._buffers.items():
            data = np.frombuffer(buffer, "f8" if column.unit is Unit.REAL else "i8")
            is_text = column in self._codes
            columns[column.key] = Texts(data, list(self._codes[column])) if is_text else data
        return columns

    def _array(self, column: Column, data: ColumnData | None, count: int) -> Array:
        if data is None:
            if column.unit is not Unit.TEXT:
                return np.full(count, np.nan if column.unit is Unit.REAL else NONE)
            data = Texts.repeat("", count)
        if not isinstance(data, Texts):
            return data
        codes = self._codes[column]
        renumbered = [codes.setdefault(value, len(codes)) for value in data.values]
        return np.array(renumbered, np.int64)[data.codes]
