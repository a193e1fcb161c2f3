"""Writes the kernel table in time order."""

from collections.abc import Sequence
from concurrent.futures import Executor

import msgspec
import numpy as np

from npuscope.model.arrays import NONE, Ints, group_order
from npuscope.model.columns import Column, ColumnData, Texts, Unit
from npuscope.model.kernels import STORED_COLUMNS, TRAITS_KEY
from npuscope.model.text import natural_key
from npuscope.store import manifest as names
from npuscope.store.blocks import BlockWriter, pack, pack_tiles
from npuscope.store.build.kernel_rows import KernelRows
from npuscope.store.series import write_series

_TRAITS = Column(TRAITS_KEY, "", Unit.INTEGER)


def write_own_columns(
    kernels: KernelRows, own: Sequence[Column], out: BlockWriter, pool: Executor
) -> list[str]:
    """Such as PMU values: half of a large table, and of no use to the rest of the build."""
    empty_keys = _write_columns(kernels, own, out, pool)
    kernels.forget(column.key for column in own)
    return empty_keys


def write_kernels(kernels: KernelRows, out: BlockWriter, pool: Executor) -> list[str]:
    """Returns the keys of the columns in which every value is missing."""
    slice_id = kernels.numbers("slice_id")
    kernels.derived["wait_ns"] = _waits(kernels.start_ns, kernels.end_ns, kernels.device)
    out.put(names.KERNEL_REFS, 0, pack([kernels.ref]))
    rows = np.flatnonzero(slice_id != NONE)
    rows = rows[np.argsort(slice_id[rows], kind="stable")]
    write_series(out, names.KERNEL_OF_SLICE, [(0, [slice_id[rows], rows])])
    return _write_columns(kernels, (*STORED_COLUMNS.values(), _TRAITS), out, pool)


def _write_columns(
    kernels: KernelRows, columns: Sequence[Column], out: BlockWriter, pool: Executor
) -> list[str]:
    def write(column: Column) -> bool:
        key, missing = column.key, np.nan if column.unit is Unit.REAL else NONE
        data = kernels.texts(key) if column.unit is Unit.TEXT else kernels.numbers(key, missing)
        return _write_column(column, data, out)

    filled = pool.map(write, columns)
    return [column.key for column, has_any in zip(columns, filled, strict=True) if not has_any]


def _write_column(column: Column, data: ColumnData, out: BlockWriter) -> bool:
    """Returns whether it has any value."""
    if isinstance(data, Texts):
        used = np.flatnonzero(np.bincount(data.codes, minlength=len(data.values))).tolist()
        key = natural_key if column.key == "step" else None
        values = sorted({data.values[code] for code in used}, key=key)
        places = {text: place for place, text in enumerate(values)}
        recode = np.zeros(len(data.values), np.int64)
        recode[used] = [places[data.values[code]] for code in used]
        out.put(names.kernel_texts_name(column.key), 0, msgspec.json.encode(values))
        filled, data = any(values), recode[data.codes]
    else:
        filled = bool((~np.isnan(data) if column.unit is Unit.REAL else data != NONE).any())
    out.put_all(names.kernel_name(column.key), pack_tiles([data], names.KERNELS_PER_BLOCK))
    return filled


def _waits(start_ns: Ints, end_ns: Ints, device: Ints) -> Ints:
    """The vendor's definition: since the end of the device's previous row, on any stream."""
    order = group_order(device - device.min(initial=0))
    gap_ns = np.maximum(start_ns[order[1:]] - end_ns[order[:-1]], 0)
    wait_ns = np.zeros(len(start_ns), np.int64)
    wait_ns[order[1:]] = np.where(device[order[1:]] == device[order[:-1]], gap_ns, 0)
    return wait_ns
