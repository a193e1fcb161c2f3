"""What the commands print: tables and JSON on stdout, progress and messages on stderr."""

import argparse
import contextlib
import io
import json
import shutil
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from npuscope.model.progress import Progress
from npuscope.model.text import printable

if TYPE_CHECKING:
    from npuscope.store.capture import Capture

MISSING = "-"
_PROGRESS_INTERVAL_S = 0.1


def add_format_options(parser: argparse.ArgumentParser) -> None:
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON")
    formats.add_argument("--csv", action="store_true", help="print a CSV sheet")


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


def tell_caveats(capture: "Capture") -> None:
    warn([*capture.receipt.warnings, *capture.source.left_out])
    if capture.identity.synthetic:
        tell("note", "This capture is synthetic.")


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
            print(f"\r{' ' * _width(shown)}\r", end="", file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(
    header: Sequence[str], aligns: str, chunks: Iterable[Sequence[Sequence[object]]]
) -> None:
    """`aligns` has < or > for each column. Rows come in chunks, and columns only ever widen."""
    widths = [0] * len(header)
    rows = [list(header)]

    def flush() -> None:
        for at, column in enumerate(zip(*rows, strict=True)):
            widths[at] = max(widths[at], *map(_width, column))
        print("\n".join("  ".join(map(_pad, row, widths, aligns)).rstrip() for row in rows))
        rows.clear()

    for chunk in chunks:
        rows.extend([_cell(value) for value in row] for row in chunk)
        if rows:
            flush()
    if rows:
        flush()


def _cell(value: object) -> str:
    return MISSING if value is None else printable(str(value))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _pad(text: str, width: int, align: str) -> str:
    space = " " * (width - _width(text))
    return space + text if align == ">" else text + space
