"""The commands that need Qt. It is imported only once they run."""

import gc
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from npuscope import workers
from npuscope.cli import qt_needs
from npuscope.cli.terminal import tell
from npuscope.model.errors import NpuscopeError
from npuscope.model.files import PICTURE, OutputFile

if TYPE_CHECKING:
    from npuscope.ui.shell.main_window import MainWindow

_WITHOUT_DISPLAY = (
    "Run npuscope on a desktop or through `ssh -X`, "
    "or use `npuscope info`, `npuscope kernels` or `npuscope snapshot`, which need none."
)
_ELSEWHERE = (
    "Every command but `snapshot` works here. For the window, copy the capture to a laptop that "
    "has npuscope, or the small file that `npuscope summarize FOLDER -o run.npusummary` writes."
)
# By path only: on a package index, the name npuscope is not ours.
_EXTRA = (
    "Install npuscope again with its extra: run `pip install '.[window]'` in its source folder, "
    "or put `[window]` after the name of its wheel file."
)
# What Qt's plugins say when they have loaded, but cannot connect.
_UNREACHED = {"wayland": "Failed to create wl_display", "xcb": "could not connect to display"}


def show_window(paths: list[Path], demo: bool, rules: Sequence[Path] = ()) -> int:
    """Returns the exit status, once the window is closed."""
    _require_qt()
    if sys.platform == "linux" and not qt_needs.wanted_plugins():
        raise NpuscopeError(f"There is no display to open the window on. {_WITHOUT_DISPLAY}")
    with prepared_window(paths, demo, rules) as window:
        from npuscope.ui.shell.application import run_window

        return run_window(window)


@contextmanager
def prepared_window(
    paths: list[Path], demo: bool, rules: Sequence[Path] = ()
) -> Iterator["MainWindow"]:
    """Not yet shown, but whole, so that it answers from its first frame. Opening has begun."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin as numpy loads
    plugins = qt_needs.wanted_plugins()
    with ExitStack() as stack:
        with _signals_deferred(), _collector_paused():
            if paths:
                workers.stand_by("npuscope.store.build.index")
                stack.callback(workers.dismiss)
            from npuscope.ui.shell.head_start import HeadStart

            begun = stack.enter_context(closing(HeadStart(paths, rules))) if paths else None
            with _loading_qt(plugins):
                from npuscope.ui.shell.application import start_application, user_window
            start_application(partial(_tell_why, plugins))
            window = stack.enter_context(user_window(begun, demo, rules))
        yield window


def snapshot(
    paths: list[Path],
    demo: bool,
    path: Path,
    view: str,
    size: tuple[int, int],
    rules: Sequence[Path] = (),
) -> None:
    _require_qt()
    OutputFile(path, [*paths, *rules]).check(PICTURE)
    with _loading_qt([]):
        from npuscope.ui.shell.application import save_picture, start_application
    start_application(partial(_tell_why, []), offscreen=True)
    save_picture(paths, demo, view, size, path, rules)


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """PySide crashes if it is interrupted while it loads, and a killed import leaves its draft."""
    received: list[int] = []
    before = {
        number: signal.signal(number, lambda got, _: received.append(got))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if received:
        raise SystemExit(128 + received[0])


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Imports make many objects and next to no garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _require_qt() -> None:
    if find_spec("PySide6") and find_spec("pyqtgraph"):
        return
    if qt_needs.is_too_old_for_qt():
        raise NpuscopeError(f"The window needs Qt, but {qt_needs.TOO_OLD}. {_ELSEWHERE}")
    raise NpuscopeError(
        f"The window needs PySide6 and pyqtgraph, which this install lacks. {_EXTRA}"
    )


@contextmanager
def _loading_qt(plugins: list[str]) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise NpuscopeError(_why_no_qt(plugins, str(error))) from error


def _tell_why(plugins: list[str], said: str) -> None:
    tell("error", _why_no_qt(plugins, said))


def _why_no_qt(plugins: list[str], said: str) -> str:
    """Qt's own words come last, since it blames libxcb-cursor for every failure of X11."""
    if sys.platform == "linux" and (missing := qt_needs.missing_libraries(plugins)):
        return qt_needs.advice(missing)
    names = [qt_needs.DISPLAY_VARIABLES[one] for one, words in _UNREACHED.items() if words in said]
    if names:
        tried = ", ".join(f"{name}={os.environ.get(name, '')}" for name in names)
        return f"The display cannot be reached ({tried}). {_WITHOUT_DISPLAY}"
    return f"Qt cannot start. It said:\n{said.strip()}"
