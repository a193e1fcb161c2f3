"""Column types, and the array idioms that several layers use."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Key = TypeVar("Key", bound=Hashable)
Array = NDArray[Any]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

NONE = -1
"""The missing value of an integer column."""


def no_ints() -> Ints:
    return np.empty(0, np.int64)


def positions_in(sorted_keys: Array, wanted: Array) -> Ints:
    """Where each wanted value first stands in `sorted_keys`, or NONE."""
    if not len(sorted_keys):
        return np.full(len(wanted), NONE, np.int64)
    at = np.minimum(np.searchsorted(sorted_keys, wanted), len(sorted_keys) - 1)
    return np.where(sorted_keys[at] == wanted, at, NONE)


def look_up(keys: Array, values: Array, wanted: Array, missing: float = NONE) -> Array:
    """The value of the first equal key for each wanted key: a left join."""
    order = np.argsort(keys, kind="stable")
    at = positions_in(keys[order], wanted)
    joined: Array = np.append(values[order], missing)[at]
    return joined


def sums_by(group: Array, values: Array, count: int) -> Ints:
    """The sum for each of `count` groups. `bincount` would add them as floats."""
    sums = np.zeros(count, np.int64)
    np.add.at(sums, group, values)
    return sums


def run_starts(values: Array) -> Ints:
    """The index at which each run of equal values begins."""
    if not len(values):
        return no_ints()
    return np.flatnonzero(np.concatenate(([True], values[1:] != values[:-1])))


def is_sorted(values: Array) -> bool:
    return bool((values[1:] >= values[:-1]).all())


def group_order(codes: Array) -> Ints:
    """A stable order by small non-negative codes; numpy radix-sorts 16-bit keys."""
    if len(codes) and codes.max() < 1 << 16:
        codes = codes.astype(np.uint16)
    return np.argsort(codes, kind="stable")


def stable_order(values: Array) -> Ints:
    """A stable `argsort`, several times as fast where value and position fit in one integer."""
    if values.dtype != np.int64 or is_sorted(values):
        return np.argsort(values, kind="stable")
    bits, lowest = len(values).bit_length(), int(values.min())
    spread = int(values.max()) - lowest
    if spread < 1 << 16:
        return group_order(values - lowest)
    if spread >> (62 - bits):
        return np.argsort(values, kind="stable")
    packed: Ints = (values - lowest) << bits | np.arange(len(values))
    packed.sort()
    return packed & (1 << bits) - 1


def narrowed(values: Array) -> Array:
    """Signed integers in the smallest type that holds them, for keeping. Others are unchanged."""
    if values.dtype.kind != "i" or not len(values):
        return values
    lowest = min(int(values.min()), -1 - int(values.max()), -1)
    return np.ascontiguousarray(values, np.min_scalar_type(lowest))


def numbering() -> defaultdict[Key, int]:
    """A dictionary that gives each new key the next number."""
    return defaultdict(count().__next__)


def codes(table: defaultdict[Key, int], keys: Iterable[Key], length: int) -> Array:
    """The number of each key in a `numbering`, without a loop in the interpreter."""
    return np.fromiter(map(table.__getitem__, keys), np.int32, length)
