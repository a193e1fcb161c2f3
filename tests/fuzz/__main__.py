"""python -m tests.fuzz TARGET --seconds N. Prints the first seed of each kind of fault."""

import argparse
import itertools
import os
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path

from tests.fuzz.targets import TARGETS, run_case

MEMORY_BYTES = 2 << 30
CASE_CPU_S = 5


class Hang(BaseException):
    """Not an Exception, so that no parser can swallow it."""


def _hang(*_):
    raise Hang


def _outcome(target, seed, seen):
    with tempfile.TemporaryDirectory(prefix="npuscope-fuzz-") as scratch:
        os.environ["NPUSCOPE_CACHE"] = str(Path(scratch, "cache"))
        folder = Path(scratch, "input")
        folder.mkdir()
        signal.setitimer(signal.ITIMER_PROF, CASE_CPU_S)
        try:
            return "opened" if run_case(target, seed, folder) else "refused"
        except (Exception, Hang) as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "npuscope" in Path(frame.filename).parts]
            last = (ours or frames)[-1]
            kind = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
            if kind not in seen:
                print(f"--seed {seed}: {kind}\n{traceback.format_exc(-4)[-1500:]}", flush=True)
            return kind
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=60, help="0 runs one case")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGPROF, _hang)
    warnings.simplefilter("error", RuntimeWarning)  # how numpy reports an overflow
    end_s = time.monotonic() + options.seconds
    outcomes = Counter()
    for seed in itertools.count(options.seed):
        outcomes[_outcome(options.target, seed, outcomes)] += 1
        if time.monotonic() >= end_s:
            break
    print(f"{options.target}: {outcomes.total():,} cases: {dict(outcomes)}")
    return bool(outcomes.keys() - {"opened", "refused"})


if __name__ == "__main__":
    sys.exit(main())
