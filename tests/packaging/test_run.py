import importlib.util
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.systems import pretend_host, take_libraries

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the script's Linux half")


@pytest.fixture
def script(tmp_path, monkeypatch):
    """The script in an empty clone. It records its commands, and those in `failing` fail."""
    spec = importlib.util.spec_from_file_location("run", ROOT / "packaging" / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ROOT, module.VENV = tmp_path, tmp_path / ".venv"
    module.PYTHON = module.VENV / "bin" / "python"
    module.PYTHON.parent.mkdir(parents=True)
    module.PYTHON.touch()
    (tmp_path / "pyproject.toml").write_text("one")
    module.ran, module.failing = [], []

    def succeeds(*command, quiet=False):
        module.ran.append(" ".join(map(str, command)))
        return not any(word in module.ran[-1] for word in module.failing)

    module.succeeds = succeeds
    take_libraries(monkeypatch, "libEGL.so.1")
    monkeypatch.setattr(module.shutil, "which", lambda name: name)
    return module


def installs(script):
    return [command for command in script.ran if " install " in command]


def test_it_installs_again_only_when_more_is_needed(script):
    counts = []
    for extras in ("[window]", "[window]", "[dev]", "[dev]", "[window]"):
        script.install_project(extras)
        counts.append(len(installs(script)))
    assert counts == [1, 1, 2, 2, 2]
    (script.ROOT / "pyproject.toml").write_text("two")
    script.install_project("")
    assert len(installs(script)) == 3
    assert not [command for command in script.ran if "-m venv" in command]


def test_a_failed_install_is_tried_again(script):
    script.failing = ["--editable"]
    for _ in range(2):
        with pytest.raises(SystemExit, match="pip failed"):
            script.install_project("")


@pytest.mark.parametrize(("user", "start"), [(0, "env "), (1000, "sudo -n env ")])
def test_only_missing_libraries_are_installed(script, monkeypatch, user, start):
    monkeypatch.setattr(script.os, "geteuid", lambda: user)
    script.install_libraries([])
    (command,) = installs(script)
    assert command.startswith(start)
    assert command.endswith("--no-install-recommends libegl1")


def test_without_the_right_to_install_it_prints_the_line(script, monkeypatch, capsys):
    monkeypatch.setattr(script.os, "geteuid", lambda: 1000)
    script.failing = ["sudo"]
    script.install_libraries([])
    assert not installs(script)
    assert "sudo apt-get install -y --no-install-recommends libegl1\n" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("machine", "glibc", "has_qt"),
    [("aarch64", "2.28", False), ("aarch64", "2.39", True), ("x86_64", "2.36", True)],
)
def test_qt_is_installed_only_where_it_can_be(script, monkeypatch, machine, glibc, has_qt):
    pretend_host(monkeypatch, machine, glibc)
    monkeypatch.setattr(script.os, "execv", lambda _, words: sys.exit(" ".join(words)))
    with pytest.raises(SystemExit, match="npuscope summarize ranks"):
        script.main(["app", "summarize", "ranks"])
    last_words = [command.split()[-1] for command in installs(script)]
    assert last_words == (["libegl1", f"{script.ROOT}[window]"] if has_qt else [str(script.ROOT)])


def test_an_old_arm_host_is_told_why_it_cannot_test(script, monkeypatch):
    pretend_host(monkeypatch, "aarch64", "2.35")
    with pytest.raises(SystemExit, match=r"glibc 2\.39"):
        script.main(["test"])
    assert not script.ran


def test_it_runs_on_the_standard_library_alone():
    command = [sys.executable, "-S", ROOT / "packaging" / "run.py", "nonsense"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "usage:" in done.stderr


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^(.* test) +#", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()
