import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["NPUSCOPE_LANGUAGE"] = "en"
# The same examples on every run and machine, however busy it is.
settings.register_profile(
    "steady", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("steady")


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test sees the user's cache or settings, or another test's."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("NPUSCOPE_CACHE", str(home / "cache"))
    monkeypatch.setenv("NPUSCOPE_CONFIG", str(home / "config"))


@pytest.fixture
def open_capture():
    """Opens the first rank at a path, and closes it after the test."""
    from npuscope.store.loader import find_sources, open_source

    opened = []

    def open_(path):
        opened.append(open_source(find_sources(path)[0]))
        return opened[-1]

    yield open_
    for capture in opened:
        capture.close()
