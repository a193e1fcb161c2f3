"""The commands that need Qt. It is imported only once they run."""

import gc
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from npuscope import workers
from npuscope.model.errors import NpuscopeError
from npuscope.model.files import PICTURE, OutputFile

if TYPE_CHECKING:
    from npuscope.ui.shell.main_window import MainWindow

_SET_UP = "`python3 packaging/run.py setup` installs Qt's system libraries."
_NO_DISPLAY = (
    "There is no display to open the window on. Run npuscope on a desktop or through `ssh -X`, "
    "or use `npuscope info`, `npuscope kernels` or `npuscope snapshot`, which need none."
)
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def show_window(paths: list[Path], demo: bool, rules: Sequence[Path] = ()) -> int:
    """Returns the exit status, once the window is closed."""
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        print(f"npuscope: {_NO_DISPLAY}", file=sys.stderr)
        return 1
    with prepared_window(paths, demo, rules) as window:
        from npuscope.ui.shell.application import run_window

        return run_window(window)


@contextmanager
def prepared_window(
    paths: list[Path], demo: bool, rules: Sequence[Path] = ()
) -> Iterator["MainWindow"]:
    """Not yet shown, but whole, so that it answers from its first frame. Opening has begun."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin as numpy loads
    with ExitStack() as stack:
        with _signals_deferred(), _collector_paused():
            if paths:
                workers.stand_by("npuscope.store.build.index")
                stack.callback(workers.dismiss)
            from npuscope.ui.shell.head_start import HeadStart

            begun = stack.enter_context(closing(HeadStart(paths, rules))) if paths else None
            with _loading_qt():
                from npuscope.ui.shell.application import start_application, user_window
            start_application(f"{_NO_DISPLAY} If there is one, {_SET_UP}")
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
    OutputFile(path, [*paths, *rules]).check(PICTURE)
    with _loading_qt():
        from npuscope.ui.shell.application import save_picture, start_application
    start_application(f"Qt cannot start. {_SET_UP}", offscreen=True)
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


@contextmanager
def _loading_qt() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise NpuscopeError(f"Qt cannot be loaded: {error}. {_SET_UP}") from error
