import pytest

from npuscope.model.fields import readable


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (("aiv_vec_ratio", "0.06534745336654807"), ("aiv_vec_ratio", "0.06535")),
        (("warps per SM", "12831.891907"), ("warps per SM", "12831.9")),
        (("memory bandwidth (GB/s)", "0.4137931034"), ("memory bandwidth (GB/s)", "0.4138")),
        (("Inputs", '["1.0000000000000001e-05", "3"]'), ("Inputs", '["1e-05", "3"]')),
        (("beta", "0.99999899999999997"), ("beta", "0.999999")),
        (("transit time(us)", "0.30000000000000004"), ("transit time(us)", "0.3")),
        (("BP End", "56636179628.380005"), ("BP End", "56636179628.38")),
        (("Total reserved (bytes)", "10782243840"), ("Total reserved", "10.04 GiB")),
        (("size(Byte)", "2048"), ("size", "2 KiB")),
        (("Size(KB)", "1536.0"), ("Size", "1.5 MiB")),
        (("Bytes", "-5242880"), ("Bytes", "-5 MiB")),
        (("Total Allocated", "512"), ("Total Allocated", "512 B")),
        (("Bandwidth (B/s)", "15833247891.25"), ("Bandwidth", "15.83 GB/s")),
    ],
)
def test_ratios_are_rounded_and_sizes_get_a_unit(given, expected):
    assert readable(*given) == expected


@pytest.mark.parametrize(
    "field",
    [
        ("Address", "20617629794304"),
        ("taskId", "1234567.125"),
        ("Allocation time (ns)", "1736414119641485690"),
        ("Start(us)", "1234567.891"),
        ("when", "1736414119641485.691"),
        ("start (s)", "1736414119.641485"),
        ("hosts", '["90.91.105.46"]'),
        ("note", "took 1.2345678 tries"),
        ("Group size", "4096"),
        ("Size (bytes)", "unknown"),
    ],
)
def test_ids_times_and_words_stay_exact(field):
    assert readable(*field) == field
