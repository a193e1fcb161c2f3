import os
import shutil
from contextlib import closing

import psutil
import pytest

from npuscope.model.errors import CacheError, Cancelled, InputError
from npuscope.model.progress import Progress
from npuscope.readers.chrome import chunks
from npuscope.store import cache, loader, manifest
from npuscope.store.loader import find_sources, open_source
from tests.support.traces import all_slices, complete, write_trace


@pytest.fixture
def trace(tmp_path):
    events = [complete(f"op{n}", 10 * n, 5, args={"n": n}) for n in range(200)]
    return write_trace(tmp_path / "capture" / "trace.json", events)


def stages(path):
    """What an open reported: nothing, when it came from the cache."""
    seen = []
    open_source(find_sources(path)[0], Progress(lambda stage, _: seen.append(stage))).close()
    return set(seen)


def test_a_second_open_comes_from_the_cache(trace):
    assert stages(trace) == {"Reading", "Indexing"}
    assert stages(trace) == set()
    assert [entry.source for entry in cache.entries()] == [str(trace)]


def test_a_changed_source_is_indexed_again_even_at_the_same_size_and_time(trace, open_capture):
    stages(trace)
    before = trace.stat()
    trace.write_bytes(trace.read_bytes().replace(b'"op7"', b'"new"'))
    os.utime(trace, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "new" in {one.name for one in all_slices(open_capture(trace))}
    assert len(cache.entries()) == 1


def test_another_index_version_is_rebuilt(trace, monkeypatch):
    stages(trace)
    monkeypatch.setattr(cache, "INDEX_VERSION", manifest.INDEX_VERSION + 1)
    assert stages(trace)


@pytest.mark.parametrize("apart", [False, True])
@pytest.mark.parametrize("stage", ["Reading", "Indexing"])
def test_a_cancelled_import_leaves_nothing(trace, stage, apart, monkeypatch):
    if apart:
        monkeypatch.setattr(loader, "APART_BYTES", 0)
    progress = Progress(lambda now, _: now == stage and progress.cancel())
    with pytest.raises(Cancelled):
        open_source(find_sources(trace)[0], progress)
    assert list(cache.cache_folder().iterdir()) == []
    assert not psutil.Process().children()


def test_the_draft_of_a_killed_import_is_never_trusted_and_is_swept_up(trace):
    left = cache.cache_folder().with_name("left behind")

    def copy_draft(*_):
        (draft,) = cache.cache_folder().iterdir()
        shutil.copytree(draft, left, dirs_exist_ok=True)
        progress.cancel()

    progress = Progress(copy_draft)
    with pytest.raises(Cancelled):
        open_source(find_sources(trace)[0], progress)
    dead = left.rename(cache.cache_folder() / "npuscope-draft-dead")
    os.utime(dead, (0, 0))
    assert stages(trace)
    assert not dead.exists()


def test_two_imports_of_one_capture_at_once_both_succeed(trace):
    others = []

    def open_meanwhile(*_):
        if not others:
            for draft in cache.cache_folder().iterdir():
                os.utime(draft, (0, 0))  # old, but its owner lives
            others.append(open_source(find_sources(trace)[0]))

    first = open_source(find_sources(trace)[0], Progress(open_meanwhile))
    assert all_slices(first) == all_slices(others[0])
    first.close()
    others[0].close()
    assert len(list(cache.cache_folder().iterdir())) == 1


def test_worker_processes_give_the_same_index(trace, open_capture, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 500)
    here = all_slices(open_capture(trace))
    cache.clear()
    monkeypatch.setattr(loader, "PARALLEL_BYTES", 0)
    monkeypatch.setattr(loader, "usable_cores", lambda: 2)
    capture = open_capture(trace)
    assert all_slices(capture) == here
    assert capture.sections(here[150].id)[0].fields == (("n", "150"),)


def test_a_source_that_changes_during_the_import_is_refused(trace):
    def append(*_):
        with trace.open("a") as file:
            file.write(" ")

    with pytest.raises(InputError, match="changed while"):
        open_source(find_sources(trace)[0], Progress(append))
    assert cache.entries() == []


def test_the_timeline_outlives_its_source_but_details_say_why_they_cannot(trace, open_capture):
    capture = open_capture(trace)
    trace.unlink()
    slices = all_slices(capture)
    assert len(slices) == 200
    with pytest.raises(InputError, match="changed or gone"):
        capture.sections(slices[0].id)


@pytest.mark.parametrize("kept_bytes", [0, 100, 20_000])
def test_an_unreadable_index_is_rebuilt(trace, open_capture, kept_bytes):
    stages(trace)
    index = cache.entries()[0].folder / manifest.INDEX_FILE
    index.write_bytes(index.read_bytes()[:kept_bytes])
    assert len(all_slices(open_capture(trace))) == 200


def test_a_flipped_byte_in_the_index_is_never_shown(trace, open_capture):
    stages(trace)
    index = cache.entries()[0].folder / manifest.INDEX_FILE
    index.write_bytes(index.read_bytes().replace(b'"op7"', b'"op#"'))
    with pytest.raises(CacheError, match="damaged"):
        all_slices(open_capture(trace))
    assert len(all_slices(open_capture(trace))) == 200


def test_an_unwritable_cache_names_the_remedy(trace, monkeypatch):
    monkeypatch.setenv("NPUSCOPE_CACHE", str(trace / "below a file"))
    with pytest.raises(CacheError, match="NPUSCOPE_CACHE"):
        stages(trace)


def test_clearing_and_pruning_touch_only_indexes(trace, tmp_path, monkeypatch):
    stages(trace)
    foreign = cache.cache_folder() / "thesis"
    foreign.mkdir()
    cache.demo_folder(1).mkdir()
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 1)
    other = write_trace(tmp_path / "other.json", [complete("a", 0, 1)])
    stages(other)
    assert [entry.source for entry in cache.clear()] == [str(other)]
    assert list(cache.cache_folder().iterdir()) == [foreign]


def test_a_side_file_that_an_unchecked_source_lacks_is_only_a_warning(trace):
    side = trace.with_name("operator_memory.csv")
    side.write_text("Name,Size(KB),Allocation Time(us)\nop,1,5\n")
    (source,) = find_sources(trace.parent)
    side.unlink()
    with pytest.raises(InputError, match="changed or gone"):
        open_source(source)
    with closing(open_source(source.unchecked())) as capture:
        assert capture.summary.slices == 200
        assert "operator_memory.csv" in str(capture.receipt.warnings[0])
