"""Tells a summary file by its content. Every opening asks, so this imports little."""

import gzip
import zlib
from pathlib import Path

HEAD = b'{"format":"npuscope-summary"'


def is_summary_file(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with gzip.open(path) as file:
            return file.read(len(HEAD)) == HEAD
    except (OSError, ValueError, EOFError, zlib.error):
        return False
