import importlib.util
import re
import subprocess
import sys
from pathlib import Path

import pytest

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
    module.loads = lambda library: library != "libEGL.so.1"
    monkeypatch.setattr(module.shutil, "which", lambda name: name)
    return module


def installs(script):
    return [command for command in script.ran if " install " in command]


def test_it_installs_again_only_when_more_is_needed(script):
    counts = []
    for extras in ("", "", "[dev]", "[dev]", ""):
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
    script.install_libraries(script.OFFSCREEN_LIBRARIES)
    (command,) = installs(script)
    assert command.startswith(start)
    assert command.endswith("--no-install-recommends libegl1")


def test_without_the_right_to_install_it_prints_the_line(script, monkeypatch, capsys):
    monkeypatch.setattr(script.os, "geteuid", lambda: 1000)
    script.failing = ["sudo"]
    script.install_libraries(script.OFFSCREEN_LIBRARIES)
    assert not installs(script)
    assert "sudo apt-get install -y --no-install-recommends libegl1\n" in capsys.readouterr().err


def test_it_runs_on_the_standard_library_alone():
    command = [sys.executable, "-S", ROOT / "packaging" / "run.py", "nonsense"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "usage:" in done.stderr


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^(.* test) +#", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()
