"""A first stage has the kernels of the whole, and leaves no mark on it."""

import errno
import os
import subprocess
import sys
from contextlib import closing

import pytest

from npuscope.analysis.kernels.query import kernel_table
from npuscope.cli.main import main
from npuscope.model.errors import CacheError, InputError
from npuscope.model.progress import Progress
from npuscope.model.timeline import Role
from npuscope.store import cache, loader
from npuscope.store.counterparts import slice_counterpart, track_counterparts
from npuscope.store.loader import find_sources, open_soonest, open_source
from tests.support.stages import write_database, write_folder
from tests.support.traces import all_slices
from tests.support.whole_database import whole_profile


@pytest.fixture(autouse=True)
def all_are_large(monkeypatch):
    monkeypatch.setattr(loader, "STAGED_BYTES", 0)


def groups(capture):
    return [
        kernel_table(capture, Progress(), by, kind).records()
        for by in ("type", "name", "shape", "core")
        for kind in (None, "communication")
    ]


def content(capture):
    kernels = kernel_table(capture, Progress()).select("name", "start_ns", "duration_ns", "step")
    return capture.summary, capture.receipt, capture.tracks, all_slices(capture), kernels.tuples()


@pytest.mark.parametrize("seed", range(6))
def test_a_staged_open_ends_equal_to_a_whole_one(tmp_path, seed):
    if seed > 2:
        path = write_database(tmp_path / "profile.db", seed)
    elif seed:
        path = write_folder(tmp_path, seed, has_trace=seed % 2)
    else:
        whole_profile().write(path := tmp_path / "profile.db")
    (source,) = find_sources(path)
    with closing(open_source(source)) as direct:
        expected, expected_groups = content(direct), groups(direct)
    cache.clear()

    with closing(open_soonest(source, Progress(), same_kernels=seed != 1)) as first:
        assert (first.is_partial, first.source, first.receipt.notes) == (True, source, [])
        assert groups(first) == expected_groups
        assert (first.summary.counter_samples, first.table_rows) == (0, {})
        assert len(kernel_table(first, Progress()).tuples()) == len(first.kernels)
        for one in all_slices(first):
            first.sections(one.id)
        with closing(open_source(first.source)) as whole:
            assert content(whole) == expected
    with closing(open_soonest(source, Progress())) as again:
        assert not again.is_partial
    assert [one.folder for one in cache.entries()] == [whole.folder]


def test_a_first_stage_goes_with_its_last_reader_once_the_whole_is_there(tmp_path, monkeypatch):
    def fill_disk(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (source,) = find_sources(write_folder(tmp_path, 1))
    with monkeypatch.context() as patch:
        patch.setattr(loader, "_build", fill_disk)
        with pytest.raises(CacheError, match="No space"):
            open_soonest(source, Progress())
        assert not list(cache.cache_folder().iterdir())
    one, other, third = (open_soonest(source, Progress()) for _ in range(3))
    with monkeypatch.context() as patch:
        patch.setattr(loader, "_build", fill_disk)
        with pytest.raises(CacheError, match="No space"):
            open_source(source)
    third.close()
    assert list(cache.cache_folder().iterdir()) == [one.folder]
    with closing(open_source(source)) as whole:
        one.close()
        assert groups(other) == groups(whole)
        assert other.folder.is_dir()
        other.close()
        assert list(cache.cache_folder().iterdir()) == [whole.folder]


def test_another_windows_first_stage_does_not_outdate_the_whole(tmp_path, monkeypatch):
    (source,), build, firsts = find_sources(write_folder(tmp_path, 1)), loader._build, []

    def beside_another_window(*given):
        monkeypatch.setattr(loader, "_build", build)
        firsts.append(open_soonest(source, Progress()))
        build(*given)

    monkeypatch.setattr(loader, "_build", beside_another_window)
    (whole := open_source(source)).close()
    open_source(find_sources(write_folder(tmp_path, 2, rank=1))[0]).close()  # it prunes
    firsts[0].close()
    assert (whole.folder.is_dir(), firsts[0].folder.is_dir()) == (True, False)


def test_a_kill_in_the_second_stage_leaves_the_first_to_use_and_remove(tmp_path, monkeypatch):
    script = """
import os, pathlib, sys
from npuscope.model.progress import Progress
from npuscope.store import loader
loader.STAGED_BYTES = 0
first = loader.open_soonest(loader.find_sources(pathlib.Path(sys.argv[1]))[0], Progress())
loader._build = lambda *_: os._exit(9)
loader.open_source(first.source)
"""
    folder = write_folder(tmp_path, 1)
    assert subprocess.run([sys.executable, "-c", script, folder], check=False).returncode == 9
    monkeypatch.setattr(cache, "_NEW_DRAFT_S", -1)
    (source,), (left,) = find_sources(folder), cache.entries()
    with closing(open_soonest(source, Progress())) as first, closing(open_source(source)) as whole:
        assert (first.folder, groups(first)) == (left.folder, groups(whole))
    assert list(cache.cache_folder().iterdir()) == [whole.folder]


def test_a_sheet_without_streams_is_found_again_on_those_of_its_trace(tmp_path):
    folder = write_folder(tmp_path, 1)
    sheet = folder / "ASCEND_PROFILER_OUTPUT" / "kernel_details.csv"
    sheet.write_text(sheet.read_text().replace("Stream ID", "Other"))
    (source,) = find_sources(folder)
    with closing(open_soonest(source, Progress())) as first, closing(open_source(source)) as whole:
        found = track_counterparts(first.tracks, whole.tracks)
        assert [one.name for one in found[0]] == ["Stream 5", "Stream 6"]
        for one in all_slices(first):
            same = slice_counterpart(first.tracks, whole, one)
            assert first.tracks[one.track_id].is_computed or same.start_ns == one.start_ns


def test_a_databases_pmu_values_and_planes_come_with_the_whole(tmp_path):
    def has_them(capture):
        has_planes = any(track.role is Role.PLANE for track in capture.tracks)
        return has_planes, "aic_mac_ratio" in kernel_table(capture, Progress()).keys

    whole_profile().write(path := tmp_path / "profile.db")
    (source,) = find_sources(path)
    with closing(open_soonest(source, Progress())) as first, closing(open_source(source)) as whole:
        assert (has_them(first), has_them(whole)) == ((False, False), (True, True))


def test_the_whole_reports_what_broke_the_first_stage(tmp_path):
    folder = write_folder(tmp_path, 1)
    sheet = folder / "ASCEND_PROFILER_OUTPUT" / "kernel_details.csv"
    sheet.write_text(sheet.read_text().splitlines()[0] + "\n")
    (source,) = find_sources(folder)
    with closing(open_soonest(source, Progress())) as capture:
        assert not capture.is_partial
        assert len(capture.kernels)
    cache.clear()
    sheet.unlink()
    with pytest.raises(InputError, match="changed or gone"):
        open_soonest(source, Progress())


@pytest.mark.parametrize("form", ["sheets", "trace", "database"])
def test_a_command_takes_the_first_stage_only_where_its_answer_is_the_same(tmp_path, capsys, form):
    if form == "database":
        folder = write_database(tmp_path / "profile.db", 3)
    else:
        folder = write_folder(tmp_path, 3, has_trace=form == "trace")
    command = ["kernels", str(folder), "--by", "type", "--json"]
    assert main(command) == 0
    cold, (entry,) = capsys.readouterr().out, cache.entries()
    with closing(open_source(find_sources(folder)[0])) as whole:
        assert (whole.folder == entry.folder) == (form == "trace")
    assert main(command) == 0
    assert capsys.readouterr().out == cold
