"""The disk, the cache, a worker or the source fails: the result is right, or a message says why."""

import errno
import os
import random
import shutil
import subprocess
import sys
from contextlib import closing, suppress

import apsw
import psutil
import pytest

from npuscope.model.errors import CacheError, InputError, NpuscopeError
from npuscope.model.progress import Progress
from npuscope.readers.chrome import chunks
from npuscope.store import cache, loader, manifest
from npuscope.store.blocks import BlockReader, BlockWriter
from npuscope.store.loader import find_sources, open_source
from tests.support.disks import files_limited_to
from tests.support.sheets import kernel_row, write_sheet
from tests.support.traces import all_slices, complete, write_trace

COUNT = 300


def trace_in(folder):
    events = [complete(f"op{n}", 10 * n, 5, args={"n": n}) for n in range(COUNT)]
    return write_trace(folder / "trace.json", events)


def sheet_in(folder):
    rows = [kernel_row(f"op{n}", 10 * n, 5) for n in range(COUNT)]
    return write_sheet(folder / "kernel_details.csv", rows)


def database_in(folder):
    """With its rows still in a `-wal`, so that it is copied into the cache."""
    folder.joinpath("live").mkdir()
    with closing(apsw.Connection(str(folder / "live" / "msprof_1.db"))) as db:
        db.execute(
            "CREATE TABLE STRING_IDS (id INTEGER PRIMARY KEY, value TEXT);"
            "CREATE TABLE CANN_API (startNs INTEGER, endNs INTEGER, type INTEGER,"
            " globalTid INTEGER, connectionId INTEGER, name INTEGER);"
            "PRAGMA journal_mode = WAL; BEGIN"
        ).fetchall()
        for n in range(COUNT):
            db.execute("INSERT INTO STRING_IDS VALUES (?, ?)", (n, f"op{n}"))
            db.execute("INSERT INTO CANN_API VALUES (?1 * 10, ?1 * 10 + 5, 1, 1, ?1, ?1)", (n,))
        db.execute("COMMIT")
        shutil.copytree(folder / "live", folder / "copy", ignore=shutil.ignore_patterns("*-shm"))
    return folder / "copy" / "msprof_1.db"


def viewed(source, progress=None):
    with closing(open_source(source, progress)) as capture:
        return [(one.name, one.start_ns) for one in all_slices(capture)]


EXPECTED = [(f"op{n}", 10 * n) for n in range(COUNT)]


@pytest.mark.parametrize("write", [trace_in, sheet_in, database_in])
def test_a_disk_that_fills_at_any_point_leaves_nothing_and_names_the_remedy(write, tmp_path):
    (source,) = find_sources(write(tmp_path))
    for size_bytes in range(0, 1 << 20, 4000):
        try:
            with files_limited_to(size_bytes):
                found = viewed(source)
            break
        except CacheError as error:
            assert "Free some space" in str(error)
            assert list(cache.cache_folder().iterdir()) == []
    assert size_bytes > 0
    assert found == EXPECTED


def test_a_full_disk_is_reported_from_a_child_process(tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "APART_BYTES", 0)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    (source,) = find_sources(trace_in(tmp_path))
    with pytest.raises(CacheError, match="Free some space"), files_limited_to(40_000):
        viewed(source)
    assert list(cache.cache_folder().iterdir()) == []


def test_a_killed_worker_leaves_nothing_and_the_next_open_works(tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 500)
    monkeypatch.setattr(loader, "PARALLEL_BYTES", 0)
    monkeypatch.setattr(loader, "usable_cores", lambda: 2)
    (source,) = find_sources(trace_in(tmp_path))
    others = set(psutil.Process().children())

    def kill_workers(*_):
        for worker in set(psutil.Process().children()) - others:
            with suppress(psutil.NoSuchProcess):  # Windows lists one that is still ending
                worker.kill()

    with pytest.raises(NpuscopeError, match="worker process was stopped"):
        viewed(source, Progress(kill_workers))
    assert list(cache.cache_folder().iterdir()) == []
    monkeypatch.setattr(loader, "usable_cores", lambda: 1)
    assert viewed(source) == EXPECTED


