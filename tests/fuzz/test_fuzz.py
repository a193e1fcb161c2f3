import pytest

from tests.fuzz.side_files import SIDE_FILES
from tests.fuzz.targets import TARGETS, run_case


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("target", TARGETS)
def test_damaged_input_opens_or_is_refused_with_a_message(target, tmp_path_factory):
    seeds = range(2 if target in SIDE_FILES else 25)  # those build a whole index
    opened = [run_case(target, seed, tmp_path_factory.mktemp(target)) for seed in seeds]
    assert any(opened)  # otherwise the cases never get past the first check
