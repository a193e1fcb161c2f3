import math
import random
from collections import defaultdict
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from npuscope.analysis.kernels.columns import Kernels
from npuscope.analysis.kernels.filters import Between, Equals, InGroup, Search, Touches
from npuscope.analysis.kernels.groups import GROUP_KEYS
from npuscope.analysis.kernels.query import KernelQuery, kernel_table, run_query
from npuscope.model.arrays import stable_order
from npuscope.model.progress import Progress
from npuscope.store.manifest import KERNELS_PER_BLOCK
from tests.support.kernel_sheets import kernel, random_kernels, write_kernels
from tests.support.traces import EPOCH_NS


@pytest.fixture
def load(tmp_path, open_capture):
    return lambda rows: Kernels(open_capture(write_kernels(tmp_path, rows)).kernels)


def records(kernels, by=None, kind=None):
    return kernel_table(SimpleNamespace(kernels=kernels.stored), Progress(), by, kind).records()


def labels(row, by):
    missing = {"type": row["name"], "module": "(none)"}
    return tuple(row.get(key) or missing.get(key) for key in GROUP_KEYS[by])


def slow_groups(rows, by):
    durations = defaultdict(list)
    for row in rows:
        durations[labels(row, by)].append(row["duration_ns"])
    whole_ns = sum(row["duration_ns"] for row in rows)
    return [
        {
            **dict(zip(GROUP_KEYS[by], label, strict=True)),
            "count": len(its),
            "total_ns": sum(its),
            "share": pytest.approx(sum(its) / whole_ns),
            "min_ns": min(its),
            "median_ns": sorted(its)[math.ceil(Fraction(len(its), 2)) - 1],
            "p99_ns": sorted(its)[math.ceil(Fraction(99 * len(its), 100)) - 1],
            "max_ns": max(its),
        }
        for label, its in sorted(
            durations.items(), key=lambda item: (-sum(item[1]), [text or "" for text in item[0]])
        )
    ]


@pytest.mark.parametrize(("seed", "count"), [(0, 3), (1, 40), (2, 900)])
def test_groups_equal_the_obvious_statistics(load, seed, count):
    rows = random_kernels(random.Random(seed), count)
    kernels = load(rows)
    for by in GROUP_KEYS:
        assert records(kernels, by) == slow_groups(rows, by)
        compute = [row for row in rows if row["core"] != "COMMUNICATION"]
        assert records(kernels, by, "compute") == slow_groups(compute, by)


def test_totals_beyond_int64_stay_exact(load):
    rows = [kernel(f"{'AB'[row % 7 == 0]}_{row}", row, 2 * 10**18 + row) for row in range(12)]
    assert records(load(rows), "type") == slow_groups(rows, "type")


def test_no_rows_give_no_groups_and_no_time_gives_no_share(load):
    kernels = load([kernel("Add_1", 0, 0)])
    assert records(kernels, "shape", "communication") == []
    assert [one["share"] for one in records(kernels, "type")] == [None]


def test_records_cross_blocks_unchanged(load):
    rows = random_kernels(random.Random(3), KERNELS_PER_BLOCK + 5)
    kernels = load(rows)
    assert [{key: one[key] for key in rows[0]} for one in records(kernels)] == rows


@pytest.mark.parametrize("descending", [False, True])
def test_sorting_is_stable_with_missing_values_last(load, descending):
    rows = random_kernels(random.Random(4), 300)
    kernels = load(rows)
    for key in rows[0]:
        values = [int(row[key]) if key == "step" else row[key] for row in rows]
        known = [at for at, value in enumerate(values) if value is not None]
        missing = [at for at, value in enumerate(values) if value is None]
        result = run_query(kernels, KernelQuery((), None, key, descending), Progress())
        expected = sorted(known, key=values.__getitem__, reverse=descending) + missing
        assert result.table.rows.tolist() == expected, key


@pytest.mark.parametrize("bits", [1, 40, 52, 53, 54, 61])
def test_the_packed_sort_is_a_stable_argsort(bits):
    rng = random.Random(bits)
    values = rng.choices([rng.randrange(-(1 << bits), 1 << bits) for _ in range(40)], k=300)
    assert stable_order(np.array(values)).tolist() == sorted(range(300), key=values.__getitem__)


def test_filters_equal_the_obvious_tests_alone_and_together(load):
    rng = random.Random(5)
    rows = random_kernels(rng, 400)
    kernels = load(rows)
    low_ns, high_ns = EPOCH_NS + 100_007, EPOCH_NS + 300_000
    tests = {
        Search("CAST cpu"): lambda row: "cast" in row["name"] and row["core"] == "AI_CPU",
        Search("a", ("type",)): lambda row: "a" in (row["type"] or "").lower(),
        Equals("step", "10"): lambda row: row["step"] == "10",
        Between("block_count", None, 8): lambda row: row["block_count"] in (1, 8),
        Between("aic_mac_ratio", 0.25): lambda row: (row["aic_mac_ratio"] or 0) >= 0.25,
        Between("duration_ns", 7, 10**40): lambda row: row["duration_ns"] >= 7,
        Between("start_ns", EPOCH_NS + 1001): lambda row: row["start_ns"] > EPOCH_NS + 1000,
        Touches(low_ns, high_ns): lambda row: (
            low_ns - row["duration_ns"] <= row["start_ns"] <= high_ns
        ),
        InGroup("type", ("Add_1",)): lambda row: labels(row, "type") == ("Add_1",),
        InGroup("shape", ("Gelu_0", "")): lambda row: labels(row, "shape") == ("Gelu_0", None),
    }
    for chosen in [[one] for one in tests] + [rng.sample(list(tests), 2) for _ in range(20)]:
        expected = [at for at, row in enumerate(rows) if all(tests[one](row) for one in chosen)]
        result = run_query(kernels, KernelQuery(tuple(chosen)), Progress())
        assert result.table.rows.tolist() == expected, chosen
        assert result.total_ns == sum(rows[at]["duration_ns"] for at in expected)
        assert expected or len(chosen) > 1


def test_a_kernel_leads_to_its_row_or_its_group(load):
    kernels = load([kernel("Add_1", 0, 5), kernel("Mul_1", 9, 70), kernel("Cast_1", 99, 9)])
    for by in (None, "type"):
        query = KernelQuery((Between("duration_ns", 6),), by, "type")
        result = run_query(kernels, query, Progress())
        assert result.row_of(0) is None
        assert result.table.rows.tolist() == [result.row_of(2), result.row_of(1)]
        assert result.table.values("type") == ["Cast", "Mul"]
