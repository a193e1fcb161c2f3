"""Every file that a user asks for goes through one writer."""

import gzip
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import npuscope
from npuscope.analysis.ranges.trace import write_range
from npuscope.cli.main import main
from npuscope.model.columns import Column, Unit
from npuscope.model.files import FileKind, OutputFile
from npuscope.model.progress import Progress
from npuscope.model.table import Table
from npuscope.output.csv import save_csv
from tests.support.systems import not_on_windows, symlink
from tests.support.traces import complete, write_trace
from tests.support.windows import write_capture

TEXT = FileKind("a text", (".txt",))
WRITERS = {
    "snapshot": ("snapshot IN --size 300x200 -o OUT", ".png"),
    "report": ("report IN -o OUT", ".html"),
    "compare": ("compare IN IN --report OUT", ".html"),
    "summarize": ("summarize IN -o OUT", ".npusummary"),
}
SLOW_SAVE = """
import os, sys, pathlib
from npuscope.model.files import FileKind, OutputFile
with OutputFile(pathlib.Path(sys.argv[1])).drafted(FileKind("a text")) as draft:
    draft.write_text("slow")
    print(os.getpid(), flush=True)
    sys.stdin.readline()
"""


@pytest.fixture(params=WRITERS)
def writer(request, qapp):
    words, suffix = WRITERS[request.param]

    def write(source, target):
        return main([{"IN": str(source), "OUT": str(target)}.get(w, w) for w in words.split()])

    write.suffix = suffix
    return write


@pytest.mark.parametrize("way", ["itself", "symlink", "hard link"])
def test_an_input_is_never_replaced_whatever_its_name(writer, tmp_path, capsys, way):
    trace = write_trace(tmp_path / f"trace{writer.suffix}", [complete("a", 0, 5)])
    before, target = trace.read_bytes(), tmp_path / f"other{writer.suffix}"
    if way != "itself":
        (symlink if way == "symlink" else Path.hardlink_to)(target, trace)
    assert writer(trace, trace if way == "itself" else target) == 1
    assert "is an input" in capsys.readouterr().err
    assert trace.read_bytes() == before


@pytest.mark.parametrize("is_linked", [False, True])
def test_another_capture_is_not_replaced(writer, tmp_path, is_linked):
    """As in `snapshot -o *.json.gz`, where the first match becomes the output."""
    trace = write_trace(tmp_path / "b.json", [complete("a", 0, 5)])
    (other := tmp_path / "a.json.gz").write_bytes(before := gzip.compress(trace.read_bytes()))
    target = symlink(tmp_path / f"out{writer.suffix}", other) if is_linked else other
    assert writer(trace, target) == 1
    assert other.read_bytes() == before


def test_a_link_is_written_through_and_stays_a_link(writer, tmp_path):
    (tmp_path / "shared").mkdir()
    real = tmp_path / "shared" / f"real{writer.suffix}"
    link = symlink(tmp_path / f"link{writer.suffix}", real)
    for _ in ("it dangles", "it exists"):
        assert writer(write_capture(tmp_path), link) == 0
        assert link.is_symlink()
        assert real.stat().st_size > 100
    assert list(real.parent.iterdir()) == [real]


def test_a_graph_is_not_saved_over_its_profile_or_another_capture(tmp_path):
    trace = write_capture(tmp_path) / "ASCEND_PROFILER_OUTPUT" / "trace_view.json"
    (graph := tmp_path / "g.txt").write_text('graph { name: "g" op { name: "a" type: "Add" } }')
    for profile, cause in ((trace, "is an input"), (None, "is not a text graph")):
        with pytest.raises(npuscope.InputError, match=cause):
            npuscope.open_graph(graph, profile=profile).save(trace)
    assert trace.read_text("utf-8").startswith("[")


def test_a_folder_is_not_replaced(tmp_path):
    (tmp_path / "folder.txt").mkdir()
    with pytest.raises(npuscope.InputError, match="not a file"):
        OutputFile(tmp_path / "folder.txt").check(TEXT)


@not_on_windows("its folders hold no pipes, and its files have no modes")
def test_only_a_plain_file_is_replaced_and_it_keeps_its_permissions(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    with pytest.raises(npuscope.InputError, match="not a file"):
        OutputFile(tmp_path / "pipe.txt").check(TEXT)
    (private := tmp_path / "private.txt").touch(0o600)
    with OutputFile(private).drafted(TEXT) as draft:
        draft.write_text("new")
    assert (private.read_text("utf-8"), private.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize("is_killed", [False, True])
def test_the_next_save_removes_the_draft_of_a_killed_one_only(tmp_path, is_killed):
    command = [sys.executable, "-c", SLOW_SAVE, tmp_path / "slow.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as slow:
        pid = int(slow.stdout.readline())  # on Windows, `slow` may be only a launcher
        if is_killed:
            psutil.Process(pid).kill()
            slow.wait()
        assert [one.suffix for one in tmp_path.iterdir()] == [".part"]
        with OutputFile(tmp_path / "next.txt").drafted(TEXT) as draft:
            draft.write_text("next")
    saved = {one.name: one.read_text("utf-8") for one in tmp_path.iterdir()}
    assert saved == {"next.txt": "next"} | ({} if is_killed else {"slow.txt": "slow"})


def test_a_command_that_is_told_to_end_leaves_no_draft(tmp_path, monkeypatch):
    folder = write_capture(tmp_path)
    assert main(["info", str(folder)]) == 0
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGTERM))
    assert main(["report", str(folder), "-o", str(tmp_path / "r.html")]) == 143
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize(
    "name",
    [
        "rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/l2_cache",
        "rank0_ascend_pt/profiler_metadata",
        "PROF_1/device_0/sample",
        "copied/l2_cache",
    ],
)
def test_no_file_of_a_profile_is_replaced_but_an_export_among_them_is(tmp_path, open_capture, name):
    capture = open_capture(write_trace(tmp_path / "t.json", [complete("a", 0, 5)]))
    (stem := tmp_path / name).parent.mkdir(parents=True)
    if name.startswith("copied"):
        stem.with_name("kernel_details.csv").touch()
    table = Table.of((Column("n", "N", Unit.COUNT), [1]))
    for suffix, write in {
        ".csv": lambda path: save_csv(OutputFile(path), table, Progress()),
        ".json": lambda path: write_range(capture, 0, 9, None, OutputFile(path), Progress()),
    }.items():
        (theirs := stem.with_suffix(suffix)).write_text("a,b\n")
        with pytest.raises(npuscope.InputError, match="part of a profile"):
            write(theirs)
        assert theirs.read_text("utf-8") == "a,b\n"
        write(own := stem.with_name(f"mine{suffix}"))
        first = own.stat().st_ino
        write(own)
        assert own.stat().st_ino != first


def test_a_graph_is_not_saved_over_an_empty_file_of_a_profile(tmp_path):
    (done := write_capture(tmp_path) / "ASCEND_PROFILER_OUTPUT" / "analyse.done").touch()
    (graph := tmp_path / "g.txt").write_text('graph { name: "g" op { name: "a" type: "Add" } }')
    with pytest.raises(npuscope.InputError, match="part of a profile"):
        npuscope.open_graph(graph).save(done)
