"""The kernel table of an open capture. Row n is the n-th kernel by start time."""

import threading
from collections.abc import Callable, Sequence

import numpy as np

from npuscope.model.arrays import Array, Flags, Ints, no_ints
from npuscope.model.columns import ColumnData, Texts, Unit
from npuscope.model.kernels import STORED_COLUMNS, TRAITS_KEY, KernelRole, Trait
from npuscope.model.progress import Progress
from npuscope.store import manifest as names
from npuscope.store.blocks import BlockReader, decode_strings, unpack
from npuscope.store.manifest import Manifest
from npuscope.store.series import StoredSeries


class KernelTable:
    """The `values` of a text column are distinct and sorted, so its codes sort as its text."""

    def __init__(
        self,
        blocks: BlockReader,
        manifest: Manifest,
        load_lazy: Callable[[Sequence[str], Progress], dict[str, Array]],
    ) -> None:
        self.columns = {column.key: column for column in manifest.kernel_columns}
        self.empty_keys = frozenset(manifest.empty_kernel_keys)
        """Columns in which every value is missing."""
        self.lazy_keys = frozenset(manifest.lazy_kernel_keys)
        """Columns that take a scan of the source on first use; `Capture.sections` has them too."""
        self._count = manifest.summary.kernels
        self._blocks = blocks
        self._load_lazy = load_lazy
        self._lazy: dict[str, Array] = {}
        self._lazy_lock = threading.Lock()
        self._texts: dict[str, list[str]] = {}

    def __len__(self) -> int:
        return self._count

    def prepare(self, keys: Sequence[str], progress: Progress | None = None) -> None:
        """Load the lazy ones among these columns in one scan, not one scan each."""
        if self.lazy_keys.intersection(keys) <= self._lazy.keys():
            return
        with self._lazy_lock:
            if wanted := [key for key in keys if key in self.lazy_keys and key not in self._lazy]:
                self._lazy.update(self._load_lazy(wanted, progress or Progress()))

    def column(self, key: str, rows: Ints | None = None) -> ColumnData:
        """A whole column, or the given rows of it."""
        if (self.columns.get(key) or STORED_COLUMNS[key]).unit is Unit.TEXT:
            return self.texts(key, rows)
        return self.numbers(key, rows)

    def texts(self, key: str, rows: Ints | None = None) -> Texts:
        if key not in self._texts:
            self._texts[key] = decode_strings(self._blocks.get(names.kernel_texts_name(key)))
        return Texts(self.numbers(key, rows), self._texts[key], is_sorted=True)

    def numbers(self, key: str, rows: Ints | None = None) -> Array:
        if key in self.lazy_keys:
            self.prepare([key])
            return self._lazy[key] if rows is None else self._lazy[key][rows]
        if not self._count:
            return no_ints()
        name = names.kernel_name(key)
        if rows is not None and len(rows):
            first, last = (int(row) // names.KERNELS_PER_BLOCK for row in (rows.min(), rows.max()))
            if first == last:
                return self._blocks.columns(name, first)[0][rows % names.KERNELS_PER_BLOCK]
        numbers = range(-(-self._count // names.KERNELS_PER_BLOCK))
        whole = np.concatenate([unpack(self._blocks.get(name, number))[0] for number in numbers])
        return whole if rows is None else whole[rows]

    def durations_ns(self, rows: Ints | None = None) -> Ints:
        """With 0 for one that was not recorded, so that they can be added up."""
        return np.maximum(self.numbers("duration_ns", rows), 0)

    def has_role(self, *roles: KernelRole) -> Flags:
        return self.texts("role").where(roles.__contains__)

    def has_trait(self, trait: Trait) -> Flags:
        return np.asarray(self.numbers(TRAITS_KEY) & trait != 0)

    def row_of_slice(self, slice_id: int) -> int | None:
        series = StoredSeries(self._blocks, names.KERNEL_OF_SLICE)
        slice_ids, rows = series.between(slice_id, slice_id).columns
        return int(rows[-1]) if len(rows) and slice_ids[-1] == slice_id else None
