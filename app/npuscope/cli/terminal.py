"""What the commands say on stderr: warnings, errors and progress."""

import atexit
import codecs
import contextlib
import errno
import io
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator

from npuscope.model.progress import Progress
from npuscope.model.text import printable, width_of

_PROGRESS_INTERVAL_S = 0.1
_STAND_INS = str.maketrans(
    {"µ": "u", "…": "...", "×": "x", "·": "-", "–": "-", "±": "+/-", "→": "->", "←": "<-", "›": ">"}
)
"""For our own signs, where an encoding lacks them: the code page of Chinese Windows has no µ."""
_BOX_CHARACTERS = 2000
_WARNING_ICON = 0x30


def set_up_streams(for_programs: bool) -> None:
    """No character can fail to print, and what programs read is UTF-8 in every locale."""
    if sys.platform == "win32" and sys.stderr is None:  # started without a console
        sys.stderr = _MessageBoxStream()
        atexit.register(sys.stderr.flush)
    if sys.stdout is None:
        sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    codecs.register_error("stand_in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            utf8 = for_programs and stream is sys.stdout and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if utf8 else None, errors="stand_in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_STAND_INS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


class _MessageBoxStream(io.StringIO):
    """Shows what was written when it is flushed. It needs no Qt, which may be what failed."""

    def flush(self) -> None:
        text = self.getvalue().strip()[-_BOX_CHARACTERS:]
        self.seek(0)
        self.truncate()
        if text and sys.platform == "win32":
            import ctypes

            ctypes.windll.user32.MessageBoxW(None, text, "npuscope", _WARNING_ICON)


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of the output, such as `head`, has all it wants."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        try:  # much else fails with this number too
            os.write(sys.stdout.fileno(), b"\n")
        except OSError:
            return True
    return isinstance(error, BrokenPipeError)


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
