"""Columns that grow batch by batch, without ever being held twice."""

from collections.abc import Mapping

import numpy as np

from npuscope.model.arrays import NONE, narrowed
from npuscope.model.columns import ColumnData, Texts, Unit
from npuscope.model.side_tables import row_count

_TYPES = {Unit.REAL: "f8", Unit.TEXT: "i4"}


class GrowingTable:
    def __init__(self, units: Mapping[str, Unit], integers: str = "i8") -> None:
        """Integer columns start in that type, and are widened when a value needs it."""
        self._units = units
        self._types = {key: np.dtype(_TYPES.get(unit, integers)) for key, unit in units.items()}
        self._buffers = {key: bytearray() for key in units}
        self._codes: dict[str, dict[str, int]] = {key: {} for key in units}  # of text columns

    def append(self, batch: Mapping[str, ColumnData]) -> None:
        """A column that the batch lacks is missing in its rows."""
        if count := row_count(batch):
            for key, buffer in self._buffers.items():
                data = batch[key] if key in batch else _missing(self._units[key], count)
                if isinstance(data, Texts):
                    codes = self._codes[key]
                    renumbered = [codes.setdefault(value, len(codes)) for value in data.values]
                    data = np.array(renumbered, self._types[key])[data.codes]
                held = self._types[key]
                if data.itemsize > held.itemsize:
                    data = narrowed(data)
                if data.itemsize > held.itemsize:
                    wider = np.frombuffer(buffer, held).astype(data.dtype)
                    buffer = self._buffers[key] = bytearray(wider.data)
                    self._types[key] = data.dtype
                buffer += data.astype(self._types[key], copy=False).tobytes()

    def finish(self) -> dict[str, ColumnData]:
        columns: dict[str, ColumnData] = {}
        for key, unit in self._units.items():
            data = np.frombuffer(self._buffers[key], self._types[key])
            columns[key] = Texts(data, list(self._codes[key])) if unit is Unit.TEXT else data
        return columns


def _missing(unit: Unit, count: int) -> ColumnData:
    if unit is Unit.TEXT:
        return Texts.repeat("", count)
    return np.full(count, np.nan if unit is Unit.REAL else NONE)
