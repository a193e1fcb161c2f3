"""The kernels that the readers gave, joined and in time order, while the index is being built."""

from collections.abc import Iterable, Sequence

import numpy as np

from npuscope.model.arrays import NONE, Array, Flags, Ints, narrowed, no_ints
from npuscope.model.columns import ColumnData, Texts
from npuscope.model.kernels import KernelRole
from npuscope.model.modules import ModuleSource


class KernelRows:
    """Joined texts and integers are kept narrowed, and each caller gets a wide copy."""

    def __init__(self, batches: Sequence[tuple[Ints, dict[str, ColumnData]]]) -> None:
        self._batches = batches
        self._texts: dict[str, Texts] = {}
        self._integers: dict[str, Array] = {}
        self.derived: dict[str, ColumnData] = {}
        """Columns that were worked out. They take the place of the readers'."""
        start_ns = self._joined("start_ns", NONE)
        self._order = np.argsort(start_ns, kind="stable")
        self.start_ns: Ints = start_ns[self._order]
        self.end_ns: Ints = self.start_ns + np.maximum(self.numbers("duration_ns"), 0)
        self.device: Ints = self.numbers("device")
        self.ref: Ints = np.concatenate([no_ints(), *(refs for refs, _ in batches)])[self._order]

    def __len__(self) -> int:
        return len(self.start_ns)

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._texts.pop(key, None)
            self._integers.pop(key, None)
            for _, columns in self._batches:
                columns.pop(key, None)

    def has_role(self, *roles: KernelRole) -> Flags:
        return self.texts("role").where(roles.__contains__)

    def numbers(self, key: str, missing: float = NONE) -> Array:
        if isinstance(derived := self.derived.get(key), np.ndarray):
            return derived
        if missing != NONE:
            return self._joined(key, missing)[self._order]
        if key not in self._integers:
            self._integers[key] = narrowed(self._joined(key, NONE)[self._order])
        return self._integers[key].astype(np.int64)

    def texts(self, key: str) -> Texts:
        if isinstance(derived := self.derived.get(key), Texts):
            return derived
        if key not in self._texts:
            self._texts[key] = self._joined_texts(key)
        return Texts(self._texts[key].codes.astype(np.int64), self._texts[key].values)

    def _joined_texts(self, key: str) -> Texts:
        """Only the values in use are kept: batches may share one large list of strings."""
        places: dict[str, int] = {}
        parts = [no_ints()]
        for refs, columns in self._batches:
            data = columns.get(key)
            if not isinstance(data, Texts):
                data = Texts.repeat("", len(refs))
            used = np.flatnonzero(np.bincount(data.codes)).tolist()
            recode = np.zeros(used[-1] + 1, np.int64)
            recode[used] = [places.setdefault(data.values[code], len(places)) for code in used]
            parts.append(recode[data.codes])
        return Texts(narrowed(np.concatenate(parts))[self._order], list(places))

    def set_texts(self, key: str, rows: Ints, texts: Texts) -> None:
        old = self.texts(key)
        codes = old.codes.astype(np.int64)
        codes[rows] = texts.codes + len(old.values)
        self.derived[key] = Texts.of([*old.values, *texts.values])[codes]

    def set_modules(self, rows: Ints, paths: Texts, source: ModuleSource) -> None:
        """Of modules that the host did not call."""
        self.set_texts("module", rows, paths)
        self.set_texts("module_source", rows, Texts.repeat(source.value, len(rows)))
        self.numbers("module_id")[rows] = NONE

    def _joined(self, key: str, missing: float) -> Array:
        joined = np.full(sum(len(refs) for refs, _ in self._batches), missing)
        at = 0
        for refs, columns in self._batches:
            if (data := columns.get(key)) is not None:
                joined[at : at + len(refs)] = data
            at += len(refs)
        return joined
