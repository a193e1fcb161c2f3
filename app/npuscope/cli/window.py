"""The commands that need Qt. It is imported only once they run."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from npuscope.model.errors import NpuscopeError

_SET_UP = "`python3 packaging/run.py setup` installs Qt's system libraries."
_NO_DISPLAY = (
    "There is no display to open the window on. Run npuscope on a desktop or through `ssh -X`, "
    "or use `npuscope info`, `npuscope kernels` or `npuscope snapshot`, which need none."
)
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def show_window(paths: list[Path], demo: bool) -> int:
    """Returns the exit status, once the window is closed."""
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        print(f"npuscope: {_NO_DISPLAY}", file=sys.stderr)
        return 1
    with _loading_qt():
        from npuscope.ui.application import run_window, start_application
    start_application(f"{_NO_DISPLAY} If there is one, {_SET_UP}")
    return run_window(paths, demo)


def snapshot(paths: list[Path], demo: bool, output: Path, view: str, size: tuple[int, int]) -> None:
    with _loading_qt():
        from npuscope.ui.application import start_application, take_picture
    start_application(f"Qt cannot start. {_SET_UP}", offscreen=True)
    picture = take_picture(paths, demo, view, size)
    try:
        output.write_bytes(picture)
    except OSError as error:
        raise NpuscopeError(
            f"{output} cannot be written: {error.strerror}. "
            "Choose a file in a folder that exists and that you may write."
        ) from error


@contextmanager
def _loading_qt() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise NpuscopeError(f"Qt cannot be loaded: {error}. {_SET_UP}") from error
