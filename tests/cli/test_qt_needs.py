import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from npuscope.cli.main import main
from npuscope.ui.shell import application
from tests.support.systems import pretend_host, take_libraries
from tests.support.windows import write_capture

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="libraries and displays of Linux")
ICCCM, IMAGE, WAYLAND = "libxcb-icccm.so.4", "libxcb-image.so.0", "libwayland-cursor.so.0"
APT = "sudo apt-get update; sudo apt-get install -y --no-install-recommends"
WITHOUT_QT = """
import sys
sys.modules.update(PySide6=None, pyqtgraph=None)
from importlib import import_module
from pkgutil import walk_packages
import npuscope
from npuscope.cli.main import main
for module in walk_packages(npuscope.__path__, "npuscope."):
    if not module.name.startswith("npuscope.ui"):
        import_module(module.name)
sys.exit(main(["report", sys.argv[1], "-o", sys.argv[2], "--language", "zh_CN"]))
"""


@pytest.mark.parametrize(
    ("system", "machine", "has_qt"),
    [
        ("linux", "aarch64", False),
        ("linux", "x86_64", True),
        ("win32", "AMD64", True),
        ("darwin", "arm64", True),
    ],
)
def test_only_arm_linux_needs_the_extra(system, machine, has_qt):
    text = (Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8")
    project = tomllib.loads(text)["project"]
    host = {"sys_platform": system, "platform_machine": machine}
    plain = {
        (one.name, one.specifier)
        for one in map(Requirement, project["dependencies"])
        if not one.marker or one.marker.evaluate(host)
    }
    extra = map(Requirement, project["optional-dependencies"]["window"])
    assert [(one.name, one.specifier) in plain for one in extra] == [has_qt, has_qt]


def test_all_but_the_window_works_without_qt(tmp_path):
    report = tmp_path / "report.html"
    command = [sys.executable, "-c", WITHOUT_QT, write_capture(tmp_path), report]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "算子" in report.read_text("utf-8")


@pytest.mark.parametrize("words", [[], ["capture"], ["snapshot", "--demo", "-o", "out.png"]])
@pytest.mark.parametrize(
    ("glibc", "remedy"), [("2.38", "npuscope summarize"), ("2.39", "pip install '.[window]'")]
)
def test_without_qt_it_says_how_to_get_the_window(monkeypatch, capsys, words, glibc, remedy):
    pretend_host(monkeypatch, "aarch64", glibc)
    monkeypatch.setitem(sys.modules, "pyqtgraph", None)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert main(words) == 1
    assert remedy in capsys.readouterr().err


@pytest.fixture
def refusal(monkeypatch, capsys):
    """What a user is told when Qt cannot start."""

    def start(variable, gone, said="", tool="apt-get", words=()):
        def abort(explain, offscreen=False):
            explain(said)
            sys.exit(1)

        for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv(*variable.split("="))
        monkeypatch.setattr(application, "start_application", abort)
        monkeypatch.setattr(shutil, "which", lambda name: name == tool)
        monkeypatch.setattr(os, "geteuid", lambda: 1000)
        take_libraries(monkeypatch, *gone)
        assert main(words) == 1
        return capsys.readouterr().err

    return start


@linux_only
@pytest.mark.parametrize(
    ("variable", "tool", "names", "line"),
    [
        ("DISPLAY=:7", "apt-get", f"{IMAGE}, {ICCCM}", f"{APT} libxcb-image0 libxcb-icccm4"),
        ("WAYLAND_DISPLAY=w", "apt-get", WAYLAND, f"{APT} libwayland-cursor0"),
        ("QT_QPA_PLATFORM=wayland-egl", "dnf", WAYLAND, f"sudo dnf install '{WAYLAND}()(64bit)'"),
        ("WAYLAND_DISPLAY=w", "pacman", WAYLAND, "Install the packages that hold them."),
    ],
)
def test_the_libraries_of_this_display_are_named(refusal, variable, tool, names, line):
    message = refusal(variable, (ICCCM, IMAGE, WAYLAND), tool=tool)
    assert f"missing: {names}. " in message
    assert message.endswith(f" {line}\n")
    assert "display" not in message


@linux_only
def test_a_snapshot_asks_for_no_library_of_a_screen(refusal, tmp_path):
    words = ["snapshot", "--demo", "-o", str(tmp_path / "out.png")]
    assert refusal("DISPLAY=:7", (ICCCM, "libGL.so.1"), words=words).endswith(f"{APT} libgl1\n")


@linux_only
def test_the_display_is_blamed_when_it_is_the_cause(refusal):
    message = refusal("DISPLAY=:7", (), "could not connect to display :7\nxcb-cursor0 is needed")
    assert "cannot be reached (DISPLAY=:7)" in message
    assert "cursor" not in message
