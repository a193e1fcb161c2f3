"""Which texts hold a query, in any case. It imports little, as a worker loads it for each regex."""

import faulthandler
import os
import re
import threading
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np

from npuscope.model.arrays import Flags
from npuscope.model.errors import Cancelled, InputError
from npuscope.model.progress import Progress
from npuscope.workers import run_apart

REGEX_LIMIT_S = 10.0
_ORPHAN_LIMIT_S = 2 * REGEX_LIMIT_S


def match_substring(blocks: Iterable[list[str]], text: str) -> Flags:
    text = text.casefold()
    return np.fromiter((text in name.casefold() for name in chain.from_iterable(blocks)), bool)


def match_regex(blocks: Iterable[list[str]], pattern: str, progress: Progress) -> Flags:
    """In a worker: a match holds the GIL, and may take for ever."""
    # Encoded block by block, as pickling all the texts at once would hold the GIL too.
    task = pattern, [msgspec.json.encode(block) for block in blocks]
    # The clock starts when the worker says so: a busy Windows can take long to start one.
    limited = Progress(lambda *_: timer.start())
    timer: threading.Timer = threading.Timer(REGEX_LIMIT_S, limited.cancel)
    timer.daemon = True
    try:
        with progress.stopping(limited.cancel):
            return run_apart(_match_apart, task, limited)
    except Cancelled:
        progress.check()
        raise InputError(
            f"The regular expression was stopped after {REGEX_LIMIT_S:g} s. "
            "Simplify it: a repeat within a repeat, as in (a+)+, can take for ever."
        ) from None
    finally:
        timer.cancel()


def _match_apart(task: tuple[str, list[bytes]], progress: Progress) -> Flags:
    pattern, blocks = task
    progress.report("", 0)  # starts the clock
    with Path(os.devnull).open("w") as nowhere:
        # A worker stuck in a match cannot notice that its parent died. This needs no GIL.
        faulthandler.dump_traceback_later(_ORPHAN_LIMIT_S, file=nowhere, exit=True)
        try:
            search = re.compile(pattern, re.IGNORECASE).search
        except (re.error, OverflowError, RecursionError, ValueError) as error:
            raise InputError(
                f"This is not a regular expression: {error}. "
                "Put \\ before a special character to find it as it is."
            ) from None
        names = chain.from_iterable(map(msgspec.json.decode, blocks))
        return np.fromiter((search(name) is not None for name in names), bool)
