"""What the recipes share: where things go, and how a tool is run."""

import os
import platform
import subprocess
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RECIPES, WORK, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
BUNDLE, MAC_APP = DIST / "npuscope", DIST / "npuscope.app"


class BuildError(Exception):
    """Its message is for whoever runs the build."""


def call(*command: object, **environment: str) -> str:
    """Returns what the tool printed. What it says on stderr shows at once."""
    words = list(map(str, command))
    try:
        done = subprocess.run(
            words, stdout=subprocess.PIPE, text=True, errors="replace", env=os.environ | environment
        )
    except OSError as error:
        raise BuildError(f"{words[0]} cannot be run: {error.strerror}.") from error
    if done.returncode:
        failure = f"This step ended with status {done.returncode}:\n  {' '.join(words)}"
        raise BuildError(f"{failure}\n{done.stdout}".strip())
    return done.stdout.strip()


def package_name() -> str:
    """As in `npuscope-1.2.3-windows-amd64`."""
    system = platform.system().replace("Darwin", "macos")
    return f"npuscope-{metadata.version('npuscope')}-{system}-{platform.machine()}".lower()
