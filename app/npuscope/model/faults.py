"""The log of unexpected errors."""

import os
import sys
import time
import traceback
from pathlib import Path

_MAX_BYTES = 1 << 20


def log_fault(error: BaseException) -> Path | None:
    """Returns the log, or None if it cannot be written. It starts afresh when it is full."""
    from platformdirs import user_log_dir

    folder = os.environ.get("NPUSCOPE_CONFIG") or user_log_dir("npuscope", appauthor=False)
    log = Path(folder, "errors.log").absolute()
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        mode = "w" if log.exists() and log.stat().st_size > _MAX_BYTES else "a"
        with log.open(mode, encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"\n{time.strftime('%Y-%m-%d %H:%M:%S')} on {sys.platform}\n")
            traceback.print_exception(error, file=file)
    except OSError:
        return None
    return log
