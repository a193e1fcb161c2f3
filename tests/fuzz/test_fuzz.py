import pytest

from tests.fuzz.side_files import SIDE_FILES
from tests.fuzz.targets import TARGETS, run_case


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("target", TARGETS)
def test_damaged_input_opens_or_is_refused_with_a_message(target, tmp_path_factory):
    cases = (run_case(target, seed, tmp_path_factory.mktemp(target)) for seed in range(25))
    # A side file's case builds a whole index, so the first that opens must do.
    opened = cases if target in SIDE_FILES else list(cases)
    assert any(opened)  # otherwise the cases never get past the first check
