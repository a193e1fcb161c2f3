#!/usr/bin/env python3
"""Sets npuscope up in .venv, then runs it or its tests. It needs only Python and a clone.

usage: python3 packaging/run.py app [ARGUMENT...]    run npuscope
       python3 packaging/run.py test [ARGUMENT...]   run pytest
       python3 packaging/run.py build [PACKAGE...]   make packages; --help lists them
       python3 packaging/run.py setup                only set up, with the developers' tools
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)

sys.path.insert(0, str(ROOT / "app"))
from npuscope.cli import qt_needs  # noqa: E402


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: object, quiet: bool = False) -> bool:
    """Its output goes to stderr: stdout belongs to the command that the user asked for."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return not subprocess.call(list(map(str, command)), stdout=output, stderr=output)
    except OSError:
        return False


def install_with_apt(packages: list[str]) -> bool:
    """Asks for no password: where it may not install, it prints the line that would."""
    is_root = os.geteuid() == 0
    if is_root or succeeds("sudo", "-n", "true", quiet=True):
        say(f"Installing system packages: {' '.join(packages)}")
        prefix = [*([] if is_root else ["sudo", "-n"]), "env", "DEBIAN_FRONTEND=noninteractive"]
        succeeds(*prefix, "apt-get", "update", "-qq")
        if succeeds(*prefix, *qt_needs.APT_INSTALL, *packages):
            return True
    say(f"System packages are missing. Install them with:\n  {qt_needs.apt_line(packages)}")
    return False


def install_libraries(plugins: list[str]) -> None:
    """Carries on without them, since most commands never load Qt."""
    missing = qt_needs.missing_libraries(plugins)
    if missing and shutil.which("apt-get"):
        install_with_apt(list(dict.fromkeys(missing.values())))
    elif missing:
        say(qt_needs.advice(missing))


def make_environment() -> None:
    if succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        return
    # Debian ships the part of Python that puts pip in an environment as a package of its own.
    if not succeeds(sys.executable, "-c", "import ensurepip", quiet=True) and shutil.which(
        "apt-get"
    ):
        install_with_apt([f"python3.{sys.version_info.minor}-venv"])
    say(f"Making {VENV}")
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit(f"{VENV} cannot be made. Fix the cause above, remove it, and run this again.")


def install_project(extras: str) -> None:
    """Does nothing while the clone's place and pyproject.toml are as at the last install."""
    digest = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / "npuscope.stamp"
    enough = (digest + extras, digest + "[dev]")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() in enough:
        return
    make_environment()
    say("Installing npuscope and its Python packages. This happens once.")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, "--editable", f"{ROOT}{extras}"):
        sys.exit("pip failed. Check that it can reach a package index, and run this again.")
    stamp.write_text(digest + extras)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"npuscope needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    action, *rest = arguments or [""]
    if action not in ("app", "test", "build", "setup"):
        say(__doc__)
        return 0 if action in ("-h", "--help") else 2
    has_qt = not qt_needs.is_too_old_for_qt()
    if not has_qt and action != "app":
        sys.exit(f"`{action}` needs Qt, but {qt_needs.TOO_OLD}. `app` runs the commands here.")
    if sys.platform == "linux" and has_qt:
        plugins = {"build": list(qt_needs.DISPLAY_VARIABLES), "test": []}
        install_libraries(plugins.get(action, qt_needs.wanted_plugins()))
        if action == "build" and not shutil.which("objdump") and shutil.which("apt-get"):
            install_with_apt(["binutils"])  # PyInstaller reads libraries with it
    install_project("[dev]" if action != "app" else "[window]" if has_qt else "")
    if action == "setup":
        return 0
    if action == "test":
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", "--maxprocesses", "8", *rest]
    elif action == "build":
        command = [str(PYTHON), str(ROOT / "packaging" / "build.py"), *rest]
    else:
        command = [str(PYTHON.with_name("npuscope")), *rest]
    if os.name != "nt":  # there, exec returns to the shell at once
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
