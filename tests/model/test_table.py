import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from npuscope.model.arrays import NONE
from npuscope.model.columns import Column, Texts, Unit
from npuscope.model.progress import Progress
from npuscope.model.table import Table

ROWS = st.lists(
    st.tuples(
        st.none() | st.text("abc", min_size=1),
        st.none() | st.integers(0, 2**62),
        st.integers(-2, 2),
    )
)
COLUMNS = (
    Column("name", "Name", Unit.TEXT),
    Column("total_ns", "Total", Unit.DURATION),
    Column("delta_ns", "Change", Unit.CHANGE),
)


def as_arrays(rows):
    return Table.of(
        (COLUMNS[0], Texts.of(row[0] or "" for row in rows)),
        (COLUMNS[1], np.array([NONE if row[1] is None else row[1] for row in rows], np.int64)),
        (COLUMNS[2], np.array([row[2] for row in rows], np.int64)),
    )


@given(ROWS, st.integers(0, 2), st.booleans())
def test_arrays_and_lists_sort_alike_stably_and_with_missing_values_last(rows, at, descending):
    known = [number for number, row in enumerate(rows) if row[at] is not None]
    order = sorted(known, key=lambda number: rows[number][at], reverse=descending)
    order += [number for number in range(len(rows)) if number not in known]
    for table in (as_arrays(rows), Table.of_rows(COLUMNS, rows)):
        ranked = table.sorted_by(COLUMNS[at].key, descending)
        assert ranked.rows.tolist() == order
        assert ranked.tuples() == [rows[number] for number in order]


def test_numbers_in_text_sort_as_numbers():
    steps = Table.of((COLUMNS[0], ["10", "9", "100"]))
    assert steps.sorted_by("name", descending=False).values("name") == ["9", "10", "100"]


def test_a_row_keeps_its_number_and_an_empty_table_still_has_a_page():
    table = as_arrays([("a", 5, -1), ("b", None, 0), (None, 7, 1)])[1:].select("delta_ns", "name")
    assert table.record(2) == {"delta_ns": 1, "name": None}
    assert [(page.keys, len(page)) for page in table[:0].pages(Progress())] == [(table.keys, 0)]
