"""A flame graph: slices merged by the names of all that they are nested in."""

from dataclasses import dataclass

import numpy as np

from npuscope.model.arrays import NONE, Ints, group_order, no_ints, run_starts, sums_by
from npuscope.model.progress import Progress


@dataclass(frozen=True, slots=True)
class Flame:
    """Its boxes, level by level, and left to right. The longest of siblings comes first."""

    level: Ints
    parent: Ints  # NONE on level 0
    name_id: Ints
    left_ns: Ints
    total_ns: Ints
    self_ns: Ints
    count: Ints


class FlameBuilder:
    """Each row is reduced to boxes of its own; `finish` merges those of all rows."""

    def __init__(self, string_count: int) -> None:
        self._strings = max(string_count, 1)
        self._parts: list[list[Ints]] = []  # level, parent, name, total, count
        self._size = 0

    def add_row(self, parent_box: Ints, name_id: Ints, length_ns: Ints) -> Ints:
        """The box of each slice. A parent's box is NONE, or one of the row added last."""
        keys, box = np.unique((parent_box + 1) * self._strings + name_id, return_inverse=True)
        parent = keys // self._strings - 1
        level, nested = np.zeros(len(keys), np.int64), parent != NONE
        if nested.any():
            above = self._parts[-1][0]
            level[nested] = above[parent[nested] - (self._size - len(above))] + 1
        total_ns = sums_by(box, length_ns, len(keys))
        self._parts.append([level, parent, keys % self._strings, total_ns, np.bincount(box)])
        self._size += len(keys)
        return box + (self._size - len(keys))

    def finish(self, progress: Progress) -> Flame:
        if not self._size:
            return Flame(*(no_ints() for _ in range(7)))
        level, parent, name_id, total_ns, count = map(
            np.concatenate, zip(*self._parts, strict=True)
        )
        merged = np.full(self._size + 1, NONE)  # the last is for a parent of NONE
        order = group_order(level)
        levels: list[list[Ints]] = []
        first, above_first, above_left_ns = 0, NONE, np.zeros(1, np.int64)
        for number, rows in enumerate(np.split(order, run_starts(level[order])[1:])):
            progress.check()
            keys = (merged[parent[rows]] + 1) * self._strings + name_id[rows]
            keys, box = np.unique(keys, return_inverse=True)
            sums_ns = sums_by(box, total_ns[rows], len(keys))
            places = np.lexsort((-sums_ns, keys // self._strings))
            box, keys, sums_ns = np.argsort(places)[box], keys[places], sums_ns[places]
            merged[rows] = first + box
            parents = keys // self._strings - 1
            before_ns = np.cumsum(sums_ns) - sums_ns
            left_ns = before_ns - before_ns[np.searchsorted(parents, parents)]
            left_ns += above_left_ns[parents - above_first]
            counts = sums_by(box, count[rows], len(keys))
            depth = np.full(len(keys), number)
            levels.append([depth, parents, keys % self._strings, left_ns, sums_ns, counts])
            first, above_first, above_left_ns = first + len(keys), first, left_ns
        level, parent, name_id, left_ns, total_ns, count = map(
            np.concatenate, zip(*levels, strict=True)
        )
        nested_ns = sums_by(parent + 1, total_ns, len(parent) + 1)[1:]
        return Flame(level, parent, name_id, left_ns, total_ns, total_ns - nested_ns, count)
