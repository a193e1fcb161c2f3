"""Real captures, which are not part of the project: tests that need them skip without them."""

import os
from pathlib import Path

import pytest

_BESIDE_THE_CLONE = Path(__file__).resolve().parents[3] / "shared" / "samples"
SAMPLES = Path(os.environ.get("NPUSCOPE_SAMPLES", _BESIDE_THE_CLONE))


def sample(relative):
    if not SAMPLES.is_dir():
        pytest.skip("no real captures: set NPUSCOPE_SAMPLES to their folder")
    return SAMPLES / relative
