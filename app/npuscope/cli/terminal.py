"""What the commands say on stderr: warnings, errors and progress."""

import contextlib
import io
import shutil
import sys
import time
from collections.abc import Iterable, Iterator

from npuscope.model.progress import Progress
from npuscope.model.text import printable, width_of

_PROGRESS_INTERVAL_S = 0.1


def set_up_streams(for_programs: bool) -> None:
    """No character can fail to print, and what programs read is UTF-8 in every locale."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            utf8 = for_programs and stream is sys.stdout and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if utf8 else None, errors="backslashreplace")


def tell(label: str, message: str) -> None:
    lines = "\n".join(map(printable, message.split("\n")))
    if sys.stderr is not None:
        with contextlib.suppress(OSError):
            print(f"npuscope: {label}: {lines}", file=sys.stderr)


def warn(warnings: Iterable[object]) -> None:
    for warning in warnings:
        tell("warning", printable(str(warning)))


@contextlib.contextmanager
def terminal_progress() -> Iterator[Progress]:
    """Shows one line on stderr, if that is a terminal, and wipes it at the end."""
    shown, shown_s = "", time.monotonic()

    def show(stage: str, fraction: float) -> None:
        nonlocal shown, shown_s
        if time.monotonic() - shown_s >= _PROGRESS_INTERVAL_S:
            line = f"{fraction:4.0%} {printable(stage)}"[: shutil.get_terminal_size().columns - 1]
            shown, shown_s = line.ljust(len(shown)), time.monotonic()
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield Progress(show if sys.stderr is not None and sys.stderr.isatty() else None)
    finally:
        if shown:
            print(f"\r{' ' * width_of(shown)}\r", end="", file=sys.stderr, flush=True)
