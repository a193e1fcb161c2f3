from decimal import ROUND_HALF_UP, Decimal
from string import digits

import pytest
from hypothesis import given
from hypothesis import strategies as st

from npuscope.model.timeline import MAX_TIME_NS
from npuscope.readers.decimals import micros_to_ns


def convert(texts):
    time_ns, valid = micros_to_ns(",".join(texts).encode(), len(texts))
    return [ns if ok else None for ns, ok in zip(time_ns.tolist(), valid.tolist(), strict=True)]


NUMBER = st.tuples(
    st.sampled_from(["", "-"]),
    st.text(digits, min_size=1, max_size=17),
    st.text(digits, max_size=10).map(lambda fraction: fraction and f".{fraction}"),
    st.sampled_from(["", "", "e2", "E-3"]),
).map("".join)


@given(st.lists(st.tuples(NUMBER, st.sampled_from(["{}", '"{}"', "{}\t"])), min_size=1))
def test_equals_decimal_arithmetic(cells):
    exact = [Decimal(text).scaleb(3) for text, _ in cells]
    expected = [
        int(ns.to_integral_value(ROUND_HALF_UP)) if abs(ns) <= MAX_TIME_NS else None for ns in exact
    ]
    assert convert([form.format(text) for text, form in cells]) == expected


@pytest.mark.parametrize("text", ["", "null", "NaN", "inf", "1.2.3", ".", "1e999999999", "é", "{}"])
def test_what_is_no_number_is_flagged_and_spoils_no_neighbour(text):
    assert convert(["1.5", text, "2"]) == [1500, None, 2000]
