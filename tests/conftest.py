import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["NPUSCOPE_LANGUAGE"] = "en"
# Or each of the hundreds of worker processes compiles the program anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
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


@pytest.fixture(scope="session")
def qapp(qapp):
    from npuscope.ui.shell.offscreen_fonts import load_offscreen_fonts

    load_offscreen_fonts()
    return qapp


@pytest.fixture(scope="session")
def indexed_demo(tmp_path_factory):
    """The demo's folder and its index, made once. Tests ask for `demo_folder`."""
    import npuscope
    from npuscope.demo import demo_capture
    from npuscope.model.progress import Progress
    from npuscope.store import cache

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NPUSCOPE_CACHE", str(tmp_path_factory.mktemp("demo")))
        folder = demo_capture(Progress())
        with npuscope.open(folder) as profile:
            profile.info()
        (entry,) = cache.entries()
    return folder, entry.folder


@pytest.fixture
def demo_folder(indexed_demo, private_folders):
    """The shared demo, which no test may change. The test's cache gets a copy of its index."""
    from npuscope.store.cache import cache_folder

    folder, index = indexed_demo
    shutil.copytree(index, cache_folder() / index.name)

    def stamps():
        found = {path: path.stat() for path in folder.rglob("*")}
        # On Windows, the first is when the file was created.
        return {path: (one.st_ctime_ns, one.st_mtime_ns) for path, one in found.items()}

    before = stamps()
    yield folder
    assert stamps() == before


@pytest.fixture
def written_demo(demo_folder):
    """Open Demo finds its files in the test's cache."""
    from npuscope.store.cache import cache_folder

    shutil.copytree(demo_folder.parent, cache_folder() / demo_folder.parent.name)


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
