"""Lets the window's thread go first.

Python runs one thread at a time. A paint calls back from Qt hundreds of times, and each time it
would wait its turn among the busy jobs: that made it take three times as long.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_PATIENCE_S = 0.15
"""No job waits longer, in case the window is itself waiting for that job."""

_is_free = threading.Event()
_is_free.set()
_due_s = 0.0


@contextmanager
def right_of_way() -> Iterator[None]:
    """For the main thread. Meanwhile the others stop at their next `give_way`."""
    global _due_s
    if is_outermost := _is_free.is_set():
        _due_s = time.monotonic() + _PATIENCE_S
        _is_free.clear()
    try:
        yield
    finally:
        if is_outermost:
            _is_free.set()


def give_way() -> None:
    if not _is_free.is_set() and threading.current_thread() is not threading.main_thread():
        _is_free.wait(_due_s - time.monotonic())
