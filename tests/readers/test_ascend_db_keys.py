import numpy as np
import pytest

from npuscope.readers.ascend_db import keys


@pytest.mark.parametrize("seed", range(30))
def test_groups_are_those_of_a_sort(seed):
    rng = np.random.default_rng(seed)
    repeats = rng.integers(1, 5, 50)
    columns = [
        rng.choice(rng.integers(-1, rng.choice([0, 9, 1 << 62]), 6), 50).repeat(repeats)
        for _ in range(3)
    ]
    for got, expected in zip(
        keys.factorize(columns[0]), np.unique(columns[0], return_inverse=True), strict=True
    ):
        assert got.tolist() == expected.tolist()
    rows = np.column_stack(columns)
    examples, codes = keys.group(*columns)
    assert rows[examples].tolist() == np.unique(rows, axis=0).tolist()
    assert rows[examples][codes].tolist() == rows.tolist()
