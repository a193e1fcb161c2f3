import pytest

from npuscope.model.units import decimal, exact_duration, short_duration


@pytest.mark.parametrize(
    ("duration_ns", "exact", "short"),
    [
        (0, "0 ns", "0 ns"),
        (999, "999 ns", "999 ns"),
        (10_000, "10 µs", "10 µs"),
        (-1_500, "-1.5 µs", "-1.5 µs"),
        (999_999, "999.999 µs", "1 ms"),
        (1_299_966, "1.299966 ms", "1.3 ms"),
        (100_000_000_001, "100.000000001 s", "100 s"),
    ],
)
def test_durations(duration_ns, exact, short):
    assert (exact_duration(duration_ns), short_duration(duration_ns)) == (exact, short)


def test_an_epoch_time_keeps_its_last_digit():
    assert decimal(1_736_412_474_714_258_001) == "1736412474714258.001"
