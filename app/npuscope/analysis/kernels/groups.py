"""Kernel statistics by type, name, name and shape, core, or module."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from npuscope.analysis.kernels.columns import Kernels
from npuscope.model.arrays import NONE, Array, Ints, stable_order
from npuscope.model.columns import Column, ColumnData, ColumnGroup, Texts, Unit
from npuscope.model.kernels import STANDARD_COLUMNS
from npuscope.model.table import Table, has_value
from npuscope.model.text import first_lines
from npuscope.model.translation import translatable

GROUP_KEYS = {
    "type": ("type",),
    "name": ("name",),
    "shape": ("name", "input_shapes"),
    "core": ("core",),
    "module": ("module",),
}

STATISTICS = (
    Column("count", "Count", Unit.COUNT),
    Column(
        "total_ns",
        "Total",
        Unit.DURATION,
        "The sum of the durations. Kernels that run at once each count in full.",
    ),
    Column("share", "Share", Unit.SHARE, "Of the total duration of the kernels that are listed."),
    Column("min_ns", "Min", Unit.DURATION),
    Column(
        "median_ns",
        "Median",
        Unit.DURATION,
        "The shortest duration that half of the kernels do not exceed.",
    ),
    Column(
        "p99_ns",
        "p99",
        Unit.DURATION,
        "The shortest duration that 99% of the kernels do not exceed.",
    ),
    Column("max_ns", "Max", Unit.DURATION),
)
_LISTED_KEYS = ("type", "core", "input_types", "input_formats", "output_types", "output_formats")
_NO_MODULE = "(none)"
_LABEL_COLUMNS = STANDARD_COLUMNS | {
    "module": replace(STANDARD_COLUMNS["module"], labels={_NO_MODULE: translatable("No module")})
}
_MOST_LISTED = 3
_PERCENTILES = {"min_ns": 0, "median_ns": 50, "p99_ns": 99, "max_ns": 100}


@dataclass(frozen=True, slots=True)
class Groups:
    table: Table  # a row for each group, in the order of their labels
    kernel_rows: Ints  # the kernels that were grouped
    group_of: Ints  # for each of them
    longest_rows: Ints  # each group's longest kernel


def group_labels(kernels: Kernels, key: str) -> Texts:
    """A column to group by. Level0 records no type, so the name stands in for a missing one."""
    labels = kernels.texts(key)
    if key == "module":
        return labels.replaced(~labels.where(bool), _NO_MODULE)
    if key != "type" or (typed := has_value(labels, Unit.TEXT)).all():
        return labels
    names = kernels.texts("name")
    used = np.flatnonzero(np.bincount(names.codes[~typed])).tolist()
    values = sorted({*labels.values, *(names.values[code] for code in used)})
    code_of = {text: code for code, text in enumerate(values)}
    from_name = np.zeros(len(names.values), np.int64)
    from_name[used] = [code_of[names.values[code]] for code in used]
    from_type = np.array([code_of[text] for text in labels.values], np.int64)
    return Texts(np.where(typed, from_type[labels.codes], from_name[names.codes]), values, True)


def total_ns(duration_ns: Ints) -> int:
    return int(_summable(duration_ns).sum())


def optional_columns(kernels: Kernels, by: str) -> list[Column]:
    """The kernels' own columns that a group can sum up."""
    listed = translatable("The values that the group's kernels have, the costliest first.")
    mean = translatable("The mean over the group's kernels, weighted by their duration.")
    return [
        replace(one, definition=listed if one.unit is Unit.TEXT else mean)
        for key, one in kernels.columns.items()
        if one.group is ColumnGroup.PMU or (key in _LISTED_KEYS and key not in GROUP_KEYS[by])
    ]


def weighted_means(values: Array, unit: Unit, group: Ints, duration_ns: Ints) -> Array:
    """Of each group, over the kernels that have a value."""
    known = has_value(values, unit)
    weights = np.where(known, np.maximum(duration_ns, 0), 0).astype(np.float64)
    sums = np.bincount(group, np.where(known, values, 0) * weights)
    whole = np.bincount(group, weights)
    means = sums / np.where(whole > 0, whole, np.nan)
    return means if unit is Unit.REAL else np.nan_to_num(means.round(), nan=NONE).astype(np.int64)


