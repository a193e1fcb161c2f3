import csv
import io
import json
import os
import random
import subprocess
import sys

import pytest

from npuscope.cli import terminal, window
from npuscope.cli.main import main
from npuscope.store import cache
from tests.support.kernel_sheets import kernel, random_kernels, write_kernels
from tests.support.systems import IS_WINDOWS
from tests.support.traces import EPOCH_NS, complete, write_trace
from tests.support.windows import write_capture

PROGRAM = [sys.executable, "-m", "npuscope"]
FORMATS = [[], ["--json"], ["--csv"]]


@pytest.fixture
def run(capsys):
    def run_(*words, status=0):
        assert main([str(word) for word in words]) == status
        return capsys.readouterr()

    return run_


def test_info_sums_each_rank_once_in_ascending_order(run, tmp_path):
    ten, two = write_capture(tmp_path, 10), write_capture(tmp_path, 2)
    info = json.loads(run("info", ten, "--json", two, tmp_path).out)
    assert [rank["rank"] for rank in info["ranks"]] == [2, 10]
    assert (info["slices"], info["kernels"]) == (10, 6)
    assert (info["start_ns"], info["end_ns"]) == (EPOCH_NS, EPOCH_NS + 100_000)
    sheet = csv.DictReader(io.StringIO(run("info", tmp_path, "--csv").out))
    assert [(row["rank"], row["kernels"]) for row in sheet] == [("2", "3"), ("10", "3")]
    assert "Length           100 us" in run("info", tmp_path).out


def test_warnings_go_to_stderr_and_do_not_fail(run, tmp_path):
    path = write_trace(tmp_path / "t.json", [complete("a", 0, 5), complete("b", 9, 5)])
    path.write_bytes(path.read_bytes()[:-20])
    printed = run("info", path, "--json")
    assert f"npuscope: warning: {json.loads(printed.out)['warnings'][0]}" in printed.err
    printed = run("kernels", path, "--by", "type", "--json")
    assert json.loads(printed.out) == []
    assert "warning" in printed.err


def test_groups_read_as_a_table(run, tmp_path):
    path = write_kernels(tmp_path, [kernel("Add_1", 0, 1001), kernel("Mul_1", 5000, 3003)])
    assert run("kernels", path, "--by", "type").out.splitlines() == [
        "Count  Total (us)  Share  Min (us)  Median (us)  p99 (us)  Max (us)  Op type",
        "    1       3.003  75.0%     3.003        3.003     3.003     3.003  Mul",
        "    1       1.001  25.0%     1.001        1.001     1.001     1.001  Add",
    ]


@pytest.mark.parametrize("form", FORMATS)
def test_control_characters_never_reach_the_terminal(run, tmp_path, form):
    name = "a\x1b[2J\x07\x7f\x9b\u202e😀"
    folder = "x\x9b1m" if IS_WINDOWS else "x\x1b[1m"  # Windows forbids only ASCII's controls
    path = write_kernels(tmp_path / folder, [kernel(name, 0, 5)])
    printed = [run(*words, *form) for words in (["kernels", path], ["info", path], ["cache"])]
    printed.append(run("info", path.parent / "gone", *form, status=1))
    assert not set("".join(map("".join, printed))) & set("\x1b\x07\x7f\x9b\u202e")
    if form == ["--json"]:
        assert json.loads(printed[0].out)[0]["name"] == name


@pytest.mark.parametrize("form", FORMATS)
def test_an_ascii_locale_prints_any_name(tmp_path, form):
    path = write_kernels(tmp_path / "输入", [kernel("算子", 0, 5)])
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [*PROGRAM, "kernels", path, *form], capture_output=True, env=os.environ | locale
    )
    assert done.returncode == 0, done.stderr
    assert ("算子".encode() if form == ["--csv"] else rb"\u7b97\u5b50") in done.stdout


def test_a_closed_pipe_ends_quietly(tmp_path):
    path = write_kernels(tmp_path, random_kernels(random.Random(0), 3000))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "kernels", path, "--json"], **pipes) as process:
        assert process.stdout.readline().strip() == b"["
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 0


def test_ctrl_c_ends_quietly(run, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(cache, "entries", interrupt)
    assert run("cache", status=130) == ("", "")


def test_progress_shows_on_a_terminal_only(run, tmp_path, monkeypatch):
    monkeypatch.setattr(terminal, "_PROGRESS_INTERVAL_S", 0)
    assert "%" not in run("info", write_capture(tmp_path, 0)).err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown = run("info", write_capture(tmp_path, 1)).err
    assert "%" in shown
    assert " \r" in shown


def test_cache_lists_and_clears(run, tmp_path):
    folder = write_capture(tmp_path)
    run("info", folder)
    listed = json.loads(run("cache", "--json").out)
    assert [entry["source"] for entry in listed["entries"]] == [str(folder)]
    assert "1 index" in run("cache", "--clear").out
    assert json.loads(run("cache", "--json").out)["entries"] == []


@pytest.mark.parametrize(
    "line",
    [
        "info",
        "kernel x",
        "kernels x --by colour",
        "kernels x --json --csv",
        "x --demo",
        "snapshot -o x.png",
        "snapshot x -o x.png --size 0x9",
    ],
)
def test_wrong_usage_is_status_2(run, line):
    assert "usage:" in run(*line.split(), status=2).err


def test_help_and_version(run):
    assert "npuscope kernels rank0_ascend_pt --by type" in run("--help").out
    assert run("--version").out.startswith("npuscope 0.")


def test_the_window_commands_pass_on_their_options(run, monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr(window, "show_window", lambda *given: calls.append(given) or 0)
    monkeypatch.setattr(window, "snapshot", lambda *given: calls.append(given))
    run()
    run(tmp_path)
    run("snapshot", "--demo", "-o", tmp_path, "--view", "kernels", "--size", "800x600")
    assert calls == [
        ([], False, []),
        ([tmp_path], False, []),
        ([], True, tmp_path, "kernels", (800, 600), []),
    ]
