"""Runs the window: on a screen until it is closed, or offscreen for one picture."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import (
    QBuffer,
    QEvent,
    QMessageLogContext,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication

from npuscope.model.errors import NpuscopeError
from npuscope.model.files import PICTURE, OutputFile
from npuscope.ui.jobs import is_settled
from npuscope.ui.shell.faults import reporting_faults
from npuscope.ui.shell.file_events import FileEvents
from npuscope.ui.shell.head_start import HeadStart
from npuscope.ui.shell.interpreter import tuned_interpreter
from npuscope.ui.shell.language import translated
from npuscope.ui.shell.main_window import MainWindow
from npuscope.ui.shell.offscreen_fonts import load_offscreen_fonts
from npuscope.ui.shell.settings import Settings, settings_file

_SIGNAL_POLL_MS = 200
_QUIET_S = 0.25  # longer than any panel waits before it asks for data


def start_application(explain: Callable[[str], None], offscreen: bool = False) -> None:
    """If Qt cannot start, `explain` gets what it said, and the process ends."""
    if QApplication.instance() is None:
        with _explaining_abort(explain):
            QApplication(["npuscope", *(["-platform", "offscreen"] if offscreen else [])])
        load_offscreen_fonts()
    QApplication.setApplicationName("npuscope")
    QApplication.setDesktopFileName("npuscope")
    QApplication.setStyle("Fusion")


@contextmanager
def user_window(begun: HeadStart | None, demo: bool, rules: Sequence[Path]) -> Iterator[MainWindow]:
    """The window with the user's settings, not yet shown."""
    with (
        _window(Settings(settings_file()), (), demo, rules) as window,
        tuned_interpreter(window.state),
    ):
        if begun:
            window.opener.take_over(begun)
        yield window


def run_window(window: MainWindow) -> int:
    """Returns the exit status."""
    # Python runs a signal's handler only when Qt calls into it.
    poll = QTimer(window, interval=_SIGNAL_POLL_MS)
    poll.timeout.connect(lambda: None)
    poll.start()

    def end(number: int, _: object) -> None:
        # Not at once: the signal may come in the middle of anything, or before the loop begins.
        QTimer.singleShot(0, window, lambda: QApplication.exit(128 + number))

    before = {number: signal.signal(number, end) for number in (signal.SIGINT, signal.SIGTERM)}
    if sys.platform == "darwin" and (application := QApplication.instance()):
        application.installEventFilter(FileEvents(window.opener))  # it slows every event
    window.show_as_last_time()
    try:
        with reporting_faults(window):
            return QApplication.exec()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def save_picture(
    paths: Sequence[Path],
    demo: bool,
    view: str,
    size: tuple[int, int],
    path: Path,
    rules: Sequence[Path] = (),
) -> None:
    """A PNG of the window. Settings and saved workspaces are neither read nor changed."""
    with _window(Settings(None), paths, demo, rules) as window:
        failures: list[str] = []
        window.opener.failed.connect(lambda message: failures.append(message))
        if view not in (names := window.panels.panel_names()):
            raise NpuscopeError(f"There is no view {view!r}. Choose from {', '.join(names)}.")
        window.setFixedSize(*size)
        window.show()
        settle(window)
        if failures:
            raise NpuscopeError(failures[0])
        window.panels.feature(view)
        settle(window)
        picture = QBuffer()
        if not window.grab().save(picture, "PNG"):
            raise NpuscopeError("The picture is too large to make. Choose a smaller size.")
        with OutputFile(path, window.state.input_files()).drafted(PICTURE) as draft:
            draft.write_bytes(picture.data().data())


def settle(window: MainWindow) -> None:
    """Handle events until every panel has drawn its answers. An answer can prompt a request."""
    busy_s = time.monotonic()
    while time.monotonic() - busy_s < _QUIET_S or not is_settled(window):
        was_settled = is_settled(window)
        QApplication.processEvents()
        if not (was_settled and is_settled(window)):
            busy_s = time.monotonic()
        time.sleep(0.005)


@contextmanager
def _window(
    settings: Settings, paths: Sequence[Path], demo: bool, rules: Sequence[Path]
) -> Iterator[MainWindow]:
    with translated(settings.language()):
        window = MainWindow(settings)
        window.state.rule_files = rules
        try:
            if paths:
                window.opener.open_paths(paths)
            elif demo:
                window.opener.open_demo()
            yield window
        finally:
            window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(window, QEvent.Type.DeferredDelete)


@contextmanager
def _explaining_abort(explain: Callable[[str], None]) -> Iterator[None]:
    """Qt aborts the process when no platform plugin starts; leave with a remedy instead."""
    said: list[str] = []

    def hear(kind: QtMsgType, _: QMessageLogContext, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            explain("\n".join(said))
            os._exit(1)

    qInstallMessageHandler(hear)
    try:
        yield
    finally:
        qInstallMessageHandler(None)
    for text in said:
        print(text, file=sys.stderr)
