"""Shares, long paths and names that Windows forbids."""

import io
import shutil
import sys
import tarfile
from contextlib import closing

import pytest

from npuscope.demo import demo_capture
from npuscope.graph.formats.discover import find_graphs
from npuscope.model import sqlite, windows_paths
from npuscope.model.progress import Progress
from npuscope.readers import archives
from npuscope.readers.discover import discover


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (r"C:\a\..\b/c.db", r"\\?\C:\b\c.db"),
        (r"\\server\share\c.db", r"\\?\UNC\server\share\c.db"),
        (r"\\?\UNC\server\share\c.db", r"\\?\UNC\server\share\c.db"),
        (r"\\?\C:\c.db", r"\\?\C:\c.db"),
    ],
)
def test_the_form_of_any_length(path, expected):
    assert windows_paths.extended_text(path) == expected


def test_sqlite_is_given_no_host_and_opens_the_very_file(tmp_path):
    path = tmp_path / "a b#%41&中.db"
    assert not sqlite.uri(path, immutable=True).startswith("file://")
    with closing(sqlite.connect(path)) as db:
        db.execute("CREATE TABLE t (x)")
    assert path.stat().st_size


def test_members_get_names_that_windows_allows_and_stay_apart(tmp_path, monkeypatch):
    monkeypatch.setattr(windows_paths, "IS_WINDOWS", True)
    expected = {
        "12:30/a.json": "12%3A30/a.json",
        "12?30/a.json": "12%3F30/a.json",
        "aux/NUL.json": "_aux/_NUL.json",
        "end./auxiliary ": "end%2E/auxiliary%20",
    }
    archives.unpack(tar_of(tmp_path, expected), into := tmp_path / "into", Progress())
    assert {name: (into / there).read_text("utf-8") for name, there in expected.items()} == {
        name: name for name in expected
    }


@pytest.mark.skipif(sys.platform != "win32", reason="only there is case known to be ignored")
def test_a_member_that_differs_only_in_case_overwrites_nothing(tmp_path):
    into = tmp_path / "into"
    ((_, problem),) = archives.unpack(tar_of(tmp_path, ["a.json", "A.json"]), into, Progress())
    assert "first A.json" in problem
    assert (into / "a.json").read_bytes() == b"a.json"


@pytest.mark.skipif(sys.platform != "win32", reason="others have no such limit")
def test_a_folder_with_too_long_a_path_in_it_is_searched_in_the_long_form(tmp_path, monkeypatch):
    folder = shutil.copytree(demo_capture(Progress()), tmp_path / "rank0_ascend_pt")
    monkeypatch.setattr(windows_paths, "_MAX_CHARACTERS", len(str(folder)))
    (source,) = discover(folder, Progress())
    graphs = [one.path for one in find_graphs(folder, Progress())]
    assert len(graphs) == 2
    assert all(str(path).startswith("\\\\?\\") for path in (*source.inputs, *graphs))


def tar_of(folder, names):
    """Each member holds its name."""
    with tarfile.open(folder / "a.tar", "w") as archive:
        for name in names:
            member = tarfile.TarInfo(name)
            member.size = len(name)
            archive.addfile(member, io.BytesIO(name.encode()))
    return folder / "a.tar"
