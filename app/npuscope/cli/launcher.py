"""`npuscope launcher`."""

import argparse
import re
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

from npuscope.model.errors import NpuscopeError

FILES = {
    "npuscope.desktop": "applications",
    "npuscope.xml": "mime/packages",
    "npuscope.svg": "icons/hicolor/scalable/apps",
}
"""Each resource, and its folder under a `share` folder."""
_REFRESHERS = {"update-mime-database": "mime", "update-desktop-database": "applications"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("add", "remove"))


def run(options: argparse.Namespace) -> None:
    from platformdirs import user_data_path

    if sys.platform != "linux":
        raise NpuscopeError("The launcher is for Linux desktops. Here, use the bundle.")
    share = user_data_path()
    if options.action == "add":
        # -P: the working folder may be a capture, and nothing is imported from one.
        rest = "" if getattr(sys, "frozen", False) else " -P -m npuscope"
        install(share, _quoted(sys.executable) + rest)
    else:
        for name, folder in FILES.items():
            (share / folder / name).unlink(missing_ok=True)
    for program, folder in _REFRESHERS.items():
        if shutil.which(program) and (share / folder).is_dir():
            subprocess.run([program, share / folder], capture_output=True, check=False)
    print(f"{'Added to' if options.action == 'add' else 'Removed from'} {share}")


def install(share: Path, command: str) -> None:
    for name, folder in FILES.items():
        text = (files("npuscope_resources") / name).read_text("utf-8")
        (share / folder).mkdir(parents=True, exist_ok=True)
        (share / folder / name).write_text(
            text.replace("Exec=npuscope", f"Exec={command}"), "utf-8"
        )


def _quoted(path: str) -> str:
    """A desktop entry unescapes twice: as a string, then as an argument."""
    return '"' + re.sub(r'(["`$\\])', r"\\\1", path).replace("\\", "\\\\").replace("%", "%%") + '"'
