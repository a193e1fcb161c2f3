import random
from decimal import ROUND_HALF_UP, Decimal

import pytest

from npuscope.model.timeline import MAX_TIME_NS
from npuscope.readers.decimals import micros_to_ns


def convert(texts):
    time_ns, valid = micros_to_ns(",".join(texts).encode(), len(texts))
    return [ns if ok else None for ns, ok in zip(time_ns.tolist(), valid.tolist(), strict=True)]


@pytest.mark.parametrize("seed", range(10))
def test_equals_decimal_arithmetic(seed):
    rng = random.Random(seed)

    def digits(most):
        return "".join(rng.choices("0123456789", k=rng.randint(1, most)))

    texts = [
        rng.choice(["", "", "", "-"])
        + digits(17)
        + ("." + digits(10) if seed % 2 or rng.random() < 0.7 else "")
        + rng.choice(["", "", "", "", "e2", "E-3"])
        for _ in range(300)
    ]
    exact = [Decimal(text).scaleb(3) for text in texts]
    expected = [
        int(ns.to_integral_value(ROUND_HALF_UP)) if abs(ns) <= MAX_TIME_NS else None for ns in exact
    ]
    assert convert([rng.choice(['"{}"', "{}\t", "{}"]).format(text) for text in texts]) == expected


@pytest.mark.parametrize("text", ["", "null", "NaN", "inf", "1.2.3", ".", "1e999999999", "é", "{}"])
def test_what_is_no_number_is_flagged_and_spoils_no_neighbour(text):
    assert convert(["1.5", text, "2"]) == [1500, None, 2000]
