import random

import pytest

from npuscope.model.kernels import STANDARD_COLUMNS, pmu_column
from npuscope.output.cells import exact
from npuscope.ui.kernels import bounds
from tests.support.traces import EPOCH_NS

DURATION, START = STANDARD_COLUMNS["duration_ns"], STANDARD_COLUMNS["start_ns"]


@pytest.mark.parametrize(
    ("text", "low_ns", "high_ns"),
    [
        ("10us", 10_000, 10_000),
        (" 10 µs ", 10_000, 10_000),
        ("1,234.567", 1_234_567, 1_234_567),
        ("1.5MS", 1_500_000, 1_500_000),
        ("1e-3s", 1_000_000, 1_000_000),
        ("2.5ns", 3, 2),
        ("", None, None),
    ],
)
def test_bounds_take_units(text, low_ns, high_ns):
    assert [bounds.parse_bound(DURATION, text, 0, up) for up in (False, True)] == [low_ns, high_ns]


@pytest.mark.parametrize("text", ["fast", "1,5", "10 min", "1e999", "nan", "1..2"])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match=text[0]):
        bounds.parse_bound(DURATION, text, 0, upper=False)


def test_shown_times_and_bounds_read_back_exactly():
    rng = random.Random(0)
    for _ in range(200):
        time_ns = EPOCH_NS + rng.randrange(-99, 10 ** rng.randrange(1, 18))
        for write in (exact, bounds.bound_text):
            text = write(START, time_ns, EPOCH_NS)
            assert bounds.parse_bound(START, text, EPOCH_NS, upper=True) == time_ns
    assert bounds.parse_bound(pmu_column("aic_mac_ratio"), "0.1", 0, upper=True) == 0.1
