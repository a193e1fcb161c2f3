import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["NPUSCOPE_LANGUAGE"] = "en"


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test sees the user's cache or settings, or another test's."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("NPUSCOPE_CACHE", str(home / "cache"))
    monkeypatch.setenv("NPUSCOPE_CONFIG", str(home / "config"))


@pytest.fixture
def open_capture():
    """Opens the first rank at a path, and closes it after the test."""
    from npuscope.store.opening import find_sources, open_source

    opened = []

    def open_(path):
        opened.append(open_source(find_sources(path)[0]))
        return opened[-1]

    yield open_
    for capture in opened:
        capture.close()
