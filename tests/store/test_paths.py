"""Every command works wherever the capture and the cache are, or names the true cause."""

import json
import shutil
import subprocess
import sys

import pytest

from npuscope.cli.main import main
from npuscope.model.sqlite import MAX_PATH_BYTES
from tests.store.test_mishaps import COUNT, database_in
from tests.support.exports import write_both
from tests.support.systems import IS_WINDOWS, needs_any_bytes_as_name, not_on_windows

ODD_NAMES = [
    pytest.param("not\udcffutf8", marks=needs_any_bytes_as_name),
    "a %41 b#c 性能" if IS_WINDOWS else "a %41 b?mode=rw#c",
]
COUNT_SLICES = "SELECT count(*) AS n FROM slice"
unix_limit = not_on_windows("this limit on a path is that of SQLite for Unix")


def of_length(top, size_bytes):
    """A folder whose path has exactly that many bytes."""
    while size_bytes - len(str(top)) > 200:
        top /= "d" * 100
    top /= "d" * (size_bytes - len(str(top)) - 1)
    top.mkdir(parents=True)
    return top


@pytest.fixture
def run(capsys):
    def run_(*words, status=0):
        assert main([str(word) for word in words]) == status, capsys.readouterr()
        return capsys.readouterr()

    return run_


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("name", ODD_NAMES)
def test_odd_names(tmp_path, monkeypatch, run, name, packed):
    plain = write_both(tmp_path / "plain")
    expected = [run("kernels", plain, "--csv").out, run("sql", plain, COUNT_SLICES).out]
    monkeypatch.setenv("NPUSCOPE_CACHE", str(tmp_path / f"cache {name}"))
    path = shutil.copytree(plain, tmp_path / name / name)
    (path / "ASCEND_PROFILER_OUTPUT" / "analysis.db").write_bytes(b"SQLite format 3\0 cut")
    if packed:
        path = shutil.make_archive(path, "gztar", path.parent, path.name)
    for source in ("text", "database"):
        assert json.loads(run("info", path, "--source", source, "--json").out)["kernels"]
    assert [run("kernels", path, "--csv").out, run("sql", path, COUNT_SLICES).out] == expected
    assert "analysis.db is truncated" in run("info", path).err
    run("summarize", path, "-o", tmp_path / "summary.json")
    assert run("ranks", tmp_path / "summary.json").out == run("ranks", path).out
    for form in ([], ["--csv"], ["--json"], ["--clear"]):
        shown = json.dumps(str(tmp_path))[1:-1] if form == ["--json"] else str(tmp_path)
        assert shown in run("cache", *form).out


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_pending_log_and_the_demo_in_an_odd_cache(tmp_path, monkeypatch, run, name):
    monkeypatch.setenv("NPUSCOPE_CACHE", str(tmp_path / name))
    assert json.loads(run("info", database_in(tmp_path), "--json").out)["slices"] == COUNT
    picture = tmp_path / "demo.png"
    command = [sys.executable, "-m", "npuscope", "snapshot", "--demo", "-o", picture]
    subprocess.run(command, check=True)
    assert picture.read_bytes().startswith(b"\x89PNG")


@unix_limit
def test_a_database_opens_up_to_the_limit_and_is_then_too_long(tmp_path, run):
    database = next(write_both(tmp_path).rglob("ascend_*.db"))
    folder = of_length(tmp_path, MAX_PATH_BYTES - len("/a.db"))
    assert json.loads(run("info", shutil.copy(database, folder / "a.db"), "--json").out)["kernels"]
    message = run("info", shutil.copy(database, folder / "ab.db"), status=1).err
    assert "too long for SQLite: it has 505 bytes, and the limit is 504. Move the" in message


@unix_limit
def test_the_text_export_of_a_deep_capture_opens_with_the_cause(tmp_path, run):
    path = shutil.move(write_both(tmp_path), of_length(tmp_path, 600))
    printed = run("info", path, "--json")
    assert json.loads(printed.out)["kernels"] == 3
    assert "too long for SQLite" in printed.err


@unix_limit
@pytest.mark.parametrize("size_bytes", [440, 450, 465, 480, 600])
@pytest.mark.parametrize("packed", [False, True])
def test_a_long_cache_path_is_named(tmp_path, monkeypatch, run, size_bytes, packed):
    path = write_both(tmp_path)
    if packed:
        path = shutil.make_archive(path, "zip", path)
    monkeypatch.setenv("NPUSCOPE_CACHE", str(of_length(tmp_path, size_bytes)))
    message = run("sql", path, COUNT_SLICES, status=1).err
    assert "too long for SQLite" in message
    assert "Set NPUSCOPE_CACHE to a folder with a shorter path" in message