def group_kernels(kernels: Kernels, rows: Ints, by: str, more_keys: Collection[str] = ()) -> Groups:
    """Percentiles are by nearest rank: the ceil(n * p / 100)-th shortest of n durations."""
    labels = {key: group_labels(kernels, key)[rows] for key in GROUP_KEYS[by]}
    group = np.zeros(len(rows), np.int64)
    for texts in labels.values():
        group = _dense(group * len(texts.values) + texts.codes)
    count = np.bincount(group)
    member = np.empty(len(count), np.int64)
    member[group] = np.arange(len(rows))

    own_ns = kernels.numbers("duration_ns")[rows]
    duration_ns = _by_group_and_length(group, own_ns)
    ends = np.cumsum(count)
    total = np.add.reduceat(_summable(duration_ns), ends - count)
    timed = np.add.reduceat(duration_ns >= 0, ends - count, dtype=np.int64)
    whole_ns = int(total.sum())
    data: dict[str, ColumnData] = {key: texts[member] for key, texts in labels.items()}
    data["count"], data["total_ns"] = count, total
    data["share"] = total.astype(np.float64) / (whole_ns or np.nan)
    for key, percent in _PERCENTILES.items():
        rank = np.maximum(-(-timed * percent // 100), 1)
        data[key] = np.where(timed, duration_ns[np.minimum(ends - timed + rank, ends) - 1], NONE)

    more = [one for one in optional_columns(kernels, by) if one.key in more_keys]
    for one in more:
        if isinstance(values := kernels.column(one.key)[rows], Texts):
            data[one.key] = _listed(values, group, own_ns)
        else:
            data[one.key] = weighted_means(values, one.unit, group, own_ns)

    longest_rows = np.empty(len(count), np.int64)
    longest = np.flatnonzero(own_ns == duration_ns[ends - 1][group])[::-1]
    longest_rows[group[longest]] = rows[longest]
    columns = [*(_LABEL_COLUMNS[key] for key in labels), *STATISTICS, *more]
    return Groups(Table.of(*((one, data[one.key]) for one in columns)), rows, group, longest_rows)


def _listed(texts: Texts, group: Ints, duration_ns: Ints) -> Texts:
    """Each group's distinct values, the costliest first."""
    pairs, pair = np.unique(group * len(texts.values) + texts.codes, return_inverse=True)
    found: list[list[str]] = [[] for _ in range(group.max(initial=-1) + 1)]
    for one in pairs[np.argsort(-np.bincount(pair, duration_ns), kind="stable")].tolist():
        number, code = divmod(one, len(texts.values))
        if texts.values[code]:
            found[number].append(texts.values[code])
    return Texts.of(first_lines(own, _MOST_LISTED).replace("\n", " | ") for own in found)


def _summable(duration_ns: Ints) -> Array:
    """Missing durations as 0, and as Python integers if their sum could pass int64."""
    known_ns = np.maximum(duration_ns, 0)
    fits = int(known_ns.max(initial=0)) * len(known_ns) < 1 << 63
    return known_ns if fits else known_ns.astype(object)


def _dense(codes: Ints) -> Ints:
    """Codes renumbered from 0 without gaps, in the same order."""
    if codes.max(initial=0) <= 4 * len(codes):
        return (np.cumsum(np.bincount(codes) > 0) - 1)[codes]
    order = stable_order(codes)
    dense = np.zeros(len(codes), np.int64)
    dense[order[1:]] = np.cumsum(np.diff(codes[order]) != 0)
    return dense


def _by_group_and_length(group: Ints, duration_ns: Ints) -> Ints:
    """Sorting one packed key is much faster than `lexsort`, where both parts fit."""
    shifted = np.maximum(duration_ns, NONE) - NONE
    bits = int(shifted.max(initial=0)).bit_length()
    if bits + int(group.max(initial=0)).bit_length() > 62:
        return duration_ns[np.lexsort((duration_ns, group))]
    packed: Ints = np.sort(group << bits | shifted)
    return (packed & (1 << bits) - 1) + NONE
