"""Files that another window or a virus scanner has open, which Windows will not let go."""

import errno
import os
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import npuscope
from npuscope.demo import demo_capture
from npuscope.model import held_files
from npuscope.model.errors import CacheError, InputError
from npuscope.model.files import FileKind, OutputFile
from npuscope.model.progress import Progress
from npuscope.store import cache, manifest
from npuscope.store.loader import find_sources, open_source
from tests.support.traces import all_slices, complete, write_trace

NOTE = FileKind("a note")
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="others remove open files")


@pytest.fixture
def trace(tmp_path):
    return write_trace(tmp_path / "trace.json", [complete(f"op{n}", 10 * n, 5) for n in range(9)])


@pytest.fixture
def hold(monkeypatch):
    """`hold(is_held)` makes renaming and removing fail as on Windows. Nobody really waits."""

    def refusing(action, is_held):
        def act(path, *others, **options):
            if is_held(Path(path)):
                error = PermissionError(errno.EACCES, "Sharing violation", str(path))
                error.winerror = 32
                raise error
            return action(path, *others, **options)

        return act

    def begin(is_held):
        for name in ("replace", "unlink"):
            monkeypatch.setattr(os, name, refusing(getattr(os, name), is_held))

    monkeypatch.setattr(time, "sleep", lambda _: None)
    return begin


def test_a_scanner_that_holds_every_file_for_a_moment_changes_nothing(trace, tmp_path, hold):
    tries = []
    hold(lambda path: tries.append(path.name) or tries.count(path.name) <= 3)
    with npuscope.open(trace) as profile:
        assert profile.sql("SELECT count(*) AS n FROM slice") == [{"n": 9}]
    with OutputFile(tmp_path / "note").drafted(NOTE) as draft:
        draft.write_bytes(b"1")
    assert (tmp_path / "note").read_bytes() == b"1"
    assert len(cache.clear()) == 1
    assert list(cache.cache_folder().iterdir()) == []


def test_a_refusal_for_another_cause_is_not_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: pytest.fail("It waited."))
    with pytest.raises(FileNotFoundError):
        held_files.rename(tmp_path / "gone", tmp_path / "other")


def test_an_output_that_stays_open_elsewhere_is_named_and_kept(tmp_path, hold):
    (note := tmp_path / "out" / "note").parent.mkdir()
    note.write_bytes(b"old")
    with note.open("rb"), pytest.raises(InputError, match="open in another program"):
        if sys.platform != "win32":
            hold(lambda path: path.suffix == ".part")
        with OutputFile(note).drafted(NOTE) as draft:
            draft.write_bytes(b"new")
    assert note.read_bytes() == b"old"


def test_a_damaged_index_is_rebuilt_while_windows_still_have_it_open(trace):
    (source,) = find_sources(trace)
    open_source(source).close()
    index = cache.entries()[0].folder / manifest.INDEX_FILE
    index.write_bytes(index.read_bytes().replace(b'"op7"', b'"op#"'))
    with closing(open_source(source)) as first, closing(open_source(source)):
        with pytest.raises(CacheError, match="Open the capture again"):
            all_slices(first)
        with closing(open_source(source)) as rebuilt:
            assert [one.name for one in all_slices(rebuilt)] == [f"op{n}" for n in range(9)]
    assert not first.folder.exists()
    with closing(open_source(source)) as again:
        assert again.folder == rebuilt.folder


def test_what_is_left_of_an_entry_is_neither_called_removed_nor_opened(trace, hold):
    (source,) = find_sources(trace)
    with closing(open_source(source)) as old:
        pass
    hold(lambda path: path.name == manifest.INDEX_FILE)
    assert cache.clear() == []
    with closing(open_source(source)) as new:
        assert new.folder != old.folder
        assert len(all_slices(new)) == 9


def test_a_damaged_table_that_cannot_be_removed_is_not_promised_anew(trace, hold):
    with npuscope.open(trace) as profile:
        profile.sql("SELECT * FROM slice")
        (table,) = cache.entries()[0].folder.glob("sql-*")
        table.write_bytes(b"x" * 5000)
        hold(lambda path: path.name == table.name)
        with pytest.raises(CacheError, match="cannot be removed"):
            profile.sql("SELECT * FROM slice")


@windows_only
def test_clearing_leaves_an_open_entry_whole(trace):
    with npuscope.open(trace) as profile:
        profile.sql("SELECT * FROM slice")
        files = sorted(cache.cache_folder().rglob("*"))
        assert cache.clear() == []
        assert sorted(cache.cache_folder().rglob("*")) == files


@windows_only
def test_a_demo_that_was_cleared_while_open_is_made_whole():
    folder = demo_capture(Progress())
    files = sorted(folder.rglob("*"))
    with next(folder.rglob("trace_view.json")).open("rb"):
        cache.clear()
        assert sorted(demo_capture(Progress()).rglob("*")) == files
