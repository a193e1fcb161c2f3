import os
import signal
import subprocess
import sys
import time

import pytest
from PySide6.QtGui import QImage

from npuscope.cli.window import show_window, snapshot
from npuscope.model.errors import NpuscopeError
from npuscope.store import cache
from npuscope.ui.shell.settings import settings_file
from tests.support.windows import write_capture

NPUSCOPE = [sys.executable, "-c", "import sys, npuscope.cli.main as m; sys.exit(m.main())"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="displays and signals of Linux")


@pytest.fixture(autouse=True)
def keep_the_palette(qapp):
    palette = qapp.palette()
    yield
    qapp.setPalette(palette)


@pytest.fixture
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


@linux_only
def test_without_a_display_it_names_the_commands_that_need_none(no_display):
    with pytest.raises(NpuscopeError, match=r"no display.*npuscope snapshot"):
        show_window([], False)


def test_a_platform_that_cannot_start_is_a_message_and_no_abort(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "absent")
    done = subprocess.run(NPUSCOPE, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "Qt cannot start" in done.stderr
    assert '"absent"' in done.stderr


@linux_only
def test_ctrl_c_closes_the_window_in_good_order(tmp_path):
    with subprocess.Popen([*NPUSCOPE, write_capture(tmp_path)], stderr=subprocess.PIPE) as process:
        try:
            deadline_s = time.monotonic() + 60
            while not settings_file().exists() and time.monotonic() < deadline_s:
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert b"Traceback" not in errors
    assert len(cache.entries()) == 1
    assert "geometry=" in settings_file().read_text()


def test_a_snapshot_needs_no_display_and_is_quiet(tmp_path, no_display):
    output = tmp_path / "out.png"
    command = [*NPUSCOPE, "snapshot", write_capture(tmp_path), "-o", output, "--size", "1200x700"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert QImage(os.fspath(output)).size().toTuple() == (1200, 700)
    assert not settings_file().exists()


def test_a_snapshot_depends_on_the_view_and_the_data_alone(tmp_path):
    def picture(operator, view):
        output = tmp_path / "out.png"
        snapshot([write_capture(tmp_path, operator=operator)], False, output, view, (1200, 700))
        return output.read_bytes()

    first = picture("aten::mm", "timeline")
    assert first == picture("aten::mm", "timeline")
    assert first != picture("aten::relu", "timeline")
    assert first != picture("aten::mm", "kernels")


@pytest.mark.parametrize(
    ("path", "output", "view", "message"),
    [
        ("gone", "out.png", "timeline", "gone"),
        ("rank0_ascend_pt", "out.png", "nothing", "timeline, graph, kernels"),
        ("rank0_ascend_pt", "gone/out.png", "timeline", "cannot be written"),
    ],
)
def test_a_snapshot_that_fails_says_why_and_writes_nothing(tmp_path, path, output, view, message):
    write_capture(tmp_path)
    with pytest.raises(NpuscopeError, match=message):
        snapshot([tmp_path / path], False, tmp_path / output, view, (800, 600))
    assert not (tmp_path / output).exists()
