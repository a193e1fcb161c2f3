"""Tells a profiler's files, which no export may replace, from exports that lie among them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from npuscope.readers.discover.layout import is_in_profile

_HEAD_BYTES = 4096


def is_profilers(path: Path, is_export: Callable[[bytes], bool]) -> bool:
    """`is_export` is given the first bytes. In doubt, the file is the profiler's."""
    with suppress(OSError), path.open("rb") as file:
        if is_export(file.read(_HEAD_BYTES)):
            return False
    return is_in_profile(path)
