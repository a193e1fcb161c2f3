"""Describes a node of a launch graph from its row of the kernel table, when asked."""

import re
from collections.abc import Mapping
from itertools import zip_longest

from npuscope.graph.definitions import Definition, Description, TensorDesc, Value
from npuscope.model.arrays import NONE, Ints
from npuscope.model.columns import ColumnData, Texts
from npuscope.store.kernel_table import KernelTable

_FIELDS = ("step", "kind", "core", "device", "stream", "task_id", "block_count")
_TENSORS = [
    f"{side}_{what}" for side in ("input", "output") for what in ("shapes", "types", "formats")
]
_SHAPE = re.compile(r"-?\d{1,18}(,-?\d{1,18})*")


def kernel_definitions(kernels: KernelTable, rows: Ints) -> list[Definition]:
    keys = [key for key in (*_FIELDS, *_TENSORS) if key not in kernels.empty_keys]
    columns = {key: kernels.column(key, rows) for key in keys}
    return [_KernelDefinition(columns, at) for at in range(len(rows))]


class _KernelDefinition(Definition):
    __slots__ = ("_at", "_columns")

    def __init__(self, columns: Mapping[str, ColumnData], at: int) -> None:
        super().__init__()
        self._columns = columns
        self._at = at

    def describe(self) -> Description:
        fields = {key: value for key in _FIELDS if (value := self._cell(key)) not in ("", NONE)}
        return Description({}, self._tensors("input"), self._tensors("output"), fields)

    def attr(self, key: str) -> Value:
        return None

    def _cell(self, key: str) -> str | int:
        column = self._columns.get(key)
        if column is None:
            return ""
        if isinstance(column, Texts):
            return column.values[int(column.codes[self._at])]
        return int(column[self._at])

    def _tensors(self, side: str) -> list[TensorDesc]:
        texts = [str(self._cell(key)) for key in _TENSORS if key.startswith(side)]
        lists = (text.replace(" ", "").split(";") if text else [] for text in texts)
        return [_tensor(*items) for items in zip_longest(*lists, fillvalue="")]


def _tensor(shape: str, dtype: str, layout: str) -> TensorDesc:
    sizes = tuple(map(int, shape.split(","))) if _SHAPE.fullmatch(shape) else None
    return TensorDesc("", dtype and "DT_" + dtype.removeprefix("DT_"), sizes, layout)