def test_a_worker_that_cannot_start_is_not_blamed_on_the_cache(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOMEM, os.strerror(errno.ENOMEM))

    monkeypatch.setattr(loader, "APART_BYTES", 0)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(NpuscopeError, match="cannot be started"):
        viewed(find_sources(trace_in(tmp_path))[0])


@pytest.mark.parametrize("write", [trace_in, sheet_in, database_in])
@pytest.mark.parametrize("stage", ["Reading", "Indexing"])
def test_a_source_that_vanishes_during_the_import_is_named(write, stage, tmp_path):
    path = write(tmp_path)
    progress = Progress(lambda now, _: now == stage and path.unlink(missing_ok=True))
    with pytest.raises(InputError, match=path.name):
        viewed(find_sources(path)[0], progress)
    assert list(cache.cache_folder().iterdir()) == []


def test_details_are_never_read_from_a_source_that_changed_while_open(tmp_path, open_capture):
    path = trace_in(tmp_path)
    capture = open_capture(path)
    first = all_slices(capture)[0]
    assert capture.sections(first.id)[0].fields == (("n", "0"),)
    path.write_bytes(path.read_bytes().replace(b'"n": 0', b'"n": 9'))
    with pytest.raises(InputError, match="changed or gone"):
        capture.sections(first.id)
    assert len(all_slices(capture)) == COUNT


def test_an_index_damaged_during_viewing_is_rebuilt_on_the_next_open(tmp_path, open_capture):
    path = trace_in(tmp_path)
    capture = open_capture(path)
    with closing(capture):
        os.truncate(capture.folder / manifest.INDEX_FILE, 0)
        capture._blocks._db.release_memory()  # so small an index is otherwise all in memory
        with pytest.raises(CacheError, match="Open the capture again"):
            all_slices(capture)
        assert viewed(capture.source) == EXPECTED


def test_damage_anywhere_in_an_index_is_never_shown(tmp_path):
    (source,) = find_sources(trace_in(tmp_path))
    viewed(source)
    index = cache.entries()[0].folder / manifest.INDEX_FILE
    sound, rng = index.read_bytes(), random.Random(0)
    for at in rng.sample([at for at, byte in enumerate(sound) if byte], 25):
        index.write_bytes(sound[:at] + rng.randbytes(4) + sound[at + 4 :])
        try:
            found = viewed(source)
        except CacheError:
            found = viewed(source)
        assert found == EXPECTED


def test_a_sound_block_under_the_wrong_name_is_damage(tmp_path):
    path = tmp_path / "index"
    with closing(BlockWriter(path)) as out:
        out.put("rows", 0, b"data")
        out.finish()
    with closing(apsw.Connection(str(path))) as db:
        db.execute("UPDATE block SET number = 1")
    with closing(BlockReader(path)) as blocks, pytest.raises(CacheError, match="damaged"):
        blocks.get("rows", 1)


_OPEN_WHEN_TOLD = """
import sys
from pathlib import Path
from npuscope.model.progress import Progress
from npuscope.store.loader import find_sources, open_source

def wait(*_):
    if not sys.stdin.closed:
        print("importing", flush=True)
        sys.stdin.read()
        sys.stdin.close()

capture = open_source(find_sources(Path(sys.argv[1]))[0], Progress(wait))
print(len(capture.row_columns(0, 0)[0]))
"""


def test_two_processes_import_one_capture_at_once(tmp_path):
    command = [sys.executable, "-c", _OPEN_WHEN_TOLD, str(trace_in(tmp_path))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as two:
        assert [each.stdout.readline() for each in (one, two)] == ["importing\n"] * 2
        one.stdin.close()
        two.stdin.close()
        assert [each.stdout.read() for each in (one, two)] == [f"{COUNT}\n"] * 2
    assert len(list(cache.cache_folder().iterdir())) == 1
