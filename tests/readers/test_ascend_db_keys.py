import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from npuscope.readers.ascend_db import keys

KEY = st.integers(-1, 8) | st.integers(-1, 1 << 62)


@given(st.lists(st.tuples(KEY, KEY, KEY, st.integers(1, 4)), min_size=1))
def test_groups_are_those_of_a_sort(runs):
    *values, repeats = np.array(runs, np.int64).T
    columns = [column.repeat(repeats) for column in values]
    for got, expected in zip(
        keys.factorize(columns[0]), np.unique(columns[0], return_inverse=True), strict=True
    ):
        assert got.tolist() == expected.tolist()
    rows = np.column_stack(columns)
    examples, codes = keys.group(*columns)
    assert rows[examples].tolist() == np.unique(rows, axis=0).tolist()
    assert rows[examples][codes].tolist() == rows.tolist()
