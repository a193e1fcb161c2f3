"""Keeps what was worked out about a capture, since several panels ask for it at once."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from npuscope.model.progress import Progress
from npuscope.store.capture import Capture

Analysis = TypeVar("Analysis", bound=Callable[..., Any])
_POLL_S = 0.05


def remembered(analyse: Analysis) -> Analysis:
    """For a function of a capture, a progress and hashable positional arguments.

    Whoever asks second waits for the first, and takes over if that one is cancelled. A result
    lasts as long as its capture, so it must not refer to it.
    """
    known: WeakKeyDictionary[Capture, tuple[threading.Lock, dict[Hashable, Any]]]
    known = WeakKeyDictionary()

    @wraps(analyse)
    def once(capture: Capture, progress: Progress, *more: Hashable) -> Any:
        lock, results = known.setdefault(capture, (threading.Lock(), {}))
        if more not in results:
            while not lock.acquire(timeout=_POLL_S):
                progress.check()
            try:
                if more not in results:
                    results[more] = analyse(capture, progress, *more)
            finally:
                lock.release()
        return results[more]

    return cast(Analysis, once)
