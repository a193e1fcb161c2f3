"""Another run is written over the files of a capture that is open."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest

import npuscope
from npuscope.model.errors import InputError
from npuscope.store import cache
from npuscope.store.loader import find_sources, open_source
from tests.support.sheets import kernel_row, write_sheet
from tests.support.traces import all_slices, complete, write_trace


def write_folder(place, name):
    (place / "run").mkdir(parents=True, exist_ok=True)
    write_sheet(place / "run" / "kernel_details.csv", [kernel_row(name, 10, 5)])
    return place / "run"


def write_zip(place, name):
    shutil.make_archive(str(place / "run"), "zip", write_folder(place / "packed", name))
    return place / "run.zip"


def names(source):
    with closing(open_source(source)) as capture:
        return [
            one.name for one in all_slices(capture) if not capture.tracks[one.track_id].is_computed
        ]


def index_here(path):
    names(find_sources(path)[0])


def index_in_another_process(path):
    script = (
        "import sys, npuscope; from npuscope.store import cache;"
        f"cache.MAX_CACHE_BYTES = {cache.MAX_CACHE_BYTES}; npuscope.open(sys.argv[1]).close()"
    )
    subprocess.run([sys.executable, "-c", script, path], check=True)


@pytest.mark.parametrize("limit_bytes", [1, cache.MAX_CACHE_BYTES])
@pytest.mark.parametrize("index", [index_here, index_in_another_process])
@pytest.mark.parametrize("write", [write_folder, write_zip])
def test_an_open_capture_keeps_its_run(tmp_path, monkeypatch, write, index, limit_bytes):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", limit_bytes)
    path = write(tmp_path, "old")
    (old,) = find_sources(path)
    with npuscope.open(path) as profile:
        write(tmp_path, "newer")
        index(path)
        assert profile.sql("SELECT name FROM kernel") == [{"name": "old"}]
        assert [one["name"] for one in profile.kernels()] == ["old"]
        assert names(old) == ["old"]
        (new,) = find_sources(path)
        assert new != old
        assert names(new) == ["newer"]
        assert {"name": "old"} in profile.sql("SELECT name FROM slice")
        assert old.files[0].exists()


def test_the_old_index_goes_once_it_is_closed_and_the_new_one_stays(tmp_path):
    path = write_folder(tmp_path, "old")
    (old,) = find_sources(path)
    with npuscope.open(path) as profile:
        with closing(open_source(find_sources(write_folder(tmp_path, "newer"))[0])) as new:
            pass
        profile.sql("SELECT * FROM kernel")
        assert len(cache.entries()) == 2
    index_here(other := write_trace(tmp_path / "other.json", [complete("a", 0, 1)]))
    assert [entry.folder for entry in cache.entries() if entry.source != str(other)] == [new.folder]
    with pytest.raises(InputError, match="changed or gone since it was opened"):
        names(old)


def test_newer_files_are_indexed_only_for_an_unchecked_source(tmp_path):
    (old,) = find_sources(write_folder(tmp_path, "old"))
    path = write_folder(tmp_path, "newer")
    with pytest.raises(InputError, match="changed or gone since it was opened"):
        names(old)
    assert cache.entries() == []
    assert names(old.unchecked()) == ["newer"]
    (built,) = cache.entries()
    with closing(open_source(find_sources(path)[0])) as capture:
        assert capture.folder == built.folder


def test_an_entry_opens_when_its_lock_cannot_be_taken(tmp_path):
    (source,) = find_sources(write_folder(tmp_path, "old"))
    names(source)
    (lock,) = cache.cache_folder().glob("*/*.lock")
    lock.unlink()
    lock.mkdir()  # stops an administrator too, as a read-only folder does not
    assert names(source) == ["old"]
    assert lock.is_dir()
