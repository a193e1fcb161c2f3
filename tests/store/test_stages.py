"""A first stage has the kernels of the whole, and leaves no mark on it."""

import random
from contextlib import closing

import pytest

from npuscope.analysis.kernels.query import kernel_table
from npuscope.cli.main import main
from npuscope.model.errors import InputError
from npuscope.model.progress import Progress
from npuscope.model.timeline import Role
from npuscope.store import cache, loader
from npuscope.store.loader import find_sources, open_soonest, open_source
from tests.support.sheets import kernel_row, write_sheet
from tests.support.traces import EPOCH_NS, all_slices, complete, named, write_trace
from tests.support.whole_database import whole_profile


@pytest.fixture(autouse=True)
def all_are_large(monkeypatch):
    monkeypatch.setattr(loader, "STAGED_BYTES", 0)


def write_folder(parent, seed, *, has_trace=True):
    rng, output = random.Random(seed), parent / "rank0_ascend_pt" / "ASCEND_PROFILER_OUTPUT"
    events = [*named(1, "Python", {1: "Thread 1"}), *named(2, "Ascend Hardware", {5: "Stream 5"})]
    rows, at_ns = [], EPOCH_NS
    for _ in range(rng.randint(1, 30)):
        name, duration_ns = rng.choice(["Add", "MatMul", "Cast"]), rng.randint(1, 9000)
        at_ns += rng.randint(10_000, 20_000)
        cells = {"Stream ID": 5, "Input Shapes": rng.choice(["1,2", "3"])}
        rows.append(kernel_row(name, at_ns, duration_ns, **cells))
        events.append(complete(name, at_ns, duration_ns, 2, 5, args={"Task Type": "AI_CORE"}))
        events.append(complete(f"aten::{name}", at_ns - 500, 400, cat="cpu_op"))
    write_sheet(output / "kernel_details.csv", rows)
    if has_trace:
        write_trace(output / "trace_view.json", events)
    else:
        record = {"Component": "APP", "Timestamp(us)": EPOCH_NS // 1000, "Total Reserved(MB)": 2}
        write_sheet(output / "memory_record.csv", [record] * 200)
    return output.parent


def groups(capture):
    return [kernel_table(capture, Progress(), by).tuples() for by in ("type", "shape", "core")]


def content(capture):
    kernels = kernel_table(capture, Progress()).select("name", "start_ns", "duration_ns", "step")
    return capture.summary, capture.receipt, capture.tracks, all_slices(capture), kernels.tuples()


@pytest.mark.parametrize("seed", range(5))
def test_a_staged_open_ends_equal_to_a_whole_one(tmp_path, seed):
    if seed:
        path = write_folder(tmp_path, seed, has_trace=seed % 2)
    else:
        whole_profile().write(path := tmp_path / "profile.db")
    (source,) = find_sources(path)
    with closing(open_source(source)) as direct:
        expected, expected_groups = content(direct), groups(direct)
    cache.clear()

    with closing(open_soonest(source, Progress())) as first:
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
    open_source(find_sources(write_folder(tmp_path / "other", 1))[0]).close()
    assert first.folder not in [one.folder for one in cache.entries()]
    assert whole.folder.is_dir()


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


@pytest.mark.parametrize("has_trace", [False, True])
def test_a_command_takes_the_first_stage_only_where_its_answer_is_the_same(
    tmp_path, capsys, has_trace
):
    folder = write_folder(tmp_path, 3, has_trace=has_trace)
    command = ["kernels", str(folder), "--by", "type", "--json"]
    assert main(command) == 0
    cold, (entry,) = capsys.readouterr().out, cache.entries()
    with closing(open_source(find_sources(folder)[0])) as whole:
        assert (whole.folder == entry.folder) == has_trace
    assert main(command) == 0
    assert capsys.readouterr().out == cold
